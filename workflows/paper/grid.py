"""`grid`: the compound paper's experiment, three kinds of vector in each of five modes."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from sensedrift.core.errors import SensedriftError
from sensedrift.core.parts import MODES
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Dataset, Target
from sensedrift.core.settings import RunSettings
from sensedrift.core.vectors.models import default_model, locate
from sensedrift.store import datasets, joint, results, runs, uses
from sensedrift.store import eras as stored_eras
from sensedrift.store import targets as stored_targets
from sensedrift.store.database import Connection, Store
from sensedrift.store.runs import Run
from sensedrift.workflows.paper.sample import NoCompanions, draw
from sensedrift.workflows.paper.sharing import sharing
from sensedrift.workflows.paper.tables import VECTORS, Experiment, experiment
from sensedrift.workflows.run import run
from sensedrift.workflows.wug.reading import read_words


def grid(
    store: Store,
    /,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    clusters: str | None = None,
    eras: Sequence[str] | None = None,
    progress: Progress = silent,
    **options: Any,
) -> Experiment:
    """Run every configuration that is not up to date, and return the paper's tables.

    `options` are those of `run`. Modes that have no words to add are left out.
    """
    if fixed := sorted({"recipe", "vectors", "mode", "clustering"} & options.keys()):
        raise SensedriftError(f"A grid sets `{fixed[0]}` itself.", "Leave it out, or use `run`.")
    with store.read() as db:
        home = datasets.choose(db, dataset)
        compounds = stored_targets.choose(db, home, targets)
        read_words(db, targets, dataset, clusters).pair(
            eras
        )  # A misspelling fails before the work.
    settings = RunSettings("paper", **options)
    model = locate(settings.model or default_model(home.language))
    settings = replace(settings, model=model.name)
    cells: list[Run] = []
    with sharing():
        for cell in _cells(
            store, home, compounds, bool(targets), settings, model.revision, progress
        ):
            cells.append(cell)
            with store.write() as db:
                joint.set_grid(db, home.id, [run.id for run in cells])
    progress("evaluating", 0, 0)
    return experiment(store, cells, clusters, eras)


def _cells(
    store: Store,
    dataset: Dataset,
    compounds: Sequence[Target],
    named: bool,
    settings: RunSettings,
    revision: str,
    progress: Progress,
) -> Iterator[Run]:
    names = sorted(target.name for target in compounds if named)
    for number, mode in enumerate(MODES):
        try:
            sample = draw(store, dataset, compounds, replace(settings, mode=mode), progress)
        except NoCompanions:
            continue
        for place, vectors in enumerate(VECTORS, number * len(VECTORS) + 1):
            wanted = replace(settings, mode=mode, vectors=vectors)
            with store.read() as db:
                found = _current(db, dataset, wanted, names, revision, set(sample.use_ids))
            report = _labelled(progress, f"{place}/{len(MODES) * len(VECTORS)} {vectors}, {mode}")
            yield found or run(
                store, names, dataset=dataset.name, progress=report, **asdict(wanted)
            )


def _labelled(progress: Progress, label: str) -> Progress:
    return lambda stage, done, total: progress(f"{label}: {stage}", done, total)


def _current(
    db: Connection,
    dataset: Dataset,
    settings: RunSettings,
    names: Sequence[str],
    revision: str,
    sample: set[int],
) -> Run | None:
    """A finished run that a new one would only repeat."""
    asked = settings, tuple(stored_eras.listed(db, dataset.id)), tuple(names), revision
    now = uses.fingerprints(db, dataset.id)
    expected = {t.id: now.get(t.id, 0) for t in stored_targets.choose(db, dataset, names)}
    corpus = joint.corpus_fingerprint(db, dataset.id)
    for old in reversed(runs.listed(db, dataset)):
        if old.finished and (old.settings, old.eras, old.targets, old.revision) == asked:
            rested_on = results.fingerprints(db, old.id), *joint.basis(db, old.id)
            changed = any(key == old.id for key, _ in stored_targets.with_changed_families(db))
            return old if rested_on == (expected, corpus, sample) and not changed else None
    return None
