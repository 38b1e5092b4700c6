"""Removing targets, corpora and whole data sets."""

import json
from collections.abc import Sequence

from sensedrift.core.records import Target
from sensedrift.store import documents, runs
from sensedrift.store.database import Connection, scalar, tables_with
from sensedrift.store.marks import Mark
from sensedrift.store.revisions import WORKED_ON
from sensedrift.store.uses import id_set

_CORPUS_TABLES = ("corpus_files", "words", "postings", "restrictions")
_ANNOTATION = {"judgments": "judgments", "planned_pairs": "pairs put up for judging"}
_OWN_WORK = {
    "sense_edits": "corrections of senses",
    "bookmarks": "bookmarks and notes",
    "excluded_uses": "excluded uses",
}


def has_imports(db: Connection, target_id: int) -> bool:
    return scalar(
        db,
        "SELECT $1 IN (SELECT target_id FROM uses WHERE spelling IS NULL) "
        "OR $1 IN (SELECT target_id FROM judgments)",
        target_id,
    )


def own_work(db: Connection, dataset_id: int, *, annotation: bool) -> dict[str, int]:
    """How much the data set holds that no import of a corpus and no run could bring back."""
    owned = f"WHERE target_id IN {id_set(_target_ids(db, dataset_id))}"
    counts = {
        name: scalar(db, f"SELECT count(*) FROM {table} {owned}")
        for table, name in ((_ANNOTATION if annotation else {}) | _OWN_WORK).items()
    }
    query = "SELECT count(*) FROM documents WHERE dataset_id = ? AND (corrected OR left_out)"
    counts["corrections of documents"] = scalar(db, query, dataset_id)
    return {name: count for name, count in counts.items() if count}


def remove_targets(db: Connection, targets: Sequence[Target], *, everything: bool) -> None:
    """Short of `everything`, all stays that is needed to give back people's work on them."""
    for target in targets:
        parts = json.dumps([] if everything else [target.modifier, target.head])
        Mark.REMOVED.put(db, target.dataset_id, [target.id], parts)
    _remove_targets(db, [target.id for target in targets], everything)


def _remove_targets(db: Connection, ids: Sequence[int], everything: bool) -> None:
    chosen = f"target_id IN {id_set(ids)}"
    db.execute(f"DELETE FROM uses WHERE {chosen} AND target_id NOT IN {WORKED_ON}")
    for table in tables_with(db, "target_id") if everything else ():
        db.execute(f'DELETE FROM "{table}" WHERE {chosen}')
    db.execute(f"DELETE FROM targets WHERE id IN {id_set(ids)}")


def removed_parts(db: Connection, dataset_id: int) -> dict[int, list[str | None]]:
    """By id, the modifier and the head that targets had when they were removed, unless by force."""
    return {
        int(key): json.loads(parts) for key, parts in Mark.REMOVED.found(db, dataset_id).items()
    }


def remove_corpus(db: Connection, dataset_id: int) -> None:
    documents.delete(db, _ids(db, "documents", dataset_id))
    for mark in {*Mark} - {Mark.REMOVED, Mark.COMPARED}:
        mark.clear(db, dataset_id)
    for table in _CORPUS_TABLES:
        db.execute(f"DELETE FROM {table} WHERE dataset_id = ?", [dataset_id])


def remove_dataset(db: Connection, dataset_id: int) -> None:
    for run in _ids(db, "runs", dataset_id):
        runs.delete(db, run)
    _remove_targets(db, _target_ids(db, dataset_id), everything=True)
    for table in tables_with(db, "dataset_id"):
        db.execute(f'DELETE FROM "{table}" WHERE dataset_id = ?', [dataset_id])
    for mark in Mark:
        mark.clear(db, dataset_id)
    db.execute("DELETE FROM datasets WHERE id = ?", [dataset_id])


def _target_ids(db: Connection, dataset_id: int) -> list[int]:
    return [*_ids(db, "targets", dataset_id), *removed_parts(db, dataset_id)]


def _ids(db: Connection, table: str, dataset_id: int) -> list[int]:
    rows = db.execute(f"SELECT id FROM {table} WHERE dataset_id = ?", [dataset_id])
    return [key for (key,) in rows.fetchall()]
