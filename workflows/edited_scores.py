"""Scores after users' edits. Each takes a resampling, so they are remembered beside the store."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sensedrift.core.errors import SensedriftError
from sensedrift.core.export.files import new_file
from sensedrift.core.seeds import stable_hash
from sensedrift.store import scores, uses
from sensedrift.store.database import Connection, Store
from sensedrift.store.runs import Run
from sensedrift.store.scores import Summary

_MOST_KEPT = 1_000


class EditedScores:
    """A key holds all that its score rests on, so none goes stale."""

    def __init__(self, store: Store) -> None:
        self._file = store.folder / "edited-scores.json"
        self._known: dict[str, tuple[int, list[Any] | None]] = {}
        self._changed = False
        with suppress(OSError, ValueError):
            self._known = json.loads(self._file.read_bytes())

    def of(
        self, db: Connection, summary: Summary, target_id: int, run: Run, fingerprint: int
    ) -> Summary:
        """`fingerprint` is that of the target's uses as they are now."""
        key = str(stable_hash(summary, target_id, run.created, fingerprint))
        if key not in self._known:
            found = _after_edits(db, summary, target_id, run.settings.seed)
            self._known[key] = found.senses, scores.as_row(found.score) if found.score else None
            self._changed = True
        senses, row = self._known[key]
        return replace(summary, senses=senses, score=scores.from_row(row) if row else None)

    def keep(self) -> None:
        if self._changed:
            latest = dict([*self._known.items()][-_MOST_KEPT:])
            with suppress(OSError, SensedriftError), new_file(self._file, overwrite=True) as draft:
                draft.write_text(json.dumps(latest), encoding="utf-8")


def _after_edits(db: Connection, summary: Summary, target_id: int, seed: int) -> Summary:
    from sensedrift.workflows.sense_scores import with_senses  # these need numpy
    from sensedrift.workflows.senses import edited_columns

    columns, _ = edited_columns(db, target_id, summary.run_id)
    clustered, senses = uses.by_id(db, columns.clustered_ids), columns.sense[columns.sampled]
    score = summary.score and with_senses(summary.score, clustered, senses, seed)
    count = len(set(columns.sense.tolist()) - {-1, uses.NOT_RUN})
    return replace(summary, senses=count, score=score)
