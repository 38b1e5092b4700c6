"""The uses and pairs that are put up for annotation."""

from collections.abc import Sequence
from dataclasses import dataclass

from sensedrift.core.seeds import stable_hash
from sensedrift.store.database import Connection, insert, scalar, staged
from sensedrift.store.uses import id_set


@dataclass(frozen=True, slots=True)
class Plan:
    """`judged_by` are those who have judged the pair in its round."""

    target_id: int
    instance: str
    uses: tuple[int, int]
    strategy: str | None
    round: int | None
    judged_by: Sequence[str]
    waiting: bool
    """Whether nobody has, or only annotators who are excluded."""


def listed(db: Connection, target_ids: Sequence[int]) -> list[Plan]:
    """By target and round. Without pairs that are withdrawn, or of which a use is set aside."""
    chosen = f"target_id IN {id_set(target_ids)}"
    rows = db.execute(
        f"""
        WITH kept AS (SELECT id FROM era_uses WHERE {chosen})
        SELECT p.target_id, instance, p.use1, p.use2, p.strategy, p.round,
               list(j.annotator) FILTER (j.annotator IS NOT NULL),
               count(j.annotator) = count(x.annotator)
        FROM planned_pairs p JOIN targets t ON t.id = p.target_id
        LEFT JOIN judgments j
            ON least(p.use1, p.use2) = least(j.use1, j.use2)
            AND greatest(p.use1, p.use2) = greatest(j.use1, j.use2)
            AND (p.round IS NULL OR j.round >= p.round)
        LEFT JOIN excluded_annotators x ON x.annotator = j.annotator AND x.dataset_id = t.dataset_id
        WHERE p.{chosen} AND coalesce(p.round, 0) >= 0
            AND p.use1 IN (FROM kept) AND p.use2 IN (FROM kept)
        GROUP BY ALL ORDER BY 1, 6 NULLS FIRST, 2, 3, 4
        """
    )
    return [
        Plan(target, instance, (one, other), strategy, round, names or [], waiting)
        for target, instance, one, other, strategy, round, names, waiting in rows.fetchall()
    ]


def each_once(plans: Sequence[Plan]) -> list[Plan]:
    """A pair that several rounds chose is asked in the last, which answers the others too."""
    return list({frozenset(plan.uses): plan for plan in plans}.values())


def add_pairs(
    db: Connection, pairs: Sequence[tuple[int, int, int]], strategy: str, round: int
) -> None:
    """Each is a target and two of its uses."""
    if pairs:
        columns = dict(zip(("target_id", "use1", "use2"), zip(*pairs, strict=True), strict=True))
        names = [f"p{stable_hash(*pair, round):x}" for pair in pairs]
        same = {"strategy": [strategy] * len(pairs), "round": [round] * len(pairs)}
        insert(db, "planned_pairs", columns | same | {"instance": names})


def withdraw(db: Connection, plans: Sequence[Plan]) -> None:
    """Pairs of a round stay on record, since a batch of them may yet come back."""
    if plans:
        rows = [(plan.target_id, plan.instance, *plan.uses) for plan in plans]
        names = ("target_id", "instance", "use1", "use2")
        with staged(db, "gone", dict(zip(names, zip(*rows, strict=True), strict=True))):
            gone = f"({', '.join(names)}) IN (FROM gone)"
            db.execute(f"DELETE FROM planned_pairs WHERE {gone} AND coalesce(round, 0) = 0")
            db.execute(f"UPDATE planned_pairs SET round = -abs(round) WHERE {gone}")


def with_sample(db: Connection) -> set[int]:
    return {key for (key,) in db.execute("SELECT DISTINCT target_id FROM sampled_uses").fetchall()}


def add_uses(db: Connection, target_id: int, use_ids: Sequence[int]) -> None:
    db.execute(
        f"INSERT INTO sampled_uses SELECT $1, * FROM {id_set(use_ids)} "
        "EXCEPT SELECT * FROM sampled_uses WHERE target_id = $1",
        [target_id],
    )


def last_round(db: Connection, dataset_id: int) -> int:
    return scalar(
        db,
        "SELECT coalesce(max(round), 0) FROM (SELECT target_id, round FROM judgments UNION ALL "
        "SELECT target_id, round FROM planned_pairs) JOIN targets t ON t.id = target_id "
        "WHERE dataset_id = ? AND round > 0",
        dataset_id,
    )


def open_round(db: Connection, dataset_id: int) -> int:
    """For pairs that are chosen on the spot: the last round if it is of such, else a new one."""
    last = last_round(db, dataset_id)
    on_the_spot = scalar(
        db,
        "WITH own AS (SELECT id FROM targets WHERE dataset_id = $1) "
        "SELECT bool_and(strategy IS NOT NULL) AND NOT EXISTS "
        "(FROM planned_pairs WHERE round = $2 AND target_id IN (FROM own)) "
        "FROM judgments WHERE round = $2 AND target_id IN (FROM own)",
        dataset_id,
        last,
    )
    return last if on_the_spot else last + 1
