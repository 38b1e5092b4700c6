"""Change scores, one for each run, target and pair of eras."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from sensedrift.core.change.verdict import Evidence
from sensedrift.store.database import Connection, insert
from sensedrift.store.uses import id_set


@dataclass(frozen=True)
class PairScore:
    """The scores are None where an era has no uses."""

    early: str
    late: str
    n_early: int
    n_late: int
    change: float | None = None
    apd: float | None = None
    prt: float | None = None
    jsd: float | None = None
    evidence: Evidence | None = None
    control_rank: float | None = None


@dataclass(frozen=True)
class Summary:
    """A target's result in one run. `score` is None if the run did not compare these eras."""

    run_id: int
    fingerprint: int
    senses: int
    edited: bool
    regrouping: str | None
    """If edits did more than name senses: a digest of them, and of the uses that have a sense."""
    score: PairScore | None


REGROUPS = "kind NOT IN ('rename', 'cut')"
"""Of an edit: that it changes which uses belong together in a run."""
_NAMES = [field.name for field in fields(PairScore)]
_COLUMNS = ", ".join(_NAMES)


def replace(db: Connection, run_id: int, scores: Mapping[int, Sequence[PairScore]]) -> None:
    """`scores` are by target."""
    db.execute(
        f"DELETE FROM scores WHERE run_id = ? AND target_id IN {id_set([*scores])}", [run_id]
    )
    rows = [(run_id, key, *as_row(score)) for key, pairs in scores.items() for score in pairs]
    if rows:
        columns = zip(*rows, strict=True)
        insert(db, "scores", dict(zip(("run_id", "target_id", *_NAMES), columns, strict=True)))


def pass_on_ranks(db: Connection, run_id: int) -> None:
    """To the cuts that were made of a run before it had scored its control words."""
    db.execute(
        "UPDATE scores s SET control_rank = own.control_rank FROM scores own WHERE own.run_id = $1 "
        "AND s.run_id IN (SELECT id FROM runs WHERE cut_from = $1) "
        "AND (s.target_id, s.early, s.late) = (own.target_id, own.early, own.late)",
        [run_id],
    )


def of_run(db: Connection, run_id: int, target_ids: Sequence[int]) -> dict[int, list[PairScore]]:
    rows = db.execute(
        f"SELECT target_id, {_COLUMNS} FROM scores "
        f"WHERE run_id = ? AND target_id IN {id_set(target_ids)} ORDER BY rowid",
        [run_id],
    )
    found: dict[int, list[PairScore]] = {target_id: [] for target_id in target_ids}
    for row in rows.fetchall():
        found[row[0]].append(from_row(row[1:]))
    return found


def summaries(
    db: Connection, run_ids: Sequence[int], pair: tuple[str, str] | None
) -> dict[int, Summary]:
    """By target, its result in the latest of these runs that has one."""
    rows = db.execute(
        f"""
        WITH latest AS (
            SELECT target_id, max(run_id) AS run_id FROM results
            WHERE run_id IN {id_set(run_ids)} GROUP BY 1
        ), compared AS (SELECT * FROM scores WHERE early = ? AND late = ?
        ), regrouped AS (
            SELECT target_id, md5(list((kind, groups) ORDER BY position)::TEXT) AS digest
            FROM sense_edits WHERE {REGROUPS} GROUP BY 1
        ), covered AS (
            SELECT run_id, target_id, sum(use_id) AS uses FROM assignments
            SEMI JOIN regrouped USING (target_id)
            WHERE use_id IN (SELECT id FROM era_uses SEMI JOIN regrouped USING (target_id))
            GROUP BY ALL
        )
        SELECT target_id, run_id, fingerprint, senses,
               target_id IN (SELECT target_id FROM sense_edits), digest || coalesce(uses, 0),
               {_COLUMNS}
        FROM latest JOIN results USING (run_id, target_id)
        LEFT JOIN compared USING (run_id, target_id)
        LEFT JOIN regrouped USING (target_id) LEFT JOIN covered USING (run_id, target_id)
        """,
        pair or (None, None),
    )
    return {
        key: Summary(run, seen, senses, edited, digest, from_row(score) if score[0] else None)
        for key, run, seen, senses, edited, digest, *score in rows.fetchall()
    }


def as_row(score: PairScore) -> list[Any]:
    """Plain values, in the order of its fields."""
    values = vars(score) | {"evidence": score.evidence and json.dumps(asdict(score.evidence))}
    return [*values.values()]


def from_row(row: Sequence[Any]) -> PairScore:
    values = dict(zip(_NAMES, row, strict=True))
    values["evidence"] = values["evidence"] and Evidence(**json.loads(values["evidence"]))
    return PairScore(**values)
