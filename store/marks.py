"""What a data set remembers about some of its files, segments or targets, in the table `meta`."""

import json
from collections.abc import Collection
from enum import Enum

from sensedrift.store.database import Connection, strings_in

_KEYS = f"(SELECT $1 || {strings_in('$2')} AS key)"


class Mark(Enum):
    ENCODING = "encoding"
    """On a file: the one that the user named."""
    REPEATS = "repeats"
    """On a file that has a document which is stored as another file's."""
    STALE = "stale"
    """On a segment whose postings have places in no document."""
    UNSEARCHED = "unsearched"
    """On the first sentence of an import in whose documents the targets have yet to be found."""
    REMOVED = "removed"
    """On a target's id: its modifier and head, as JSON."""

    def found(self, db: Connection, dataset_id: int) -> dict[str, str]:
        prefix = self._prefix(dataset_id)
        rows = db.execute("SELECT key, value FROM meta WHERE starts_with(key, ?)", [prefix])
        return {key.removeprefix(prefix): value for key, value in rows.fetchall()}

    def put(
        self, db: Connection, dataset_id: int, names: Collection[object], value: str = ""
    ) -> None:
        if names:
            keys = [self._prefix(dataset_id), json.dumps([*{*map(str, names)}])]
            db.execute(f"DELETE FROM meta WHERE key IN {_KEYS}", keys)
            db.execute(f"INSERT INTO meta SELECT key, $3 FROM {_KEYS}", [*keys, value])

    def clear(self, db: Connection, dataset_id: int) -> None:
        db.execute("DELETE FROM meta WHERE starts_with(key, ?)", [self._prefix(dataset_id)])

    def _prefix(self, dataset_id: int) -> str:
        return f"{self.value} {dataset_id} "
