"""One target's graph, ready to be looked at."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
lazy from matplotlib.figure import Figure

from sensedrift.core.errors import SensedriftError
from sensedrift.core.senses.letters import letter
from sensedrift.core.table import Table
from sensedrift.core.wug import statistics
from sensedrift.core.wug.arrays import Floats, Ints
from sensedrift.core.wug.drawing import drawn_nodes, layout
from sensedrift.core.wug.graph import Edges
from sensedrift.core.wug.records import FUSED, GRAPH
from sensedrift.store import results
from sensedrift.store.database import Store
from sensedrift.store.wug import clusters as stored
from sensedrift.workflows.wug.clustering import completed
from sensedrift.workflows.wug.contexts import pair_table
from sensedrift.workflows.wug.reading import Word, human, read_words
from sensedrift.workflows.wug.stats import word_stats
lazy from sensedrift.core.wug.figures import network_figure

_MOST_UNCOMPARED = 200


@dataclass(frozen=True)
class Picture:
    """`places` has x and y for each of `nodes`. `choices` are the clusters that could be shown."""

    word: Word
    pair: tuple[str, str] | None
    nodes: Ints
    places: Floats
    names: dict[int, str]
    """Of the senses that came with a name or a definition."""
    uncompared: list[tuple[int, int]]
    conflicts: Edges
    stats: dict[str, Any]
    choices: list[str]
    eras: list[str]


def picture(
    store: Store,
    target: str,
    *,
    dataset: str | None = None,
    clusters: str | None = None,
    eras: Sequence[str] | None = None,
) -> Picture:
    """With the default clusters, where the target has none of the kind that is asked for."""
    with store.read() as db:
        found = read_words(db, [target], dataset)
        graph, key = found.words[0].unfiltered, found.words[0].graph.target_id
        origins = [origin for origin in stored.origins(db, [key]) if origin.name]
        if len(graph.judgments):
            origins = [GRAPH, *[FUSED] * (results.latest_run(db, key) is not None), *origins]
        choices = list(map(str, origins))
        if clusters and any(origin.answers_to(clusters) for origin in origins):
            found = read_words(db, [target], dataset, clusters)
        written = stored.labels(db, [key], found.words[0].origin).get(key, {})
        definitions = stored.definitions(db, key)
    (word,), pair = completed(store, found).words, found.pair(eras)
    graph, labels = word.graph, word.senses
    names = {
        label: definitions.get(name, name)
        for use, label in zip(graph.use_ids.tolist(), labels.tolist(), strict=True)
        if label >= 0 and not (name := written.get(use, "0")).lstrip("-").isdecimal()
    }
    gaps = islice(statistics.uncompared(graph, labels), _MOST_UNCOMPARED * bool(len(graph.edges)))
    return Picture(
        word,
        pair,
        drawn_nodes(graph, labels),
        layout(graph, labels, word.settings.threshold),
        names,
        sorted(gaps, key=max),
        conflicting(word),
        word_stats(word, pair),
        choices,
        [era.name for era in found.eras],
    )


def conflicting(word: Word) -> Edges:
    """The edges that go against the clusters, with their weights, the costliest first."""
    threshold = word.settings.threshold
    edges = word.graph.edges.among(word.senses >= 0)
    edges = edges[edges.shifted(threshold).conflicts(word.senses)]
    return edges[np.argsort(-np.abs(edges.weight - threshold), kind="stable")]


def conflicts(
    store: Store,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    clusters: str | None = None,
) -> Table:
    """The judged pairs that the clusters go against: related but apart, or unrelated together."""
    found, rows = completed(store, human(store, targets, dataset, clusters, annotated=True)), []
    for word in found.judged():
        edges, ids = conflicting(word), word.graph.use_ids
        ends = edges.first, edges.second
        columns = *(ids[end] for end in ends), edges.weight, *(word.senses[end] for end in ends)
        rows += [(word.name, *row) for row in zip(*(c.tolist() for c in columns), strict=True)]
    names = ["judgment", "cluster1", "cluster2"]
    return pair_table(store, "Edges in conflict with the clusters", names, rows, found.notes)


def graph_figure(
    store: Store,
    target: str,
    *,
    dataset: str | None = None,
    clusters: str | None = None,
    by_era: bool = False,
) -> Figure:
    """The graph with its uses coloured by sense or by era."""
    found = picture(store, target, dataset=dataset, clusters=clusters)
    if not len(found.nodes):
        raise SensedriftError(f"'{target}' has no graph.", "Annotate it, or import judgments.")
    word = found.word
    if clusters and not word.origin.answers_to(clusters):
        raise SensedriftError(
            f"'{target}' has no clusters '{clusters}'.", f"Choose: {', '.join(found.choices)}."
        )
    title = f"{word.name} ({word.origin}{', too few judgments for senses' * word.scattered})"
    groups = word.graph.eras.tolist() if by_era else list(map(letter, word.senses.tolist()))
    related = word.graph.edges[word.graph.edges.weight >= word.settings.threshold]
    return network_figure(
        title, found.nodes, found.places, related, groups, found.eras if by_era else ()
    )
