"""What the explorer needs beyond the listings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sensedrift.core.records import Dataset, constituent_id
from sensedrift.store import bookmarks, datasets, documents, eras, finding, results, runs, targets
from sensedrift.store.database import Store
from sensedrift.store.runs import Run
from sensedrift.workflows.scores import Overview, overview


@dataclass(frozen=True)
class Desk:
    """`pinned` is the run asked for, if it still exists. `bookmarks` are notes by use id."""

    datasets: Sequence[Dataset] = ()
    overview: Overview | None = None
    runs: Sequence[Run] = ()
    pinned: int | None = None
    bookmarks: Mapping[int, str] = field(default_factory=dict)
    target_names: Mapping[int, str] = field(default_factory=dict)
    restricted: bool = False
    """To some genres or authors."""


def desk(store: Store, dataset: str | None, run: int | None, pair: Sequence[str] | None) -> Desk:
    """The arguments are remembered from last time: what is gone since gives way to a default."""
    if not store.exists:
        return Desk()
    with store.read() as db:
        if not (known := datasets.listed(db)):
            return Desk()
        chosen = next((found for found in known if found.name == dataset), known[-1])
        history = runs.listed(db, chosen)
        run = run if run in [found.id for found in history] else None
        if not {*(pair or ())} <= {era.name for era in eras.listed(db, chosen.id)}:
            pair = None
        names = {target.id: target.name for target in targets.listed(db, chosen.id)}
        notes, restricted = bookmarks.notes(db), bool(documents.restriction(db, chosen.id))
    scored = overview(store, dataset=chosen.name, run=run, eras=pair)
    return Desk(known, scored, history, run, notes, names, restricted)


def all_target_names(store: Store) -> list[str]:
    with store.read() as db:
        return [t.name for found in datasets.listed(db) for t in targets.listed(db, found.id)]


def counterparts(store: Store, target_id: int) -> tuple[list[int], bool]:
    """What a target's senses can be compared with: its runs, and whether people gave any."""
    with store.read() as db:
        return results.runs_of(db, target_id), finding.has_human_senses(db, target_id)


def constituent_uses(
    store: Store, dataset: str, compound: str, side: str, word: str, era: str
) -> list[int]:
    with store.read() as db:
        key = constituent_id(datasets.choose(db, dataset), compound, side, word)
        return finding.in_era(db, key, era)
