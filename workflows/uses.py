"""Reading a target's uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Use
from sensedrift.core.senses.letters import letter, sense_number
from sensedrift.core.span import Span
from sensedrift.core.table import Table
from sensedrift.store import sentences, uses
from sensedrift.store.database import Store
from sensedrift.store.uses import NOT_RUN
from sensedrift.workflows.selection import era_index, select, warnings
lazy from sensedrift.workflows.senses import edited_columns

COLUMNS = ("id", "year", "era", "text", "start", "end", "sense", "title", "author")


@dataclass(frozen=True)
class Context:
    """A use among its neighbouring sentences. `span` is the target within all of them."""

    use: Use
    span: Span


def fetch(store: Store, ids: Sequence[int]) -> list[Use]:
    """In the order asked for. Uses that are gone or excluded are left out."""
    with store.read() as db:
        return uses.by_id(db, ids)


def context(store: Store, use: Use, reach: int = 3) -> Context:
    """`reach` sentences on either side, where the corpus has them."""
    if use.document_id is None or use.position is None or use.sentence != use.span:
        return Context(use, use.span)
    with store.read() as db:
        before, after = sentences.around(db, use.document_id, use.position, reach, reach)
    shift = sum(len(text) + 1 for text in before)
    text = " ".join([*before, use.text, *after])
    return Context(use, Span(text, use.start + shift, use.end + shift))


def table(
    store: Store,
    target: str,
    *,
    dataset: str | None = None,
    run: int | None = None,
    era: str | None = None,
    sense: str | None = None,
    typical: bool = False,
    limit: int | None = None,
) -> Table:
    """A target's uses, oldest or most `typical` first. `text[start:end]` is the target."""
    if limit is not None and limit < 0:
        raise SensedriftError("The limit cannot be negative.")
    limit = limit or None
    with store.read() as db:
        chosen = select(db, target, dataset, run)
        record = chosen.needed_run if sense or typical else chosen.run
        columns, _ = edited_columns(db, chosen.target.id, record.id if record else None)
        wanted = columns.sense >= NOT_RUN
        if era is not None:
            wanted &= columns.era == era_index(chosen.eras, era)
        if sense is not None:
            wanted &= columns.sense == sense_number(sense, columns.sense.tolist())
        (rows,) = wanted.nonzero()
        if typical:
            rows = rows[(-columns.typicality[rows]).argsort(kind="stable")]
        found = uses.by_id(db, columns.id[rows[:limit]].tolist())
        notes = warnings(db, record, chosen.target)
    senses = columns.sense[rows[:limit]].tolist()
    notes += [f"The first {len(found):,} of {len(rows):,} uses."] if len(found) < len(rows) else []
    return Table(
        f"Uses of {chosen.target.name}", COLUMNS, list(map(row, found, senses, strict=True)), notes
    )


def row(use: Use, sense: int) -> tuple[Any, ...]:
    """The values of `COLUMNS`."""
    shown = None if sense == NOT_RUN else letter(sense)
    place = use.text, use.start, use.end
    return use.identifier, use.year, use.era, *place, shown, use.title, use.author
