"""Senses from one target's vectors."""

from dataclasses import dataclass

import numpy as np
import scipy

from sensedrift.core.senses.edits import UNASSIGNED
from sensedrift.core.senses.geometry import membership, unit
from sensedrift.core.senses.smoothing import neighbours, smoothed

_HEIGHT, _STEP = 0.58, 0.92
_FEWEST_USES = 3
_SMALLEST_SHARE = 0.02
# A stray is far from its three nearest uses, both by its word's standard and by any word's.
_NEAREST = 3
_STRAY_RATIO, _STRAY_COSINE = 0.45, 0.25


@dataclass(frozen=True, slots=True)
class Dendrogram:
    """All that a cut needs. `merges` is a linkage matrix as scipy writes it."""

    merges: np.ndarray
    neighbours: np.ndarray
    strays: np.ndarray


def induce(vectors: np.ndarray) -> Dendrogram:
    """Average linkage over the uses, each smoothed with its neighbours."""
    count = len(vectors)
    if count < 2 * _FEWEST_USES:
        return Dendrogram(np.empty((0, 4)), np.empty((count, 0), np.int32), np.zeros(count, bool))
    rows = unit(vectors)
    nearest, cosines = neighbours(rows)
    rows = smoothed(rows, nearest)
    distances = np.maximum(1 - scipy.spatial.distance.squareform(rows @ rows.T, checks=False), 0)
    nearness = cosines[:, :_NEAREST].mean(1)
    merges = scipy.cluster.hierarchy.linkage(distances, "average")
    return Dendrogram(merges, nearest, nearness < _stray_limit(nearness))


def cut(dendrogram: Dendrogram, granularity: int = 0) -> np.ndarray:
    """Senses from 0 by falling size, and -1 for strays. Granularity above 0 is finer.

    A use whose cluster is too small for a sense joins the sense of its nearest neighbour that has
    one, and is a stray if none has.
    """
    count = len(dendrogram.strays)
    if not len(dendrogram.merges):
        return np.zeros(count, np.int32)
    height = _HEIGHT * _STEP**granularity
    clusters = scipy.cluster.hierarchy.fcluster(dendrogram.merges, height, "distance")
    clusters[dendrogram.strays] = UNASSIGNED
    senses = _by_size(clusters, max(_FEWEST_USES, count * _SMALLEST_SHARE))
    around = senses[dendrogram.neighbours]
    nearest = around[np.arange(count), (around != UNASSIGNED).argmax(1)]
    return _by_size(np.where((senses == UNASSIGNED) & ~dendrogram.strays, nearest, senses))


def assign(new: np.ndarray, vectors: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Senses for uses outside the sample of `vectors` and `labels`; -1 for strays."""
    if len(vectors) < 2 * _FEWEST_USES:
        return np.full(len(new), labels.max(initial=UNASSIGNED))
    rows, new = unit(vectors), unit(new)
    nearest, cosines = neighbours(rows)
    around, nearness = neighbours(rows, new)
    members = membership(labels, labels.max() + 1)
    centres = members @ smoothed(rows, nearest) / members.sum(1, keepdims=True).clip(1)
    senses = (smoothed(rows, around, new) @ centres.T).argmax(1)
    limit = _stray_limit(cosines[:, :_NEAREST].mean(1))
    return np.where(nearness[:, :_NEAREST].mean(1) < limit, UNASSIGNED, senses)


def typicality(vectors: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each use's cosine to the centre of its sense, or of all uses if it is unassigned."""
    rows = unit(vectors)
    centres = np.vstack([membership(labels, labels.max(initial=0) + 1) @ rows, rows.sum(0)])
    return np.einsum("ij,ij->i", rows, unit(centres)[labels])


def _stray_limit(nearness: np.ndarray) -> float:
    return min(_STRAY_RATIO * float(np.median(nearness)), _STRAY_COSINE)


def _by_size(clusters: np.ndarray, fewest: float = 1) -> np.ndarray:
    """Clusters numbered by falling size, and -1 for the small ones, though never the largest."""
    sizes = np.bincount(clusters[clusters != UNASSIGNED], minlength=1)
    ranks = np.argsort(np.argsort(-sizes, stable=True))
    numbers = np.where((sizes >= fewest) | (ranks == 0), ranks, UNASSIGNED)
    return np.append(numbers, UNASSIGNED)[clusters].astype(np.int32)
