"""What every strategy is given."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from sensedrift.core.wug.arrays import Ints
from sensedrift.core.wug.graph import NOISE, UNLABELLED, Graph
from sensedrift.core.wug.settings import QUICK_EFFORT, GraphSettings
from sensedrift.core.wug.similarity import NodeVectors

NodePair = tuple[int, int]
"""The lower number first."""


@dataclass(frozen=True)
class Request:
    """`count` is how many pairs are wanted; strategies that end by themselves ignore it."""

    graph: Graph
    random: np.random.Generator
    count: int
    eras: tuple[str, str] | None = None
    model: NodeVectors | None = None
    waiting: frozenset[NodePair] = field(default_factory=frozenset)
    """Pairs that were chosen before and must not be chosen again."""

    @cached_property
    def judged(self) -> set[NodePair]:
        return set(as_pairs(self.graph.judged.first, self.graph.judged.second))

    @cached_property
    def taken(self) -> set[NodePair]:
        return self.judged | self.waiting

    @cached_property
    def labels(self) -> Ints:
        from sensedrift.core.wug.clustering import quick_labels

        return quick_labels(self.graph, GraphSettings(effort=QUICK_EFFORT))

    @cached_property
    def nodes(self) -> Ints:
        """The uses that are sampled or judged, less those that annotators could not judge."""
        standing = self.graph.standing
        return np.flatnonzero((self.graph.sampled | (standing != UNLABELLED)) & (standing != NOISE))

    def members(self, cluster: int) -> Ints:
        return np.flatnonzero(self.labels == cluster)


def pair_of(one: int, other: int) -> NodePair:
    return (int(one), int(other)) if one < other else (int(other), int(one))


def as_pairs(first: Ints, second: Ints) -> Iterator[NodePair]:
    return zip(np.minimum(first, second).tolist(), np.maximum(first, second).tolist(), strict=True)


def drawn_between(
    left: Ints, right: Ints, count: int, avoid: set[NodePair], random: np.random.Generator
) -> list[NodePair]:
    """Pairs of a use from each side, all equally likely. The sides are the same or disjoint."""
    total = len(left) * len(right)
    # Enough draws that `count` are left over, however the others fall.
    draws = random.choice(total, min(total, 2 * (count + len(avoid)) + len(left)), replace=False)
    rows, columns = np.divmod(draws, max(len(right), 1))
    return fresh(as_pairs(left[rows], right[columns]), avoid)[:count]


def fresh(pairs: Iterable[NodePair], avoid: set[NodePair]) -> list[NodePair]:
    return [pair for pair in dict.fromkeys(pairs) if pair[0] != pair[1] and pair not in avoid]
