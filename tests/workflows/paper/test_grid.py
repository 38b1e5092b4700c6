from statistics import fmean
from unittest.mock import patch

import pytest

import sensedrift
from sensedrift.core.errors import SensedriftError
from sensedrift.core.vectors.random_indexing import RandomIndex
from tests.planted import ERAS
from tests.planted_compounds import write_data
from tests.wug_data import write_set


def test_one_command_yields_the_three_tables_and_resumes(compounds, cli, tiny_model, encoder):
    def interrupt(stage, done, total):
        if stage.startswith("5/15"):
            raise KeyboardInterrupt

    with patch.object(RandomIndex, "fit", autospec=True, side_effect=RandomIndex.fit) as fit:
        with pytest.raises(KeyboardInterrupt):
            compounds.grid(model=str(tiny_model), k="7-9", progress=interrupt)
        rows = cli("grid", "--model", tiny_model, "--k", "7-9", "--format", "json").json
    assert fit.call_count == 1

    def table(name):
        return [row for row in rows if row["table"] == name]

    runs = table("runs")
    assert [row["run"] for row in runs] == list(range(1, 16))
    assert len({(row["vectors"], row["mode"]) for row in runs}) == 15
    assert encoder.embedded <= 240 + sum(row["uses"] - 240 for row in runs[::3])
    for name, measure in (("table5", "accuracy"), ("table6", "v_measure")):
        assert len(table(name)) == 3 + 5 + 1
        for row in table(name)[:-1]:
            values = [run[measure] for run in runs if run[row["setting"]] == row["choice"]]
            assert (row["min"], row["max"], row["mean"]) == (
                min(values),
                max(values),
                fmean(values),
            )
            assert row["max"] > 0.95
    assert table("agreement")[0]["n"] == 15
    assert [row["mu_compare"] for row in table("table7")] == pytest.approx([-1] * 6)

    printed = cli("grid", "--model", tiny_model, "--k", "7-9").out
    assert all(f"Table {number}:" in printed for number in (5, 6, 7))
    assert "correlation is missing" not in printed
    assert len(compounds.runs()) == 15 and printed == cli("grid", "--last").out


def test_without_a_corpus_only_the_compounds_are_clustered(store, tmp_path, topic_model):
    study = sensedrift.open(store.path)
    study.import_wug(write_set(tmp_path / "set", judged=False), language="en")
    found = study.grid(model=topic_model, k=2)
    assert list(found.tables) == ["runs"] and found.runs.column("mode") == ["compounds"] * 3
    notes = " ".join(found.runs.notes)
    assert "heads, modifiers" in notes and "need judgments" in notes and "own sentences" in notes


def test_new_data_runs_the_grid_again(planted, topic_model, tmp_path):
    first = planted.grid("post office", model=topic_model, k=2, max_uses=10).runs.column("run")
    (tmp_path / "1905.txt").write_text("The clerk took the letter to the harbour.")
    planted.import_corpus(tmp_path / "1905.txt", name=planted.datasets().rows[0][0])
    second = planted.grid("post office", model=topic_model, k=2, max_uses=10).runs.column("run")
    assert len(first) == len(second) and not set(first) & set(second)


def test_the_latest_grid_is_that_alone_and_each_table_says_if_it_is_stale(
    compounds, cli, topic_model, tmp_path
):
    def interrupt(stage, done, total):
        if stage.startswith("3/15"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        compounds.grid(model=topic_model, k=7, progress=interrupt)
    compounds.run(recipe="paper", model=topic_model, vectors="both", mode="head-families", k=7)
    assert compounds.grid_tables().runs.column("run") == [1, 2]
    assert compounds.grid_tables().table5.notes == ["From 2 of the grid's 15 runs."]
    assert "whatever its" in cli("grid", "--last", "--seed", 5).err

    cli("export", "table", "grid", "--last", "-o", tmp_path / "grid.tex")
    parts = max(tmp_path.glob("grid-*.tex")).read_text().split(r"\toprule")
    assert r"$\Delta$" in parts[0] and len(parts) > 2
    assert all(" & measure & " in part and "_p" in part for part in parts[1:])

    target = compounds.targets().column("target")[0]
    relative = next(row for row in compounds.clusters(target) if row["relation"] == "head family")
    compounds.prune_family(target, relative["word"])
    assert "Out of date" in compounds.silhouettes().notes[0]
    compounds.set_eras("a=1000-1900 b=1901-2100")
    assert "eras have moved" in compounds.grid_tables().table7.notes[0]


def test_restoring_a_relative_outdates_the_runs_that_lack_it(compounds, tiny_model):
    def outdated():
        return any("Out of date" in note for note in compounds.senses("gold mine").notes)

    options = {"recipe": "paper", "mode": "head-families", "model": str(tiny_model), "k": 2}
    compounds.run(**options)
    relative = next(r for r in compounds.clusters("gold mine") if r["relation"] == "head family")
    compounds.prune_family("gold mine", relative["word"])
    compounds.run(**options)
    assert not outdated()
    assert relative["word"] not in compounds.clusters("gold mine").column("word")
    compounds.prune_family("gold mine", relative["word"], undo=True)
    assert outdated()


def test_an_adapted_model_has_a_lower_loss_and_no_warning(compounds, cli, tiny_model):
    options = "--steps", 5, "--learning-rate", 3e-3, "--batch-size", 4, "--length", 32
    (done,) = cli("adapt", "--model", tiny_model, *options, "--format", "json").json
    assert done["steps"] == 5 and done["loss_after"] < done["loss_before"]
    assert not compounds.run("gold mine", recipe="paper", model=done["folder"], k=2).notes


def test_a_bad_ratings_file_leaves_the_store_as_it_was(compounds, cli, tmp_path):
    (tmp_path / "a.csv").write_text("compound,rating\nGold-Mine,2\nsalt mill,1\n")
    (tmp_path / "b.csv").write_text("compound,rating\nsalt pan,high\n")
    assert "b.csv, line 2" in cli("import", "ratings", tmp_path / "a.csv", tmp_path / "b.csv").err
    assert len(compounds.ratings()) == 6
    (row,) = cli("import", "ratings", tmp_path / "a.csv", "--format", "json").json
    assert (row["compounds"], row["replaced"], row["targets"]) == (2, 1, 1)
    assert (
        cli("ratings", "--format", "json").json[0]["whole"] == 2 and len(compounds.ratings()) == 7
    )


def test_the_published_english_ratings_are_read_whole(store, real_data):
    study = sensedrift.open(store.path)
    assert sum(study.import_ratings(real_data / "ratings").column("compounds")) == 287
    assert all(None not in row for row in study.ratings().rows)


def test_tables_say_if_their_runs_hold_different_judged_pairs(store, tmp_path, topic_model):
    files, study = write_data(tmp_path), sensedrift.open(store.path)
    study.import_corpus(files / "corpus.csv", name="books", language="en")
    study.set_eras(ERAS)
    study.add_targets("gold mine")
    study.grid("gold mine", model=topic_model, k=2, max_uses=40)
    study.import_wug(files / "wug", name="books")
    assert "cannot be compared" in " ".join(study.grid_tables().table5.notes)


def test_table_7_says_why_it_lacks_a_correlation(store, tmp_path, topic_model):
    study = sensedrift.open(store.path)
    study.import_wug(write_set(tmp_path / "set"), language="en")
    table = study.grid(["bank"], model=topic_model, k=2).table7
    assert {*table.column("mu_compare")} == {None} and "under three" in " ".join(table.notes)


def test_a_mode_whose_words_find_no_room_in_the_sample_is_not_run(compounds, topic_model):
    found = compounds.grid("gold mine", model=topic_model, k=2, max_uses=12)
    assert {*found.runs.column("mode")} == {"compounds"}
    assert "within --max-uses: heads" in found.runs.notes[-1]
    with pytest.raises(SensedriftError, match="leave no room for any head"):
        compounds.run("gold mine", model=topic_model, mode="heads", k=2, max_uses=12)
