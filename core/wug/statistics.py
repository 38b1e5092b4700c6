"""What a clustered graph says: its senses, their change, and how well the clusters fit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from sensedrift.core.change import binary
from sensedrift.core.change.measures import jsd
from sensedrift.core.wug.arrays import Bools, Ints, mean, number_by_size
from sensedrift.core.wug.graph import NOISE, UNLABELLED, Edges, Graph


@dataclass(frozen=True)
class Change:
    """Between two eras. The names are those of the published stats_groupings.csv."""

    nodes: int
    nodes1: int
    nodes2: int
    cluster_freq_dist: list[int]
    cluster_freq_dist1: list[int]
    cluster_freq_dist2: list[int]
    cluster_prob_dist: list[float]
    cluster_prob_dist1: list[float]
    cluster_prob_dist2: list[float]
    change_binary: int | None
    change_binary_gain: int | None
    change_binary_loss: int | None
    change_graded: float | None
    k1: int
    n1: int
    k2: int
    n2: int


@dataclass(frozen=True)
class Relatedness:
    """Mean relatedness within each era and across them (Schlechtweg et al. 2018)."""

    earlier: float | None
    later: float | None
    compare: float | None

    @property
    def delta_later(self) -> float | None:
        return None if self.earlier is None or self.later is None else self.later - self.earlier


@dataclass(frozen=True)
class Fit:
    """Of clusters to judgments. The names are those of the published stats.csv."""

    loss: float
    loss_normalized: float
    conflicts: int
    conflicts_normalized: float
    conflicts_between_clusters: int
    conflicts_within_clusters: int
    uncompared_cluster_combinations: int
    uncompared_multi_cluster_combinations: int
    excluded_nodes: int


@dataclass(frozen=True)
class Coverage:
    nodes: int
    unjudged: int
    """Uses that are up for annotation but are in no judged pair."""
    edges: int
    coverage: float | None
    """The share of all pairs of those uses that are judged."""
    judgments_total: int
    judgments_per_edge: float | None
    edgeshares: str


def distribution(graph: Graph, labels: Ints, era: str | None = None) -> Ints:
    """Uses in each cluster, the largest cluster of the whole graph first."""
    return distributions(graph, labels, [era])[0]


def distributions(graph: Graph, labels: Ints, eras: Sequence[str | None]) -> list[Ints]:
    numbered = number_by_size(labels)
    counted = ((numbered >= 0) & (era is None or graph.eras == era) for era in eras)
    return [np.bincount(numbered[uses], minlength=numbered.max(initial=-1) + 1) for uses in counted]


def entropy(counts: Ints) -> float | None:
    """In bits."""
    parts = counts[counts > 0] / max(1, int(counts.sum()))
    return float(np.sum(parts * np.log2(1 / parts))) if len(parts) else None


def graded_change(graph: Graph, labels: Ints, early: str, late: str) -> float | None:
    return jsd(*distributions(graph, labels, (early, late)))


def change(
    graph: Graph, labels: Ints, early: str, late: str, limits: tuple[int, int] | None = None
) -> Change:
    """A sense is gained if it has at most k early and at least n late uses; a loss mirrors that.

    k and n grow with an era's uses, unless `limits` fixes them as SemEval-2020 did.
    """
    counts = distributions(graph, labels, (early, late))
    nodes = [int(np.sum((graph.eras == era) & (labels != UNLABELLED))) for era in (early, late)]
    then, now = (limits or binary.limits(count) for count in nodes)
    graded = jsd(counts[0], counts[1])
    gain = int(binary.gained(counts[0], counts[1], then, now).any())
    loss = int(binary.gained(counts[1], counts[0], now, then).any())
    marks = (None, None, None) if graded is None else (gain | loss, gain, loss)
    sizes = counts[0] + counts[1], *counts
    values = [sum(nodes), *nodes, *(each.tolist() for each in sizes), *map(shares, sizes)]
    return Change(*values, *marks, graded, *then, *now)  # type: ignore[arg-type, call-arg]


def shares(counts: Ints) -> list[float]:
    """To three places, as published."""
    return np.round(counts / max(1, int(counts.sum())), 3).tolist()


def relatedness(graph: Graph, early: str, late: str, *, raw: bool = False) -> Relatedness:
    """Means of edge weights or, with `raw`, of single ratings. Only unbiased pairs count."""
    if not graph.judgments.unbiased.all():
        graph = graph.keep(graph.judgments.unbiased)
    rows = graph.judgments
    pairs = Edges(rows.first, rows.second, rows.value)[rows.value > 0] if raw else graph.edges
    then, now = graph.eras == early, graph.eras == late

    def between(one: Bools, other: Bools) -> float | None:
        onward, back = (
            one[pairs.first] & other[pairs.second],
            other[pairs.first] & one[pairs.second],
        )
        return mean(pairs.weight[onward | back])

    return Relatedness(between(then, then), between(now, now), between(then, now))


def compared(graph: Graph, labels: Ints) -> set[tuple[int, int]]:
    """The pairs of clusters that have a weighted edge between them, lower number first."""
    edges = graph.edges.among(labels >= 0)
    one, other = labels[edges.first], labels[edges.second]
    ends = np.stack([np.minimum(one, other), np.maximum(one, other)])
    return set(zip(*ends[:, one != other].tolist(), strict=True))


def uncompared(graph: Graph, labels: Ints, least: int = 1) -> Iterator[tuple[int, int]]:
    """The pairs of clusters of at least `least` uses that have no weighted edge between them."""
    clusters = np.flatnonzero(np.bincount(labels[labels >= 0]) >= least).tolist()
    met = compared(graph, labels)
    return (pair for pair in combinations(clusters, 2) if pair not in met)


def count_uncompared(graph: Graph, labels: Ints, least: int = 1) -> int:
    """As many as `uncompared` gives, without listing them."""
    large = np.bincount(labels[labels >= 0]) >= least
    met = sum(bool(large[one] & large[other]) for one, other in compared(graph, labels))
    return comb(int(large.sum()), 2) - met


def scattered(graph: Graph, labels: Ints) -> bool:
    """Whether most pairs of uses lie in two clusters that were never compared.

    Such clusters are apart for lack of judgments, so they are no senses and show no change.
    """
    sizes = np.bincount(labels[labels >= 0]).tolist()
    known = sum(comb(size, 2) for size in sizes)
    known += sum(sizes[one] * sizes[other] for one, other in compared(graph, labels))
    return 2 * known < comb(sum(sizes), 2)


def fit(graph: Graph, labels: Ints, threshold: float) -> Fit:
    edges = graph.signed(labels, threshold)
    conflicts, count = edges.conflicts(labels), max(1, len(edges))
    return Fit(
        edges.loss(labels),
        edges.loss(labels) / (max(threshold - 1, 4 - threshold) * count),
        int(conflicts.sum()),
        int(conflicts.sum()) / count,
        int(np.sum(conflicts & (edges.weight >= 0))),
        int(np.sum(conflicts & (edges.weight < 0))),
        count_uncompared(graph, labels),
        count_uncompared(graph, labels, 2),
        int(np.sum(labels == NOISE)),
    )


def rounds(graphs: Iterable[Graph]) -> list[int]:
    return sorted({number for graph in graphs for number in set(graph.judgments.round.tolist())})


def annotators(graphs: Iterable[Graph]) -> Counter[str]:
    """How many pairs each has judged."""
    counts: Counter[str] = Counter()
    for ratings in (graph.ratings for graph in graphs):
        counts.update(
            dict(zip(ratings.names.tolist(), np.bincount(ratings.who).tolist(), strict=True))
        )
    return counts


def from_the_start(graphs: Sequence[Graph]) -> list[bool]:
    """Which words were judged in the first round. The papers compare rounds on those alone."""
    first = min((number for number in rounds(graphs) if number), default=0)
    return [any(number <= first for number in rounds([graph])) for graph in graphs]


def coverage(graph: Graph) -> Coverage:
    judged = graph.standing != UNLABELLED
    nodes = int(np.sum(graph.sampled | judged))
    ratings = np.bincount(graph.ratings.edge)
    parts = np.bincount(ratings) / max(1, len(ratings))
    return Coverage(
        nodes,
        nodes - int(judged.sum()),
        len(graph.edges),
        _share_of_pairs(len(graph.judged), nodes),
        len(graph.ratings.edge),
        mean(ratings.astype(float)),
        ",".join(f"{count}={share:.2f}" for count, share in enumerate(parts) if share),
    )


def growth(graph: Graph, rounds: Sequence[int]) -> Iterator[tuple[float, int]]:
    """The coverage and the number of judgments as they stood after each of these rounds."""
    rows = graph.judgments
    for number in rounds:
        made, nodes = rows.round <= number, graph.sampled.copy()
        nodes[rows.first[made]] = nodes[rows.second[made]] = True
        pairs, ratings = (
            int(np.count_nonzero(np.bincount(keys[made])))
            for keys in (graph.edge_of_judgment, graph.rating_of_judgment)
        )
        yield _share_of_pairs(pairs, int(nodes.sum())) or 0, ratings


def _share_of_pairs(pairs: int, nodes: int) -> float | None:
    return pairs / comb(nodes, 2) if nodes > 1 else None


def adjusted_rand(reference: Ints, labels: Ints) -> float | None:
    """ARI (Hubert and Arabie 1985) over the uses that have a cluster in `reference`.

    A use to which `labels` gives none counts as a cluster of its own.
    """
    known = reference >= 0
    if known.sum() < 2:
        return None
    one, other = reference[known], np.where(labels < 0, -1 - np.arange(len(labels)), labels)[known]

    def pairs(keys: Ints) -> int:
        sizes = np.unique(keys, return_counts=True)[1]
        return int((sizes * (sizes - 1)).sum()) // 2

    left, right, both = pairs(one), pairs(other), pairs(other * (one.max() + 1) + one)
    chance, most = left * right / comb(len(one), 2), (left + right) / 2
    return 1.0 if most == chance else (both - chance) / (most - chance)
