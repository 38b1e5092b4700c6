"""`evaluate`: a run of any recipe against judgments, human senses and ratings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields

import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.evaluation.measures import Correlation, balanced_accuracy, spearman
from sensedrift.core.evaluation.words import Agreement, agreement
from sensedrift.core.parts import MODES
from sensedrift.core.table import Table
from sensedrift.core.wug.arrays import mean, mean_of_known
from sensedrift.core.wug.statistics import graded_change, relatedness
from sensedrift.store import datasets, ratings, results, runs, scores
from sensedrift.store.database import Connection, Store
from sensedrift.store.runs import Run
from sensedrift.store.scores import PairScore
from sensedrift.workflows.parallel import map_threads
from sensedrift.workflows.selection import Present, era_pair
from sensedrift.workflows.wug.clustering import completed
from sensedrift.workflows.wug.reading import Word, Words, human, read_words, scattered_note
from sensedrift.workflows.wug.similarities import Embedded, read_embedded

INTERNAL = ("prt", "apd", "jsd")
EXTERNAL = ("mu_compare", "abs_delta_later", "compositionality", "annotated_jsd")
GLOSSARY = (
    "With change, mu_compare (μ(C)) and compositionality should fall; abs_delta_later (|ΔL|) and "
    "annotated_jsd should rise."
)


@dataclass(frozen=True)
class TargetRow:
    """The run's measures of change, then people's."""

    target: str
    pairs: int
    accuracy: float | None
    v_measure: float | None
    ari: float | None
    change: float | None
    prt: float | None
    apd: float | None
    jsd: float | None
    mu_compare: float | None
    abs_delta_later: float | None
    compositionality: float | None
    annotated_jsd: float | None


@dataclass(frozen=True)
class Clusters:
    """Accuracies are over all judged pairs; the V-measure and ARI are means over targets."""

    accuracy: float | None
    balanced_accuracy: float | None
    v_measure: float | None
    ari: float | None


@dataclass(frozen=True)
class Evaluation:
    """`baseline` is what one cluster for each target would score."""

    run: Run
    targets: Sequence[TargetRow]
    clusters: Clusters
    baseline: Clusters
    outdated: Sequence[str]
    """A note, if the run is."""

    def correlation(self, internal: str, external: str) -> Correlation:
        columns = ([getattr(row, name) for row in self.targets] for name in (internal, external))
        return spearman(*columns)


def evaluate(
    store: Store,
    run: int | None = None,
    *,
    dataset: str | None = None,
    clusters: str | None = None,
    eras: Sequence[str] | None = None,
    by_target: bool = False,
) -> Table:
    """The latest run, or that one, against the human data in the store.

    `clusters` names the human senses: by default graph clusters, else published or gold ones.
    """
    with store.read() as db:
        record = runs.choose(db, datasets.choose(db, dataset), run)
        people = read_words(db, (), dataset, clusters)
    people = completed(store, people)
    with store.read() as db:
        found = evaluation(db, record, people, eras)
        judged = [word.graph for word in people.words if len(word.graph.edges)]
        embedded = [] if by_target else [*read_embedded(db, judged, record.id)]
    parts = record.settings.parts
    title = f"Run {record.id}: {record.settings.recipe}, {parts.vectors} vectors, {parts.mode}"
    notes = [*people.notes, *scattered_note(people.words), *record.notes, *found.outdated]
    if by_target:
        return Table.of(title, TargetRow, found.targets, notes)
    correlations = [*_similarity_row(record, embedded), *_correlation_rows(found)]
    if not (rows := [*_cluster_rows(found), *correlations]):
        raise SensedriftError(
            f"The targets of run {record.id} have no judgments, human senses or ratings.",
            "Add some with `sensedrift annotate`, `import wug` or `import ratings`.",
        )
    side = MODES[parts.mode].side
    if origins := sorted({str(word.origin) for word in people.words if word.labels is not None}):
        notes.append(f"Human senses: {', '.join(origins)}.")
    if correlations:
        notes.append(f"Correlations are Spearman's ρ. {GLOSSARY}")
    if any(against == "compositionality" for _, against, *_ in correlations):
        notes.append(f"Compositionality is the {side or 'whole compound'}'s rating.")
    columns = "measure", "against", "value", "one_cluster", "p", "n"
    return Table(title, columns, rows, notes)


def people_of(
    store: Store, targets: Sequence[str], dataset: str | None, clusters: str | None
) -> Words:
    return completed(store, human(store, targets, dataset, clusters))


def evaluation(db: Connection, run: Run, people: Words, eras: Sequence[str] | None) -> Evaluation:
    """Of the model's own senses, without users' edits."""
    pair = era_pair(run.eras, eras)
    names = pair and (pair[0].name, pair[1].name)
    summaries = scores.summaries(db, [run.id], names)
    moved = any(era not in people.eras for era in pair or ())
    senses = results.senses(db, run.id)
    words = [word for word in people.words if word.graph.target_id in summaries]
    rated, side = ratings.of(db, [w.name for w in words]), MODES[run.settings.parts.mode].side
    own, single, rows = [], [], []
    for word in words:
        key, threshold = word.graph.target_id, word.settings.threshold
        found = senses.get(key, {})
        own.append(agreement(word.graph, word.counted, found, threshold))
        single.append(agreement(word.graph, word.counted, dict.fromkeys(found, 0), threshold))
        rating = rated[word.name].of(side) if word.name in rated else None
        rows.append(_row(word, own[-1], None if moved else summaries[key].score, rating))
    notes, present = [], Present.read(db, run.dataset)
    if moved:
        notes.append("The eras have moved, so change is not evaluated. Run the targets again.")
    elif any(present.outdates(run, key, summary.fingerprint) for key, summary in summaries.items()):
        notes.append("Out of date: the eras or the uses have changed. Run the targets again.")
    return Evaluation(run, rows, _pooled(own), _pooled(single), notes)


def _row(word: Word, found: Agreement, score: PairScore | None, rating: float | None) -> TargetRow:
    score = score or PairScore("", "", 0, 0)
    compare = later = annotated = None
    if score.early:
        means = relatedness(word.graph, score.early, score.late, raw=True)
        compare, later = means.compare, means.delta_later and abs(means.delta_later)
        annotated = graded_change(word.graph, word.counted, score.early, score.late)
    return TargetRow(
        word.name,
        len(found.related),
        mean(found.related == found.together),
        found.v_measure,
        found.ari,
        *(score.change, score.prt, score.apd, score.jsd),
        *(compare, later, rating, annotated),
    )


def _pooled(words: Sequence[Agreement]) -> Clusters:
    related = np.concatenate([np.empty(0, bool), *(word.related for word in words)])
    together = np.concatenate([np.empty(0, bool), *(word.together for word in words)])
    return Clusters(
        mean(related == together),
        balanced_accuracy(related, together),
        mean_of_known(word.v_measure for word in words),
        mean_of_known(word.ari for word in words),
    )


def _cluster_rows(found: Evaluation) -> Iterable[Sequence[object]]:
    pairs = "judgments", sum(row.pairs for row in found.targets)
    senses = "human_senses", sum(row.ari is not None for row in found.targets)
    for field, (against, n) in zip(fields(Clusters), (pairs, pairs, senses, senses), strict=True):
        if n:
            values = (getattr(side, field.name) for side in (found.clusters, found.baseline))
            yield field.name, against, *values, None, n


def _similarity_row(run: Run, embedded: Sequence[Embedded]) -> Iterable[Sequence[object]]:
    found = map_threads(lambda one: one.similarities(run), embedded)
    columns = np.hstack([np.empty((2, 0)), *((own, edges.weight) for edges, own in found)])
    if (correlation := spearman(*columns)).n:
        yield "similarity", "judgments", correlation.rho, None, correlation.p, correlation.n


def _correlation_rows(found: Evaluation) -> Iterable[Sequence[object]]:
    own = ["change"] * any(row.change != row.apd for row in found.targets)
    for external in EXTERNAL:
        for internal in (*own, *INTERNAL):
            if (correlation := found.correlation(internal, external)).n:
                yield internal, external, correlation.rho, None, correlation.p, correlation.n
