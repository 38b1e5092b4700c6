"""Finer or coarser senses from the dendrograms that a run has kept."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Use
from sensedrift.core.senses.edits import UNASSIGNED
from sensedrift.core.senses.induce import Dendrogram, cut, typicality
from sensedrift.store import joint, results, runs, scores, uses
from sensedrift.store.database import Connection, Store
from sensedrift.store.results import Assignments, Result
from sensedrift.store.runs import Run
from sensedrift.workflows.selection import select
from sensedrift.workflows.sense_scores import with_senses

_FURTHEST = 60


def recut(
    store: Store, target: str, step: int, *, dataset: str | None = None, run: int | None = None
) -> Run:
    """A new run of one target with more senses, or fewer if `step` is negative. It needs no model.

    The granularity moves by `step`, and on from there until the number of senses does change.
    Later runs keep it for this target, unless they are given a granularity.
    """
    with store.change() as db:
        chosen = select(db, target, dataset, run)
        old, target_id = chosen.needed_run, chosen.target.id
        tree = _dendrogram(db, old, target_id)
        now = results.cuts(db, old.id).get(target_id, old.settings.granularity)
        granularity = _next_cut(tree, now, step)
        settings = replace(old.settings, granularity=granularity)
        result = _cut_again(db, old, target_id, tree, granularity)
        made = old.eras, [chosen.target.name], old.revision, old.versions, old.cut_from or old.id
        new = runs.add(db, old.dataset, settings, *made)
        for note in old.notes:
            runs.note(db, new.id, note)
        runs.set_background(db, new.id, runs.background(db, old.id) or [])
        joint.copy_arrays(db, old.id, new.id)
        results.save(db, new.id, [result])
        later = results.assignments(db, old.id, target_id, later=True)
        results.extend(db, new.id, target_id, _following(later, result.assignments))
        runs.finish(db, new.id)
        return runs.choose(db, old.dataset, new.id)


def _dendrogram(db: Connection, run: Run, target_id: int) -> Dendrogram:
    if not (tree := results.arrays(db, run.id, target_id, "dendrogram")):
        raise SensedriftError(
            f"Run {run.id} kept no dendrogram of this target.",
            "Only senses that the sense recipe found, in a target with uses, can be cut again.",
        )
    return Dendrogram(**tree)


def _next_cut(tree: Dendrogram, start: int, step: int) -> int:
    direction, now = 1 if step > 0 else -1, cut(tree, start).max()
    for granularity in range(start + step, start + step + direction * _FURTHEST, direction):
        if (cut(tree, granularity).max() - now) * direction > 0:
            return granularity
    raise SensedriftError(
        f"No cut gives this target {'more' if step > 0 else 'fewer'} senses.",
        "You can still split and merge its senses yourself.",
    )


def _cut_again(
    db: Connection, run: Run, target_id: int, tree: Dendrogram, granularity: int
) -> Result:
    senses = cut(tree, granularity)
    vectors = results.arrays(db, run.id, target_id, "vectors")["vectors"].astype(np.float32)
    old = results.assignments(db, run.id, target_id)
    new = replace(old, senses=senses.tolist(), typicality=typicality(vectors, senses).tolist())
    # As the run saw them: since then, a use may have changed its era or left the study.
    found = {use.id: use for use in uses.by_id(db, old.use_ids)}
    then = [
        replace(found.get(key) or Use(key, target_id, str(key), "", 0, 0), era=era)
        for key, era in zip(old.use_ids, old.eras, strict=True)
    ]
    rescored = [
        with_senses(score, then, senses, run.settings.seed)
        for score in scores.of_run(db, run.id, [target_id])[target_id]
    ]
    fingerprint = results.fingerprints(db, run.id)[target_id]
    keys = results.keys(db, run.id, target_id)
    return Result(target_id, fingerprint, new, vectors, keys, rescored, asdict(tree), granularity)


def _following(later: Assignments, clustered: Assignments) -> Assignments:
    """Uses that were assigned after clustering go where their anchors go."""
    sense_of = dict(zip(clustered.use_ids, clustered.senses, strict=True))
    senses: Sequence[int] = [
        sense if sense == UNASSIGNED else sense_of[anchor]
        for sense, anchor in zip(later.senses, later.anchors, strict=True)
    ]
    return replace(later, senses=senses)
