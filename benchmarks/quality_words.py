"""Words with human senses, as sensedrift and as plain BERT see them."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.harness import data
from sensedrift.core.arrays import ranks
from sensedrift.core.change.measures import apd
from sensedrift.core.change.significance import assess
from sensedrift.core.seeds import stable_hash
from sensedrift.core.senses import recipe
from sensedrift.core.senses.geometry import unit
from sensedrift.core.senses.induce import cut, induce
from sensedrift.core.senses.smoothing import denoised
from sensedrift.core.vectors.models import default_model, locate
from sensedrift.core.wug.graph import Graph
from sensedrift.core.wug.similarity import NodeVectors
from sensedrift.core.wug.statistics import adjusted_rand, graded_change
from sensedrift.store import datasets, results, uses
from sensedrift.store.database import Store
from sensedrift.workflows.embedding import Embedder
from sensedrift.workflows.run import run
from sensedrift.workflows.scores import overview
from sensedrift.workflows.wug.importing import import_wug
from sensedrift.workflows.wug.reading import human


@dataclass(frozen=True)
class Word:
    """`nodes` are the graph's uses that a method saw. `vectors` and `senses` are in their order."""

    graph: Graph
    published: np.ndarray
    graded: float | None
    nodes: np.ndarray
    vectors: np.ndarray
    senses: np.ndarray
    change: float | None
    verdict: str | None = None

    @property
    def ari(self) -> float | None:
        return adjusted_rand(self.published[self.nodes], self.senses)

    @property
    def early(self) -> np.ndarray:
        return self.graph.eras[self.nodes] == min(self.graph.eras)

    def judged_pairs(self, smooth: bool) -> np.ndarray:
        """The cosine and the median judgment of each pair that has both."""
        rows = denoised(self.vectors) if smooth else unit(self.vectors)
        order = self.nodes.argsort()
        placed = NodeVectors(self.nodes[order], rows[order])
        edges = placed.covered(self.graph.edges)
        return np.column_stack([placed.products(edges), edges.weight])


def opened(cache: Path, name: str) -> Store:
    """A store of this data set. It stays in `cache`, so that nothing is embedded twice."""
    cache.mkdir(parents=True, exist_ok=True)
    store = Store(cache / f"{name}.duckdb")
    if not store.path.exists():
        import_wug(store, data(f"wug/{name}.zip"), name=name)
    return store


def found(store: Store, dataset: str, **settings: object) -> list[Word]:
    """What `sensedrift run` and `sensedrift scores` make of each word."""
    record = run(store, dataset=dataset, **settings)
    rows = {row.target: row for row in overview(store, dataset=dataset, run=record.id).rows}
    people, words = human(store, (), dataset, "published"), []
    pair = people.pair()
    with store.read() as db:
        for word in people.words:
            graph, row = word.graph, rows[word.name]
            own = results.assignments(db, record.id, graph.target_id)
            node = {key: number for number, key in enumerate(graph.use_ids.tolist())}
            nodes = np.array([node[key] for key in own.use_ids])
            vectors = results.arrays(db, record.id, graph.target_id, "vectors")["vectors"]
            graded = pair and graded_change(graph, word.senses, *pair)
            model = vectors.astype(np.float32), np.array(own.senses), row.change, row.verdict
            words.append(Word(graph, word.senses, graded, nodes, *model))
    return words


def sampled(word: Word, per_era: int) -> Word:
    """The recipe applied afresh to a seeded sample of each era's uses."""
    lots = [stable_hash(0, identifier) for identifier in word.graph.identifiers[word.nodes]]
    order = np.lexsort((lots, word.early))
    rows = np.sort(order[ranks(np.bincount(word.early)) < per_era])
    vectors, early, units = word.vectors[rows], word.early[rows], np.arange(len(rows))
    change = None
    if not early.all():
        change, _ = assess(vectors[early], vectors[~early], units[early], units[~early], 0)
    senses = cut(induce(vectors))
    return replace(word, nodes=word.nodes[rows], vectors=vectors, senses=senses, change=change)


def recut(word: Word, granularity: int) -> Word:
    return replace(word, senses=cut(induce(word.vectors), granularity))


def plain(store: Store, dataset: str, words: Sequence[Word]) -> list[Word]:
    """The usual baseline: the last layer over the word as written, affinity propagation and APD."""
    from sklearn.cluster import AffinityPropagation

    with store.read() as db:
        model = locate(default_model(datasets.choose(db, dataset).language))
        texts = [uses.by_id(db, word.graph.use_ids[word.nodes].tolist()) for word in words]
    view = replace(recipe.readings(model)[0][0], layers=(model.layers,))
    spans = [recipe.surface(use) for own in texts for use in own]
    (embedded,) = Embedder(store, model).embed(spans, (view,))
    parts = np.split(embedded.vectors, np.cumsum([len(word.nodes) for word in words]))
    seen = []
    for word, vectors in zip(words, parts, strict=False):
        with warnings.catch_warnings(action="ignore"):
            senses = AffinityPropagation(random_state=0).fit_predict(unit(vectors))
        change = None if word.early.all() else apd(vectors[word.early], vectors[~word.early])
        seen.append(replace(word, vectors=vectors, senses=senses, change=change))
    return seen


def one_cluster(word: Word) -> Word:
    vectors = np.ones((len(word.nodes), 1))
    return replace(word, vectors=vectors, senses=np.zeros_like(word.senses), change=None)


def half(words: Sequence[Word], number: int) -> list[Word]:
    """The defaults were chosen on half 0."""
    return sorted(words, key=lambda word: stable_hash("half", word.graph.name))[number::2]
