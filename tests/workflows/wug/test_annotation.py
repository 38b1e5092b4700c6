import csv
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import sensedrift
from sensedrift.core.errors import SensedriftError
from sensedrift.core.senses.geometry import unit
from sensedrift.store import results
from sensedrift.store.database import Store
from sensedrift.store.wug import plans
from sensedrift.workflows.selection import select
from sensedrift.workflows.wug import annotators
from sensedrift.workflows.wug.annotation import Sitting
from sensedrift.workflows.wug.exporting import export_batch, export_wug
from sensedrift.workflows.wug.importing import import_wug
from sensedrift.workflows.wug.progress import progress
from sensedrift.workflows.wug.sampling import sample, withdraw_pairs
from sensedrift.workflows.wug.stats import stats
from tests import wug_data
from tests.planted import topic_of

JSON = ("--format", "json")


def stored(store, columns="annotator, value"):
    with store.read() as db:
        return db.execute(f"SELECT {columns} FROM judgments ORDER BY id").fetchall()


def by_topic(question):
    one, other = (topic_of(passage.text[passage.sentence_start :]) for passage in question.passages)
    return 4 if one == other else 1


def sit(sitting, rate=lambda question: 4, most=500):
    while len(sitting.answers) < most and (question := sitting.next()):
        sitting.judge(question, rate(question))
    return len(sitting.answers)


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


@pytest.mark.parametrize("tool", ["durel", "phitag"])
def test_a_batch_goes_out_and_its_judgments_merge_with_their_strategy(planted, tmp_path, tool):
    planted.graph_sample(["gold mine"], strategy="semeval")
    export_batch(planted.store, out := tmp_path / "batch", tool=tool)
    (instances,) = out.glob("*instances*")
    header, *lines = (line.split("\t") for line in instances.read_text().splitlines())
    named = 2 if tool == "durel" else 1
    rows = [dict(zip(header[:named], line, strict=False)) for line in lines]
    wug_data.write(out / "judgments.csv", [row | {"label": 3, "annotator": "x"} for row in rows])
    done = import_wug(planted.store, out)
    assert (done.dataset, done.uses, done.judgments) == ("books", 0, len(rows))
    assert set(stored(planted.store, "strategy, round")) == {("semeval", 1)}
    assert stats(planted.store).column("COMPARE") == [None]
    with pytest.raises(SensedriftError, match="No pairs are waiting"):
        export_batch(planted.store, tmp_path / "again")


def filled_in(folder, **cells):
    """The rows of a batch for the DURel tool, with more cells."""
    text = (folder / "bank_instances.csv").read_text().splitlines()
    return [row | cells for row in csv.DictReader(text, delimiter="\t")]


def test_a_withdrawn_batch_comes_back_with_its_uses_and_own_rounds_as_chosen_pairs(store, folder):
    wug_data.write(folder / "data/bank/judgments.csv", list(wug_data.judgments("bank"))[:20])
    import_wug(store, folder, language="en")
    before = stats(store, ["bank"]).select(["EARLIER", "LATER", "COMPARE"]).rows
    sample(store, ["bank"], strategy="guided", pairs=9)
    export_batch(store, out := folder.parent / "batch")
    assert withdraw_pairs(store) == 9
    wug_data.write(out / "judgments.csv", filled_in(out, annotator="ANN", judgment=2, round=1))
    assert import_wug(store, out).dataset == "small"
    assert stored(store, "annotator, strategy")[-9:] == [("ann", "guided")] * 9
    assert stats(store, ["bank"]).select(["EARLIER", "LATER", "COMPARE"]).rows == before
    assert progress(store).column("waiting") == [0, 0]


def test_a_sheet_may_come_back_half_done_but_must_say_who_judged(unjudged, tmp_path):
    sample(unjudged, ["bank"], pairs=5)
    export_batch(unjudged, tmp_path / "batch")
    rows = filled_in(tmp_path / "batch", Rating="")
    rows[0]["Rating"] = rows[3]["Rating"] = 4
    with pytest.raises(SensedriftError, match="does not say who judged"):
        import_wug(unjudged, wug_data.write(tmp_path / "bank_instances.csv", rows))
    done = import_wug(unjudged, wug_data.write(tmp_path / "kim.csv", rows))
    assert "rows with no judgment, left out: 3" in str(done)
    assert stored(unjudged) == [("kim", 4)] * 2
    assert "3 pairs" in export_batch(unjudged, tmp_path / "rest")
    annotators.exclude(unjudged, ["kim"])
    assert "5 pairs" in export_batch(unjudged, tmp_path / "anew")


@pytest.mark.parametrize(
    "name",
    ["Kim (1).csv", "bank_instances_kim.csv", "kim - Copy (2).csv", "bank_instances_kim_v2.csv"],
)
def test_a_corrected_sheet_replaces_its_annotators_answers(unjudged, tmp_path, name):
    sample(unjudged, ["bank"], pairs=3)
    export_batch(unjudged, tmp_path / "batch")
    rows = filled_in(tmp_path / "batch", judgment=4)
    import_wug(unjudged, [wug_data.write(tmp_path / f"{who}.csv", rows) for who in ("ben", "kim")])
    rows[0]["judgment"] = 1
    done = import_wug(unjudged, wug_data.write(tmp_path / name, rows[:2]))
    assert stored(unjudged) == [("ben", 4)] * 3 + [("kim", 4), ("kim", 4), ("kim", 1)]
    assert done.notes[-1].endswith("replace the same annotator's earlier ones: 1.")


def test_two_copies_of_a_sheet_count_once_and_must_agree(unjudged, tmp_path):
    sample(unjudged, ["bank"], pairs=3)
    export_batch(unjudged, tmp_path / "batch")
    rows = filled_in(tmp_path / "batch", judgment=4)
    sheets = [wug_data.write(tmp_path / name, rows) for name in ("kim.csv", "kim (1).csv")]
    import_wug(unjudged, sheets)
    wug_data.write(sheets[1], [rows[0] | {"judgment": 1}])
    with pytest.raises(SensedriftError, match=r"differently in .*kim.csv and .*kim \(1\).csv"):
        import_wug(unjudged, sheets)
    assert stored(unjudged) == [("kim", 4)] * 3


def answered(store, folder, value, name="kim.csv"):
    return import_wug(store, wug_data.write(folder / name, filled_in(folder, judgment=value)))


@pytest.mark.parametrize("withdrawn", [True, False])
def test_a_correction_replaces_answers_to_pairs_that_were_planned_twice(
    unjudged, tmp_path, withdrawn
):
    sample(unjudged, ["bank"], strategy="guided", pairs=5)
    if withdrawn:
        withdraw_pairs(unjudged)
    sample(unjudged, ["bank"], pairs=66)
    export_batch(unjudged, tmp_path / "batch")
    for value in (4, 1):
        answered(unjudged, tmp_path / "batch", value)
    assert stored(unjudged) == [("kim", 1)] * 66


def test_an_older_export_does_not_bring_back_corrected_answers(unjudged, tmp_path):
    sample(unjudged, ["bank"], pairs=3)
    export_batch(unjudged, tmp_path / "batch")
    answered(unjudged, tmp_path / "batch", 4)
    export_wug(unjudged, tmp_path / "old")
    answered(unjudged, tmp_path / "batch", 1)
    done = import_wug(unjudged, tmp_path / "old/data/bank/judgments.csv")
    assert stored(unjudged) == [("kim", 1)] * 3
    assert done.judgments == 0 and done.notes[-1].endswith("which were kept: 3.")


def test_an_answer_to_a_pair_that_a_later_round_asks_again_replaces_nothing(unjudged, tmp_path):
    sample(unjudged, ["bank"], pairs=1)
    export_batch(unjudged, tmp_path / "batch")
    answered(unjudged, tmp_path / "batch", 4)
    with unjudged.write() as db:
        pair = db.execute("SELECT target_id, use1, use2 FROM planned_pairs").fetchall()
        plans.add_pairs(db, pair, "semeval", 2)
    assert answered(unjudged, tmp_path / "batch", 1).notes[-1].endswith("both count: 1.")
    assert stored(unjudged) == [("kim", 4), ("kim", 1)]


def test_merging_two_names_keeps_one_answer_to_each_pair_of_a_round(unjudged, tmp_path):
    sample(unjudged, ["bank"], pairs=3)
    export_batch(unjudged, tmp_path / "batch")
    for name, value in ("kim", 4), ("ben", 3), ("kmi", 1):
        answered(unjudged, tmp_path / "batch", value, f"{name}.csv")
    assert annotators.rename(unjudged, "kmi", "kim", merge=True).endswith("later answer: 3.")
    assert stored(unjudged) == [("ben", 3)] * 3 + [("kim", 1)] * 3


def test_a_sitting_follows_its_annotators_new_name(unjudged):
    sample(unjudged, ["bank"], pairs=5)
    one, other = Sitting(unjudged, "kmi"), Sitting(unjudged, "Kmi")
    sit(one, most=2)
    sit(other, lambda _: 3, most=1)
    annotators.rename(unjudged, "kmi", "kim")
    one.judge(one.undo().question, 1)
    assert stored(unjudged) == [("kim", 4), ("kim", 3), ("kim", 1)]


def test_pairs_from_a_file_go_out_only_until_they_are_judged(unjudged, tmp_path):
    rows = [{"identifier1": "bank-0", "identifier2": f"bank-{n}"} for n in (1, 2, 3)]
    import_wug(unjudged, wug_data.write(tmp_path / "instances.csv", rows))
    sit(Sitting(unjudged, "ann"), most=1)
    assert "2 pairs" in export_batch(unjudged, tmp_path / "batch", tool="phitag")
    lines = (tmp_path / "batch/instances.tsv").read_text().splitlines()[1:]
    rows = [{"instanceID": line.split("\t")[0], "label": 1} for line in lines]
    assert import_wug(unjudged, wug_data.write(tmp_path / "ben.tsv", rows)).judgments == 2


def test_a_pair_that_two_rounds_chose_is_asked_once_as_a_random_one(unjudged):
    sample(unjudged, ["bank"], strategy="semeval")
    sample(unjudged, ["bank"], pairs=66)
    sitting = Sitting(unjudged, "ann")
    assert (sitting.left, {pair.strategy for pair in sitting.asker.queue}) == (66, {"random"})


def test_clusters_that_are_apart_for_lack_of_judgments_show_no_change(unjudged, tmp_path):
    def after(step):
        ends = [(f"tree-{n}", f"tree-{n + 1}") for n in range(0, 11, step)]
        rows = [{"identifier1": a, "identifier2": b, "judgment": 4} for a, b in ends]
        import_wug(unjudged, wug_data.write(tmp_path / "ann.csv", rows))
        (row,), (state,) = stats(unjudged), progress(unjudged)
        return row["senses"], row["change_graded"], state["change"]

    assert after(2) == (None, None, None)
    assert "too few judgments" in stats(unjudged).notes[1]
    assert after(1) == (1, 0, 0)


def test_such_clusters_are_no_human_senses_to_hold_a_run_against(unjudged, tmp_path, topic_model):
    ends = [(f"tree-{n}", f"tree-{n + 1}") for n in range(0, 11, 2)]
    rows = [{"identifier1": a, "identifier2": b, "judgment": 4} for a, b in ends]
    import_wug(unjudged, wug_data.write(tmp_path / "ann.csv", rows))
    study = sensedrift.open(unjudged.path)
    study.run("tree", model=topic_model)
    study.graph_cluster()
    against = set(study.evaluate().column("against"))
    assert "judgments" in against and not against & {"human_senses", "annotated_jsd"}
    with pytest.raises(sensedrift.SensedriftError, match="too few judgments"):
        study.compare_human("tree")
    assert "too few judgments" in study.graph_figure("tree").axes[0].get_title()


def test_progress_says_stop_only_where_there_is_nothing_to_learn(judged, tmp_path):
    assert progress(judged).select(["advice", "senses"]).rows == [("stop", 2), ("stop", 1)]
    import_wug(few := Store(tmp_path / "few.duckdb"), tmp_path / "small/data/bank/uses.csv")
    import_wug(few, wug_data.write(tmp_path / "j.csv", list(wug_data.judgments("bank"))[:9]))
    assert progress(few).select(["advice", "reason"]).rows == [("go on", "fewer than 20 pairs")]


def test_progress_is_assessed_again_only_for_what_has_changed(planted, topic_model):
    def assessed(**options):
        calls = []
        table = planted.graph_progress(progress=lambda *call: calls.append(call), **options)
        return len(calls), table

    planted.graph_sample(["gold mine", "pocket book"], pairs=30)
    sit(planted.annotate("ann", "gold mine"), by_topic, most=25)
    count, first = assessed()
    assert (count, assessed()) == (2, (0, first))
    sit(planted.annotate("ann", "gold mine"), by_topic, most=1)
    count, second = assessed()
    assert (count, second.column("pairs"), second.column("waiting")) == (1, [26, 0], [4, 30])
    planted.run("gold mine", model=topic_model, per_era=10, controls=0)
    assert assessed()[1].column("clusters") == ["fused", "graph"]
    planted.assign()
    count, last = assessed()
    assert (count, assessed(fused=False)) == (1, (0, second))
    (planted.store.folder / "graph-progress.json").write_text("[1]")
    assert assessed() == (2, last)


def test_guided_annotation_finds_the_senses_and_stops_early_on_a_single_one(cli, ran, tmp_path):
    assert sit(ran.annotate("ann", ["post office"]), by_topic) == 21
    sit(ran.annotate("ann", ["gold mine"]), by_topic, most=10)
    assert ran.graph_progress(["post office"]).column("reason") == ["one sense"]

    fused = {row["target"]: row for row in cli("graph", "cluster", "--fused", *JSON).json}
    assert [fused["gold mine"][name] for name in ("clusters", "senses", "uses")] == ["fused", 2, 80]
    (row,) = ran.graph_stats(["gold mine"], clusters="fused")
    assert (row["cluster_freq_dist1"], row["cluster_freq_dist2"]) == ([40, 0], [10, 30])
    assert row["COMPARE"] is None
    assert set(ran.graph_stats().column("clusters")) == {"graph"}
    assert (
        len(ran.graph_stats()) == 2 < len(ran.graph_stats(clusters="Model")) == len(ran.targets())
    )

    ran.export_wug(tmp_path / "out", clusters="fused")
    import_wug(copy := Store(tmp_path / "copy.duckdb"), tmp_path / "out", language="en")
    assert set(stats(copy).column("clusters")) == {"graph"}
    assert "not human senses" in stats(copy, clusters="fused:imported").notes[0]


def test_fused_clusters_need_a_run(cli, judged):
    assert "no run has embedded 'bank'" in cli("graph", "cluster", "--fused").err


def test_disputes_put_a_perverse_judgment_first(ran):
    ran.graph_sample(["pocket book"], pairs=8)
    sitting = ran.annotate("ann")
    odd = sitting.next()
    sitting.judge(odd, 5 - by_topic(odd))
    sit(sitting, by_topic)
    worst = next(iter(ran.graph_disputes()))
    assert {worst["use1"], worst["use2"]} == set(odd.source.uses)
    assert (worst["gap"] > 0) == (worst["judgment"] == 1)


def test_disputes_show_the_plain_cosines_of_a_k_means_run(judged, topic_model):
    study = sensedrift.open(judged.path)
    run = study.run("bank", recipe="paper", model=topic_model, k=2)
    table = study.graph_disputes(limit=100)
    with judged.read() as db:
        kept = results.arrays(db, run.id, select(db, "bank", None, None).target.id, "vectors")
    rows = dict(zip(kept["use_ids"].tolist(), unit(kept["vectors"]), strict=True))
    cosines = [rows[row["use1"]] @ rows[row["use2"]] for row in table]
    assert len(table) == 66
    assert table.column("similarity") == pytest.approx(cosines, abs=1e-5)


def test_uses_that_were_assigned_after_the_run_get_fused_senses_too(planted, topic_model):
    planted.run("gold mine", model=topic_model, per_era=20, controls=0)
    sit(planted.annotate("ann", ["gold mine"]), by_topic, most=6)
    assert planted.graph_cluster(fused=True, effort=0.1).column("uses") < [60]
    planted.assign()
    assert planted.graph_cluster(fused=True, effort=0.1).column("uses") == [
        len(planted.uses("gold mine"))
    ]


def test_a_run_takes_the_uses_that_were_judged_before_it(planted, topic_model):
    planted.graph_sample("gold mine", per_era=8, pairs=20)
    sit(planted.annotate("ann", "gold mine"), by_topic)
    planted.run("gold mine", model=topic_model, per_era=2, controls=0)
    assert "outside the run's sample" in planted.graph_cluster(fused=True).notes[-1]
    planted.run("gold mine", model=topic_model, per_era=10, controls=0)
    fused = planted.graph_cluster(fused=True)
    assert fused.select(["uses", "senses"]).rows == [(20, 2)]
    assert "outside" not in "".join(fused.notes)
    assert "earlier run" not in "".join(planted.graph_stats(clusters="fused").notes)
    planted.run("gold mine", model=topic_model, per_era=12, controls=0)
    assert "earlier run: 1" in "".join(planted.graph_stats(clusters="fused").notes)


def test_annotating_a_runs_uses_leaves_its_sample_as_it_is(planted, topic_model):
    planted.run("gold mine", model=topic_model, per_era=10, controls=0)
    before = planted.map("gold mine").column("id")
    planted.graph_sample("gold mine", per_era=4)
    planted.run("gold mine", model=topic_model, per_era=10, controls=0)
    assert planted.map("gold mine").column("id") == before


def test_model_clusters_are_exported_with_the_users_edits(ran, tmp_path):
    def exported(folder):
        ran.export_wug(tmp_path / folder, ["pocket book"], clusters="model")
        lines = (tmp_path / folder / "clusters/opt/pocket book.csv").read_text().splitlines()
        return {line.partition("\t")[2] for line in lines[1:]}

    assert exported("before") == {"0\tmodel", "1\tmodel"}
    ran.merge_senses("pocket book", ["A", "B"])
    assert exported("after") == {"0\tmodel"}
