import pytest

import sensedrift
from sensedrift.core.senses.geometry import unit
from sensedrift.store import results
from sensedrift.store.database import Store
from sensedrift.workflows.desk import constituent_uses
from sensedrift.workflows.selection import select
from sensedrift.workflows.uses import fetch
from sensedrift.workflows.wug.importing import import_wug
from sensedrift.workflows.wug.progress import progress
from sensedrift.workflows.wug.stats import stats
from tests import planted_compounds, wug_data
from tests.annotating import by_topic, sit
from tests.planted import ERAS

JSON = ("--format", "json")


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


def test_a_run_keeps_its_vectors_when_judged_uses_take_the_place_of_its_own(
    store, tmp_path, topic_model
):
    files, study = planted_compounds.write_data(tmp_path), sensedrift.open(store.path)
    study.import_corpus(files / "corpus.csv", name="books", language="en")
    study.set_eras(ERAS)
    study.add_targets("gold mine")
    study.run(model=topic_model, controls=0, per_era=12)
    study.import_wug(files / "wug", name="books")
    assert len(study.map("gold mine")) == 24
    study.assign("gold mine")
    assert study.recut("gold mine", -1).finished


def test_a_cut_of_one_target_does_not_narrow_the_evaluation(compounds, topic_model):
    compounds.run(model=topic_model, controls=0)
    before = compounds.evaluate(by_target=True).rows
    compounds.recut("gold mine", 1)
    assert compounds.evaluate(by_target=True).rows == before


def test_a_part_s_uses_are_those_outside_its_own_compound(compounds, topic_model):
    both = ["gold mine", "copper mine"]
    compounds.add_targets(both)
    compounds.run(both, model=topic_model, controls=0)
    compounds.compositionality(both)
    [dataset] = compounds.datasets().column("dataset")
    ids = constituent_uses(compounds.store, dataset, "gold mine", "head", "mine", "early")
    texts = [use.text for use in fetch(compounds.store, ids)]
    assert any("copper mine" in text for text in texts)
    assert not any("gold mine" in text for text in texts)
