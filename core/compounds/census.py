"""A first pass over a corpus's words: which compounds could be frequent enough to list."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sensedrift.core.compounds import families
from sensedrift.core.compounds.families import Compound, may_be_head, may_be_modifier
from sensedrift.core.compounds.inflection import noun_forms, singular
from sensedrift.core.compounds.neighbours import Neighbours, count_neighbours
from sensedrift.core.compounds.split import SHORTEST_PART
from sensedrift.core.corpus.running_text import RunningText
from sensedrift.core.corpus.shelf import Integers, Shelf
from sensedrift.core.corpus.tokens import JOINER_TAG

COLUMNS = ("key", "lemma", "lemma_key", "tag")
"""What a census needs of the vocabulary."""
_SCREENED_FIRST = 5000
"""The commonest words make most pairs, so the lexicon is asked about them before counting."""
_MOST_SKIPPED = 300
_SHORTEST_CLOSED = 5
_FEWEST_APART = 5
"""So many uses as a pair show where a closed word divides, if splitting it fails: *head-ache*."""
_MOST_CLOSED = 0.95
"""A pair that is nearly always one word, which does not split so, was only broken: *sor-row*."""

Texts = Callable[[Sequence[int]], Iterable[RunningText]]
"""Reads the corpus, without the words of these ids."""


class Census:
    """Numbers the words and their base forms. A compound needs `per_era` uses in each era."""

    def __init__(self, vocabulary: pa.Table, language: str, per_era: int, eras: int) -> None:
        self._language, self._eras = language, eras
        # Such a compound has at least half of its uses closed, or half of them not.
        self._fewest = per_era * eras / 2
        both = pa.chunked_array([*vocabulary["key"].chunks, self._bases(vocabulary)])
        encoded = both.combine_chunks().dictionary_encode()
        self._names: list[str] = encoded.dictionary.to_pylist()
        self._numbers = {name: number for number, name in enumerate(self._names)}
        self._word, self._base = encoded.indices.to_numpy().astype(np.int64).reshape(2, -1)
        self._ids = vocabulary["id"].to_numpy()
        self._joiner = pc.equal(vocabulary["tag"], JOINER_TAG).to_numpy()
        self._counts = np.bincount(self._base, vocabulary["count"].to_numpy(), len(self._names))

    def _bases(self, vocabulary: pa.Table) -> pa.Array:
        if self._language != "en":
            return vocabulary["lemma"].combine_chunks()
        keys, lemmas = (vocabulary[name].combine_chunks() for name in ("key", "lemma_key"))
        inflected = pc.not_equal(keys, lemmas)
        singulars = map(singular, *(c.filter(inflected).to_pylist() for c in (keys, lemmas)))
        return pc.replace_with_mask(keys, inflected, pa.array(singulars, keys.type))

    def frequency(self, base: str) -> int:
        return int(self._counts[self._numbers[base]]) if base in self._numbers else 0

    def long_words(self) -> list[str]:
        """The base forms that could be compounds written as one word."""
        names = (self._names[i] for i in np.flatnonzero(self._counts >= self._fewest).tolist())
        long = (name for name in names if len(name) >= _SHORTEST_CLOSED)
        return [name for name in long if self._language != "de" or name[0].isupper()]

    def english(self, texts: Texts, shelf: Shelf) -> dict[Compound, Integers]:
        """Closed compounds and pairs of nouns, each with its uses by era and spelling."""
        closed = families.closed_among(self.long_words(), "en")
        words = np.where(self._joiner, -1, self._word)
        modifiers, heads = self._possible_parts(closed)
        idle = self._ids[self._idle(modifiers | heads)].tolist()
        seen = count_neighbours(texts(idle), shelf, self._eras, words, modifiers, heads)
        uses = {c: seen.spelled(self._forms(c)) for c in (*closed, *self._open(seen))}
        apart = [c for c, its in uses.items() if its[:, -1].sum() <= _MOST_CLOSED * its.sum()]
        return {c: uses[c] for c in families.distinct([*closed, *apart], "en").values()}

    def _possible_parts(self, closed: Sequence[Compound]) -> tuple[np.ndarray, np.ndarray]:
        """For each word, whether it could be a modifier, and whether a form of a head."""
        modifiers, bases = self._counts >= self._fewest, self._counts >= self._fewest
        for index in np.argsort(-self._counts)[:_SCREENED_FIRST].tolist():
            modifiers[index] &= may_be_modifier(self._names[index])
            bases[index] &= may_be_head(self._names[index])
        heads = np.zeros_like(bases)
        heads[self._word[bases[self._base]]] = True
        for first, second, _ in (form for compound in closed for form in self._forms(compound)):
            if min(first, second) >= 0:
                modifiers[first] = heads[second] = True
        return modifiers, heads

    def _idle(self, parts: np.ndarray) -> np.ndarray:
        """Most of any text is a few hundred words that are no part, and too short to have two."""
        short = np.zeros_like(parts)
        for index in np.argsort(-self._counts)[:_MOST_SKIPPED].tolist():
            short[index] = len(self._names[index]) < 2 * SHORTEST_PART
        return (short & ~parts)[self._word] & ~self._joiner

    def _open(self, seen: Neighbours) -> Iterator[Compound]:
        base_of, inflected = np.arange(len(self._names)), self._word != self._base
        base_of[self._word[inflected]] = self._base[inflected]
        firsts, seconds = np.divmod(seen.pairs, len(self._names))
        pairs, rows = np.unique(firsts * len(self._names) + base_of[seconds], return_inverse=True)
        counts = np.bincount(rows, seen.apart.sum((1, 2)))
        repeated = counts >= min(self._fewest, _FEWEST_APART)
        for pair, count in zip(pairs[repeated].tolist(), counts[repeated].tolist(), strict=True):
            modifier, head = (self._names[part] for part in divmod(pair, len(self._names)))
            enough = max(count, self.frequency(modifier + head)) >= self._fewest
            if enough and may_be_modifier(modifier) and may_be_head(head):
                yield Compound(f"{modifier} {head}", modifier, head)

    def _forms(self, compound: Compound) -> list[tuple[int, int, int]]:
        """Of each inflected form: its first word, its second, and both as one. -1 for none."""
        first, number = compound.name[: -len(compound.head)].strip(), self._numbers.get
        return [
            (number(first, -1), number(form, -1), number(first + form, -1))
            for form in noun_forms(compound.head, "en")
        ]
