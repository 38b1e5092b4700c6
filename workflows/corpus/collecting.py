"""Keeping the stored uses of targets in step with the corpus."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sensedrift.core.compounds.forms import pattern
from sensedrift.core.compounds.naming import Request, new_target
from sensedrift.core.compounds.twins import successors, twins
from sensedrift.core.corpus.documents import short_id
from sensedrift.core.corpus.likeness import equal
from sensedrift.core.corpus.patterns import Pattern
from sensedrift.core.corpus.search import Hits, Match
from sensedrift.core.corpus.tokens import in_modern_spelling
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Dataset, Target, Use, use_id
from sensedrift.core.span import Span
from sensedrift.store import datasets, documents, lost_uses, matches, revisions, succession, targets
from sensedrift.store.database import Store
from sensedrift.workflows.corpus import searching

_USES_A_WRITE = 50_000


@dataclass
class _Changes:
    new: list[Use] = field(default_factory=list)
    spellings: list[str] = field(default_factory=list)
    gone: list[int] = field(default_factory=list)
    twins: dict[int, Use] = field(default_factory=dict)
    successors: dict[int, int] = field(default_factory=dict)
    kept: dict[int, Use | None] = field(default_factory=dict)
    """Annotated uses in text that was replaced, each with its successor."""
    returned: list[int] = field(default_factory=list)
    """Uses that an earlier import took away with their sentences."""


def refresh(store: Store, dataset: str | None = None, progress: Progress = silent) -> None:
    """Find every target anew, and link imported uses to their sentences. Needs no corpus."""
    with store.read() as db:
        chosen = datasets.choose(db, dataset)
        known = targets.listed(db, chosen.id) if documents.any_in(db, chosen.id) else []
        unplaced = matches.unplaced(db)
    # Targets that came with judged uses meet a corpus for the first time.
    new = [t for t in known if t.id in unplaced and not (t.modifier or t.head)]
    split = {t.id: new_target(chosen, Request(t.name)) for t in new}
    if compounds := [target for target in split.values() if target.head]:
        with store.write() as db:
            for target in compounds:
                targets.set_constituents(db, target)
    collect(store, chosen, [split.get(target.id, target) for target in known], progress)


def patterns_of(store: Store, dataset: Dataset, wanted: Sequence[Target]) -> list[Pattern]:
    with store.read() as db:
        forms = matches.forms(db, [target.id for target in wanted])
    added = {key: [form for form in own if own[form]] for key, own in forms.items()}
    return [pattern(t.name, t.head, dataset.language, added.get(t.id, ())) for t in wanted]


def collect(
    store: Store, dataset: Dataset, wanted: Sequence[Target], progress: Progress = silent
) -> None:
    """Store the targets, if they are new, with all their uses."""
    if not wanted:
        return
    progress("finding uses", 0, len(wanted))
    patterns = patterns_of(store, dataset, wanted)
    with store.read() as db:
        shelf = documents.shelf(db, dataset.id, every=True)
        found = searching.find(db, dataset, patterns, shelf)
        groups = list(grouped(found))
        read = searching.matches(db, shelf, found[groups[0]])
    for group in groups:
        if group.start:
            with store.read() as db:
                read = searching.matches(db, shelf, found[group])
        save(store, dict(zip(wanted[group], read, strict=True)))
        progress("finding uses", group.stop, len(wanted))


def grouped(found: Sequence[Hits], hits: int = _USES_A_WRITE) -> Iterator[slice]:
    """Runs of about so many hits. Each reading of sentences costs a pass over the corpus."""
    start = size = 0
    for end, own in enumerate(found, 1):
        size += len(own)
        if size >= hits or end == len(found):
            yield slice(start, end)
            start, size = end, 0


def save(store: Store, found: Mapping[Target, Sequence[Match]]) -> None:
    """Make these matches the targets' uses, beside those that were imported."""
    ids = [target.id for target in found]
    if not ids:
        return
    dataset_id = next(iter(found)).dataset_id
    with store.read() as db:
        lost = lost_uses.listed(db, dataset_id)
        stored, imported = matches.found_ids(db, ids), matches.imported(db, ids)
        waiting = revisions.waiting(db, ids)
        waiting_ids = [key for own in waiting.values() for key in own]
        annotated = revisions.annotated(db, waiting_ids)
        linked = imported.keys() | waiting.keys() | lost.keys()
        holders = {match.document_id for t in found if t.id in linked for match in found[t]}
        years = {key: row["year"] for key, row in documents.described(db, list(holders)).items()}
    changes = _Changes(kept=dict.fromkeys(annotated))
    for target, own in found.items():
        old = waiting.get(target.id, {})
        # A use that waits is stored anew even under its own id, should its file come back.
        there = stored.get(target.id, set()) - old.keys()
        first = len(changes.new)
        _compare(changes, target, own, there, imported.get(target.id), old, years)
        if target.id in lost:
            _give_back(changes, lost[target.id], changes.new[first:], years)
    # A target appears only with the last of its uses, so that it never counts too few.
    for start in range(0, max(1, len(changes.new)), _USES_A_WRITE):
        part = slice(start, start + _USES_A_WRITE)
        with store.write() as db:
            if not start:
                succession.hand_over(db, ids, changes.successors)
                revisions.keep(db, changes.kept)
                replaced = {*waiting_ids} - annotated
                lost_uses.forget(db, dataset_id, changes.returned)
                lost_uses.keep(db, dataset_id, [*replaced - changes.successors.keys()])
                matches.drop(db, [*replaced])
            matches.add(db, changes.new[part], changes.spellings[part])
            if part.stop >= len(changes.new):
                targets.add(db, list(found))
                matches.link(db, changes.twins)
                matches.drop(db, changes.gone)
                matches.apply_exclusions(db, ids)


def _compare(
    changes: _Changes,
    target: Target,
    found: Sequence[Match],
    stored: set[int],
    imported: Sequence[matches.Imported] | None,
    waiting: Mapping[int, tuple[Span, int | None]],
    years: Mapping[int, int | None],
) -> None:
    uses = [_use(target, match) for match in found]
    taken: set[int] = set()
    if imported:
        dated = [
            (use.span, years[match.document_id]) for use, match in zip(uses, found, strict=True)
        ]
        own = {use.id for use in imported}
        # Uses that were exported from this corpus come back under their own ids.
        pairs = {use.id: use for use in uses if use.id in own}
        for one, other in twins([(use.span, use.year) for use in imported], dated).items():
            if uses[other].id not in own:
                pairs.setdefault(imported[one].id, uses[other])
        met = stored.union(use.id for use in pairs.values())
        edited = [use for use in imported if use.was_placed and use.id not in pairs]
        free = [row for row, use in enumerate(uses) if use.id not in met]
        before, now = [(use.span, use.year) for use in edited], [dated[row] for row in free]
        for one, other in successors(before, now).items() if edited else ():
            pairs[edited[one].id] = uses[free[other]]
        changes.twins |= pairs
        taken = {use.id for use in pairs.values()}
    if waiting:
        new = [use for use in uses if use.id not in stored and use.id not in taken]
        taken |= _succeed(changes, waiting, new, years)
    for use, match in zip(uses, found, strict=True):
        if use.id not in stored and use.id not in taken:
            changes.new.append(use)
            changes.spellings.append(match.spelling)
    changes.gone += stored.difference(use.id for use in uses)


def _succeed(
    changes: _Changes,
    old: Mapping[int, tuple[Span, int | None]],
    new: Sequence[Use],
    years: Mapping[int, int | None],
) -> set[int]:
    """Pair uses in text that was replaced with the new. The ids of those whose place is taken."""
    dated, ids = [(use.span, years[use.document_id or 0]) for use in new], list(old)
    taken = set()
    for one, other in successors([*old.values()], dated).items():
        if ids[one] in changes.kept:
            changes.kept[ids[one]] = new[other]
            changes.successors.setdefault(new[other].id, ids[one])
            taken.add(new[other].id)
        else:
            changes.successors[ids[one]] = new[other].id
    return taken


def _give_back(
    changes: _Changes,
    lost: Mapping[int, tuple[Span, int | None]],
    new: Sequence[Use],
    years: Mapping[int, int | None],
) -> None:
    """Work on a deleted sentence goes to the very same one of its year, should that come again."""
    own = lost.keys() & {use.id for use in new}
    taken = own.union(changes.successors.values())
    free = {use.id: (use.span, years[use.document_id or 0]) for use in new if use.id not in taken}
    pairs = equal({key: dated for key, dated in lost.items() if key not in own}, free)
    changes.successors |= pairs
    changes.returned += [*own, *pairs]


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
