"""Compositionality by era: how like its modifier and its head a compound is used."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.evaluation.ratings import Rating
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Target
from sensedrift.core.senses.geometry import unit
from sensedrift.core.table import Table
from sensedrift.store import documents, parts, ratings, results, uses
from sensedrift.store.database import Connection, Store
from sensedrift.store.parts import PartSimilarity
from sensedrift.store.runs import Run
from sensedrift.workflows.selection import MIXED, mixed, warnings, with_results
lazy from sensedrift.core.evaluation.measures import spearman
lazy from sensedrift.workflows.corpus.companions import constituents, parts_of
lazy from sensedrift.workflows.recipes import Recipes
lazy from sensedrift.workflows.recipes.sample import sampled_uses

_USES = 20  # of a constituent in each era
_COLUMNS = ("target", "era", "modifier", "head", "to_modifier", "to_head", "n_modifier", "n_head")


def measure(
    store: Store,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    run: int | None = None,
    progress: Progress = silent,
) -> Table:
    """Embed the constituents' own uses where that is still to do, and list the similarities."""
    compounds, recipes = _compounds(store, targets, dataset, run), Recipes(store)
    with store.read() as db:
        corpus = documents.state(db, compounds[0][1].dataset.id)
        due = [(target, ran) for target, ran in compounds if not _stored(db, target, ran, corpus)]
        for target, record in due:
            if warnings(db, record, target):  # Its parts would be sampled under other eras.
                raise SensedriftError(
                    f"The result of '{target.name}' is out of date with the eras or its uses.",
                    "Run it again first.",
                )
    wanted = dict.fromkeys(parts_of(target for target, _ in due), 0)
    stored = constituents(store, due[0][1].dataset, wanted, progress) if due else {}
    for done, (target, record) in enumerate(due):
        progress(f"embedding the parts of {target.name}", done, len(due))
        words = [stored[part] for part in parts_of([target]) if part in stored]
        sample = sampled_uses(store, record, words, _USES)
        with store.read() as db:
            own = results.arrays(db, record.id, target.id, "vectors")["vectors"]
            eras = np.array(results.assignments(db, record.id, target.id).eras)
            found = [uses.by_id(db, sample[word.id]) for word in words]
        similarities, keys = [], list[int]()
        groups = [*zip(words, found, strict=True)]
        for word, placed in zip(words, recipes.of(record).place(groups), strict=True):
            keys += placed.keys
            for era in record.era_names:
                rows = np.flatnonzero([use.era == era for use in placed.uses])
                value = _similarity(own[np.flatnonzero(eras == era)], placed.vectors[rows])
                similarities.append(PartSimilarity(era, word.role, word.name, len(rows), value))
        with store.write() as db:
            parts.replace(db, record.id, target, similarities, corpus)
            results.keep_keys(db, record.id, target.id, keys)
    return table(store, targets, dataset=dataset, run=run)


def table(
    store: Store,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    run: int | None = None,
) -> Table:
    """What `measure` has found so far: a row for each compound and era."""
    rows: list[tuple[Any, ...]] = []
    compounds = _compounds(store, targets, dataset, run)
    with store.read() as db:
        corpus = documents.state(db, compounds[0][1].dataset.id)
        for target, record in compounds:
            found = _stored(db, target, record, corpus)
            for era in dict.fromkeys(item.era for item in found):
                modifier, head = (item for item in found if item.era == era)
                values = modifier.similarity, head.similarity, modifier.uses, head.uses
                rows.append((target.name, era, modifier.word, head.word, *values))
        rated = ratings.of(db, [target.name for target, _ in compounds])
        names = {row[0] for row in rows}
        shown = [(target, record) for target, record in compounds if target.name in names]
        notes = [*{note for target, record in shown for note in warnings(db, record, target)}]
    notes += [MIXED] * mixed(record for _, record in shown)
    notes.append("Mean cosine of the compound's uses with the nearest use of each part outside it.")
    listed = Table("Compositionality", _COLUMNS, rows, notes)
    return replace(listed, notes=[*notes, *_agreement(listed, rated)]) if rated else listed


def _agreement(listed: Table, rated: Mapping[str, Rating]) -> Iterator[str]:
    """People rate today's compound, so each one's last era counts."""
    latest = {row["target"]: row for row in listed if row["target"] in rated}
    pairs = [(row["to_modifier"], row["to_head"]) for row in latest.values()]
    scores = {
        "modifier": [modifier for modifier, _ in pairs],
        "head": [head for _, head in pairs],
        None: [None if None in pair else sum(pair) / 2 for pair in pairs],
    }
    for side, values in scores.items():
        found = spearman(values, [rated[name].of(side) for name in latest])
        if found.rho is not None:
            yield (
                f"Spearman with ratings of the {side or 'compound'}: {found.rho:.2f} "
                f"(p = {found.p:.2g}, {found.n} compounds)."
            )


def _compounds(
    store: Store, names: Sequence[str], dataset: str | None, run: int | None
) -> list[tuple[Target, Run]]:
    found = [pair for pair in with_results(store, names, dataset, run) if _has_parts(pair[0])]
    with store.read() as db:
        if found and documents.any_in(db, found[0][1].dataset.id):
            return found
    raise SensedriftError(
        "Compositionality needs a compound with a modifier and a head, and a corpus in which "
        "to find them.",
        "`sensedrift targets` shows each target's parts.",
    )


def _has_parts(target: Target) -> bool:
    return bool(target.modifier and target.head)


def _stored(db: Connection, target: Target, run: Run, corpus: str) -> list[PartSimilarity]:
    """Nothing if the parts were corrected since, or the corpus has changed under a valid result.

    Those of an outdated result cannot be measured again, so they stay, with its warning.
    """
    found = parts.of_target(db, run.id, target.id)
    if not found or any(item.word != getattr(target, item.part) for item in found):
        return []
    current = parts.corpus_then(db, run.id, target) == corpus
    return found if current or warnings(db, run, target) else []


def _similarity(compound: np.ndarray, part: np.ndarray) -> float | None:
    """By the nearest use, since a compound draws on one sense of its part and not on their mean."""
    if not len(compound) or not len(part):
        return None
    return float((unit(compound) @ unit(part).T).max(1).mean())
