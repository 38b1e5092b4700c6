"""Opening the store for one short transaction at a time."""

import os
import shutil
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
lazy import pyarrow as pa

from sensedrift.core.errors import SensedriftError
from sensedrift.store.format import check_format, create_schema, not_a_store
from sensedrift.store.locking import turn

Connection = duckdb.DuckDBPyConnection

_CONFIG: dict[str, Any] = {
    "storage_compatibility_version": "v1.4.0",  # so that DuckDB 1.x notebooks can open it
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "enable_external_access": False,  # a store from elsewhere must not read the user's files
}
_FOREIGN_LOCK_PATIENCE = 3.0


class _Reading(threading.local):
    def __init__(self) -> None:
        self.connections: dict[Path, Connection] = {}


_reading = _Reading()


class Store:
    """One study's file. It holds no connection, so threads and processes can share it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser().resolve()
        self.folder = self.path.with_name(self.path.name + ".work")
        """Locks, jobs and caches. Nothing in it is needed once no job runs."""
        self._journal = self.path.with_name(self.path.name + ".wal")
        self.patient = False
        """Whether its writes give way to others' turns, as a detached job's do."""

    @property
    def exists(self) -> bool:
        return self.path.exists()

    @property
    def writable(self) -> bool:
        return os.access(self.folder if self.folder.is_dir() else self.path.parent, os.W_OK)

    def stamp(self) -> int:
        """Changes whenever anything is written. Costs one `stat`."""
        return self.path.stat().st_mtime_ns if self.exists else 0

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Reads inside another read, on the same thread, share its turn and see the same data."""
        if (db := _reading.connections.get(self.path)) is not None:
            yield db
            return
        self.require()
        with ExitStack() as stack:
            # In a read-only folder there can be no lock file; DuckDB's own lock still holds.
            with suppress(OSError):
                self.make_folder()
                stack.enter_context(turn(self.folder, exclusive=False, patient=self.patient))
            db = stack.enter_context(self._connect(read_only=True))
            _reading.connections[self.path] = db
            stack.callback(_reading.connections.pop, self.path)
            yield db

    @contextmanager
    def write(self, *, create: bool = False) -> Iterator[Connection]:
        """One transaction: all of it is stored or none.

        A path that was mistyped, or a store that is moved under a job, must not become a new one.
        """
        if not create:
            self.require()
        try:
            self.make_folder()
            with turn(self.folder, exclusive=True, patient=self.patient):
                if create and not self.exists:
                    self._create()
                self.require()
                self._check_once()
                behind = self._journal.exists()
                with self._connect(read_only=False) as db:
                    if behind:  # Nothing more is taken while an earlier write finds no room.
                        db.execute("CHECKPOINT")
                    db.begin()
                    yield db
                    db.commit()
                if self._journal.exists():  # On closing, DuckDB fails without a word.
                    raise SensedriftError(
                        f"The change is stored, but only in {self._journal}: "
                        f"{self.path.name} itself could not be written.",
                        self._remedy_for_space(),
                    )
        except (OSError, duckdb.OperationalError, duckdb.FatalException) as error:
            raise self._write_failure(error) from error

    def require(self) -> None:
        if not self.exists:
            raise SensedriftError(
                f"There is no store at {self.path}.",
                "Start one with `sensedrift import corpus PATH`, try `sensedrift demo`, "
                "or name yours with --store.",
            )

    def make_folder(self) -> None:
        if not self.folder.is_dir():
            self.folder.mkdir(parents=True, exist_ok=True)

    _checked = False

    def _check_once(self) -> None:
        """Opening a stranger's database for writing could already change it."""
        if not self._checked:
            with self._connect(read_only=True):
                self._checked = True

    def _create(self) -> None:
        """Build aside and rename, so that a crash never leaves half a store."""
        draft = self.folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        with duckdb.connect(draft / "new.duckdb", config=_CONFIG) as db:
            create_schema(db)
        self._journal.unlink(missing_ok=True)  # that of a deleted store
        (draft / "new.duckdb").rename(self.path)
        shutil.rmtree(draft)

    @contextmanager
    def _connect(self, *, read_only: bool) -> Iterator[Connection]:
        with self._open(read_only) as db:
            db.execute("SET enable_progress_bar = false")
            try:
                check_format(db, self.path)
                yield db
            except RuntimeError as error:
                if str(error) != "Query interrupted":  # what DuckDB makes of Ctrl-C
                    raise
                raise KeyboardInterrupt from None
            except duckdb.Error as error:
                if not is_damage(error):
                    raise
                raise SensedriftError(
                    f"Part of {self.path} is damaged or missing on the disk.",
                    "Most of a store is cached vectors: `sensedrift runs prune --all` drops those, "
                    "and keeps results and edits. If the error stays, restore a copy.",
                ) from error

    def _open(self, read_only: bool) -> Connection:
        deadline = time.monotonic() + _FOREIGN_LOCK_PATIENCE
        while True:
            try:
                return duckdb.connect(self.path, read_only=read_only, config=_CONFIG)
            except duckdb.Error as error:
                held = "Could not set lock" in str(error) or "different configuration" in str(error)
                if not held:
                    raise self._open_failure(error) from error
                if time.monotonic() > deadline:
                    raise SensedriftError(
                        f"Another program, such as a notebook, holds {self.path} open.",
                        "Close its connection and try again. In a notebook, use "
                        "`sensedrift.open(path)`, which holds none.",
                    ) from error
                time.sleep(0.1)

    def _open_failure(self, error: duckdb.Error) -> SensedriftError:
        if "Permission denied" in str(error) or "Read-only file system" in str(error):
            return self._write_failure(error)
        if "WAL" in str(error) and self._journal.exists():
            return SensedriftError(
                f"{self._journal}, left by a write that was killed, does not fit {self.path.name}.",
                "If you have restored or replaced the store since, delete that file.",
            )
        with suppress(OSError), self.path.open("rb") as file:
            if file.read(12).endswith(b"DUCK"):
                return SensedriftError(
                    f"DuckDB cannot open {self.path}: {error}",
                    "It was left untouched. If a newer version wrote it, upgrade sensedrift and "
                    "duckdb; if it is damaged, restore a copy.",
                )
        return not_a_store(self.path)

    def _remedy_for_space(self) -> str:
        both = f", together with {self._journal.name}," * self._journal.exists()
        return (
            f"Free some disk space or get write access there, or copy the store{both} elsewhere "
            "and name it with --store."
        )

    def _write_failure(self, error: Exception) -> SensedriftError:
        if isinstance(error, duckdb.OutOfMemoryException):
            remedy = "Close other programs to free memory, and try again."
        else:
            remedy = self._remedy_for_space()
        return SensedriftError(
            f"Could not write to {self.path}: {error}. What was stored before is safe.", remedy
        )


def is_damage(error: duckdb.Error) -> bool:
    return any(sign in str(error) for sign in ("Corrupt database file", "not read enough bytes"))


@contextmanager
def staged(db: Connection, name: str, columns: Mapping[str, Any] | Any) -> Iterator[None]:
    """Make columns (lists, arrays, or an Arrow table) readable in SQL as the table `name`."""
    db.register(name, columns if isinstance(columns, pa.Table) else pa.table(dict(columns)))
    try:
        yield
    finally:
        with suppress(duckdb.TransactionException):  # the error that broke it matters more
            db.unregister(name)


def insert(db: Connection, table: str, columns: Mapping[str, Any] | Any) -> None:
    """Append columns in bulk, matched by name. Columns left out get their defaults."""
    with staged(db, "incoming", columns):
        db.execute(f"INSERT INTO {table} BY NAME SELECT * FROM incoming")


def scalar(db: Connection, query: str, *parameters: object) -> Any:
    """The first value of the first row, or None."""
    rows = db.execute(query, parameters).fetchall()  # an unfinished result blocks the connection
    return rows[0][0] if rows else None


def tables_with(db: Connection, column: str) -> list[str]:
    rows = db.execute(
        "SELECT table_name FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid) "
        "WHERE column_name = ?",
        [column],
    )
    return [name for (name,) in rows.fetchall()]


def strings_in(parameter: str) -> str:
    """An expression with a row for each string of a JSON list, which binds faster than a list."""
    return f"""unnest(from_json({parameter}, '["VARCHAR"]'))"""
