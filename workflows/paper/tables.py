"""Tables 5 to 7 of the compound paper, from the runs of a grid."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields, replace
from statistics import fmean

from sensedrift.core.display import counted
from sensedrift.core.errors import SensedriftError
from sensedrift.core.evaluation.measures import spearman
from sensedrift.core.parts import MODES
from sensedrift.core.table import Table
from sensedrift.store import datasets, joint, runs
from sensedrift.store.database import Connection, Store
from sensedrift.store.runs import Run
from sensedrift.workflows.evaluate import (
    EXTERNAL,
    GLOSSARY,
    INTERNAL,
    Evaluation,
    evaluation,
    people_of,
)

VECTORS = ("bert", "random", "both")
_MEASURES = ("accuracy", "v_measure")
_NEED_JUDGMENTS = "Tables 5–7 need judgments: see `sensedrift annotate` and `import wug`."


@dataclass(frozen=True)
class Experiment:
    """A table that the store lacks the human data for has no rows."""

    runs: Table
    table5: Table
    table6: Table
    agreement: Table
    """The correlation of the measures of Tables 5 and 6 (§6.1)."""
    table7: Table

    @property
    def tables(self) -> dict[str, Table]:
        """Those with rows, by name."""
        return {f.name: table for f in fields(self) if len(table := getattr(self, f.name))}

    @property
    def stacked(self) -> Table:
        """All rows in one table, whose first column says which each is from."""
        tables = self.tables
        columns = [*dict.fromkeys(name for table in tables.values() for name in table.columns)]
        rows = [(name, *map(row.get, columns)) for name, table in tables.items() for row in table]
        notes = [*dict.fromkeys(note for table in tables.values() for note in table.notes)]
        return Table("The grid", ("table", *columns), rows, notes)


def grid_tables(
    store: Store,
    *,
    dataset: str | None = None,
    clusters: str | None = None,
    eras: Sequence[str] | None = None,
) -> Experiment:
    """The tables of the latest grid, as far as it has got. Nothing is run."""
    with store.read() as db:
        home = datasets.choose(db, dataset)
        listed = {run.id: run for run in runs.listed(db, home)}
        cells = [listed[number] for number in joint.grid(db, home.id) if number in listed]
    if not cells:
        raise SensedriftError("No grid has been run yet.", "Start one with `sensedrift grid`.")
    return experiment(store, cells, clusters, eras)


def experiment(
    store: Store, cells: Sequence[Run], clusters: str | None, eras: Sequence[str] | None
) -> Experiment:
    people = people_of(store, cells[0].targets, cells[0].dataset.name, clusters)
    with store.read() as db:
        found = [evaluation(db, run, people, eras) for run in cells]
        listing = _runs(db, found, people.notes)
    accuracy, v_measure = ([getattr(e.clusters, name) for e in found] for name in _MEASURES)
    both = spearman(accuracy, v_measure)
    tables = (
        _spread("Table 5: accuracy on judged pairs", "accuracy", found),
        _spread("Table 6: mean V-measure against human senses", "v_measure", found),
        Table.of("Accuracy against V-measure over the runs", type(both), [both] * bool(both.n)),
        _correlations(found),
    )
    # Each table may be printed alone, and must then say what it rests on.
    caveats = [*dict.fromkeys(note for each in found for note in each.outdated)]
    if len(pairs := {sum(row.pairs for row in each.targets) for each in found}) > 1:
        caveats.append(
            f"The runs cannot be compared: they hold from {min(pairs):,} to {max(pairs):,} of the "
            "judged pairs. Repeat the grid, which takes the judged uses first."
        )
    if all(value is None for value in (*accuracy, *v_measure)):
        caveats.append(_NEED_JUDGMENTS)
        listing = replace(listing, notes=[*listing.notes, _NEED_JUDGMENTS])
    if len(cells) < (whole := len(MODES) * len(VECTORS)):
        caveats.append(f"From {len(cells)} of the grid's {whole} runs.")
    return Experiment(listing, *(replace(t, notes=[*caveats, *t.notes]) for t in tables))


def _runs(db: Connection, found: Sequence[Evaluation], notes: Sequence[str]) -> Table:
    rows = []
    for each in found:
        run, parts = each.run, each.run.settings.parts
        chosen = [(t.k, t.silhouette) for t in joint.trials(db, run.id) if t.chosen]
        sweep = len(joint.basis(db, run.id)[1]), *next(iter(chosen), (None, None))
        rows.append((run.id, parts.vectors, parts.mode, *sweep, *asdict(each.clusters).values()))
    notes = [
        *dict.fromkeys(
            [*notes, *(note for each in found for note in (*each.run.notes, *each.outdated))]
        )
    ]
    if absent := [mode for mode in MODES if mode not in [row[2] for row in rows]]:
        notes.append(f"Not run, or with no words to add within --max-uses: {', '.join(absent)}.")
    columns = "run", "vectors", "mode", "uses", "k", "silhouette", *asdict(found[0].clusters)
    return Table("The runs of the grid", columns, rows, notes)


def _spread(title: str, measure: str, found: Sequence[Evaluation]) -> Table:
    """The least, greatest and mean value over the runs that share a kind of vector or a mode."""
    rows = []
    for setting, choices in (("vectors", VECTORS), ("mode", MODES)):
        for choice in choices:
            sharing = [e for e in found if getattr(e.run.settings.parts, setting) == choice]
            if values := [v for e in sharing if (v := getattr(e.clusters, measure)) is not None]:
                rows.append((setting, choice, min(values), max(values), fmean(values)))
    if rows:
        single = getattr(found[0].baseline, measure)
        rows.append(("baseline", "one cluster", single, single, single))
    return Table(title, ("setting", "choice", "min", "max", "mean"), rows)


def _correlations(found: Sequence[Evaluation]) -> Table:
    rows, notes = [], []
    for measure in _MEASURES:
        if scored := [each for each in found if getattr(each.clusters, measure) is not None]:
            best = max(scored, key=lambda each: getattr(each.clusters, measure))
            parts = best.run.settings.parts
            values = [getattr(each.clusters, measure) for each in scored]
            tied = values.count(max(values)) - 1
            notes.append(
                f"Best by {measure}: run {best.run.id}, {parts.vectors}, {parts.mode}"
                + (f", tied with {counted(tied, 'other')}." if tied else ".")
            )
            rows += [(measure, best.run.id, name, *_cells(best, name)) for name in INTERNAL]
    pairs = [column for name in EXTERNAL for column in (name, f"{name}_p")]
    if any(None in row for row in rows):
        notes.append(
            "A correlation is missing where under three targets have both measures, or where one "
            "is the same for all, as jsd is if each target has a single cluster."
        )
    title = "Table 7: Spearman's ρ with human measures of change, and its p"
    return Table(title, ("best_by", "run", "measure", *pairs), rows, [*notes, GLOSSARY])


def _cells(best: Evaluation, internal: str) -> Iterator[float | None]:
    for external in EXTERNAL:
        correlation = best.correlation(internal, external)
        yield from (correlation.rho, correlation.p)
