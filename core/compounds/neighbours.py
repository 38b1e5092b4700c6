"""Counting words and pairs of words by era, in one pass over a corpus."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from sensedrift.core.corpus.running_text import RunningText
from sensedrift.core.corpus.shelf import Integers, Shelf
from sensedrift.core.corpus.spelling import SPELLINGS

_JOINTS = 2
"""A space or a hyphen, which make the first two of `SPELLINGS`."""
_FIRST, _SECOND, _JOINER = 1, 2, 4
_PENDING_PAIRS = 4_000_000


@dataclass(frozen=True)
class Neighbours:
    alone: Integers
    """Uses by word and era."""
    pairs: Integers
    """`first * len(alone) + second`, in rising order."""
    apart: Integers
    """Uses by pair, era and joint."""

    def spelled(self, forms: Iterable[tuple[int, int, int]]) -> Integers:
        """Uses by era and spelling. A form is two words and the two as one, each -1 if unknown."""
        uses = np.zeros((self.alone.shape[1], len(SPELLINGS)), np.int64)
        for first, second, closed in forms:
            if closed >= 0:
                uses[:, _JOINTS] += self.alone[closed]
            if min(first, second) >= 0:
                row = self.pairs.searchsorted(pair := first * len(self.alone) + second)
                if row < len(self.pairs) and self.pairs[row] == pair:
                    uses[:, :_JOINTS] += self.apart[row]
        return uses


def count_neighbours(
    texts: Iterable[RunningText],
    shelf: Shelf,
    n_eras: int,
    words: Integers,
    firsts: np.ndarray,
    seconds: np.ndarray,
) -> Neighbours:
    """`words` numbers the vocabulary, with -1 for hyphens. The masks say which words can pair."""
    alone = np.zeros((len(firsts), n_eras), np.int64)
    roles = np.where(words < 0, _JOINER, firsts[words] * _FIRST + seconds[words] * _SECOND)
    roles = roles.astype(np.uint8)

    def cells() -> Iterator[Integers]:
        for text in texts:
            own, eras = words[text.words], shelf.eras_in_order(text.places)
            counts = np.bincount(text.kinds * n_eras + eras, minlength=len(own) * n_eras)
            np.add.at(alone, own[own >= 0], counts.reshape(-1, n_eras)[own >= 0])
            for joint, at in enumerate(_pairs(roles[text.words][text.kinds], text.places)):
                pairs = own[text.kinds[at]] * len(alone) + own[text.kinds[at + 1 + joint]]
                yield (pairs * n_eras + eras[at]) * _JOINTS + joint

    found, counts = _tally(cells())
    pairs, rows = np.unique(found // (n_eras * _JOINTS), return_inverse=True)
    apart = np.zeros((len(pairs), n_eras * _JOINTS), np.int64)
    apart[rows, found % (n_eras * _JOINTS)] = counts
    return Neighbours(alone, pairs, apart.reshape(-1, n_eras, _JOINTS))


def _pairs(roles: np.ndarray, places: Integers) -> tuple[Integers, Integers]:
    """Where a pair begins with a space in it, and where one with a hyphen."""
    first = roles[:-1] & _FIRST > 0
    following = roles[1:] * (np.diff(places) == 1)
    second = following & _SECOND > 0
    hyphenated = first[:-1] & (following[:-1] == _JOINER) & second[1:]
    return np.flatnonzero(first & second), np.flatnonzero(hyphenated)


def _tally(batches: Iterable[Integers]) -> tuple[Integers, Integers]:
    """Each distinct value with its count, in memory that grows only with the distinct values."""
    values, counts = np.zeros(0, np.int64), np.zeros(0, np.int64)
    pending: list[Integers] = []

    def merged() -> tuple[Integers, Integers]:
        every = np.concatenate([values, *pending])
        distinct, where = np.unique(every, return_inverse=True)
        weights = np.concatenate([counts, np.ones(len(every) - len(counts))], dtype=float)
        return distinct, np.bincount(where, weights).astype(np.int64)

    for batch in batches:
        pending.append(batch)
        if sum(map(len, pending)) > max(_PENDING_PAIRS, len(values)):
            (values, counts), pending = merged(), []
    return merged()
