"""Words that serve the study of a target, such as its constituents.

Each is stored as a target with a role, and with a seeded sample of its uses in the eras.
"""

from collections.abc import Callable, Sequence

import numpy as np

from sensedrift.core.compounds import contexts
from sensedrift.core.compounds.families import SIDES, Side
from sensedrift.core.compounds.forms import word_pattern
from sensedrift.core.compounds.tagging import profile
from sensedrift.core.corpus.search import Hits, Match
from sensedrift.core.corpus.shelf import Shelf
from sensedrift.core.records import Dataset, Target, target_id
from sensedrift.store import documents, eras
from sensedrift.store.database import Store
from sensedrift.workflows.corpus import collecting, searching

COMPANION_USES = 2000
"""Of a constituent or a relative, in each era."""


def constituents(
    store: Store, dataset: Dataset, target: Target, per_era: int = COMPANION_USES
) -> tuple[Target | None, Target | None]:
    """The modifier and the head, with their uses outside the compound. None without a corpus."""
    shelf = study_shelf(store, dataset)
    if not len(shelf.ids):
        return None, None
    found = {}
    for side, hits in outside(store, dataset, target, shelf).items():
        word: str = getattr(target, side)
        key = target_id(dataset, f"{word} outside {target.name}", side)
        found[side] = Target(key, dataset.id, word, role=side)
        keep(store, shelf, [found[side]], [shelf.sample(hits, per_era, 0)], as_noun(word, dataset))
    return found.get("modifier"), found.get("head")


def study_shelf(store: Store, dataset: Dataset) -> Shelf:
    """The documents in the eras, or all that count if there are no eras."""
    with store.read() as db:
        shelf = documents.shelf(db, dataset.id)
        return shelf.in_eras() if eras.listed(db, dataset.id) else shelf


def outside(
    store: Store, dataset: Dataset, target: Target, shelf: Shelf, sides: Sequence[Side] = SIDES
) -> dict[Side, Hits]:
    """The hits of the modifier and of the head that are no part of the compound."""
    sides = [side for side in sides if getattr(target, side)]
    patterns = collecting.patterns_of(store, dataset, [target])
    patterns += [word_pattern(getattr(target, side), dataset.language) for side in sides]
    with store.read() as db:
        own, *found = searching.find(db, dataset, patterns, shelf)
    ends = np.append(own.places + own.lengths, 0)
    return {
        side: hits[hits.places >= ends[np.searchsorted(own.places, hits.places, "right") - 1]]
        for side, hits in zip(sides, found, strict=True)
    }


def as_noun(word: str, dataset: Dataset) -> Callable[[Match], bool] | None:
    """A test for the uses of a noun that is often something else, as *mine* is."""
    language = dataset.language
    if language == "en" and 0.15 < profile(word, language).noun < 0.5:
        return lambda match: contexts.is_noun(match, language)
    return None


def keep(
    store: Store,
    shelf: Shelf,
    companions: Sequence[Target],
    found: Sequence[Hits],
    fits: Callable[[Match], bool] | None = None,
) -> None:
    with store.read() as db:
        read = searching.matches(db, shelf, found)
    fitting = [list(filter(fits, own)) for own in read]
    collecting.save(store, dict(zip(companions, fitting, strict=True)))
