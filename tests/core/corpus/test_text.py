from pathlib import PurePosixPath

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sensedrift.core.corpus.dates import year_in_name, year_of
from sensedrift.core.corpus.eras import parse_eras, words_of, written
from sensedrift.core.corpus.formats.plain import sentences_of
from sensedrift.core.corpus.index import build_index
from sensedrift.core.corpus.places import TOKEN_BITS, TOKEN_MASK
from sensedrift.core.corpus.search import offsets
from sensedrift.core.corpus.sentences import MOST_SENTENCE_CHARACTERS, Word, annotated, split
from sensedrift.core.corpus.tokens import lemmatised, tokens, tokens_from
from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Era

PIECES = [
    "gold",
    "Mine",
    "ſ",
    "uͤ",
    "İ",
    "😀",
    "金",
    "-",
    "'s",
    '"',
    "“",
    ". ",
    "! ",
    " ",
    "\u00a0",
    "\t",
]
prose = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join)


@pytest.mark.parametrize(
    "date",
    [
        *("1850", 1850, 1850.0, "[1850]", "3.5.1850", "May 3, 1850", "1,850", "18500503"),
        *("1.850E+03", "\uff11\uff18\uff15\uff10", "1850-12", "1850-13-05", "um 1850"),
    ],
)
def test_a_year_is_found_in_any_spelling_of_a_date(date):
    assert year_of(date) == 1850


@pytest.mark.parametrize(
    "date",
    [
        *("", None, "1682-1916", "03/05/50", "n.d.", "12", "43831", "1.85E+03"),
        *("1850-99", "1850/51", "1850er", "1800s", "the 1850's", "vor 1800", "After 1800"),
    ],
)
def test_a_doubtful_date_has_no_year(date):
    assert year_of(date) is None


@pytest.mark.parametrize(
    ("name", "year"),
    [
        ("fic_1817_1999.txt", 1817),
        ("1850/novel.txt", 1850),
        ("1850/article_1955.txt", None),
        ("1850/novel_1853.txt", 1853),
        ("2024/1850-novel.txt", 1850),
        ("1850s/novel.txt", None),
        ("letters_1850_1862.txt", None),
        ("pg1342.txt", None),
        ("pg1661.txt", None),
    ],
)
def test_a_year_in_a_name_is_never_guessed(name, year):
    assert year_in_name(PurePosixPath(name)) == year


@given(prose)
def test_splitting_into_sentences_loses_no_character(text):
    text = text.replace("\0", "").replace("@", "")
    kept = "".join(sentence.text for sentence in split([text], "en"))
    assert kept.replace(" ", "") == "".join(text.split())


def test_sentences_end_inside_quotations_but_not_at_abbreviations():
    found = sentences_of("“Mr. Lee has the gold. Mine is gone!” he said. Yes.", "en")
    assert [s.text for s in found] == ["“Mr. Lee has the gold.", "Mine is gone!” he said.", "Yes."]


def test_a_french_guillemet_stays_with_its_quotation():
    sentences = ["Il entra.", "« La grève est finie. »", "« Quelle grève ? »", "On se tut."]
    assert [one.text for one in split([" ".join(sentences)], "fr")] == sentences


def test_wrapped_chinese_gains_no_space_and_keeps_its_quotation_marks():
    found = sentences_of("我们在河\n边散步。“你好。”她说。", "zh")
    assert [sentence.text for sentence in found] == ["我们在河边散步。", "“你好。”", "她说。"]


def test_an_endless_sentence_is_cut_at_spaces():
    found = list(sentences_of("word " * 3000, "en"))
    assert max(len(s.text) for s in found) <= MOST_SENTENCE_CHARACTERS
    assert sum(s.text.split(" ").count("word") for s in found) == 3000


def test_an_endless_annotated_sentence_is_cut_between_words():
    found = list(annotated([Word("word", "word", "NN")] * 9000))
    assert max(len(s.text) for s in found) <= MOST_SENTENCE_CHARACTERS
    assert " ".join(s.text for s in found) == " ".join(["word"] * 9000)


words = st.builds(Word, prose, st.sampled_from(["", "x y"]), space_after=st.booleans())


@given(prose, st.lists(words, max_size=4))
def test_every_place_in_the_index_points_at_its_word(text, given_words):
    sentences = [*split([f"a {text}"], "en"), *annotated(given_words)]
    for word in build_index(sentences, "en").words.to_pylist():
        for place in np.frombuffer(word["places"], "<u4").tolist():
            sentence = sentences[place >> TOKEN_BITS]
            start, end = offsets(sentence, place & TOKEN_MASK, 1)
            assert sentence.text[start:end] == word["form"]


@given(prose, st.lists(words, max_size=4), st.integers(0, 9), st.integers(1, 4))
def test_some_tokens_are_a_slice_of_all(text, given_words, first, count):
    for sentence in (*split([f"a b, c {text}"], "en"), *annotated(given_words)):
        assert tokens_from(sentence, first, count) == tokens(sentence)[first : first + count]


def test_a_lemmatised_span_follows_its_words():
    (sentence,) = sentences_of("The children were in the gold-mines.", "en")
    span = lemmatised(sentence, 25, 35, "en")
    assert (span.text, span.word) == ("the child be in the gold - mine .", "gold - mine")


def test_eras_are_read_as_people_type_them_and_put_in_order():
    eras = parse_eras(words_of("late = 1980 – 2009, 1830-59; 1900s"))
    assert eras == [Era("1830-59", 1830, 1859), Era("1900s", 1900, 1909), Era("late", 1980, 2009)]
    assert parse_eras(map(written, eras)) == eras


@given(st.lists(st.sampled_from([*"a= ,;-–s'²", "1850", "19", "9" * 30]), max_size=12).map("".join))
def test_any_line_of_eras_is_refused_or_gives_eras_that_read_back(line):
    try:
        eras = parse_eras(words_of(line))
    except SensedriftError as error:
        assert error.remedy
    else:
        assert parse_eras(map(written, eras)) == eras


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a=1830-1860 b=1860-1900", "overlap"),
        ("a=1900-1830", "ends before"),
        ("a=1830-1840 a=1850-1860", "two eras"),
        ("a=soon", "no range"),
    ],
)
def test_impossible_eras_are_refused(line, cause):
    with pytest.raises(SensedriftError, match=cause):
        parse_eras(words_of(line))
