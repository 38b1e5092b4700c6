import json
import subprocess
import sys

import pytest

from sensedrift.cli.app import COMMANDS


def test_scores_and_uses_have_the_documented_fields_and_null_for_missing(ran, cli):
    listed = cli("scores", "--format", "json")
    assert "NaN" not in listed.out
    first = ["target", "n_early", "n_late", "senses", "change", "apd", "prt", "jsd"]
    assert list(listed.json[0])[:8] == first
    assert listed.json[-1]["change"] is None
    uses = cli("uses", "Gold-Mine", "--format", "JSON").json
    assert list(uses[0])[:7] == ["id", "year", "era", "text", "start", "end", "sense"]
    assert len(uses) == 88
    assert {use["text"][use["start"] : use["end"]] for use in uses} == {"gold mine"}


def test_edits_by_command(ran, cli):
    moved = cli("uses", "gold mine", "--limit", "1", "--format", "json").json[0]["id"]
    assert "sense C" in cli("edit", "move", "gold mine", moved, "--to", "new").err
    assert cli("edit", "rename", "gold mine", "c", "a\x1b[31m name").code == 0
    assert "a␛[31m name" in cli("senses", "gold mine").out
    assert cli("edit", "list", "gold mine", "--format", "json").json[0]["uses"] == [[moved]]
    assert f'[["{moved}"]]' in cli("edit", "list", "gold mine", "--format", "tsv").out
    assert moved not in cli("edit", "list", "gold mine").out


@pytest.mark.parametrize(
    ("argv", "text"),
    [
        (["uses", "gold mine", "--sense", "B", "--typical", "--limit", "2"], "«gold mine»"),
        (["timeline", "gold mine"], "Shares rest on 80 of 88 uses."),
        (["novel", "gold mine"], "similarity"),
        (["map", "gold mine"], "of the variance"),
        (["runs"], "sensedrift run --model="),
    ],
)
def test_listings_print_for_people(ran, cli, argv, text):
    assert text in cli(*argv).out


@pytest.mark.parametrize(
    ("argv", "text"),
    [
        (["senses", "gold mind"], "Did you mean gold mine?"),
        (["scores", "--eras", "early,middle"], "The eras are early, late."),
        (["scores", "--run", "7"], "no run 7"),
        (["run", "--per-era", "1", "--detach"], "--per-era must be"),
        (["run", "gold mind", "--detach"], "Did you mean gold mine?"),
        (["assign", "--dataset", "other", "--detach"], "no data set"),
        (["run", "--model", "./nowhere"], "no model folder"),
        (["compare", "gold mine"], "no run before"),
        (["demo", "--no-tui"], "a study of your own"),
        ([], "needs a terminal"),
    ],
)
def test_an_error_is_one_message(ran, cli, argv, text):
    outcome = cli(*argv)
    assert (outcome.code, outcome.out) == (1, "")
    assert text in outcome.err
    assert "Traceback" not in outcome.err


@pytest.mark.parametrize("argv", [["scores"], ["run"], ["edit", "undo", "x"], ["runs", "prune"]])
def test_a_mistyped_store_is_not_created(store, cli, argv):
    assert "There is no store" in cli(*argv).err
    assert list(store.path.parent.iterdir()) == []


def test_help_and_listings_import_no_heavy_library(ran):
    calls = [["--help"], ["scores"], ["runs"], ["jobs"], ["targets"], ["eras"]]
    calls += [[name, "gold mine"] for name in ("uses", "senses", "timeline")]
    script = (
        "import contextlib, json, sys\n"
        "from sensedrift.cli.app import main\n"
        "for argv in json.loads(sys.argv[2]):\n"
        "    with contextlib.suppress(SystemExit):\n"
        "        main(['--store', sys.argv[1], *argv])\n"
        "heavy = {'torch', 'transformers', 'sklearn', 'nltk', 'scipy', 'numba', 'textual'}\n"
        "print(sorted(heavy & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, ran.store.path, json.dumps(calls)]
    assert subprocess.check_output(command, text=True).splitlines()[-1] == "[]"


@pytest.mark.parametrize(
    "argv", [["scores"], ["senses", "gold mine"], ["map", "gold mine"], ["sql", "FROM study_uses"]]
)
def test_a_process_of_its_own_prints_the_same_although_it_imports_lazily(ran, cli, argv):
    command = [sys.executable, "-m", "sensedrift", "--store", ran.store.path, *argv]
    assert subprocess.check_output(command, text=True) == cli(*argv).out


def test_the_app_and_the_scores_start_without_numpy():
    script = "import sys, sensedrift.tui.app, sensedrift.workflows.scores; print(*sys.modules)"
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_no_arguments_mean_the_explorer_unless_the_shell_asks_for_completions(cli, monkeypatch):
    assert "The explorer needs a terminal" in cli().err
    monkeypatch.setenv("_SENSEDRIFT_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "sensedrift sco")
    monkeypatch.setenv("COMP_CWORD", "1")
    assert cli().out.split() == ["plain,scores"]


def test_every_command_has_help(cli):
    listed = cli("--help").out.partition("Commands:\n")[2].splitlines()
    assert [line for line in listed if len(line.split()) < 2] == []
    for name in COMMANDS:
        assert cli(*name.split(), "--help").out.startswith(f"Usage: sensedrift {name}")
