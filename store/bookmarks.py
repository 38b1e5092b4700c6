"""Bookmarks on uses, and notes on uses and targets."""

from typing import Any

from sensedrift.store.database import Connection

COLUMNS = (
    "target",
    "year",
    "era",
    "note",
    "text",
    "start",
    "end",
    "author",
    "title",
    "id",
    "use_id",
)


def notes(db: Connection) -> dict[int, str]:
    """By the id of the use, or of the target for a note on that."""
    return dict(db.execute("SELECT coalesce(use_id, target_id), note FROM bookmarks").fetchall())


def put(db: Connection, target_id: int, use_id: int | None, note: str | None) -> None:
    """With None for a note, the one that is there stays."""
    note = notes(db).get(target_id if use_id is None else use_id, "") if note is None else note
    remove(db, target_id if use_id is None else use_id)
    db.execute(
        "INSERT INTO bookmarks (target_id, use_id, note) VALUES (?, ?, ?)",
        [target_id, use_id, note],
    )


def remove(db: Connection, key: int) -> bool:
    gone = db.execute("DELETE FROM bookmarks WHERE coalesce(use_id, target_id) = ?", [key])
    return bool(gone.fetchall()[0][0])


def lost(db: Connection, target_id: int) -> list[int]:
    """The ids of the bookmarked uses that are gone, as when their sentence was deleted."""
    query = (
        "SELECT use_id FROM bookmarks WHERE target_id = ? AND use_id NOT IN (SELECT id FROM uses)"
    )
    return [key for (key,) in db.execute(query, [target_id]).fetchall()]


def listed(db: Connection, dataset_id: int) -> list[tuple[Any, ...]]:
    """A note stays listed when its use is excluded."""
    return db.execute(
        """
        SELECT t.name, coalesce(s.year, d.year) AS dated, u.era, note, s.text, s.start, s."end",
               d.author, d.title, s.identifier, use_id
        FROM bookmarks b JOIN targets t ON t.id = b.target_id
        LEFT JOIN (SELECT * FROM era_uses WHERE id IN (SELECT use_id FROM bookmarks)) u
            ON u.id = b.use_id
        LEFT JOIN uses s ON s.id = b.use_id
        LEFT JOIN documents d ON d.id = s.document_id
        WHERE t.dataset_id = ? ORDER BY t.name, use_id IS NOT NULL, dated, b.created
        """,
        [dataset_id],
    ).fetchall()
