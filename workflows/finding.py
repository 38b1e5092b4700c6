"""Narrowing a list of uses, and turning it into a table."""

from collections.abc import Sequence

from sensedrift.core.table import Table
from sensedrift.store import finding
from sensedrift.store.database import Store
from sensedrift.store.uses import NOT_RUN
from sensedrift.workflows import uses


def containing(store: Store, ids: Sequence[int], text: str) -> list[int]:
    """The places in `ids` of the uses whose sentence, author or title holds the text."""
    keys = [*map(int, ids)]
    with store.read() as db:
        found = finding.containing(db, keys, text)
    return [place for place, key in enumerate(keys) if key in found]


def sentence_table(
    store: Store, ids: Sequence[int], senses: Sequence[int] | None, heading: str
) -> Table:
    """`heading` names the column of senses, which is left out if there are none."""
    sense_of = dict(zip(ids, senses or (), strict=False))
    rows = [uses.row(use, sense_of.get(use.id, NOT_RUN)) for use in uses.fetch(store, ids)]
    table = Table("Uses", [heading if name == "sense" else name for name in uses.COLUMNS], rows)
    return table if senses else table.select([name for name in table.columns if name != heading])
