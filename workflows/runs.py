"""The history of runs, and clearing it."""

import shlex
from datetime import UTC

from sensedrift.core.table import Table
from sensedrift.store import datasets, results, runs
from sensedrift.store.database import Store
from sensedrift.store.runs import Run
lazy from sensedrift.store import embeddings

_COLUMNS = ("run", "started", "status", "recipe", "model", "targets", "eras", "command")


def history(store: Store, *, dataset: str | None = None) -> list[Run]:
    """Oldest first."""
    with store.read() as db:
        return runs.listed(db, datasets.choose(db, dataset))


def table(store: Store, *, dataset: str | None = None) -> Table:
    """Every run, with the command that repeats it."""
    with store.read() as db:
        listed = runs.listed(db, datasets.choose(db, dataset))
        sizes = results.target_counts(db)
    rows = [
        (
            run.id,
            run.created.replace(tzinfo=UTC).astimezone().strftime("%Y-%m-%d %H:%M"),
            "unfinished" if not run.finished else "cut" if run.cut_from else "finished",
            run.settings.recipe,
            run.settings.model,
            sizes.get(run.id, 0),
            [era.label for era in run.eras],
            shlex.join(["sensedrift", *run.argv]),
            run.revision,
            [f"{name} {version}" for name, version in run.versions.items()],
        )
        for run in listed
    ]
    notes = [f"Run {run.id}: {' '.join(run.restriction)}" for run in listed if run.restriction]
    return Table("Runs", (*_COLUMNS, "revision", "versions"), rows, notes)


def delete(store: Store, run: int, *, dataset: str | None = None) -> None:
    """Delete a run and its results. Edits stay, and so do cached vectors until `prune`."""
    with store.write() as db:
        runs.delete(db, runs.choose(db, datasets.choose(db, dataset), run).id)


def prune(store: Store, *, everything: bool = False) -> int:
    """Delete the cached vectors that no run rests on, or all, and return their number."""
    with store.write() as db:
        return embeddings.clear(db) if everything else embeddings.prune(db)
