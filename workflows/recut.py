"""Finer or coarser senses from the dendrograms that a run has kept."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Target, Use
from sensedrift.core.senses.edits import UNASSIGNED, Edit
from sensedrift.core.senses.induce import Dendrogram, cut, typicality
from sensedrift.store import edits, joint, parts, results, runs, scores, uses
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
    It counts as an edit, and later runs keep it unless they are given a granularity.
    """
    if not step:
        raise SensedriftError("A step of 0 changes nothing.", "Give 1 for finer, -1 for coarser.")
    with store.write() as db:
        chosen = select(db, target, dataset, run)
        old, key = chosen.needed_run, chosen.target.id
        now = results.cuts(db, old.id).get(key, old.settings.granularity)
        granularity = _next_cut(_dendrogram(db, old, key), now, step)
        edits.add(db, key, Edit("cut", [], str(granularity)))
        return _as_run(db, old, chosen.target, granularity, granularity)


def cut_back(db: Connection, run: Run, target: Target) -> None:
    """Once a cut is undone: to the one before it, or to the granularity that was run."""
    if target.id in results.cuts(db, run.id):
        ran = {record.id: record.settings.granularity for record in runs.listed(db, run.dataset)}
        cut = edits.cuts(db).get(target.id)
        _as_run(db, run, target, ran.get(run.cut_from or run.id, 0) if cut is None else cut, cut)


def overtake_cuts(db: Connection, run: Run, targets: Sequence[Target]) -> None:
    """A cut of an older result, made while this run was under way, would hide the new one."""
    later = [record for record in runs.listed(db, run.dataset) if record.id > run.id]
    stale = {record.id for record in later if record.cut_from and record.cut_from < run.id}
    latest, chosen = scores.summaries(db, [record.id for record in later], None), edits.cuts(db)
    for target in targets:
        if (summary := latest.get(target.id)) and summary.run_id in stale:
            if results.arrays(db, run.id, target.id, "dendrogram"):
                cut = None if run.settings.granularity else chosen.get(target.id)
                _as_run(db, run, target, cut or run.settings.granularity, cut)
            else:
                for number in stale.intersection(results.runs_of(db, target.id)):
                    runs.delete(db, number)


def _as_run(db: Connection, old: Run, target: Target, granularity: int, cut: int | None) -> Run:
    """`cut` is the granularity again if the user chose it for this target."""
    result = _cut_again(db, old, target.id, _dendrogram(db, old, target.id), granularity)
    settings = replace(old.settings, granularity=granularity)
    made = old.eras, [target.name], old.revision, old.versions, old.cut_from or old.id
    new = runs.add(db, old.dataset, settings, *made)
    for note in old.notes:
        runs.note(db, new.id, note)
    runs.set_background(db, new.id, runs.background(db, old.id) or [])
    joint.copy_arrays(db, old.id, new.id)
    results.save(db, new.id, [replace(result, cut=cut)])
    later = results.assignments(db, old.id, target.id, later=True)
    results.extend(db, new.id, target.id, _following(later, result.assignments))
    if similarities := parts.of_target(db, old.id, target.id):
        parts.replace(db, new.id, target, similarities, parts.corpus_then(db, old.id, target))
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
            # Of the heights that give these senses, the most ordinary is the one to keep.
            senses, ordinary = (
                cut(tree, granularity),
                range(0, granularity, 1 if granularity > 0 else -1),
            )
            return next((g for g in ordinary if np.array_equal(cut(tree, g), senses)), granularity)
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
    return Result(target_id, fingerprint, new, vectors, keys, rescored, asdict(tree))


def _following(later: Assignments, clustered: Assignments) -> Assignments:
    """Uses that were assigned after clustering go where their anchors go."""
    sense_of = dict(zip(clustered.use_ids, clustered.senses, strict=True))
    senses: Sequence[int] = [
        sense if sense == UNASSIGNED else sense_of[anchor]
        for sense, anchor in zip(later.senses, later.anchors, strict=True)
    ]
    return replace(later, senses=senses)
