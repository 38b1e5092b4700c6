"""Searching the corpus for any word or phrase."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sensedrift.core.compounds.forms import pattern
from sensedrift.core.compounds.naming import Request, new_target, tidy_name
from sensedrift.core.corpus.patterns import Pattern, literal
from sensedrift.core.corpus.search import Hits
from sensedrift.core.corpus.shelf import Shelf
from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Dataset, Use
from sensedrift.core.table import Table
from sensedrift.store import documents, eras, sentences
from sensedrift.store.database import Connection, Store
from sensedrift.workflows.corpus import searching
from sensedrift.workflows.corpus.eras import named_values
from sensedrift.workflows.corpus.targets import corpus_of
from sensedrift.workflows.selection import era_index

MOST_CONTEXT = 50
_NOT = re.compile(r"(?i)\Bn['’]t\b")
"""Taggers make *do n't* of *don't*."""


@dataclass(frozen=True)
class Concordance:
    """Hits, oldest first, whose sentences are read only when asked for."""

    query: str
    shelf: Shelf
    hits: Hits
    per_era: dict[str, int]

    @property
    def summary(self) -> str:
        counts = ", ".join(f"{era} {count:,}" for era, count in self.per_era.items())
        return f"{len(self.hits):,} found" + (f" ({counts})" if counts else "")

    def row_of(self, year: int) -> int:
        """The first hit from that year on."""
        return int(np.searchsorted(self.shelf.years[self.shelf.holders(self.hits.places)], year))


def search(
    store: Store,
    query: str,
    dataset: str | None = None,
    *,
    lemma: bool = False,
    era: str | None = None,
    genres: Sequence[str] = (),
) -> Concordance:
    asked = _asked(store, query, dataset, lemma)
    with store.read() as db:
        return _search(db, asked, era, genres)


class _Asked(NamedTuple):
    query: str
    dataset: Dataset
    pattern: Pattern


def _asked(store: Store, query: str, dataset: str | None, lemma: bool) -> _Asked:
    """Splitting a compound loads a dictionary, so the store is let go first."""
    query = tidy_name(query)
    with store.read() as db:
        chosen = corpus_of(db, dataset)
    variants = [literal(query, chosen.language, by_lemma=lemma)]
    if (apart := _NOT.sub(r" \g<0>", query)) != query:
        variants.append(literal(apart, chosen.language, by_lemma=lemma))
    if lemma:
        head = new_target(chosen, Request(query)).head
        variants += pattern(query, head, chosen.language).variants
    return _Asked(query, chosen, Pattern(tuple(variants)))


def _search(db: Connection, asked: _Asked, era: str | None, genres: Sequence[str]) -> Concordance:
    query, chosen, wanted = asked
    known = eras.listed(db, chosen.id)
    shelf = documents.shelf(db, chosen.id, genres=named_values(db, chosen, "genre", genres))
    (hits,) = searching.find(db, chosen, [wanted], shelf)
    if era is not None:
        hits = hits[shelf.eras_of(hits.places) == era_index(known, era)]
    rows = shelf.holders(hits.places)
    ranks = np.lexsort((shelf.digests, shelf.eras, shelf.years)).argsort()
    counts = zip(known, shelf.per_era(hits, len(known)).tolist(), strict=True)
    per_era = {one.name: count for one, count in counts if era in (None, one.name)}
    return Concordance(query, shelf, hits[ranks[rows].argsort(kind="stable")], per_era)


def lines(store: Store, found: Concordance, rows: Sequence[int]) -> list[Use]:
    """Some of the hits as uses of no target."""
    with store.read() as db:
        return _lines(db, found, rows)


def _lines(db: Connection, found: Concordance, rows: Sequence[int]) -> list[Use]:
    (read,) = searching.matches(db, found.shelf, [found.hits[np.array(rows, np.int64)]])
    described = documents.described(db, list({match.document_id for match in read}))
    return searching.as_uses(read, described)


def table(
    store: Store,
    query: str,
    dataset: str | None = None,
    *,
    lemma: bool = False,
    era: str | None = None,
    genres: Sequence[str] = (),
    context: int = 0,
    limit: int | None = None,
) -> Table:
    """Every place of a word or phrase, oldest first, with `context` sentences on either side.

    By `lemma`, any inflection matches, and any spelling of a compound.
    """
    if not 0 <= context <= MOST_CONTEXT or (limit or 0) < 0:
        raise SensedriftError(f"Ask for 0 to {MOST_CONTEXT} sentences, and no negative limit.")
    asked = _asked(store, query, dataset, lemma)
    with store.read() as db:
        found = _search(db, asked, era, genres)
        uses = _lines(db, found, range(len(found.hits))[: limit or None])
        places = [(use.document_id or 0, use.position or 0) for use in uses]
        neighbours = sentences.contexts(db, places, context, context)
    rows = []
    for use, (before, after) in zip(uses, neighbours, strict=True):
        shift = sum(len(text) + 1 for text in before)
        place = " ".join([*before, use.text, *after]), use.start + shift, use.end + shift
        rows.append((use.year, use.era, use.genre, *place, use.title, use.author))
    shown = f"; the first {len(rows):,} are shown" if len(rows) < len(found.hits) else ""
    columns = ("year", "era", "genre", "text", "start", "end", "title", "author")
    notes = [f"{found.summary}{shown}.", *([] if len(found.hits) else _hints(query, lemma))]
    return Table(f"Concordance of {found.query}", columns, rows, notes)


def _hints(query: str, lemma: bool) -> Iterator[str]:
    if set(query) & set('*?"“”'):
        yield "There are no wildcards, and a phrase needs no quotation marks of its own."
    if not lemma:
        yield "--lemma also finds other forms and spellings."
