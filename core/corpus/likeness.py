"""Pairing the texts from before an edit with those after it."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import reduce
from itertools import chain
from operator import itemgetter

_ALIKE = 0.85
_RAREST_WORDS, _MOST_HOLDERS, _CANDIDATES = 6, 100, 3


def equal[A, B](old: Mapping[A, Hashable], new: Mapping[B, Hashable]) -> dict[A, B]:
    """Pairs of keys with the same value. Copies pair up in their order."""
    free = defaultdict[Hashable, deque[B]](deque)
    for key, value in new.items():
        free[value].append(key)
    return {key: free[value].popleft() for key, value in old.items() if free[value]}


def alike[A, B](old: Mapping[A, str], new: Mapping[B, str]) -> dict[A, B]:
    """Pairs of keys whose texts differ by a few letters, the closest first.

    A text is compared only with the few that share the most of its rarest words.
    """
    others, holders = [*new], defaultdict[str, set[int]](set)
    for place, text in enumerate(new.values()):
        for word in _words(text):
            holders[word].add(place)
    close = []
    for one, text in old.items():
        rarest = sorted((holders[word] for word in _words(text) if word in holders), key=len)
        for other in map(others.__getitem__, _candidates(rarest)):
            matcher = SequenceMatcher(None, new[other], text)
            if matcher.quick_ratio() >= _ALIKE and (ratio := matcher.ratio()) >= _ALIKE:
                close.append((ratio, one, other))
    pairs, taken = dict[A, B](), set[B]()
    for _, one, other in sorted(close, key=itemgetter(0), reverse=True):
        if one not in pairs and other not in taken:
            pairs[one] = other
            taken.add(other)
    return pairs


def _candidates(rarest: Sequence[set[int]]) -> list[int]:
    """Those with most of a text's rare words and, for formulaic text, with nearly all its words."""
    rare = [places for places in rarest[:_RAREST_WORDS] if len(places) <= _MOST_HOLDERS]
    found = {place for place, _ in Counter(chain(*rare)).most_common(_CANDIDATES)}
    common = reduce(lambda some, more: some & more or some, rarest) if rarest else set()
    return sorted(found.union(sorted(common)[:_CANDIDATES]))


def _words(text: str) -> list[str]:
    return [*dict.fromkeys(re.findall(r"\w+", text))]
