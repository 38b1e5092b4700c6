from itertools import product

from sensedrift.core.compounds.twins import successors, twins
from sensedrift.core.corpus.likeness import alike
from sensedrift.core.span import Span

ROSE = "The gold mine rose in the first quarter of the year."
FELL = "The gold mine fell in the thrid quarter of the year."


def test_the_closest_text_is_paired_first():
    new = {"new": FELL.replace("thrid", "third")}
    assert alike({"rose": ROSE}, new) == {"rose": "new"}
    assert alike({"rose": ROSE, "fell": FELL}, new) == {"fell": "new"}


def test_of_two_copies_the_one_of_the_same_year_has_the_successor():
    span = Span(ROSE, 4, 13)
    assert successors([(span, 1860), (span, 1865)], [(span, 1865)]) == {1: 0}
    assert successors([(span, 1860)], [(span, 1960)]) == {0: 0}


def test_a_short_context_meets_the_longer_sentence_that_holds_it():
    short = Span("The gold mine was shut down in May.", 4, 13)
    long = Span(
        "He told us all at the gate: The gold mine was shut down in May; so we left.", 32, 41
    )
    assert twins([(short, 1851)], [(long, 1851)]) == {0: 0}


def test_formulaic_texts_find_their_own_correction():
    words = product(
        ["Ann", "Ben", "Cem", "Dan"], *(["x1 x2 x3 x4".replace("x", c).split() for c in "abcd"])
    )
    old = {key: f"Paid to tbe mine by {' '.join(own)}" for key, own in enumerate(words)}
    new = {key: text.replace("tbe", "the") for key, text in old.items()}
    assert alike(old, new) == {key: key for key in old}
