"""Removing targets, corpora and whole data sets."""

from collections.abc import Sequence

from sensedrift.store import documents, runs, segments
from sensedrift.store.database import Connection, scalar
from sensedrift.store.revisions import CHERISHED
from sensedrift.store.uses import id_set

_CORPUS_TABLES = ("corpus_files", "words", "postings", "restrictions")
_OWN_WORK = {
    "judgments": "judgments",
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


def own_work(db: Connection, dataset_id: int) -> dict[str, int]:
    """How much the data set holds that no import of a corpus and no run could bring back."""
    owned = "WHERE target_id IN (SELECT id FROM targets WHERE dataset_id = ?)"
    counts = {
        name: scalar(db, f"SELECT count(*) FROM {table} {owned}", dataset_id)
        for table, name in _OWN_WORK.items()
    }
    query = "SELECT count(*) FROM documents WHERE dataset_id = ? AND (corrected OR left_out)"
    counts["corrections of documents"] = scalar(db, query, dataset_id)
    return {name: count for name, count in counts.items() if count}


def remove_targets(db: Connection, ids: Sequence[int], *, everything: bool) -> None:
    """Short of `everything`, uses that people worked on stay, unseen, to follow edited files."""
    chosen = f"target_id IN {id_set(ids)}"
    db.execute(f"DELETE FROM uses u WHERE {chosen} AND {CHERISHED} IS NOT true")
    for table in _tables_with(db, "target_id") if everything else ():
        db.execute(f'DELETE FROM "{table}" WHERE {chosen}')
    db.execute(f"DELETE FROM targets WHERE id IN {id_set(ids)}")


def remove_corpus(db: Connection, dataset_id: int) -> None:
    documents.delete(db, _ids(db, "documents", dataset_id))
    segments.forget_encodings(db, dataset_id)
    for table in _CORPUS_TABLES:
        db.execute(f"DELETE FROM {table} WHERE dataset_id = ?", [dataset_id])


def remove_dataset(db: Connection, dataset_id: int) -> None:
    for run in _ids(db, "runs", dataset_id):
        runs.delete(db, run)
    remove_targets(db, _ids(db, "targets", dataset_id), everything=True)
    for table in _tables_with(db, "dataset_id"):
        db.execute(f'DELETE FROM "{table}" WHERE dataset_id = ?', [dataset_id])
    segments.forget_encodings(db, dataset_id)
    db.execute("DELETE FROM datasets WHERE id = ?", [dataset_id])


def _ids(db: Connection, table: str, dataset_id: int) -> list[int]:
    rows = db.execute(f"SELECT id FROM {table} WHERE dataset_id = ?", [dataset_id])
    return [key for (key,) in rows.fetchall()]


def _tables_with(db: Connection, column: str) -> list[str]:
    rows = db.execute(
        "SELECT table_name FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid) "
        "WHERE column_name = ?",
        [column],
    )
    return [name for (name,) in rows.fetchall()]
