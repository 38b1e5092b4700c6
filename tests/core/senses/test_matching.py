import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from sensedrift.core.senses.matching import matched_senses


@given(st.lists(st.tuples(st.integers(-1, 4), st.integers(-1, 4))))
def test_matched_senses_share_as_many_uses_as_scipys_assignment(uses):
    pairs = matched_senses(*np.array(uses, int).reshape(-1, 2).T) - {(-1, -1)}
    shared = np.array([[uses.count((a, b)) for b in range(5)] for a in range(5)])
    most = shared[linear_sum_assignment(shared, maximize=True)].sum()
    assert sum(shared[pair] for pair in pairs) == most
    assert len({a for a, _ in pairs}) == len({b for _, b in pairs}) == len(pairs)


def test_of_equal_partners_the_first_sense_is_matched():
    assert matched_senses(np.array([2, 1, -1]), np.array([0, 0, 0])) == {(1, 0), (-1, -1)}
