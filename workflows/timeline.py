"""A target's senses decade by decade."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sensedrift.core.senses.letters import letter
from sensedrift.core.table import Table
from sensedrift.store import datasets, documents
from sensedrift.store.database import Store
from sensedrift.store.uses import NO_YEAR, NOT_RUN
from sensedrift.workflows.selection import select, warnings
from sensedrift.workflows.senses import UseColumns, edited_columns

PER_MILLION = "per million"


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

    def rates(self, tokens: Mapping[int, int]) -> tuple[np.ndarray, str]:
        """With their unit: per million tokens, NaN for a decade with no text; else plain counts."""
        sizes = np.array([tokens.get(decade, np.nan) for decade in self.decades.tolist()], float)
        if np.isnan(sizes[self.uses > 0]).all():
            return self.uses.astype(float), "in uses"
        return 1e6 * self.uses / sizes, PER_MILLION

    @property
    def basis(self) -> str:
        covered, total = int(self.covered.sum()), int(self.uses.sum())
        undated = f" {self.undated:,} more have no date." if self.undated else ""
        return f"Shares rest on {covered:,} of {total:,} uses.{undated}"


def decade_tokens(store: Store, dataset: str | None = None) -> dict[int, int]:
    """Empty for judged uses that came without a corpus."""
    with store.read() as db:
        sizes = documents.sizes(db, datasets.choose(db, dataset).id, "decade")
    return {decade: size[1] for decade, size in sizes.items() if decade is not None and size[1]}


def table(
    store: Store, target: str, *, dataset: str | None = None, run: int | None = None
) -> Table:
    """Each sense's share by decade, and how many of the decade's uses that covers."""
    with store.read() as db:
        chosen = select(db, target, dataset, run)
        uses, _ = edited_columns(db, chosen.target.id, chosen.run.id if chosen.run else None)
        found, notes = Timeline.of(uses), warnings(db, chosen.run, chosen.target)
        tokens = decade_tokens(store, dataset)
    rates, unit = found.rates(tokens)
    columns = {"decade": found.decades, "uses": found.uses}
    columns |= {"per_million": rates} if unit == PER_MILLION else {}
    columns |= {"covered": found.covered}
    columns |= dict(zip(map(letter, found.senses), found.shares.T, strict=True))
    rows = [*zip(*columns.values(), strict=True)]
    return Table(f"Senses of {target} by decade", [*columns], rows, [*notes, found.basis])
