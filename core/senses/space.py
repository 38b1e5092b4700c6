"""The space in which uses are compared."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sensedrift.core.senses.geometry import unit

# Of the word, the slot and the grammar view. The layers below a slot's last mostly say what form
# of word fits there; with part of that taken away, what remains is which word fits.
_WEIGHTS = (0.6, 1.0, -0.5)
# The other words of a use's sentence lie about this far along the way towards the use itself.
_LEAN = 0.11
_LEAST_DEVIATION = 1e-3


@dataclass(frozen=True, slots=True)
class Space:
    """Each view's means and deviations over background words, which no choice of targets moves."""

    means: tuple[np.ndarray, ...]
    deviations: tuple[np.ndarray, ...]

    @classmethod
    def fit(cls, background: Sequence[np.ndarray], hosts: Sequence[np.ndarray] = ()) -> "Space":
        """`hosts` are the uses from whose sentences the background words came, if they did.

        The words share those uses' topics. Left in, that would split a lone target's senses.
        """
        means = [view.mean(0) for view in background]
        if len(hosts):
            means = [m - _LEAN * (view.mean(0) - m) for m, view in zip(means, hosts, strict=True)]
        return cls(tuple(means), tuple(view.std(0) + _LEAST_DEVIATION for view in background))

    def transform(self, vectors: Sequence[np.ndarray]) -> np.ndarray:
        """One unit row for each use, from a single view or from the three of `_WEIGHTS`."""
        weights = _WEIGHTS if len(vectors) > 1 else (1.0,)
        total = np.zeros(vectors[0].shape, np.float32)
        for view, mean, deviation, weight in zip(
            vectors, self.means, self.deviations, weights, strict=True
        ):
            total += (view - mean) * (weight / deviation)
        return unit(total)
