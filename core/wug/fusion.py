"""Senses from judgments and a model's similarities together.

The model adds weak edges where nobody judged: each use is drawn to its nearest neighbours, and to
or from random others by their likeness, as far as the judgments bear that likeness out. Such a
graph has many nearly equal clusterings, so disturbed copies of it are clustered, and they vote.
"""

from dataclasses import replace

import numpy as np

from sensedrift.core.seeds import rng
from sensedrift.core.wug.arrays import Floats, Ints, number_by_size
from sensedrift.core.wug.clustering import cluster_edges
from sensedrift.core.wug.graph import Edges, Graph
from sensedrift.core.wug.multicut.exact import Solution
from sensedrift.core.wug.multicut.search import search
from sensedrift.core.wug.settings import GraphSettings
from sensedrift.core.wug.similarity import NodeVectors

# A use's neighbours weigh 1 together, and a single rating of 1 or 4 weighs 1.5.
_CLEAR = 1.5
_LIKENESS = 2.0
_PARTNERS = 12
_FULL_PAIRS = 2
_DISTURBANCE = 0.7
_VOTERS, _FEWEST_VOTERS, _MOST_VOTERS = 48, 5, 200
_SWEEPS = 12
_FEWEST_USES = 3


def fuse(graph: Graph, model: NodeVectors, settings: GraphSettings) -> Solution:
    """Labels for every use that is judged or that the run has seen."""
    random = rng(settings.seed, "fusion", graph.name)
    voters = min(max(round(_VOTERS * settings.effort), _FEWEST_VOTERS), _MOST_VOTERS)
    votes = variants(graph, model, settings.threshold, voters, random)
    standing = graph.standing.copy()
    standing[model.nodes] = 0
    others = _random_pairs(np.flatnonzero(standing == 0), 2 * _PARTNERS, random)
    pairs = _merged(graph, graph.edges.among(standing == 0), model.neighbours, others)
    together = np.zeros(len(pairs))
    for labels in votes:
        together += labels[pairs.first] == labels[pairs.second]
    edges = replace(pairs, weight=(together + 0.01) / voters - 0.5)
    found = cluster_edges(graph, edges, standing, replace(settings, effort=0), prove=False)
    labels = _without_splinters(found.labels, graph.signed(found.labels, settings.threshold))
    followers, leaders = model.followers[:, labels[model.followers[0]] < 0]
    labels[followers] = labels[leaders]
    return replace(found, labels=labels)


def _without_splinters(labels: Ints, judged: Edges) -> Ints:
    """Uses too few for a sense join the one that their judgments favour or are evenly split on.

    Only people can set a single use apart. The model's pull and the disturbances must not.
    """
    sizes, joined = np.bincount(labels[labels >= 0]), labels.copy()
    own = labels[np.append(judged.first, judged.second)]
    other = labels[np.append(judged.second, judged.first)]
    weights = np.tile(judged.weight, 2)
    for splinter in np.flatnonzero(sizes < _FEWEST_USES):
        pairs = (own == splinter) & (sizes[other] >= _FEWEST_USES)
        senses, sense = np.unique(other[pairs], return_inverse=True)
        if len(senses) and (pulls := np.bincount(sense, weights[pairs])).max() >= 0:
            joined[labels == splinter] = senses[pulls.argmax()]
    return number_by_size(joined)


def variants(
    graph: Graph,
    model: NodeVectors | None,
    threshold: float,
    count: int,
    random: np.random.Generator,
    doubt: float = 0.0,
) -> Ints:
    """Plausible clusterings, one in each row.

    With `doubt`, some of them follow the model's likeness further than the judgments warrant, and
    so show senses that no judgment has touched. With no model, unjudged uses go anywhere.
    """
    judged, found = _evidence(graph, threshold), []
    trust = _LIKENESS * _slope(judged, model) + doubt if model else 0
    near = _merged(graph, judged, *([model.neighbours] if model else []))
    for _ in range(count):
        if model is None:
            far = _random_pairs(np.flatnonzero(graph.sampled), 1, random)
        else:
            far = _random_pairs(model.nodes, _PARTNERS, random)
            scale = trust * np.exp(_DISTURBANCE * random.normal() * bool(doubt)) / _PARTNERS
            far = replace(far, weight=scale * model.likeness(far))
        edges = _merged(graph, near, far)
        weight = edges.weight / (2 if model else 8)
        weight[np.searchsorted(_keys(graph, edges), _keys(graph, judged))] = judged.weight
        edges = replace(edges, weight=weight * random.lognormal(0, _DISTURBANCE, len(edges)))
        found.append(search(graph.size, edges, _SWEEPS, random) if edges else np.arange(graph.size))
    return np.array(found)


def _evidence(graph: Graph, threshold: float) -> Edges:
    """The judged edges. More raters weigh more, and "distantly related" tells more than "closely".

    The many pairs of a much-judged use share the weight of two, which outweighs its neighbours.
    """
    edges = graph.edges.shifted(threshold)
    raters = graph.raters[graph.judged.weight > 0]
    weight: Floats = np.where(edges.weight < 0, -np.sqrt(_CLEAR * abs(edges.weight)), edges.weight)
    pairs = np.bincount(np.append(edges.first, edges.second), minlength=graph.size)
    crowd = np.maximum(np.minimum(pairs[edges.first], pairs[edges.second]) / _FULL_PAIRS, 1)
    return replace(edges, weight=weight * np.sqrt(raters) / crowd)


def _slope(judged: Edges, model: NodeVectors) -> float:
    """How far likeness predicts that people call a pair related: a ridge regression."""
    judged = model.covered(judged)
    likeness = model.likeness(judged)
    likeness -= likeness.sum() / max(len(likeness), 1)
    return max(float(likeness @ np.sign(judged.weight) / (likeness @ likeness + 10)), 0)


def _random_pairs(nodes: Ints, each: int, random: np.random.Generator) -> Edges:
    one = np.repeat(np.arange(len(nodes)), each * (len(nodes) > 1))
    other = (one + random.integers(1, max(len(nodes), 2), len(one))) % max(len(nodes), 1)
    return Edges(nodes[one], nodes[other], np.ones(len(one)))


def _keys(graph: Graph, edges: Edges) -> Ints:
    return graph.pair_keys(edges.first, edges.second)


def _merged(graph: Graph, *parts: Edges) -> Edges:
    """Each pair once, with the sum of its weights."""
    keys, pair = np.unique(np.concatenate([_keys(graph, p) for p in parts]), return_inverse=True)
    weight = np.bincount(pair, np.concatenate([part.weight for part in parts])).astype(float)
    first, second = np.divmod(keys, max(graph.size, 1))
    return Edges(first, second, weight)
