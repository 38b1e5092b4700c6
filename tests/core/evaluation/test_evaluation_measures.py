import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import permutation_test, spearmanr
from sklearn import metrics

from sensedrift.core.evaluation.measures import balanced_accuracy, spearman, v_measure
from sensedrift.core.evaluation.words import agreement
from sensedrift.core.wug.graph import Graph, Judgments


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=30))
def test_measures_equal_scikit_learns(rows):
    human, model = np.array(rows).T
    assert v_measure(human, model) == pytest.approx(metrics.v_measure_score(human, model), abs=1e-9)
    found = balanced_accuracy(human > 1, model > 1)
    if len(set(human > 1)) == 1:
        assert found is None
    else:
        assert found == pytest.approx(metrics.balanced_accuracy_score(human > 1, model > 1))


def test_spearman_skips_missing_values_and_needs_variation():
    found = spearman([1, 2, 3, 4, 5, None, 9], [2, 1, 4, 3, 5, 0, None])
    assert (found.rho, found.n) == (pytest.approx(1 - 6 * 4 / (5 * 24)), 5)
    assert found.p == pytest.approx(16 / 120)  # Of 5! orders, 8 reach ρ = .8, and 8 reach −.8.
    assert spearman([1, 1, 1], [1, 2, 3]).rho is None
    assert spearman([], []).n == 0


def test_the_p_of_many_pairs_is_small_but_not_zero():
    one = np.arange(50_000)
    assert 0 < spearman(one, one % 40_000).p < 1e-300


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 50)), max_size=60))
def test_spearman_equals_scipys(rows):
    one, other = np.array([(0, 0), (1, 2), (2, 2), *rows]).T
    found = spearman(one, other)
    expected = spearmanr(one, other)
    assert found.rho == pytest.approx(expected.statistic, rel=1e-9)
    if found.n > 8:  # SciPy's is Student's t at any size.
        assert found.p == pytest.approx(expected.pvalue, rel=1e-9)


@pytest.mark.parametrize("other", [[4, 3, 2, 1], [1, 1, 2, 5], [2, 1, 3, 3, 5]])
def test_few_pairs_get_the_p_of_a_permutation_test(other):
    def strength(one):
        return abs(spearmanr(one, other).statistic)

    one = np.arange(len(other))
    exact = permutation_test((one,), strength, permutation_type="pairings", alternative="greater")
    assert spearman(one, other).p == pytest.approx(exact.pvalue)


def test_unassigned_uses_are_alone_and_uses_outside_the_run_do_not_count():
    first, second, value = np.array([(0, 1, 4), (1, 2, 2), (2, 3, 3), (3, 4, 4), (0, 2, 0)]).T
    graph = Graph.of("word", [""] * 5, Judgments.of(first, second, value.astype(float)))
    found = agreement(graph, np.array([0, 0, 1, 1, 1]), {0: 7, 1: 7, 2: -1, 3: -1}, 2.5)
    assert found.related.tolist() == [True, False, True]
    assert found.together.tolist() == [True, False, False]
    assert found.ari == pytest.approx(metrics.adjusted_rand_score([0, 0, 1, 1], [0, 0, 1, 2]))
    assert found.v_measure == pytest.approx(0.8)
