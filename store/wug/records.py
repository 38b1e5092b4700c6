"""What a data set holds, as the records that WUG files are written from."""

import json
from collections.abc import Collection, Sequence

from sensedrift.core.wug.records import (
    IMPORTED_GROUPING,
    Batch,
    Judgment,
    Label,
    Origin,
    Pair,
    SenseChoice,
    SenseDefinition,
    WugUse,
)
from sensedrift.store.database import Connection, staged
from sensedrift.store.uses import id_set

_ENDS = (
    "JOIN targets t ON t.id = x.target_id JOIN uses a ON a.id = x.use1 JOIN uses b ON b.id = x.use2"
)
_OWN_ERAS = '(SELECT dataset_id FROM eras WHERE name IS DISTINCT FROM "grouping")'
_ERA = (
    "(SELECT arg_min(name, first_year NOTNULL) FROM eras x WHERE x.dataset_id = t.dataset_id "
    'AND (x."grouping" = coalesce(u."grouping", d."grouping") '
    "OR coalesce(u.year, d.year) BETWEEN first_year AND last_year))"
)
"""As in the view `era_uses`, which lacks the uses that are set aside."""
_USE = "JOIN targets t ON t.id = x.target_id JOIN uses a ON a.id = x.use_id"
SOURCE = "sensedrift_source"
"""Among a use's other cells: `WugUse.source`."""
USE_ORDER = "u.document_id, u.position, u.ordinal, u.start, u.id"


def _uses(db: Connection, condition: str) -> dict[int, WugUse]:
    """Eras that the user has set or named take the place of the groupings that uses came with."""
    rows = db.execute(
        f"""
        SELECT u.id, t.name, u.identifier, u.text, u.start, u."end", coalesce(u.sentence_start, 0),
               coalesce(u.sentence_end, length(u.text)), coalesce(u.year, d.year),
               coalesce(if(t.dataset_id NOT IN {_OWN_ERAS}, u."grouping", NULL), {_ERA}),
               u."grouping", w.system_identifier, w.extra,
               u.id IN (SELECT use_id FROM sampled_uses),
               u.excluded OR coalesce(d.excluded, false), w.use_id IS NULL
        FROM uses u JOIN targets t ON t.id = u.target_id
        LEFT JOIN documents d ON d.id = u.document_id
        LEFT JOIN wug_uses w ON w.use_id = u.id
        WHERE {condition} ORDER BY t.name, {USE_ORDER}
        """
    ).fetchall()
    found = {}
    for key, *cells, grouping, imported, system, extra, sampled, aside, own in rows:
        more = json.loads(extra or "{}")
        more |= {IMPORTED_GROUPING: imported} if imported not in (None, grouping) else {}
        state = sampled, aside, own, more.pop(SOURCE, None), imported
        found[key] = WugUse(*cells, grouping, None, system, more, *state)  # type: ignore[call-arg]
    return found


def uses_named(db: Connection, dataset_id: int, names: Collection[str]) -> list[WugUse]:
    """The uses that have one of these identifiers, of either kind."""
    with staged(db, "wanted", {"name": ["", *names]}):
        named = "IN (SELECT name FROM wanted)"
        found = _uses(
            db,
            f"t.dataset_id = {dataset_id:d} AND t.role = 'target' "
            f"AND (u.identifier {named} OR w.system_identifier {named})",
        )
    return list(found.values())


def uses_by_id(db: Connection, use_ids: Sequence[int]) -> dict[int, WugUse]:
    return _uses(db, f"u.id IN {id_set(use_ids)}")


def pairs(db: Connection, target_ids: Sequence[int], *, withdrawn: bool = False) -> list[Pair]:
    """With `withdrawn`, those too."""
    rows = db.execute(
        "SELECT t.name, a.identifier, b.identifier, instance, strategy, abs(round), "
        "coalesce(round, 0) < 0 "
        f"FROM planned_pairs x {_ENDS} WHERE t.id IN {id_set(target_ids)} "
        "AND (? OR coalesce(round, 0) >= 0) ORDER BY 1, 6, 4, 2, 3",
        [withdrawn],
    )
    return [Pair(*row) for row in rows.fetchall()]


def judgments(db: Connection, target_ids: Sequence[int]) -> list[Judgment]:
    rows = db.execute(
        "SELECT t.name, a.identifier, b.identifier, annotator, value, comment, round, strategy, "
        f"extra FROM judgments x {_ENDS} WHERE t.id IN {id_set(target_ids)} ORDER BY x.id"
    )
    return [
        Judgment(*cells, extra=json.loads(extra) if extra else {})  # type: ignore[misc]
        for *cells, extra in rows.fetchall()
    ]


def everything(db: Connection, target_ids: Sequence[int]) -> Batch:
    """Also the uses that are set aside, since judgments may hang on them."""
    chosen = f"t.id IN {id_set(target_ids)}"
    labels = db.execute(
        f"SELECT kind, x.name, t.name, a.identifier, cluster FROM clusters x {_USE} "
        f"WHERE {chosen} ORDER BY 1, 2, 3, a.ordinal, a.identifier"
    ).fetchall()
    definitions = db.execute(
        "SELECT t.name, sense, description FROM sense_definitions "
        f"JOIN targets t ON t.id = target_id WHERE {chosen} ORDER BY ALL"
    ).fetchall()
    choices = db.execute(
        f"SELECT t.name, a.identifier, annotator, sense, comment FROM sense_choices x {_USE} "
        f"WHERE {chosen} ORDER BY ALL"
    ).fetchall()
    return Batch(
        list(_uses(db, chosen).values()),
        pairs(db, target_ids),
        judgments(db, target_ids),
        [Label(Origin(kind, name), *rest) for kind, name, *rest in labels],
        [SenseDefinition(*row) for row in definitions],
        [SenseChoice(*row) for row in choices],
    )
