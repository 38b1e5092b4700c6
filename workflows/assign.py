"""`assign`: senses for the uses outside the clustered sample, those between the eras too."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice

import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Target
from sensedrift.core.senses.geometry import unit
from sensedrift.core.senses.induce import typicality
from sensedrift.core.senses.sampling import spread_over_time
from sensedrift.core.settings import MOST_ASSIGNED
from sensedrift.store import edits, results, runs, uses
from sensedrift.store.database import Connection, Store
from sensedrift.store.results import Assignments
from sensedrift.store.runs import Run
from sensedrift.store.uses import NOT_RUN
from sensedrift.workflows.pace import Pace
from sensedrift.workflows.parallel import shards_of
from sensedrift.workflows.recipes import Recipes
from sensedrift.workflows.recipes.contract import Placed, Recipe
from sensedrift.workflows.selection import with_results

_FIRST_CHUNK, _LARGEST_CHUNK = 128, 8_192
_PLANNED_AT_A_TURN = 16

Work = list[tuple[Target, int]]
"""Use ids, each with its target."""


@dataclass(frozen=True)
class Assigned:
    """How many uses got a sense or were found to have none, and how many the limit left."""

    uses: int
    left: int


def assign(
    store: Store,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    run: int | None = None,
    limit: int = MOST_ASSIGNED,
    progress: Progress = silent,
) -> Assigned:
    """Until each target has `limit` such uses, spread over the decades. 0 is no limit."""
    if limit < 0:
        raise SensedriftError("The limit cannot be negative.", "0 means all uses.")
    ran = with_results(store, targets, dataset, run)
    done = _assign_all(store, ran, limit, progress)
    numbers = {record.id for _, record in ran}
    roots = {record.cut_from or record.id for _, record in ran}
    latest = with_results(store, targets, dataset, None)
    # Cuts that were made meanwhile get the same uses, whose vectors are cached by now.
    cuts = [pair for pair in latest if pair[1].cut_from in roots and pair[1].id not in numbers]
    _assign_all(store, cuts, limit, progress)
    return done


def _assign_all(
    store: Store, ran: Sequence[tuple[Target, Run]], limit: int, progress: Progress
) -> Assigned:
    work: dict[int, Work] = {record.id: [] for _, record in ran}
    left = 0
    for some in shards_of(ran, _PLANNED_AT_A_TURN):
        with store.read() as db:
            for target, record in some:
                order, before = _unseen(db, target, record)
                taken = order[: max(0, limit - before)] if limit else order
                work[record.id] += [(target, use_id) for use_id in taken]
                left += len(order) - len(taken)
    done, total, recipes = 0, sum(map(len, work.values())), Recipes(store)
    for record in {record.id: record for _, record in ran if work[record.id]}.values():
        _in_chunks(store, recipes.of(record), record, work[record.id], progress, done, total)
        done += len(work[record.id])
    return Assigned(done, left)


def for_edits(
    store: Store, recipe: Recipe, run: Run, targets: Sequence[Target], progress: Progress
) -> None:
    """Edits act through the uses that they name, so those outside a new sample are assigned.

    So are the rest of the samples that they came from, lest one sense swell the shares by decade.
    """
    work: Work = []
    with store.read() as db:
        edited = edits.edited_targets(db)
        for target in (target for target in targets if target.id in edited):
            made, unseen = edits.of_target(db, target.id), _unseen(db, target, run)[0]
            known = {key for edit in made for keys in (*edit.groups, edit.others) for key in keys}
            work += [(target, key) for key in unseen if key in known]
    _in_chunks(store, recipe, run, work, progress, 0, len(work))


def _in_chunks(
    store: Store, recipe: Recipe, run: Run, work: Work, progress: Progress, done: int, total: int
) -> None:
    due, pace = iter(work), Pace(_FIRST_CHUNK, _LARGEST_CHUNK)
    while chunk := [*islice(due, pace.size)]:
        progress(f"assigning {chunk[0][0].name}", done, total)
        with pace.timing(len(chunk)):
            _assign(store, recipe, run, chunk)
        progress(f"assigning {chunk[-1][0].name}", done := done + len(chunk), total)


def waiting(store: Store, run: Run) -> int:
    """How many uses of the run's targets it has not seen."""
    with store.read() as db:
        return results.unseen(db, run.id)


def _unseen(db: Connection, target: Target, run: Run) -> tuple[list[int], int]:
    """The uses still to assign, in their order, and how many were assigned before."""
    columns = uses.columns(db, target.id, run.id)
    unseen = (columns["sense"] == NOT_RUN) & columns["sampled"].any()
    order = spread_over_time(columns["id"][unseen], columns["year"][unseen], run.settings.seed)
    return order, int((columns["anchor"] != 0).sum())


def _assign(store: Store, recipe: Recipe, run: Run, chunk: Work) -> None:
    """Several targets at once, since turns at the store would take longer than a card's work."""
    owners = {target.id: target for target, _ in chunk}
    with store.read() as db:
        runs.choose(db, run.dataset, run.id)  # fails if it was deleted meanwhile
        found = uses.by_id(db, [use_id for _, use_id in chunk])
        groups = [(owners[key], [*own]) for key, own in groupby(found, lambda use: use.target_id)]
        stored = [results.arrays(db, run.id, target.id, "vectors") for target, _ in groups]
        senses = [results.assignments(db, run.id, target.id).senses for target, _ in groups]
    placed = recipe.place(groups)
    later = [
        _placed_among(recipe, new, arrays["use_ids"], arrays["vectors"], np.array(known))
        for new, arrays, known in zip(placed, stored, senses, strict=True)
    ]
    with store.write() as db:
        runs.choose(db, run.dataset, run.id)
        for (target, _), new, assignments in zip(groups, placed, later, strict=True):
            results.extend(db, run.id, target.id, assignments)
            results.keep_keys(db, run.id, target.id, new.keys)


def _placed_among(
    recipe: Recipe, placed: Placed, ids: np.ndarray, vectors: np.ndarray, senses: np.ndarray
) -> Assignments:
    vectors = vectors.astype(np.float32)
    found = recipe.assign(placed.vectors, vectors, senses)
    nearness = unit(placed.vectors) @ unit(vectors).T
    anchors = np.where(found[:, None] == senses, nearness, nearness - 2).argmax(1)
    typical = typicality(np.vstack([vectors, placed.vectors]), np.concatenate([senses, found]))
    return Assignments(
        [use.id for use in placed.uses],
        [use.era for use in placed.uses],
        found.tolist(),
        typical[len(senses) :].tolist(),
        [()] * len(found),
        ids[anchors].tolist(),
    )
