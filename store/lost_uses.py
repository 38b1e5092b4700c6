"""Uses that were deleted with their sentences, kept for the user's work on them."""

import json
from collections.abc import Sequence

from sensedrift.core.span import Span
from sensedrift.store.database import Connection
from sensedrift.store.marks import Mark
from sensedrift.store.uses import id_set

_WITH_WORK = (
    "(SELECT use_id FROM bookmarks UNION SELECT use_id FROM excluded_uses "
    "UNION SELECT unnest(flatten(groups) || others) FROM sense_edits)"
)


def keep(db: Connection, dataset_id: int, ids: Sequence[int]) -> None:
    """Of these uses, those that a bookmark, an exclusion or a correction of senses names."""
    if ids:
        rows = db.execute(
            'SELECT id, json_array(target_id, text, start, "end", year) FROM uses '
            f"WHERE id IN {id_set(ids)} AND id IN {_WITH_WORK}"
        )
        Mark.LOST.put_each(db, dataset_id, {str(key): row for key, row in rows.fetchall()})


def forget(db: Connection, dataset_id: int, ids: Sequence[int]) -> None:
    Mark.LOST.remove(db, dataset_id, ids)


def listed(db: Connection, dataset_id: int) -> dict[int, dict[int, tuple[Span, int | None]]]:
    """By target and id, the span and the year."""
    found: dict[int, dict[int, tuple[Span, int | None]]] = {}
    for key, row in Mark.LOST.found(db, dataset_id).items():
        target, text, start, end, year = json.loads(row)
        found.setdefault(target, {})[int(key)] = Span(text, start, end), year
    return found
