import csv
import re

import pytest
from lxml import html

from sensedrift.cli.running import ProgressLine
from sensedrift.core.errors import SensedriftError

ODD = "<script>$1_{</script>"


def test_any_listing_is_exported_with_its_own_options(cli, ran, tmp_path):
    out = tmp_path / "uses.csv"
    argv = ("export", "table", "uses", "gold mine", "--era", "late", "--sense=B", "-o", out)
    assert cli(*argv, "--columns", "year,sense").code == 0
    rows = list(csv.reader(out.read_text("utf-8-sig").splitlines()))
    assert rows[:2] == [["year", "sense"], ["1950", "B"]] and len(rows) == 31
    assert "exists already" in cli(*argv).err
    out.unlink()
    assert "no listing" in cli("export", "table", "runs", "delete", "1", "-o", out).err
    assert len(ran.runs()) == 1


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("bars", ["all 40 uses", "75%", "$1_{"]),
        ("timeline", ["per million", "$1_{"]),
        ("map", ["principal component", "$1_{"]),
        ("era-map", ["late 1950–1959"]),
    ],
)
def test_a_figure_shows_its_numbers_and_a_name_as_written(cli, ran, tmp_path, kind, texts):
    ran.rename_sense("gold mine", "B", ODD)
    assert cli("export", "figure", kind, "gold-mine", "-o", tmp_path / "f.svg").code == 0
    svg = (tmp_path / "f.svg").read_text()
    assert all(text in svg for text in texts) and "<script>" not in svg


def test_a_pdf_has_no_type_3_fonts_and_the_same_bytes_each_time(ran, tmp_path):
    first, second = (
        ran.export_figure(tmp_path / n, "shifts").read_bytes() for n in ("a.pdf", "b.pdf")
    )
    assert first == second and b"/Type3" not in first


def test_the_report_is_self_contained_and_has_notes_and_settings(cli, ran, tmp_path):
    use = ran.uses("gold mine").column("id")[-1]
    assert cli("bookmarks", "add", "gold mine", use, "--note", ODD).code == 0
    assert cli("export", "report", "gold mine", "-o", tmp_path / "r.html").code == 0
    page = html.parse(tmp_path / "r.html").getroot()
    text = page.text_content()
    assert ODD in text and ran.runs().column("command")[0] in text and "75%" in text
    assert "pocket book" not in page.xpath("string(//table)")
    assert not page.xpath("//script | //*[@src] | //*[@href and not(starts-with(@href, '#'))]")


def test_a_report_drops_no_target_that_was_asked_for(cli, ran, tmp_path):
    assert cli("edit", "finer", "gold mine").code == 0
    asked = "gold mine", "pocket book", "--run", 2, "-o", tmp_path / "r.html"
    assert "Run 2 has no result for pocket book." in cli("export", "report", *asked).err
    assert not (tmp_path / "r.html").exists()


def test_a_report_has_the_same_content_however_many_targets_are_read_at_once(
    ran, tmp_path, monkeypatch
):
    together = ran.export_report(tmp_path / "a.html").read_text()
    monkeypatch.setattr("sensedrift.workflows.senses._AT_A_TURN", 1)
    assert ran.export_report(tmp_path / "b.html").read_text() == together
    for heading in html.fromstring(together).xpath("//h2[@id]"):
        quoted = heading.xpath("following-sibling::blockquote[1]//mark/text()")
        assert quoted == [heading.text.strip()]


def test_a_report_shows_progress_without_a_job_and_refuses_a_taken_name_first(
    cli, ran, tmp_path, monkeypatch
):
    shown = []
    monkeypatch.setattr(ProgressLine, "show", lambda _, job: shown.append(job.summary))
    for code in (0, 1):
        assert cli("export", "report", "-o", tmp_path / "r.html").code == code
        assert len(shown) == 4 and shown[0] == "describing gold mine 1/4"
    assert len(ran.jobs()) == 0


def test_bookmarks_outlive_a_rerun_and_keep_their_notes(cli, ran, encoder, tiny_model):
    use = ran.uses("post office").column("id")[0]
    ran.bookmark("post office", use, note="first")
    ran.bookmark("post office", use)
    ran.bookmark("post office", note="stable")
    ran.run(["post office"], model=str(tiny_model), seed=1, controls=0)
    assert [(r["id"], r["note"]) for r in cli("bookmarks", "--format=json").json] == [
        (None, "stable"),
        (use, "first"),
    ]
    assert cli("bookmarks", "remove", "post office").code == 0
    assert "no such bookmark" in cli("bookmarks", "remove", "post office").err


def test_sql_and_shifts_agree_with_the_listings_after_edits(cli, ran):
    ran.split_sense("gold mine", "A")
    listed = ran.uses("gold mine")
    found = ran.sql("SELECT id, sense, form FROM study_uses WHERE target = 'gold mine'")
    assert {row[:2] for row in found.rows} == {*listed.select(["id", "sense"]).rows}
    assert set(found.column("form")) == {"gold mine"}
    scores = cli("sql", "SELECT target, jsd, verdict FROM study_scores", "--format=json").json
    assert scores == [*ran.scores().select(["target", "jsd", "verdict"])]
    shifts = [r for r in cli("shifts", "--format=json").json if r["target"] == "gold mine"]
    assert [r["share_late"] for r in shifts] == ran.senses("gold mine").column("share_late")


def test_shifts_count_by_the_eras_that_they_name(ran):
    ran.set_eras("early=1850-1854 late=1955-1959")
    shifts = [row for row in ran.shifts() if row["target"] == "gold mine"]
    assert [row["n_late"] for row in shifts] == ran.senses("gold mine").column("n_late")
    assert 0 < sum(row["n_late"] for row in shifts) < 40
    assert {row["verdict"] for row in shifts} == {"out of date"}
    assert any("Out of date" in note for note in ran.shifts().notes)
    assert ran.shifts(run=1).title == "Sense shares: early 1850–1854 against late 1955–1959"


def test_sql_neither_writes_nor_reaches_other_files(cli, ran, tmp_path):
    (other := tmp_path / "other.csv").write_text("a\n1\n")
    before = ran.store.path.read_bytes()
    for query in ("DELETE FROM uses", "SELECT 1; DROP TABLE uses", f"COPY uses TO '{other}'", ""):
        assert "only reads" in cli("sql", query).err
    assert "Permission" in cli("sql", f"SELECT * FROM read_csv('{other}')").err
    assert ran.store.path.read_bytes() == before and other.read_text() == "a\n1\n"


def test_a_mistyped_view_is_answered_with_the_nearest_view(planted):
    with pytest.raises(SensedriftError, match="Did you mean 'study_scores'"):
        planted.sql("FROM Study_score")


def test_the_manual_names_every_view_and_column(planted, pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "store.md").read_text()
    for view, _, columns in planted.views().rows:
        row = next(line for line in manual.splitlines() if line.startswith(f"| `{view}`"))
        assert set(columns) <= set(re.findall(r"\w+", row)), view


def test_the_shell_completes_targets_in_a_spelling_that_needs_no_quotes(planted, cli, monkeypatch):
    monkeypatch.setenv("_SENSEDRIFT_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_CWORD", "4")
    monkeypatch.setenv("COMP_WORDS", f"sensedrift --store {planted.store.path} senses po")
    assert cli().out.split() == ["plain,pocket-book", "plain,post-office"]
    monkeypatch.setenv("COMP_WORDS", "sensedrift --store none.duckdb senses po")
    assert cli().out.split() == []


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("import corpus let", "file,let"), ("export figure ti", "plain,timeline")],
)
def test_the_shell_completes_paths_and_choices(cli, monkeypatch, typed, offered):
    monkeypatch.setenv("_SENSEDRIFT_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_CWORD", "3")
    monkeypatch.setenv("COMP_WORDS", f"sensedrift {typed}")
    assert cli().out.split() == [offered]


def test_a_table_that_cannot_be_written_is_refused_before_its_command_runs(planted, cli, tmp_path):
    (taken := tmp_path / "taken.csv").touch()
    eras = planted.eras()
    assert "exists already" in cli("export", "table", "eras", "set", "1850-1999", "-o", taken).err
    assert planted.eras() == eras
    free = tmp_path / "free.csv"
    assert "--detach" in cli("export", "table", "graph", "cluster", "--detach", "-o", free).err
    assert "`uses`: Missing argument" in cli("export", "table", "uses", "-o", free).err


def test_latex_has_the_columns_of_the_terminal_unless_others_are_chosen(cli, ran, tmp_path):
    def heads(name, *options):
        assert cli("export", "table", "scores", "-o", tmp_path / name, *options).code == 0
        return (tmp_path / name).read_text("utf-8").replace("\\_", "_")

    assert "verdict" in heads("brief.tex") and "jsd_q" not in heads("again.tex")
    assert "jsd_q" in heads("chosen.tex", "--columns", "target,jsd_q")
    assert "jsd_q" in heads("whole.csv")
