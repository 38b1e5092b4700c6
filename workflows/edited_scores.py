"""Scores after users' edits. Each takes a resampling, so they are remembered beside the store."""

from dataclasses import replace

from sensedrift.store import results, scores, uses
from sensedrift.store.database import Connection
from sensedrift.store.runs import Run
from sensedrift.store.scores import Summary
from sensedrift.workflows.remembered import Remembered, key_of
from sensedrift.workflows.selection import Present
lazy from sensedrift.workflows.sense_scores import with_senses
lazy from sensedrift.workflows.senses import edited_columns


def edited(
    db: Connection, known: Remembered, summary: Summary, target_id: int, run: Run, present: Present
) -> Summary:
    key = key_of(summary, target_id, run.created, present.fingerprints.get(target_id))
    if key not in known:
        found = _after_edits(db, summary, target_id, run.settings.seed)
        known[key] = found.senses, found.score and scores.as_row(found.score)
    senses, row = known[key]
    return replace(summary, senses=senses, score=row and scores.from_row(row))


def _after_edits(db: Connection, summary: Summary, target_id: int, seed: int) -> Summary:
    columns, _ = edited_columns(db, target_id, summary.run_id)
    clustered, senses = uses.by_id(db, columns.clustered_ids), columns.sense[columns.sampled]
    then = results.assignments(db, summary.run_id, target_id)
    eras = dict(zip(then.use_ids, then.eras, strict=True))  # The eras may have moved since.
    clustered = [replace(use, era=eras[use.id]) for use in clustered]
    score = summary.score and with_senses(summary.score, clustered, senses, seed)
    count = len(set(columns.sense.tolist()) - {-1, uses.NOT_RUN})
    return replace(summary, senses=count, score=score)
