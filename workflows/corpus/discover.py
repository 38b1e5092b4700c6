"""`discover`: the corpus's noun compounds that are frequent enough in every era."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, starmap

import numpy as np

from sensedrift.core.compounds import contexts
from sensedrift.core.compounds.census import COLUMNS, Census
from sensedrift.core.compounds.families import Compound, closed_among, distinct
from sensedrift.core.compounds.findings import Found, measured
from sensedrift.core.compounds.forms import pattern
from sensedrift.core.corpus.patterns import is_noun_tag
from sensedrift.core.corpus.search import Hits, Match
from sensedrift.core.corpus.shelf import Integers, Shelf
from sensedrift.core.corpus.tokens import JOINER_TAG
from sensedrift.core.display import counted
from sensedrift.core.errors import SensedriftError
from sensedrift.core.garbage import without_cycle_collection
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Dataset, Era, Target, target_id
from sensedrift.core.table import Table
from sensedrift.store import documents, eras, targets, words
from sensedrift.store.database import Store
from sensedrift.workflows.corpus import collecting, lemmas, searching
from sensedrift.workflows.corpus.targets import corpus_of
from sensedrift.workflows.parallel import map_shards, shards_of
from sensedrift.workflows.remembered import Remembered, key_of

THRESHOLDS = {"en": 10, "de": 20}
"""Uses in each era, as in the compound paper."""
ORDERS: dict[str, Callable[[Found], float]] = {
    "association": lambda found: found.association,
    "frequency": lambda found: sum(found.per_era),
    "change": lambda found: abs(found.frequency_change or 0),
    "spelling": lambda found: found.spelling_shift or 0,
}
_CHECKED_AN_ERA = 6
_LISTS_KEPT = 4
_TAGS_NAMED = 12
_FEWEST_AT_ONCE, _MOST_AT_ONCE = 200, 6400
_TAGGED_A_SHARD, _SPLIT_A_SHARD = 1600, 5000
"""Compounds and words. Fewer would not repay the start of a process."""

Sample = tuple[Found, list[Match]]


@without_cycle_collection()
def discover(
    store: Store,
    dataset: str | None = None,
    *,
    fewest: int | None = None,
    order: str = "association",
    limit: int | None = None,
    add: bool = False,
    progress: Progress = silent,
) -> Table:
    """Noun–noun compounds with `fewest` uses in each era. With `add`, they become targets."""
    if order not in ORDERS:
        raise SensedriftError(f"'{order}' is no order.", f"Use one of: {', '.join(ORDERS)}.")
    if min(1 if fewest is None else fewest, 1 if limit is None else limit) < 1:
        raise SensedriftError("The threshold and the limit must be at least 1.")
    with store.read() as db:
        chosen = corpus_of(db, dataset)
        known, shelf = eras.listed(db, chosen.id), documents.shelf(db, chosen.id).in_eras()
        state = documents.state(db, chosen.id)
        have = {targets.loose(target.name): target.name for target in targets.listed(db, chosen.id)}
    _check(chosen, known, shelf)
    fewest = fewest or THRESHOLDS[chosen.language]
    key = key_of(chosen, state, fewest, order, limit)
    with Remembered(store, "discovered", most=_LISTS_KEPT) as lists:
        if key not in lists:
            survey = _Survey(store, chosen, shelf, fewest, progress)
            lists[key] = [[*vars(found).values()] for found in survey.best(ORDERS[order], limit)]
    listed = [Found(Compound(*name), tuple(uses), *rest) for name, uses, *rest in lists[key]]
    new = [f.compound for f in listed if targets.loose(f.compound.name) not in have]
    if add:
        wanted = [Target(target_id(chosen, c.name), chosen.id, *c) for c in new]
        collecting.collect(store, chosen, wanted, progress)
    rows = [
        (
            have.get(targets.loose(f.compound.name), f.compound.name),
            *(*f.compound[1:], *f.per_era, f.association, f.frequency_change, f.spelling_shift),
            *(f.spelling, add or targets.loose(f.compound.name) in have),
        )
        for f in listed
    ]
    columns = ["compound", "modifier", "head", *(f"n_{era.name}" for era in known), "association"]
    columns += ["frequency_change", "spelling_shift", "spelling", "is_target"]
    notes = [
        f"{len(rows):,} compounds with at least {counted(fewest, 'use')} in each era, by {order}."
    ]
    notes += [f"Added {counted(len(new), 'target')}."] if add else []
    return Table(f"Compounds of {chosen.name}", columns, rows, notes)


def _check(dataset: Dataset, known: Sequence[Era], shelf: Shelf) -> None:
    if dataset.language not in THRESHOLDS:
        raise SensedriftError(
            f"Compounds can be discovered in English and German, not in '{dataset.language}'.",
            "Name your words with `sensedrift targets add`.",
        )
    empty = [era.label for place, era in enumerate(known) if place not in shelf.eras]
    if empty or not known:
        raise SensedriftError(
            f"There are no documents in {empty[0]}." if empty else "There are no eras yet.",
            "Choose eras with `sensedrift eras decades` and `sensedrift eras set`.",
        )


def _check_tags(tags: Sequence[str]) -> None:
    own = sorted({*tags} - {"", JOINER_TAG})
    if own and not any(map(is_noun_tag, own)):
        raise SensedriftError(
            f"None of the corpus's tags is known as a noun's: {', '.join(own[:_TAGS_NAMED])}.",
            "Import it without its tags, or with those of Universal Dependencies, Penn or STTS.",
        )


def _confirmed(language: str, samples: Sequence[Sample]) -> list[Found]:
    return [found for found, uses in samples if contexts.mostly_compounds(uses, language)]


class _Survey:
    """Ranks the candidates by a census, then searches for and tags only as many as are needed."""

    def __init__(
        self,
        store: Store,
        dataset: Dataset,
        shelf: Shelf,
        fewest: int,
        progress: Progress,
    ) -> None:
        self._store, self._dataset, self._shelf = store, dataset, shelf
        self._fewest, self._progress = fewest, progress
        self._tokens = np.bincount(shelf.eras, shelf.tokens).astype(int).tolist()
        progress("listing words", 0, 0)
        with store.read() as db:
            self._vocabulary = words.vocabulary(db, dataset.id, COLUMNS)
            everything = documents.shelf(db, dataset.id, every=True).tokens.sum()
        _check_tags(self._vocabulary["tag"].unique().to_pylist())
        self._share = sum(self._tokens) / everything
        self._census = Census(self._vocabulary, dataset.language, fewest, len(self._tokens))

    def best(self, merit: Callable[[Found], float], limit: int | None) -> list[Found]:
        def rank(found: Found) -> tuple[float, str]:
            return -merit(found), found.compound.name

        ranked = [found.compound for found in sorted(filter(None, self._counted()), key=rank)]
        # Workers make the samples be read far ahead, which a short list does not need.
        short = limit is not None and limit < _TAGGED_A_SHARD
        samples = self._samples(ranked, _FEWEST_AT_ONCE if short else _MOST_AT_ONCE)
        check = partial(_confirmed, self._dataset.language)
        listed: list[Found] = []
        for found in map_shards(check, samples, processes=1 if short else None):
            listed += found
            if limit and len(listed) >= limit:
                break
        return sorted(listed, key=rank)[:limit]

    def _counted(self) -> Iterator[Found | None]:
        census, shelf, language = self._census, self._shelf, self._dataset.language
        if language == "en":
            texts = partial(
                lemmas.segments, self._store, shelf, self._vocabulary, progress=self._progress
            )
            yield from starmap(self._measured, census.english(texts, shelf).items())
            return
        nouns = shards_of(census.long_words(), _SPLIT_A_SHARD)
        split = chain.from_iterable(map_shards(partial(closed_among, language=language), nouns))
        closed = list(distinct(split, language).values())
        for part in self._batches(closed, _MOST_AT_ONCE, "counting candidates"):
            yield from (found for found, _ in self._searched(part))

    def _samples(self, compounds: list[Compound], first: int) -> Iterator[Sequence[Sample]]:
        """A few sentences of each. Only these are tagged."""
        for part in self._batches(compounds, first, "checking candidates"):
            searched = self._searched(part)
            drawn = [self._shelf.sample(hits, _CHECKED_AN_ERA, 0) for _, hits in searched]
            with self._store.read() as db:
                read = searching.matches(db, self._shelf, drawn)
            samples = zip((found for found, _ in searched), read, strict=True)
            yield from shards_of(list(samples), _TAGGED_A_SHARD)

    def _searched(self, compounds: Sequence[Compound]) -> list[tuple[Found, Hits]]:
        """Those that are frequent enough, counted as `targets add` would find them."""
        patterns = [pattern(c.name, c.head, self._dataset.language) for c in compounds]
        with self._store.read() as db:
            searched = searching.find(db, self._dataset, patterns, self._shelf)
        return [
            (found, hits)
            for compound, hits in zip(compounds, searched, strict=True)
            if (found := self._measured(compound, self._shelf.spelled(hits, len(self._tokens))))
        ]

    def _measured(self, compound: Compound, uses: Integers) -> Found | None:
        if uses.sum(1).min() < self._fewest:
            return None
        parts = [round(self._census.frequency(word) * self._share) for word in compound[1:]]
        return measured(compound, uses.tolist(), self._tokens, parts)

    def _batches(
        self, compounds: list[Compound], first: int, stage: str
    ) -> Iterator[list[Compound]]:
        """Each costs a pass over the index, so they grow."""
        start = 0
        while start < len(compounds):
            self._progress(stage, start, len(compounds))
            end = start + min(_MOST_AT_ONCE, max(first, 3 * start))
            yield compounds[start:end]
            start = end
