"""How well clusters and scores agree with people's."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations

import numpy as np

from sensedrift.core.wug.arrays import Bools, Floats, Ints
from sensedrift.core.wug.statistics import entropy

Scores = Sequence[float | None] | Floats
_MOST_PERMUTED = 8


@dataclass(frozen=True)
class Correlation:
    """`rho` and its two-sided `p` are None for under three pairs, or if one side never varies."""

    rho: float | None
    p: float | None
    n: int


def spearman(one: Scores, other: Scores) -> Correlation:
    """Over the places where both have a value. `p` is exact for few pairs, else Student's t's."""
    pairs = np.array([one, other], float)
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    if (n := pairs.shape[1]) < 3 or not np.ptp(pairs, axis=1).all():
        return Correlation(None, None, n)
    first, second = (_mean_ranks(values) - (n + 1) / 2 for values in pairs)
    rho = float(np.corrcoef(first, second)[1, 0])
    if n <= _MOST_PERMUTED:
        products = np.abs(first[_orders(n)] @ second)
        return Correlation(rho, float(np.mean(products >= products[0])), n)
    from scipy.special import betainc  # scipy.stats would take a second to load

    p = float(betainc(n / 2 - 1, 0.5, (1 - rho) * (1 + rho)))
    return Correlation(rho, max(p, sys.float_info.min), n)  # One that underflows is still not 0.


@cache
def _orders(n: int) -> Ints:
    """All of them, the given one first."""
    return np.array([*permutations(range(n))])


def _mean_ranks(values: Floats) -> Floats:
    _, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[place]


def balanced_accuracy(related: Bools, together: Bools) -> float | None:
    """The mean of the accuracies on related and on unrelated pairs, if there are both."""
    if related.all() or not related.any():
        return None
    return float(together[related].mean() + 1 - together[~related].mean()) / 2


def v_measure(reference: Ints, labels: Ints) -> float:
    """The harmonic mean of homogeneity and completeness (Rosenberg and Hirschberg 2007)."""
    one, other, both = (
        entropy(np.unique(keys, return_counts=True)[1]) or 0.0
        for keys in (reference, labels, reference * (np.ptp(labels) + 1) + labels)
    )
    return max(0.0, 2 * (one + other - both) / (one + other)) if one + other else 1.0
