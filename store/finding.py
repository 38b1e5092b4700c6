"""Small look-ups for the explorer."""

from collections.abc import Sequence

from sensedrift.store.database import Connection, scalar
from sensedrift.store.uses import id_set

_SEARCHED = """concat_ws(chr(10), author, title,
    text[coalesce(sentence_start, 0) + 1 : coalesce(sentence_end, -1)])"""
_FOLDED = "replace(replace(strip_accents(lower({})), 'ſ', 's'), 'ß', 'ss')"


def containing(db: Connection, ids: Sequence[int], text: str) -> set[int]:
    """Those whose sentence, author or title holds the text, whatever its case, accents and s."""
    rows = db.execute(
        f"""
        SELECT id FROM era_uses WHERE id IN {id_set(ids)} AND contains(
            {_FOLDED.format(_SEARCHED)}, {_FOLDED.format("?")})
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
