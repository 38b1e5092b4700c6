"""How far annotators agree: ordinal Krippendorff's α and Spearman's ρ.

With few possible ratings, both follow from small tables of counts, so a study with a hundred
annotators costs no more than its judgments.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sensedrift.core.arrays import ranks
from sensedrift.core.wug.arrays import Floats, Ints
from sensedrift.core.wug.graph import Graph, Ratings

_SCALE = 4


@dataclass(frozen=True)
class Overlap:
    """Of two annotators, on the `size` pairs of uses that both rated."""

    one: str
    other: str
    size: int
    identical: float
    alpha: float | None
    rho: float | None


@dataclass(frozen=True)
class Agreement:
    alpha: float | None
    overlaps: list[Overlap]

    @property
    def rho(self) -> float | None:
        return weighted(self.overlaps, "rho")

    def of(self, annotator: str) -> list[Overlap]:
        return [pair for pair in self.overlaps if annotator in (pair.one, pair.other)]


def shared(overlaps: Iterable[Overlap]) -> int:
    """How often two annotators rated the same pair of uses."""
    return sum(pair.size for pair in overlaps)


def weighted(overlaps: Iterable[Overlap], measure: str) -> float | None:
    """The mean of a measure over pairs of annotators, weighted by what each pair shares."""
    found = [(v, pair.size) for pair in overlaps if (v := getattr(pair, measure)) is not None]
    return sum(v * size for v, size in found) / sum(size for _, size in found) if found else None


def agreement(graphs: Sequence[Graph], chance: Floats | None = None) -> Agreement:
    """Zeros count as missing, as does a rating on which an annotator's repeats split.

    α expects each rating with the share given in `chance`, or else with its own.
    """
    ratings = _usable(graphs)
    one, other = _on_one_edge(ratings.edge)
    value, count = ratings.value.astype(np.int64) - 1, len(ratings.names)
    cell = value[one] * _SCALE + value[other]
    weights = 1 / (np.bincount(ratings.edge)[ratings.edge[one]] - 1)
    overall = np.bincount(cell, weights, _SCALE**2).reshape(1, _SCALE, _SCALE)
    pairs, pair = np.unique(ratings.who[one] * count + ratings.who[other], return_inverse=True)
    tables = np.bincount(pair * _SCALE**2 + cell, minlength=len(pairs) * _SCALE**2)
    names = [ratings.names[end].tolist() for end in np.divmod(pairs, count)]
    overlaps = _overlaps(names[0], names[1], tables.reshape(-1, _SCALE, _SCALE), chance)
    return Agreement(_alphas(overall, chance)[0], overlaps)


def rating_shares(graphs: Sequence[Graph]) -> Floats:
    """Of the ratings from 1 to 4, also on pairs that only one annotator saw."""
    counts = np.bincount(_usable(graphs).value.astype(np.int64) - 1, minlength=_SCALE)
    return counts / max(int(counts.sum()), 1)


def with_the_others(graphs: Sequence[Graph]) -> Iterator[Overlap]:
    """Each annotator beside the mean rating of all others."""
    ratings = _usable(graphs)
    others = np.bincount(ratings.edge)[ratings.edge] - 1
    sums = np.bincount(ratings.edge, ratings.value)[ratings.edge] - ratings.value
    for who in np.unique(ratings.who[others > 0]).tolist():
        own = (ratings.who == who) & (others > 0)
        both = np.stack([ratings.value[own], sums[own] / others[own]])
        scale, places = np.unique(both, return_inverse=True)
        table = np.zeros((1, len(scale), len(scale)), np.int64)
        np.add.at(table[0], tuple(places), 1)
        yield from _overlaps([str(ratings.names[who])], ["mean_others"], table, None)


def _usable(graphs: Sequence[Graph]) -> Ratings:
    """The whole ratings from 1 to 4, with the edges numbered on from graph to graph."""
    names = np.unique(np.concatenate([[], *(graph.ratings.names for graph in graphs)]).astype(str))
    parts, start = [(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))], 0
    for ratings in (graph.ratings for graph in graphs):
        who = np.searchsorted(names, ratings.names)[ratings.who]
        parts.append((ratings.edge + start, who, ratings.value))
        start += len(ratings.edge)
    edge, who, value = map(np.concatenate, zip(*parts, strict=True))
    usable = (value > 0) & (value == np.rint(value))
    return Ratings(edge[usable], who[usable], value[usable], names)


def _on_one_edge(edge: Ints) -> tuple[Ints, Ints]:
    """Every two rows of a sorted column that hold the same edge."""
    later = np.searchsorted(edge, edge, side="right") - np.arange(len(edge)) - 1
    one = np.repeat(np.arange(len(edge)), later)
    return one, one + 1 + ranks(later)


def _overlaps(
    ones: Sequence[str], others: Sequence[str], tables: Ints, chance: Floats | None
) -> list[Overlap]:
    """Each table says how often the one gave each rating (rows) and the other each (columns)."""
    sizes = tables.sum(axis=(1, 2))
    identical = np.trace(tables, axis1=1, axis2=2) / sizes
    measures = sizes.tolist(), identical.tolist(), _alphas(tables, chance), _rhos(tables)
    return list(map(Overlap, ones, others, *measures))


def _mean_ranks(counts: np.ndarray) -> Floats:
    """Of the ratings, from how often each was given; centred on 0."""
    return np.cumsum(counts, axis=1) - (counts + counts.sum(axis=1, keepdims=True)) / 2


def _rhos(tables: Ints) -> list[float | None]:
    """Pearson's r of the mean ranks."""
    rows, columns = tables.sum(axis=2), tables.sum(axis=1)
    one, other = _mean_ranks(rows), _mean_ranks(columns)
    spread = np.sqrt((rows * one**2).sum(axis=1) * (columns * other**2).sum(axis=1))
    return _quotients(np.einsum("ni,nij,nj->n", one, tables, other), spread)


def _alphas(tables: np.ndarray, chance: Floats | None) -> list[float | None]:
    """1 − observed / expected disagreement, with the ordinal distance (Krippendorff 2011)."""
    coincidences = tables + tables.transpose(0, 2, 1)
    counts = coincidences.sum(axis=1)
    total, places = counts.sum(axis=1), _mean_ranks(counts)
    distance = (places[:, :, None] - places[:, None, :]) ** 2
    likely = counts if chance is None else total[:, None] * chance
    expected = np.einsum("ni,nij,nj->n", likely, distance, likely)
    observed = (coincidences * distance).sum(axis=(1, 2)) * (total - 1)
    return _quotients(expected - observed, expected)


def _quotients(above: Floats, below: Floats) -> list[float | None]:
    return [a / b if b else None for a, b in zip(above.tolist(), below.tolist(), strict=True)]
