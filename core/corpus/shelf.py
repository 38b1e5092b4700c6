"""Which document, and so which era, a place belongs to."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sensedrift.core.corpus.places import SENTENCE_BITS, TOKEN_BITS
from sensedrift.core.corpus.search import Hits, Places
from sensedrift.core.corpus.spelling import SPELLINGS

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Shelf:
    """Some of a corpus's documents, in the order of their sentences' ids."""

    ids: Integers
    digests: Integers
    first_sentences: Integers
    sentences: Integers
    tokens: Integers
    years: Integers
    """0 where there is none."""
    eras: Integers
    """The era's position, or -1."""

    def holders(self, places: Places) -> Integers:
        """The row of each place's document, or -1 if that is not on this shelf."""
        wanted = places >> TOKEN_BITS
        rows = np.searchsorted(self.first_sentences, wanted, side="right") - 1
        return np.where(wanted < self._ends[rows], rows, -1)

    @cached_property
    def _ends(self) -> Integers:
        return np.append(self.first_sentences + self.sentences, 0)

    def in_eras(self) -> "Shelf":
        return Shelf(*(getattr(self, field.name)[self.eras >= 0] for field in fields(self)))

    def segments(self) -> list[int]:
        return np.unique(self.first_sentences >> SENTENCE_BITS).tolist()

    def held(self, hits: Hits) -> Hits:
        return hits[self.holders(hits.places) >= 0]

    def held_in_order(self, places: Places) -> NDArray[np.bool_]:
        """Which are held, of a great many places in rising order."""
        bounds = np.column_stack([self.first_sentences, self._ends[:-1]]).ravel() << TOKEN_BITS
        runs = np.diff(np.searchsorted(places, bounds), prepend=0, append=len(places))
        return np.repeat(np.arange(len(runs)) % 2 == 1, runs)

    def eras_of(self, places: Places) -> Integers:
        return self._eras[self.holders(places)]

    @cached_property
    def _eras(self) -> Integers:
        return np.append(self.eras, -1)

    def eras_in_order(self, places: Places) -> Integers:
        """`eras_of` for a great many held places in rising order."""
        starts = np.searchsorted(places, self.first_sentences << TOKEN_BITS)
        return np.repeat(self.eras, np.diff(starts, append=len(places)))

    def per_era(self, hits: Hits, eras: int) -> Integers:
        return np.bincount(self.eras_of(hits.places) + 1, minlength=eras + 1)[1:]

    def spelled(self, hits: Hits, eras: int) -> Integers:
        """Hits in the eras, counted by era and spelling."""
        cells = self.eras_of(hits.places) * len(SPELLINGS) + hits.spellings
        return np.bincount(cells, minlength=eras * len(SPELLINGS)).reshape(eras, -1)

    def sample(self, hits: Hits, per_era: int, seed: int) -> Hits:
        """At most so many held hits of each era, still in order of place."""
        order = self._shuffled(hits.places, seed)
        eras = self.eras_of(hits.places[order])
        drawn = [order[eras == era][:per_era] for era in np.unique(eras)]
        return hits[np.sort(np.concatenate([order[:0], *drawn]))]

    def _shuffled(self, places: Places, seed: int) -> Integers:
        """A seeded order of held places that does not depend on the order of import."""
        rows = self.holders(places)
        inside = places - (self.first_sentences[rows] << TOKEN_BITS)
        mixed = _mixed(self.digests[rows] ^ _mixed(inside + seed % 2**62))
        return np.argsort(mixed, kind="stable")


def _mixed(values: Integers) -> Integers:
    """The finaliser of SplitMix64."""
    bits = values.astype(np.uint64)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return (bits ^ (bits >> np.uint64(31))).astype(np.int64)
