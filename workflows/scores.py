"""Every target's change scores and verdict. Quick: it reads no vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sensedrift.core.change.verdict import FEWEST_UNITS, Evidence, corrected, verdict
from sensedrift.core.records import Dataset, Era
from sensedrift.core.table import Table
from sensedrift.store import datasets, runs, scores, targets, uses
from sensedrift.store.database import Store
from sensedrift.store.runs import Run
from sensedrift.store.scores import Summary
from sensedrift.workflows.edited_scores import edited
from sensedrift.workflows.remembered import Remembered
from sensedrift.workflows.selection import MIXED, OUTDATED, Present, era_pair, mixed, select

_VERDICTS = ("changed", "varied", "stable", "too few uses", None)
_FEW_UNITS = "too few authors or documents"
_OTHERS = ("apd", "prt", "jsd")
_BRIEF = "target n_early n_late senses change low high apd prt jsd q verdict"


@dataclass(frozen=True)
class ScoreRow:
    """`n_early` and `n_late` count the uses behind the scores, `uses_…` all in the era.

    `low` and `high` bound `change`. `reason` says why there is no score, or no test.
    """

    target: str
    n_early: int | None = None
    n_late: int | None = None
    senses: int | None = None
    change: float | None = None
    apd: float | None = None
    prt: float | None = None
    jsd: float | None = None
    low: float | None = None
    high: float | None = None
    p: float | None = None
    q: float | None = None
    shift: float | None = None
    control_rank: float | None = None
    verdict: str | None = None
    uses_early: int | None = None
    uses_late: int | None = None
    run: int | None = None
    outdated: bool = False
    edited: bool = False
    reason: str | None = None
    era_early: str | None = None
    era_late: str | None = None


@dataclass(frozen=True)
class Overview:
    """`run` is the one asked for, or the latest. `rows` are by verdict, then by shift."""

    dataset: Dataset
    eras: tuple[Era, ...]
    pair: tuple[Era, Era] | None
    run: Run | None
    rows: Sequence[ScoreRow]
    evidence: Mapping[str, Evidence]
    notes: Sequence[str]


def overview(
    store: Store,
    *,
    dataset: str | None = None,
    run: int | None = None,
    eras: Sequence[str] | None = None,
) -> Overview:
    """Each target's latest result, or that of one run, between two eras: first and last."""
    with Remembered(store, "edited-scores") as remembered, store.read() as db:
        home = datasets.choose(db, dataset)
        present = Present.read(db, home)
        history = runs.listed(db, home) if run is None else [runs.choose(db, home, run)]
        known = present.eras if run is None else history[0].eras
        pair = era_pair(known, eras)
        names = (pair[0].name, pair[1].name) if pair else None
        by_id = {record.id: record for record in history}
        summaries = scores.summaries(db, [*by_id], names)
        counts = uses.counts(db, home.id)
        rows, evidence = [], {}
        for target in targets.listed(db, home.id):
            row = ScoreRow(target.name, reason="not run yet")
            if summary := summaries.get(target.id):
                ran = by_id[summary.run_id]
                if pair and not set(pair) <= set(ran.eras):  # the same names, but other years
                    summary = replace(summary, score=None)
                if summary.regrouping:
                    summary = edited(db, remembered, summary, target.id, ran, present)
                outdated = present.outdates(ran, target.id, summary.fingerprint)
                row = _row(target.name, summary, pair, counts.get(target.id, {}))
                row = replace(row, outdated=outdated)
                if summary.score and summary.score.evidence:
                    evidence[target.name] = summary.score.evidence
            elif run is not None:
                continue
            if names and set(pair or ()) <= set(present.eras):
                early, late = (counts.get(target.id, {}).get(name, 0) for name in names)
                row = replace(row, uses_early=early, uses_late=late)
            rows.append(replace(row, era_early=names[0], era_late=names[1]) if names else row)
    shown = {row.run for row in rows if row.run}
    shown |= {by_id[number].cut_from or number for number in shown}
    notes = _notes(rows, [record for record in history if record.id in shown])
    latest = history[-1] if history else None
    return Overview(home, known, pair, latest, _judged(rows, evidence), evidence, notes)


def table(
    store: Store,
    *,
    dataset: str | None = None,
    run: int | None = None,
    eras: Sequence[str] | None = None,
) -> Table:
    """Change scores with their evidence, one row for each target."""
    found = overview(store, dataset=dataset, run=run, eras=eras)
    between = f": {found.pair[0].label} against {found.pair[1].label}" if found.pair else ""
    listed = Table.of(found.dataset.name + between, ScoreRow, found.rows, found.notes)
    more = _other_evidence(found)
    rows = [(*own, *extra) for own, *extra in zip(listed.rows, *more.values(), strict=True)]
    return Table(listed.title, [*listed.columns, *more], rows, listed.notes)


def _other_evidence(found: Overview) -> dict[str, list[float | None]]:
    """Columns such as `apd_low` and `jsd_q`."""
    evidence = [found.evidence.get(row.target) for row in found.rows]
    columns: dict[str, list[float | None]] = {}
    for score in _OTHERS:
        for name in (f"{score}_low", f"{score}_high", f"{score}_p"):
            columns[name] = [getattr(own, name, None) for own in evidence]
        columns[f"{score}_q"] = corrected(columns[f"{score}_p"])
    return columns


def evidence_table(
    store: Store,
    target: str,
    *,
    dataset: str | None = None,
    run: int | None = None,
    eras: Sequence[str] | None = None,
) -> Table:
    """One target's scores, each with its 95% interval, p-value and corrected p-value."""
    with store.read() as db:
        chosen = select(db, target, dataset, run)
        listed = table(store, dataset=dataset, run=run and chosen.needed_run.id, eras=eras)
    (row,) = (row for row in listed if row["target"] == chosen.target.name)
    rows = [
        (score, row[score], *(row[prefix + name] for name in ("low", "high", "p", "q")))
        for score, prefix in [("change", ""), *((score, f"{score}_") for score in _OTHERS)]
    ]
    notes = [OUTDATED] if row["outdated"] else []
    notes += [row["reason"] or "The test for change is that of shift; q corrects across targets."]
    columns = ("score", "value", "low", "high", "p", "q")
    between = f": {row['era_early']} against {row['era_late']}" if row["era_early"] else ""
    return Table(f"Evidence on {chosen.target.name}{between}", columns, rows, notes)


def brief(scored: Table) -> Table:
    """The columns that fit a terminal."""
    needed = [name for name in ("outdated", "reason") if any(scored.column(name))]
    return scored.select([*_BRIEF.split(), *needed])


def _row(
    name: str, summary: Summary, pair: tuple[Era, Era] | None, counts: Mapping[str | None, int]
) -> ScoreRow:
    row = ScoreRow(name, senses=summary.senses, run=summary.run_id, edited=summary.edited)
    if (score := summary.score) is None:
        return replace(row, reason="not run on these eras" if pair else "needs two eras")
    row = replace(row, n_early=score.n_early, n_late=score.n_late)
    if (evidence := score.evidence) is None:
        sizes = {score.early: score.n_early, score.late: score.n_late}
        empty = [era for era in sizes if not sizes[era]]
        sampled = " sampled" * any(map(counts.get, empty))
        return replace(row, reason=f"no uses{sampled} in {' or '.join(empty)}")
    return replace(
        row,
        change=score.change,
        apd=score.apd,
        prt=score.prt,
        jsd=score.jsd,
        low=evidence.low,
        high=evidence.high,
        p=evidence.p,
        shift=evidence.shift,
        control_rank=score.control_rank,
        reason=_FEW_UNITS if evidence.units < FEWEST_UNITS <= evidence.uses else None,
    )


def _judged(rows: Sequence[ScoreRow], evidence: Mapping[str, Evidence]) -> list[ScoreRow]:
    judged = [
        replace(row, q=q, verdict=verdict(found, q, row.senses or 0, row.jsd, row.control_rank))
        if (found := evidence.get(row.target))
        else row
        for row, q in zip(rows, corrected([row.p for row in rows]), strict=True)
    ]
    return sorted(judged, key=lambda row: (_VERDICTS.index(row.verdict), -(row.shift or 0)))


def _notes(rows: Sequence[ScoreRow], behind: Sequence[Run]) -> list[str]:
    notes = list(dict.fromkeys(note for run in behind for note in run.notes))
    if unfinished := [run for run in behind if not run.finished]:
        notes.append(f"Run {unfinished[-1].id} has not finished, so its verdicts may still change.")
    if stale := sum(row.outdated for row in rows):
        notes.append(f"Out of date with the eras or uses: {stale} of the results. Run them again.")
    if any(
        (row.n_early or 0) < (row.uses_early or 0) or (row.n_late or 0) < (row.uses_late or 0)
        for row in rows
        if row.change is not None and not row.outdated
    ):
        notes.append("Frequent targets were sampled: n_early and n_late count the uses scored.")
    return notes + [MIXED] * mixed(behind)
