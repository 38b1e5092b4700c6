"""What a target would find, before it is added."""

from collections import Counter
from dataclasses import dataclass

from sensedrift.core.compounds.naming import Request, new_target, tidy_name
from sensedrift.core.corpus.search import Match
from sensedrift.core.records import Target
from sensedrift.store import documents, eras, targets
from sensedrift.store.database import Store
from sensedrift.workflows.corpus import collecting, searching
from sensedrift.workflows.corpus.targets import by_identity, corpus_of, identity

_READ_AN_ERA = 200


@dataclass(frozen=True)
class Preview:
    """The forms and examples are from a sample, if there are many uses."""

    target: Target
    is_target: bool
    uses: int
    per_era: dict[str, int]
    forms: list[tuple[str, int]]
    examples: list[tuple[int | None, Match]]
    """Each with its year, oldest first."""


def preview(store: Store, name: str, dataset: str | None = None) -> Preview:
    """A word's or a compound's uses in each era. Nothing is stored."""
    name = tidy_name(name)
    with store.read() as db:
        chosen = corpus_of(db, dataset)
        listed = by_identity(targets.listed(db, chosen.id), chosen.language)
    known = listed.get(identity(name, chosen.language))
    target = known or new_target(chosen, Request(name))
    patterns = collecting.patterns_of(store, chosen, [target])
    with store.read() as db:
        shelf, names = documents.shelf(db, chosen.id), [e.name for e in eras.listed(db, chosen.id)]
        (hits,) = searching.find(db, chosen, patterns, shelf)
        sample = shelf.sample(hits, _READ_AN_ERA, 0)
        (read,) = searching.matches(db, shelf, [sample])
    years = shelf.years[shelf.holders(sample.places)].tolist()
    examples = sorted(zip(years, read, strict=True), key=lambda pair: pair[0])
    return Preview(
        target,
        known is not None,
        len(hits),
        dict(zip(names, shelf.per_era(hits, len(names)).tolist(), strict=True)),
        Counter(match.form for match in read).most_common(),
        [(year or None, match) for year, match in examples],
    )
