"""One word's senses from a run, set against its usage graph."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sensedrift.core.evaluation.measures import v_measure
from sensedrift.core.wug.arrays import Bools, Ints
from sensedrift.core.wug.graph import Graph
from sensedrift.core.wug.statistics import adjusted_rand


@dataclass(frozen=True)
class Agreement:
    """For each judged pair, whether people found it `related` and the run put it `together`.

    The measures are None unless two uses have a human sense.
    """

    related: Bools
    together: Bools
    v_measure: float | None
    ari: float | None


def agreement(graph: Graph, human: Ints, senses: Mapping[int, int], threshold: float) -> Agreement:
    """Over the uses whose ids are in `senses`. An unassigned use is a cluster of its own."""
    ids = graph.use_ids.tolist()
    present = np.array([use in senses for use in ids], bool)
    labels = np.array([senses.get(use, -1) for use in ids], np.int64)
    labels = np.where(labels < 0, labels.max(initial=0) + 1 + np.arange(len(ids)), labels)
    edges = graph.edges.among(present)
    known = present & (human >= 0)
    return Agreement(
        edges.weight >= threshold,
        labels[edges.first] == labels[edges.second],
        v_measure(human[known], labels[known]) if known.sum() > 1 else None,
        adjusted_rand(human[known], labels[known]),
    )
