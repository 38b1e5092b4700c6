"""Every target's sense shares in two eras, beside its scores."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Era
from sensedrift.core.senses.letters import letter
from sensedrift.core.table import Table
from sensedrift.store import eras as stored_eras
from sensedrift.store import shifts as stored
from sensedrift.store import targets
from sensedrift.store.database import Connection, Store
from sensedrift.workflows.scores import ScoreRow, overview
from sensedrift.workflows.selection import era_pair
lazy from sensedrift.workflows.senses import edited_columns


@dataclass(frozen=True)
class Shift:
    """`early` and `late` count the clustered uses by sense, after the user's edits."""

    scores: ScoreRow
    early: Mapping[int, int]
    late: Mapping[int, int]

    @property
    def verdict(self) -> str | None:
        """An old verdict would not belong to these counts."""
        return "out of date" if self.scores.outdated else self.scores.verdict

    @property
    def senses(self) -> list[int]:
        return sorted({*self.early, *self.late}, key=lambda sense: (sense < 0, sense))

    def shares(self, late: bool) -> dict[int, float]:
        """In the order of `senses`; empty for an era with no uses."""
        counts = self.late if late else self.early
        total = sum(counts.values())
        return {sense: counts.get(sense, 0) / total for sense in self.senses if total}


@dataclass(frozen=True)
class Shifts:
    pair: tuple[Era, Era]
    rows: Sequence[Shift]
    notes: Sequence[str] = ()

    def table(self) -> Table:
        rows = [
            (
                *(row.scores.target, row.verdict, letter(sense)),
                *(row.early.get(sense, 0), row.shares(False).get(sense)),
                *(row.late.get(sense, 0), row.shares(True).get(sense)),
            )
            for row in self.rows
            for sense in row.senses
        ]
        columns = ("target", "verdict", "sense", "n_early", "share_early", "n_late", "share_late")
        title = f"Sense shares: {self.pair[0].label} against {self.pair[1].label}"
        return Table(title, columns, rows, self.notes)


def shifts(
    store: Store,
    *,
    dataset: str | None = None,
    run: int | None = None,
    eras: Sequence[str] | None = None,
) -> Shifts:
    """The targets that have been run, in the order of `scores`. The eras are today's."""
    found = overview(store, dataset=dataset, run=run, eras=eras)
    rows = [row for row in found.rows if row.run is not None]
    with store.read() as db:
        today = stored_eras.listed(db, found.dataset.id)
        if (pair := era_pair(today, eras)) is None or not rows:
            raise SensedriftError(
                "There are no results between two eras yet.",
                "Set two eras and run the targets: r in the explorer, or `sensedrift run`.",
            )
        ids = {target.name: target.id for target in targets.listed(db, found.dataset.id)}
        counts = _counts(db, {ids[row.target]: row for row in rows}, today)
    sides = [[counts[row.run, ids[row.target], era.name] for row in rows] for era in pair]
    return Shifts(pair, [*map(Shift, rows, *sides, strict=True)], found.notes)


def _counts(
    db: Connection, rows: Mapping[int, ScoreRow], eras: Sequence[Era]
) -> Mapping[tuple[int | None, int, str], Counter[int]]:
    """By run, target and era."""
    counts: dict[tuple[int | None, int, str], Counter[int]] = defaultdict(Counter)
    runs = [*{row.run for row in rows.values() if row.run}]
    unchanged = not any(row.outdated for row in rows.values())
    for run, target, era, sense, count in stored.sense_counts(db, runs, unchanged=unchanged):
        counts[run, target, era][sense] = count
    for target, row in rows.items():
        if row.edited:
            uses, _ = edited_columns(db, target, row.run)
            for place, own in enumerate(eras):
                held = uses.sense[uses.sampled & (uses.era == place)]
                counts[row.run, target, own.name] = Counter(held.tolist())
    return counts


def table(
    store: Store,
    *,
    dataset: str | None = None,
    run: int | None = None,
    eras: Sequence[str] | None = None,
) -> Table:
    """Every target's senses with their shares in two eras."""
    with store.read():
        return shifts(store, dataset=dataset, run=run, eras=eras).table()
