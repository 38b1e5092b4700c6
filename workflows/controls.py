"""Ranking targets among ordinary words of like frequency, whose style and topics drift too."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sensedrift.core.records import Target
from sensedrift.store import scores, uses
from sensedrift.store.database import Connection
from sensedrift.store.runs import Run
from sensedrift.store.scores import PairScore
from sensedrift.workflows.corpus.control_words import control_words
from sensedrift.workflows.recipes.contract import Context

_BAND = 8
"""Frequencies in one band are within this factor. Fixed bands let targets share control words,
and keep one target's from depending on another."""
_LOWEST_BAND = 1
_FEWEST = 5


def matched(context: Context, targets: Sequence[Target]) -> dict[int, list[Target]]:
    """By target, its control words. There are none without a corpus and two eras."""
    store, run = context.store, context.run
    if len(run.eras) < 2 or not run.settings.controls or run.settings.parts.ks:
        return {}
    context.progress("choosing control words", 0, 0)
    with store.read() as db:
        counts = uses.counts(db, run.dataset.id)
    bands = {}
    for target in targets:
        by_era = [count for era, count in counts.get(target.id, {}).items() if era is not None]
        if len(by_era) > 1:
            bands[target.id] = max(_LOWEST_BAND, int(math.log2(sum(by_era)) / math.log2(_BAND)))
    needed = sorted(set(bands.values()))
    limits = [(_BAND**band, _BAND ** (band + 1)) for band in needed]
    found = control_words(store, run.dataset, limits, run.settings.controls, run.settings.seed)
    words = dict(zip(needed, found, strict=True))
    return {target_id: words[band] for target_id, band in bands.items() if words[band]}


def rank(db: Connection, run: Run, controls: Mapping[int, Sequence[Target]]) -> None:
    """Store, with each score, the share of the target's control words that shifted less."""
    words = {word.id for group in controls.values() for word in group}
    found = scores.of_run(db, run.id, [*controls, *words])
    ranked = {
        target_id: [
            _ranked(score, [other for word in group for other in found[word.id]])
            for score in found[target_id]
        ]
        for target_id, group in controls.items()
    }
    scores.replace(db, run.id, ranked)
    scores.pass_on_ranks(db, run.id)


def _ranked(score: PairScore, others: Sequence[PairScore]) -> PairScore:
    shifts = [
        shift
        for other in others
        if (other.early, other.late) == (score.early, score.late)
        and (shift := _shift(other)) is not None
    ]
    if (own := _shift(score)) is None or len(shifts) < _FEWEST:
        return score
    return replace(score, control_rank=sum(shift < own for shift in shifts) / len(shifts))


def _shift(score: PairScore) -> float | None:
    return score.evidence.shift if score.evidence else None
