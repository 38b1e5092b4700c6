"""A compound's family: the compounds that share its modifier or its head."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sensedrift.core.compounds.families import SIDES
from sensedrift.core.corpus.search import Match
from sensedrift.core.errors import SensedriftError
from sensedrift.core.garbage import without_cycle_collection
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Target, Use
from sensedrift.core.table import Table
from sensedrift.store import datasets, documents, eras, matches, targets
from sensedrift.store.database import Store
from sensedrift.workflows.corpus import companions, searching
from sensedrift.workflows.corpus.relatives import FEWEST_USES, search
from sensedrift.workflows.corpus.targets import corpus_of

_MOST_LINES = 2000


@dataclass(frozen=True)
class Member:
    """`kind` is `modifier` or `head` for a constituent, else `same modifier` or `same head`."""

    kind: str
    name: str
    per_era: tuple[int, ...]
    uses: int
    lines: list[Use]
    """Its uses, oldest first; an even selection if there are very many."""
    pruned: bool = False

    @property
    def is_constituent(self) -> bool:
        return self.kind in SIDES


@dataclass(frozen=True)
class Family:
    target: Target
    eras: tuple[str, ...]
    members: list[Member]

    @property
    def relatives(self) -> set[str]:
        """Their names, as `targets.loose` spells them."""
        return {targets.loose(m.name) for m in self.members if not m.is_constituent}

    def table(self) -> Table:
        rows = [(m.kind, m.name, m.uses, *m.per_era, m.pruned) for m in self.members]
        columns = ("kind", "name", "uses", *(f"n_{name}" for name in self.eras), "pruned")
        note = (
            "The modifier and the head are counted outside the compound, and a relative only where "
            "it is a compound of exactly two nouns, so it may have more uses as a target."
        )
        return Table(f"Family of {self.target.name}", columns, rows, [note])


@without_cycle_collection()
def load(
    store: Store,
    target: str,
    dataset: str | None = None,
    fewest: int = FEWEST_USES,
    *,
    progress: Progress = silent,
) -> Family:
    """The constituents outside the compound, and the relatives, each side by falling frequency."""
    if fewest < 1:
        raise SensedriftError("A relative needs at least one use.")
    with store.read() as db:
        chosen = corpus_of(db, dataset)
        (own,) = targets.choose(db, chosen, [target])
        names = tuple(era.name for era in eras.listed(db, chosen.id))
        pruned = matches.pruned(db, own.id)
    if not (own.modifier or own.head):
        raise SensedriftError(
            f"'{own.name}' has no modifier and head, so no family.",
            "If it is a compound, name them with `sensedrift targets split`.",
        )
    shelf = companions.study_shelf(store, chosen)
    with store.read() as db:
        described = documents.described(db, shelf.ids.tolist())
    era_of = dict(zip(shelf.ids.tolist(), shelf.eras.tolist(), strict=True))

    def member(kind: str, name: str, uses: Sequence[Match]) -> Member:
        counts = Counter(era_of[use.document_id] for use in uses)
        per_era = tuple(counts[place] for place in range(len(names)))
        lines = searching.as_uses(uses[:: len(uses) // _MOST_LINES + 1], described)
        lines.sort(key=lambda use: use.year or 0)
        return Member(kind, name, per_era, len(uses), lines, targets.loose(name) in pruned)

    progress("reading the parts' uses", 0, 0)
    parts = companions.parts_of([own])
    outside = dict(zip(parts, companions.outside(store, chosen, parts, shelf), strict=True))
    uses, found = search(store, chosen, outside, shelf, fewest, progress)
    members = []
    for part, its in uses.items():
        nouns = filter(companions.as_noun(part.word, chosen), its)
        members.append(member(part.side, part.word, list(nouns)))
        members += [member(f"same {part.side}", c.name, fit) for c, fit in found[part].items()]
    return Family(own, names, members)


def table(
    store: Store, target: str, dataset: str | None = None, fewest: int = FEWEST_USES
) -> Table:
    """The modifier, the head and the compounds that share either, with their uses in each era."""
    return load(store, target, dataset, fewest).table()


def basis(store: Store, dataset: str | None = None) -> str:
    """Changes when the corpus does, and is quick to ask."""
    with store.read() as db:
        return documents.state(db, datasets.choose(db, dataset).id)


def prune(
    store: Store, target: str, names: Sequence[str], dataset: str | None = None, undo: bool = False
) -> None:
    """Take compounds out of a target's family, or with `undo` put them back."""
    revised(store, target, dict.fromkeys(names, not undo), dataset)


def revised(
    store: Store,
    target: str,
    pruned: Mapping[str, bool],
    dataset: str | None = None,
    fewest: int = FEWEST_USES,
) -> Family:
    """The family, once the named relatives are pruned or restored. A wrong name changes nothing."""
    family = load(store, target, dataset, fewest)
    wanted = {targets.loose(name): out for name, out in pruned.items()}
    known = family.relatives
    if fewest > 1 and not wanted.keys() <= known:
        known = load(store, target, dataset, fewest=1).relatives
    for name in pruned:
        if targets.loose(name) not in known:
            raise SensedriftError(
                f"'{name}' is not in the family of '{family.target.name}'.",
                "`sensedrift family` lists its members.",
            )
    for out in set(wanted.values()):
        set_pruned(store, family.target, [name for name in pruned if pruned[name] == out], out)
    members = [
        replace(member, pruned=wanted.get(targets.loose(member.name), member.pruned))
        for member in family.members
    ]
    return replace(family, members=members)


def set_pruned(store: Store, target: Target, names: Sequence[str], pruned: bool) -> None:
    with store.write() as db:
        matches.set_pruned(db, target.id, list(map(targets.loose, names)), pruned)
