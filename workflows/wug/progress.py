"""`graph progress` and `graph disputes`: where annotation stands, and where to look again."""

import pickle
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256

import numpy as np

from sensedrift.core.progress import Progress, silent
from sensedrift.core.table import Table
from sensedrift.core.wug import statistics
from sensedrift.core.wug.agreement import agreement
from sensedrift.core.wug.arrays import Floats
from sensedrift.core.wug.graph import Graph
from sensedrift.core.wug.sampling.request import as_pairs
from sensedrift.core.wug.settling import Settledness
from sensedrift.store import runs
from sensedrift.store.database import Store
from sensedrift.store.runs import Run
from sensedrift.store.wug import plans
from sensedrift.store.wug.plans import Plan
from sensedrift.workflows.parallel import map_shards, map_threads
from sensedrift.workflows.remembered import Remembered, key_of
from sensedrift.workflows.wug.clustering import processes_for
from sensedrift.workflows.wug.contexts import pair_table
from sensedrift.workflows.wug.reading import read_graphs
from sensedrift.workflows.wug.similarities import (
    Embedded,
    bases,
    read_embedded,
    read_vectors,
    rows_of,
)


@dataclass(frozen=True)
class Standing:
    """`clusters` says what the senses and the change rest on: graph, or fused with a model."""

    target: str
    advice: str
    reason: str
    uses: int
    pairs: int
    waiting: int
    coverage: float | None
    alpha: float | None
    clusters: str
    senses: int | None
    uncompared: int
    change: float | None
    change_error: float | None
    stability: float | None


def progress(
    store: Store,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    eras: Sequence[str] | None = None,
    fused: bool = True,
    progress: Progress = silent,
) -> Table:
    """Each target's coverage, agreement and settledness, with advice to stop or go on.

    With `fused`, a target that has a run is assessed by its fused clusters. Only targets that
    have changed since the last call are assessed again.
    """
    with Remembered(store, "graph-progress") as known:
        with store.read() as db:
            found = read_graphs(db, targets, dataset, annotated=True)
            graphs, drawn = [word.unfiltered for word in found.words], plans.with_sample(db)
            graphs = [g for g in graphs if len(g.judgments) or g.target_id in drawn] or graphs
            ids, pair = [graph.target_id for graph in graphs], found.pair(eras)
            models = bases(db, ids) if fused else {}
            keys = {
                g.target_id: key_of(
                    sha256(pickle.dumps(g)).hexdigest(), pair, models.get(g.target_id)
                )
                for g in graphs
            }
            due = [graph for graph in graphs if keys[graph.target_id] not in known]
            vectors = read_vectors(db, due) if fused else {}
            planned = [plan for plan in plans.listed(db, ids) if plan.waiting]
        shards = [Settledness(g, rows_of(vectors.get(g.target_id)), pair) for g in due]
        assessed = map_shards(_standing, shards, processes=processes_for(due, vectors.values()))
        for done, (graph, row) in enumerate(zip(due, assessed, strict=True), 1):
            known[keys[graph.target_id]] = asdict(row)
            progress("assessing", done, len(due))
    waiting = Counter(plan.target_id for plan in planned)
    rows = [Standing(**known[keys[key]] | {"waiting": waiting[key]}) for key in ids]
    notes = ["change_error and stability: how far results move without a fifth of the pairs."]
    if again := _second_opinions(graphs, planned):
        notes.append(
            f"Of the waiting pairs, {again:,} need a second opinion, from someone who has not "
            "judged them yet."
        )
    if any(row.clusters == "fused" for row in rows):
        notes.append(
            "Fused senses rest on the model too: they are not human senses. These are quick "
            "estimates; `graph cluster --fused` gives the ones to report."
        )
    return Table.of("Progress of the annotation", Standing, rows, notes + found.notes)


def _second_opinions(graphs: Sequence[Graph], waiting: Sequence[Plan]) -> int:
    pairs = {frozenset(plan.uses) for plan in waiting if plan.strategy == "semeval"}
    return sum(
        frozenset(pair) in pairs
        for graph in (graphs if pairs else ())
        for pair in as_pairs(graph.use_ids[graph.judged.first], graph.use_ids[graph.judged.second])
    )


def _standing(state: Settledness) -> Standing:
    graph, (stop, reason) = state.graph, state.advice()
    covered = statistics.coverage(graph)
    return Standing(
        graph.name,
        "stop" if stop else "go on",
        reason,
        covered.nodes,
        len(graph.judged),
        0,
        covered.coverage,
        agreement([graph]).alpha,
        "fused" if state.model else "graph",
        state.senses,
        state.uncompared,
        state.change,
        state.change_error,
        state.stability,
    )


def disputes(
    store: Store,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    run: int | None = None,
    limit: int = 30,
) -> Table:
    """The judged pairs on which the model and people disagree most.

    `gap` is the model's similarity less the judgment, each in standard deviations of these pairs.
    """
    with store.read() as db:
        found = read_graphs(db, targets, dataset, annotated=True)
        graphs = [word.graph for word in found.judged()]
        embedded = [*read_embedded(db, graphs, run)]
        embedded = embedded or [*read_embedded(db, graphs, run, needed=True)]
        records = {record.id: record for record in runs.listed(db, found.dataset)}
    parts = map_threads(lambda one: _pairs(one, records[one.run]), embedded)
    *_, judgments, similarities = columns = [*map(np.concatenate, zip(*parts, strict=True))]
    gaps = _standard(similarities) - _standard(judgments)
    worst = np.argsort(-np.abs(gaps), kind="stable")[: max(limit, 0)]
    rows = zip(*(column[worst].tolist() for column in (*columns, gaps)), strict=True)
    note = "A gap above 0: the model finds the uses more alike than people do."
    title, names = "Where the model and people disagree", ["judgment", "similarity", "gap"]
    return pair_table(store, title, names, list(rows), [note])


def _pairs(embedded: Embedded, run: Run) -> tuple[np.ndarray, ...]:
    """The target, two use ids, the judgment and the similarity, as columns."""
    graph, (edges, similarities) = embedded.graph, embedded.similarities(run)
    ends = graph.use_ids[edges.first], graph.use_ids[edges.second]
    return np.array([graph.name], object).repeat(len(edges)), *ends, edges.weight, similarities


def _standard(values: Floats) -> Floats:
    return (values - values.mean()) / (values.std() or 1) if len(values) else values
