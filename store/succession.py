"""Handing all that names a use to the one that takes its place."""

from collections.abc import Collection, Mapping

from sensedrift.store import results
from sensedrift.store.database import Connection, staged
from sensedrift.store.uses import id_set

_POINTERS = (
    *((table, end) for table in ("judgments", "planned_pairs") for end in ("use1", "use2")),
    *((table, "use_id") for table in ("sense_choices", "bookmarks", "excluded_uses")),
)
_ONE_ROW_A_USE = {"joint_uses": "run_id", "sampled_uses": "target_id", "clusters": "kind"}
"""Tables with one row for a use in each value of that column."""
_STAYING = "NOT IN (SELECT old FROM heirs)"


def hand_over(db: Connection, target_ids: Collection[int], heirs: Mapping[int, int]) -> None:
    """People's work and runs' results, from one id to another, among these targets' uses."""
    if not (heirs := {old: new for old, new in heirs.items() if old != new}):
        return
    with staged(db, "heirs", {"old": [*heirs], "new": [*heirs.values()]}):
        for table, scope in _ONE_ROW_A_USE.items():
            db.execute(
                f"DELETE FROM {table} a USING heirs, {table} b WHERE a.use_id = old "
                f"AND b.use_id = new AND new {_STAYING} AND a.{scope} = b.{scope}"
            )
        for table, column in (*_POINTERS, *((table, "use_id") for table in _ONE_ROW_A_USE)):
            db.execute(f"UPDATE {table} SET {column} = new FROM heirs WHERE {column} = old")
        _move_assignments(db)
    _move_edits(db, target_ids, heirs)
    results.rename_uses(db, target_ids, heirs)


def _move_assignments(db: Connection) -> None:
    """A run that clustered both uses keeps both rows, since each goes with one of its vectors."""
    db.execute(
        "DELETE FROM assignments b USING heirs, assignments a WHERE a.use_id = old "
        f"AND b.use_id = new AND new {_STAYING} AND a.run_id = b.run_id AND b.anchor NOTNULL"
    )
    for column in "anchor", "use_id":
        db.execute(
            f"UPDATE assignments a SET {column} = new FROM heirs WHERE {column} = old "
            "AND NOT EXISTS (FROM assignments b WHERE b.run_id = a.run_id AND b.use_id = new "
            f"AND b.use_id {_STAYING})"
        )


def _move_edits(db: Connection, target_ids: Collection[int], heirs: Mapping[int, int]) -> None:
    rows = db.execute(
        "SELECT target_id, position, groups, others FROM sense_edits "
        f"WHERE target_id IN {id_set([*target_ids])}"
    ).fetchall()
    for *place, groups, others in rows:
        before = [*groups, others]
        if (now := [[heirs.get(key, key) for key in ids] for ids in before]) != before:
            with staged(db, "incoming", {"groups": [now[:-1]], "others": [now[-1]]}):
                db.execute(
                    "UPDATE sense_edits e SET groups = n.groups, others = n.others "
                    "FROM incoming n WHERE target_id = ? AND position = ?",
                    place,
                )
