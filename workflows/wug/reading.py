"""Targets' usage graphs as they stand in the store, each with one kind of clusters."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Dataset, Era
from sensedrift.core.wug import statistics
from sensedrift.core.wug.arrays import Ints
from sensedrift.core.wug.graph import NOISE, UNLABELLED, Graph
from sensedrift.core.wug.records import FUSED, GRAPH, MODEL, Origin, Spellings
from sensedrift.core.wug.settings import GraphSettings, rounds_text
from sensedrift.store import datasets, eras, results
from sensedrift.store import targets as stored_targets
from sensedrift.store.database import Connection, Store
from sensedrift.store.uses import NOT_RUN
from sensedrift.store.wug import annotators, graphs, vectors
from sensedrift.store.wug import clusters as stored
from sensedrift.workflows.selection import era_pair
lazy from sensedrift.workflows.senses import edited_columns

_HUMAN = ("graph", "published", "gold")


@dataclass(frozen=True)
class Word:
    """`labels` is None where clusters have yet to be found, or judgments have overtaken them."""

    unfiltered: Graph
    """With every round, but without the excluded annotators."""
    graph: Graph
    """The judgments that the clusters rest on."""
    origin: Origin
    labels: Ints | None
    settings: GraphSettings
    run: int | None = None
    bound: float | None = None

    @property
    def name(self) -> str:
        return self.graph.name

    @property
    def senses(self) -> Ints:
        """The labels, with none for any use if there are no clusters."""
        return np.full(self.graph.size, UNLABELLED) if self.labels is None else self.labels

    def anew(self, settings: GraphSettings) -> Word:
        """The word as it waits to be clustered with these settings."""
        graph = self.unfiltered.select(settings.rounds, settings.exclude)
        return Word(
            self.unfiltered, graph, FUSED if self.origin == FUSED else GRAPH, None, settings
        )

    @property
    def pending(self) -> bool:
        """Whether there are judgments that wait to be clustered."""
        own = self.origin in (GRAPH, FUSED)
        return own and self.labels is None and len(self.graph.judgments) > 0

    @cached_property
    def scattered(self) -> bool:
        """Whether the judgments are too few for their clusters to be taken as senses."""
        return self.origin == GRAPH and statistics.scattered(self.graph, self.senses)

    @property
    def counted(self) -> Ints:
        """The senses that scores and comparisons rest on. Scattered clusters count as noise."""
        return np.minimum(self.senses, NOISE) if self.scattered else self.senses

    @property
    def loss(self) -> float:
        return self.graph.signed(self.senses, self.settings.threshold).loss(self.senses)

    @property
    def optimal(self) -> bool | None:
        return None if self.bound is None else self.bound >= self.loss - 1e-9


@dataclass(frozen=True)
class Words:
    dataset: Dataset
    eras: tuple[Era, ...]
    words: list[Word]
    excluded: dict[str, str]
    unstored: int = 0
    """How many words were clustered only for the moment."""
    behind: int = 0
    """How many have fused clusters from another run than their latest."""

    @property
    def notes(self) -> list[str]:
        """What a reader of any table of these words must know."""
        notes = [f"Without excluded annotators: {', '.join(self.excluded)}."] * bool(self.excluded)
        if self.unstored:
            notes.append(
                f"Targets clustered just now, for lack of up-to-date clusters: {self.unstored}. "
                "`sensedrift graph cluster` stores and proves them."
            )
        if self.behind:
            notes.append(
                f"Targets whose fused clusters rest on an earlier run: {self.behind}. "
                "`sensedrift graph cluster --fused` takes the latest."
            )
        if not all(word.origin.human for word in self.words):
            notes.append("These senses rest on a model: they are not human senses.")
        return notes

    def pair(self, names: Sequence[str] | None = None) -> tuple[str, str] | None:
        pair = era_pair(self.eras, names)
        return pair and (pair[0].name, pair[1].name)

    def judged(self) -> list[Word]:
        """The words that have judgments. It is an error if none has."""
        if found := [word for word in self.words if len(word.unfiltered.judgments)]:
            return found
        raise SensedriftError(
            f"There are no judgments on these targets of '{self.dataset.name}'.",
            "Make some with `sensedrift annotate`, or read them with `sensedrift import wug`.",
        )

    def check(self, settings: GraphSettings) -> GraphSettings:
        """With annotators' names as stored. A wrong name or round must not pass for a selection."""
        graphs = [word.unfiltered for word in self.words]
        judging = {str(name) for g in graphs if settings.exclude for name in g.ratings.names}
        known = sorted(judging | self.excluded.keys())
        names = tuple(Spellings(known)[name] for name in settings.exclude)
        for name in names:
            if name not in known:
                raise SensedriftError(
                    f"No annotator '{name}' judged these targets.",
                    "`sensedrift graph agreement --by annotator` lists them.",
                )
        if settings.rounds and not set(rounds := statistics.rounds(graphs)) & set(settings.rounds):
            raise SensedriftError(
                f"There are no judgments in round {rounds_text(settings.rounds)}.",
                f"The rounds are {rounds_text(rounds)}, where 0 stands for none.",
            )
        return replace(settings, exclude=names)


def scattered_note(words: Sequence[Word]) -> list[str]:
    count = sum(word.scattered for word in words)
    return [
        f"Targets with too few judgments to give senses by themselves: {count}. Judge more pairs, "
        "or add the model with `graph cluster --fused` and `graph stats --clusters fused`."
    ] * bool(count)


def cluster_notes(words: Sequence[Word]) -> list[str]:
    """Stored clusters keep their options, which a later reader of their scores cannot see."""
    counts = Counter(word.settings.options() for word in words)
    notes = [f"Targets clustered with {text}: {count}." for text, count in counts.items() if text]
    return notes + scattered_note(words)


def human(
    store: Store,
    targets: Sequence[str] = (),
    dataset: str | None = None,
    clusters: str | None = None,
    *,
    annotated: bool = False,
) -> Words:
    with store.read() as db:
        return read_words(db, targets, dataset, clusters, annotated=annotated)


def read_graphs(
    db: Connection,
    targets: Sequence[str] = (),
    dataset: str | None = None,
    *,
    everyone: bool = False,
    annotated: bool = False,
) -> Words:
    """The words without clusters. `everyone` keeps the judgments of excluded annotators.

    Where only some targets are `annotated`, that spares reading the uses of all the others.
    """
    chosen = datasets.choose(db, dataset)
    excluded = annotators.excluded(db, chosen.id)
    found = stored_targets.choose(db, chosen, targets)
    some = graphs.annotated_targets(db) if annotated else set()
    loaded = graphs.load(db, [target for target in found if target.id in some] or found)
    kept = loaded if everyone else [graph.select(without=excluded) for graph in loaded]
    words = [Word(graph, graph, GRAPH, None, GraphSettings()) for graph in kept]
    return Words(chosen, tuple(eras.listed(db, chosen.id)), words, excluded)


def read_words(
    db: Connection,
    targets: Sequence[str] = (),
    dataset: str | None = None,
    clusters: str | None = None,
    *,
    annotated: bool = False,
) -> Words:
    """By default a word has its graph clusters, else published ones, else gold senses.

    Published clusters that later judgments have overtaken are given only if they are asked for.
    """
    clusters = clusters and clusters.strip().casefold()
    found = read_graphs(db, targets, dataset, annotated=annotated and clusters != MODEL.kind)
    ids = [word.graph.target_id for word in found.words]
    origins = _origins(stored.origins(db, ids), clusters)
    best: dict[int, tuple[Origin, dict[int, str]]] = {}
    overtaken = set() if clusters else stored.overtaken(db)
    for origin in origins:
        passed = best.keys() | (set() if origin == GRAPH else overtaken)
        if lacking := [key for key in ids if key not in passed]:
            best |= {key: (origin, own) for key, own in _labels(db, lacking, origin).items()}
    hows = stored.clusterings(db, origins[0].kind) if origins[0] in (GRAPH, FUSED) else {}
    words = []
    for word, key in zip(found.words, ids, strict=True):
        origin, labels = best.get(key, (origins[0], None))
        how = hows.get(key) if origin == origins[0] else None
        words.append(_word(word.graph, origin, labels, how))
    latest = vectors.located(db, ids, None) if origins[0] == FUSED else {}
    behind = sum(
        word.labels is not None and word.run not in (None, latest.get(key, (None,))[0])
        for word, key in zip(words, ids, strict=True)
    )
    return replace(found, words=words, behind=behind)


def _origins(known: Sequence[Origin], wanted: str | None) -> list[Origin]:
    """Those that answer to a name such as `published`, `maj_3` or `gold:maj_3`, the best first."""
    ranked = sorted(known, key=lambda origin: (origin.name == "opt", origin.name), reverse=True)
    if wanted is None:
        return [GRAPH, *(o for kind in _HUMAN[1:] for o in ranked if o.kind == kind)]
    for origin in (GRAPH, FUSED, MODEL, *ranked):
        if origin.answers_to(wanted):
            return [origin]
    names = ", ".join(dict.fromkeys(map(str, (GRAPH, FUSED, MODEL, *known))))
    raise SensedriftError(f"There are no clusters '{wanted}'.", f"Choose one of: {names}.")


def _labels(db: Connection, ids: Sequence[int], origin: Origin) -> dict[int, dict[int, str]]:
    """The model's senses are those of each target's latest run, with the user's edits."""
    if origin != MODEL:
        return stored.labels(db, ids, origin)
    found = {}
    for key in ids:
        if (run := results.latest_run(db, key)) is not None:
            columns = edited_columns(db, key, run)[0]
            seen = columns.sense != NOT_RUN
            found[key] = dict(
                zip(columns.id[seen].tolist(), map(str, columns.sense[seen]), strict=True)
            )
    return found


def _word(
    graph: Graph, origin: Origin, clusters: Mapping[int, str] | None, how: stored.Clustering | None
) -> Word:
    if how is None:
        labels = None if clusters is None else numbered(graph, clusters)
        return Word(graph, graph, origin, labels, GraphSettings())
    part = graph.select(how.settings.rounds, how.settings.exclude)
    if part.fingerprint(fused=origin == FUSED) != how.fingerprint:
        return Word(graph, part, origin, None, how.settings, how.run)
    labels = numbered(graph, clusters or {})
    return Word(graph, part, origin, labels, how.settings, how.run, how.bound)


def numbered(graph: Graph, clusters: Mapping[int, str]) -> Ints:
    """Each node's cluster. Numbers stay as they are, and names are numbered in their order."""
    names = sorted(set(clusters.values()) - {str(NOISE)}, key=lambda name: (len(name), name))
    small = all(re.fullmatch("0|[1-9][0-9]{0,4}", name) for name in names)
    number = {name: int(name) if small else place for place, name in enumerate(names)}
    number |= {str(NOISE): NOISE, "": UNLABELLED}
    return np.array([number[clusters.get(key, "")] for key in graph.use_ids.tolist()], np.int64)
