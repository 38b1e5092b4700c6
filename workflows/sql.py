"""Read-only SQL over documented views, which show the same numbers as the listings."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, fields
from typing import Any

lazy import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.table import Table
from sensedrift.store import datasets, queries
from sensedrift.store.database import Connection, Store
from sensedrift.workflows.scores import ScoreRow, overview
lazy from sensedrift.workflows.senses import edited_columns

VIEWS = {
    "study_targets": "Each target with its modifier and head.",
    "study_eras": "The eras, earliest first.",
    "study_documents": "The corpus's documents, each with its era.",
    "study_uses": "Every use, with its sense in the target's latest run after your edits.",
    "study_scores": "What `scores` lists: the latest results, first era against last.",
    "study_run_scores": "The scores of every run and every pair of eras, before your edits.",
    "study_runs": "Each run's settings and library versions, as JSON.",
    "study_judgments": "People's judgments of pairs of uses.",
    "study_bookmarks": "Bookmarks and notes. A note on a target has no id.",
}


class Queries:
    """One at a time, which another thread can stop."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._db: Connection | None = None
        self._stopped = False

    def run(self, sql: str) -> Table:
        named = queries.named_in(sql)
        worked_out = {"listed_scores": _scores(self._store)} if "study_scores" in named else {}
        with self._store.read() as db:
            if "study_uses" in named:
                worked_out["edited_senses"] = _edited_senses(db)
            self._db = db
            if self._stopped:
                raise SensedriftError("The query was stopped.")
            return queries.run(db, sql, worked_out)

    def stop(self) -> None:
        self._stopped = True
        if self._db:
            queries.interrupt(self._db)


def query(store: Store, sql: str) -> Table:
    """Run one SELECT. `views` lists the documented views; the store's own tables work too."""
    running = Queries(store)
    with ThreadPoolExecutor(1) as aside:  # DuckDB heeds Ctrl-C only between a query's tasks.
        try:
            return aside.submit(running.run, sql).result()
        finally:
            running.stop()


def views(store: Store) -> Table:
    """The documented views and their columns."""
    rows = [
        (name, meaning, query(store, f"SELECT * FROM {name} LIMIT 0").columns)
        for name, meaning in VIEWS.items()
    ]
    return Table("Views", ("view", "holds", "columns"), rows)


def _scores(store: Store) -> dict[str, Any]:
    with store.read() as db:
        names = [dataset.name for dataset in datasets.listed(db)]
    rows = [(name, *astuple(row)) for name in names for row in overview(store, dataset=name).rows]
    columns = ["dataset", *(field.name for field in fields(ScoreRow))]
    return {name: [row[place] for row in rows] for place, name in enumerate(columns)}


def _edited_senses(db: Connection) -> dict[str, Any]:
    found = [edited_columns(db, *key)[0] for key in queries.edited_targets(db)]
    none = np.zeros(0, np.int64)
    return {
        "use_id": np.concatenate([none, *(uses.id for uses in found)]),
        "sense": np.concatenate([none, *(uses.sense for uses in found)]),
    }
