"""One target's senses as users see them: the model's, with their own edits on top."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import batched, chain

import numpy as np

from sensedrift.core.change.binary import marks
from sensedrift.core.change.measures import jsd_of_senses
from sensedrift.core.records import Era, Target, Use
from sensedrift.core.senses.confounds import confounds
from sensedrift.core.senses.edits import UNASSIGNED, replay
from sensedrift.core.senses.labels import Label, describe
from sensedrift.core.senses.letters import letter
from sensedrift.core.table import Table
from sensedrift.store import edits, joint, results, uses
from sensedrift.store.database import Connection, Store
from sensedrift.store.runs import Run
from sensedrift.store.uses import NO_YEAR, NOT_RUN
from sensedrift.workflows.selection import Selection, era_pair, not_run, select, warnings

_AT_A_TURN = 16


@dataclass(frozen=True)
class UseColumns:
    """One value for each of a target's uses, oldest first.

    `era` is an index into the eras, or -1; `year` is NO_YEAR where unknown. `sense` is -1 for an
    unassigned use and NOT_RUN (-2) for one that the run has not seen.
    """

    id: np.ndarray
    year: np.ndarray
    era: np.ndarray
    sense: np.ndarray
    typicality: np.ndarray
    anchor: np.ndarray
    sampled: np.ndarray

    @property
    def clustered_ids(self) -> list[int]:
        return self.id[self.sampled].tolist()

    def counts(self, senses: Sequence[int], era: int) -> np.ndarray:
        """Clustered uses of each of these senses in one era."""
        held = self.sense[self.sampled & (self.era == era)]
        return np.array([np.count_nonzero(held == sense) for sense in senses], int)

    def most_typical(self, sense: int) -> int:
        rows = np.flatnonzero(self.sense == sense)
        return int(self.id[rows[self.typicality[rows].argmax()]])

    def jsd(self, early: int, late: int) -> float | None:
        early_uses, late_uses = (self.sampled & (self.era == era) for era in (early, late))
        return jsd_of_senses(self.sense[early_uses], self.sense[late_uses])


@dataclass(frozen=True)
class Sense:
    """`counts` and `shares` have a value for each era, and rest on the clustered uses.

    `first_year` rests on all `covered` uses. `mark` is "gained", "lost" or empty.
    """

    number: int
    name: str | None
    substitutes: Sequence[str]
    context_words: Sequence[str]
    counts: tuple[int, ...]
    shares: tuple[float | None, ...]
    covered: int
    first_year: int | None
    mark: str
    warnings: Sequence[str]

    @property
    def letter(self) -> str:
        return letter(self.number)

    @property
    def label(self) -> str:
        if self.number == UNASSIGNED:
            return "unassigned"
        parts = (", ".join(words) for words in (self.substitutes, self.context_words))
        return self.name or " · ".join(part for part in parts if part) or "no label"


@dataclass(frozen=True)
class TargetSenses:
    """With no run there are no senses, but the uses can be read already.

    The unassigned uses, if any, are the last sense. `clustered` and `totals` are by era.
    `jsd` is between the `pair` of eras, after the edits.
    """

    target: Target
    run: Run | None
    eras: tuple[Era, ...]
    pair: tuple[Era, Era] | None
    senses: tuple[Sense, ...]
    uses: UseColumns
    clustered: tuple[int, ...]
    totals: tuple[int, ...]
    edits: int
    jsd: float | None = None

    @property
    def covered(self) -> int:
        """The uses that have a sense or are known to have none."""
        return int(np.count_nonzero(self.uses.sense != NOT_RUN))

    def basis(self, era: int) -> str:
        """What an era's shares rest on: "300 of 1,204 uses" or "all 24 uses"."""
        clustered, total = self.clustered[era], self.totals[era]
        if total <= 1 and clustered == total:
            return "1 use" if total else "no uses"
        return f"all {total:,} uses" if clustered == total else f"{clustered:,} of {total:,} uses"


def edited_columns(
    db: Connection, target_id: int, run_id: int | None
) -> tuple[UseColumns, dict[int, str]]:
    """The uses after the edits, and the names that users gave to senses."""
    found = UseColumns(**uses.columns(db, target_id, run_id))
    made = [] if run_id is None else edits.of_target(db, target_id)
    clustered = cache(lambda: results.arrays(db, run_id or 0, target_id, "vectors"))
    # In a joint run, the letters that this target lacks name other words' clusters.
    trials = joint.trials(db, run_id) if made and run_id else []
    taken = next((trial.k for trial in trials if trial.chosen), 0)
    senses, names = replay(made, found.id, found.sense, found.anchor, clustered, taken)
    senses[found.sense == NOT_RUN] = NOT_RUN
    return replace(found, sense=senses), names


def target_senses(
    store: Store,
    target: str,
    *,
    dataset: str | None = None,
    run: int | None = None,
    eras: Sequence[str] | None = None,
) -> TargetSenses:
    """`eras` is the pair between which senses count as gained or lost."""
    (found,) = each_targets_senses(store, [target], dataset=dataset, run=run, eras=eras)
    return found


def each_targets_senses(
    store: Store,
    targets: Sequence[str],
    *,
    dataset: str | None = None,
    run: int | None = None,
    eras: Sequence[str] | None = None,
) -> Iterator[TargetSenses]:
    """Several are read in each turn at the store, and described between the turns."""
    for names in batched(targets, _AT_A_TURN, strict=False):
        with store.read() as db:
            some = [_read(db, select(db, name, dataset, run), eras) for name in names]
            ids = [key for one in some for key in one.found.uses.clustered_ids]
            clustered = {use.id: use for use in uses.by_id(db, ids)}
        yield from (_described(one, clustered) if one.found.run else one.found for one in some)


@dataclass(frozen=True)
class _Undescribed:
    found: TargetSenses
    language: str
    names: Mapping[int, str]
    substitutes: Mapping[int, Sequence[str]]


def _read(db: Connection, chosen: Selection, eras: Sequence[str] | None) -> _Undescribed:
    target, run, pair = chosen.target, chosen.run, era_pair(chosen.eras, eras)
    columns, names = edited_columns(db, target.id, run.id if run else None)
    places = range(len(chosen.eras))
    sizes = tuple(int(np.sum(columns.sampled & (columns.era == era))) for era in places)
    totals = tuple(int(np.sum(columns.era == era)) for era in places)
    made = len(edits.of_target(db, target.id)) if run else 0
    found = TargetSenses(target, run, chosen.eras, pair, (), columns, sizes, totals, made)
    substitutes = uses.substitutes(db, run.id, target.id) if run else {}
    return _Undescribed(found, chosen.dataset.language, names, substitutes)


def _described(read: _Undescribed, by_id: Mapping[int, Use]) -> TargetSenses:
    found, columns = read.found, read.found.uses
    clustered, senses = (
        [by_id[key] for key in columns.clustered_ids],
        columns.sense[columns.sampled],
    )
    substitutes = [read.substitutes.get(use.id, ()) for use in clustered]
    labels = describe(clustered, substitutes, senses, found.target.name, read.language)
    described = _senses(found, read.names, labels, confounds(clustered, senses))
    distance = columns.jsd(*map(found.eras.index, found.pair)) if found.pair else None
    return replace(found, senses=described, jsd=distance)


def _senses(
    found: TargetSenses,
    names: Mapping[int, str],
    labels: Mapping[int, Label],
    confounded: Mapping[int, Sequence[str]],
) -> tuple[Sense, ...]:
    columns = found.uses
    numbers = np.unique(columns.sense[columns.sense != NOT_RUN]).tolist()
    counts = [columns.counts(numbers, era) for era in range(len(found.eras))]
    marked = [""] * len(numbers)
    if found.pair:
        marked = marks(*(counts[found.eras.index(era)] for era in found.pair))
    senses = []
    for place, number in enumerate(numbers):
        own = tuple(int(era[place]) for era in counts)
        years = columns.year[columns.sense == number]
        label = labels.get(number, Label((), ()))
        senses.append(
            Sense(
                number,
                names.get(number),
                label.substitutes,
                label.context_words,
                own,
                tuple(n / of if of else None for n, of in zip(own, found.clustered, strict=True)),
                len(years),
                min(years[years != NO_YEAR].tolist(), default=None),
                "" if number == UNASSIGNED else marked[place],
                confounded.get(number, ()),
            )
        )
    return tuple(sorted(senses, key=lambda sense: sense.number == UNASSIGNED))


def table(
    store: Store,
    target: str,
    *,
    dataset: str | None = None,
    run: int | None = None,
    eras: Sequence[str] | None = None,
) -> Table:
    """A target's senses: labels, shares by era, first attestation and most typical sentence."""
    with store.read() as db:
        found = target_senses(store, target, dataset=dataset, run=run, eras=eras)
        if found.run is None:
            raise not_run(found.target)
        best = [found.uses.most_typical(sense.number) for sense in found.senses]
        examples = {use.id: use.sentence.text for use in uses.by_id(db, best)}
        notes = warnings(db, found.run, found.target)
    by_era = [f"{kind}_{era.name}" for era in found.eras for kind in ("n", "share")]
    rows = [
        (
            sense.letter,
            sense.label,
            *chain.from_iterable(zip(sense.counts, sense.shares, strict=True)),
            sense.covered,
            sense.first_year,
            sense.mark or None,
            "; ".join(sense.warnings) or None,
            examples.get(example),
        )
        for sense, example in zip(found.senses, best, strict=True)
    ]
    bases = ", ".join(f"{era.name}: {found.basis(i)}" for i, era in enumerate(found.eras))
    notes += [f"Shares rest on {bases}."] if bases else []
    notes.append(f"First years rest on {found.covered:,} of {len(found.uses.id):,} uses.")
    if found.edits:
        notes.append(f"With your edits ({found.edits}).")
    columns = ["sense", "label", *by_era, "uses", "first_year", "mark", "warning", "example"]
    return Table(f"Senses of {found.target.name}, run {found.run.id}", columns, rows, notes)


def brief(senses: Table) -> Table:
    """The columns that fit a terminal. Warnings become notes."""
    notes = [f"{row['sense']} {row['warning']}." for row in senses if row["warning"]]
    kept = [c for c in senses.columns if c not in ("warning", "example") and c[:2] != "n_"]
    return replace(senses.select(kept), notes=[*notes, *senses.notes])
