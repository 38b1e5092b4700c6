import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sensedrift.core.span import Span
from sensedrift.core.vectors.models import locate
from sensedrift.core.vectors.pieces import Cutter, load_tokenizer
from sensedrift.core.vectors.views import View


@pytest.fixture(scope="module")
def cut(tiny_model):
    model = locate(tiny_model)
    cutter, tokenizer = Cutter(model), load_tokenizer(model)

    def call(left, word, right, kind="word", window=128):
        span = Span(left + word + right, len(left), len(left + word))
        pieces = cutter.cut([span], View(kind, (1,), window))
        names = [tokenizer.id_to_token(number) for number in pieces.ids]
        return names, names[pieces.firsts[0] :][: pieces.counts[0]]

    return call


@given(st.text(max_size=300), st.text(max_size=300), st.integers(8, 40))
def test_the_target_is_always_inside_the_window(cut, left, right, window):
    names, target = cut(left + " ", "gold mine", " " + right, window=window)
    assert target == ["gold", "mine"]
    assert len(names) <= window


@given(st.text(max_size=20), st.text(min_size=1, max_size=60), st.text(max_size=20))
def test_any_span_gets_at_least_one_piece(cut, left, word, right):
    names, target = cut(left, word, right, window=16)
    assert target and len(names) <= 16


def test_the_window_is_centred_and_gives_unused_room_to_the_other_side(cut):
    many = " the " * 100_000
    assert cut(many, "gold", many, window=9)[0].index("gold") == 4
    assert cut(many, "gold", " .", window=9)[0] == ["[CLS]", *["the"] * 5, "gold", ".", "[SEP]"]


def test_a_slot_is_one_mask_however_the_target_is_spelled(cut):
    slots = [cut("a ", word, " of", "slot") for word in ("gold mine", "gold-mine", "goldmine")]
    assert slots == [(["[CLS]", "a", "[MASK]", "of", "[SEP]"], ["[MASK]"])] * 3


def test_old_letters_are_read_as_modern_ones(cut):
    assert cut("Der Fuͤrſt ", "Schauſpieluͤbung", " ſah") == cut(
        "Der Fürst ", "Schauspielübung", " sah"
    )


def test_special_tokens_in_a_text_are_only_text(cut):
    names, _ = cut("[MASK] [SEP] ", "gold", "")
    assert "[MASK]" not in names and names.count("[SEP]") == 1


@given(
    st.lists(st.tuples(*[st.text("ab .\u200b", max_size=30)] * 3), max_size=6),
    st.sampled_from(["word", "slot", "marked"]),
)
def test_spans_cut_together_equal_those_cut_alone(tiny_marking_model, parts, kind):
    cutter, view = Cutter(locate(tiny_marking_model)), View(kind, (1,), 12)
    spans = [Span(left + word + right, len(left), len(left + word)) for left, word, right in parts]
    together = cutter.cut(spans, view)
    assert len(together) == len(spans)
    for row, span in enumerate(spans):
        np.testing.assert_equal(vars(together[row : row + 1]), vars(cutter.cut([span], view)))
