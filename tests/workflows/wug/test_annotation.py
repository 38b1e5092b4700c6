import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from sensedrift.core.errors import SensedriftError
from sensedrift.store.database import Store
from sensedrift.workflows.wug import annotators
from sensedrift.workflows.wug.annotation import Sitting
from sensedrift.workflows.wug.exporting import export_wug
from sensedrift.workflows.wug.importing import import_wug
from sensedrift.workflows.wug.progress import progress
from sensedrift.workflows.wug.sampling import sample
from tests import wug_data
from tests.annotating import sit, stored

JSON = ("--format", "json")


def test_sample_draws_25_uses_an_era_and_can_be_widened_or_withdrawn(cli, planted):
    def gold_mine(*options):
        (row,) = cli("graph", "sample", "gold mine", *options, *JSON).json
        return row["uses"], row["round"], row["waiting"]

    assert gold_mine() == (50, 1, 60)
    assert gold_mine("--per-era", 30) == (60, 2, 120)
    assert "taken back: 120" in cli("graph", "sample", "--withdraw").err
    assert "is no strategy" in cli("graph", "sample", "--strategy", "best").err


def test_each_annotator_gets_each_planned_pair_once_in_an_order_of_their_own(unjudged):
    sample(unjudged, pairs=3)
    assert sit(Sitting(unjudged, "Ann"), most=2) == 2
    assert sit(Sitting(unjudged, " ann")) == 4
    assert sit(Sitting(unjudged, "ben")) == 6
    rows = stored(unjudged, "annotator, use1, use2, strategy, round")
    anns, bens = ([row[1:] for row in rows if row[0] == name] for name in ("Ann", "ben"))
    assert anns != bens
    assert sorted(anns) == sorted(bens)
    assert {row[2:] for row in anns} == {("random", 1)}


def test_passages_have_the_neighbouring_sentences(planted):
    planted.graph_sample(["post office"], pairs=1)
    for passage in planted.annotate("ann").next().passages:
        assert passage.text[passage.start : passage.end] == "post office"
        assert passage.text.count(".") == 3
        assert passage.text[passage.sentence_start : passage.sentence_end].count(".") == 1


def test_undo_withdraws_only_ones_own_latest_judgment(unjudged):
    sample(unjudged, pairs=2)
    ann, ben = Sitting(unjudged, "ann"), Sitting(unjudged, "ben")
    ann.judge(ann.next(), 2)
    ann.judge(question := ann.next(), 0, "who\tknows")
    ben.judge(ben.next(), 3)
    assert stored(unjudged, "comment")[1] == ("who knows",)
    assert ann.undo().question == question
    assert stored(unjudged) == [("ann", 2), ("ben", 3)]


def test_two_annotators_at_once_lose_nothing(unjudged):
    sample(unjudged, pairs=4)
    with ThreadPoolExecutor() as pool:
        sittings = [Sitting(Store(unjudged.path), name) for name in ("ann", "ben")]
        assert list(pool.map(sit, sittings)) == [8, 8]
    assert len(set(stored(unjudged, "id"))) == 16


def test_a_second_annotator_gets_some_of_the_first_ones_pairs_so_that_they_can_agree(unjudged):
    for name in ("ann", "ben"):
        sit(Sitting(unjudged, name, ["bank"], strategy="random"), lambda question: 1, most=12)
    rows = stored(unjudged, "use1, use2, strategy")
    repeated = [row[:2] for row in rows[12:] if row[2] == "repeat"]
    assert 0 < len(repeated) <= 4
    assert set(repeated) <= {row[:2] for row in rows[:12]}


def test_a_killed_sitting_loses_no_confirmed_judgment(unjudged):
    sample(unjudged, pairs=30)
    script = (
        "import sys, sensedrift\n"
        "sitting = sensedrift.open(sys.argv[1]).annotate('ann')\n"
        "while question := sitting.next():\n"
        "    sitting.judge(question, 3)\n"
        "    print(flush=True)\n"
    )
    with subprocess.Popen([sys.executable, "-c", script, unjudged.path], stdout=-1) as child:
        confirmed = len(child.stdout.read(3))
        child.kill()
        confirmed += len(child.stdout.read())
    assert 3 <= confirmed <= len(stored(unjudged)) <= confirmed + 1


def test_control_questions_are_no_judgments_and_expose_careless_answers(unjudged, tmp_path):
    sample(unjudged, pairs=1)
    own = wug_data.write(tmp_path / "own.csv", "context1;context2;judgment\nA *tap*;To *tap*;1\n")
    assert sit(Sitting(unjudged, "ann", controls=True, controls_file=own)) == 9
    assert len(stored(unjudged)) == 2
    assert annotators.check(unjudged).column("reason") == ["failed 4 of 7 control questions"]
    export_wug(unjudged, tmp_path / "out")
    import_wug(copy := Store(tmp_path / "copy.duckdb"), tmp_path / "out", language="en")
    assert annotators.check(copy).rows == annotators.check(unjudged).rows
    with pytest.raises(SensedriftError, match="line 2: the target must stand between"):
        Sitting(
            unjudged, "ben", controls_file=wug_data.write(own, own.read_text().replace("*", ""))
        )


@pytest.mark.parametrize("key", [1, 4])
def test_one_key_throughout_fails_the_control_questions(unjudged, key):
    sample(unjudged, pairs=1)
    sit(Sitting(unjudged, "ann", controls=True), lambda _: key)
    assert annotators.check(unjudged).column("reason") == ["failed 3 of 6 control questions"]


def test_a_sitting_follows_its_annotators_new_name(unjudged):
    sample(unjudged, ["bank"], pairs=5)
    one, other = Sitting(unjudged, "kmi"), Sitting(unjudged, "Kmi")
    sit(one, most=2)
    sit(other, lambda _: 3, most=1)
    annotators.rename(unjudged, "kmi", "kim")
    one.judge(one.undo().question, 1)
    assert stored(unjudged) == [("kim", 4), ("kim", 3), ("kim", 1)]


def test_progress_says_which_waiting_pairs_need_another_annotator(unjudged):
    sample(unjudged, ["bank"], strategy="semeval")
    judged = Sitting(unjudged, "kim").left
    for name, value in ("kim", 1), ("lee", 4):
        sit(Sitting(unjudged, name), lambda _, value=value: value)
    assert "second opinion" not in " ".join(progress(unjudged).notes)
    sample(unjudged, ["bank"], strategy="semeval")
    assert f"{judged} need a second opinion" in " ".join(progress(unjudged).notes)


def test_a_pair_that_two_rounds_chose_is_asked_once_as_a_random_one(unjudged):
    sample(unjudged, ["bank"], strategy="semeval")
    sample(unjudged, ["bank"], pairs=66)
    sitting = Sitting(unjudged, "ann")
    assert (sitting.left, {pair.strategy for pair in sitting.asker.queue}) == (66, {"random"})
