"""Keeping the stored uses of targets in step with the corpus."""

from collections.abc import Iterator, Mapping, Sequence

from sensedrift.core.compounds.forms import pattern
from sensedrift.core.compounds.naming import Request, new_target
from sensedrift.core.corpus.patterns import Pattern
from sensedrift.core.corpus.search import Hits, Match
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Dataset, Target
from sensedrift.store import datasets, documents, lost_uses, matches, revisions, succession, targets
from sensedrift.store.database import Store
from sensedrift.workflows.corpus import searching
from sensedrift.workflows.corpus.pairing import Changes, compare

_USES_A_WRITE = 50_000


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
    changes = Changes(kept=dict.fromkeys(annotated))
    for target, own in found.items():
        old = waiting.get(target.id, {})
        # A use that waits is stored anew even under its own id, should its file come back.
        there = stored.get(target.id, set()) - old.keys()
        compare(
            changes, target, own, there, imported.get(target.id), old, lost.get(target.id), years
        )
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
