"""Uses that a search of the corpus found, and what users say about them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sensedrift.core.compounds import exclusion
from sensedrift.core.records import Use
from sensedrift.core.span import Span
from sensedrift.store import revisions, succession
from sensedrift.store.database import Connection, insert, scalar, staged
from sensedrift.store.rows import insert_new
from sensedrift.store.uses import id_set

_FOUND = (
    *("id", "target_id", "identifier", "text", "start", "end", "document_id", "position"),
    *("normal_text", "normal_start", "normal_end"),
)
_FORM = 'text[start + 1 : "end"]'


@dataclass(frozen=True)
class Imported:
    """A use that came in a file, not from a search."""

    id: int
    span: Span
    year: int | None
    document_id: int | None
    position: int | None
    """Set once it has met its sentence in the corpus, which may have been edited since."""


def found_ids(db: Connection, target_ids: Sequence[int]) -> dict[int, set[int]]:
    rows = db.execute(
        f"SELECT target_id, list(id) FROM uses WHERE target_id IN {id_set(target_ids)} "
        "AND spelling IS NOT NULL GROUP BY 1"
    )
    return {target: set(ids) for target, ids in rows.fetchall()}


def unplaced(db: Connection) -> set[int]:
    """The targets that have imported uses, and none in a corpus."""
    rows = db.execute(
        "SELECT target_id FROM uses GROUP BY 1 HAVING count(document_id) + count(spelling) = 0"
    )
    return {key for (key,) in rows.fetchall()}


def imported(db: Connection, target_ids: Sequence[int]) -> dict[int, list[Imported]]:
    rows = db.execute(
        'SELECT target_id, u.id, text, start, "end", coalesce(u.year, d.year), document_id, '
        "position FROM uses u LEFT JOIN documents d ON d.id = document_id "
        f"WHERE target_id IN {id_set(target_ids)} AND spelling IS NULL ORDER BY ordinal, u.id"
    )
    found: dict[int, list[Imported]] = {}
    for target, key, text, start, end, year, document, position in rows.fetchall():
        use = Imported(key, Span(text, start, end), year, document, position)
        found.setdefault(target, []).append(use)
    return found


def add(db: Connection, uses: Sequence[Use], spellings: Sequence[str]) -> None:
    """Uses that are there already, perhaps from another job, stay as they are."""
    rows = [
        {name: getattr(use, name) for name in _FOUND} | {"spelling": spelling}
        for use, spelling in zip(uses, spellings, strict=True)
    ]
    insert_new(db, "uses", rows)


def drop(db: Connection, ids: Sequence[int]) -> None:
    """A use that people have judged stays."""
    db.execute(
        f"DELETE FROM uses WHERE id IN {id_set(ids)} "
        "AND id NOT IN (SELECT use1 FROM judgments UNION SELECT use2 FROM judgments)"
    )


def link(db: Connection, twins: Mapping[int, Use]) -> None:
    """Give imported uses, by id, the place of their match in the corpus, and all work on it.

    Those that a search found, and that `revisions.keep` kept, also take its text.
    """
    if not twins:
        return
    own = f"SELECT * FROM {id_set([*twins])} EXCEPT SELECT use_id FROM wug_uses"
    revisions.keep(db, {key: twins[key] for (key,) in db.execute(own).fetchall()})
    columns = {
        name: [getattr(use, name) for use in twins.values()]
        for name in ("id", "document_id", "position")
    }
    with staged(db, "twins", {"imported": list(twins), **columns}):
        db.execute(
            "UPDATE uses u SET document_id = t.document_id, position = t.position "
            "FROM twins t WHERE u.id = t.imported"
        )
        stored = (
            "SELECT id, imported FROM twins WHERE id <> imported AND id IN (SELECT id FROM uses)"
        )
        heirs = dict(db.execute(stored).fetchall())
        succession.hand_over(db, {use.target_id for use in twins.values()}, heirs)
        db.execute("DELETE FROM uses WHERE id IN (SELECT id FROM twins WHERE id <> imported)")


def forms(db: Connection, target_ids: Sequence[int]) -> dict[int, dict[str, bool]]:
    """By target, the forms that the user added (True) or excluded (False)."""
    rows = db.execute(f"FROM target_forms WHERE target_id IN {id_set(target_ids)} ORDER BY form")
    found: dict[int, dict[str, bool]] = {}
    for target, form, included in rows.fetchall():
        found.setdefault(target, {})[form] = included
    return found


def set_form(db: Connection, target_id: int, form: str, included: bool | None) -> None:
    """None forgets what the user said about it."""
    db.execute("DELETE FROM target_forms WHERE target_id = ? AND form = ?", [target_id, form])
    if included is not None:
        db.execute("INSERT INTO target_forms VALUES (?, ?, ?)", [target_id, form, included])


def set_uses(db: Connection, target_id: int, ids: Sequence[int], included: bool) -> None:
    db.execute(f"DELETE FROM excluded_uses WHERE use_id IN {id_set(ids)}")
    if ids and not included:
        insert(db, "excluded_uses", {"target_id": [target_id] * len(ids), "use_id": ids})


def written_as(db: Connection, target_id: int, forms: Sequence[str]) -> list[int]:
    """The uses, excluded or not, that excluding these forms or phrases would take."""
    query = "SELECT language FROM datasets d JOIN targets t ON d.id = dataset_id WHERE t.id = ?"
    language = scalar(db, query, target_id)
    rows = db.execute('SELECT id, text, start, "end" FROM uses WHERE target_id = ?', [target_id])
    return exclusion.excluded({key: Span(*span) for key, *span in rows.fetchall()}, forms, language)


def apply_exclusions(db: Connection, target_ids: Sequence[int]) -> None:
    """Mark the uses that the user has excluded, by their form or one by one."""
    by_form = []
    for target, said in forms(db, target_ids).items():
        if unwanted := [form for form, included in said.items() if not included]:
            by_form += written_as(db, target, unwanted)
    db.execute(
        f"UPDATE uses SET excluded = NOT excluded WHERE target_id IN {id_set(target_ids)} "
        f"AND excluded <> (id IN {id_set(by_form)} OR id IN (SELECT use_id FROM excluded_uses))"
    )


def excluded(db: Connection, target_id: int) -> list[tuple[Any, ...]]:
    """Identifier, year, text, start and end of each excluded use, and how it was excluded."""
    return db.execute(
        'SELECT identifier, coalesce(u.year, d.year), text, start, "end", '
        "if(u.id IN (SELECT use_id FROM excluded_uses), 'use', 'form') FROM uses u "
        "LEFT JOIN documents d ON d.id = document_id WHERE target_id = ? AND u.excluded "
        "ORDER BY 2, 1",
        [target_id],
    ).fetchall()


def form_counts(db: Connection, target_id: int) -> list[tuple[str, str | None, int]]:
    """Form, era and number of the uses that count."""
    return db.execute(
        f"SELECT {_FORM}, era, count(*) FROM era_uses WHERE target_id = ? GROUP BY ALL", [target_id]
    ).fetchall()


def period_counts(db: Connection, target_id: int, period: str) -> list[tuple[Any, str, int]]:
    """Period, form and number of the uses that lie in the corpus. `period` is an expression."""
    return db.execute(
        f"SELECT period, {_FORM}, count(*) FROM uses JOIN (SELECT id AS document_id, {period} "
        "AS period FROM era_documents WHERE NOT excluded) USING (document_id) "
        "WHERE target_id = ? AND NOT excluded GROUP BY ALL",
        [target_id],
    ).fetchall()


def pruned(db: Connection, target_id: int) -> set[str]:
    rows = db.execute("SELECT name FROM pruned_relatives WHERE target_id = ?", [target_id])
    return {name for (name,) in rows.fetchall()}


def set_pruned(db: Connection, target_id: int, names: Sequence[str], is_pruned: bool) -> None:
    for name in names:
        db.execute(
            "DELETE FROM pruned_relatives WHERE target_id = ? AND name = ?", [target_id, name]
        )
        if is_pruned:
            db.execute("INSERT INTO pruned_relatives VALUES (?, ?)", [target_id, name])
