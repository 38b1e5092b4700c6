"""What a joint clustering shows: how k was chosen, and whom a compound shares clusters with."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

lazy from matplotlib.figure import Figure

from sensedrift.core.errors import SensedriftError
from sensedrift.core.senses.letters import letter
from sensedrift.core.table import Table
from sensedrift.store import datasets, edits, joint, results, runs
from sensedrift.store.database import Store
from sensedrift.store.joint import Trial
from sensedrift.store.runs import Run
from sensedrift.workflows.selection import OUTDATED, Present, select, warnings
lazy from sensedrift.core.export.figures import drawing


@dataclass(frozen=True)
class Share:
    """One word's part of one cluster. `use_ids` and `shares` of its own uses are by era."""

    cluster: int
    word: str
    relation: str
    use_ids: tuple[Sequence[int], ...]
    shares: tuple[float | None, ...]
    shared: tuple[bool, ...]
    """Whether the cluster holds both the compound and one of its words in that era."""


@dataclass(frozen=True)
class Clusters:
    """The compound's clusters come first, largest first, each with its words below the compound."""

    run: Run
    eras: tuple[str, ...]
    trials: Sequence[Trial]
    rows: Sequence[Share]
    warnings: Sequence[str]
    edited: bool
    """Whether the user has regrouped the compound's senses. The clusters are still the run's."""


def load(
    store: Store, target: str, *, dataset: str | None = None, run: int | None = None
) -> Clusters:
    with store.read() as db:
        chosen = select(db, target, dataset, run)
        record = _joint(chosen.needed_run)
        trials, members = joint.trials(db, record.id), joint.members(db, record.id, chosen.target)
        notes = warnings(db, record, chosen.target)
        edited = edits.regrouped(db, chosen.target.id)
    eras: list[str | None] = [era.name for era in record.eras] or [None]
    cells: dict[tuple[int, str, str], list[Sequence[int]]] = {}
    totals: Counter[tuple[str, str | None]] = Counter()
    own: Counter[int] = Counter()
    present = set()
    for word, relation, cluster, era, ids in members:
        cells.setdefault((cluster, word, relation), [[] for _ in eras])[eras.index(era)] = ids
        totals[word, era] += len(ids)
        own[cluster] += len(ids) * (relation == joint.COMPOUND)
        present.add((cluster, era, relation == joint.COMPOUND))
    rows = [
        Share(
            cluster,
            word,
            relation,
            tuple(ids),
            tuple(
                len(held) / totals[word, era] if totals[word, era] else None
                for era, held in zip(eras, ids, strict=True)
            ),
            tuple(
                bool(held) and (cluster, era, relation != joint.COMPOUND) in present
                for era, held in zip(eras, ids, strict=True)
            ),
        )
        for (cluster, word, relation), ids in cells.items()
    ]
    rows.sort(key=lambda r: (r.relation != joint.COMPOUND, -sum(map(len, r.use_ids)), r.word))
    rows.sort(key=lambda row: (-own[row.cluster], row.cluster))
    return Clusters(record, tuple(era or "all" for era in eras), trials, rows, notes, edited)


def table(
    store: Store, target: str, *, dataset: str | None = None, run: int | None = None
) -> Table:
    """The clusters of a compound and of the constituents or family that were clustered with it."""
    found = load(store, target, dataset=dataset, run=run)
    rows = [
        (
            letter(row.cluster),
            row.word,
            row.relation,
            *chain(*zip(map(len, row.use_ids), row.shares, strict=True)),
            ", ".join(era for era, shared in zip(found.eras, row.shared, strict=True) if shared),
        )
        for row in found.rows
    ]
    by_era = [f"{name}_{era}" for era in found.eras for name in ("n", "share")]
    columns = "cluster", "word", "relation", *by_era, "shared_in"
    notes = [*found.warnings, *found.run.notes]
    if found.edited:
        notes.append("These are the run's own clusters, without your edits.")
    if not rows:
        notes.append("The run's sample has no use of this target; --max-uses sets its size.")
    return Table(f"Clusters in run {found.run.id}", columns, rows, notes)


def silhouettes(store: Store, run: int | None = None, *, dataset: str | None = None) -> Table:
    """The mean silhouette for each k of a k-means run, by default the latest."""
    with store.read() as db:
        record = _joint(runs.choose(db, datasets.choose(db, dataset), run))
        present, then = Present.read(db, record.dataset), results.fingerprints(db, record.id)
        notes = [OUTDATED] * any(present.outdates(record, *result) for result in then.items())
        trials = joint.trials(db, record.id)
    return Table.of(f"The choice of k in run {record.id}", Trial, trials, notes)


def curve(
    store: Store,
    target: str | None,
    *,
    dataset: str | None = None,
    run: int | None = None,
    **_: object,
) -> Figure:
    """The silhouette curve of the run behind a target's senses, or else of the latest run."""
    with store.read() as db:
        if target is None:
            record = runs.choose(db, datasets.choose(db, dataset), run)
        else:
            record = select(db, target, dataset, run).needed_run
        trials = joint.trials(db, _joint(record).id)
    with drawing(2.4) as figure:
        axes = figure.add_subplot(xlabel="k", ylabel="mean silhouette")
        axes.plot([t.k for t in trials], [t.silhouette for t in trials], ".-", color="0.3")
        for best in (trial for trial in trials if trial.chosen):
            axes.plot(best.k, best.silhouette, "o", color="black", label=f"k = {best.k}")
        axes.locator_params("x", integer=True)
        axes.legend()
    return figure


def _joint(run: Run) -> Run:
    if not run.settings.parts.ks:
        raise SensedriftError(
            f"Run {run.id} clustered each target by itself, not all together by k-means.",
            "Run with the recipe paper, or with a mode such as heads or head-families.",
        )
    return run
