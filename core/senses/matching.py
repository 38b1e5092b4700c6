"""Which senses of two clusterings of the same uses correspond."""

import highspy
import numpy as np


def matched_senses(left: np.ndarray, right: np.ndarray) -> set[tuple[int, int]]:
    """The one-to-one pairs that share the most uses. Unassigned (-1) matches only itself.

    A linear program finds them, since scipy's solver takes longer to load than a listing may.
    """
    both = np.stack([left, right])[:, (left >= 0) & (right >= 0)]
    pairs, shared = np.unique(both, axis=1, return_counts=True)
    program = highspy.Highs()
    program.silent()
    chosen = program.addVariables(len(shared))
    for senses in pairs:
        program.addConstrs(chosen[senses == sense].sum() <= 1 for sense in set(senses.tolist()))
    # Among equals, the senses with low numbers, which are the large ones.
    program.maximize((chosen * (shared - pairs.sum(axis=0) / (1 + pairs.sum()))).sum())
    matched = pairs[:, np.array(program.vals(chosen)) > 0.5]
    return {(-1, -1), *zip(*matched.tolist(), strict=True)}
