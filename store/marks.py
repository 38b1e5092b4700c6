"""What a data set remembers about some of its files, segments or targets, in the table `meta`."""

import json
from collections.abc import Collection, Mapping
from enum import Enum

from sensedrift.store.database import Connection, scalar, strings_in

_KEYS = f"$1 || {strings_in('$2')}"


class Mark(Enum):
    ENCODING = "encoding"
    """On a file: the one that the user named."""
    FORMAT = "format"
    """The same."""
    LISTED = "listed"
    """On the id of a document with a header: the details that a metadata table has given it."""
    CORRECTED = "corrected"
    """On the id of a corrected document: the details that the user has set. Without it, all."""
    REPEATS = "repeats"
    """On a file: the ids of its documents that are stored as another file's."""
    DROPPED = "dropped"
    """On the id of a corrected document that its file has lost: its row and sentences' keys."""
    LOST = "lost"
    """On the id of a use whose sentence was deleted: its target, span and year, as JSON."""
    EDITED = "edited"
    """On the id of a document that one file has edited and another still holds: the edit's id."""
    UNCOUNTED = "uncounted"
    """On the id of an annotated use that waits for a successor, if its document did not count."""
    STALE = "stale"
    """On a segment whose postings have places in no document."""
    UNSEARCHED = "unsearched"
    """On the first sentence of an import in whose documents the targets have yet to be found."""
    COMPARED = "compared"
    """On a run and a target: the state of the corpus in which its parts' uses were found."""
    REMOVED = "removed"
    """On a target's id: its modifier and head, as JSON."""

    def found(self, db: Connection, dataset_id: int) -> dict[str, str]:
        prefix = self._prefix(dataset_id)
        rows = db.execute("SELECT key, value FROM meta WHERE starts_with(key, ?)", [prefix])
        return {key.removeprefix(prefix): value for key, value in rows.fetchall()}

    def value_of(self, db: Connection, dataset_id: int, name: str) -> str:
        key = self._prefix(dataset_id) + name
        return scalar(db, "SELECT value FROM meta WHERE key = ?", key) or ""

    def put(
        self, db: Connection, dataset_id: int, names: Collection[object], value: str = ""
    ) -> None:
        self.put_each(db, dataset_id, dict.fromkeys(map(str, names), value))

    def put_each(self, db: Connection, dataset_id: int, values: Mapping[str, str]) -> None:
        if values:
            self.remove(db, dataset_id, values)
            db.execute(
                f"INSERT INTO meta SELECT {_KEYS}, {strings_in('$3')}",
                [self._prefix(dataset_id), json.dumps([*values]), json.dumps([*values.values()])],
            )

    def remove(self, db: Connection, dataset_id: int, names: Collection[object]) -> None:
        if names:
            keys = [self._prefix(dataset_id), json.dumps([*map(str, names)])]
            db.execute(f"DELETE FROM meta WHERE key IN (SELECT {_KEYS})", keys)

    def clear(self, db: Connection, dataset_id: int, starting: str = "") -> None:
        prefix = self._prefix(dataset_id) + starting
        db.execute("DELETE FROM meta WHERE starts_with(key, ?)", [prefix])

    def _prefix(self, dataset_id: int) -> str:
        return f"{self.value} {dataset_id} "
