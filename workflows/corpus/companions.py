"""Words that serve the study of a target: control words and constituents.

Each is stored as a target with a role, and with a seeded sample of its uses in the eras.
"""

import math
from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from sensedrift.core.compounds import contexts
from sensedrift.core.compounds.families import SIDES, Side
from sensedrift.core.compounds.forms import word_pattern
from sensedrift.core.compounds.tagging import is_common_noun, profile
from sensedrift.core.corpus.search import Hits, Match
from sensedrift.core.corpus.shelf import Shelf
from sensedrift.core.records import Dataset, Target, target_id
from sensedrift.core.seeds import stable_hash
from sensedrift.store import documents, eras, words
from sensedrift.store.database import Store
from sensedrift.workflows.corpus import collecting, searching

CONTROL_USES = 200
COMPANION_USES = 2000
"""Of a constituent or a relative, in each era."""
_CANDIDATES_A_CONTROL = 4


def control_words(
    store: Store, dataset: Dataset, low: int, high: int, count: int, seed: int = 0
) -> list[Target]:
    """Common nouns of the first and the last era, with from `low` to below `high` uses in the eras.

    Where there are too few, those nearest in frequency fill up.
    """
    with store.read() as db:
        shelf, known = documents.shelf(db, dataset.id), eras.listed(db, dataset.id)
        if not count or not shelf.in_eras().tokens.sum():
            return []
        lemmas = words.lemma_counts(db, dataset.id)
        everything = documents.shelf(db, dataset.id, every=True).tokens.sum()
    shelf = shelf.in_eras()
    share = shelf.tokens.sum() / everything

    def distance(uses: float) -> float:
        return max(0.0, math.log(max(low, 1) / uses), math.log((uses + 0.5) / max(high, 1)))

    lemmas.sort(key=lambda row: (distance(row[1] * share), stable_hash(seed, row[0])))
    nouns = (name for name, _, tagged in lemmas if is_common_noun(name, tagged, dataset.language))
    names = list(islice(nouns, _CANDIDATES_A_CONTROL * count))
    patterns = [word_pattern(name, dataset.language) for name in names]
    with store.read() as db:
        found = dict(zip(names, searching.find(db, dataset, patterns, shelf), strict=True))
    names = [name for name in names if shelf.per_era(found[name], len(known))[[0, -1]].all()]
    names = sorted(names, key=lambda name: distance(len(found[name])))[:count]
    chosen = [
        Target(target_id(dataset, n, "control"), dataset.id, n, role="control") for n in names
    ]
    keep(store, shelf, chosen, [shelf.sample(found[n], CONTROL_USES, seed) for n in names])
    return chosen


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


def outside(store: Store, dataset: Dataset, target: Target, shelf: Shelf) -> dict[Side, Hits]:
    """The hits of the modifier and of the head that are no part of the compound."""
    sides = [side for side in SIDES if getattr(target, side)]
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
