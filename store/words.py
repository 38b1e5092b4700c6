"""Reading the word index."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence

lazy import pyarrow as pa

from sensedrift.core.corpus.patterns import NOUN_TAG, Word
from sensedrift.core.corpus.search import Postings
from sensedrift.store.database import Connection, strings_in
from sensedrift.store.uses import id_set

_COLUMNS = ", ".join(Word._fields)


def with_keys(
    db: Connection, dataset_id: int, keys: Collection[str], any_lemma: bool
) -> list[Word]:
    """Unless `any_lemma`, a lemma counts only if its word has a tag, which can spare a scan."""
    fitting = " UNION ALL ".join(
        f"SELECT rowid FROM words WHERE {condition} IN (FROM wanted)"
        for condition in ("key", "form_key", "lemma_key" if any_lemma else "tag > '' AND lemma_key")
    )
    rows = db.execute(
        f"WITH wanted AS (SELECT {strings_in('$2')}) "
        f"SELECT {_COLUMNS} FROM words WHERE dataset_id = $1 AND rowid IN ({fitting})",
        [dataset_id, json.dumps(list(keys))],
    )
    return list(map(Word._make, rows.fetchall()))


def postings(db: Connection, dataset_id: int, word_ids: Collection[int]) -> Postings:
    rows = db.execute(
        "SELECT word_id, segment, places FROM postings WHERE rowid IN (SELECT rowid FROM postings "
        f"WHERE dataset_id = ? AND word_id IN {id_set(list(word_ids))})",
        [dataset_id],
    )
    found = defaultdict(list)
    for word_id, segment, places in rows.fetchall():
        found[word_id].append((segment, places))
    return found


def vocabulary(db: Connection, dataset_id: int, columns: Sequence[str]) -> pa.Table:
    """Every word's `id`, `count` and these columns, in order of id."""
    return db.sql(
        f"SELECT id, count, {', '.join(columns)} FROM words JOIN (SELECT word_id AS id, "
        "sum(count)::BIGINT AS count FROM postings WHERE dataset_id = $1 GROUP BY ALL) USING (id) "
        "WHERE dataset_id = $1 ORDER BY id",
        params=[dataset_id],
    ).to_arrow_table()


def segment(db: Connection, number: int, without: Sequence[int] = ()) -> pa.Table:
    """The postings of all its words, or of all but some. Threads may share `db` for this."""
    with db.cursor() as own:
        return own.sql(
            "SELECT word_id, count, places FROM postings "
            f"WHERE segment = {int(number)} AND word_id NOT IN {id_set(without)}"
        ).to_arrow_table()


def lemma_counts(db: Connection, dataset_id: int) -> list[tuple[str, int, float | None]]:
    """Each lemma made of letters, its count, and the share that the corpus tags as common nouns."""
    return db.execute(
        "SELECT lemma, sum(count), sum(count * regexp_matches(tag, $1)::INT) FILTER (tag <> '') "
        "/ sum(count) FROM words JOIN (SELECT word_id AS id, sum(count) AS count FROM postings "
        "WHERE dataset_id = $2 GROUP BY 1) USING (id) "
        r"WHERE dataset_id = $2 AND regexp_full_match(lemma, '\pL{3,}') GROUP BY 1",
        [NOUN_TAG, dataset_id],
    ).fetchall()


def lemmas_with(db: Connection, dataset_id: int, key: str, *, at_end: bool) -> list[str]:
    """The lemmas whose key begins or ends with `key`."""
    rows = db.execute(
        "SELECT DISTINCT lemma FROM words WHERE dataset_id = ? "
        f"AND {'ends_with' if at_end else 'starts_with'}(lemma_key, ?) ORDER BY 1",
        [dataset_id, key],
    )
    return [lemma for (lemma,) in rows.fetchall()]
