"""The manual's examples: ```sh and ```python blocks are run, and ```console blocks are parsed."""

import csv
import re
import shlex
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

import sensedrift
from sensedrift.cli.app import COMMANDS, build
from sensedrift.core.vectors.models import default_model
from sensedrift.workflows import demo, jobs
from sensedrift.workflows.study import Study
from tests.wug_data import write_set

ROOT = Path(__file__).parents[1]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
# These pages begin with an import. All others begin with the finished demo.
FROM_NOTHING = ("README", "graphs", "annotation", "corpora", "formats", "python")


def blocks(text, *kinds):
    return re.findall(rf"^```(?:{'|'.join(kinds)})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def commands(text, *kinds):
    lines = "".join(blocks(text, *kinds)).replace("\\\n", " ")
    found = re.findall(r"^(?:\$ )?sensedrift (.+)", lines, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in found]


def lay_out(folder, model, corpus):
    """The files that the examples name. A folder with the default model's name stands in for it."""
    (folder / default_model("en")).parent.mkdir()
    (folder / default_model("en")).symlink_to(model)
    for table in write_set(folder / "judged").rglob("judgments.csv"):  # as DWUG EN names them
        table.write_text(table.read_text().replace("cem", "annotator1"))
    shutil.make_archive(folder / "dwug_en", "zip", folder / "judged")
    (folder / "novels").mkdir()
    with corpus.open(newline="") as rows:
        for row in csv.DictReader(rows):
            (folder / "novels" / f"{row['year']}-book.txt").write_text(row["text"])


@pytest.fixture(scope="module")
def finished_demo(tmp_path_factory, tiny_model, planted_corpus):
    folder = tmp_path_factory.mktemp("demo")
    lay_out(folder, tiny_model, planted_corpus)
    study = sensedrift.open(folder / "sensedrift.duckdb")
    demo.build(study.store)
    assert len(study.targets()) == len(demo.COMPOUNDS)
    study.remove_targets(sorted(set(demo.COMPOUNDS) - {"highway", "safeguard", "post office"}))
    with chdir(folder):
        study.run(per_era=demo.PER_ERA, controls=0)
    return study.store.path


@pytest.mark.parametrize(
    "page", [name for name, text in PAGES.items() if commands(text, "sh") or blocks(text, "python")]
)
def test_examples_run(page, request, store, cli, tmp_path, tiny_model, planted_corpus):
    lay_out(tmp_path, tiny_model, planted_corpus)
    if Path(page).stem not in FROM_NOTHING:
        shutil.copy(request.getfixturevalue("finished_demo"), store.path)
    with chdir(tmp_path):
        for argv in commands(PAGES[page], "sh"):
            outcome = cli(*argv)
            assert outcome.code == 0, f"{shlex.join(argv)}: {outcome.err}"
        exec("".join(blocks(PAGES[page], "python")), {})
    for job in jobs.listed(store):
        assert jobs.wait(store, job.id).status == "done"


def test_other_examples_name_real_commands_and_options():
    for argv in (argv for text in PAGES.values() for argv in commands(text, "console") if argv):
        command, words = build(), [*argv]
        if words[0] == "--store":
            words = words[2:]
        while words and words[0] in getattr(command, "commands", {}):
            command = command.commands[words.pop(0)]
        known = {
            "--store",
            "--help",
            *(o for p in command.params for o in p.opts + p.secondary_opts),
        }
        assert {word.partition("=")[0] for word in words if word[:2] == "--"} <= known, argv
        assert not (words and words[0][0] != "-" and hasattr(command, "commands")), argv


def test_links_lead_to_pages_and_headings():
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", text):
            target = (ROOT / page).parent / file if file else ROOT / page
            assert target.exists(), f"{page}: {file}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in slugs, f"{page}: {file}#{anchor}"


def test_the_references_list_every_command_and_method():
    assert [name for name in COMMANDS if f"`{name}`" not in PAGES["docs/commands.md"]] == []
    methods = [name for name in vars(Study) if not name.startswith("_")]
    assert [name for name in methods if f"`{name}`" not in PAGES["docs/python.md"]] == []
