"""Adding rows without Arrow, whose start-up takes longer than finding a target does."""

import json
from collections.abc import Mapping, Sequence

from sensedrift.store.database import Connection


def insert_new(db: Connection, table: str, rows: Sequence[Mapping[str, int | str | None]]) -> None:
    """Of rows with the same columns, those whose `id` the table does not have yet."""
    if not rows:
        return
    structure = json.dumps([dict.fromkeys(rows[0], "VARCHAR") | {"id": "BIGINT"}])
    db.execute(
        f"INSERT INTO {table} BY NAME SELECT * FROM "
        f"(SELECT unnest(from_json(?, '{structure}'), recursive := true)) "
        f"ANTI JOIN {table} USING (id)",
        [json.dumps(rows)],
    )
