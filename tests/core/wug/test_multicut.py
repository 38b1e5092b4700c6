from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sensedrift.core.wug.graph import Edges
from sensedrift.core.wug.multicut.exact import common_step, prove
from sensedrift.core.wug.multicut.solve import solve
from sensedrift.core.wug.statistics import adjusted_rand


def partitions(size):
    found = [[0]]
    for _ in range(size - 1):
        found = [[*labels, new] for labels in found for new in range(max(labels) + 2)]
    return np.array(found)


def least_loss(size, edges):
    labels = partitions(size)
    wrong = (labels[:, edges.first] == labels[:, edges.second]) != (edges.weight >= 0)
    return (wrong @ np.abs(edges.weight)).min()


def random_edges(seed, size, density, threshold=2.5, real=False):
    random = np.random.default_rng(seed)
    first, second = np.array(list(combinations(range(size), 2))).T
    ratings = random.uniform(1, 4, len(first)) if real else random.integers(2, 9, len(first)) / 2
    return Edges(first, second, ratings - threshold)[random.random(len(first)) < density]


small_graphs = st.tuples(
    st.integers(0, 10**6),
    st.integers(2, 8),
    st.sampled_from([0.4, 0.7, 1.0]),
    st.sampled_from([2.5, 2.0, 3.0]) | st.floats(1, 4),
    st.booleans(),
)


@given(small_graphs)
def test_solver_agrees_with_brute_force(recipe):
    size, edges = recipe[1], random_edges(*recipe)
    solution = solve(size, edges, effort=0.1)
    assert solution.loss == pytest.approx(least_loss(size, edges), abs=1e-7)
    assert solution.loss == edges.loss(solution.labels)
    assert solution.bound == solution.loss


@given(small_graphs)
def test_branch_and_cut_finds_the_optimum_from_a_bad_start(recipe):
    size, edges = recipe[1], random_edges(*recipe)
    solution = prove(size, edges, np.zeros(size, np.int64), 10**9)
    assert solution.loss == pytest.approx(least_loss(size, edges), abs=1e-6)
    assert solution.bound == solution.loss


@given(small_graphs, st.integers(0, 20_000))
def test_bound_holds_when_the_work_runs_out(recipe, work):
    size, edges = recipe[1], random_edges(*recipe)
    solution = prove(size, edges, np.arange(size), work)
    assert solution.bound <= least_loss(size, edges) + 1e-6 <= solution.loss + 2e-6


def test_large_noisy_graph_gets_its_planted_clusters_without_a_proof():
    random, planted = np.random.default_rng(0), np.arange(1500) % 5
    first, second = np.sort(random.integers(1500, size=(2, 40_000)), axis=0)
    first, second = np.divmod(np.unique((first * 1500 + second)[first != second]), 1500)
    right = (planted[first] == planted[second]) != (random.random(len(first)) < 0.12)
    edges = Edges(first, second, np.where(right, 1.5, -1.5))
    solution = solve(1500, edges, effort=0.05)
    assert solution.bound < solution.loss <= edges.loss(planted)
    assert adjusted_rand(planted, solution.labels) > 0.9


def test_among_equal_losses_the_fewest_conflicts_win():
    # Cutting the edge at exactly the threshold would cost nothing, but is a conflict.
    edges = Edges(np.array([0, 1]), np.array([1, 2]), np.array([1.5, 0.0]))
    assert len(set(solve(3, edges).labels)) == 1


def test_common_step_is_none_for_real_weights():
    assert common_step(np.array([0.5, -1.25, 1.5])) == 0.25
    assert common_step(np.array([0.5, np.pi])) == 0
