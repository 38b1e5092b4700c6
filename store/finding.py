"""Small look-ups for the explorer."""

from collections.abc import Sequence

from sensedrift.core.finding import ALIKE
from sensedrift.store.database import Connection, scalar
from sensedrift.store.uses import id_set

_SEARCHED = """concat_ws(chr(10), author, title,
    text[coalesce(sentence_start, 0) + 1 : coalesce(sentence_end, -1)])"""


def _folded(expression: str) -> str:
    expression = f"strip_accents(lower({expression}))"
    for old, new in ALIKE.items():
        expression = f"replace({expression}, $${old}$$, $${new}$$)"
    return expression


def containing(db: Connection, ids: Sequence[int], text: str) -> set[int]:
    """Those whose sentence, author or title holds the text, whatever its case and accents."""
    rows = db.execute(
        f"""
        SELECT id FROM era_uses WHERE id IN {id_set(ids)} AND contains(
            {_folded(_SEARCHED)}, {_folded("?")})
        """,
        [text],
    )
    return {row[0] for row in rows.fetchall()}


def in_era(db: Connection, target_id: int, era: str) -> list[int]:
    """The ids of its uses, oldest first."""
    query = "SELECT id FROM era_uses WHERE target_id = ? AND era = ? ORDER BY year, id"
    rows = db.execute(query, [target_id, era])
    return [row[0] for row in rows.fetchall()]


def has_human_senses(db: Connection, target_id: int) -> bool:
    query = "SELECT 1 FROM clusters WHERE target_id = ? AND kind NOT IN ('model', 'fused') LIMIT 1"
    return bool(scalar(db, query, target_id))
