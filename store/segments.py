"""Writing what an import has read."""

import json
from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pyarrow as pa

from sensedrift.core.arrays import ranks
from sensedrift.core.corpus.documents import Details
from sensedrift.core.corpus.index import Index, held_postings
from sensedrift.core.corpus.places import SENTENCE_BITS
from sensedrift.core.corpus.reading import Entry, File
from sensedrift.store import documents
from sensedrift.store.database import Connection, insert, scalar, staged, strings_in
from sensedrift.store.marks import Mark
from sensedrift.store.uses import id_set

_DETAILS = ("year", "title", "author", "genre", "grouping")


def add(
    db: Connection, dataset_id: int, ids: Sequence[int], entries: Sequence[Entry], index: Index
) -> list[int]:
    """Store the documents that are not there yet, and return the tokens of each of those."""
    rows = db.execute(f"SELECT id FROM documents WHERE id IN {id_set(ids)}").fetchall()
    seen = {key for (key,) in rows}
    new = []
    for key in ids:
        new.append(key not in seen)
        seen.add(key)
    if not any(new):
        return []
    segment = next_sentence(db) >> SENTENCE_BITS
    sizes = np.array([entry.sentences for entry in entries])
    starts = np.cumsum(sizes) - sizes
    tokens = np.add.reduceat(index.lengths, starts)
    listed = {
        "id": ids,
        "dataset_id": np.full(len(ids), dataset_id),
        "digest": [entry.digest for entry in entries],
        "source": [entry.file.source.label for entry in entries],
        **{name: [getattr(entry.details, name) for entry in entries] for name in _DETAILS},
        "tokens": tokens,
        "first_sentence": (segment << SENTENCE_BITS) + starts,
        "sentences": sizes,
        "pooled": [entry.pooled for entry in entries],
    }
    insert(db, "documents", pa.table(listed).filter(new))
    sentences = {
        "id": (segment << SENTENCE_BITS) + np.arange(sizes.sum()),
        "dataset_id": np.full(sizes.sum(), dataset_id),
        "document_id": np.repeat(ids, sizes),
        "position": ranks(sizes),
        **{name: index.sentences[name] for name in index.sentences.column_names},
    }
    insert(db, "sentences", pa.table(sentences).filter(np.repeat(new, sizes)))
    with staged(db, "incoming", index.words):
        db.execute(
            "INSERT INTO words BY NAME SELECT * EXCLUDE (count, places), $1 AS dataset_id "
            "FROM incoming ANTI JOIN (SELECT id FROM words WHERE dataset_id = $1) USING (id)",
            [dataset_id],
        )
        db.execute(
            "INSERT INTO postings SELECT ?, ?, id, count, places FROM incoming",
            [dataset_id, segment],
        )
    if not all(new):
        Mark.STALE.put(db, dataset_id, [segment])
    return tokens[new].tolist()


def drop_stale_places(db: Connection, dataset_id: int) -> None:
    """Those of repeated and replaced documents are never found, but would count as words."""
    if stale := Mark.STALE.found(db, dataset_id):
        shelf = documents.shelf(db, dataset_id, every=True)
        for segment in map(int, stale):
            query = f"SELECT word_id, count, places FROM postings WHERE segment = {segment}"
            held = held_postings(db.sql(query).to_arrow_table(), segment, shelf)
            db.execute("DELETE FROM postings WHERE segment = ?", [segment])
            with staged(db, "incoming", held):
                db.execute(
                    "INSERT INTO postings SELECT ?, ?, * FROM incoming", [dataset_id, segment]
                )
        Mark.STALE.clear(db, dataset_id)


def correct_details(db: Connection, stated: Mapping[int, Details], since: int) -> int:
    """Of documents from before sentence `since`: their table may come later, or be corrected.

    Returns how many have changed, letter case aside.
    """
    columns = {name: [getattr(row, name) for row in stated.values()] for name in _DETAILS}
    changes = ", ".join(f'"{name}" = coalesce(n."{name}", d."{name}")' for name in _DETAILS)
    differs = " OR ".join(
        f'(n."{name}" NOTNULL AND lower(n."{name}"::TEXT) IS DISTINCT FROM lower(d."{name}"::TEXT))'
        for name in _DETAILS
    )
    due = "n.id = d.id AND first_sentence < ?"
    types = {"id": pa.int64(), "year": pa.int32()} | dict.fromkeys(_DETAILS[1:], pa.string())
    with staged(db, "incoming", pa.table({"id": list(stated), **columns}, pa.schema(types))):
        query = f"SELECT count(*) FROM documents d, incoming n WHERE {due} AND ({differs})"
        changed = scalar(db, query, since)
        db.execute(f"UPDATE documents d SET {changes} FROM incoming n WHERE {due}", [since])
    return changed


def next_sentence(db: Connection) -> int:
    """The id of the first sentence of the next segment."""
    return scalar(db, "SELECT coalesce(max(segment), 0) + 1 FROM postings") << SENTENCE_BITS


def finished_files(db: Connection, dataset_id: int) -> dict[str, int]:
    rows = db.execute(
        "SELECT source, fingerprint FROM corpus_files WHERE dataset_id = ?", [dataset_id]
    )
    return dict(rows.fetchall())


def finish_files(db: Connection, dataset_id: int, files: Sequence[File]) -> None:
    columns = {
        "source": [file.source.label for file in files],
        "fingerprint": [file.fingerprint for file in files],
    }
    forget_files(db, dataset_id, [file.source.label for file in files])
    with staged(db, "incoming", columns):
        db.execute("INSERT INTO corpus_files SELECT ?, * FROM incoming", [dataset_id])


def forget_files(db: Connection, dataset_id: int, sources: Collection[str]) -> None:
    if sources:
        db.execute(
            "DELETE FROM corpus_files WHERE dataset_id = ? "
            f"AND source IN (SELECT {strings_in('?')})",
            [dataset_id, json.dumps([*sources])],
        )


def set_unfinished(db: Connection, dataset_id: int, since: int | None) -> None:
    forget_files(db, dataset_id, [documents.UNFINISHED])
    if since is not None:
        db.execute(
            "INSERT INTO corpus_files VALUES (?, ?, ?)", [dataset_id, documents.UNFINISHED, since]
        )
