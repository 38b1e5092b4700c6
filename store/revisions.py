"""Files that were edited, renamed or moved since their import, and users' work on their text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

lazy import numpy as np
lazy import pyarrow as pa

from sensedrift.core.corpus.documents import Details
from sensedrift.core.corpus.places import SENTENCE_BITS
from sensedrift.core.records import Use
from sensedrift.core.span import Span
from sensedrift.store import documents, results
from sensedrift.store.database import Connection, staged
from sensedrift.store.marks import Mark
from sensedrift.store.uses import ANNOTATED, id_set

WORKED_ON = (
    f"(SELECT target_id FROM uses WHERE id IN {ANNOTATED} UNION SELECT target_id FROM bookmarks "
    "UNION SELECT target_id FROM excluded_uses UNION SELECT target_id FROM sense_edits)"
)
"""The ids of the targets that have people's work on their uses."""
_RUN = "(SELECT id FROM targets WHERE role = 'target' INTERSECT SELECT target_id FROM results)"
_PLACE = (
    *("document_id", "position", "text", "start", "end"),
    *("normal_text", "normal_start", "normal_end"),
)
FEWEST_SHARED_CHARACTERS = 40  # unrelated texts share "Yes." and "Chapter 1"


class Stored(NamedTuple):
    id: int
    digest: int
    source: str
    first_sentence: int
    sentences: int
    tokens: int
    left_out: bool
    corrected: bool
    details: Details

    @property
    def worked_on(self) -> bool:
        return self.corrected or self.left_out


class Overlap(NamedTuple):
    """How many sentences of an earlier document a later one has."""

    old: Stored
    new: Stored
    sentences: int


def of_source(db: Connection, dataset_id: int, source: str) -> list[Stored]:
    return _stored(db, "dataset_id = ? AND source = ?", dataset_id, source)


def by_id(db: Connection, ids: Sequence[int]) -> list[Stored]:
    return _stored(db, f"id IN {id_set(ids)}") if ids else []


def _stored(db: Connection, condition: str, *values: object) -> list[Stored]:
    rows = db.execute(
        f'SELECT {", ".join(Stored._fields[:-1])}, year, title, author, genre, "grouping" '
        f"FROM documents WHERE {condition} ORDER BY first_sentence",
        values,
    )
    return [Stored._make((*row[:-5], Details(*row[-5:]))) for row in rows.fetchall()]


def sources_of(db: Connection, ids: Sequence[int]) -> dict[int, str]:
    return dict(
        db.execute(f"SELECT id, source FROM documents WHERE id IN {id_set(ids)}").fetchall()
    )


def rename_sources(db: Connection, dataset_id: int, names: Mapping[str, str]) -> None:
    with staged(db, "incoming", {"was": list(names), "now": list(names.values())}):
        db.execute(
            "UPDATE documents SET source = now FROM incoming WHERE dataset_id = ? AND source = was",
            [dataset_id],
        )


def set_sources(db: Connection, sources: Mapping[int, str]) -> None:
    if sources:
        with staged(db, "incoming", {"key": list(sources), "now": list(sources.values())}):
            db.execute("UPDATE documents SET source = now FROM incoming WHERE id = key")


def overlaps(
    db: Connection,
    dataset_id: int,
    since: int,
    source: str | None = None,
    gained: Sequence[int] = (),
) -> list[Overlap]:
    """Between documents from before sentence `since` and later ones, in one file or in all.

    Those that the file has `gained` from others count as its later ones. Later files of one
    document are also paired with each other, if their text is the same. The largest overlap comes
    first.
    """
    # A bare bound on ids lets DuckDB skip the other side's blocks.
    later = "id >= $2" + f" OR document_id IN {id_set(gained)}" * bool(gained)
    rows = db.execute(
        f"""
        WITH chosen AS (
            SELECT id, digest, sentences, first_sentence,
                first_sentence >= $2 OR id IN {id_set(gained)} AS new,
                count(*) OVER (PARTITION BY source) = 1 AS alone
            FROM documents
            WHERE dataset_id = $1 AND (coalesce(source = $3, true) OR id IN {id_set(gained)})
        ), texts AS NOT MATERIALIZED (
            SELECT id, document_id, hash(text) AS key, strlen(text) AS size FROM sentences
            WHERE dataset_id = $1 AND document_id IN (SELECT id FROM chosen)
                AND (SELECT bool_or(new) AND NOT bool_and(new) FROM chosen)
        ), news AS (
            SELECT key, arg_min(document_id, id) AS new, count(*) AS times FROM texts
            WHERE {later} GROUP BY 1
        ), common AS (
            SELECT document_id AS old, new, size, least(count(*), times) AS copies
            FROM texts JOIN news USING (key) WHERE NOT ({later})
            GROUP BY old, new, key, size, times
        ), shared AS (
            SELECT old, new, sum(copies)::BIGINT AS sentences FROM common
            GROUP BY 1, 2 HAVING sum(size) >= {FEWEST_SHARED_CHARACTERS}
            UNION
            SELECT o.id, n.id, o.sentences FROM chosen n JOIN (
                SELECT DISTINCT ON (digest) * FROM chosen ORDER BY first_sentence
            ) o USING (digest)
            WHERE n.new AND o.id <> n.id AND ((o.alone AND n.alone) OR ($3 NOTNULL AND NOT o.new))
        )
        FROM shared ORDER BY sentences DESC, old, new
        """,
        [dataset_id, since, source],
    ).fetchall()
    ids = list({key for row in rows for key in row[:2]})
    stored = {document.id: document for document in by_id(db, ids)}
    return [Overlap(stored[old], stored[new], shared) for old, new, shared in rows]


def analysed_otherwise(
    db: Connection, starts: Mapping[Stored, int], analyses: pa.ChunkedArray
) -> dict[Stored, bool]:
    """Of these documents, each with the place where its sentences begin among the `analyses`.

    With each, whether it has an analysis so far.
    """
    if not starts:
        return {}
    ids = np.concatenate([old.first_sentence + np.arange(old.sentences) for old in starts])
    rows = np.concatenate([start + np.arange(old.sentences) for old, start in starts.items()])
    with staged(db, "incoming", pa.table({"id": ids, "analysis": analyses.take(rows)})):
        found = db.execute(
            "SELECT document_id, count(s.analysis) > 0 FROM sentences s JOIN incoming n USING (id) "
            "WHERE s.id BETWEEN ? AND ? AND s.analysis IS DISTINCT FROM n.analysis GROUP BY 1",
            [int(ids.min()), int(ids.max())],
        ).fetchall()
    differing = dict(found)
    return {old: differing[old.id] for old in starts if old.id in differing}


def outdate_results(db: Connection, document_ids: Sequence[int]) -> None:
    query = f"SELECT id FROM uses WHERE document_id IN {id_set(document_ids)}"
    results.outdate(db, [key for (key,) in db.execute(query).fetchall()])


def supersede(db: Connection, dataset_id: int, gone: Sequence[Stored]) -> None:
    """Delete documents. Uses of targets with people's work or results wait, excluded, for a search.

    All of them wait, lest work go to an untouched sentence that only resembles its own.
    """
    ids = [document.id for document in gone]
    uncounted = db.execute(
        f"SELECT id FROM uses WHERE id IN {ANNOTATED} AND document_id IN "
        f"(SELECT id FROM documents WHERE excluded AND id IN {id_set(ids)})"
    )
    Mark.UNCOUNTED.put(db, dataset_id, [key for (key,) in uncounted.fetchall()])
    db.execute(
        'UPDATE uses u SET document_id = NULL, year = d.year, "grouping" = d."grouping", '
        f"excluded = true FROM documents d WHERE d.id = u.document_id AND d.id IN {id_set(ids)} "
        f"AND spelling IS NOT NULL AND (target_id IN {WORKED_ON} OR target_id IN {_RUN})"
    )
    documents.delete(db, ids)
    Mark.STALE.put(db, dataset_id, [document.first_sentence >> SENTENCE_BITS for document in gone])


def search_anew(db: Connection, ids: Sequence[int]) -> None:
    """Only a use that a search adds can succeed one that waits. Uses with their own work stay."""
    if ids:
        db.execute(
            f"DELETE FROM uses WHERE document_id IN {id_set(ids)} AND spelling IS NOT NULL "
            f"AND id NOT IN {ANNOTATED} AND id NOT IN (SELECT use_id FROM excluded_uses "
            "UNION SELECT use_id FROM bookmarks WHERE use_id NOTNULL)"
        )


def exclude_uncounted(db: Connection, dataset_id: int) -> None:
    """After the search: a use that outlives a document which did not count must not come to."""
    if ids := [*map(int, Mark.UNCOUNTED.found(db, dataset_id))]:
        orphans = f"id IN {id_set(ids)} AND document_id IS NULL"
        db.execute(
            f"INSERT INTO excluded_uses SELECT target_id, id FROM uses WHERE {orphans} "
            "AND id NOT IN (SELECT use_id FROM excluded_uses)"
        )
        db.execute(f"UPDATE uses SET excluded = true WHERE {orphans}")
        Mark.UNCOUNTED.clear(db, dataset_id)


def annotated(db: Connection, use_ids: Sequence[int]) -> set[int]:
    """Those that are judged or put up for judging. Sheets name them, so they keep their names."""
    query = f"SELECT id FROM uses WHERE id IN {id_set(use_ids)} AND id IN {ANNOTATED}"
    return {key for (key,) in db.execute(query).fetchall()} if use_ids else set()


def keep(db: Connection, successors: Mapping[int, Use | None]) -> None:
    """From now on these uses count as imported, each in its successor's place if it has one."""
    if not successors:
        return
    ids = id_set(list(successors))
    db.execute(f"UPDATE uses SET spelling = NULL, position = NULL WHERE id IN {ids}")
    if placed := {key: use for key, use in successors.items() if use}:
        columns = {name: [getattr(use, name) for use in placed.values()] for name in _PLACE}
        changes = ", ".join(f'"{name}" = n."{name}"' for name in _PLACE)
        with staged(db, "incoming", {"id": list(placed), **columns}):
            edited = "SELECT id FROM uses u JOIN incoming n USING (id) WHERE u.text <> n.text"
            results.outdate(db, [key for (key,) in db.execute(edited).fetchall()])
            db.execute(
                f'UPDATE uses u SET {changes}, year = NULL, "grouping" = NULL '
                "FROM incoming n WHERE u.id = n.id"
            )


def waiting(
    db: Connection, target_ids: Sequence[int]
) -> dict[int, dict[int, tuple[Span, int | None]]]:
    """By target and id, the span and the year of each use that `supersede` kept."""
    rows = db.execute(
        'SELECT target_id, id, text, start, "end", year FROM uses '
        f"WHERE target_id IN {id_set(target_ids)} AND spelling IS NOT NULL AND document_id IS NULL "
        "ORDER BY position, start, id"
    )
    found: dict[int, dict[int, tuple[Span, int | None]]] = {}
    for target, key, text, start, end, year in rows.fetchall():
        found.setdefault(target, {})[key] = Span(text, start, end), year
    return found
