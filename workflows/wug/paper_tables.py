"""`graph table`: the papers' tables of annotated data, for the data in the store."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from statistics import fmean

from sensedrift.core.errors import SensedriftError
from sensedrift.core.table import Table
from sensedrift.core.wug import statistics
from sensedrift.core.wug.agreement import agreement
from sensedrift.core.wug.settings import QUICK_EFFORT, GraphSettings, rounds_text
from sensedrift.store import datasets
from sensedrift.store import targets as stored_targets
from sensedrift.store.database import Store
from sensedrift.store.wug import graphs as stored_graphs
from sensedrift.workflows.wug.clustering import completed
from sensedrift.workflows.wug.reading import Words, human, read_graphs, read_words
from sensedrift.workflows.wug.stats import stats_of


def paper_table(
    store: Store,
    name: str,
    *,
    dataset: str | None = None,
    clusters: str | None = None,
    versions: Sequence[Sequence[int]] = (),
    eras: Sequence[str] | None = None,
) -> Table:
    """One of overview, coverage (the WUG paper's Tables 2 and 3), ratings and relatedness (the
    compound paper's Tables 3 and 4).

    Each of `versions`, a set of rounds, gets a row of its own in the overview.
    """
    if name == "relatedness":
        found = human(store, (), dataset, clusters, annotated=True)
        return _relatedness(completed(store, found), eras)
    if name == "overview":
        return _overview(
            store, _judged_sets(store, dataset, partial(read_words, clusters=clusters)), versions
        )
    if name not in ("coverage", "ratings"):
        raise SensedriftError(
            f"There is no table '{name}'.",
            "Choose one of: overview, coverage, ratings, relatedness.",
        )
    sets = _judged_sets(store, dataset, read_graphs)
    return _coverage(sets) if name == "coverage" else _ratings(sets)


def _judged_sets(store: Store, dataset: str | None, read: Callable[..., Words]) -> list[Words]:
    with store.read() as db:
        judged = stored_graphs.judged_targets(db)
        names: list[str | None] = [
            one.name
            for one in datasets.listed(db)
            if dataset is None and judged & {t.id for t in stored_targets.listed(db, one.id)}
        ]
        return [read(db, (), name, annotated=True) for name in names or [dataset]]


def _overview(store: Store, sets: Sequence[Words], versions: Sequence[Sequence[int]]) -> Table:
    rows = []
    for found in sets:
        for rounds in versions or [()]:
            words = _version(store, found, rounds).words
            graphs = [word.graph for word in words]
            agreed, covered = agreement(graphs), list(map(statistics.coverage, graphs))
            rows.append(
                [
                    found.dataset.name,
                    rounds_text(statistics.rounds(graphs)),
                    len(statistics.annotators(graphs)),
                    fmean(one.judgments_total for one in covered),
                    100 * fmean(one.coverage or 0 for one in covered),
                    fmean(statistics.count_uncompared(w.graph, w.senses, 2) for w in words),
                    fmean(one.judgments_per_edge or 0 for one in covered),
                    agreed.rho,
                    agreed.alpha,
                ]
            )
    legend = (
        "AN annotators. Means over words: J judgments, E % of pairs judged, UNC uncompared pairs "
        "of multi-use clusters, AV judgments a pair. SPR weighted pairwise ρ; KRI α."
    )
    columns = ["dataset", "rounds", "AN", "J", "E", "UNC", "AV", "SPR", "KRI"]
    return Table("Overview (WUG paper, Table 2)", columns, rows, [legend, *_notes(sets)])


def _version(store: Store, found: Words, rounds: Sequence[int]) -> Words:
    """The judged words as they stood with these rounds."""
    settings, words = GraphSettings(rounds=tuple(rounds), effort=QUICK_EFFORT), found.judged()
    found.check(settings)
    every = not rounds or set(rounds) >= set(statistics.rounds(word.unfiltered for word in words))
    words = [
        word
        if every and not (word.settings.rounds or word.settings.exclude)
        else word.anew(settings)
        for word in words
    ]
    words = [word for word in words if len(word.graph.judgments)]
    return completed(store, replace(found, words=words))


def _coverage(sets: Sequence[Words]) -> Table:
    rows = []
    for found in sets:
        graphs = [word.unfiltered for word in found.judged()]
        rounds = statistics.rounds(graphs)
        before: float | None = None
        graphs = list(compress(graphs, statistics.from_the_start(graphs)))
        growths = [statistics.growth(graph, rounds) for graph in graphs]
        for count, states in enumerate(zip(*growths, strict=True), 1):
            share, judgments = map(fmean, zip(*states, strict=True))
            added = None if before is None else judgments - before
            label = rounds_text(rounds[:count])
            rows.append([found.dataset.name, label, len(graphs), 100 * share, judgments, added])
            before = judgments
    legend = (
        "Means over the words judged from the first round on: E % of pairs judged, J judgments."
    )
    columns = ["dataset", "rounds", "words", "E", "J", "added_J"]
    return Table("Coverage by round (WUG paper, Table 3)", columns, rows, [legend, *_notes(sets)])


def _ratings(sets: Sequence[Words]) -> Table:
    rows = []
    for found in sets:
        graphs = [word.unfiltered for word in found.judged()]
        pairs = sum(len(graph.judged) for graph in graphs)
        ratings = sum(len(graph.judgments) for graph in graphs)
        skipped = sum(int((graph.judgments.value == 0).sum()) for graph in graphs)
        rho = agreement(graphs).rho
        rows.append([found.dataset.name, len(graphs), pairs, ratings, skipped, rho])
    columns = ["dataset", "targets", "pairs", "ratings", "skipped", "rho"]
    return Table("Rated pairs and agreement (compound paper, Table 3)", columns, rows, _notes(sets))


def _relatedness(found: Words, eras: Sequence[str] | None) -> Table:
    table = stats_of(found, eras, raw=True)
    wanted = ["target", "EARLIER", "LATER", "COMPARE", "delta_later", "change_graded", "clusters"]
    rows = sorted(table.select(wanted).rows, key=lambda row: (row[4] is None, -(row[4] or 0)))
    columns = ["target", "mean_early", "mean_late", "mean_compare", "delta_late", "jsd", "clusters"]
    return Table("Mean ratings by era (compound paper, Table 4)", columns, rows, table.notes)


def _notes(sets: Sequence[Words]) -> list[str]:
    return [note for found in sets for note in found.notes]
