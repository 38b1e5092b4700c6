"""Ordinary nouns of a given frequency, stored as targets with the role `control`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice

import numpy as np

from sensedrift.core.compounds.forms import word_pattern
from sensedrift.core.compounds.tagging import is_common_noun
from sensedrift.core.records import Dataset, Target, target_id
from sensedrift.core.seeds import stable_hash
from sensedrift.store import documents, eras, uses, words
from sensedrift.store.database import Store
from sensedrift.workflows.corpus import searching
from sensedrift.workflows.corpus.companions import keep
from sensedrift.workflows.remembered import Remembered, key_of

_USES = 200
_CANDIDATES_EACH = 4

Band = tuple[int, int]
"""From so many uses in the eras to below so many."""


def control_words(
    store: Store, dataset: Dataset, bands: Sequence[Band], count: int, seed: int = 0
) -> list[list[Target]]:
    """For each band, common nouns of the first and the last era. No band affects another's.

    Where there are too few, those nearest in frequency fill up. The choice is remembered until
    the corpus or the eras change.
    """
    with store.read() as db:
        basis = dataset, eras.listed(db, dataset.id), documents.state(db, dataset.id), count, seed
        stored = uses.fingerprints(db, dataset.id)
    keys = {band: key_of(*basis, band) for band in bands}

    def stands(chosen: Mapping[str, int] | None) -> bool:
        """Another seed or other eras may have put other uses under the same words since."""
        return chosen is not None and all(
            stored.get(_control(dataset, name).id) == then for name, then in chosen.items()
        )

    with Remembered(store, "control-words") as known:
        if due := [band for band in bands if not stands(known.get(keys[band]))]:
            found = _choose_and_store(store, dataset, due, count, seed)
            with store.read() as db:
                stored = uses.fingerprints(db, dataset.id)
            for band, own in zip(due, found, strict=True):
                known[keys[band]] = {word.name: stored.get(word.id) for word in own}
    return [[_control(dataset, name) for name in known[keys[band]]] for band in bands]


def _choose_and_store(
    store: Store, dataset: Dataset, bands: Sequence[Band], count: int, seed: int
) -> list[list[Target]]:
    with store.read() as db:
        shelf, known = documents.shelf(db, dataset.id).in_eras(), eras.listed(db, dataset.id)
        if not shelf.tokens.sum():
            return [[] for _ in bands]
        lemmas = words.lemma_counts(db, dataset.id)
        share = shelf.tokens.sum() / documents.shelf(db, dataset.id, every=True).tokens.sum()
    expected = share * np.array([total for _, total, _ in lemmas], float)

    def nouns(band: Band) -> Iterator[str]:
        distances = _distance(expected, band)
        for _, rows in groupby(np.argsort(distances), distances.__getitem__):
            tied = sorted((lemmas[row] for row in rows), key=lambda row: stable_hash(seed, row[0]))
            yield from (
                name for name, _, tag in tied if is_common_noun(name, tag, dataset.language)
            )

    candidates = [[*islice(nouns(band), _CANDIDATES_EACH * count)] for band in bands]
    names = sorted({name for own in candidates for name in own})
    patterns = [word_pattern(name, dataset.language) for name in names]
    with store.read() as db:
        searched = zip(names, searching.find(db, dataset, patterns, shelf), strict=True)
    found = {n: hits for n, hits in searched if shelf.per_era(hits, len(known))[[0, -1]].all()}
    chosen = []
    for band, own in zip(bands, candidates, strict=True):
        own = [name for name in own if name in found]
        distances = _distance(np.array([len(found[name]) for name in own]), band)
        nearest = [own[row] for row in np.argsort(distances, kind="stable")[:count]]
        chosen.append([_control(dataset, name) for name in nearest])
    kept = [*dict.fromkeys(target for own in chosen for target in own)]
    keep(store, shelf, kept, [shelf.sample(found[target.name], _USES, seed) for target in kept])
    return chosen


def _distance(counts: np.ndarray, band: Band) -> np.ndarray:
    """The factor by which each frequency misses the band, or 1."""
    return np.maximum(band[0] / counts, (counts + 0.5) / band[1]).clip(1)


def _control(dataset: Dataset, name: str) -> Target:
    return Target(target_id(dataset, name, "control"), dataset.id, name, role="control")
