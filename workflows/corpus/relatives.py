"""Searching a corpus for the compounds that share a target's modifier or head."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, compress, islice
from operator import attrgetter
from statistics import fmean

from sensedrift.core.compounds import contexts, families
from sensedrift.core.compounds.families import Compound, Partners
from sensedrift.core.compounds.forms import pattern
from sensedrift.core.compounds.tagging import LANGUAGES
from sensedrift.core.corpus.documents import Sentence
from sensedrift.core.corpus.search import Hits, Match
from sensedrift.core.corpus.shelf import Shelf
from sensedrift.core.corpus.spelling import key
from sensedrift.core.corpus.tokens import bare
from sensedrift.core.garbage import without_cycle_collection
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Dataset, Target, target_id
from sensedrift.store import matches, targets, words
from sensedrift.store.database import Store
from sensedrift.workflows.corpus import collecting, companions, searching
from sensedrift.workflows.corpus.companions import Part
from sensedrift.workflows.parallel import map_shards, shards_of

FEWEST_USES = 2
_DERIVING = ("", "er", "erin", "erei", "r", "rin", "in", "chen", "lein")
_TAGGED_A_SHARD, _WORTH_PROCESSES = 1_000, 12_000
_HITS_AT_ONCE = 300_000


@without_cycle_collection()
def relatives(
    store: Store, dataset: Dataset, parts: Iterable[Part], progress: Progress = silent
) -> dict[Part, list[Target]]:
    """Those that are not pruned, stored with the role `relative` and their uses in the eras."""
    shelf = companions.study_shelf(store, dataset)
    # Compounds with the same word then share its sentences, and the tagging of their relatives.
    parts = sorted(parts, key=attrgetter("word")) if len(shelf.ids) else []
    outside = companions.outside(store, dataset, parts, shelf)
    with store.read() as db:
        pruned = {part: matches.pruned(db, part.compound.id) for part in parts}
    found: dict[Part, list[Target]] = {part: [] for part in parts}
    for group in collecting.grouped(outside, _HITS_AT_ONCE):
        progress(f"finding the compounds with {parts[group.start].word}", group.start, len(parts))
        hits = dict(zip(parts[group], outside[group], strict=True))
        kept: dict[int, tuple[Target, list[Match]]] = {}
        for part, family in search(store, dataset, hits, shelf, FEWEST_USES)[1].items():
            for compound, uses in family.items():
                if targets.loose(compound.name) not in pruned[part]:
                    number = target_id(dataset, compound.name, "relative")
                    relative = Target(number, dataset.id, *compound, role="relative")
                    found[part].append(kept.setdefault(number, (relative, uses))[0])
        collecting.save(store, dict(kept.values()))
    return found


def search(
    store: Store,
    dataset: Dataset,
    outside: Mapping[Part, Hits],
    shelf: Shelf,
    fewest: int,
    progress: Progress = silent,
) -> tuple[dict[Part, list[Match]], dict[Part, dict[Compound, list[Match]]]]:
    """For each part: its uses, and those of each relative by falling frequency."""
    language = dataset.language
    known: dict[int, Sentence] = {}
    with store.read() as db:
        read = searching.matches(db, shelf, list(outside.values()), known)
    uses = dict(zip(outside, read, strict=True))
    progress("finding compounds", 0, 0)
    candidates: dict[Part, list[Compound]] = {part: [] for part in uses}
    partners = defaultdict[tuple[str, str], Partners](dict)
    for part, its in uses.items() if language in LANGUAGES else ():
        seen = partners[part.word, part.side]
        candidates[part] = _candidates(store, dataset, part, its, fewest, seen)
    distinct = [*dict.fromkeys(chain.from_iterable(candidates.values()))]
    patterns = [pattern(compound.name, compound.head, language) for compound in distinct]
    with store.read() as db:
        read = searching.matches(db, shelf, searching.find(db, dataset, patterns, shelf), known)
    checked = _as_compounds([its if len(its) >= fewest else [] for its in read], language, progress)
    confirmed = {
        compound: (compound.as_written(fmean(use.spelling == "closed" for use in fitting)), fitting)
        for compound, its, fitting in zip(distinct, read, checked, strict=True)
        if len(fitting) >= fewest and 3 * len(fitting) >= len(its)
    }

    def family(compounds: Iterable[Compound]) -> dict[Compound, list[Match]]:
        found = (confirmed[compound] for compound in compounds if compound in confirmed)
        return dict(sorted(found, key=lambda relative: (-len(relative[1]), relative[0].name)))

    return uses, {part: family(compounds) for part, compounds in candidates.items()}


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
    store: Store,
    dataset: Dataset,
    part: Part,
    uses: Sequence[Match],
    fewest: int,
    partners: Partners,
) -> list[Compound]:
    language, shared, side = dataset.language, part.word, part.side
    with store.read() as db:
        # A linking element may take the place of a modifier's last letter, as in Schulhaus.
        stem = key(shared, language) if side == "head" else key(shared, language).removesuffix("e")
        longer = words.lemmas_with(db, dataset.id, stem, at_end=side == "head")
    closed = families.closed_relatives(longer, shared, side, language)
    spaced = (
        families.open_relatives(uses, shared, side, partners) if language == "en" else Counter()
    )
    frequent = [compound for compound, count in spaced.items() if count >= fewest]
    own = families.identity(bare(part.compound.name), language)
    return [
        compound
        for name, compound in families.distinct([*closed, *frequent], language).items()
        # Schauspieler is derived from Schauspiel, and no relative of it.
        if not (name.startswith(own) and name.removeprefix(own) in _DERIVING)
    ]
