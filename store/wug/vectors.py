"""What runs hold of many targets, in one query. Without a `run`, each target's latest counts."""

from collections.abc import Sequence

from sensedrift.store.database import Connection
from sensedrift.store.uses import id_set


def _results(target_ids: Sequence[int], run: int | None) -> str:
    return (
        "(SELECT target_id, max(run_id) AS run_id, arg_max(vectors_id, run_id) FROM results "
        f"WHERE target_id IN {id_set(target_ids)} {'' if run is None else f'AND run_id = {run:d}'} "
        "GROUP BY 1)"
    )


def located(
    db: Connection, target_ids: Sequence[int], run: int | None
) -> dict[int, tuple[int, int]]:
    """By target, the run and the id of the arrays that hold its vectors."""
    rows = db.execute(_results(target_ids, run)).fetchall()
    return {key: (number, arrays) for key, number, arrays in rows}


def anchors(
    db: Connection, target_ids: Sequence[int], run: int | None
) -> dict[int, dict[int, int]]:
    """By target, each use that was assigned later, with the clustered use nearest to it."""
    rows = db.execute(
        "SELECT target_id, list(use_id), list(anchor) FROM assignments SEMI JOIN "
        f"{_results(target_ids, run)} USING (target_id, run_id) WHERE anchor IS NOT NULL GROUP BY 1"
    ).fetchall()
    return {key: dict(zip(uses, nearest, strict=True)) for key, uses, nearest in rows}
