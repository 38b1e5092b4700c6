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


def of_word(db: Connection, dataset_id: int, role: str, name: str, era: str) -> list[int]:
    """The uses in one era of a word that serves a target's study, oldest first."""
    rows = db.execute(
        "SELECT u.id FROM era_uses u JOIN targets t ON t.id = target_id "
        "WHERE t.dataset_id = ? AND role = ? AND name = ? AND era = ? ORDER BY year, u.id",
        [dataset_id, role, name, era],
    )
    return [row[0] for row in rows.fetchall()]


def has_human_senses(db: Connection, target_id: int) -> bool:
    query = "SELECT 1 FROM clusters WHERE target_id = ? AND kind NOT IN ('model', 'fused') LIMIT 1"
    return bool(scalar(db, query, target_id))
