"""Array types and the few array operations that the graph modules share."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Strings = NDArray[np.str_]


def group_medians(groups: Ints, values: Floats, count: int) -> Floats:
    """The median of the non-zero ratings in each of `count` groups, or 0 where there is none."""
    groups, values = groups[values != 0], values[values != 0]
    ordered = values[np.argsort(8 * groups + values)]
    sizes = np.bincount(groups, minlength=count)
    starts, filled = np.cumsum(sizes) - sizes, sizes > 0
    low, high = (starts + (sizes - 1) // 2)[filled], (starts + sizes // 2)[filled]
    medians = np.zeros(count)
    medians[filled] = (ordered[low] + ordered[high]) / 2
    return medians


def number_by_size(labels: Ints) -> Ints:
    """Clusters numbered from 0 by falling size, then first appearance. Negative labels stay."""
    inside = labels >= 0
    _, firsts, inverse, sizes = np.unique(
        labels[inside], return_index=True, return_inverse=True, return_counts=True
    )
    numbered = labels.copy()
    numbered[inside] = np.argsort(np.lexsort((firsts, -sizes)))[inverse]
    return numbered


def places(keys: np.ndarray, wanted: np.ndarray) -> Ints:
    """Where each of the `wanted` is among the `keys`, or -1."""
    order = np.append(np.argsort(keys), -1)
    found = order[np.searchsorted(keys[order[:-1]], wanted)]
    return np.where(keys[found] == wanted, found, -1) if len(keys) else found


def mean(values: Floats) -> float | None:
    """None where there is nothing to average."""
    return float(np.mean(values)) if len(values) else None


def mean_of_known(values: Iterable[float | None]) -> float | None:
    return mean(np.array([value for value in values if value is not None]))
