"""Choosing eras, and restricting a study to some genres or authors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sensedrift.core.corpus.eras import parse_eras, words_of
from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Dataset, Era
from sensedrift.core.table import Table
from sensedrift.store import datasets, documents, eras, uses
from sensedrift.store.database import Connection, Store

_SIZES = ("documents", "tokens", "authors")


@dataclass(frozen=True)
class Outline:
    """What a user needs to see while choosing eras."""

    dataset: str
    eras: list[Era]
    groupings: list[str]
    years: dict[int, tuple[int, int]]
    """Documents and tokens."""
    restriction: dict[str, list[str]]
    values: dict[str, list[str]]
    """The genres and the authors, the largest first."""
    incomplete: bool
    """Whether an import has yet to end."""

    def parse(self, line: str) -> list[Era]:
        return parse_eras(words_of(line), self.groupings)

    def size(self, first_year: int, last_year: int) -> tuple[int, int]:
        sizes = [size for year, size in self.years.items() if first_year <= year <= last_year]
        return sum(docs for docs, _ in sizes), sum(tokens for _, tokens in sizes)


def outline(store: Store, dataset: str | None = None) -> Outline:
    with store.read() as db:
        chosen = datasets.choose(db, dataset)
        years = documents.sizes(db, chosen.id, "year")
        return Outline(
            chosen.name,
            eras.listed(db, chosen.id),
            eras.groupings(db, chosen.id),
            {year: size[:2] for year, size in years.items() if year},
            documents.restriction(db, chosen.id),
            {
                field: [row[0] for row in documents.values(db, chosen.id, field)]
                for field in documents.RESTRICTED_BY
            },
            documents.unfinished(db, chosen.id) is not None,
        )


def set_eras(
    store: Store,
    ranges: str | Sequence[str] | Mapping[str, str | tuple[int, int]],
    dataset: str | None = None,
) -> Table:
    """Replace the eras, given as `early=1830-1859 late=1980-2009`. No file is read again.

    A mapping gives each name its range, its first and last year, or its grouping.
    """
    if isinstance(ranges, Mapping):
        ranges = [
            f"{name}={years if isinstance(years, str) else '-'.join(map(str, years))}"
            for name, years in ranges.items()
        ]
    with store.read() as db:
        chosen = datasets.choose(db, dataset)
        groupings = eras.groupings(db, chosen.id)
    parsed = parse_eras(words_of(ranges) if isinstance(ranges, str) else ranges, groupings)
    with store.write() as db:
        eras.replace(db, chosen.id, parsed)
        return _table(db, chosen)


def table(store: Store, dataset: str | None = None) -> Table:
    """The eras with their documents, tokens and authors."""
    with store.read() as db:
        return _table(db, datasets.choose(db, dataset))


def _table(db: Connection, dataset: Dataset) -> Table:
    known, sizes = eras.listed(db, dataset.id), documents.sizes(db, dataset.id, "era")
    without_text = {era.name for era in known} - sizes.keys()
    counts = uses.counts(db, dataset.id).values() if without_text else ()
    rows = [
        (era.name, era.first_year, era.last_year, era.grouping, *sizes.get(era.name, (0, 0, 0)))
        for era in known
    ]
    notes = [
        f"Nothing falls in {era.label}. `sensedrift eras decades` shows the years that there are."
        for era in known
        if era.name in without_text and not any(era.name in own for own in counts)
    ]
    if not known:
        notes.append("No eras yet. Set them with `sensedrift eras set early=YEAR-YEAR late=…`.")
    elif None in sizes:
        notes.append(f"{sizes[None][0]:,} documents lie outside the eras.")
    columns = ("era", "first_year", "last_year", "grouping", *_SIZES)
    return Table(
        f"Eras of {dataset.name}",
        columns,
        rows,
        notes + documents.restriction_notes(db, dataset.id),
    )


def decades(store: Store, dataset: str | None = None) -> Table:
    """Documents, tokens and authors in each decade, with the eras that reach into it."""
    with store.read() as db:
        chosen = datasets.choose(db, dataset)
        known, sizes = eras.listed(db, chosen.id), documents.sizes(db, chosen.id, "decade")
        notes = documents.restriction_notes(db, chosen.id)
    rows = [(decade, *size, _eras_in(known, decade)) for decade, size in sizes.items()]
    return Table(f"Decades of {chosen.name}", ("decade", *_SIZES, "eras"), rows, notes)


def _eras_in(known: Sequence[Era], decade: int | None) -> str:
    return ", ".join(era.name for era in known if decade and era.meets(decade, decade + 9))


def restrict(
    store: Store,
    genres: Sequence[str] = (),
    authors: Sequence[str] = (),
    dataset: str | None = None,
) -> Table:
    """Count only documents of these genres and authors. With neither, count all again."""
    with store.read() as db:
        chosen = datasets.choose(db, dataset)
        allowed = {
            field: named_values(db, chosen, field, names)
            for field, names in (("genre", genres), ("author", authors))
        }
    with store.write() as db:
        documents.restrict(db, chosen.id, allowed)
        return _table(db, chosen)


def named_values(db: Connection, dataset: Dataset, field: str, names: Sequence[str]) -> list[str]:
    """Genres or authors as the store spells them. A part of a name will do if it fits only one."""
    known = [row[0] for row in documents.values(db, dataset.id, field)] if names else []
    found = []
    for name in names:
        exact = [value for value in known if value.casefold() == name.strip().casefold()]
        fitting = exact or [value for value in known if name.strip().casefold() in value.casefold()]
        if not exact and len(fitting) != 1:
            choices = "; ".join((fitting or known)[:20])
            raise SensedriftError(
                f"'{name}' fits several {field}s." if fitting else f"There is no {field} '{name}'.",
                f"Choose from: {choices}." if choices else f"The documents name no {field}s.",
            )
        found += fitting
    return found
