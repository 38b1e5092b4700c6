"""A run's vectors, laid beside the nodes of usage graphs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.wug.arrays import Floats, Ints
from sensedrift.core.wug.graph import Edges, Graph
from sensedrift.core.wug.similarity import NodeVectors
from sensedrift.store.database import Connection
from sensedrift.store.embeddings import load_arrays
from sensedrift.store.runs import Run
from sensedrift.store.wug import vectors as stored
from sensedrift.workflows.similarity import comparable


@dataclass(frozen=True)
class Embedded:
    """All the uses of a graph's target that a run clustered, in the run's order."""

    graph: Graph
    run: int
    use_ids: Ints
    vectors: np.ndarray

    def _laid_out(self, vectors: np.ndarray) -> NodeVectors:
        _, nodes, rows = np.intersect1d(self.graph.use_ids, self.use_ids, return_indices=True)
        return NodeVectors(nodes, vectors[rows])

    def model(self, anchors: Mapping[int, int]) -> NodeVectors:
        ends = self.graph.nodes_of(np.array([list(anchors), list(anchors.values())], np.int64))
        return replace(self._laid_out(self.vectors), followers=ends[:, (ends >= 0).all(axis=0)])

    def similarities(self, run: Run) -> tuple[Edges, Floats]:
        """The judged pairs that the run has seen, and how alike it finds each."""
        rows = self._laid_out(comparable(run, self.vectors))
        edges = rows.covered(self.graph.edges)
        return edges, rows.products(edges)


@dataclass(frozen=True)
class Vectors:
    run: int
    rows: NodeVectors


def rows_of(vectors: Vectors | None) -> NodeVectors | None:
    return vectors.rows if vectors else None


def read_embedded(
    db: Connection, graphs: Sequence[Graph], run: int | None = None, *, needed: bool = False
) -> Iterator[Embedded]:
    """From the given run, or else each target's latest."""
    located = stored.located(db, [graph.target_id for graph in graphs], run)
    for graph in graphs:
        number, key = located.get(graph.target_id, (0, None))
        arrays = {} if key is None else load_arrays(db, key)
        if arrays and (graph.nodes_of(arrays["use_ids"]) >= 0).any():
            yield Embedded(graph, number, arrays["use_ids"], arrays["vectors"])
        elif needed:
            where = "no run has" if run is None else f"run {run} has not"
            raise SensedriftError(
                f"The model's similarities are needed, but {where} embedded '{graph.name}'.",
                "Run it first: r in the explorer, or `sensedrift run`.",
            )


def read_vectors(
    db: Connection, graphs: Sequence[Graph], run: int | None = None, *, needed: bool = False
) -> dict[int, Vectors]:
    """By target, with the uses that were assigned later as followers."""
    anchors = stored.anchors(db, [graph.target_id for graph in graphs], run)
    return {
        (key := one.graph.target_id): Vectors(one.run, one.model(anchors.get(key, {})))
        for one in read_embedded(db, graphs, run, needed=needed)
    }


def bases(db: Connection, target_ids: Sequence[int]) -> dict[int, object]:
    """By target, what `read_vectors` would rest on, without reading any."""
    anchors = stored.anchors(db, target_ids, None)
    return {
        key: (arrays, sorted(anchors.get(key, {}).items()))
        for key, (_, arrays) in stored.located(db, target_ids, None).items()
    }
