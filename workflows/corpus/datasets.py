"""Listing and removing data sets."""

from sensedrift.core.errors import SensedriftError
from sensedrift.core.table import Table
from sensedrift.store import datasets, removal
from sensedrift.store.database import Store

_COLUMNS = ("language", "documents", "tokens", "first_year", "last_year", "targets", "uses")


def table(store: Store) -> Table:
    """The data sets with their sizes."""
    with store.read() as db:
        note = "Documents and tokens are all that are stored; uses are those that count."
        return Table("Data sets", ("dataset", *_COLUMNS), datasets.sizes(db), [note])


def remove(store: Store, name: str, *, corpus_only: bool = False, force: bool = False) -> None:
    """Remove a data set. With `corpus_only` its targets, eras, runs and annotation stay."""
    with store.write() as db:
        chosen = datasets.choose(db, name)
        work = {} if force else removal.own_work(db, chosen.id, annotation=not corpus_only)
        if work:
            lost = ", ".join(f"{what} ({count:,})" for what, count in work.items())
            raise SensedriftError(
                f"'{name}' holds work that would be lost: {lost}.",
                "Export it, and repeat this with --force. "
                "To bring a corpus up to date, import it again instead.",
            )
        (removal.remove_corpus if corpus_only else removal.remove_dataset)(db, chosen.id)
