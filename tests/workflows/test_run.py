import shlex
import subprocess
import sys

import pytest
from scipy.spatial.distance import jensenshannon

import sensedrift
from sensedrift import SensedriftError
from sensedrift.workflows import scores
from sensedrift.workflows.corpus.eras import set_eras
from tests.planted import TOPICS, topic_of


def by_target(table):
    return {row["target"]: row for row in table}


def numbers(table):
    return table.select(["target", "senses", "change", "prt", "jsd", "low", "high", "p"]).rows


def test_verdicts_tell_changed_from_varied_and_stable(ran):
    listed = [(row["target"], row["verdict"], row["senses"]) for row in ran.scores()]
    assert listed == [
        ("gold mine", "changed", 2),
        ("pocket book", "varied", 2),
        ("post office", "stable", 1),
        ("data bank", None, 1),
    ]


def test_senses_are_the_planted_ones(ran):
    found = {(topic_of(use["text"]), use["sense"]) for use in ran.uses("gold mine", era="late")}
    assert found == {("mining", "A"), ("knowledge", "B")}
    expected = jensenshannon([1, 0], [0.25, 0.75], base=2)
    assert by_target(ran.scores())["gold mine"]["jsd"] == pytest.approx(expected)


def test_a_target_missing_from_an_era_has_a_reason_and_no_score(ran):
    row = by_target(ran.scores())["data bank"]
    assert (row["change"], row["n_early"], row["n_late"]) == (None, 0, 10)
    assert row["reason"] == "no uses in early"


def test_a_changed_target_outranks_its_control_words(ran):
    assert by_target(ran.scores())["gold mine"]["control_rank"] == 1


def test_a_rerun_embeds_nothing_and_repeats_exactly(ran, encoder, tiny_model):
    assert ran.run(model=str(tiny_model)).id == 2
    assert encoder.embedded == 0
    assert numbers(ran.scores(run=2)) == numbers(ran.scores(run=1))


def test_a_rerun_never_imports_torch(ran, tiny_model):
    script = (
        "import sys, sensedrift\n"
        "sensedrift.open(sys.argv[1]).run(model=sys.argv[2])\n"
        "print({'torch', 'transformers', 'sklearn', 'nltk'} & set(sys.modules))"
    )
    out = subprocess.check_output([sys.executable, "-c", script, ran.store.path, tiny_model])
    assert out.strip() == b"set()"


def test_a_result_does_not_depend_on_the_other_targets(planted, encoder, tiny_model):
    planted.run("gold mine", model=str(tiny_model))
    planted.run(model=str(tiny_model))
    alone, together = (by_target(planted.scores(run=run))["gold mine"] for run in (1, 2))
    for name in ("senses", "change", "jsd", "p", "control_rank"):
        assert alone[name] == together[name]


def test_frequent_targets_are_sampled_and_say_so(ran, tiny_model):
    ran.run("gold mine", model=str(tiny_model), per_era=15, controls=0)
    row = by_target(ran.scores())["gold mine"]
    assert (row["n_early"], row["uses_early"]) == (15, 40)
    assert "early: 15 of 40 uses" in ran.senses("gold mine").notes[0]


def test_an_interrupted_run_resumes_as_the_same_run(planted, encoder, tiny_model):
    def interrupt(stage, done, total):
        if "control" in stage:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        planted.run(model=str(tiny_model), progress=interrupt)
    assert planted.runs().column("status") == ["unfinished"]
    assert by_target(planted.scores())["gold mine"]["change"] > 0
    assert "has not finished" in planted.scores().notes[0]
    assert planted.run(model=str(tiny_model)).id == 1
    assert planted.runs().column("status") == ["finished"]


def test_settings_that_fail_leave_no_run(planted, tiny_model):
    with pytest.raises(SensedriftError, match="device"):
        planted.run(model=str(tiny_model), device="cuda:99")
    assert len(planted.runs()) == 0


def test_a_target_whose_letters_the_model_lacks_gets_no_verdict(planted, tiny_model):
    planted.add_targets("病毒")
    with pytest.raises(SensedriftError, match="cannot read the letters of 病毒"):
        planted.run(model=str(tiny_model))
    assert len(planted.runs()) == 0


def test_assigning_stops_once_its_run_is_deleted(planted, tiny_model):
    run = planted.run("gold mine", model=str(tiny_model), per_era=10, controls=0)

    def delete(stage, done, total):
        if len(planted.runs()):
            planted.delete_run(run.id)

    with pytest.raises(SensedriftError, match=f"no run {run.id}"):
        planted.assign(progress=delete)


def test_new_eras_outdate_results_and_any_pair_gets_scores(ran, encoder, tiny_model):
    set_eras(ran.store, ["a=1850-1859", "b=1900-1901", "c=1950-1959"])
    assert all(ran.scores().column("outdated"))
    ran.run(model=str(tiny_model), controls=0)
    assert not any(ran.scores().column("outdated"))
    jsds = [by_target(ran.scores(eras=",".join(pair)))["gold mine"]["jsd"] for pair in ("ab", "cb")]
    assert jsds == pytest.approx([jensenshannon([1, 0], [0.25, 0.75], base=2), 0], abs=1e-6)


def test_scores_never_appear_under_years_that_they_were_not_run_on(ran):
    ran.set_eras(["early=1850-1854", "late=1950-1959"])
    row = by_target(ran.scores())["gold mine"]
    assert (row["change"], row["verdict"], row["reason"]) == (None, None, "not run on these eras")
    assert "1850–1859" in ran.scores(run=1).title
    assert by_target(ran.scores(run=1))["gold mine"]["verdict"] == "changed"
    for listing in ran.senses, ran.evidence, ran.novel:
        assert listing("gold mine").notes[0].startswith("Out of date")


def test_a_corrected_author_outdates_results(ran):
    ran.correct_documents("*", author="Anonymous")
    assert all(ran.scores().column("outdated"))


def test_each_of_semevals_shuffled_sentences_counts_as_a_unit(store, tmp_path, topic_model):
    for number, topic in enumerate(("mining", "knowledge"), 1):
        lines = (f"the mine of {' '.join(TOPICS[topic][:3])} number {n}\n" for n in range(20))
        (tmp_path / f"corpus{number}.txt").write_text("".join(lines))
    study = sensedrift.open(store.path)
    study.import_corpus(sorted(tmp_path.glob("corpus*")), name="semeval", language="en")
    study.add_targets("mine")
    study.run(model=topic_model, controls=0)
    assert study.scores().column("verdict") == ["changed"]
    assert study.senses("mine").column("warning") == [None, None]


def test_one_era_gives_senses_but_no_change(ran, encoder, tiny_model):
    set_eras(ran.store, ["all=1800-2000"])
    ran.run("pocket book", model=str(tiny_model))
    row = by_target(ran.scores())["pocket book"]
    assert (row["senses"], row["change"], row["reason"]) == (2, None, "needs two eras")


def test_a_target_with_no_use_in_any_era_does_not_stop_the_run(ran, tiny_model):
    set_eras(ran.store, ["a=1850-1854", "b=1855-1859"])
    ran.run(model=str(tiny_model), controls=0)
    assert by_target(ran.scores())["data bank"]["reason"] == "no uses in a or b"
    assert len(ran.senses("data bank")) == 0
    assert ran.assign("data bank").uses == 0


def test_the_listed_command_repeats_a_run(ran, cli, tiny_model):
    ran.run("pocket book", model=str(tiny_model), per_era=12, seed=0, granularity=-1, controls=0)
    assert cli(*shlex.split(ran.runs().column("command")[-1])[1:]).code == 0
    assert numbers(ran.scores(run=3)) == numbers(ran.scores(run=2))


def test_pruning_spares_what_runs_rest_on(ran, encoder, tiny_model):
    ran.run("post office", model=str(tiny_model), seed=1, controls=0)
    assert ran.prune() == 0
    ran.delete_run(2)
    assert ran.prune() == 1.5 * encoder.embedded > 0  # three views from two passes
    encoder.embedded = 0
    assert ran.run(model=str(tiny_model)).id == 3
    assert encoder.embedded == 0


def test_a_marking_model_runs_end_to_end(planted, tiny_marking_model):
    planted.run("gold mine", model=str(tiny_marking_model), controls=0)
    assert scores.overview(planted.store).rows[0].change > 0
    assert sum(planted.senses("gold mine").column("uses")) == 80


def test_a_run_records_the_restriction_that_it_ran_under(planted, encoder, tiny_model):
    planted.restrict(authors=sorted({*planted.documents().column("author")})[1:])
    (note,) = planted.frequency("gold mine").notes
    planted.run(["gold mine"], model=str(tiny_model), controls=0)
    planted.restrict()
    assert note.startswith("Restricted by author to: ") and note in planted.scores().notes
    assert planted.runs().notes == [f"Run 1: {note}"]
