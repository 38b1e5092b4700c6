"""Finding sequences of words in the word index."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sensedrift.core.corpus.documents import Sentence
from sensedrift.core.corpus.patterns import JOINED, Pattern, Slot, Word
from sensedrift.core.corpus.places import SEGMENT_SHIFT
from sensedrift.core.corpus.spelling import SPELLINGS
from sensedrift.core.corpus.tokens import tokens_from

Places = NDArray[np.int64]
Postings = Mapping[int, Sequence[tuple[int, bytes]]]
"""By word id: each segment that has the word, and its places there."""


@dataclass(frozen=True)
class Hits:
    """Matches in order of place."""

    places: Places
    lengths: NDArray[np.int64]
    """In tokens."""
    spellings: NDArray[np.int64]
    """Indices into `SPELLINGS`."""

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, which: NDArray[np.bool_ | np.integer]) -> "Hits":
        return Hits(self.places[which], self.lengths[which], self.spellings[which])


@dataclass
class Match:
    """A hit with its sentence. Its offsets are worked out only if they are asked for."""

    document_id: int
    position: int
    sentence: Sentence
    spelling: str
    rank: int
    """Of its first token."""
    length: int

    @cached_property
    def _offsets(self) -> tuple[int, int]:
        return offsets(self.sentence, self.rank, self.length)

    @property
    def start(self) -> int:
        return self._offsets[0]

    @property
    def end(self) -> int:
        return self._offsets[1]

    @property
    def form(self) -> str:
        return self.sentence.text[self.start : self.end]


def slots_of(patterns: Iterable[Pattern]) -> set[Slot]:
    found: set[Slot] = set()
    for pattern in patterns:
        found.update(slot for variant in pattern.variants for slot in variant.slots)
        found.update([JOINED] if pattern.unjoined else [])
        found.update(slots_of([pattern.otherwise] if pattern.otherwise else []))
    return found


def fillers(slots: Iterable[Slot], words: Iterable[Word], language: str) -> dict[Slot, list[int]]:
    """The ids of the words that fit each slot."""
    by_key = defaultdict(list)
    for word in words:
        for key in {word.form_key, word.key, word.lemma_key}:
            by_key[key].append(word)
    return {
        slot: list({w.id for key in slot.keys for w in by_key[key] if slot.fits(w, language)})
        for slot in slots
    }


def search(
    patterns: Sequence[Pattern], filled: Mapping[Slot, Sequence[int]], postings: Postings
) -> list[Hits]:
    return list(map(_Search(filled, postings).hits, patterns))


class _Search:
    def __init__(self, filled: Mapping[Slot, Sequence[int]], postings: Postings) -> None:
        self._filled, self._postings = filled, postings
        self._found: dict[tuple[Slot, ...], Places] = {}

    def hits(self, pattern: Pattern) -> Hits:
        if pattern.otherwise and not len(self._starts(*pattern.variants[0].slots)):
            return self.hits(pattern.otherwise)
        variants = sorted(pattern.variants, key=lambda variant: -len(variant.slots))
        starts = [self._starts(*variant.slots) for variant in variants]
        sizes = [len(found) for found in starts]
        every = Hits(
            np.concatenate(starts),
            np.repeat([len(variant.slots) for variant in variants], sizes),
            np.repeat([SPELLINGS.index(variant.spelling) for variant in variants], sizes),
        )
        found = every[np.unique(every.places, return_index=True)[1]]  # the longest at each place
        if pattern.unjoined:
            found = found[~among(found.places - 1, self._starts(JOINED))]
            found = found[~among(found.places + found.lengths, self._starts(JOINED))]
        if any(variant.added for variant in variants):
            own = every.places[np.repeat([not variant.added for variant in variants], sizes)]
            found = _apart(found, np.isin(found.places, own))
        return found

    def _starts(self, *slots: Slot) -> Places:
        """Many compounds begin alike, and share the search for their modifier and its hyphen."""
        if slots not in self._found:
            *leading, last = slots
            self._found[slots] = (
                _common(self._starts(*leading), self._starts(last), len(leading))
                if leading
                else self._places(last)
            )
        return self._found[slots]

    def _places(self, slot: Slot) -> Places:
        found = [posting for word in self._filled[slot] for posting in self._postings.get(word, ())]
        segments = np.array([segment for segment, _ in found], np.int64) << SEGMENT_SHIFT
        inside = np.frombuffer(b"".join([blob for _, blob in found]), "<u4")
        sizes = np.array([len(blob) // 4 for _, blob in found], np.int64)
        return np.sort(np.repeat(segments, sizes) + inside)


def _apart(found: Hits, own: NDArray[np.bool_]) -> Hits:
    """The `own` hits, and those that neither begin within a hit nor reach into an own one."""
    ends, starts = found.places + found.lengths, found.places[own]
    within = found.places < np.maximum.accumulate(np.append(0, ends))[:-1]
    reaching = starts.searchsorted(ends) > starts.searchsorted(found.places)
    return found[own | ~(within | reaching)]


def _common(starts: Places, followers: Places, distance: int) -> Places:
    """The starts that have a follower so far on. The rarer are looked up among the others."""
    if len(starts) <= len(followers):
        return starts[among(starts + distance, followers)]
    return followers[among(followers - distance, starts)] - distance


def among(wanted: Places, ordered: Places) -> NDArray[np.bool_]:
    if not len(ordered):
        return np.zeros(len(wanted), bool)
    return ordered.take(ordered.searchsorted(wanted), mode="clip") == wanted


def offsets(sentence: Sentence, rank: int, length: int) -> tuple[int, int]:
    """Where so many tokens from that rank on begin and end in the sentence's text."""
    found = tokens_from(sentence, rank, length)
    return found[0].start, found[-1].end
