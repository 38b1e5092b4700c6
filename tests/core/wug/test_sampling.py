from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sensedrift.core.wug.graph import Graph, Judgments
from sensedrift.core.wug.sampling.request import Request
from sensedrift.core.wug.sampling.strategies import STRATEGIES
from sensedrift.core.wug.settings import STRATEGY_NAMES


def graph_of(size, rows=()):
    """Half of the uses are early. Rows are two nodes and a rating."""
    first, second, values = np.array(rows, int).reshape(-1, 3).T
    eras = ["early"] * (size // 2) + ["late"] * (size - size // 2)
    return Graph.of("word", eras, Judgments.of(first, second, values.astype(float), "ann"))


def choose(strategy, graph, count=30, seed=0, **more):
    request = Request(graph, np.random.default_rng(seed), count, ("early", "late"), **more)
    return STRATEGIES[strategy](request)


def test_commands_offer_every_strategy():
    assert tuple(STRATEGIES) == STRATEGY_NAMES


@pytest.mark.parametrize("strategy", STRATEGIES)
@given(size=st.integers(0, 9), data=st.data())
def test_every_strategy_gives_distinct_new_pairs_and_repeats_itself(strategy, size, data):
    pairs = list(combinations(range(size), 2))
    states = data.draw(st.lists(st.integers(-3, 4), min_size=len(pairs), max_size=len(pairs)))
    waiting = frozenset(pair for pair, state in zip(pairs, states, strict=True) if state == -1)
    rows = [(*pair, state) for pair, state in zip(pairs, states, strict=True) if state >= 0]
    chosen = choose(strategy, graph_of(size, rows), 5, waiting=waiting)
    assert chosen == choose(strategy, graph_of(size, rows), 5, waiting=waiting)
    assert len(set(chosen)) == len(chosen)
    assert set(chosen) <= set(pairs) - waiting - {row[:2] for row in rows}
    if strategy in ("random", "guided") and 0 not in states:  # no use is noise
        assert len(chosen) == min(5, len(pairs) - len(waiting) - len(rows))


def test_random_pairs_are_equally_likely_even_if_another_strategy_chose_them():
    graph = graph_of(4, [(0, 1, 4)])
    graph = replace(graph, judgments=replace(graph.judgments, unbiased=np.array([False])))
    counts = Counter(choose("random", graph, 1, seed)[0] for seed in range(3000))
    assert len(counts) == 6
    assert max(counts.values()) < 1.3 * min(counts.values())


def test_balanced_pairs_fall_equally_into_early_late_and_across():
    late_ends = Counter(
        (one >= 10) + (other >= 10) for one, other in choose("balanced", graph_of(20))
    )
    assert late_ends == {0: 10, 1: 10, 2: 10}


def test_semeval_starts_with_three_tenths_of_the_pairs_of_a_tenth_of_the_uses():
    pairs = choose("semeval", graph_of(200))
    assert (len({node for pair in pairs for node in pair}), len(pairs)) == (20, 57)


def test_semeval_compares_each_outside_use_with_each_cluster_and_asks_again_where_split():
    graph = graph_of(6, [(0, 1, 4), (2, 3, 4), (1, 2, 1), (0, 4, 1), (0, 3, 1), (0, 3, 4)])
    names = np.array(["ann"] * 5 + ["ben"])
    pairs = choose("semeval", replace(graph, judgments=replace(graph.judgments, annotator=names)))
    met = {(other, one // 2) for one, other in pairs if other > 3}
    assert met >= {(4, 1), (5, 0), (5, 1)}
    assert pairs[-1] == (0, 3)


def test_unconnected_gives_three_pairs_between_clusters_never_compared():
    pairs = choose(
        "unconnected", graph_of(6, [(0, 1, 4), (2, 3, 4), (4, 5, 4), (0, 2, 1), (2, 4, 1)])
    )
    assert [(one // 2, other // 2) for one, other in pairs] == [(0, 2)] * 3
