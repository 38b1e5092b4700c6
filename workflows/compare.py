"""One target's senses in two runs, or the model's beside people's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.senses.letters import letter
from sensedrift.core.senses.matching import matched_senses
from sensedrift.core.table import Table
from sensedrift.core.wug.graph import UNLABELLED
from sensedrift.core.wug.statistics import adjusted_rand
from sensedrift.store import results
from sensedrift.store.database import Connection, Store
from sensedrift.store.uses import NOT_RUN
from sensedrift.workflows import uses as listing
from sensedrift.workflows.selection import select
from sensedrift.workflows.senses import edited_columns
from sensedrift.workflows.wug.reading import read_words


@dataclass(frozen=True)
class Overlap:
    """The uses that have one sense on the left and one on the right.

    Where the two senses are not `matched`, these uses have moved.
    """

    left: str
    right: str
    matched: bool
    use_ids: Sequence[int]


@dataclass(frozen=True)
class Comparison:
    """Over the uses that both sides have seen. `ari` takes the left as its reference."""

    target: str
    left: str
    right: str
    overlaps: Sequence[Overlap]
    ari: float | None

    @property
    def moved(self) -> list[int]:
        return [key for part in self.overlaps if not part.matched for key in part.use_ids]

    @property
    def summary(self) -> str:
        total = sum(len(part.use_ids) for part in self.overlaps)
        ari = "" if self.ari is None else f" Adjusted Rand index: {self.ari:.2f}."
        return f"{len(self.moved):,} of {total:,} shared uses lie outside matched senses.{ari}"

    def table(self) -> Table:
        rows = [(part.left, part.right, len(part.use_ids), part.matched) for part in self.overlaps]
        title = f"{self.target}: {self.left} (left) and {self.right} (right)"
        return Table(title, ("left", "right", "uses", "matched"), rows, [self.summary])


@dataclass(frozen=True)
class _Side:
    name: str
    ids: np.ndarray
    senses: np.ndarray
    shown: Callable[[int], str] = letter


def runs(
    store: Store,
    target: str,
    left: int | None = None,
    right: int | None = None,
    *,
    dataset: str | None = None,
) -> Comparison:
    """By default the target's latest run is on the right, and the one before it on the left."""
    with store.read() as db:
        chosen = select(db, target, dataset, right)
        later = chosen.needed_run.id
        if left is None:
            earlier = [run for run in results.runs_of(db, chosen.target.id) if run < later]
            if not earlier:
                raise SensedriftError(
                    f"'{chosen.target.name}' has no run before run {later}.",
                    "Run it with other settings, or make its senses finer or coarser.",
                )
            left = earlier[-1]
        first = select(db, target, dataset, left).needed_run.id
        sides = [_model_side(db, chosen.target.id, run) for run in (first, later)]
    return _compared(chosen.target.name, *sides)


def human(
    store: Store,
    target: str,
    *,
    clusters: str | None = None,
    dataset: str | None = None,
    run: int | None = None,
) -> Comparison:
    """People's senses on the left: graph clusters, else published ones, else gold senses."""
    with store.read() as db:
        chosen = select(db, target, dataset, run)
        model = _model_side(db, chosen.target.id, chosen.needed_run.id)
        (word,) = read_words(db, [target], dataset, clusters).words
    if word.labels is None:
        raise SensedriftError(
            f"'{chosen.target.name}' has no up-to-date clusters of judgments.",
            "Import or make judgments, then run `sensedrift graph cluster`.",
        )
    if not (word.counted >= 0).any():
        raise SensedriftError(
            f"'{chosen.target.name}' has too few judgments to give senses by themselves.",
            "Judge more pairs, then run `sensedrift graph cluster`.",
        )
    known = word.labels != UNLABELLED
    people = _Side(f"{word.origin} clusters", word.graph.use_ids[known], word.labels[known], str)
    return _compared(chosen.target.name, people, model)


def moved_uses(store: Store, comparison: Comparison) -> Table:
    """The uses outside matched senses, each with its sense on either side."""
    parts = {key: part for part in comparison.overlaps for key in part.use_ids}
    rows = [
        (u.identifier, u.year, u.era, parts[u.id].left, parts[u.id].right, u.text, u.start, u.end)
        for u in listing.fetch(store, comparison.moved)
    ]
    columns = ("id", "year", "era", "left", "right", "text", "start", "end")
    return Table(comparison.table().title, columns, rows, [comparison.summary])


def _model_side(db: Connection, target_id: int, run_id: int) -> _Side:
    columns, _ = edited_columns(db, target_id, run_id)
    seen = columns.sense != NOT_RUN
    return _Side(f"run {run_id}", columns.id[seen], columns.sense[seen])


def _compared(target: str, left: _Side, right: _Side) -> Comparison:
    ids, in_left, in_right = np.intersect1d(left.ids, right.ids, return_indices=True)
    one, other = left.senses[in_left], right.senses[in_right]
    matched = matched_senses(one, other)
    pairs = set(zip(one.tolist(), other.tolist(), strict=True))
    overlaps = [
        Overlap(
            left.shown(a),
            right.shown(b),
            (a, b) in matched,
            ids[(one == a) & (other == b)].tolist(),
        )
        for a, b in sorted(pairs, key=lambda p: (p[0] < 0, p[0], p not in matched, p[1]))
    ]
    return Comparison(target, left.name, right.name, overlaps, adjusted_rand(one, other))
