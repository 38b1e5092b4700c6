"""Uses seen together with their nearest neighbours. Senses and `change` both rest on this."""

import numpy as np

from sensedrift.core.senses.geometry import unit

_NEIGHBOURS = 0.75  # times the square root of the number of uses
_PULL = 0.4
_ROWS_AT_ONCE = 1024
_CACHED_VALUES = 2**17
"""So many stay in the processor's cache while they are summed."""


def neighbours(rows: np.ndarray, new: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """For each of n > 1 unit rows, or of `new` ones: the nearest rows, and its cosines to them.

    The nearest comes first, and no row is its own neighbour.
    """
    count, asking = round(_NEIGHBOURS * len(rows) ** 0.5), rows if new is None else new
    nearest = np.empty((len(asking), count), np.int32)
    cosines = np.empty((len(asking), count), np.float32)
    for start in range(0, len(asking), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        block = asking[part] @ rows.T
        if new is None:
            np.fill_diagonal(block[:, part], -np.inf)
        nearest[part] = np.argpartition(block, -count)[:, -count:]
        cosines[part] = np.take_along_axis(block, nearest[part], 1)
    order = np.argsort(-cosines, stable=True)
    return np.take_along_axis(nearest, order, 1), np.take_along_axis(cosines, order, 1)


def smoothed(rows: np.ndarray, nearest: np.ndarray, new: np.ndarray | None = None) -> np.ndarray:
    """Each row, or each `new` one, pulled towards the mean of its `nearest` rows.

    What only one sentence says fades, and what uses of a sense have in common stays.
    """
    count = nearest.shape[1]
    total = (rows if new is None else new) * (count * (1 - _PULL) / _PULL)
    step, ones = _CACHED_VALUES // (count * rows.shape[1]) + 1, np.ones(count, rows.dtype)
    for start in range(0, len(total), step):
        total[start : start + step] += ones @ rows.take(nearest[start : start + step], 0)
    return unit(total)


def denoised(vectors: np.ndarray, new: np.ndarray | None = None) -> np.ndarray:
    """A target's clustered uses, or `new` ones, smoothed. Their cosine is two uses' similarity."""
    rows, new = unit(vectors), None if new is None else unit(new)
    if len(rows) < 2:
        return rows if new is None else new
    return smoothed(rows, neighbours(rows, new)[0], new)
