"""Pairing the texts from before an edit with those after it."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Mapping
from difflib import SequenceMatcher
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
    holders = defaultdict[str, list[B]](list)
    for other, text in new.items():
        for word in _words(text):
            holders[word].append(other)
    close = []
    for one, text in old.items():
        rarest = sorted((holders[word] for word in _words(text) if word in holders), key=len)
        shared = Counter(chain(*(keys[:_MOST_HOLDERS] for keys in rarest[:_RAREST_WORDS])))
        for other, _ in shared.most_common(_CANDIDATES):
            matcher = SequenceMatcher(None, new[other], text)
            if matcher.quick_ratio() >= _ALIKE and (ratio := matcher.ratio()) >= _ALIKE:
                close.append((ratio, one, other))
    pairs, taken = dict[A, B](), set[B]()
    for _, one, other in sorted(close, key=itemgetter(0), reverse=True):
        if one not in pairs and other not in taken:
            pairs[one] = other
            taken.add(other)
    return pairs


def _words(text: str) -> list[str]:
    return [*dict.fromkeys(re.findall(r"\w+", text))]
