import numpy as np
import pytest

from sensedrift.core.senses import background, recipe
from sensedrift.core.senses.space import Space
from sensedrift.core.span import Span
from sensedrift.core.vectors.models import locate


@pytest.mark.parametrize(
    ("form", "name", "read"),
    [
        ("post-offices", "post office", "post office"),
        ("planes", "plane_nn", "plane"),
        ("bad apples", "bad_apple", "bad apple"),
        ("Feldzüge", "feldzug", "Feldzug"),
        ("gepackt", "packen", "packen"),
        ("спутника", "sputnik", "спутника"),
        ("planes", "_nn", "planes"),
    ],
)
def test_the_word_view_reads_the_lemma_unless_the_name_is_no_spelling(tiny_model, form, name, read):
    span = Span(f"a {form} b", 2, 2 + len(form))
    [word], [slot] = recipe.inputs(locate(tiny_model), [span], name)
    assert (word.text, word.word, slot) == (f"a {read} b", read, span)


def test_a_marking_encoder_reads_the_use_as_written_in_one_view(tiny_marking_model):
    model, span = locate(tiny_marking_model), Span("two gold mines", 4, 14)
    assert [view.kind for (view,) in recipe.readings(model)] == ["marked"]
    assert recipe.inputs(model, [span], "gold mine") == ([span],)


def sentences(count):
    words = [
        "".join(letters) for letters in np.random.default_rng(0).choice([*"abcdefg"], (9999, 8))
    ]
    return [
        f"Those {words[3 * n]} landmark {words[3 * n + 1]} of {words[3 * n + 2]}."
        for n in range(count)
    ]


@pytest.mark.parametrize("count", [80, 1000])
def test_background_words_are_neither_function_words_nor_a_lone_target(count):
    spans = background.background_spans(sentences(count), 0)
    assert len(set(spans)) == background.WORDS
    assert not {span.word for span in spans} & {"Those", "landmark", "of"}
    assert len({span.text for span in spans}) == min(count, background.WORDS)


def test_the_background_follows_the_seed_and_not_the_order_of_sentences():
    texts = [*sentences(300), "", "1848."]
    first = background.background_spans(texts, 0)
    assert first == background.background_spans(texts[::-1], 0)
    assert first != background.background_spans(texts, 1)


def test_text_without_spaces_has_background_words():
    assert len(background.background_spans(["我们在河边散步"], 0)) == 4


def test_a_models_offsets_and_scales_do_not_move_the_space():
    random = np.random.default_rng(0)
    words, uses = random.normal(size=(3, 200, 16)), random.normal(size=(3, 5, 16))
    scale, offset = random.uniform(1, 50, 16), random.normal(size=16) * 100
    moved = Space.fit(words * scale + offset).transform(uses * scale + offset)
    assert np.allclose(moved, Space.fit(words).transform(uses), atol=1e-3)


def test_what_the_grammar_view_shares_with_the_slot_counts_for_less():
    random = np.random.default_rng(0)
    space = Space.fit(random.normal(size=(3, 999, 512)))
    meanings, forms = random.normal(size=(2, 2, 512))
    meaning, form = meanings[[0, 0, 1]], forms[[0, 1, 0]]
    use, same_meaning, same_form = space.transform([0 * form, meaning + form, form])
    assert use @ same_meaning > 0.7 and use @ same_form < 0.3


def test_background_words_from_a_lone_targets_sentences_leave_its_similarities_as_they_are():
    random = np.random.default_rng(0)
    words, topic = random.normal(size=(1, 200, 256)), 0.7 * random.normal(size=256)
    uses = topic + random.normal(size=(1, 200, 256))

    def similarity(space):
        return np.square(space.transform(uses).mean(0)).sum()

    neutral, leaning = similarity(Space.fit(words)), words + 0.1 * topic
    assert similarity(Space.fit(leaning)) < neutral - 0.03
    assert similarity(Space.fit(leaning, uses)) == pytest.approx(neutral, abs=0.01)
