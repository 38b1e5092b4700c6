import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, cosine, jensenshannon
from scipy.stats import false_discovery_control

from sensedrift.core.change.measures import apd, jsd, prt
from sensedrift.core.change.verdict import Evidence, corrected, verdict
from tests.clouds import cloud


def test_apd_and_prt_are_scipys():
    early, late = cloud([0] * 7), 3 * cloud([0, 1, 1], seed=1)
    assert apd(early, late) == pytest.approx(cdist(early, late, "cosine").mean(), abs=1e-5)
    assert prt(early, late) == pytest.approx(cosine(early.mean(0), late.mean(0)), abs=1e-5)


def test_jsd_is_the_distance_in_base_two():
    assert jsd([10, 0], [7, 4]) == pytest.approx(jensenshannon([10, 0], [7, 4], 2))
    assert jsd([3, 0], [0, 5]) == 1
    assert jsd([1, 2, 7], [3, 6, 21]) == 0
    assert jsd([0, 0], [1, 2]) is None


@given(st.lists(st.floats(0.0005, 1), min_size=1, max_size=20))
def test_q_values_are_scipys_and_skip_untested_targets(ps):
    first, *qs = corrected([None, *ps])
    assert first is None
    assert qs == pytest.approx(false_discovery_control(ps))


@pytest.mark.parametrize(
    ("uses", "units", "shift", "q", "senses", "control_rank", "expected"),
    [
        (50, 20, 0.15, 0.01, 2, None, "changed"),
        (50, 20, 0.15, 0.01, 2, 0.9, "changed"),
        (50, 20, 0.15, 0.01, 2, 0.5, "varied"),
        (50, 20, 0.15, 0.2, 2, None, "varied"),
        (50, 20, 0.02, 0.01, 2, None, "varied"),
        (50, 20, 0.15, 0.01, 1, None, "stable"),
        (50, 20, 0.5, 0.01, 1, None, "changed"),
        (4, 4, 0.5, 0.01, 2, None, "too few uses"),
        (50, 1, None, None, 2, None, "too few uses"),
    ],
)
def test_verdicts(uses, units, shift, q, senses, control_rank, expected):
    evidence, jsd = Evidence(uses, units, shift=shift), 0.5 * (senses > 1)
    assert verdict(evidence, q, senses, jsd, control_rank) == expected


def test_senses_that_keep_their_shares_need_the_shift_that_a_single_sense_would():
    assert verdict(Evidence(50, 20, shift=0.15), 0.001, 2, 0.03) == "varied"
    assert verdict(Evidence(50, 20, shift=0.3), 0.001, 2, 0.03) == "changed"
