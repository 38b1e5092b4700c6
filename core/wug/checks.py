"""Which annotators to exclude, by the two papers' checks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sensedrift.core.wug.agreement import Overlap, shared, weighted
from sensedrift.core.wug.graph import Graph
from sensedrift.core.wug.settings import THRESHOLD, Limits

_FEWEST_SHARED = 10
"""Agreement on fewer pairs than this is chance."""
_FEWEST_OF_A_SIDE = 3

Answer = tuple[str, float, float]
"""To a control question: the annotator, the expected rating and the given one."""


@dataclass(frozen=True)
class Controls:
    asked: int = 0
    failed: int = 0
    one_sided: bool = False
    """Whether all the related pairs failed, or all the unrelated ones."""


def low_agreement(overlaps: Sequence[Overlap], limits: Limits) -> dict[str, str]:
    """The reason for each annotator whose mean pairwise ρ or α is under its limit.

    The worst goes first and the rest are judged without them, so that one careless annotator does
    not take the others along. Of two who only met each other, neither can be blamed.
    """
    reasons: dict[str, str] = {}
    while found := list(_shortfalls(overlaps, limits)):
        _, name, reason = max(found)
        reasons[name] = reason
        overlaps = [pair for pair in overlaps if name not in (pair.one, pair.other)]
    return reasons


def _shortfalls(overlaps: Sequence[Overlap], limits: Limits) -> Iterable[tuple[float, str, str]]:
    by_name: dict[str, list[Overlap]] = {}
    for pair in overlaps:
        for name in (pair.one, pair.other):
            by_name.setdefault(name, []).append(pair)
    for name, own in by_name.items():
        if len(own) > 1 and shared(own) >= _FEWEST_SHARED:
            for measure, sign, least in (("rho", "ρ", limits.rho), ("alpha", "α", limits.alpha)):
                if (value := weighted(own, measure)) is not None and value < least:
                    yield least - value, name, f"mean pairwise {sign} {value:.2f} < {least:g}"


def against_key(graphs: Sequence[Graph], key: str) -> list[Answer]:
    """Everybody's ratings of the pairs that the annotator `key` rated, as control answers."""
    answers: list[Answer] = []
    for graph in graphs:
        ratings, expected = graph.ratings, np.zeros(len(graph.judged))
        own = ratings.annotator == key
        expected[ratings.edge[own]] = ratings.value[own]
        asked = ~own & (expected[ratings.edge] > 0)
        columns = ratings.annotator, expected[ratings.edge], ratings.value
        answers += zip(*(column[asked].tolist() for column in columns), strict=True)
    return answers


def controls(answers: Iterable[Answer]) -> dict[str, Controls]:
    """An answer fails if it is "cannot decide" or on the wrong half of the scale."""
    failures = defaultdict[str, tuple[list[bool], list[bool]]](lambda: ([], []))
    for name, expected, value in answers:
        related = expected >= THRESHOLD
        failures[name][int(related)].append(value == 0 or (value >= THRESHOLD) != related)
    return {
        name: Controls(
            sum(map(len, sides)),
            sum(map(sum, sides)),
            any(len(side) >= _FEWEST_OF_A_SIDE and all(side) for side in sides),
        )
        for name, sides in failures.items()
    }


def failed_controls(results: Mapping[str, Controls], limits: Limits) -> dict[str, str]:
    return {
        name: f"failed {result.failed} of {result.asked} control questions"
        for name, result in results.items()
        if result.failed > limits.failed * result.asked or (result.one_sided and limits.failed < 1)
    }
