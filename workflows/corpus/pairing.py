"""Which of a search's matches are new, and which take the place of a stored use."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from sensedrift.core.compounds.twins import successors, twins
from sensedrift.core.corpus.documents import short_id
from sensedrift.core.corpus.likeness import equal
from sensedrift.core.corpus.search import Match
from sensedrift.core.corpus.tokens import in_modern_spelling
from sensedrift.core.records import Target, Use, use_id
from sensedrift.core.span import Span
from sensedrift.store import matches

type _Dated = Sequence[tuple[Span, int | None]]
type _Pairing = Callable[[_Dated, _Dated], dict[int, int]]


@dataclass
class Changes:
    new: list[Use] = field(default_factory=list)
    spellings: list[str] = field(default_factory=list)
    gone: list[int] = field(default_factory=list)
    twins: dict[int, Use] = field(default_factory=dict)
    successors: dict[int, int] = field(default_factory=dict)
    kept: dict[int, Use | None] = field(default_factory=dict)
    """Annotated uses in text that was replaced, each with its successor."""
    returned: list[int] = field(default_factory=list)
    """Uses that an earlier import took away with their sentences."""


def compare(
    changes: Changes,
    target: Target,
    found: Sequence[Match],
    stored: set[int],
    imported: Sequence[matches.Imported] | None,
    waiting: Mapping[int, tuple[Span, int | None]],
    lost: Mapping[int, tuple[Span, int | None]] | None,
    years: Mapping[int, int | None],
) -> None:
    uses = [_use(target, match) for match in found]
    taken: set[int] = set()
    if imported:
        pairs = _twins(imported, uses, stored, years)
        changes.twins |= pairs
        taken = {use.id for use in pairs.values()}
    if waiting:
        new = [use for use in uses if use.id not in stored and use.id not in taken]
        taken |= _succeed(changes, waiting, new, years)
    added = [row for row, use in enumerate(uses) if use.id not in stored and use.id not in taken]
    if lost:
        _give_back(changes, lost, [uses[row] for row in added], years)
    changes.new += [uses[row] for row in added]
    changes.spellings += [found[row].spelling for row in added]
    changes.gone += stored.difference(use.id for use in uses)


def _twins(
    imported: Sequence[matches.Imported],
    uses: Sequence[Use],
    stored: set[int],
    years: Mapping[int, int | None],
) -> dict[int, Use]:
    """By the id of an imported use, its match. It stays put, though others read the same."""
    # Uses that were exported from this corpus come back under their own ids.
    own = {use.id for use in imported}
    pairs = {use.id: use for use in uses if use.id in own}
    taken = {*pairs}

    def pair(by: _Pairing, ones: Iterable[matches.Imported], others: Iterable[Use]) -> None:
        left = [use for use in ones if use.id not in pairs]
        if free := [use for use in others if use.id not in taken] if left else []:
            before = [(use.span, use.year) for use in left]
            for one, other in by(before, _dated(free, years)).items():
                pairs[left[one].id] = free[other]
                taken.add(free[other].id)

    by_sentence = defaultdict(list)
    for use in uses:
        by_sentence[use.document_id, use.position].append(use)
    for one in imported:
        pair(twins, [one], by_sentence.get((one.document_id, one.position), ()))
    edited = [use for use in imported if use.position is not None]
    new = [use for use in uses if use.id not in stored]
    pair(twins, edited, new)
    pair(twins, imported, uses)
    pair(successors, edited, new)
    return pairs


def _succeed(
    changes: Changes,
    old: Mapping[int, tuple[Span, int | None]],
    new: Sequence[Use],
    years: Mapping[int, int | None],
) -> set[int]:
    """Pair uses in text that was replaced with the new. The ids of those whose place is taken."""
    ids, taken = list(old), set()
    for one, other in successors([*old.values()], _dated(new, years)).items():
        if ids[one] in changes.kept:
            changes.kept[ids[one]] = new[other]
            changes.successors.setdefault(new[other].id, ids[one])
            taken.add(new[other].id)
        else:
            changes.successors[ids[one]] = new[other].id
    return taken


def _give_back(
    changes: Changes,
    lost: Mapping[int, tuple[Span, int | None]],
    new: Sequence[Use],
    years: Mapping[int, int | None],
) -> None:
    """Work on a deleted sentence goes to the very same one of its year, should that come again."""
    own = lost.keys() & {use.id for use in new}
    taken = own.union(changes.successors.values())
    free = [use for use in new if use.id not in taken]
    now = dict(zip([use.id for use in free], _dated(free, years), strict=True))
    pairs = equal({key: dated for key, dated in lost.items() if key not in own}, now)
    changes.successors |= pairs
    changes.returned += [*own, *pairs]


def _dated(uses: Iterable[Use], years: Mapping[int, int | None]) -> _Dated:
    """`years` are by document."""
    return [(use.span, years[use.document_id or 0]) for use in uses]


def _use(target: Target, match: Match) -> Use:
    identifier = f"{short_id(match.document_id)}-{match.position}-{match.start}"
    modern = in_modern_spelling(match.sentence, match.start, match.end)
    return Use(
        *(use_id(target.id, identifier), target.id, identifier),
        *(match.sentence.text, match.start, match.end),
        normal_text=modern.text if modern else None,
        normal_start=modern.start if modern else None,
        normal_end=modern.end if modern else None,
        document_id=match.document_id,
        position=match.position,
    )
