"""Whether more judgments would still move a word's senses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sensedrift.core.seeds import rng
from sensedrift.core.wug import statistics
from sensedrift.core.wug.arrays import Ints
from sensedrift.core.wug.graph import Graph
from sensedrift.core.wug.settings import QUICK_EFFORT, THRESHOLD, GraphSettings
from sensedrift.core.wug.similarity import NodeVectors

_FEWEST_PAIRS = 20
_ONE_SENSE = 0.95
"""The share of pairs that must be rated as related."""
_KEPT, _RESAMPLES = 0.8, 5
_STEADY_SCORE, _STEADY_SENSES = 0.05, 0.9
_SETTINGS = GraphSettings(effort=QUICK_EFFORT)


@dataclass(frozen=True)
class Settledness:
    """What happens to the clusters when a fifth of the judged pairs is left out at random.

    They are fused ones if there is a `model`. Each figure is worked out when it is first needed,
    and is None while the judgments give no senses.
    """

    graph: Graph
    model: NodeVectors | None
    eras: tuple[str, str] | None

    def _labels_of(self, graph: Graph) -> Ints:
        from sensedrift.core.wug.clustering import quick_labels
        from sensedrift.core.wug.fusion import fuse

        if self.model is None:
            return quick_labels(graph, _SETTINGS)
        return fuse(graph, self.model, _SETTINGS).labels

    @cached_property
    def _labels(self) -> Ints:
        return self._labels_of(self.graph)

    @cached_property
    def _others(self) -> list[Ints]:
        graph, random = self.graph, rng(0, "settledness", self.graph.name)
        kept = (random.random(len(graph.judged)) < _KEPT for _ in range(_RESAMPLES))
        return [self._labels_of(graph.keep(pairs[graph.edge_of_judgment])) for pairs in kept]

    @cached_property
    def _has_senses(self) -> bool:
        if not len(self.graph.edges):
            return False
        return self.model is not None or not statistics.scattered(self.graph, self._labels)

    @property
    def senses(self) -> int | None:
        """Clusters of two or more uses."""
        if not self._has_senses:
            return None
        return int(np.sum(statistics.distribution(self.graph, self._labels) > 1))

    @property
    def uncompared(self) -> int:
        if not len(self.graph.edges):
            return 0
        return statistics.count_uncompared(self.graph, self._labels, least=2)

    @property
    def change(self) -> float | None:
        if self.eras is None or not self._has_senses:
            return None
        return statistics.graded_change(self.graph, self._labels, *self.eras)

    @property
    def change_error(self) -> float | None:
        """The root mean square of the shifts in `change`."""
        if self.eras is None or (change := self.change) is None:
            return None
        scores = [statistics.graded_change(self.graph, other, *self.eras) for other in self._others]
        shifts = [1 if score is None else score - change for score in scores]
        return float(np.sqrt(np.mean(np.square(shifts))))

    @property
    def stability(self) -> float | None:
        """The mean share of the uses that keep their sense."""
        if not self._has_senses:
            return None
        return float(np.mean([_staying(self._labels, other) for other in self._others]))

    def advice(self) -> tuple[bool, str]:
        """Whether to stop, and why. Words of one sense need least (the WUG paper, App. C)."""
        edges, covered = self.graph.edges, statistics.coverage(self.graph)
        if covered.coverage == 1:
            return True, "every pair is judged"
        if len(edges) < _FEWEST_PAIRS:
            return False, f"fewer than {_FEWEST_PAIRS} pairs"
        if self.uncompared or not self._has_senses:
            return False, "some senses were never compared"
        if np.mean(edges.weight >= THRESHOLD) >= _ONE_SENSE:
            return True, "one sense"
        if covered.unjudged and self.model is None:
            return False, "some uses were never judged"
        if (self.change_error or 0) > _STEADY_SCORE:
            return False, "the change score still moves"
        if (self.stability or 0) < _STEADY_SENSES:
            return False, "the senses still move"
        return True, "settled"


def _staying(labels: Ints, other: Ints) -> float:
    """Clusters are matched by majority, both ways. A use that lost its only pair has not moved."""
    both = (labels >= 0) & (other >= 0)
    if not both.any():
        return 0.0
    table = np.zeros((labels.max() + 1, other.max() + 1))
    np.add.at(table, (labels[both], other[both]), 1)
    return float(min(table.max(axis=0).sum(), table.max(axis=1).sum()) / both.sum())
