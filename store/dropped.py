"""Documents that the user worked on and their files have lost, kept until they come back."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sensedrift.core.corpus.documents import Details
from sensedrift.store import revisions
from sensedrift.store.database import Connection, staged
from sensedrift.store.marks import Mark
from sensedrift.store.revisions import FEWEST_SHARED_CHARACTERS, Overlap, Stored
from sensedrift.store.uses import id_set

_KEY = "(md5_number_lower(text) >> 1)::BIGINT"
"""Stored, and `hash` may differ in another release of DuckDB."""


class Dropped(NamedTuple):
    document: Stored
    keys: list[int]
    """One for each of its sentences."""


def keep(db: Connection, dataset_id: int, gone: Sequence[Stored]) -> dict[int, Dropped]:
    """Before their sentences are deleted."""
    rows = db.execute(
        f"SELECT document_id, list({_KEY}) FROM sentences "
        f"WHERE document_id IN {id_set([old.id for old in gone])} GROUP BY 1"
    )
    keys = dict(rows.fetchall())
    kept = {old.id: Dropped(old, keys[old.id]) for old in gone}
    Mark.DROPPED.put_each(db, dataset_id, {str(key): json.dumps(kept[key]) for key in kept})
    return kept


def forget(db: Connection, dataset_id: int, ids: Sequence[int]) -> None:
    Mark.DROPPED.remove(db, dataset_id, ids)


def listed(db: Connection, dataset_id: int) -> dict[int, Dropped]:
    marks = map(json.loads, Mark.DROPPED.found(db, dataset_id).values())
    return {
        row[0]: Dropped(Stored._make((*row[:-1], Details(*row[-1]))), keys) for row, keys in marks
    }


def overlaps(
    db: Connection, dataset_id: int, waiting: Mapping[int, Dropped], since: int
) -> list[Overlap]:
    """With the documents from sentence `since` on."""
    if not waiting:
        return []
    columns = {"old": [*waiting], "keys": [one.keys for one in waiting.values()]}
    with staged(db, "incoming", columns):
        rows = db.execute(
            f"""
            WITH olds AS (SELECT DISTINCT old, unnest(keys) AS key FROM incoming)
            SELECT old, document_id, count(*) FROM sentences JOIN olds ON key = {_KEY}
            WHERE dataset_id = ? AND id >= ? GROUP BY 1, 2
            HAVING sum(strlen(text)) >= {FEWEST_SHARED_CHARACTERS} ORDER BY 1, 2
            """,
            [dataset_id, since],
        ).fetchall()
    later = {one.id: one for one in revisions.by_id(db, [new for _, new, _ in rows])}
    return [Overlap(waiting[old].document, later[new], shared) for old, new, shared in rows]
