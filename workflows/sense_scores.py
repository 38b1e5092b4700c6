"""The part of a score that depends on the senses, and so follows cuts and edits."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sensedrift.core.change.measures import jsd_of_senses
from sensedrift.core.change.significance import jsd_evidence
from sensedrift.core.records import Use
from sensedrift.core.senses.sampling import units_of
from sensedrift.store.scores import PairScore


def with_senses(score: PairScore, uses: Sequence[Use], senses: np.ndarray, seed: int) -> PairScore:
    """The score with JSD, its interval and its p-value, from the clustered uses' senses."""
    if score.evidence is None:
        return score
    units = units_of(uses)
    early, late = (
        np.flatnonzero([use.era == era for use in uses]) for era in (score.early, score.late)
    )
    sides = senses[early], senses[late]
    low, high, p = jsd_evidence(*sides, units[early], units[late], seed) or (None, None, None)
    evidence = replace(score.evidence, jsd_low=low, jsd_high=high, jsd_p=p)
    return replace(score, jsd=jsd_of_senses(*sides), evidence=evidence)
