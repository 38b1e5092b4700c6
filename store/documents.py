"""A corpus's documents, and which of them count."""

from collections.abc import Mapping, Sequence
from typing import Any

from sensedrift.store.database import Connection, scalar
from sensedrift.store.marks import Mark
from sensedrift.store.uses import ANNOTATED, id_set
lazy from sensedrift.core.corpus.shelf import Shelf

COLUMNS = ("id", "year", "era", "title", "author", "genre", "tokens", "status", "source")
PERIODS = {"decade": "year // 10 * 10", "year": "year", "era": "era"}
UNFINISHED = ""
"""In place of a file's name: the row whose fingerprint says where an unfinished import began."""
CORRECTABLE = ("year", "title", "author", "genre")
RESTRICTED_BY = ("genre", "author")
RESTRICTED = "Restricted by"
"""How each of the `restriction_notes` begins."""
_LOOSE = "rtrim(lower({}), '.')".format


def any_in(db: Connection, dataset_id: int) -> bool:
    return bool(scalar(db, "SELECT 1 FROM documents WHERE dataset_id = ? LIMIT 1", dataset_id))


def listed(
    db: Connection, dataset_id: int, mentioning: str = "", limit: int | None = None
) -> list[tuple[Any, ...]]:
    """`COLUMNS` of each document, the undated first.

    `mentioning` is part of a title, an author or a file name.
    """
    return db.execute(
        "SELECT id, year, era, title, author, genre, tokens, CASE WHEN left_out THEN 'left out' "
        f"WHEN excluded AND {_unsearched(db, dataset_id)} "
        "THEN 'import unfinished' "
        "WHEN excluded THEN 'outside the restriction' "
        "WHEN year IS NULL AND \"grouping\" IS NULL THEN 'undated' "
        "WHEN corrected THEN 'corrected' END, source FROM era_documents WHERE dataset_id = $1 "
        "AND ($2 = '' OR contains(nfc_normalize(lower(concat_ws(chr(10), title, author, "
        "parse_filename(source)))), nfc_normalize(lower($2)))) "
        "ORDER BY year NULLS FIRST, source, first_sentence LIMIT $3",
        [dataset_id, mentioning.strip(), limit],
    ).fetchall()


def described(db: Connection, ids: Sequence[int]) -> dict[int, dict[str, Any]]:
    """Year, era, title, author and genre by id."""
    names = ("year", "era", "title", "author", "genre")
    rows = db.execute(f"SELECT id, {', '.join(names)} FROM era_documents WHERE id IN {id_set(ids)}")
    return {key: dict(zip(names, row, strict=True)) for key, *row in rows.fetchall()}


def sources(db: Connection, dataset_id: int) -> dict[str, int]:
    """How many documents each file has."""
    query = "SELECT source, count(*) FROM documents WHERE dataset_id = ? GROUP BY 1"
    return dict(db.execute(query, [dataset_id]).fetchall())


def undated(db: Connection, dataset_id: int) -> dict[str, int]:
    """How many documents of each file have neither a year nor a grouping."""
    rows = db.execute(
        'SELECT source, count(*) FROM documents WHERE dataset_id = ? AND "grouping" IS NULL '
        "AND year IS NULL AND NOT left_out GROUP BY ALL ORDER BY ALL",
        [dataset_id],
    )
    return dict(rows.fetchall())


def values(db: Connection, dataset_id: int, field: str) -> list[tuple[str, int, int]]:
    """Each genre, author or grouping with its documents and tokens, the largest first."""
    return db.execute(
        f'SELECT "{field}", count(*), sum(tokens) FROM documents WHERE dataset_id = ? '
        f'AND "{field}" IS NOT NULL AND NOT left_out GROUP BY 1 ORDER BY 3 DESC, 1',
        [dataset_id],
    ).fetchall()


def groupings(db: Connection, dataset_id: int, before: int) -> set[str]:
    """Of the documents from before that sentence."""
    query = 'SELECT DISTINCT "grouping" FROM documents WHERE dataset_id = ? AND first_sentence < ?'
    return {name for (name,) in db.execute(query, [dataset_id, before]).fetchall()}


def sizes(db: Connection, dataset_id: int, by: str) -> dict[Any, tuple[int, int, int]]:
    """Documents, tokens and authors that count, by one of `PERIODS`."""
    rows = db.execute(
        f"SELECT {PERIODS[by]}, count(*), sum(tokens), count(DISTINCT author) FROM era_documents "
        "WHERE dataset_id = ? AND NOT excluded GROUP BY 1 ORDER BY 1 NULLS LAST",
        [dataset_id],
    )
    return {row[0]: row[1:] for row in rows.fetchall()}


def shelf(
    db: Connection, dataset_id: int, *, every: bool = False, genres: Sequence[str] = ()
) -> Shelf:
    """The documents that count, or with `every` also those left out or outside the restriction."""
    columns = db.execute(
        "SELECT id, digest, first_sentence, sentences::BIGINT, tokens, coalesce(year, 0)::BIGINT, "
        "coalesce(era_position, -1)::BIGINT FROM era_documents WHERE dataset_id = $1 "
        "AND ($2 OR NOT excluded) AND (len($3::TEXT[]) = 0 OR list_contains($3::TEXT[], genre)) "
        "ORDER BY first_sentence",
        [dataset_id, every, list(genres)],
    ).fetchnumpy()
    return Shelf(*columns.values())


def state(db: Connection, dataset_id: int) -> str:
    """Changes with all that a search rests on: documents, their years and eras, and the words."""
    return scalar(
        db,
        "SELECT concat(sum(hash(id, first_sentence, year, era_position, excluded)), ' ', "
        "(SELECT sum(id) FROM words WHERE dataset_id = $1)) "
        "FROM era_documents WHERE dataset_id = $1",
        dataset_id,
    )


def update(db: Connection, dataset_id: int, ids: Sequence[int], **fields: object) -> None:
    changes = ", ".join(f'"{name}" = ?' for name in fields)
    db.execute(f"UPDATE documents SET {changes} WHERE id IN {id_set(ids)}", list(fields.values()))
    apply_restriction(db, dataset_id)


def correct(db: Connection, dataset_id: int, ids: Sequence[int], **details: object) -> None:
    before = corrections(db, dataset_id)
    names = {str(key): " ".join(sorted({*before.get(key, ()), *details})) for key in ids}
    Mark.CORRECTED.put_each(db, dataset_id, names)
    update(db, dataset_id, ids, **details, corrected=True)


def corrections(db: Connection, dataset_id: int) -> dict[int, Sequence[str]]:
    """By the id of each corrected document, the details that the user has set."""
    marks = Mark.CORRECTED.found(db, dataset_id)
    rows = db.execute("SELECT id FROM documents WHERE dataset_id = ? AND corrected", [dataset_id])
    return {key: marks.get(str(key), "").split() or CORRECTABLE for (key,) in rows.fetchall()}


def inherit_corrections(
    db: Connection, dataset_id: int, old: int, heirs: Sequence[int]
) -> Sequence[str]:
    """Returns the details that the user had set. The old document may be gone."""
    names = Mark.CORRECTED.value_of(db, dataset_id, str(old))
    Mark.CORRECTED.put(db, dataset_id, heirs, names)
    return names.split() or CORRECTABLE


def unify_spellings(db: Connection, dataset_id: int) -> None:
    """*LEE* and *Lee.* are the author *Lee*: a corrected spelling, else the commonest, wins."""
    for field in RESTRICTED_BY:
        loose = _LOOSE(field)
        db.execute(
            f"UPDATE documents SET {field} = usual FROM (SELECT {loose} AS loose, "
            f"first({field} ORDER BY own DESC, times DESC, length({field}), {field} DESC) "
            "AS usual FROM "
            f"(SELECT {field}, count(*) AS times, bool_or(corrected) AS own FROM documents "
            "WHERE dataset_id = $1 GROUP BY 1) "
            f"GROUP BY 1) WHERE dataset_id = $1 AND {loose} = loose AND {field} <> usual",
            [dataset_id],
        )
    apply_restriction(db, dataset_id)


def delete(db: Connection, ids: Sequence[int]) -> None:
    """Uses that are judged or put up for judging stay, as if imported on their own.

    They keep their position, as the sign that they once lay in the corpus.
    """
    gone = id_set(ids)
    db.execute(
        f"DELETE FROM uses WHERE document_id IN {gone} AND spelling IS NOT NULL "
        f"AND id NOT IN {ANNOTATED}"
    )
    db.execute(
        "UPDATE uses u SET document_id = NULL, spelling = NULL, "
        'year = coalesce(u.year, d.year), "grouping" = coalesce(u."grouping", d."grouping") '
        f"FROM documents d WHERE d.id = u.document_id AND d.id IN {gone}"
    )
    db.execute(f"DELETE FROM sentences WHERE document_id IN {gone}")
    db.execute(f"DELETE FROM documents WHERE id IN {gone}")


def restriction(db: Connection, dataset_id: int) -> dict[str, list[str]]:
    rows = db.execute(
        "SELECT field, list(value ORDER BY value) FROM restrictions WHERE dataset_id = ? "
        "GROUP BY 1 ORDER BY 1 DESC",
        [dataset_id],
    )
    return dict(rows.fetchall())


def restriction_notes(db: Connection, dataset_id: int) -> list[str]:
    allowed = restriction(db, dataset_id)
    return [f"{RESTRICTED} {field} to: {'; '.join(names)}." for field, names in allowed.items()]


def restrict(db: Connection, dataset_id: int, allowed: Mapping[str, Sequence[str]]) -> None:
    db.execute("DELETE FROM restrictions WHERE dataset_id = ?", [dataset_id])
    for field, names in allowed.items():
        db.execute(
            "INSERT INTO restrictions SELECT ?, ?, unnest(?::TEXT[])",
            [dataset_id, field, list(names)],
        )
    apply_restriction(db, dataset_id)


def unfinished(db: Connection, dataset_id: int) -> int | None:
    """The first sentence of an import that has not come to its end."""
    query = "SELECT min(fingerprint) FROM corpus_files WHERE dataset_id = ? AND source = ?"
    return scalar(db, query, dataset_id, UNFINISHED)


def _unsearched(db: Connection, dataset_id: int) -> str:
    """A condition. Such documents do not count, since their words alone would skew every rate."""
    firsts = [*map(int, Mark.UNSEARCHED.found(db, dataset_id))]
    return f"first_sentence >= {min(firsts)}" if firsts else "false"


def apply_restriction(db: Connection, dataset_id: int) -> None:
    allowed = restriction(db, dataset_id)
    outside = [
        f"NOT coalesce(list_contains([{_LOOSE('v')} for v in ${i}::TEXT[]], {_LOOSE(field)}), "
        "false)"
        for i, field in enumerate([name for name in RESTRICTED_BY if name in allowed], 2)
    ]
    rule = " OR ".join(["left_out", _unsearched(db, dataset_id), *outside])
    db.execute(
        f"UPDATE documents SET excluded = NOT excluded WHERE dataset_id = $1 "
        f"AND excluded <> ({rule})",
        [dataset_id, *(allowed[name] for name in RESTRICTED_BY if name in allowed)],
    )
