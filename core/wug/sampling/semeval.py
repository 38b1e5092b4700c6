"""The next round of SemEval-2020's annotation (Schlechtweg et al. 2021)."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from sensedrift.core.wug.arrays import Ints
from sensedrift.core.wug.sampling.request import NodePair, Request, as_pairs, fresh, pair_of
from sensedrift.core.wug.settings import THRESHOLD

_FIRST_USES, _FEWEST_USES = 0.1, 5
_WALKED_PAIRS = 0.3
_DISAGREEMENT = 2


def next_round(request: Request) -> list[NodePair]:
    """The first explores a tenth of the uses. Second opinions are pairs that are judged already."""
    if not len(request.graph.edges):
        size = max(_FEWEST_USES, round(_FIRST_USES * len(request.nodes)))
        return fresh(
            _walk(request.random.permutation(request.nodes)[:size], request), request.taken
        )
    sizes = np.bincount(request.labels[request.labels >= 0])
    clusters = [request.members(cluster) for cluster in np.flatnonzero(sizes > 1).tolist()]
    outside = np.setdiff1d(request.nodes, np.concatenate([request.nodes[:0], *clusters]))
    unmet = {node: _unmet(node, clusters, request) for node in outside.tolist()}
    combination = [
        pair_of(node, int(request.random.choice(members)))
        for node, others in unmet.items()
        for members in others
    ]
    strays = np.array([node for node, others in unmet.items() if not others], np.int64)
    if not clusters:  # nothing to compare with yet, so a few more uses are explored
        strays = request.random.permutation(strays)[: len(request.graph.edges) + _FEWEST_USES]
    new = [*combination, *_walk(strays, request), *_conflicts(request)]
    return fresh(new, request.taken) + fresh(_disagreements(request), set(request.waiting))


def _unmet(node: int, clusters: list[Ints], request: Request) -> list[Ints]:
    return [
        members
        for members in clusters
        if not any(pair_of(node, member) in request.taken for member in members.tolist())
    ]


def _walk(nodes: Ints, request: Request) -> list[NodePair]:
    """Exploration: random walks through all these uses, until 30% of their pairs are covered."""
    wanted = max(len(nodes) - 1, math.ceil(_WALKED_PAIRS * math.comb(len(nodes), 2)))
    pairs: dict[NodePair, None] = {}
    while len(pairs) < wanted:
        steps = pairwise(request.random.permutation(nodes).tolist())
        pairs |= dict.fromkeys(pair_of(*step) for step in steps)
    return list(pairs)[: max(wanted, 0)]


def _disagreements(request: Request) -> Iterator[NodePair]:
    """Edges whose median is undecided, or whose only two ratings lie far apart."""
    graph, ratings = request.graph, request.graph.ratings
    rated = ratings.value > 0
    low, high = np.full(len(graph.judged), 4.0), np.ones(len(graph.judged))
    np.minimum.at(low, ratings.edge[rated], ratings.value[rated])
    np.maximum.at(high, ratings.edge[rated], ratings.value[rated])
    two = np.bincount(ratings.edge[rated], minlength=len(low)) == 2
    edges = graph.judged[(two & (high - low >= _DISAGREEMENT)) | (graph.judged.weight == THRESHOLD)]
    return as_pairs(edges.first, edges.second)


def _conflicts(request: Request) -> Iterator[NodePair]:
    """A new edge for each use that has one in conflict with the clustering."""
    edges = request.graph.signed(request.labels, THRESHOLD)
    edges = edges[edges.conflicts(request.labels)]
    for node in np.union1d(edges.first, edges.second).tolist():
        partners = (pair_of(node, other) for other in request.random.permutation(request.nodes))
        yield from fresh(partners, request.taken)[:1]
