"""`graph cluster`: senses from judgments, alone or fused with a model's similarities."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
lazy from importlib import metadata

import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.progress import Progress, silent
from sensedrift.core.table import Table
from sensedrift.core.wug import statistics
from sensedrift.core.wug.graph import NOISE, UNLABELLED, Graph
from sensedrift.core.wug.records import FUSED, GRAPH
from sensedrift.core.wug.settings import THRESHOLD, GraphSettings, parse_rounds
from sensedrift.store.database import Store
from sensedrift.store.wug import clusters as stored
from sensedrift.workflows.parallel import map_shards
from sensedrift.workflows.wug.reading import Word, Words, cluster_notes, read_words
from sensedrift.workflows.wug.similarities import Vectors, read_vectors
lazy from sensedrift.core.wug.clustering import cluster
lazy from sensedrift.core.wug.fusion import fuse
lazy from sensedrift.core.wug.multicut.exact import Solution

_LIBRARIES = ("sensedrift", "numpy", "numba", "highspy")
_SAVE_EVERY = 2.0
_WORTH_PROCESSES = 12_000
"""Judgments. Fewer are clustered sooner than other processes start."""
_JUDGMENTS_A_VECTOR = 3
"""Fusing in one use of a run takes about as long as clustering so many."""


@dataclass(frozen=True)
class Clustered:
    """`loss` is that of the judgments. Only graph clusters have a `bound` on it."""

    target: str
    clusters: str
    uses: int
    edges: int
    senses: int | None
    noise: int
    unjudged: int
    loss: float
    bound: float | None
    optimal: bool | None


def cluster_graphs(
    store: Store,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    fused: bool = False,
    run: int | None = None,
    threshold: float = THRESHOLD,
    rounds: Sequence[int] | str = (),
    exclude: Sequence[str] = (),
    effort: float = 1.0,
    seed: int = 0,
    progress: Progress = silent,
) -> Table:
    """Cluster and store. A target keeps its graph clusters if its graph and the settings stand."""
    if run is not None and not fused:
        raise SensedriftError("Only fused clusters rest on a run.", "Add --fused.")
    settings = GraphSettings(threshold, parse_rounds(rounds), tuple(exclude), effort, seed)
    versions = {name: metadata.version(name) for name in _LIBRARIES}
    origin = FUSED if fused else GRAPH
    with store.read() as db:
        found = read_words(db, targets, dataset, origin.kind)
        words = found.judged()
        vectors = (
            read_vectors(db, [word.graph for word in words], run, needed=True) if fused else {}
        )
        before = stored.clusterings(db, origin.kind)
    settings = found.check(settings)
    done = {
        word.name: word
        for word in words
        if not fused
        and word.labels is not None
        and (word.settings, before[word.graph.target_id].versions) == (settings, versions)
    }
    todo = [word.anew(settings) for word in words if word.name not in done]
    unsaved, saved = [], time.monotonic()
    progress("clustering", len(done), len(words))
    for word in _solved(todo, vectors, prove=True):
        done[word.name] = word
        unsaved.append(word)
        if len(done) == len(words) or time.monotonic() - saved > _SAVE_EVERY:
            _save(store, unsaved, versions)
            unsaved, saved = [], time.monotonic()
        progress("clustering", len(done), len(words))
    table = _table([done[word.name] for word in words], len(found.words) - len(words))
    return replace(table, notes=[*table.notes, *_unembedded_note(words, vectors)])


def _unembedded_note(words: Sequence[Word], vectors: dict[int, Vectors]) -> list[str]:
    count = sum(
        int(np.count_nonzero(np.delete(word.graph.standing, model.rows.nodes) == 0))
        for word in words
        if (model := vectors.get(word.graph.target_id))
    )
    return [
        f"Judged uses outside the run's sample: {count:,}. Only judgments place them, so they may "
        "stay apart for lack of any. A new run takes them first, up to its --per-era."
    ] * bool(count)


def completed(store: Store, found: Words) -> Words:
    """The words, with the heuristic's clusters where none are stored for the present judgments."""
    todo = [
        word.anew(replace(word.settings, effort=min(word.settings.effort, 1)))
        for word in found.words
        if word.pending
    ]
    vectors = {}
    if fused := [word.graph for word in todo if word.origin == FUSED]:
        with store.read() as db:
            vectors = read_vectors(db, fused, needed=True)
    fresh = {word.name: word for word in _solved(todo, vectors, prove=False)}
    words = [fresh.get(word.name, word) for word in found.words]
    return replace(found, words=words, unstored=len(fresh))


def processes_for(
    graphs: Sequence[Graph], models: Iterable[Vectors] = (), times: int = 1
) -> int | None:
    """For `map_shards`, where each graph is clustered so many times, some with a model."""
    work = sum(len(graph.judgments) for graph in graphs)
    work += _JUDGMENTS_A_VECTOR * sum(len(model.rows.nodes) for model in models)
    return None if times * work > _WORTH_PROCESSES else 1


def _solved(words: Sequence[Word], vectors: dict[int, Vectors], *, prove: bool) -> Iterator[Word]:
    # The largest first, so that no core is left alone with one at the end.
    words = sorted(words, key=lambda word: -len(word.graph.judgments))
    models = [vectors.get(word.graph.target_id) for word in words]
    shards = [(w.graph, w.settings, model, prove) for w, model in zip(words, models, strict=True)]
    processes = processes_for([word.graph for word in words], vectors.values()) if prove else 1
    solutions = map_shards(_solve, shards, processes=processes)
    for word, model, solution in zip(words, models, solutions, strict=True):
        bound = solution.bound if prove and model is None else None
        yield replace(word, labels=solution.labels, bound=bound, run=model.run if model else None)


def _solve(shard: tuple[Graph, GraphSettings, Vectors | None, bool]) -> Solution:
    graph, settings, model, prove = shard
    if model is None:
        return cluster(graph, settings, prove=prove)
    return fuse(graph, model.rows, settings)


def _save(store: Store, words: Sequence[Word], versions: dict[str, str]) -> None:
    with store.write() as db:
        for word in words:
            graph, labelled = word.graph, word.senses != UNLABELLED
            fingerprint = graph.fingerprint(fused=word.origin == FUSED)
            how = stored.Clustering(
                word.settings, versions, fingerprint, word.run, word.loss, word.bound
            )
            clusters = zip(graph.use_ids[labelled], word.senses[labelled].tolist(), strict=True)
            stored.save(db, graph.target_id, word.origin.kind, how, dict(clusters))


def _table(words: Sequence[Word], without_judgments: int) -> Table:
    rows = [
        Clustered(
            word.name,
            str(word.origin),
            int((word.senses != UNLABELLED).sum()),
            len(word.graph.edges),
            len(statistics.distribution(word.graph, word.counted)) or None,
            int((word.senses == NOISE).sum()),
            int((word.graph.sampled & (word.graph.standing == UNLABELLED)).sum()),
            word.loss,
            word.bound,
            word.optimal,
        )
        for word in words
    ]
    total, proved = sum(row.loss for row in rows), sum(bool(row.optimal) for row in rows)
    if words[0].origin == FUSED:
        title = "Fused clusters: judgments and model together"
        notes = [f"Total loss on the judgments {total:,.2f}. These senses are not human ones."]
    else:
        title = "Clusters of the judgments"
        notes = [f"Total loss {total:,.2f}; {proved} of {len(rows)} proved optimal."]
        if proved < len(rows):
            notes.append(
                "No clustering has a loss under `bound`. A higher --effort may close gaps."
            )
    notes += cluster_notes(words)
    if without_judgments:
        notes.append(f"Targets with no judgments, left out: {without_judgments}.")
    return Table.of(title, Clustered, rows, notes)
