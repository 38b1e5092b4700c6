import numpy as np
import pytest

import sensedrift
from sensedrift import SensedriftError
from sensedrift.core.table import Table
from sensedrift.workflows import arguments
from sensedrift.workflows.study import Study
from tests.wug_data import write_set


@pytest.fixture
def unjudged(store, tmp_path):
    study = sensedrift.open(store.path)
    study.import_wug(write_set(tmp_path / "set", judged=False), language="en")
    study.graph_sample(pairs=3)
    return study


def test_every_annotation_of_the_api_can_be_checked():
    workflows = [method.__wrapped__ for name, method in vars(Study).items() if name[0] != "_"]
    wanted = [p for one in workflows for p in arguments.signature(one, None).parameters.values()]
    for parameter in (p for p in wanted if p.name != "argv"):  # whose words may be anything
        with pytest.raises(SensedriftError, match=f"`{parameter.name}` cannot be"):
            arguments._converted(parameter, object())


@pytest.mark.parametrize(
    "ranges",
    [
        {"1850s": (1850, 1869), "1950s": np.array([1950, 1969])},
        {"1850s": "1850-1869", "1950s": "1950-69"},
        ["1850s=1850-1869 1950s=1950-1969"],
    ],
)
def test_eras_keep_their_years_however_they_are_passed(planted, ranges):
    found = [row[:3] for row in planted.set_eras(ranges).rows]
    assert found == [("1850s", 1850, 1869), ("1950s", 1950, 1969)]


def test_an_era_may_have_spaces_in_its_name_but_no_second_era(planted):
    assert planted.set_eras(["early modern=1500-1700"]).column("era") == ["early modern"]
    with pytest.raises(SensedriftError, match="more than one era"):
        planted.set_eras(["early modern=1500-1700 late=1800-1900"])


def test_a_filter_that_matches_nothing_does_not_act_on_every_target(unjudged):
    with pytest.raises(SensedriftError, match="empty"):
        unjudged.withdraw_pairs(name for name in ["bank"] if name == "tree")
    assert unjudged.withdraw_pairs(None) == 6


def test_numbers_and_names_of_any_kind_give_the_same_run(planted, tiny_model):
    fixed = {"model": tiny_model, "controls": 0}
    plain = planted.run("gold mine", per_era=10, seed=1, **fixed)
    other = planted.run(np.array(["gold mine"]), per_era=np.int64(10), seed=1.0, **fixed)
    assert other.argv == plain.argv
    assert planted.scores(run=str(other.id), eras="early, late")[0]["change"] == pytest.approx(
        planted.scores(run=plain.id)[0]["change"]
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda study: study.run(seed=None), "`seed` cannot be None"),
        (lambda study: study.run(granularity=0.5), "`granularity` cannot be 0.5"),
        (lambda study: study.run(device="gpu"), "no device 'gpu'. Choose auto, cpu, cuda"),
        (lambda study: study.discover(min=3), "fewest"),
        (lambda study: study.documents(limit=-1), "negative"),
        (lambda study: study.add_targets(["car", float("nan")]), "`names` cannot be"),
        (lambda study: study.export_table([{"a": 1}], "a.csv"), "`table` cannot be"),
        (lambda study: study.import_wug([]), "No file"),
        (lambda study: study.recut("gold mine", 0), "changes nothing"),
    ],
)
def test_an_argument_that_makes_no_sense_is_named(planted, call, cause):
    with pytest.raises(SensedriftError, match=cause):
        call(planted)


def test_judging_a_question_again_replaces_the_answer(unjudged):
    sitting = unjudged.annotate("kim", "bank")
    question = sitting.next()
    sitting.judge(question, np.int64(4))
    sitting.judge(question, "1", None)
    assert unjudged.sql("FROM study_judgments").column("judgment") == [1]
    assert sitting.left == 2


def test_a_launched_command_is_not_detached_again(planted):
    assert planted.wait(planted.launch("run --detach --model nowhere/").id).status == "failed"
    assert len(planted.jobs()) == 1


def test_a_target_is_found_without_its_part_of_speech(planted):
    planted.add_targets("mine_nn")
    assert planted.forms("mine").rows == planted.forms("mine_nn").rows != []


def test_open_takes_the_store_of_the_commands(planted, monkeypatch):
    monkeypatch.setenv("SENSEDRIFT_STORE", str(planted.store.path))
    assert sensedrift.open().targets() == planted.targets()


def test_a_notebook_shows_the_beginning_of_a_table_as_text():
    table = Table("<b>", ["n", "text"], [(n, "<i>") for n in range(1000)])
    assert "the first 20 of 1,000 rows" in repr(table) and len(repr(table)) < 300
    assert table._repr_html_().count("&lt;i&gt;") == 20 and "<b>" not in table._repr_html_()
    assert table[1:3]["n"] == [1, 2]
    assert table.where(lambda row: row["n"] > 998).select("text")[0] == {"text": "<i>"}
