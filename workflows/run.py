"""`run`: from targets to senses and change scores."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import metadata
from typing import Any

from sensedrift.core.errors import SensedriftError
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Dataset, Target
from sensedrift.core.settings import RunSettings
from sensedrift.core.vectors.models import Model, default_model, locate
from sensedrift.store import datasets, documents, eras, results, runs, uses
from sensedrift.store import targets as stored_targets
from sensedrift.store.database import Connection, Store
from sensedrift.store.runs import Run
from sensedrift.workflows import assign, controls
from sensedrift.workflows.recipes import recipe_for
from sensedrift.workflows.recipes.contract import Context, Recipe
from sensedrift.workflows.recut import overtake_cuts
lazy from sensedrift.core.vectors.pieces import unreadable

_LIBRARIES = ("sensedrift", "numpy", "scipy", "tokenizers", "torch", "transformers")
_MOST_NAMED = 10
_UNADAPTED = (
    "{} is not adapted to this corpus, as the paper's model was. `sensedrift adapt` makes one."
)
_OWN_CUTS = "Targets that you cut finer or coarser keep that cut, while --granularity is 0."


def run(
    store: Store,
    /,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    progress: Progress = silent,
    **options: Any,
) -> Run:
    """Find senses and scores for these targets, or for all.

    `options` are those of the command: recipe, model, per_era, granularity, controls, seed, device
    and precision; and for the paper's recipe text, vectors, mode, clustering, k and max_uses.
    An interrupted run with the same targets and settings is taken up where it stopped.
    """
    settings = RunSettings(**options)
    with store.read() as db:
        home = datasets.choose(db, dataset)
        chosen = stored_targets.choose(db, home, targets)
    progress("fetching the model", 0, 0)
    model = locate(settings.model or default_model(home.language))
    settings = replace(settings, model=model.name)
    if settings.parts.vectors != "random" and (lost := unreadable(model, [t.name for t in chosen])):
        raise SensedriftError(
            f"{model.name} cannot read the letters of {', '.join(lost[:_MOST_NAMED])}.",
            f"Name other targets, or another model: --model {default_model('und')}.",
        )
    with store.write() as db:
        record = _open(db, home, settings, [t.name for t in chosen] if targets else [], model)
    context = Context(store, record, model, progress)
    try:
        recipe = recipe_for(context)
        _complete(context, recipe, chosen)
        assign.for_edits(store, recipe, record, chosen, progress)
        matched = controls.matched(context, chosen)
        _complete(context, recipe, [*{word: None for words in matched.values() for word in words}])
    except Exception:
        _forget_if_empty(store, record)
        raise
    with store.write() as db:
        controls.rank(db, record, matched)
        if any(results.cuts(db, record.id).values()):
            runs.note(db, record.id, _OWN_CUTS)
        runs.finish(db, record.id)
        overtake_cuts(db, record, chosen)
        return runs.choose(db, home, record.id)


def _open(
    db: Connection, dataset: Dataset, settings: RunSettings, names: list[str], model: Model
) -> Run:
    current = tuple(eras.listed(db, dataset.id))
    restriction = documents.restriction_notes(db, dataset.id)
    asked = (settings, current, tuple(names), model.revision, restriction)
    # Only the latest: the results of an older run would stay hidden behind newer ones.
    for last in [run for run in runs.listed(db, dataset) if not run.cut_from][-1:]:
        then = (last.settings, last.eras, last.targets, last.revision, last.restriction)
        if not last.finished and then == asked:
            return last
    versions = {name: metadata.version(name) for name in _LIBRARIES}
    record = runs.add(db, dataset, settings, current, names, model.revision, versions)
    for note in restriction:
        runs.note(db, record.id, note)
    if settings.parts.vectors in ("bert", "both") and not model.adapted:
        runs.note(db, record.id, _UNADAPTED.format(model.name))
    return record


def _complete(context: Context, recipe: Recipe, targets: Sequence[Target]) -> None:
    store, record = context.store, context.run
    with store.read() as db:
        now, done = uses.fingerprints(db, record.dataset.id), results.fingerprints(db, record.id)
    if missing := [target for target in targets if done.get(target.id) != now.get(target.id, 0)]:
        for batch in recipe.results(missing, now):
            with store.write() as db:
                runs.choose(db, record.dataset, record.id)  # fails if it was deleted meanwhile
                results.save(db, record.id, batch)


def _forget_if_empty(store: Store, record: Run) -> None:
    """Settings that fail, such as a missing device, must not become the run that `r` repeats."""
    with store.write() as db:
        if not results.fingerprints(db, record.id):
            runs.delete(db, record.id)
