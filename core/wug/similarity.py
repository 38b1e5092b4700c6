"""What a model says of the uses in a graph."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from sensedrift.core.senses.geometry import unit
from sensedrift.core.wug.arrays import Floats, Ints
from sensedrift.core.wug.graph import Edges

_NEIGHBOURS = 15
_DIMENSIONS = 128
_BLOCK = 1024
_CACHED_VALUES = 2**15
"""So many, twice over, stay in the processor's cache."""


@dataclass(frozen=True)
class NodeVectors:
    """A vector for some of a graph's nodes: those that a run clustered."""

    nodes: Ints
    vectors: np.ndarray
    followers: Ints = field(default_factory=lambda: np.zeros((2, 0), np.int64))
    """Nodes that the run placed later, and below them the nearest of `nodes` to each."""

    def _rows(self, nodes: Ints) -> Ints:
        """Where these nodes' vectors are, or -1."""
        lookup = np.full(max(self.nodes.max(initial=0), nodes.max(initial=0)) + 1, -1)
        lookup[self.nodes] = np.arange(len(self.nodes))
        return lookup[nodes]

    def covered(self, edges: Edges) -> Edges:
        """The edges whose ends both have a vector."""
        return edges[(self._rows(edges.first) >= 0) & (self._rows(edges.second) >= 0)]

    def products(self, edges: Edges) -> Floats:
        """Of the vectors at each edge's ends."""
        return self._products(self.vectors, edges)

    def likeness(self, edges: Edges) -> Floats:
        """In standard deviations from the mean of the word's pairs."""
        return self._products(self._space, edges) / self._spread

    def _products(self, rows: np.ndarray, edges: Edges) -> Floats:
        one, other, found = self._rows(edges.first), self._rows(edges.second), np.empty(len(edges))
        step = _CACHED_VALUES // rows.shape[1] + 1
        for start in range(0, len(edges), step):
            part = slice(start, start + step)
            found[part] = np.einsum("ij,ij->i", rows.take(one[part], 0), rows.take(other[part], 0))
        return found

    @cached_property
    def _space(self) -> np.ndarray:
        """Centred on the word and half whitened, lest one contrast drown out the rarer senses."""
        centred = unit(self.vectors)
        centred = unit(centred - centred.mean(axis=0))
        wide = centred.shape[0] <= centred.shape[1]
        values, axes = np.linalg.eigh(centred @ centred.T if wide else centred.T @ centred)
        values, axes = np.maximum(values[-_DIMENSIONS:], 1e-6), axes[:, -_DIMENSIONS:]
        return unit(axes * values**0.25 if wide else centred @ axes / values**0.25)

    @cached_property
    def _spread(self) -> float:
        count, squares = len(self.nodes), np.square(self._space.T @ self._space).sum()
        return float(np.sqrt(max((squares - count) / max(count * (count - 1), 1), 1e-6)))

    @cached_property
    def neighbours(self) -> Edges:
        """From each node to its nearest others, with weights that fall by rank and sum to 1."""
        count = len(self.nodes)
        nearest = np.zeros((count, max(min(_NEIGHBOURS, count - 1), 0)), np.int64)
        for start in range(0, count if nearest.size else 0, _BLOCK):
            distance = -self._space[start : start + _BLOCK] @ self._space.T
            np.fill_diagonal(distance[:, start:], np.inf)
            near = np.argpartition(distance, nearest.shape[1] - 1)[:, : nearest.shape[1]]
            order = np.take_along_axis(distance, near, 1).argsort(kind="stable")
            nearest[start : start + _BLOCK] = np.take_along_axis(near, order, 1)
        weights = 1 / np.arange(1, nearest.shape[1] + 1)
        nodes = np.repeat(self.nodes, nearest.shape[1])
        return Edges(nodes, self.nodes[nearest.ravel()], np.tile(weights / weights.sum(), count))
