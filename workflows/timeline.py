"""A target's senses decade by decade."""

from dataclasses import dataclass

import numpy as np

from sensedrift.core.senses.letters import letter
from sensedrift.core.table import Table
from sensedrift.store.database import Connection, Store
from sensedrift.store.uses import NO_YEAR, NOT_RUN
from sensedrift.workflows.selection import Selection, select, warnings
from sensedrift.workflows.senses import UseColumns, edited_columns


@dataclass(frozen=True)
class Timeline:
    """`counts` has a row for each decade and a column for each sense, the unassigned uses last.

    It counts the clustered and the assigned uses; `uses` counts all of a decade's.
    """

    decades: np.ndarray
    uses: np.ndarray
    senses: tuple[int, ...]
    counts: np.ndarray
    undated: int

    @classmethod
    def of(cls, columns: UseColumns) -> Timeline:
        dated = columns.year != NO_YEAR
        decade, sense = columns.year[dated] // 10, columns.sense[dated]
        first, last = (decade.min(), decade.max()) if len(decade) else (0, -1)
        size = last + 1 - first
        senses = sorted(set(sense.tolist()) - {NOT_RUN}, key=lambda number: (number < 0, number))
        counts = [np.bincount(decade[sense == number] - first, minlength=size) for number in senses]
        return cls(
            np.arange(first, last + 1) * 10,
            np.bincount(decade - first, minlength=size),
            tuple(senses),
            np.array(counts, int).reshape(len(senses), size).T,
            int(np.sum(~dated)),
        )

    @property
    def covered(self) -> np.ndarray:
        return self.counts.sum(1)

    @property
    def shares(self) -> np.ndarray:
        """NaN in a decade with no covered use."""
        return self.counts / np.where(self.covered, self.covered, np.nan)[:, None]

    @property
    def basis(self) -> str:
        covered, total = int(self.covered.sum()), int(self.uses.sum())
        undated = f" {self.undated:,} more have no date." if self.undated else ""
        return f"Shares rest on {covered:,} of {total:,} uses.{undated}"


def timeline(
    store: Store, target: str, *, dataset: str | None = None, run: int | None = None
) -> Timeline:
    with store.read() as db:
        return _read(db, select(db, target, dataset, run))


def _read(db: Connection, chosen: Selection) -> Timeline:
    columns, _ = edited_columns(db, chosen.target.id, chosen.run.id if chosen.run else None)
    return Timeline.of(columns)


def table(
    store: Store, target: str, *, dataset: str | None = None, run: int | None = None
) -> Table:
    """Each sense's share by decade, and how many of the decade's uses that covers."""
    with store.read() as db:
        chosen = select(db, target, dataset, run)
        found, notes = _read(db, chosen), warnings(db, chosen.run, chosen.target)
    columns = ["decade", "uses", "covered", *map(letter, found.senses)]
    parts = zip(found.decades, found.uses, found.covered, found.shares, strict=True)
    rows = [(decade, uses, covered, *shares) for decade, uses, covered, shares in parts]
    return Table(f"Senses of {target} by decade", columns, rows, [*notes, found.basis])
