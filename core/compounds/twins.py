"""Telling that a judged use and a match in a corpus are the same place in the same sentence."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from sensedrift.core.corpus.spelling import in_modern_letters
from sensedrift.core.span import Span

_BEFORE, _AFTER = 15, 25
_SHORTEST_OVERLAP = 20
_YEARS_APART = 10
_ALIKE = 0.85


class _Sides(NamedTuple):
    """The letters before the word, backwards, and those from the word on."""

    before: str
    after: str


def twins(
    judged: Sequence[tuple[Span, int | None]], found: Sequence[tuple[Span, int | None]]
) -> dict[int, int]:
    """From the index of a judged use to that of its match. Each comes with its year, if any.

    Spacing, punctuation and case are ignored, and either context may be the longer one.
    """
    sides = [_sides(span) for span, _ in found]
    near: dict[tuple[int, str], list[int]] = defaultdict(list)
    for index, (before, after) in enumerate(sides):
        short = len(before) < _BEFORE and len(after) < _AFTER
        for key in [(2, "")] if short else [(0, before[:_BEFORE]), (1, after[:_AFTER])]:
            near[key].append(index)
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for index, (span, year) in enumerate(judged):
        own = _sides(span)
        others = {*near[0, own.before[:_BEFORE]], *near[1, own.after[:_AFTER]], *near[2, ""]}
        distances = {
            other: abs(year - (found[other][1] or year)) if year else 0
            for other in sorted(others - taken)
            if _same(own, sides[other])
        }
        best = min(distances, key=distances.__getitem__, default=None)
        if best is not None and distances[best] <= _YEARS_APART:
            pairs[index] = best
            taken.add(best)
    return pairs


def successors(
    old: Sequence[tuple[Span, int | None]], new: Sequence[tuple[Span, int | None]]
) -> dict[int, int]:
    """As `twins`, for an edited text, in which the very sentence or the year may have changed."""
    pairs = twins(old, new)
    taken = set(pairs.values())
    left = {index: _marked(span) for index, (span, _) in enumerate(old) if index not in pairs}
    free = {index: _marked(span) for index, (span, _) in enumerate(new) if index not in taken}
    return pairs | alike(left, free)


def alike[A, B](old: Mapping[A, str], new: Mapping[B, str]) -> dict[A, B]:
    """Pairs of keys whose texts differ by a few letters."""
    pairs, free = {}, {text: key for key, text in new.items()}
    for key, text in old.items():
        if near := get_close_matches(text, free, 1, _ALIKE):
            pairs[key] = free.pop(near[0])
    return pairs


def _marked(span: Span) -> str:
    """Short enough for difflib to heed every letter."""
    return f"{span.text[: span.start][-80:]}\0{span.text[span.start :][:100]}"


def _sides(span: Span) -> _Sides:
    before, after = (
        re.sub(r"[\W_]+", "", in_modern_letters(text).casefold())
        for text in (span.text[: span.start], span.text[span.start :])
    )
    return _Sides(before[::-1], after)


def _same(one: _Sides, other: _Sides) -> bool:
    pairs = list(zip(one, other, strict=True))
    agree = all(a.startswith(b) or b.startswith(a) for a, b in pairs)
    return agree and (one == other or sum(min(map(len, p)) for p in pairs) >= _SHORTEST_OVERLAP)
