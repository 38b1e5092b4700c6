"""Listing documents, correcting their details and leaving them out."""

import unicodedata
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache, partial
from pathlib import PurePosixPath
from typing import Any

from sensedrift.core.corpus.dates import year_of
from sensedrift.core.corpus.documents import short_id
from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Dataset
from sensedrift.core.table import Table
from sensedrift.store import documents
from sensedrift.store.database import Connection, Store
from sensedrift.workflows.corpus.targets import corpus_of

Row = tuple[Any, ...]
_TITLE, _SOURCE = map(documents.COLUMNS.index, ("title", "source"))


def table(
    store: Store, search: str | None = None, dataset: str | None = None, limit: int | None = None
) -> Table:
    """The documents, the undated first. `search` is part of a title, an author or a file name."""
    limit = limit or None
    with store.read() as db:
        chosen = corpus_of(db, dataset)
        rows = documents.listed(db, chosen.id, search or "", limit and limit + 1)
    cut = limit is not None and len(rows) > limit
    notes = [f"These are the first {limit:,}; --limit 0 lists all."] if cut else []
    return _table(chosen.name, rows[:limit], notes)


def correct(
    store: Store,
    which: Sequence[str],
    dataset: str | None = None,
    *,
    year: int | str | None = None,
    title: str | None = None,
    author: str | None = None,
    genre: str | None = None,
) -> Table:
    """Set details of documents, named by id, title, file name or a pattern such as `fic_*`.

    An empty string clears a detail.
    """
    given = {"year": year, "title": title, "author": author, "genre": genre}
    fields: dict[str, Any] = {k: str(v).strip() or None for k, v in given.items() if v is not None}
    if not fields:
        raise SensedriftError("Nothing to set.", "Give --year, --title, --author or --genre.")
    if fields.get("year"):
        fields["year"] = year_of(year)
        if fields["year"] is None:
            raise SensedriftError(f"'{year}' is no year.", "Give one such as 1774.")
    return _update(store, which, dataset, partial(documents.correct, **fields))


def leave_out(
    store: Store, which: Sequence[str], dataset: str | None = None, undo: bool = False
) -> Table:
    """Leave documents out of every count, search and run, or with `undo` take them in again."""
    return _update(store, which, dataset, partial(documents.update, left_out=not undo))


def _update(
    store: Store,
    which: Sequence[str],
    dataset: str | None,
    change: Callable[[Connection, int, list[int]], None],
) -> Table:
    with store.write() as db:
        chosen = corpus_of(db, dataset)
        rows = documents.listed(db, chosen.id)
        ids = {row[0] for name in which for row in _named(db, chosen, rows, name)}
        change(db, chosen.id, list(ids))
        return _table(chosen.name, [r for r in documents.listed(db, chosen.id) if r[0] in ids])


def _named(db: Connection, dataset: Dataset, rows: Sequence[Row], name: str) -> list[Row]:
    """Several only if they share a file, or if a pattern asks for them."""
    wanted = _plain(name)
    found = [row for row in rows if short_id(row[0]) == wanted]
    found = found or [row for row in rows if wanted in _names(row)]
    found = found or documents.listed(db, dataset.id, mentioning=name)
    if not found and (
        fitting := [r for r in rows if any(fnmatchcase(its, wanted) for its in _names(r))]
    ):
        return fitting
    if not found or not wanted:
        raise SensedriftError(
            f"No document is named '{name}'.", "`sensedrift documents` lists them."
        )
    if len(found) > 1 and not all(wanted in _names(row)[1:] for row in found):
        choices = ", ".join(f"{short_id(row[0])} ({row[_TITLE]})" for row in found[:5])
        raise SensedriftError(f"'{name}' fits {len(found):,} documents.", f"Use an id: {choices}.")
    return found


def _names(row: Row) -> list[str]:
    return [_plain(row[_TITLE] or ""), *_file_names(row[_SOURCE])]


@lru_cache(maxsize=1024)
def _file_names(source: str) -> list[str]:
    path = PurePosixPath(source)
    return [_plain(name) for name in (source, path.name, path.stem)]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()


def _table(dataset: str, rows: Sequence[Row], notes: Sequence[str] = ()) -> Table:
    shown = [(short_id(row[0]), *row[1:]) for row in rows]
    return Table(f"Documents of {dataset}", documents.COLUMNS, shown, notes)
