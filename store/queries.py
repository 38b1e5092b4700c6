"""Users' own SQL, over documented views. They are temporary, so they never change the file."""

import re
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from typing import Any
lazy from difflib import get_close_matches

import duckdb

from sensedrift.core.errors import SensedriftError
from sensedrift.core.table import Table
from sensedrift.store.database import Connection, is_damage, staged

MOST_ROWS = 1_000_000
_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)
_TARGETS = """(SELECT t.id AS target_id, d.name AS dataset, t.name AS target
    FROM targets t JOIN datasets d ON d.id = t.dataset_id WHERE role = 'target')"""
_LETTER = """CASE WHEN sense < 0 THEN '?' WHEN sense < 26 THEN chr(65 + sense::INTEGER)
    ELSE chr(64 + sense::INTEGER // 26) || chr(65 + sense::INTEGER % 26) END"""

# `edited_senses` and `listed_scores` are worked out in Python and handed to `run`.
VIEWS = {
    "study_targets": f"""
        SELECT dataset, target, modifier, head FROM {_TARGETS} JOIN targets ON id = target_id""",
    "study_eras": """
        SELECT d.name AS dataset, e.name AS era, first_year, last_year, "grouping"
        FROM eras e JOIN datasets d ON d.id = dataset_id ORDER BY dataset, position""",
    "study_documents": """
        SELECT d.name AS dataset, source, title, author, genre, year, era, tokens, excluded
        FROM era_documents JOIN datasets d ON d.id = dataset_id""",
    "study_uses": f"""
        WITH latest AS (SELECT target_id, max(run_id) AS run_id FROM results GROUP BY 1),
        found AS (
            SELECT run_id, use_id AS id, coalesce(e.sense, a.sense) AS sense, typicality, anchor
            FROM assignments a SEMI JOIN latest USING (target_id, run_id)
            LEFT JOIN edited_senses e USING (use_id)
        )
        SELECT dataset, target, identifier AS id, year, era, text, start, "end",
               text[start + 1 : "end"] AS form, {_LETTER} AS sense, typicality,
               run_id IS NOT NULL AND anchor IS NULL AS clustered, run_id AS run,
               title, author, genre
        FROM era_uses JOIN {_TARGETS} USING (target_id) LEFT JOIN found USING (id)""",
    "study_scores": "SELECT * FROM listed_scores",
    "study_run_scores": f"""
        SELECT dataset, target, run_id AS run, early, late, n_early, n_late, change, apd, prt,
               jsd AS model_jsd
        FROM scores JOIN {_TARGETS} USING (target_id)""",
    "study_runs": """
        SELECT d.name AS dataset, r.id AS run, r.created, finished, settings, revision, versions
        FROM runs r JOIN datasets d ON d.id = dataset_id""",
    "study_judgments": f"""
        SELECT dataset, target, a.identifier AS id1, b.identifier AS id2, annotator,
               value AS judgment, comment, round
        FROM judgments j JOIN {_TARGETS} USING (target_id)
        JOIN uses a ON a.id = use1 JOIN uses b ON b.id = use2""",
    "study_bookmarks": f"""
        SELECT dataset, target, identifier AS id, note, created
        FROM bookmarks JOIN {_TARGETS} USING (target_id) LEFT JOIN uses ON uses.id = use_id""",
}


def named_in(query: str) -> list[str]:
    return [name for name in VIEWS if re.search(rf"\b{name}\b", query, re.IGNORECASE)]


def edited_targets(db: Connection) -> list[tuple[int, int]]:
    """Each with its latest run."""
    return db.execute(
        "SELECT target_id, max(run_id) FROM results SEMI JOIN sense_edits USING (target_id) "
        "GROUP BY 1"
    ).fetchall()


def interrupt(db: Connection) -> None:
    with suppress(duckdb.ConnectionException):  # its query has ended
        db.interrupt()


def run(db: Connection, query: str, worked_out: Mapping[str, Any]) -> Table:
    """One query. The connection is read-only, and can reach no other file."""
    with ExitStack() as stack:
        for name, columns in worked_out.items():
            stack.enter_context(staged(db, name, columns))
        for name in named_in(query):
            db.execute(f"CREATE TEMP VIEW {name} AS {VIEWS[name]}")
        try:
            statements = db.extract_statements(query)
            if len(statements) != 1 or statements[0].type not in _READING:
                raise SensedriftError("`sql` runs one query, and only reads.", "Write one SELECT.")
            result = db.execute(statements[0])
            columns, rows = [c[0] for c in result.description], result.fetchmany(MOST_ROWS + 1)
        except duckdb.Error as error:
            if is_damage(error):
                raise
            raise SensedriftError(
                _cause(error), "`sensedrift sql` alone lists the views."
            ) from error
    if len(rows) > MOST_ROWS:
        raise SensedriftError(f"The query gives over {MOST_ROWS:,} rows.", "Add WHERE or LIMIT.")
    # Two columns of one name would become one in JSON.
    unique: list[str] = []
    for number, name in enumerate(columns, 1):
        while name in unique:
            name = f"{name}_{number}"
        unique.append(name)
    return Table("", unique, rows)


def _cause(error: duckdb.Error) -> str:
    """DuckDB knows only the views that a query names, and would suggest one of its tables."""
    cause = str(error).partition("\n\nLINE")[0]
    if missing := re.search(r"Table with name (stud\w*) does not", cause, re.IGNORECASE):
        (nearest,) = get_close_matches(missing[1].lower(), VIEWS, 1, 0)
        return f"There is no view '{missing[1]}'. Did you mean '{nearest}'?"
    return cause
