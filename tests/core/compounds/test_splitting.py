import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sensedrift.core.compounds.exclusion import excluded
from sensedrift.core.compounds.lists import LISTS
from sensedrift.core.compounds.measures import log_dice, log_ratio, spelling_shift
from sensedrift.core.compounds.naming import Request
from sensedrift.core.compounds.requests import requested
from sensedrift.core.compounds.splitting import constituents
from sensedrift.core.errors import SensedriftError
from sensedrift.core.span import Span


@pytest.mark.parametrize(
    ("name", "language", "parts"),
    [
        ("gold mine", "en", ("gold", "mine", True)),
        ("highway", "en", ("high", "way", False)),
        ("footstool", "en", ("foot", "stool", True)),
        ("tradesman", "en", ("trade", "man", True)),
        ("mother-in-law", "en", ("law", "mother", True)),
        ("Sonnenstrahl", "de", ("Sonne", "Strahl", True)),
        ("Bücherschrank", "de", ("Buch", "Schrank", True)),
        ("Schulhaus", "de", ("Schule", "Haus", True)),
        ("Schauſpiel", "de", ("Schau", "Spiel", True)),
        ("Nachthemd", "de", ("Nacht", "Hemd", True)),
        ("Wohnhaus", "de", ("wohnen", "Haus", False)),
    ],
)
def test_modifier_and_head_are_worked_out(name, language, parts):
    assert constituents(name, language) == parts


@pytest.mark.parametrize(
    ("name", "language"),
    [
        *((word, "en") for word in ("plane", "season", "carpet", "friendship", "rebellion")),
        *((word, "en") for word in ("toleration", "capitalist", "scarcity", "pinching")),
        *(
            (word, "de")
            for word in ("Beispiel", "Million", "Kleidung", "Gesellschaft", "frühstücken")
        ),
        ("fotball", "no"),
    ],
)
def test_a_plain_word_is_not_split(name, language):
    assert constituents(name, language) is None


def test_every_target_of_the_compound_paper_is_split():
    for language, size in (("en", 19), ("de", 43)):
        names = LISTS[f"paper-{language}"]
        assert len(set(names)) == size
        assert all(name.endswith(constituents(name, language).head.lower()) for name in names)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffgold mine\r\n\r\n# more\r\n  Feldzu\u0308ge \r\n",
        'My list\n\nNr;Compound\n1;"gold mine"\n2;Feldzüge\n;\n',
        "target\ngold mine\0\nFeldzüge",
        "gold mine, Feldzüge,\n",
        "My targets\n\nWort\ngold mine\nFeldzüge\n",
        "- “gold mine”\n2. Feldzüge\n",
    ],
)
def test_a_list_of_targets_is_read_as_people_save_it(tmp_path, content):
    (tmp_path / "list.csv").write_text(content, encoding="utf-8")
    assert requested([], tmp_path / "list.csv") == [Request("gold mine"), Request("Feldzüge")]


@given(st.lists(st.sampled_from([*'a,;\t"\n\r#-\0 ', "word", "head", "modifier"]), max_size=15))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_any_list_gives_tidy_names_or_a_message(tmp_path, pieces):
    (tmp_path / "list.csv").write_text("".join(pieces))
    try:
        names = [request.name for request in requested([], tmp_path / "list.csv")]
    except SensedriftError as error:
        assert error.remedy
    else:
        assert names and all(name == " ".join(name.split()) != "" for name in names)


def test_the_name_of_a_column_is_a_target_among_other_targets(tmp_path):
    (tmp_path / "list.txt").write_text("gold mine\nword\nplane\n")
    assert [r.name for r in requested([], tmp_path / "list.txt")] == ["gold mine", "word", "plane"]


def test_names_may_be_typed_with_commas_between_them():
    assert [r.name for r in requested(["coal mine, gold ring;", "plane,"])] == [
        "coal mine",
        "gold ring",
        "plane",
    ]


def test_an_excluded_phrase_stands_for_its_hyphenated_spelling_and_a_form_only_for_itself():
    texts = ["Post Office Department", "Post-Office Department", "Post Office", "Post-Office"]
    spans = {key: Span(text, 0, 11) for key, text in enumerate(texts)}
    assert excluded(spans, ["Post Office Department"], "en") == [0, 1]
    assert excluded(spans, ["post-office"], "en") == [1, 3]


def test_excluding_a_german_verb_leaves_the_noun():
    spans = {0: Span("zu fällen", 3, 9), 1: Span("in Fällen", 3, 9)}
    assert excluded(spans, ["fällen"], "de") == [0]
    assert excluded(spans, ["in fällen"], "de") == [1]


def test_measures_match_worked_examples():
    assert log_dice(10, 10, 10) == 14
    assert log_dice(10, 30, 50) == 12
    assert log_ratio(10, 1000, 80, 2000) == 2
    assert spelling_shift([8, 2, 0], [1, 1, 2]) == pytest.approx(0.55)
