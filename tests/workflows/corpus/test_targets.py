import pytest

from sensedrift.core.errors import SensedriftError
from tests.stored_targets import chosen, stored

MINES = {
    "1850.txt": "A gold mine, a Gold-Mine and two goldmines. I have the gold. Mine was lost. "
    "Of gold, mine too. They gold mined it. We met in Gold Mine Road.",
    "1950.txt": "The gold mine's shaft. An old goldmyne.",
}


def test_an_english_compound_is_found_in_every_spelling_and_not_across_punctuation(
    imported, study, written
):
    imported(MINES)
    assert len(study.add_targets(["gold mine", "goldmine"])) == 1
    assert written("gold mine") == ["gold mine", "Gold-Mine", "goldmines", "Gold Mine", "gold mine"]


def test_many_uses_are_stored_as_a_few_are(imported, study, monkeypatch):
    imported({"1850.txt": 'A "gold mine" \\ 😀 and a gold-mine.'})
    study.add_targets("gold mine")
    few = study.uses("gold mine").rows
    study.remove_targets("gold mine")
    monkeypatch.setattr("sensedrift.store.rows._MOST_AS_JSON", 0)
    study.add_targets("gold mine")
    assert (len(few), study.uses("gold mine").rows) == (2, few)


def test_a_closed_target_finds_its_open_irregular_plural(imported, study, written):
    imported({"1850.txt": "The business men met a business-man.", "1950.txt": "Two businessmen."})
    assert study.preview("businessman").per_era == {"early": 2, "late": 1}
    study.add_targets("businessman")
    assert written("businessman") == ["business men", "business-man", "businessmen"]
    assert study.frequency("businessman").rows == [
        (1850, 2, 7, pytest.approx(2e6 / 7), 0.5, 0.5, 0.0),
        (1950, 1, 2, 500000.0, 0.0, 0.0, 1.0),
    ]


def test_german_inflection_and_old_spellings_are_found(imported, study, written):
    text = (
        "Nach den Feldzuͤgen kam ein Feld-Zug. Das Murmelthier sah ein Schauſpiel. "
        "Der Schauspieler zog ins Feld. Zug um Zug."
    )
    imported({"1850.txt": text}, "de")
    study.add_targets(["Feldzug", "Murmeltier", "Schauspiel"])
    assert written("Feldzug") == ["Feldzuͤgen", "Feld-Zug"]
    assert written("Murmeltier") + written("Schauspiel") == ["Murmelthier", "Schauſpiel"]


@pytest.mark.parametrize(
    ("language", "text", "found"),
    [
        (
            "de",
            "Sie glauben des Glaubens wegen an den Glauben. Ein Ei, kein Eis. Wagt den Wagen! "
            "Die Bären im Rathhause.",
            {
                "Glaube": ["Glaubens", "Glauben"],
                "Ei": ["Ei"],
                "Wagen": ["Wagen"],
                "Bär": ["Bären"],
                "Rathaus": ["Rathhause"],
            },
        ),
        (
            "en",
            "The news of new leaves. Passers-by hit the bullseye.",
            {
                "leaf": ["leaves"],
                "new": ["new"],
                "passer-by": ["Passers-by"],
                "bull's-eye": ["bullseye"],
            },
        ),
        (
            "en",
            "She felt it had gone, and with it the feeling.",
            {"feel": ["felt"], "go": ["gone"]},
        ),
        (
            "de",
            "Die Masse wußte die Maße der Massen.",
            {"Masse": ["Masse", "Massen"], "wissen": ["wußte"]},
        ),
    ],
)
def test_forms_that_the_dictionary_files_elsewhere_are_found_and_no_others(
    imported, study, written, language, text, found
):
    imported({"1850.txt": text}, language)
    study.add_targets(list(found))
    assert {name: written(name) for name in found} == found


def test_a_corpus_s_own_tags_tell_a_plural_from_a_verb(imported, study, written):
    imported({"fic_1850_1.txt": "@@1\nLeaves\tleaf\tnn2\nhe\the\tpphs1\nleaves\tleave\tvvz\n"})
    study.add_targets("leaf")
    assert written("leaf") == ["Leaves"]


def test_a_corpus_s_own_lemmas_tell_a_past_tense_from_an_adjective(imported, study, written):
    imported({"fic_1850_1.txt": "@@1\nLeft\tleft\tjj\nhand\thand\tnn1\nleft\tleave\tvvd\n"})
    study.add_targets("leave")
    assert written("leave") == ["left"]


def test_a_plain_word_is_found_by_lemma_in_another_language(imported, study, written):
    imported({"1850.txt": "Les chevaux et le cheval."}, "fr")
    study.add_targets("cheval")
    assert written("cheval") == ["chevaux", "cheval"]


def test_no_match_crosses_a_gap_in_coha(imported, study, written):
    rows = ["gold\tgold\tnn1", *["@\t@\tii"] * 10, "mine\tmine\tnn1", "gold-mines\tgold-mine\tnn2"]
    imported({"fic_1850_1.txt": "\n".join(["@@1", *rows])})
    study.add_targets("gold mine")
    assert written("gold mine") == ["gold-mines"]
    assert study.concordance("gold mine", lemma=True, context=2).column("text") == [
        "mine gold-mines"
    ]


def test_forms_and_single_uses_can_be_added_excluded_and_taken_back(imported, study, written):
    imported(MINES)
    study.add_targets("gold mine")
    first = study.uses("gold mine").column("id")[0]
    study.include("gold mine", "goldmyne")
    study.exclude("gold mine", "Gold Mine Road", uses=first)
    assert written("gold mine") == ["Gold-Mine", "goldmines", "gold mine", "goldmyne"]
    assert sorted(study.excluded("gold mine").column("by")) == ["form", "use"]
    study.remove_targets("gold mine")
    study.add_targets("gold mine")
    assert len(written("gold mine")) == 4
    study.include("gold mine", "Gold Mine Road", uses=first)
    assert study.forms("gold mine").rows[0] == ("gold mine", "open", 2, 1, 1, None)
    with pytest.raises(SensedriftError, match="is written"):
        study.exclude("gold mine", "silver mine")


def test_a_corrected_split_finds_the_open_spelling(imported, study, written):
    imported({"1850.txt": "A zorbquux and a zorb quux."})
    study.add_targets("zorbquux")
    study.set_constituents("zorbquux", "zorb", "quux")
    assert written("zorbquux") == ["zorbquux", "zorb quux"]


def test_the_concordance_filters_and_tells_forms_from_lemmas(imported, study):
    rows = "1950,news,Before. He went home. After.\n1850,novel,They go home.\n"
    imported({"t.csv": f"year,genre,text\n{rows}"})
    assert study.concordance("GO home").column("year") == [1850]
    assert study.concordance("go home", lemma=True).column("year") == [1850, 1950]
    assert study.concordance("go", lemma=True, era="early").column("genre") == ["novel"]
    (line,) = study.concordance("go", lemma=True, genres=["news"], context=1)
    assert (line["text"], line["start"], line["end"]) == ("Before. He went home. After.", 11, 15)


@pytest.mark.parametrize("corpus_first", [True, False])
def test_a_judged_use_meets_its_sentence_and_counts_once(
    cli, study, folder, tmp_path, corpus_first
):
    (folder / "1850.txt").write_text(
        "It rained. The old gold mine was closed, at last. A gold mine!"
    )
    (tmp_path / "uses.csv").write_text(
        "lemma\tdate\tgrouping\tidentifier\tcontext\tindexes_target_token\n"
        "gold_mine\t1850\t1\tu1\tThe old gold mine was closed , at last .\t8:17\n"
        "gold_mine\t1950\t2\tu2\tThis gold mine is in no corpus at all .\t5:14\n"
    )
    imports = [("corpus", folder), ("wug", tmp_path / "uses.csv")]
    for kind, path in imports if corpus_first else imports[::-1]:
        assert cli("import", kind, path, "--name", "both", "--lang", "en").code == 0
    assert study.add_targets("gold mine").rows[0][:4] == ("gold_mine", "gold", "mine", 3)
    judged = next(use for use in stored(study.store, chosen(study.store, "gold mine")[1]))
    assert (judged.identifier, judged.position, judged.title) == ("u1", 1, "1850")
    with pytest.raises(SensedriftError, match="would be lost"):
        study.remove_targets("gold mine")
    study.remove_dataset("both", corpus_only=True)
    assert study.uses("gold mine").column("id") == ["u1", "u2"]


def test_a_form_that_was_added_needlessly_is_excluded_at_once(imported, study, written):
    imported({"1850.txt": "A gold mine. Two gold mines."})
    study.add_targets("gold mine")
    study.include("gold mine", "gold mines")
    study.exclude("gold mine", "gold mines")
    assert written("gold mine") == ["gold mine"]


def test_an_added_form_joins_those_of_a_name_with_a_tag(imported, study, written):
    imported({"1850.txt": "Two planes and an aeroplane."})
    study.add_targets("plane_nn")
    study.include("plane_nn", "aeroplane")
    assert written("plane_nn") == ["planes", "aeroplane"]


def test_a_german_compound_with_th_at_its_joint_has_its_hyphenated_uses(imported, study, written):
    imported({"1850.txt": "Der Bluthund und der Blut-Hund."}, "de")
    study.add_targets("Bluthund")
    assert written("Bluthund") == ["Bluthund", "Blut-Hund"]


@pytest.mark.parametrize("added", [["earners"], ["poor wage"], ["the poor", "poor wage earners"]])
def test_an_added_form_does_not_count_a_place_twice(imported, study, written, added):
    imported({"1850.txt": "Here come poor wage earners."})
    study.add_targets("wage earner")
    study.include("wage earner", added)
    assert written("wage earner") == ["wage earners"]


def test_added_forms_count_where_they_stand_alone_and_once(imported, study, written):
    imported({"1850.txt": "The wage earners and the day earners met other earners."})
    study.add_targets("wage earner")
    study.include("wage earner", ["earners", "day earners"])
    assert written("wage earner") == ["wage earners", "day earners", "earners"]


@pytest.mark.parametrize(
    ("language", "target", "forms", "other"),
    [
        ("fr", "carte postale", ["carte postale", "cartes postales"], "carte bleue"),
        ("fr", "nuit blanche", ["nuit blanche", "nuits blanches"], "nuit noire"),
        ("fr", "cœur", ["cœur", "cœurs", "Coeur"], "cour"),
        ("fr", "moi", ["moi"], "mois"),
        ("ru", "железная дорога", ["железная дорога", "железной дороге"], "дорога"),
        ("ru", "спутник", ["спутник", "Спу\u0301тник"], "путник"),
        ("ru", "самолёт", ["самолёт", "самолет", "самолетъ", "самолетами"], "самовар"),
        ("ru", "лес", ["лес", "Лѣсъ", "лѣсомъ"], "лис"),
        ("tr", "ışık", ["ışık", "Işık", "IŞIK"], "işik"),
        ("tr", "insan", ["insan", "İnsan", "İNSAN"], "ınsan"),
        ("uk", "сім", ["сім"], "сім'я"),
        ("uk", "сім'я", ["сім'я", "сім’я"], "сім"),
        ("ar", "كتاب", ["كتاب", "كِتَابٌ"], "كاتب"),
        ("en", "bull's eye", ["BULL'S EYE", "bull 's eye"], "bull eye"),
    ],
)
def test_a_target_is_found_as_its_language_writes_it(
    imported, study, written, language, target, forms, other
):
    imported({"1850.txt": ", ".join([*forms, other]) + "."}, language)
    study.add_targets(target)
    assert written(target) == forms


@pytest.mark.parametrize(
    ("language", "name", "typed"),
    [("tr", "ışık", "IŞIK"), ("tr", "İstanbul", "istanbul"), ("uk", "м’яч", "м'яч")],
)
def test_a_name_typed_another_way_is_the_same_target(imported, study, language, name, typed):
    imported({"1850.txt": f"{name}."}, language)
    study.add_targets([name, typed])
    assert study.remove_targets([typed]) == [name]
    assert not study.targets().rows


def test_a_class_that_the_corpus_lacks_takes_no_word_of_another(imported, study, written):
    imported({"1850.txt": "A plane_nn, to plane it."})
    study.add_targets(["plane_vb", "plane_nn"])
    assert (written("plane_vb"), written("plane_nn")) == (["plane"], ["plane_nn"])


def test_removing_a_word_again_spares_the_target_with_its_class(imported, study):
    imported({"1850.txt": "A plane_nn, to plane it."})
    study.add_targets(["plane", "plane_nn"])
    study.remove_targets("plane", force=True)
    with pytest.raises(SensedriftError, match="Did you mean plane_nn"):
        study.remove_targets("plane", force=True)
