"""Users' corrections to senses."""

from sensedrift.core.senses.edits import Edit
from sensedrift.store.database import Connection, scalar, staged
from sensedrift.store.scores import REGROUPS


def of_target(db: Connection, target_id: int) -> list[Edit]:
    """In the order in which they were made."""
    rows = db.execute(
        "SELECT kind, groups, name, others FROM sense_edits WHERE target_id = ? ORDER BY position",
        [target_id],
    )
    return [Edit(*row) for row in rows.fetchall()]


def add(db: Connection, target_id: int, edit: Edit) -> None:
    with staged(db, "incoming", {"groups": [edit.groups], "others": [edit.others]}):
        db.execute(
            "INSERT INTO sense_edits (target_id, position, kind, groups, name, others) "
            "SELECT $1, (SELECT count(*) FROM sense_edits WHERE target_id = $1), $2, groups, $3, "
            "others FROM incoming",
            [target_id, edit.kind, edit.name],
        )


def cuts(db: Connection) -> dict[int, int]:
    """By target, the granularity that the user chose last."""
    rows = db.execute(
        "SELECT target_id, arg_max(name, position)::INTEGER FROM sense_edits "
        "WHERE kind = 'cut' GROUP BY 1"
    )
    return dict(rows.fetchall())


def edited_targets(db: Connection) -> set[int]:
    return {key for (key,) in db.execute("SELECT DISTINCT target_id FROM sense_edits").fetchall()}


def regrouped(db: Connection, target_id: int) -> bool:
    query = f"SELECT 1 FROM sense_edits WHERE target_id = ? AND {REGROUPS}"
    return bool(scalar(db, query, target_id))


def remove_last(db: Connection, target_id: int) -> str | None:
    """The kind of the edit that was removed, if there was one."""
    return scalar(
        db,
        "DELETE FROM sense_edits WHERE target_id = $1 AND position = "
        "(SELECT max(position) FROM sense_edits WHERE target_id = $1) RETURNING kind",
        target_id,
    )
