"""Runs: what was asked for, with which model and libraries."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Dataset, Era
from sensedrift.core.settings import RunSettings
from sensedrift.store import documents, parts
from sensedrift.store.database import Connection, scalar, staged, tables_with


@dataclass(frozen=True)
class Run:
    """Times are in UTC. `finished` is None while it runs and after an interruption.

    A run that only cuts one target finer or coarser has the run that it rests on in `cut_from`.
    """

    id: int
    dataset: Dataset
    settings: RunSettings
    eras: tuple[Era, ...]
    targets: tuple[str, ...]
    revision: str
    versions: Mapping[str, str]
    notes: tuple[str, ...]
    created: datetime
    finished: datetime | None
    cut_from: int | None

    @property
    def era_names(self) -> list[str | None]:
        """A data set with no eras counts as one era with no name."""
        return [*(era.name for era in self.eras)] or [None]

    @property
    def restriction(self) -> list[str]:
        """The notes on the genres and authors that counted when it began."""
        return [note for note in self.notes if note.startswith(documents.RESTRICTED)]

    @property
    def argv(self) -> list[str]:
        return self.settings.argv(self.targets, self.dataset.name)


def listed(db: Connection, dataset: Dataset) -> list[Run]:
    """Oldest first."""
    rows = db.execute(
        "SELECT id, settings, eras, targets, revision, versions, notes, created, finished, "
        "cut_from FROM runs WHERE dataset_id = ? ORDER BY id",
        [dataset.id],
    )
    return [
        Run(
            number,
            dataset,
            RunSettings(**json.loads(settings)),
            tuple(Era(**era) for era in json.loads(eras)),
            tuple(targets),
            revision,
            json.loads(versions),
            tuple(notes),
            *rest,
        )
        for number, settings, eras, targets, revision, versions, notes, *rest in rows.fetchall()
    ]


def choose(db: Connection, dataset: Dataset, number: int | None) -> Run:
    """That run, or the latest. One that was stopped, or a cut of one target, is the last resort."""
    if found := [run for run in listed(db, dataset) if number in (None, run.id)]:
        return max(found, key=lambda run: (bool(run.finished), not run.cut_from, run.id))
    if number is None:
        raise SensedriftError("Nothing has been run yet.", "Start with `sensedrift run`.")
    raise SensedriftError(
        f"The data set '{dataset.name}' has no run {number}.", "`sensedrift runs` lists them."
    )


def add(
    db: Connection,
    dataset: Dataset,
    settings: RunSettings,
    eras: Sequence[Era],
    targets: Sequence[str],
    revision: str,
    versions: Mapping[str, str],
    cut_from: int | None = None,
) -> Run:
    # Counted apart from the table, so that a deleted run's number is never given again.
    number = 1 + (scalar(db, "SELECT value::INTEGER FROM meta WHERE key = 'last_run'") or 0)
    db.execute("DELETE FROM meta WHERE key = 'last_run'")
    db.execute("INSERT INTO meta VALUES ('last_run', ?)", [str(number)])
    described = [json.dumps(asdict(settings)), json.dumps([asdict(era) for era in eras])]
    db.execute(
        "INSERT INTO runs (id, dataset_id, settings, eras, targets, revision, versions, cut_from) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [number, dataset.id, *described, list(targets), revision, json.dumps(versions), cut_from],
    )
    return choose(db, dataset, number)


def note(db: Connection, run_id: int, text: str) -> None:
    """Something that whoever reads this run's results should know."""
    db.execute(
        "UPDATE runs SET notes = list_append(notes, $2) WHERE id = $1 AND NOT contains(notes, $2)",
        [run_id, text],
    )


def set_background(db: Connection, run_id: int, keys: Sequence[Sequence[int]]) -> None:
    with staged(db, "incoming", {"keys": [keys]}):
        db.execute(
            "UPDATE runs SET background = (SELECT keys FROM incoming) WHERE id = ?", [run_id]
        )


def background(db: Connection, run_id: int) -> list[list[int]] | None:
    """Its embeddings' keys, by view. None if there is none, or if they have left the cache."""
    return scalar(
        db,
        "SELECT background FROM runs WHERE id = $1 AND NOT EXISTS ("
        "SELECT unnest(flatten(background)) FROM runs WHERE id = $1 "
        "EXCEPT SELECT key FROM embeddings)",
        run_id,
    )


def finish(db: Connection, run_id: int) -> None:
    db.execute("UPDATE runs SET finished = make_timestamp(epoch_us(now())) WHERE id = ?", [run_id])


def delete(db: Connection, run_id: int) -> None:
    parts.forget_corpus(db, scalar(db, "SELECT dataset_id FROM runs WHERE id = ?", run_id), run_id)
    for table in tables_with(db, "run_id"):
        db.execute(f'DELETE FROM "{table}" WHERE run_id = ?', [run_id])
    db.execute("DELETE FROM runs WHERE id = ?", [run_id])
