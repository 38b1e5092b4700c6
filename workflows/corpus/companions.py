"""Words that serve the study of a target, such as its constituents.

Each is stored as a target with a role, and with a seeded sample of its uses in the eras.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from sensedrift.core.compounds import contexts
from sensedrift.core.compounds.families import SIDES, Side
from sensedrift.core.compounds.forms import word_pattern
from sensedrift.core.compounds.tagging import profile
from sensedrift.core.corpus.search import Hits, Match
from sensedrift.core.corpus.shelf import Shelf
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Dataset, Target, constituent_id
from sensedrift.store import documents, eras
from sensedrift.store.database import Store
from sensedrift.workflows.corpus import collecting, searching

COMPANION_USES = 2000
"""Of a constituent or a relative, in each era."""


class Part(NamedTuple):
    """A compound's modifier or head."""

    compound: Target
    side: Side

    @property
    def word(self) -> str:
        return getattr(self.compound, self.side)


def parts_of(compounds: Iterable[Target], sides: Sequence[Side] = SIDES) -> list[Part]:
    return [Part(one, side) for one in compounds for side in sides if getattr(one, side)]


def constituents(
    store: Store, dataset: Dataset, further: Mapping[Part, int], progress: Progress = silent
) -> dict[Part, Target]:
    """Each part with a sample of its uses outside its compound. Empty without a corpus.

    So many `further` uses an era are drawn for each compound by itself, so that these differ.
    """
    shelf = study_shelf(store, dataset)
    parts = sorted(further, key=attrgetter("word")) if len(shelf.ids) else []
    found = zip(parts, outside(store, dataset, parts, shelf), strict=True)
    drawn = [_drawn(shelf, hits, further[part], part.compound.id) for part, hits in found]
    words = [_constituent(dataset, part) for part in parts]
    for group in collecting.grouped(drawn):
        progress("finding the parts' uses", group.start, len(parts))
        fits = [as_noun(part.word, dataset) for part in parts[group]]
        keep(store, shelf, words[group], drawn[group], fits)
    return dict(zip(parts, words, strict=True))


def _drawn(shelf: Shelf, hits: Hits, further: int, seed: int) -> Hits:
    usual = shelf.sample(hits, COMPANION_USES, 0)
    if not further:
        return usual
    return hits[
        np.isin(hits.places, np.append(usual.places, shelf.sample(hits, further, seed).places))
    ]


def _constituent(dataset: Dataset, part: Part) -> Target:
    key = constituent_id(dataset, part.compound.name, part.side, part.word)
    return Target(key, dataset.id, part.word, role=part.side)


def study_shelf(store: Store, dataset: Dataset) -> Shelf:
    """The documents in the eras, or all that count if there are no eras."""
    with store.read() as db:
        shelf = documents.shelf(db, dataset.id)
        return shelf.in_eras() if eras.listed(db, dataset.id) else shelf


def outside(store: Store, dataset: Dataset, parts: Sequence[Part], shelf: Shelf) -> list[Hits]:
    """Each part's hits outside its compound, in one pass over the index."""
    if not parts:
        return []
    words = [*{part.word for part in parts}]
    compounds = {part.compound.id: part.compound for part in parts}
    patterns = collecting.patterns_of(store, dataset, [*compounds.values()])
    patterns += [word_pattern(word, dataset.language) for word in words]
    with store.read() as db:
        found = searching.find(db, dataset, patterns, shelf)
    hits = dict(zip([*compounds, *words], found, strict=True))
    return [_without(hits[part.word], hits[part.compound.id]) for part in parts]


def _without(hits: Hits, longer: Hits) -> Hits:
    ends = np.append(longer.places + longer.lengths, 0)
    return hits[hits.places >= ends[np.searchsorted(longer.places, hits.places, "right") - 1]]


def as_noun(word: str, dataset: Dataset) -> Callable[[Match], bool] | None:
    """A test for the uses of a noun that is often something else, as *mine* is."""
    language = dataset.language
    if language == "de" and profile(word, language).noun < 0.5:  # Sucht, at a sentence's start
        return contexts.is_german_noun
    if language == "en" and 0.15 < profile(word, language).noun < 0.5:
        return lambda match: contexts.is_noun(match, language)
    return None


def keep(
    store: Store,
    shelf: Shelf,
    companions: Sequence[Target],
    found: Sequence[Hits],
    fits: Sequence[Callable[[Match], bool] | None] = (),
) -> None:
    """`fits` has a test, or None, for each companion's uses."""
    with store.read() as db:
        read = searching.matches(db, shelf, found)
    fitting = [list(filter(test, own)) for own, test in zip_longest(read, fits)]
    collecting.save(store, dict(zip(companions, fitting, strict=True)))
