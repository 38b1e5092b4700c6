"""Telling that a judged use and a match in a corpus are the same place in the same sentence."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sensedrift.core.corpus.likeness import alike, equal
from sensedrift.core.corpus.spelling import in_modern_letters
from sensedrift.core.span import Span

_BEFORE, _AFTER = 15, 25
_SHORTEST_OVERLAP = 20
_YEARS_APART = 10

_Dated = Mapping[int, tuple[Span, int | None]]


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
        short = _is_short(before, after)
        for key in [(2, "")] if short else [(0, before[:_BEFORE]), (1, after[:_AFTER])]:
            near[key].append(index)
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for index, (span, year) in enumerate(judged):
        own = _sides(span)
        if _is_short(*own):
            others = set(range(len(found)))
        else:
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
    """As `twins`, for an edited text, in which the very sentence or the year may have changed.

    The surest pairs come first, so that a deleted sentence takes no other's successor.
    """
    left, free, pairs = dict(enumerate(old)), dict(enumerate(new)), dict[int, int]()
    for pairing in (equal, _twins, _redated, _reworded):
        for one, other in pairing(left, free).items() if left and free else ():
            pairs[one] = other
            del left[one], free[other]
    return pairs


def _twins(old: _Dated, new: _Dated) -> dict[int, int]:
    ones, others = [*old], [*new]
    return {ones[a]: others[b] for a, b in twins([*old.values()], [*new.values()]).items()}


def _redated(old: _Dated, new: _Dated) -> dict[int, int]:
    return equal(_texts(old), _texts(new))


def _reworded(old: _Dated, new: _Dated) -> dict[int, int]:
    return alike(_texts(old), _texts(new))


def _texts(uses: _Dated) -> dict[int, str]:
    return {index: _marked(span) for index, (span, _) in uses.items()}


def _is_short(before: str, after: str) -> bool:
    """Too short for either key that a longer context is looked up by."""
    return len(before) < _BEFORE and len(after) < _AFTER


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
