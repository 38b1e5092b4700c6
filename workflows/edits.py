"""Correcting a target's senses. Each edit is saved at once, and holds over later runs.

Senses are named by their letters. Uses are named by the ids that listings show, or by `Use.id`.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.senses.edits import UNASSIGNED, Edit
from sensedrift.core.senses.letters import letter, sense_number
from sensedrift.core.table import Table
from sensedrift.store import edits, results, uses
from sensedrift.store.database import Connection, Store
from sensedrift.store.uses import NOT_RUN
from sensedrift.workflows.selection import select
from sensedrift.workflows.senses import UseColumns, edited_columns
lazy from sensedrift.core.senses.halves import smaller_half
lazy from sensedrift.workflows.recut import cut_back

NEW = "new"


@dataclass(frozen=True)
class _Editing:
    db: Connection
    target_id: int
    run_id: int
    columns: UseColumns
    names: Mapping[int, str]

    def members(self, sense: str) -> list[int]:
        """The uses that stand for a sense in an edit."""
        number = sense_number(sense, self.columns.sense.tolist())
        if number == UNASSIGNED:
            raise SensedriftError("The unassigned uses are no sense.", "Move them into one.")
        own = self.columns.sense == number
        clustered = own & self.columns.sampled
        return self.columns.id[clustered if clustered.any() else own].tolist()

    def add(self, kind: str, groups: Sequence[Sequence[int]], name: str | None = None) -> None:
        others = sorted(set(self.columns.clustered_ids).difference(*groups))
        edits.add(self.db, self.target_id, Edit(kind, groups, name, others))

    def letter_of(self, use_id: int) -> str:
        """After the edits so far."""
        columns, _ = edited_columns(self.db, self.target_id, self.run_id)
        return letter(int(columns.sense[columns.id == use_id][0]))


@contextmanager
def _editing(store: Store, target: str, dataset: str | None, run: int | None) -> Iterator[_Editing]:
    with store.write() as db:
        chosen = select(db, target, dataset, run)
        key = chosen.target.id, chosen.needed_run.id
        yield _Editing(db, *key, *edited_columns(db, *key))


def rename(
    store: Store,
    target: str,
    sense: str,
    name: str,
    *,
    dataset: str | None = None,
    run: int | None = None,
) -> None:
    """An empty name brings back the automatic label."""
    with _editing(store, target, dataset, run) as editing:
        editing.add("rename", [editing.members(sense)], name.strip())


def merge(
    store: Store,
    target: str,
    senses: Sequence[str],
    *,
    dataset: str | None = None,
    run: int | None = None,
) -> str:
    """Make one sense of several, and return its letter."""
    with _editing(store, target, dataset, run) as editing:
        groups = list(dict.fromkeys(tuple(editing.members(sense)) for sense in senses))
        if len(groups) < 2:
            raise SensedriftError("A merge needs two different senses.")
        numbers = sorted(sense_number(sense, editing.columns.sense.tolist()) for sense in senses)
        editing.add("merge", groups, next(filter(None, map(editing.names.get, numbers)), None))
        return editing.letter_of(groups[0][0])


def split(
    store: Store, target: str, sense: str, *, dataset: str | None = None, run: int | None = None
) -> str:
    """Divide a sense in two where its uses lie furthest apart; return the new one's letter."""
    with _editing(store, target, dataset, run) as editing:
        stored = results.arrays(editing.db, editing.run_id, editing.target_id, "vectors")
        own = np.isin(stored["use_ids"], editing.members(sense))
        if own.sum() < 2:
            raise SensedriftError(f"Sense {sense} has too few clustered uses to split.")
        ids, leaving = stored["use_ids"][own], smaller_half(stored["vectors"][own])
        editing.add("split", [ids[leaving].tolist(), ids[~leaving].tolist()])
        return editing.letter_of(ids[leaving][0])


def move(
    store: Store,
    target: str,
    moved: Sequence[str | int],
    sense: str,
    *,
    dataset: str | None = None,
    run: int | None = None,
) -> str:
    """Put uses into a sense, a "new" one, or none ("?"), and return its letter."""
    with _editing(store, target, dataset, run) as editing:
        named = [use for use in moved if isinstance(use, str)]
        ids = [int(use) for use in moved if not isinstance(use, str)]
        ids += uses.named(editing.db, editing.target_id, named)
        seen = editing.columns.id[editing.columns.sense != NOT_RUN]
        if not ids or not np.isin(ids, seen).all():
            raise SensedriftError(
                "Only uses that have been given a sense can be moved.",
                "`sensedrift assign` gives one to those outside the sample.",
            )
        if sense == letter(UNASSIGNED):
            editing.add("unassign", [ids])
        elif sense == NEW:
            editing.add("move", [ids])
        else:
            editing.add("move", [ids, editing.members(sense)])
        return editing.letter_of(ids[0])


def undo(store: Store, target: str, *, dataset: str | None = None) -> str:
    """Take back the target's last edit, and return its kind."""
    with store.write() as db:
        chosen = select(db, target, dataset, None)
        if not (kind := edits.remove_last(db, chosen.target.id)):
            raise SensedriftError(f"'{chosen.target.name}' has no edits to undo.")
        if kind == "cut" and chosen.run:
            cut_back(db, chosen.run, chosen.target)
        return kind


def count(store: Store, target: str, *, dataset: str | None = None) -> int:
    with store.read() as db:
        return len(edits.of_target(db, select(db, target, dataset, None).target.id))


def table(store: Store, target: str, *, dataset: str | None = None) -> Table:
    """A target's edits in order, each with the uses that it names."""
    with store.read() as db:
        found = select(db, target, dataset, None).target
        made = edits.of_target(db, found.id)
        named = uses.by_id(db, [key for edit in made for group in edit.groups for key in group])
    shown = {use.id: use.identifier for use in named}
    rows = [
        (number, edit.kind, edit.name, [[shown[k] for k in g if k in shown] for g in edit.groups])
        for number, edit in enumerate(made, 1)
    ]
    return Table(f"Edits to {found.name}", ("edit", "kind", "name", "uses"), rows)


def brief(made: Table) -> Table:
    """With the number of uses in each group, in place of their ids."""
    rows = [
        (
            number,
            kind,
            f"granularity {name}" if kind == "cut" else name,
            " + ".join(str(len(ids)) for ids in groups),
        )
        for number, kind, name, groups in made.rows
    ]
    return replace(made, rows=rows)
