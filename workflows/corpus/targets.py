"""Adding and listing targets."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sensedrift.core.errors import SensedriftError
from sensedrift.core.progress import Progress, silent
from sensedrift.core.records import Dataset, Target
from sensedrift.core.table import Table
from sensedrift.store import datasets, documents, eras, removal, targets, uses
from sensedrift.store.database import Connection, Store
lazy from sensedrift.core.compounds.naming import Request, new_target
lazy from sensedrift.core.compounds.requests import requested
lazy from sensedrift.workflows.corpus.collecting import collect


def corpus_of(db: Connection, dataset: str | None) -> Dataset:
    """The data set, which must have a corpus."""
    chosen = datasets.choose(db, dataset)
    if not documents.any_in(db, chosen.id):
        raise SensedriftError(
            f"The data set '{chosen.name}' has no corpus to search.",
            f"Add one with `sensedrift import corpus PATH --name {chosen.name}`.",
        )
    return chosen


def add_targets(
    store: Store,
    names: Sequence[str] = (),
    dataset: str | None = None,
    *,
    file: str | os.PathLike[str] | None = None,
    builtin: str | None = None,
    progress: Progress = silent,
) -> Table:
    """Find words and compounds in all their forms. `builtin` is `paper-en` or `paper-de`."""
    return add_requested(store, requested(names, file, builtin), dataset, progress)


def add_requested(
    store: Store, wanted: Sequence[Request], dataset: str | None, progress: Progress = silent
) -> Table:
    with store.read() as db:
        chosen = corpus_of(db, dataset)
        known = by_identity(targets.listed(db, chosen.id), chosen.language)
        earlier = removal.removed_parts(db, chosen.id)
    named: dict[str, Target] = {}
    for request in wanted:
        key = identity(request.name, chosen.language)
        known[key] = target = known.get(key) or _new(chosen, request, earlier)
        named[target.name] = target
    collect(store, chosen, list(named.values()), progress)
    with store.read() as db:
        return _table(db, chosen, list(named.values()))


def _new(dataset: Dataset, request: Request, earlier: Mapping[int, list[str | None]]) -> Target:
    """One that was removed gets its parts back, unless the request names some."""
    target = new_target(dataset, request)
    if (parts := earlier.get(target.id)) and not (request.modifier or request.head):
        return replace(target, modifier=parts[0], head=parts[1])
    return target


def remove_targets(
    store: Store, names: Sequence[str], dataset: str | None = None, *, force: bool = False
) -> list[str]:
    """Results, edits and notes come back if a target is added again, unless `force` is given."""
    if not names:
        raise SensedriftError("No target was named.")
    with store.write() as db:
        chosen = datasets.choose(db, dataset)
        found = targets.choose(db, chosen, names, in_full=True)
        for target in () if force else found:
            if removal.has_imports(db, target.id):
                raise SensedriftError(
                    f"'{target.name}' has judgments or imported uses, which would be lost.",
                    "Export them first. `sensedrift targets remove --force` then deletes them, and "
                    "the target's results, edits, notes and exclusions too.",
                )
        removal.remove_targets(db, found, everything=force)
    return [target.name for target in found]


def identity(name: str, language: str) -> tuple[str, bool]:
    """*goldmine* is *gold mine* again, but German *Essen* is not *essen*."""
    return targets.loose(name, language), language == "de" and name[0].isupper()


def by_identity(known: Sequence[Target], language: str) -> dict[tuple[str, bool], Target]:
    return {identity(target.name, language): target for target in reversed(known)}


def table(store: Store, dataset: str | None = None) -> Table:
    """The targets with their constituents and their uses in each era."""
    with store.read() as db:
        chosen = datasets.choose(db, dataset)
        return _table(db, chosen, targets.listed(db, chosen.id))


def _table(db: Connection, dataset: Dataset, shown: Sequence[Target]) -> Table:
    names, counts = [era.name for era in eras.listed(db, dataset.id)], uses.counts(db, dataset.id)
    rows = [
        (t.name, t.modifier, t.head, sum(own.values()), *(own.get(name, 0) for name in names))
        for t in shown
        for own in [counts.get(t.id, {})]
    ]
    missing = [target.name for target in shown if target.id not in counts]
    notes = [f"No uses of: {', '.join(missing)}."] if missing else []
    if documents.unfinished(db, dataset.id) is not None:
        notes.append("An import has not finished, so some documents may not count yet.")
    columns = ("target", "modifier", "head", "uses", *(f"n_{name}" for name in names))
    return Table(f"Targets of {dataset.name}", columns, rows, notes)
