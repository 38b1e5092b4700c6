"""`graph study`: validity, robustness, replicability and convergence of the clusters."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain, compress
from statistics import fmean

from sensedrift.core.errors import SensedriftError
from sensedrift.core.export.files import Where, free_path
from sensedrift.core.progress import Progress, silent
from sensedrift.core.table import Table
from sensedrift.core.wug import findings, statistics
from sensedrift.core.wug.findings import Outcome
from sensedrift.core.wug.settings import QUICK_EFFORT, GraphSettings, parse_rounds
from sensedrift.store.database import Store
from sensedrift.workflows.parallel import map_shards
from sensedrift.workflows.wug.clustering import completed, processes_for
from sensedrift.workflows.wug.reading import Word, Words, human
lazy from sensedrift.core.export.figures import save
lazy from sensedrift.core.wug import studies
lazy from sensedrift.core.wug.figures import study_figure
lazy from sensedrift.core.wug.studies import Trial

STUDIES = ("validity", "robustness", "replicability", "convergence")
_NOISE = (0, 0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1)
_SHARES = tuple(step / 20 for step in range(1, 21))


def graph_study(
    store: Store,
    name: str,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    gold: str | None = None,
    other: str | None = None,
    clusters: str | None = None,
    rounds: Sequence[int] | str = (),
    eras: Sequence[str] | None = None,
    repeats: int = 3,
    effort: float = QUICK_EFFORT,
    seed: int = 0,
    by_target: bool = False,
    figure: Where | None = None,
    overwrite: bool = False,
    progress: Progress = silent,
) -> Table:
    """One of the WUG paper's studies, as a table and, at the path `figure`, as a figure.

    Validity compares each round with the last, or with the senses named by `gold`. Replicability
    compares the `clusters` of this data set with those of the `other`.
    """
    if name not in STUDIES:
        raise SensedriftError(f"There is no study '{name}'.", f"Use one of: {', '.join(STUDIES)}.")
    if repeats < 1:
        raise SensedriftError("--repeats must be at least 1.")
    settings = GraphSettings(rounds=parse_rounds(rounds), effort=effort, seed=seed)
    found = human(store, targets, dataset, clusters if name == "replicability" else gold)
    found.check(settings)
    if figure:
        free_path(figure, overwrite=overwrite)  # before minutes of work
    if name == "replicability":
        table = detail = _replicability(store, found, other, clusters, settings)
    else:
        if gold and name != "validity":
            raise SensedriftError("Only the validity study compares with --gold.")
        trials = _trials(name, found, found.pair(eras), settings, repeats, bool(gold))
        outcomes = _outcomes(name, trials, progress)
        table = findings.summary(name, outcomes, gold)
        detail = Table.of(table.title, Outcome, outcomes)
    if figure is not None:
        save(study_figure(name, table), figure, overwrite=overwrite)
    table = detail if by_target else table
    return replace(table, notes=[*table.notes, *found.notes])


def _trials(
    name: str,
    found: Words,
    pair: tuple[str, str] | None,
    settings: GraphSettings,
    repeats: int,
    gold: bool,
) -> list[Trial]:
    words = [word for word in found.judged() if not gold or word.labels is not None]
    if not words:
        raise SensedriftError("None of these targets has both judgments and gold senses.")
    graphs = [word.unfiltered.select(settings.rounds) for word in words]
    steps: Sequence[float] = _NOISE if name == "robustness" else _SHARES
    if name == "validity":
        steps = statistics.rounds(graphs)
    trials = [
        Trial(graph, pair, settings, steps, repeats, word.labels if gold else None)
        for word, graph in zip(words, graphs, strict=True)
        if len(graph.edges)
    ]
    if not trials:
        raise SensedriftError("These targets have no judgments from 1 to 4 in those rounds.")
    if name == "validity":
        return list(compress(trials, statistics.from_the_start([trial.graph for trial in trials])))
    return trials


def _outcomes(name: str, trials: Sequence[Trial], progress: Progress) -> list[Outcome]:
    experiment: Callable[[Trial], list[Outcome]] = getattr(studies, name)
    times = 1 if name == "validity" else 3
    processes = processes_for([trial.graph for trial in trials], times=times)
    outcomes: list[Outcome] = []
    for done, found in enumerate(map_shards(experiment, trials, processes=processes), 1):
        outcomes += found
        progress(name, done, len(trials))
    return outcomes


def _replicability(
    store: Store, found: Words, other: str | None, clusters: str | None, settings: GraphSettings
) -> Table:
    if other is None:
        raise SensedriftError(
            "Replicability compares two data sets.", "Name the second with --other DATASET."
        )
    second = human(store, (), other, clusters)
    shared = {word.name for word in found.words} & {word.name for word in second.words}
    ours = [word for word in found.words if word.name in shared]
    if settings.rounds:
        ours = [word.anew(settings) for word in ours]
    theirs = [word for word in second.words if word.name in shared]
    sets = [completed(store, replace(found, words=words)).words for words in (ours, theirs)]
    sizes: dict[str, list[list[int]]] = defaultdict(list)
    for word in _clustered(chain(*sets)):
        sizes[word.name].append(statistics.distribution(word.graph, word.counted).tolist())
    rows = [[name, findings.replicability(*two), *two] for name, two in sizes.items() if two[1:]]
    if not (values := [row[1] for row in rows if isinstance(row[1], float)]):
        raise SensedriftError(
            f"'{found.dataset.name}' and '{other}' have no clustered target in common.",
            "Targets are matched by name.",
        )
    note = f"JSD: min {min(values):.2f}, avg {fmean(values):.2f}, max {max(values):.2f}."
    title = f"Replicability: {found.dataset.name} and {other}"
    return Table(title, ["target", "jsd", "senses", "other_senses"], rows, [note])


def _clustered(words: Iterable[Word]) -> list[Word]:
    return [word for word in words if word.labels is not None]
