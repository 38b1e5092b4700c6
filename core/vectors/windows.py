"""The inner loop of random indexing."""

import numpy as np
from numba import njit

from sensedrift.core.vectors.stream import BREAK


@njit(cache=True)
def add_windows(
    sums: np.ndarray,
    ids: np.ndarray,
    centres: tuple[np.ndarray, np.ndarray],
    pieces: tuple[np.ndarray, np.ndarray],
    dimensions: np.ndarray,
    signs: np.ndarray,
    reach: int,
) -> None:
    """Add to each row of `sums` the base vectors of all word pieces around that row's centres.

    `centres` are places in `ids` by row, and `pieces` ids by word: each values and their bounds.
    A piece's base vector has `signs` at its `dimensions`, and is added once, times its count.
    """
    (places, row_bounds), (piece_ids, word_bounds) = centres, pieces
    counts, met = np.zeros(len(dimensions), np.int64), np.empty(len(dimensions) + 1, np.int32)
    for row in range(len(sums)):
        distinct = 0
        for centre in places[row_bounds[row] : row_bounds[row + 1]]:
            for step in (-1, 1):
                for at in range(centre + step, centre + step * (reach + 1), step):
                    if not 0 <= at < len(ids) or ids[at] == BREAK:
                        break
                    for index in range(word_bounds[ids[at]], word_bounds[ids[at] + 1]):
                        met[distinct] = piece = piece_ids[index]
                        distinct += counts[piece] == 0
                        counts[piece] += 1
        for piece in met[:distinct]:
            for index in range(len(signs)):
                sums[row, dimensions[piece, index]] += signs[index] * counts[piece]
            counts[piece] = 0
