"""The `change` score, and every score's bootstrap interval and permutation p-value."""

import numpy as np

from sensedrift.core.change.measures import apd, jsd_rows, prt
from sensedrift.core.change.resampling import Blocks, Eras, interval, p_value
from sensedrift.core.change.verdict import Evidence
from sensedrift.core.seeds import rng
from sensedrift.core.senses.geometry import membership, unit
from sensedrift.core.senses.smoothing import denoised

# Smoothed uses that lie further apart than this, in cosine distance, tend to differ in sense.
_SENSE_DISTANCE, _SOFTNESS = 0.6, 0.03
_WITHIN_DISCOUNT = 1 / 3


def assess(
    early: np.ndarray,
    late: np.ndarray,
    early_units: np.ndarray,
    late_units: np.ndarray,
    seed: int,
    *,
    standardised: bool = True,
) -> tuple[float, Evidence]:
    """`change` and the evidence, from two eras' vectors and numbers for each use's unit.

    `change` is how surely an early and a late use differ in sense, less a part of how surely two
    uses of one era do. Vectors that are not standardised have no known distance that parts senses:
    theirs is APD.
    """
    rows = unit(np.vstack([early, late]))
    differences = _differences(rows) if standardised else 1 - rows @ rows.T
    discount = _WITHIN_DISCOUNT if standardised else 0
    is_early = (np.arange(len(rows)) < len(early)).astype(np.float32)[None]
    (own,) = _changes(differences, np.ones(len(rows)), (is_early, 1 - is_early), discount)
    change = float(own) if standardised else apd(early, late)
    uses, units = min(len(early), len(late)), _fewest(early_units, late_units)
    if units < 2:
        return change, Evidence(uses, units)
    random = rng(seed, "evidence")
    blocks = Blocks.of(early_units, late_units, random)
    deals, draws, members = blocks.deals(random), blocks.draws(random), blocks.members
    whole = shifts = _shifts(differences, blocks.tested, deals)
    if blocks.tested is not blocks.voices:
        whole = _shifts(differences, blocks.voices, (deals[0][:1], deals[1][:1]))
    changes = _changes(members @ differences @ members.T, members.sum(1), draws, discount)
    dealt, drawn = _distances(rows, blocks.tested, deals), _distances(rows, members, draws)
    return change, Evidence(
        uses,
        units,
        *interval(change, changes, 1.0 if standardised else 2.0),
        p_value(shifts),
        float(whole[0]),
        *interval(apd(early, late), drawn[0], 2.0),
        p_value(dealt[0]),
        *interval(prt(early, late), drawn[1], 2.0),
        p_value(dealt[1]),
    )


def jsd_evidence(
    early: np.ndarray, late: np.ndarray, early_units: np.ndarray, late_units: np.ndarray, seed: int
) -> tuple[float, float, float] | None:
    """JSD's interval and p-value, from two eras' senses, -1 being left out.

    None if an era has fewer than two units.
    """
    early_units, late_units = early_units[early >= 0], late_units[late >= 0]
    if _fewest(early_units, late_units) < 2:
        return None
    random = rng(seed, "jsd")
    blocks = Blocks.of(early_units, late_units, random)
    senses = np.concatenate([early[early >= 0], late[late >= 0]])
    marks = membership(senses, senses.max() + 1).T.astype(float)
    counts, voices = blocks.members @ marks, blocks.tested @ marks
    observed = jsd_rows(counts[: blocks.split].sum(0), counts[blocks.split :].sum(0))
    dealt = jsd_rows(*(era @ voices for era in blocks.deals(random)))
    drawn = jsd_rows(*(era @ counts for era in blocks.draws(random)))
    return *interval(float(observed), drawn, 1.0), p_value(dealt)


def _fewest(*eras: np.ndarray) -> int:
    return min(len(np.unique(units)) for units in eras)


def _differences(rows: np.ndarray) -> np.ndarray:
    """For each pair of uses, a logistic step from 0 to 1 at the distance that parts senses."""
    rows = denoised(rows)
    steps = rows @ rows.T
    steps -= 1 - _SENSE_DISTANCE
    steps /= _SOFTNESS
    np.exp(steps, out=steps)
    steps += 1
    return np.reciprocal(steps, out=steps)


def _changes(table: np.ndarray, sizes: np.ndarray, trials: Eras, discount: float) -> np.ndarray:
    between, *sums = _between_and_within(table, trials)
    within = sum(total / (era @ sizes) ** 2 for total, era in zip(sums, trials, strict=True)) / 2
    return np.maximum(between / _pairs(sizes, trials) - discount * within, 0)


def _shifts(differences: np.ndarray, weights: np.ndarray, trials: Eras) -> np.ndarray:
    """The mean difference between the eras less that within them, in each trial.

    Pairs within a block are left out, so that it is 0 on average if the eras are alike.
    """
    table, sizes = weights @ differences @ weights.T, weights.sum(1)
    np.fill_diagonal(table, 0)
    between, *sums = _between_and_within(table, trials)
    pairs = [(era @ sizes) ** 2 - era @ sizes**2 for era in trials]
    return between / _pairs(sizes, trials) - (sums[0] / pairs[0] + sums[1] / pairs[1]) / 2


def _distances(
    rows: np.ndarray, weights: np.ndarray, trials: Eras
) -> tuple[np.ndarray, np.ndarray]:
    """APD and PRT of each trial."""
    sums, sizes = weights @ rows, weights.sum(1)
    between, early, late = _between_and_within(sums @ sums.T, trials)
    apds = 1 - between / _pairs(sizes, trials)
    return apds, 1 - between / np.sqrt(np.maximum(early * late, 1e-12))


def _between_and_within(table: np.ndarray, trials: Eras) -> list[np.ndarray]:
    early, late = trials
    from_early, from_late = early @ table, late @ table
    pairs = (from_early, late), (from_early, early), (from_late, late)
    return [np.einsum("ij,ij->i", *pair).astype(float) for pair in pairs]


def _pairs(sizes: np.ndarray, trials: Eras) -> np.ndarray:
    return (trials[0] @ sizes) * (trials[1] @ sizes)
