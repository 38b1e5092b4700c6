from itertools import combinations

import numpy as np
import pytest

from sensedrift.core.wug.graph import Graph, Judgments
from sensedrift.core.wug.settling import Settledness

SIZE = 24
HALVES = np.arange(SIZE) // 12
MOST_PAIRS = list(combinations(range(SIZE), 2))[1:]
CHAIN = [(n, n + 1) for n in range(SIZE - 1)]


def state_of(senses, pairs):
    """The first half of the uses is early."""
    first, second = np.array(pairs).T
    judgments = Judgments.of(first, second, np.where(senses[first] == senses[second], 4.0, 1.0))
    return Settledness(Graph.of("word", HALVES.astype(str), judgments), None, ("0", "1"))


def test_senses_that_many_pairs_bear_out_do_not_move():
    state = state_of(HALVES, MOST_PAIRS)
    assert (state.senses, state.change, state.change_error, state.stability) == (2, 1, 0, 1)


@pytest.mark.parametrize(
    ("senses", "pairs", "advice"),
    [
        (HALVES, [(0, 1), *MOST_PAIRS], (True, "every pair is judged")),
        (HALVES, MOST_PAIRS, (True, "settled")),
        (0 * HALVES, CHAIN, (True, "one sense")),
        (HALVES, CHAIN[:19], (False, "fewer than 20 pairs")),
        (np.arange(SIZE) // 8, CHAIN, (False, "some senses were never compared")),
        (HALVES, [pair for pair in MOST_PAIRS if pair[0]], (False, "some uses were never judged")),
        (HALVES, [*CHAIN, (0, 23)], (False, "the senses still move")),
        (
            (np.arange(SIZE) + 6) // 12 % 2,
            [*CHAIN, (0, 23)],
            (False, "the change score still moves"),
        ),
    ],
)
def test_advice_names_what_is_lacking(senses, pairs, advice):
    assert state_of(senses, pairs).advice() == advice
