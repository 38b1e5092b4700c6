import shutil

import pytest

from sensedrift.core.errors import SensedriftError
from sensedrift.store import datasets, targets, uses
from sensedrift.workflows.corpus import companions, family, lemmas
from sensedrift.workflows.corpus.control_words import control_words
from sensedrift.workflows.corpus.relatives import relatives

MINES = {
    "1850.txt": "A gold mine, a Gold-Mine and two goldmines. I have the gold. Mine was lost. "
    "Of gold, mine too. They gold mined it. We met in Gold Mine Road.",
    "1950.txt": "The gold mine's shaft. An old goldmyne.",
}


def chosen(store, name):
    with store.read() as db:
        dataset = datasets.choose(db, None)
        return dataset, targets.choose(db, dataset, [name])[0]


def stored(store, target):
    with store.read() as db:
        return uses.of_target(db, target.id)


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


FAMILY = (
    "He owned a gold mine. She saw the coal mine. They closed a coal-mine. It was a friend of "
    "mine. He wore a gold chain. She lost her gold chains. He left the mine. We heard the iron "
    "mine owner. They paid the iron mine owner. He found some gold."
)


@pytest.mark.parametrize("at_once", [1, 1000])
def test_compounds_with_one_head_keep_families_and_parts_of_their_own(
    imported, study, store, monkeypatch, at_once
):
    monkeypatch.setattr("sensedrift.workflows.corpus.relatives._HITS_AT_ONCE", at_once)
    imported(
        {"1850.txt": f"{FAMILY} She sold the gold mine. I saw a salt mine. He had a salt mine."}
    )
    study.add_targets(["gold mine", "coal mine"])
    study.prune_family("coal mine", ["salt mine"])
    dataset, gold = chosen(store, "gold mine")
    parts = companions.parts_of([gold, chosen(store, "coal mine")[1]], ["head"])

    found = relatives(store, dataset, parts)
    names = [[relative.name for relative in found[part]] for part in parts]
    assert names == [["coal mine", "salt mine"], ["gold mine"]]
    assert [len(stored(store, relative)) for part in parts for relative in found[part]] == [2, 2, 2]

    heads = companions.constituents(store, dataset, dict.fromkeys(parts, 100))
    texts = [" ".join(use.text for use in stored(store, heads[part])) for part in parts]
    assert ["gold mine" in text for text in texts] == [False, True]
    assert ["coal mine" in text for text in texts] == [True, False]


def test_a_family_has_exactly_two_nouns_and_can_be_pruned(imported, study, store):
    imported({"1850.txt": FAMILY})
    study.add_targets("gold mine")
    assert [row[:3] for row in study.family("gold mine").rows] == [
        ("modifier", "gold", 3),
        ("same modifier", "gold chain", 2),
        ("head", "mine", 5),
        ("same head", "coal mine", 2),
    ]
    dataset, target = chosen(store, "gold mine")
    modifier, head = companions.parts_of([target])
    (relative,) = relatives(store, dataset, [head])[head]
    assert [use.span.word for use in stored(store, relative)] == ["coal mine", "coal-mine"]
    study.prune_family("gold mine", ["coalmine"])
    assert relatives(store, dataset, [head]) == {head: []}
    gold = companions.constituents(store, dataset, {modifier: 10})[modifier]
    assert not any("gold mine" in use.text for use in stored(store, gold))
    assert study.targets().column("target") == ["gold mine"]


def test_a_family_is_revised_whole_or_not_at_all(imported, study, store):
    imported({"1850.txt": FAMILY})
    study.add_targets("gold mine")
    with pytest.raises(SensedriftError, match="'tin mine' is not in the family"):
        family.revised(store, "gold mine", {"coal mine": True, "tin mine": False})
    assert not any(study.family("gold mine").column("pruned"))

    shown = family.revised(store, "gold mine", {"Coal-Mine": True, "gold chain": False}).table()
    assert shown.column("pruned") == [False, False, False, True]
    assert shown == study.family("gold mine")
    family.revised(store, "gold mine", {"coal mine": False}, fewest=3)
    assert not any(study.family("gold mine").column("pruned"))


def test_a_german_family_needs_a_true_split(imported, study):
    text = "Das Trauerspiel ist ein Beispiel. Ein Beispiel sind Kartenspiele und das Kartenspiel."
    text += " Der Trauerspieler sah den Trauerspieler."
    imported({"1850.txt": text}, "de")
    study.add_targets("Trauerspiel")
    assert study.family("Trauerspiel").column("name") == ["Trauer", "Spiel", "Kartenspiel"]


def test_discover_lists_compounds_that_are_frequent_in_each_era(imported, study):
    early = (
        "He saw the market place. It was a big house. We left Fleet Street. She had a coal fire. "
    )
    late = "He saw the marketplace. It was a big house. We left Fleet Street. It was the season. "
    imported({"1850.txt": early * 3, "1950.txt": late * 6})
    assert len(study.discover()) == 0
    (found,) = study.discover(fewest=3, add=True)
    assert (found["compound"], found["n_early"], found["n_late"]) == ("marketplace", 3, 6)
    assert (found["spelling_shift"], found["spelling"]) == (1, "open → closed")
    assert found["frequency_change"] == pytest.approx(0.1605, abs=1e-4)  # log2(19 / 17)
    assert study.targets().rows == [("marketplace", "market", "place", 9, 3, 6)]


def test_a_word_that_is_sometimes_broken_is_no_compound(imported, study):
    text = "He saw the sorrow. " * 60 + "He saw the sor-row. She saw the daug-hter. " * 2
    imported({"1850.txt": text, "1950.txt": text})
    assert len(study.discover(fewest=2)) == 0


def test_a_few_hyphens_show_where_a_closed_word_divides(imported, study):
    text = "He had a headache. " * 10 + "She had a head-ache. A head, an ache. " * 3
    imported({"1850.txt": text, "1950.txt": text})
    assert study.discover().rows[0][:5] == ("headache", "head", "ache", 13, 13)


def test_a_limit_keeps_the_top_of_the_whole_list(imported, study, monkeypatch):
    monkeypatch.setattr("sensedrift.workflows.corpus.discover._FEWEST_AT_ONCE", 1)
    early = "He saw the coal mines. " * 2 + "It was a bed-room. " * 9 + "She had a coal fire. " * 5
    late = "He saw the coal-mine. " * 8 + "They were bedrooms. " * 7 + "She had a coal fire. " * 2
    imported({"1850.txt": early, "1950.txt": late})
    for order, best in (("frequency", ("bed room", 9, 7)), ("change", ("coal mine", 2, 8))):
        top = study.discover(fewest=2, order=order, limit=1)
        assert top.select(["compound", "n_early", "n_late"]).rows == [best]


def test_control_words_are_nouns_of_both_eras_near_the_frequency_asked_for(imported, store):
    both = "The village slowly saw a window. " * 5 + "A door. " * 40
    imported({"1850.txt": both + "The harbour. " * 10, "1950.txt": both})
    with store.read() as db:
        dataset = datasets.choose(db, None)
    (controls,) = control_words(store, dataset, [(8, 16)], 2)
    shutil.rmtree(store.folder)
    assert control_words(store, dataset, [(2, 8), (8, 16)], 2)[1] == controls
    assert sorted(control.name for control in controls) == ["village", "window"]
    assert len(stored(store, controls[0])) == 10


def test_remembered_control_words_get_their_uses_back_after_other_eras(imported, study):
    imported({f"{year}.txt": f"In {year} he saw a window. " * 5 for year in (1850, 1900, 1950)})
    with study.store.read() as db:
        dataset = datasets.choose(db, None)
    for late in 1950, 1900, 1950, 1950:
        study.set_eras(f"early=1850 late={late}")
        ((control,),) = control_words(study.store, dataset, [(8, 16)], 1)
        assert [use.year for use in stored(study.store, control)] == [1850] * 5 + [late] * 5


def test_discover_searches_again_only_when_the_corpus_has_changed(imported, study):
    def listed():
        stages = []
        table = study.discover(fewest=2, progress=lambda stage, *_: stages.append(stage))
        return bool(stages), table

    imported({f"{year}.txt": f"In {year} he saw a coal fire. " * 2 for year in (1850, 1851, 1950)})
    searched, first = listed()
    assert (searched, listed()) == (True, (False, first))
    study.correct_documents("1851.txt", year=1951)
    assert listed()[1].select(["n_early", "n_late"]).rows == [(2, 4)]
    study.leave_out("1950.txt")
    assert listed()[1].select(["n_early", "n_late"]).rows == [(2, 2)]


def test_a_family_is_the_same_when_processes_share_its_tagging(compounds, monkeypatch):
    target = compounds.targets().column("target")[0]
    alone = compounds.family(target)
    monkeypatch.setattr("sensedrift.workflows.corpus.relatives._WORTH_PROCESSES", 0)
    monkeypatch.setattr("sensedrift.workflows.corpus.relatives._TAGGED_A_SHARD", 7)
    assert len(alone) > 2 and compounds.family(target) == alone


def test_the_lemma_stream_breaks_at_sentences_and_gaps_and_skips_what_is_left_out(
    imported, study, store
):
    imported({"1850.txt": "Mice ran @ @ @ @ @ home. Go!", "1950.txt": "Left out."})
    study.leave_out("1950")
    with store.read() as db:
        dataset = datasets.choose(db, None)
    (stretch,) = lemmas.lemma_stream(store, dataset)
    words = " ".join(stretch.words[i] if i >= 0 else "|" for i in stretch.ids)
    assert [part.strip() for part in words.split("|") if part.strip()] == [
        "mouse run",
        "home .",
        "go !",
    ]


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


def test_a_german_compound_has_one_lemma_and_its_head_no_verbs(imported, study, store):
    imported(
        {
            "1850.txt": "Der Bildhauer kam mit den Bildhauern. Sucht mir die besten Reiter aus! "
            "Die Sucht ist groß. Eifersucht auch."
        },
        "de",
    )
    study.add_targets(["Bildhauer", "Eifersucht"])
    with store.read() as db:
        dataset = datasets.choose(db, None)
        found = uses.of_target(db, targets.choose(db, dataset, ["Bildhauer"])[0].id)
    assert [span.word for span in lemmas.lemmatised(store, dataset, found)] == ["Bildhauer"] * 2
    assert {row["name"]: row["uses"] for row in study.family("Eifersucht")}["Sucht"] == 1


def test_an_added_form_joins_those_of_a_name_with_a_tag(imported, study, written):
    imported({"1850.txt": "Two planes and an aeroplane."})
    study.add_targets("plane_nn")
    study.include("plane_nn", "aeroplane")
    assert written("plane_nn") == ["planes", "aeroplane"]


def test_a_german_compound_with_th_at_its_joint_has_its_hyphenated_uses(imported, study, written):
    imported({"1850.txt": "Der Bluthund und der Blut-Hund."}, "de")
    study.add_targets("Bluthund")
    assert written("Bluthund") == ["Bluthund", "Blut-Hund"]
