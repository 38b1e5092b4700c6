import numpy as np
import pytest
from scipy.stats import hypergeom

from sensedrift.core.change.measures import apd, jsd, prt
from sensedrift.core.change.significance import assess, jsd_evidence
from sensedrift.core.change.verdict import Evidence, verdict
from tests.clouds import cloud


def assessed(early, late, early_units=None, late_units=None, seed=0):
    """From each use's sense. By default each use is a unit."""
    units = [
        np.arange(len(era)) if given is None else np.array(given)
        for era, given in ((early, early_units), (late, late_units))
    ]
    return assess(cloud(early, 2 * seed), cloud(late, 2 * seed + 1), *units, seed)


def test_a_planted_sense_is_detected():
    change, found = assessed([0] * 60, [0] * 35 + [1] * 25)
    assert found.low < change < found.high
    assert found.low < 25 / 60 - (25 * 35 / 60**2) / 3 < found.high
    assert max(found.p, found.apd_p, found.prt_p) < 0.01
    assert verdict(found, found.p, 2, 0.5) == "changed"


def test_a_stable_word_with_many_senses_scores_high_but_does_not_shift():
    change, found = assessed([0, 1, 2] * 20, [0, 1, 2] * 20)
    assert change == pytest.approx(2 / 3 - 2 / 9, abs=0.06)
    assert found.shift == pytest.approx(0, abs=0.02)
    assert verdict(found, found.p, 3, 0.0) == "varied"


def test_one_novelist_cannot_fake_a_change():
    early, late = [0] * 60, [0] * 30 + [1] * 30
    assert assessed(early, late)[1].p < 0.01
    units = np.arange(60) // 6, np.array([*np.arange(30) // 3] + [99] * 30)
    trials = [assessed(early, late, *units, seed)[1] for seed in range(30)]
    assert max(found.shift for found in trials) < 0.01
    assert (np.median([[found.p, found.apd_p, found.prt_p] for found in trials], 0) > 0.3).all()
    assert jsd_evidence(np.array(early), np.array(late), *units, 0)[2] > 0.05


def test_few_stable_words_reach_significance_though_each_author_keeps_to_one_sense():
    ps = []
    for seed in range(200):
        random = np.random.default_rng(seed)
        units = [np.repeat(np.arange(8), random.geometric(0.3, 8)) for _ in range(2)]
        found = assessed(*(random.integers(3, size=8)[era] for era in units), *units, seed)[1]
        ps.append([found.p, found.apd_p, found.prt_p])
    assert (np.mean(np.array(ps) < 0.05, axis=0) <= 0.08).all()


def test_p_cannot_fall_below_what_three_authors_an_era_allow():
    authors = [0, 1, 2] * 10
    assert assessed([0] * 30, [1] * 30, authors, authors)[1].p == pytest.approx(2 / 20, abs=0.02)


def test_a_single_author_gives_a_score_but_no_evidence():
    change, found = assessed([0] * 10, [1] * 12, [7] * 10)
    assert change > 0.8
    assert found == Evidence(uses=10, units=1)


def test_intervals_hold_their_scores_and_narrow_with_more_uses():
    widths = []
    for count in 30, 480:
        early, late, units = cloud([0] * count), cloud([0, 1] * (count // 2), 1), np.arange(count)
        found = assess(early, late, units, units, 0)[1]
        assert found.apd_low < apd(early, late) < found.apd_high
        assert found.prt_low < prt(early, late) < found.prt_high
        widths.append(found.high - found.low)
    assert widths[0] / widths[1] == pytest.approx(4, rel=0.3)


def test_the_seed_fixes_the_evidence():
    assert assessed([0] * 9, [0, 1] * 5) == assessed([0] * 9, [0, 1] * 5)


def test_the_change_of_unstandardised_vectors_is_apd():
    early, late, units = cloud([0] * 9), cloud([1] * 9, 1), np.arange(9)
    change, found = assess(early, late, units, units, 0, standardised=False)
    assert change == apd(early, late)
    assert found.low == pytest.approx(found.apd_low, abs=1e-5)


def test_jsds_p_is_that_of_an_exact_test_and_leaves_out_unassigned_uses():
    early, late = np.repeat([0, 1, -1], [15, 5, 9]), np.repeat([0, 1], [9, 11])
    low, high, p = jsd_evidence(early, late, np.arange(29), np.arange(20), 0)
    assert low < jsd([15, 5], [9, 11]) < high
    assert p == pytest.approx(2 * hypergeom.cdf(5, 40, 16, 20), abs=0.02)
    assert jsd_evidence(np.array([-1, 0]), late, np.arange(2), np.arange(20), 0) is None


def test_a_small_era_beside_a_bundled_one_is_not_found_changed_too_often():
    draws = (np.random.default_rng(seed).integers(0, 2, 615) for seed in range(200))
    found = [
        jsd_evidence(senses[:15], senses[15:], np.arange(15), np.arange(600), 0)[2]
        for senses in draws
    ]
    assert np.mean(np.array(found) < 0.05) <= 0.08
