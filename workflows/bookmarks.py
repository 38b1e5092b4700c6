"""Bookmarks and notes. They hang on use ids, so they outlive every run."""

from sensedrift.core.errors import SensedriftError
from sensedrift.core.table import Table
from sensedrift.store import bookmarks, datasets, targets, uses
from sensedrift.store.database import Connection, Store


def add(
    store: Store,
    target: str,
    use: str | int | None = None,
    *,
    note: str | None = None,
    dataset: str | None = None,
) -> None:
    """Bookmark a use, named by the id that `uses` lists, or with none, the target itself."""
    with store.write() as db:
        bookmarks.put(db, *_keys(db, target, use, dataset), note)


def remove(
    store: Store, target: str, use: str | int | None = None, *, dataset: str | None = None
) -> None:
    """Drop a bookmark with its note. With no use: the target's, else those whose use is gone."""
    with store.write() as db:
        target_id, use_id = _keys(db, target, use, dataset)
        if bookmarks.remove(db, target_id if use_id is None else use_id):
            return
        lost = bookmarks.lost(db, target_id) if use_id is None else []
        if not sum(bookmarks.remove(db, key) for key in lost):
            raise SensedriftError(
                "There is no such bookmark.", "`sensedrift bookmarks` lists them."
            )


def table(store: Store, *, dataset: str | None = None, keys: bool = False) -> Table:
    """Every bookmark with its note and sentence. `keys` adds the store's own `use_id`."""
    with store.read() as db:
        rows = bookmarks.listed(db, datasets.choose(db, dataset).id)
    listed = Table("Bookmarks and notes", bookmarks.COLUMNS, rows)
    return listed if keys else listed.select(bookmarks.COLUMNS[:-1])


def _keys(
    db: Connection, target: str, use: str | int | None, dataset: str | None
) -> tuple[int, int | None]:
    (found,) = targets.choose(db, datasets.choose(db, dataset), [target])
    if isinstance(use, str):
        return found.id, uses.named(db, found.id, [use], excluded=True)[0]
    return found.id, use
