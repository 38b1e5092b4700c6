"""Adding rows that are not there yet."""

import json
from collections.abc import Mapping, Sequence

from sensedrift.store.database import Connection, staged

_MOST_AS_JSON = 5000
"""Up to so many rows, JSON takes less time than Arrow needs to start."""


def insert_new(db: Connection, table: str, rows: Sequence[Mapping[str, int | str | None]]) -> None:
    """Of rows with the same columns, those whose `id` the table does not have."""
    insert = f"INSERT INTO {table} BY NAME SELECT * FROM {{}} ANTI JOIN {table} USING (id)".format
    if len(rows) > _MOST_AS_JSON:
        with staged(db, "incoming", {name: [row[name] for row in rows] for name in rows[0]}):
            db.execute(insert("incoming"))
    elif rows:
        structure = json.dumps([dict.fromkeys(rows[0], "VARCHAR") | {"id": "BIGINT"}])
        parsed = f"(SELECT unnest(from_json(?, '{structure}'), recursive := true))"
        db.execute(insert(parsed), [json.dumps(rows)])
