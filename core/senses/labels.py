"""Short descriptions of senses: what could replace the target, and what stands around it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain

import numpy as np
import regex

from sensedrift.core.records import Use
from sensedrift.core.senses.sampling import some_of
from sensedrift.core.vectors.spelling import fold

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]{2,}")
_ASCII_WORD = re.compile(r"[A-Za-z]{3,}")  # the same where it applies, in half the time
_WORDS = 3
_STOP_WEIGHT = 0.1
_REACH = 120  # characters on either side of the target
_MOST_USES = 200  # of each sense; more would not change its label

Bag = dict[str, float]


@dataclass(frozen=True)
class Label:
    substitutes: Sequence[str]
    context_words: Sequence[str]


def describe(
    uses: Sequence[Use],
    substitutes: Sequence[Sequence[str]],
    senses: np.ndarray,
    target: str,
    language: str,
) -> dict[int, Label]:
    """`substitutes` and `senses` have an entry for each use; most of the former may be empty."""
    numbers = np.unique(senses[senses >= 0]).tolist()
    rows = {sense: some_of(senses, sense, _MOST_USES) for sense in numbers}
    forms = {*map(_letters, {target, *(use.text[use.start : use.end] for use in uses)})}
    stop = _stop_words(language)
    described = [(sense, words) for sense, words in zip(senses, substitutes, strict=True) if words]
    slots = {
        sense: _shares([_ranked(words, forms, stop) for own, words in described if own == sense])
        for sense in numbers
    }
    contexts = {
        sense: _context_shares([uses[row] for row in own], stop | forms)
        for sense, own in rows.items()
    }
    all_slots, all_contexts = _total(slots.values()), _total(contexts.values())
    labels = {}
    for sense in rows:
        replacing = _distinctive(slots[sense], all_slots, [])
        labels[sense] = Label(replacing, _distinctive(contexts[sense], all_contexts, replacing))
    return labels


def _ranked(words: Sequence[str], forms: set[str], stop: frozenset[str]) -> Bag:
    """Stop words only count less, since the lists hold nouns such as *room* and *way* too."""
    return {
        word: (_STOP_WEIGHT if word.lower() in stop else 1) / (rank + 2)
        for rank, word in enumerate(words)
        if _letters(word) not in forms
    }


def _context_shares(uses: Sequence[Use], unwanted: frozenset[str]) -> Bag:
    """The share of the uses near which a word stands, if it stands near two."""
    counts = Counter(chain.from_iterable(map(_context, uses)))
    return {w: n / len(uses) for w, n in counts.items() if n > 1 and w.lower() not in unwanted}


def _context(use: Use) -> set[str]:
    span = use.normal or use.sentence
    left, right = span.text[: span.start], span.text[span.end :]
    # A word that the reach cuts through is no word.
    before = _words(left[-_REACH:])[len(left) > _REACH :]
    after = _words(right[:_REACH])[: -1 if len(right) > _REACH else None]
    return {*before, *after}


def _words(text: str) -> list[str]:
    return _ASCII_WORD.findall(text) if text.isascii() else _WORD.findall(fold(text))


def _total(bags: Iterable[Bag]) -> Bag:
    totals = Counter[str]()
    for bag in bags:
        totals.update(bag)
    return dict(totals)


def _shares(bags: Sequence[Bag]) -> Bag:
    return {word: total / len(bags) for word, total in _total(bags).items()}


def _distinctive(own: Bag, of_all_senses: Bag, taken: Sequence[str]) -> list[str]:
    """Words that are common in this sense, weighed by how much of their use is in it."""
    chosen: list[str] = []
    for word in sorted(own, key=lambda word: (-(own[word] ** 2) / of_all_senses[word], word)):
        if not _repeats(word, [*taken, *chosen]):
            chosen.append(word)
            if len(chosen) == _WORDS:
                break
    return chosen


def _repeats(word: str, earlier: Iterable[str]) -> bool:
    """Whether it differs from an earlier word only in case or in a short ending."""
    stems = ((other, max(3, len(word) - 3, len(other) - 3)) for other in earlier)
    return any(word[:length].lower() == other[:length].lower() for other, length in stems)


@lru_cache(maxsize=50_000)
def _letters(word: str) -> str:
    return "".join(filter(str.isalpha, fold(word).lower()))


@cache
def _stop_words(language: str) -> frozenset[str]:
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(language))
