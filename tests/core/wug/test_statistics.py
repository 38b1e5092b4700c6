from dataclasses import replace

import krippendorff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_rand_score

from sensedrift.core.errors import SensedriftError
from sensedrift.core.wug import statistics
from sensedrift.core.wug.agreement import agreement, with_the_others
from sensedrift.core.wug.clustering import cluster
from sensedrift.core.wug.findings import replicability
from sensedrift.core.wug.graph import NOISE, UNLABELLED, Graph, Judgments
from sensedrift.core.wug.settings import GraphSettings, parse_rounds, rounds_text


def graph_of(eras, rows):
    """Rows are two nodes, an annotator and a rating."""
    first, second, names, values = map(np.array, zip(*rows, strict=True))
    judgments = replace(Judgments.of(first, second, values.astype(float)), annotator=names)
    return Graph.of("word", list(eras), judgments)


def test_repeats_collapse_before_the_median_of_annotators():
    rows = [(0, 1, "a", 4), (1, 0, "a", 4), (0, 1, "a", 0), (0, 1, "b", 1), (0, 1, "c", 0)]
    graph = graph_of("111", [*rows, (1, 2, "a", 0)])
    assert graph.judged.weight.tolist() == [2.5, 0]
    assert len(graph.edges) == 1


def test_half_undecided_is_noise_and_never_judged_is_left_out():
    graph = graph_of("11222", [(0, 1, "a", 4), (0, 2, "a", 4), (1, 2, "a", 4), (2, 3, "a", 0)])
    labels = cluster(graph, GraphSettings()).labels
    assert labels.tolist() == [0, 0, 0, NOISE, UNLABELLED]
    change = statistics.change(graph, labels, "1", "2")
    assert (change.nodes2, change.change_graded, statistics.coverage(graph).unjudged) == (2, 0, 1)


def test_a_sense_with_three_late_uses_and_one_early_is_gained():
    graph = graph_of("11112222", [(0, 1, "a", 4)])
    labels = np.array([0, 0, 2, 1, 1, 1, 1, 0])
    for eras, marks in ("12", (1, 0)), ("21", (0, 1)):
        change = statistics.change(graph, labels, *eras)
        assert (change.change_binary_gain, change.change_binary_loss) == marks
    assert statistics.change(graph, labels, "1", "2", (2, 5)).change_binary == 0
    assert statistics.change(graph, labels, "1", "3").change_graded is None


def test_means_of_ratings_differ_from_means_of_edges_and_skip_chosen_pairs():
    graph = graph_of("111", [(0, 1, "a", 4), (0, 1, "b", 4), (0, 1, "c", 4), (1, 2, "a", 2)])
    assert statistics.relatedness(graph, "1", "2").earlier == 3
    assert statistics.relatedness(graph, "1", "2", raw=True).earlier == 3.5
    chosen = replace(graph.judgments, unbiased=np.array([True, True, True, False]))
    assert statistics.relatedness(replace(graph, judgments=chosen), "1", "2").earlier == 4


def test_uncompared_clusters_have_no_weighted_edge_between_them():
    graph = graph_of("11111", [(0, 1, "a", 4), (2, 3, "a", 4), (1, 4, "a", 1), (0, 2, "a", 0)])
    labels = np.array([0, 0, 1, 1, 2])
    assert list(statistics.uncompared(graph, labels)) == [(0, 1), (1, 2)]
    assert [statistics.count_uncompared(graph, labels, least) for least in (1, 2)] == [2, 1]


def test_clusters_do_not_depend_on_the_order_of_rows_or_the_seed():
    random = np.random.default_rng(1)
    rows = [(a, b, "a", random.integers(1, 5)) for a in range(14) for b in range(a) if (a + b) % 3]
    one = cluster(graph_of("1" * 14, rows), GraphSettings())
    other = cluster(graph_of("1" * 14, rows[::-1]), GraphSettings(seed=5))
    assert one.labels.tolist() == other.labels.tolist()


@given(st.integers(0, 1000))
def test_agreement_matches_the_libraries(seed):
    ratings = np.random.default_rng(seed).integers(0, 5, (3, 40))
    rows = [(0, n + 1, name, ratings[k, n]) for k, name in enumerate("abc") for n in range(40)]
    found = agreement(graphs := [graph_of("1" * 41, rows[n::2]) for n in (0, 1)])
    missing, two = np.where(ratings == 0, np.nan, ratings), ratings[:2]
    assert found.alpha == pytest.approx(krippendorff.alpha(missing, level_of_measurement="ordinal"))
    assert found.overlaps[0].rho == pytest.approx(spearmanr(*two[:, two.all(axis=0)]).statistic)
    own = krippendorff.alpha(missing[:2], level_of_measurement="ordinal")
    assert found.overlaps[0].alpha == pytest.approx(own)
    met = missing[:, (ratings[0] > 0) & ratings[1:].any(axis=0)]
    rho = spearmanr(met[0], np.nanmean(met[1:], axis=0)).statistic
    assert next(with_the_others(graphs)).rho == pytest.approx(rho)


@given(st.lists(st.tuples(*[st.integers(0, 2)] * 5), min_size=1))
def test_growth_is_the_coverage_of_the_rounds_so_far(rows):
    graph = graph_of("1" * 8, [(a, 3 + b, str(who), value) for a, b, who, value, _ in rows])
    judgments = replace(graph.judgments, round=np.array(rows)[:, -1])
    graph = replace(graph, judgments=judgments, sampled=np.arange(8) > 4)
    parts = [statistics.coverage(graph.select(range(last + 1))) for last in range(3)]
    expected = [(part.coverage, part.judgments_total) for part in parts]
    assert list(statistics.growth(graph, range(3))) == expected


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2))
def test_adjusted_rand_matches_scikit_learn(pairs):
    one, other = np.array(pairs).T
    assert statistics.adjusted_rand(one, other) == pytest.approx(adjusted_rand_score(one, other))


def test_replicability_trims_the_longer_distribution():
    assert replicability([60, 30, 10], [20, 10]) == pytest.approx(0, abs=1e-7)


@given(st.sets(st.integers(0, 20), min_size=1))
def test_rounds_are_read_as_they_are_written(rounds):
    assert parse_rounds(rounds_text(sorted(rounds))) == tuple(sorted(rounds))


@pytest.mark.parametrize("text", ["4-1", "one", "1,,2", "1-999999999"])
def test_bad_rounds_are_refused(text):
    with pytest.raises(SensedriftError, match="names no rounds"):
        parse_rounds(text)
