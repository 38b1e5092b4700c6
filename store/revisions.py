"""Files that were edited, renamed or moved since their import, and users' work on their text."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sensedrift.core.corpus.documents import Details
from sensedrift.core.span import Span
from sensedrift.store import documents
from sensedrift.store.database import Connection, staged
from sensedrift.store.uses import id_set

_WORKED_ON = (
    "(SELECT use_id FROM bookmarks UNION SELECT use_id FROM excluded_uses "
    "UNION SELECT unnest(flatten(groups)) FROM sense_edits)"
)


class Stored(NamedTuple):
    id: int
    digest: int
    details: Details
    left_out: bool
    corrected: bool


def of_source(db: Connection, dataset_id: int, source: str, before: int | None) -> list[Stored]:
    """A file's documents, or those that were there before that sentence."""
    rows = db.execute(
        'SELECT id, digest, left_out, corrected, year, title, author, genre, "grouping" '
        "FROM documents WHERE dataset_id = ? AND source = ? "
        "AND coalesce(first_sentence < ?, true) ORDER BY first_sentence",
        [dataset_id, source, before],
    )
    return [
        Stored(key, digest, Details(*details), left_out, corrected)
        for key, digest, left_out, corrected, *details in rows.fetchall()
    ]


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


def versions(db: Connection, dataset_id: int, labels: Collection[str]) -> list[tuple[str, str]]:
    """An earlier file that is none of these, and one of these that holds the same work.

    That is a file of one document, with the same text or else with the same name and more than
    half of its sentences.
    """
    with staged(db, "incoming", {"source": list(labels)}):
        rows = db.execute(
            """
            WITH works AS (
                SELECT source, first(id) AS id, first(digest) AS digest, first(tokens) AS tokens,
                    first(first_sentence) AS since, parse_filename(source) AS name,
                    source IN (FROM incoming) AS given
                FROM documents WHERE dataset_id = ? GROUP BY source HAVING count(*) = 1
            ), olds AS (FROM works WHERE NOT given), news AS (FROM works WHERE given)
            SELECT o.id, n.id, o.source, n.source, true FROM olds o JOIN news n USING (digest)
            WHERE o.since < n.since
            UNION ALL
            SELECT o.id, n.id, o.source, n.source, false FROM olds o JOIN news n USING (name)
            WHERE o.since < n.since AND o.digest <> n.digest
                AND 2 * least(o.tokens, n.tokens) > greatest(o.tokens, n.tokens)
            ORDER BY 3, 4
            """,
            [dataset_id],
        ).fetchall()
    alike = _mostly_alike(db, [row[:2] for row in rows if not row[4]])
    return [(old, new) for *ids, old, new, same in rows if same or tuple(ids) in alike]


def _mostly_alike(db: Connection, pairs: Sequence[tuple[int, ...]]) -> set[tuple[int, ...]]:
    rows = db.execute(
        "SELECT document_id, list(hash(text)) FROM sentences "
        f"WHERE document_id IN {id_set([key for pair in pairs for key in pair])} GROUP BY 1"
    )
    texts = {key: set(hashes) for key, hashes in rows.fetchall()}
    return {
        (old, new)
        for old, new in pairs
        if 2 * len(texts[old] & texts[new]) > max(len(texts[old]), len(texts[new]))
    }


def supersede(db: Connection, ids: Sequence[int]) -> None:
    """Delete documents. Uses that the user worked on wait, excluded, for the next search."""
    db.execute(
        "UPDATE uses u SET document_id = NULL, year = d.year, excluded = true FROM documents d "
        f"WHERE d.id = u.document_id AND d.id IN {id_set(ids)} AND spelling IS NOT NULL "
        f"AND u.id IN {_WORKED_ON} "
        "AND u.id NOT IN (SELECT use1 FROM judgments UNION SELECT use2 FROM judgments)"
    )
    documents.delete(db, ids)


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


def move_work(db: Connection, successors: Mapping[int, int]) -> None:
    """Bookmarks, exclusions and corrections of senses go from one use's id to another's."""
    if not successors:
        return
    moved = "coalesce(map($1::BIGINT[], $2::BIGINT[])[{0}], {0})".format
    ids = [list(successors), list(successors.values())]
    for table in ("bookmarks", "excluded_uses"):
        db.execute(f"UPDATE {table} SET use_id = {moved('use_id')}", ids)
    db.execute(f"UPDATE sense_edits SET groups = [[{moved('u')} for u in g] for g in groups]", ids)
