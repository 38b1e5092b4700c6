"""Files that arrive in a data set which has moved on since they left it."""

import csv

import pytest

import sensedrift
from sensedrift import SensedriftError
from tests import wug_data
from tests.annotating import stored


@pytest.fixture
def study(unjudged):
    return sensedrift.open(unjudged.path)


@pytest.fixture
def answer(study, tmp_path):
    """Send out the waiting pairs, and import one person's values for them."""

    def answer(annotator, values, tool="durel"):
        study.export_batch(out := tmp_path / tool, tool=tool, overwrite=True)
        lines = next(out.glob("*instances*")).read_text().splitlines()
        pairs = csv.DictReader(lines, delimiter="\t")
        rows = [
            pair | {"judgment": value, "annotator": annotator}
            for pair, value in zip(pairs, values, strict=True)
        ]
        return study.import_wug(wug_data.write(tmp_path / "answers.csv", rows))

    return answer


def with_clusters(folder, label):
    rows = [{"identifier": f"bank-{n}", "cluster": label} for n in range(12)]
    return wug_data.write(folder / "clusters/opt/bank.csv", rows)


def test_judgments_of_an_unknown_word_do_not_go_to_uses_that_are_numbered_alike(study, tmp_path):
    row = next(wug_data.judgments("bank"))
    with pytest.raises(SensedriftError, match="a use of bank, not of plane"):
        study.import_wug(wug_data.write(tmp_path / "a.csv", [row | {"lemma": "plane"}]))
    assert study.import_wug(
        wug_data.write(tmp_path / "a.csv", [row | {"lemma": "Bank_nn"}])
    ).judgments


def test_other_words_that_are_numbered_alike_make_a_data_set_of_their_own(study, tmp_path):
    study.graph_sample(["bank"], pairs=3)
    wug_data.write(
        tmp_path / "other/uses.csv", [u | {"lemma": "shore"} for u in wug_data.uses("bank")]
    )
    assert study.import_wug(tmp_path / "other", language="en").dataset == "other"


@pytest.mark.parametrize(("tool", "values"), [("durel", [1] + [4] * 65), ("phitag", [4] * 66)])
def test_unchanged_answers_count_in_a_round_that_asks_again(study, answer, tool, values):
    study.graph_sample(["bank"], strategy="guided", pairs=66)
    answer("kim", [4] * 66, tool)
    study.graph_sample(["bank"], strategy="random", pairs=66)
    assert answer("kim", values, tool).judgments == 66
    assert set(stored(study.store, "round, strategy")) == {(1, "guided"), (2, "random")}


def test_a_withdrawn_round_lends_its_strategy_to_no_later_one(study, answer):
    study.graph_sample(["bank"], strategy="random", pairs=66)
    study.withdraw_pairs()
    study.graph_sample(["bank"], strategy="guided", pairs=5)
    answer("kim", [3] * 5)
    assert set(stored(study.store, "strategy")) == {("guided",)}


def test_clusters_that_are_older_than_the_judgments_are_not_the_default(study, tmp_path):
    study.import_wug(with_clusters(tmp_path, 0))
    study.import_wug(wug_data.write(tmp_path / "j.csv", wug_data.judgments("bank")))
    assert study.graph_stats(["bank"]).select(["clusters", "senses"]).rows == [("graph", 2)]


def test_an_old_export_brings_back_neither_its_clusters_nor_an_exclusion(study, tmp_path):
    rows = [*wug_data.judgments("bank")]
    study.import_wug(wug_data.write(tmp_path / "j.csv", rows[:100]))
    study.exclude_annotators(["cem"])
    study.export_wug(tmp_path / "out")
    study.include_annotators(["cem"])
    study.import_wug(wug_data.write(tmp_path / "j.csv", rows[100:]))
    assert "counting here as before: cem" in str(study.import_wug(tmp_path / "out", name="small"))
    assert study.graph_stats(["bank"]).column("clusters") == ["graph"]


def test_an_export_keeps_the_order_of_the_eras_and_the_names_of_senses(study, tmp_path):
    study.import_wug(with_clusters(tmp_path, "river"))
    study.set_eras("z=2 a=1")
    study.export_wug(tmp_path / "out")
    copy = sensedrift.open(tmp_path / "copy.duckdb")
    copy.import_wug(tmp_path / "out", language="en")
    assert copy.eras().column("era") == ["z", "a"]
    assert copy.sql("SELECT DISTINCT cluster FROM clusters").rows == [("river",)]


def test_an_export_leaves_no_file_of_an_earlier_one(study, tmp_path):
    study.graph_sample(["bank"], pairs=5)
    study.export_wug(tmp_path / "out")
    study.withdraw_pairs()
    with pytest.raises(SensedriftError, match=r"instances\.csv is from another export"):
        study.export_wug(tmp_path / "out", overwrite=True)


def test_one_gold_file_lies_beside_the_published_clusters(study, tmp_path):
    study.import_wug(published := with_clusters(tmp_path, 0))
    study.import_wug(wug_data.write(tmp_path / "clusters/gold/bank.csv", published.read_text()))
    assert study.sql("SELECT DISTINCT kind FROM clusters ORDER BY 1").column("kind") == [
        "gold",
        "published",
    ]


def test_the_first_round_s_sheet_may_lie_beside_the_second_s(study, answer, tmp_path):
    study.graph_sample(["bank"], strategy="guided", pairs=66)
    answer("kim", [4] * 66)
    first = (tmp_path / "answers.csv").rename(tmp_path / "first.csv")
    study.graph_sample(["bank"], strategy="random", pairs=66)
    second = wug_data.write(tmp_path / "second.csv", first.read_text().replace("\t4\t", "\t1\t", 1))
    copy = wug_data.write(tmp_path / "second (2).csv", second.read_text())
    assert [study.import_wug([first, second, copy]).judgments for _ in range(2)] == [66, 0]


def moved_to_the_late_era(**cells):
    first, *others = wug_data.uses("bank")
    return [first | {"date": "3.5.1999", "grouping": 2} | cells, *others]


def first_use(study):
    return study.sql("SELECT year, era FROM era_uses WHERE identifier = 'bank-0'").rows[0]


def exported(study, folder):
    study.export_wug(folder)
    lines = (folder / "data/bank/uses.csv").read_text().splitlines()
    return [*csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)]


def test_a_corrected_date_and_grouping_outlast_an_older_export(study, tmp_path):
    study.import_wug(wug_data.write_set(tmp_path / "small"))
    study.export_wug(tmp_path / "old")
    wug_data.write(tmp_path / "small/data/bank/uses.csv", moved_to_the_late_era())
    assert "corrected: 1." in str(study.import_wug(tmp_path / "small"))
    assert "corrected" not in str(study.import_wug(tmp_path / "small"))
    assert "these files differ: 1." in str(study.import_wug(tmp_path / "old", name="small"))
    assert first_use(study) == (1999, "2")
    assert exported(study, tmp_path / "new")[0]["date"] == "3.5.1999"


@pytest.mark.parametrize("part", ["data/bank", "data/bank/uses.csv"])
def test_a_part_of_a_data_set_goes_back_to_it(study, tmp_path, part):
    study.import_wug(wug_data.write_set(tmp_path / "small"))
    rows = moved_to_the_late_era()
    wug_data.write(tmp_path / "small/data/bank/uses.csv", [*rows, rows[1] | {"identifier": "x"}])
    done = study.import_wug(tmp_path / "small" / part)
    assert (done.dataset, done.uses) == ("small", 1)
    assert first_use(study) == (1999, "2")


def test_a_lone_file_of_stored_uses_makes_no_data_set(study, tmp_path):
    done = study.import_wug(wug_data.write(tmp_path / "uses.csv", moved_to_the_late_era()))
    assert done.dataset == "small" and "--redate" in str(done)


def test_other_uses_under_an_old_file_name_make_a_new_data_set(study, tmp_path):
    rows = [row | {"lemma": "shore"} for row in moved_to_the_late_era()]
    path = wug_data.write(tmp_path / "small/data/bank/uses.csv", rows)
    assert study.import_wug(path).dataset == "uses"


@pytest.mark.parametrize(("cells", "year"), [({}, 1999), ({"date": ""}, 1850)])
def test_another_file_corrects_uses_on_request_and_for_good(study, tmp_path, cells, year):
    study.set_eras("early=1 late=2")
    path = wug_data.write(tmp_path / "v2.csv", moved_to_the_late_era(**cells))
    assert "--redate" in str(study.import_wug(path, name="small"))
    assert first_use(study) == (1850, "early")
    study.import_wug(path, name="small", redate=True)
    study.import_wug(tmp_path / "small")
    assert first_use(study) == (year, "late")


def test_a_mistyped_grouping_takes_its_era_with_it(store, tmp_path):
    study = sensedrift.open(store.path)
    for grouping, eras in (22, ["1", "2", "22"]), (2, ["1", "2"]):
        path = wug_data.write(tmp_path / "uses.csv", moved_to_the_late_era(grouping=grouping))
        study.import_wug(path, language="en")
        assert study.eras().column("era") == eras


def test_an_export_under_the_user_s_eras_comes_home_unchanged(study, tmp_path):
    study.set_eras("early=1800-1899 late=1900-1999")
    study.exclude("bank", uses="bank-0")
    assert exported(study, tmp_path / "out")[0]["grouping"] == "early"
    study.set_eras("C19=1 C20=2")
    assert study.import_wug(tmp_path / "out", name="small", redate=True).notes == []


def test_comments_keep_their_quotation_marks_through_an_export(study, tmp_path):
    comments = ['"steep, muddy"', '"lent, robbed"']
    rows = [
        row | {"comment": f"{c} "}
        for row, c in zip(wug_data.judgments("bank"), comments, strict=False)
    ]
    study.import_wug(wug_data.write(tmp_path / "j.csv", rows))
    study.export_wug(tmp_path / "out")
    copy = sensedrift.open(tmp_path / "copy.duckdb")
    copy.import_wug(tmp_path / "out", language="en")
    assert copy.sql("SELECT comment FROM judgments ORDER BY id").column("comment") == comments


@pytest.mark.parametrize(("name", "targets"), [("bank/uses.csv", 1), ("all/uses.csv", 2)])
def test_a_lemma_s_letter_case_is_a_slip_only_in_that_word_s_file(store, tmp_path, name, targets):
    first, *others = wug_data.uses("bank")
    path = wug_data.write(tmp_path / "set" / name, [first | {"lemma": "Bank"}, *others])
    done = sensedrift.open(store.path).import_wug(tmp_path / "set", language="en")
    assert done.targets == targets
    assert f"{path}: took 'bank' and 'Bank' as {('one', 'two')[targets - 1]} target" in str(done)
