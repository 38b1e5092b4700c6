"""Reading a corpus's sentences."""

from collections.abc import Sequence

from sensedrift.core.corpus.documents import GAP, Sentence
from sensedrift.core.seeds import rng
from sensedrift.store.database import Connection, scalar
from sensedrift.store.uses import id_set


def by_id(db: Connection, ids: Sequence[int]) -> dict[int, Sentence]:
    if not ids:
        return {}
    # By way of the rowid, DuckDB unpacks only the blocks of text that hold these sentences.
    rows = db.execute(
        "SELECT id, text, analysis FROM sentences "
        f"WHERE rowid IN (SELECT rowid FROM sentences WHERE id IN {id_set(ids)})"
    )
    return {key: Sentence(text, analysis) for key, text, analysis in rows.fetchall()}


def at(db: Connection, places: Sequence[tuple[int, int]]) -> list[Sentence | None]:
    """By document id and position."""
    documents = id_set([document for document, _ in places])
    rows = db.execute(f"SELECT id, first_sentence FROM documents WHERE id IN {documents}")
    first = dict(rows.fetchall())
    ids = [first[document] + position if document in first else -1 for document, position in places]
    return list(map(by_id(db, ids).get, ids))


def around(
    db: Connection, document_id: int, position: int, before: int, after: int
) -> tuple[list[str], list[str]]:
    """The sentences before and after one, up to the document's ends or a gap in its text."""
    return contexts(db, [(document_id, position)], before, after)[0]


def contexts(
    db: Connection, places: Sequence[tuple[int, int]], before: int, after: int
) -> list[tuple[list[str], list[str]]]:
    """`around` for many places, each a document id and a position."""
    documents = id_set([document for document, _ in places])
    rows = db.execute(
        f"SELECT id, first_sentence, sentences FROM documents WHERE id IN {documents}"
    )
    spans = {key: range(first, first + count) for key, first, count in rows.fetchall()}
    sides = [
        (ids[max(0, position - before) : position][::-1], ids[position + 1 : position + 1 + after])
        for document, position in places
        for ids in [spans.get(document, range(0))]
    ]
    found = by_id(db, [key for pair in sides for side in pair for key in side])

    def texts(ids: range) -> list[str]:
        read = [*(found[key] for key in ids), GAP]
        return [sentence.text for sentence in read[: read.index(GAP)]]

    return [(texts(earlier)[::-1], texts(later)) for earlier, later in sides]


def sample(db: Connection, dataset_id: int, n: int, seed: int) -> list[str]:
    """The same sentences whatever the order of import, the eras or the restriction."""
    total = scalar(db, "SELECT sum(sentences) FROM documents WHERE dataset_id = ?", dataset_id)
    if not total:
        return []
    drawn = rng(seed, "sentences").choice(total, min(n, total), replace=False).tolist()
    rows = db.execute(
        "WITH ranges AS (SELECT first_sentence, sum(sentences) OVER (ORDER BY digest, id) "
        "- sentences AS low FROM documents WHERE dataset_id = ?) "
        f"SELECT rank, first_sentence + rank - low FROM {id_set(drawn)} drawn(rank) "
        "ASOF JOIN ranges ON rank >= low",
        [dataset_id],
    )
    ids = dict(rows.fetchall())
    found = by_id(db, list(ids.values()))
    return [found[ids[rank]].text for rank in drawn if found[ids[rank]] != GAP]
