"""Whether more judgments would still move a word's senses."""

from dataclasses import dataclass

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
    """What happens to the clusters when a fifth of the judged pairs is left out at random."""

    senses: int | None
    """Clusters of two or more uses."""
    uncompared: int
    change: float | None
    change_error: float | None
    """The root mean square of the shifts in `change`."""
    stability: float | None
    """The mean share of the uses that keep their sense."""
    stop: bool
    reason: str


def settledness(
    graph: Graph, model: NodeVectors | None, eras: tuple[str, str] | None
) -> Settledness:
    """Of the fused clusters if there is a `model`, else of the judgments' own."""
    from sensedrift.core.wug.clustering import quick_labels
    from sensedrift.core.wug.fusion import fuse

    if not len(graph.edges):
        return Settledness(None, 0, None, None, None, False, "nothing is judged yet")

    def labels_of(part: Graph) -> Ints:
        return fuse(part, model, _SETTINGS).labels if model else quick_labels(part, _SETTINGS)

    labels, random = labels_of(graph), rng(0, "settledness", graph.name)
    gaps = statistics.count_uncompared(graph, labels, least=2)
    if not model and statistics.scattered(graph, labels):
        return Settledness(None, gaps, None, None, None, False, "most uses were never compared")
    kept = [random.random(len(graph.judged)) < _KEPT for _ in range(_RESAMPLES)]
    others = [labels_of(graph.keep(pairs[graph.edge_of_judgment])) for pairs in kept]
    change, error = _change(graph, labels, others, eras)
    stability = float(np.mean([_staying(labels, other) for other in others]))
    senses = int(np.sum(statistics.distribution(graph, labels) > 1))
    unjudged = 0 if model else statistics.coverage(graph).unjudged
    stop, reason = _advice(graph, gaps, unjudged, error, stability)
    return Settledness(senses, gaps, change, error, stability, stop, reason)


def is_settled(graph: Graph, model: NodeVectors | None, eras: tuple[str, str] | None) -> bool:
    return len(graph.edges) >= _FEWEST_PAIRS and settledness(graph, model, eras).stop


def _staying(labels: Ints, other: Ints) -> float:
    """Clusters are matched by majority, both ways. A use that lost its only pair has not moved."""
    both = (labels >= 0) & (other >= 0)
    if not both.any():
        return 0.0
    table = np.zeros((labels.max() + 1, other.max() + 1))
    np.add.at(table, (labels[both], other[both]), 1)
    return float(min(table.max(axis=0).sum(), table.max(axis=1).sum()) / both.sum())


def _change(
    graph: Graph, labels: Ints, others: list[Ints], eras: tuple[str, str] | None
) -> tuple[float | None, float | None]:
    if eras is None or (change := statistics.graded_change(graph, labels, *eras)) is None:
        return None, None
    scores = [statistics.graded_change(graph, other, *eras) for other in others]
    shifts = [1 if score is None else score - change for score in scores]
    return change, float(np.sqrt(np.mean(np.square(shifts))))


def _advice(
    graph: Graph, gaps: int, unjudged: int, error: float | None, stability: float
) -> tuple[bool, str]:
    """Words of one sense need far fewer judgments than others (the WUG paper, App. C)."""
    if statistics.coverage(graph).coverage == 1:
        return True, "every pair is judged"
    if len(graph.edges) < _FEWEST_PAIRS:
        return False, f"fewer than {_FEWEST_PAIRS} pairs"
    if gaps:
        return False, "some senses were never compared"
    if np.mean(graph.edges.weight >= THRESHOLD) >= _ONE_SENSE:
        return True, "one sense"
    if unjudged:
        return False, "some uses were never judged"
    if error is not None and error > _STEADY_SCORE:
        return False, "the change score still moves"
    if stability < _STEADY_SENSES:
        return False, "the senses still move"
    return True, "settled"
