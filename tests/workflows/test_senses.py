from functools import partial

import pytest
from scipy.spatial.distance import jensenshannon
from sklearn.metrics import adjusted_rand_score

import sensedrift
from sensedrift import SensedriftError
from sensedrift.workflows import senses, uses
from sensedrift.workflows.selection import OUTDATED
from tests.planted import TOPICS, topic_encoder, topic_of

TARGET = "gold mine"


def shares(study):
    return {row["sense"]: (row["share_early"], row["share_late"]) for row in study.senses(TARGET)}


def score(study):
    return next(row for row in study.scores() if row["target"] == TARGET)


def test_senses_have_shares_first_years_marks_and_telling_words(ran):
    mining, knowledge = senses.target_senses(ran.store, TARGET).senses
    assert (mining.shares, mining.first_year, mining.mark) == ((1, 0.25), 1850, "")
    assert (knowledge.shares, knowledge.first_year, knowledge.mark) == ((0, 0.75), 1950, "gained")
    assert knowledge.context_words
    assert set(knowledge.context_words) <= set(TOPICS["knowledge"])


def test_assigning_reaches_between_the_eras_and_leaves_era_shares(ran, encoder):
    before = shares(ran)
    assert ran.assign(TARGET).uses == 8
    assert ran.senses(TARGET).column("first_year") == [1850, 1900]
    assert shares(ran) == before
    between = next(row for row in ran.timeline(TARGET) if row["decade"] == 1900)
    assert (between["covered"], between["A"], between["B"]) == (8, 0.25, 0.75)
    rates = {row["decade"]: row["per_million"] for row in ran.frequency(TARGET)}
    assert between["per_million"] == pytest.approx(rates[1900])
    assert ran.assign(TARGET).uses == 0


def test_a_limit_on_assigning_says_what_it_left(ran, encoder):
    done = ran.assign(TARGET, limit=3)
    assert (done.uses, done.left) == (3, 5)
    assert ran.timeline(TARGET).notes == ["Shares rest on 83 of 88 uses."]


def test_a_merge_changes_jsd_but_not_apd_and_can_be_undone(ran):
    before = score(ran)
    assert ran.merge_senses(TARGET, ["a", "B"]) == "A"
    after = score(ran)
    assert (after["senses"], after["jsd"], after["apd"]) == (1, 0, before["apd"])
    assert before["jsd_low"] <= before["jsd"] <= before["jsd_high"]
    assert (before["jsd_q"] < 0.05, after["jsd_p"]) == (True, 1)
    assert ran.evidence(TARGET).rows[1][:2] == ("apd", before["apd"])
    assert ran.undo(TARGET) == "merge"
    assert score(ran) == before


def test_scores_follow_each_edit_and_exclusion_and_need_no_memory_of_them(ran):
    seen = []
    for use in ran.uses(TARGET, sense="B", limit=2).column("id"):
        ran.move_uses(TARGET, [use], "A")
        seen.append(score(ran)["jsd"])
    ran.exclude(TARGET, uses=[use])
    seen.append(score(ran)["jsd"])
    counts = [11, 29], [12, 28], [11, 28]
    assert seen == pytest.approx([jensenshannon([1, 0], late, 2) for late in counts])
    remembered = score(ran)
    (ran.store.folder / "edited-scores.json").write_text("{")
    assert score(ran) == remembered


@pytest.mark.parametrize("listing", ["senses", "uses", "timeline", "map", "novel", "evidence"])
def test_each_listing_says_when_its_result_is_out_of_date(ran, listing):
    assert OUTDATED not in getattr(ran, listing)(TARGET).notes
    ran.exclude(TARGET, uses=ran.uses(TARGET, era="late").column("id")[0])
    assert OUTDATED in getattr(ran, listing)(TARGET).notes


def test_the_count_of_senses_follows_an_exclusion_between_the_eras(ran):
    ran.assign()
    between = next(use["id"] for use in ran.uses(TARGET) if use["era"] is None)
    ran.move_uses(TARGET, [between], "new")
    assert score(ran)["senses"] == 3
    ran.exclude(TARGET, uses=between)
    assert score(ran)["senses"] == 2


def test_splitting_a_merged_sense_finds_its_parts(ran):
    ran.merge_senses(TARGET, ["A", "B"])
    new = ran.split_sense(TARGET, "A")
    assert {topic_of(use["text"]) for use in ran.uses(TARGET, sense=new)} == {"knowledge"}
    assert shares(ran)[new] == (0, 0.75)


def test_names_and_moves_survive_a_rerun_with_other_settings(ran, encoder, tiny_model):
    moved = ran.uses(TARGET, era="early", limit=1).column("id")
    ran.rename_sense(TARGET, "B", "a rich [source]")
    ran.move_uses(TARGET, moved, "B")
    ran.run(TARGET, model=str(tiny_model), seed=5, controls=0)
    (named,) = (row for row in ran.senses(TARGET) if row["label"] == "a rich [source]")
    assert (named["n_early"], named["n_late"]) == (1, 30)
    assert ran.edits(TARGET).column("kind") == ["rename", "move"]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda study: study.rename_sense(TARGET, "Q", "x"), "no sense Q"),
        (lambda study: study.merge_senses(TARGET, ["A", "a"]), "two different"),
        (lambda study: study.move_uses(TARGET, ["nowhere"], "A"), "no use 'nowhere'"),
        (lambda study: study.undo(TARGET), "no edits"),
    ],
)
def test_a_wrong_edit_is_refused_and_changes_nothing(ran, edit, message):
    with pytest.raises(SensedriftError, match=message):
        edit(ran)
    assert len(ran.edits(TARGET)) == 0


def test_a_recut_equals_a_run_at_that_granularity(ran, tiny_model):
    granularity = ran.recut(TARGET, 1).settings.granularity
    assert len(ran.senses(TARGET)) > 2
    ran.run(TARGET, model=str(tiny_model), granularity=granularity, controls=0)
    assert ran.uses(TARGET, run=2).rows == ran.uses(TARGET, run=3).rows
    assert ran.evidence(TARGET, run=2).rows == ran.evidence(TARGET, run=3).rows
    assert ran.scores(run=2).column("control_rank") == [1]


def test_a_cut_outlasts_reruns_and_a_trial_of_another_granularity(ran, tiny_model):
    run = partial(ran.run, TARGET, model=str(tiny_model), controls=0)
    ran.recut(TARGET, -1)
    run(granularity=1)
    assert score(ran)["senses"] >= 2
    assert "keep that cut" in run().notes[0]
    assert score(ran)["senses"] == 1


def test_a_cut_there_and_back_leaves_the_ordinary_granularity(ran):
    assert [ran.recut(TARGET, step).settings.granularity for step in (-1, 1)][1] == 0


def test_undo_takes_back_cuts_and_edits_in_their_order_also_after_a_rerun(ran, tiny_model):
    ran.rename_sense(TARGET, "A", "pit")
    ran.recut(TARGET, 1)
    ran.merge_senses(TARGET, ["A", "B"])
    ran.run(TARGET, model=str(tiny_model), controls=0)
    assert ran.edits(TARGET).column("kind") == ["rename", "cut", "merge"]
    assert [ran.undo(TARGET) for _ in range(3)] == ["merge", "cut", "rename"]
    assert ran.uses(TARGET).rows == ran.uses(TARGET, run=1).rows


def test_a_cut_of_an_old_result_does_not_hide_a_run_that_was_under_way(ran, tiny_model):
    def cut_once(stage, *_):
        if stage.startswith("embedding") and not cuts:
            cuts.append(ran.recut(TARGET, -1))

    cuts = []
    ran.run(TARGET, model=str(tiny_model), controls=0, per_era=10, progress=cut_once)
    assert [score(ran)[name] for name in ("n_early", "senses")] == [10, 1]


def test_a_cut_made_during_a_run_gets_its_control_words_and_assignments(planted, topic_model):
    def stop(stage, *_):
        if stage == "choosing control words":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        planted.run(model=topic_model, progress=stop)
    planted.recut(TARGET, -1)
    assert planted.run(model=topic_model).id == 1
    assert [score(planted)[name] for name in ("run", "senses", "control_rank")] == [2, 1, 1]
    planted.assign(run=1)
    assert None not in planted.uses(TARGET).column("sense")


@pytest.mark.parametrize("later", [{"per_era": 300}, {"per_era": 8, "seed": 1}])
def test_a_split_and_its_name_hold_for_another_sample(planted, topic_model, later):
    run = partial(planted.run, TARGET, model=topic_model, controls=0, granularity=-20)
    run(per_era=8)
    planted.rename_sense(TARGET, planted.split_sense(TARGET, "A"), "learning")
    run(**later)
    seen = {(topic_of(use["text"]), use["sense"]) for use in planted.uses(TARGET) if use["sense"]}
    assert seen == {("mining", "A"), ("knowledge", "B")}
    assert planted.senses(TARGET).column("label")[1] == "learning"


def test_an_old_runs_edited_scores_keep_its_eras(ran):
    ran.move_uses(TARGET, ran.uses(TARGET, sense="B", limit=2).column("id"), "A")
    before = score(ran)["jsd"]
    ran.set_eras("old=1850-1854 new=1950-1959")
    assert next(row["jsd"] for row in ran.scores(run=1) if row["target"] == TARGET) == before
    assert "out of date" in [text.get_text() for text in ran.figure("bars", TARGET).texts]


def test_comparing_runs_matches_senses_and_lists_the_uses_that_moved(ran):
    ran.recut(TARGET, -1)
    with pytest.raises(SensedriftError, match="fewer senses"):
        ran.recut(TARGET, -1)
    found = ran.compare_runs(TARGET)
    assert found.table().rows == [("A", "A", 50, True), ("B", "A", 30, False)]
    assert found.ari == adjusted_rand_score([0] * 50 + [1] * 30, [0] * 80)
    assert {topic_of(use["text"]) for use in ran.moved_uses(found)} == {"knowledge"}


def test_novel_uses_are_those_of_the_new_sense(ran):
    late = [use for use in ran.novel(TARGET, 30) if use["era"] == "late"]
    assert [topic_of(use["text"]) for use in late] == ["knowledge"] * 30


def test_neighbours_come_from_each_era_and_share_the_sense(ran, encoder):
    ran.assign(TARGET)
    mining = [use for use in ran.uses(TARGET) if topic_of(use["text"]) == "mining"]
    for era in ("early", None):
        start = next(use["id"] for use in mining if use["era"] == era)
        found = ran.neighbours(TARGET, start, 2)
        assert found.column("era") == ["early", "early", "late", "late"]
        assert set(found.column("sense")) == {"A"}
        assert start not in found.column("id")


def test_the_map_parts_the_senses(ran):
    xs = {sense: [row["x"] for row in ran.map(TARGET) if row["sense"] == sense] for sense in "AB"}
    assert max(xs["A"]) < min(xs["B"])


def test_context_adds_the_neighbouring_sentences_around_the_same_word(ran):
    second = senses.target_senses(ran.store, TARGET).uses.id[1]
    (use,) = uses.fetch(ran.store, [second])
    span = uses.context(ran.store, use, reach=1).span
    assert span.text.count(".") == 3
    assert span.word == "gold mine"
    assert span.text[span.start - use.start :].startswith(use.text)


def test_a_compound_is_most_like_the_part_that_shares_its_topic(store, tmp_path, tiny_model):
    lines = ["The ore and the shaft of the {} with rock {}.", "A violin song of the {} choir {}."]
    text = " ".join(
        lines[word == "gold"].format(word, number)
        for word in ("gold mine", "gold", "mine")
        for number in range(8)
    )
    (tmp_path / "1900.txt").write_text(text)
    study = sensedrift.open(store.path)
    study.import_corpus(tmp_path / "1900.txt", language="en")
    study.add_targets(TARGET)
    with topic_encoder():
        study.run(model=str(tiny_model))
        (row,) = study.compositionality()
    assert (row["modifier"], row["n_modifier"], row["head"]) == ("gold", 8, "mine")
    assert row["to_head"] > max(0, row["to_modifier"])


def test_one_name_will_do_for_a_list_of_names(ran):
    assert ran.graph_sample("gold mine", pairs=3).column("target") == ["gold mine"]


def test_compositionality_is_measured_only_under_the_runs_eras(ran, encoder):
    ran.compositionality("pocket book")
    ran.set_eras("early=1850-1854 late=1950-1959")
    assert OUTDATED in ran.compositionality("pocket book").notes
    with pytest.raises(SensedriftError, match="out of date"):
        ran.compositionality(TARGET)


def test_compositionality_is_measured_anew_when_only_the_parts_gain_uses(ran, encoder, tmp_path):
    assert ran.compositionality(TARGET).column("n_modifier") == [0, 0]
    (tmp_path / "1851.txt").write_text("The ore and the shaft of the gold with the rock.")
    ran.import_corpus(tmp_path / "1851.txt", name="books")
    assert ran.compositionality(TARGET).column("n_modifier") == [1, 0]


def test_editing_a_judged_sentence_outdates_its_result(store, tiny_model, encoder, tmp_path):
    study, text = sensedrift.open(store.path), "The ore of the gold mine. A gold mine of {}."
    for word in "fcts", "facts":
        (tmp_path / "1900.txt").write_text(text.format(word))
        study.import_corpus(tmp_path / "1900.txt", language="en")
        if word == "fcts":
            study.add_targets(TARGET)
            study.graph_sample(pairs=1)
            study.run(model=str(tiny_model))
        assert (OUTDATED in study.senses(TARGET).notes) == (word == "facts")


def test_a_merge_records_the_name_that_it_keeps(ran):
    ran.rename_sense("gold mine", "A", "pit")
    ran.rename_sense("gold mine", "B", "trove")
    ran.merge_senses("gold mine", ["B", "A"])
    assert ran.edits("gold mine").column("name")[-1] == ran.senses("gold mine").column("label")[0]
    assert ran.senses("gold mine").column("label")[0] == "pit"
