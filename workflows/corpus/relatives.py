"""Searching a corpus for the compounds that share a target's modifier or head."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import compress, islice
from statistics import fmean

from sensedrift.core.compounds import contexts, families
from sensedrift.core.compounds.families import Compound, Side
from sensedrift.core.compounds.forms import bare, pattern
from sensedrift.core.compounds.tagging import LANGUAGES
from sensedrift.core.corpus.documents import Sentence
from sensedrift.core.corpus.search import Match
from sensedrift.core.corpus.shelf import Shelf
from sensedrift.core.corpus.spelling import key
from sensedrift.core.garbage import without_cycle_collection
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Dataset, Target, target_id
from sensedrift.store import matches, targets, words
from sensedrift.store.database import Store
from sensedrift.workflows.corpus import collecting, companions, searching
from sensedrift.workflows.parallel import map_shards, shards_of

FEWEST_USES = 2
_DERIVING = ("", "er", "erin", "erei", "r", "rin", "in", "chen", "lein")
_TAGGED_A_SHARD, _WORTH_PROCESSES = 1_000, 12_000


@without_cycle_collection()
def relatives(store: Store, dataset: Dataset, target: Target, side: Side) -> list[Target]:
    """Those that are not pruned, stored with the role `relative` and their uses in the eras."""
    shelf = companions.study_shelf(store, dataset)
    if not len(shelf.ids) or not getattr(target, side):
        return []
    _, searched = search(store, dataset, target, shelf, [side], FEWEST_USES)
    with store.read() as db:
        pruned = matches.pruned(db, target.id)
    found = {
        Target(target_id(dataset, c.name, "relative"), dataset.id, *c, role="relative"): its
        for c, its in searched[side].items()
        if targets.loose(c.name) not in pruned
    }
    collecting.save(store, found)
    return list(found)


def search(
    store: Store,
    dataset: Dataset,
    target: Target,
    shelf: Shelf,
    sides: Sequence[Side],
    fewest: int,
    progress: Progress = silent,
) -> tuple[dict[Side, list[Match]], dict[Side, dict[Compound, list[Match]]]]:
    """For each side: the uses of the constituent, and of each relative by falling frequency."""
    language = dataset.language
    progress("reading the parts' uses", 0, 0)
    outside = companions.outside(store, dataset, target, shelf, sides)
    known: dict[int, Sentence] = {}
    with store.read() as db:
        read = searching.matches(db, shelf, list(outside.values()), known)
    uses = dict(zip(outside, read, strict=True))
    progress("finding compounds", 0, 0)
    candidates = [
        (side, compound)
        for side in (uses if language in LANGUAGES else ())
        for compound in _candidates(store, dataset, target, side, uses[side], fewest)
    ]
    patterns = [pattern(c.name, c.head, language) for _, c in candidates]
    with store.read() as db:
        read = searching.matches(db, shelf, searching.find(db, dataset, patterns, shelf), known)
    checked = _as_compounds([its if len(its) >= fewest else [] for its in read], language, progress)
    found = [
        (side, compound.as_written(fmean(use.spelling == "closed" for use in fitting)), fitting)
        for (side, compound), its, fitting in zip(candidates, read, checked, strict=True)
        if len(fitting) >= fewest and 3 * len(fitting) >= len(its)
    ]
    found.sort(key=lambda relative: (-len(relative[2]), relative[1].name))
    return uses, {side: {c: its for own, c, its in found if own == side} for side in uses}


def _as_compounds(
    groups: Sequence[Sequence[Match]], language: str, progress: Progress
) -> list[list[Match]]:
    """Of each group, the uses that are a compound of exactly two nouns."""
    uses = [use for group in groups for use in group]
    check = partial(contexts.are_compounds, language=language)
    processes = None if len(uses) > _WORTH_PROCESSES else 1
    answers: list[bool] = []
    for found in map_shards(check, shards_of(uses, _TAGGED_A_SHARD), processes=processes):
        answers += found
        progress("checking compounds", len(answers), len(uses))
    each = iter(answers)
    return [list(compress(group, islice(each, len(group)))) for group in groups]


def _candidates(
    store: Store, dataset: Dataset, target: Target, side: Side, uses: Sequence[Match], fewest: int
) -> list[Compound]:
    language, shared = dataset.language, getattr(target, side)
    with store.read() as db:
        # A linking element may take the place of a modifier's last letter, as in Schulhaus.
        stem = key(shared, language) if side == "head" else key(shared, language).removesuffix("e")
        longer = words.lemmas_with(db, dataset.id, stem, at_end=side == "head")
    closed = families.closed_relatives(longer, shared, side, language)
    spaced = families.open_relatives(uses, shared, side) if language == "en" else Counter()
    frequent = [compound for compound, count in spaced.items() if count >= fewest]
    own = families.identity(bare(target.name), language)
    return [
        compound
        for name, compound in families.distinct([*closed, *frequent], language).items()
        # Schauspieler is derived from Schauspiel, and no relative of it.
        if not (name.startswith(own) and name.removeprefix(own) in _DERIVING)
    ]
