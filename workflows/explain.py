"""Views of one result: its uses on a map, their neighbours, and what is new in an era."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Use
from sensedrift.core.senses.geometry import unit
from sensedrift.core.senses.letters import letter
from sensedrift.core.senses.projection import plane
from sensedrift.core.table import Table
from sensedrift.store import results, uses
from sensedrift.store.database import Store
from sensedrift.workflows import uses as listing
from sensedrift.workflows.selection import Selection, era_pair, select, warnings
from sensedrift.workflows.senses import UseColumns, edited_columns
from sensedrift.workflows.similarity import comparable
lazy from sensedrift.workflows.recipes import Recipes


@dataclass(frozen=True)
class UseMap:
    """One value for each clustered use. `era` is an index into `eras`, or -1."""

    id: np.ndarray
    x: np.ndarray
    y: np.ndarray
    sense: np.ndarray
    era: np.ndarray
    eras: tuple[str, ...]
    variance: float
    """The share of all variance that the two axes show."""
    warnings: Sequence[str]


@dataclass(frozen=True)
class RankedUse:
    use: Use
    sense: int
    similarity: float


@dataclass(frozen=True)
class _Clustered:
    """The clustered uses that are still in the study: their rows in `columns`, and vectors."""

    chosen: Selection
    columns: UseColumns
    rows: np.ndarray
    vectors: np.ndarray
    warnings: Sequence[str]

    @property
    def eras(self) -> np.ndarray:
        return self.columns.era[self.rows]

    def comparable(self, new: np.ndarray | None = None) -> np.ndarray:
        return comparable(self.chosen.needed_run, self.vectors, new)


def _clustered(store: Store, target: str, dataset: str | None, run: int | None) -> _Clustered:
    with store.read() as db:
        chosen = select(db, target, dataset, run)
        columns, _ = edited_columns(db, chosen.target.id, chosen.needed_run.id)
        stored = results.arrays(db, chosen.needed_run.id, chosen.target.id, "vectors")
        notes = warnings(db, chosen.run, chosen.target)
    _, rows, own = np.intersect1d(columns.id, stored["use_ids"], return_indices=True)
    if not len(rows):
        raise SensedriftError(
            f"'{chosen.target.name}' had no uses in the eras when it was run.",
            "Widen the eras and run it again.",
        )
    return _Clustered(chosen, columns, rows, unit(stored["vectors"][own]), notes)


def use_map(
    store: Store, target: str, *, dataset: str | None = None, run: int | None = None
) -> UseMap:
    """The clustered uses along their first two principal components."""
    found = _clustered(store, target, dataset, run)
    points, variance = plane(found.vectors)
    ids, senses = found.columns.id[found.rows], found.columns.sense[found.rows]
    names = tuple(era.name for era in found.chosen.eras)
    return UseMap(
        ids, points[:, 0], points[:, 1], senses, found.eras, names, variance, found.warnings
    )


def map_table(
    store: Store, target: str, *, dataset: str | None = None, run: int | None = None
) -> Table:
    """Each clustered use's place on the map."""
    with store.read():
        found = use_map(store, target, dataset=dataset, run=run)
        fetched = listing.fetch(store, found.id.tolist())
    placed = zip(fetched, found.sense, found.x, found.y, strict=True)
    rows = [(u.identifier, u.year, u.era, letter(sense), x, y) for u, sense, x, y in placed]
    notes = [*found.warnings, f"The two axes hold {found.variance:.0%} of the variance."]
    return Table(f"Map of {target}", ("id", "year", "era", "sense", "x", "y"), rows, notes)


def neighbours(
    store: Store,
    target: str,
    use: str | int,
    count: int = 5,
    *,
    dataset: str | None = None,
    run: int | None = None,
) -> list[RankedUse]:
    """The `count` clustered uses of each era that are most like one use, era by era."""
    return _neighbours(store, _clustered(store, target, dataset, run), use, count)


def _neighbours(store: Store, found: _Clustered, use: str | int, count: int) -> list[RankedUse]:
    if isinstance(use, str):
        with store.read() as db:
            (use,) = uses.named(db, found.chosen.target.id, [use])
    own = found.columns.id[found.rows] == use
    rows = found.comparable()
    similarity = rows @ (rows[own][0] if own.any() else _assigned_vector(store, found, use))
    order = np.argsort(-similarity, kind="stable")
    order = order[~own[order]]
    picked = [order[found.eras[order] == era][:count] for era in np.unique(found.eras)]
    return _ranked(store, found, np.concatenate(picked), similarity)


def _assigned_vector(store: Store, found: _Clustered, use: int) -> np.ndarray:
    """From the cache, where `assign` left it."""
    if not found.columns.anchor[found.columns.id == use].any():
        raise SensedriftError(
            "This use lies outside the run's sample, so it has no vector yet.",
            "`sensedrift assign --limit 0` gives one to every use.",
        )
    recipe = Recipes(store).of(found.chosen.needed_run)
    (placed,) = recipe.place([(found.chosen.target, listing.fetch(store, [use]))])
    return found.comparable(placed.vectors)[0]


def novel_uses(
    store: Store,
    target: str,
    count: int = 10,
    *,
    dataset: str | None = None,
    run: int | None = None,
    eras: Sequence[str] | None = None,
) -> list[RankedUse]:
    """The late uses least like any early use, then the reverse.

    A use's similarity is that to its nearest use in the other era.
    """
    return _novel(store, _clustered(store, target, dataset, run), count, eras)


def _novel(
    store: Store, found: _Clustered, count: int, eras: Sequence[str] | None
) -> list[RankedUse]:
    pair = era_pair(found.chosen.eras, eras) or ()
    sides = [np.flatnonzero(found.eras == found.chosen.eras.index(era)) for era in pair]
    if not sides or not all(map(len, sides)):
        raise SensedriftError(
            f"'{found.chosen.target.name}' has no clustered uses in one of two eras.",
            "Choose other eras, or run it again after widening them.",
        )
    (early, late), rows = sides, found.comparable()
    across = rows[early] @ rows[late].T
    nearest = np.zeros(len(found.rows))
    nearest[early], nearest[late] = across.max(1), across.max(0)
    picked = [side[np.argsort(nearest[side], kind="stable")[:count]] for side in (late, early)]
    return _ranked(store, found, np.concatenate(picked), nearest)


def _ranked(
    store: Store, found: _Clustered, picked: np.ndarray, similarity: np.ndarray
) -> list[RankedUse]:
    rows = found.rows[picked]
    fetched = listing.fetch(store, found.columns.id[rows].tolist())
    senses = found.columns.sense[rows].tolist()
    return list(map(RankedUse, fetched, senses, similarity[picked].tolist(), strict=True))


def neighbours_table(
    store: Store,
    target: str,
    use: str,
    count: int = 5,
    *,
    dataset: str | None = None,
    run: int | None = None,
) -> Table:
    """The uses of each era that are most like one use."""
    found = _clustered(store, target, dataset, run)
    return ranked_table(f"Nearest to {use}", _neighbours(store, found, use, count), found.warnings)


def novel_table(
    store: Store,
    target: str,
    count: int = 10,
    *,
    dataset: str | None = None,
    run: int | None = None,
    eras: Sequence[str] | None = None,
) -> Table:
    """The late uses least like any early use, then the reverse."""
    with store.read():
        found = _clustered(store, target, dataset, run)
        ranked = _novel(store, found, count, eras)
    return ranked_table(f"Uses of {target} unlike the other era's", ranked, found.warnings)


def ranked_table(title: str, ranked: Sequence[RankedUse], notes: Sequence[str] = ()) -> Table:
    rows = [(item.similarity, *listing.row(item.use, item.sense)) for item in ranked]
    return Table(title, ("similarity", *listing.COLUMNS), rows, notes)
