import csv
import json
import shutil
import subprocess

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sensedrift.core.errors import SensedriftError
from sensedrift.core.export import tables
from sensedrift.core.table import Table

SCORES = Table(
    "50% & more", ("target", "change", "n"), [("Trieb_werk|*", -0.25, 3), ("[x]", None, 4)]
)


def test_json_and_parquet_give_back_the_same_rows(tmp_path):
    assert json.loads(tables.save(SCORES, tmp_path / "a.json").read_text()) == [*SCORES]
    assert pq.read_table(tables.save(SCORES, tmp_path / "a.PARQUET")).to_pylist() == [*SCORES]


def test_latex_and_markdown_escape_what_they_would_read_as_commands(tmp_path):
    latex = tables.save(SCORES, tmp_path / "a.tex").read_text().splitlines()
    assert r"Trieb\_werk\textbar{}{*} & $-$0.250 & 3 \\" in latex
    assert r"{[}x] & – & 4 \\" in latex
    assert r"\begin{tabular}{lrr}" in latex and r"\caption{50\% \& more.}" in latex
    markdown = tables.save(SCORES, tmp_path / "a.md").read_text().splitlines()
    assert markdown[3:5] == ["|---|--:|--:|", r"| Trieb\_werk\|\* | -0.250 | 3 |"]


def test_latex_keeps_dashes_and_quotes_and_gives_pdflatex_a_stand_in_for_old_letters(tmp_path):
    table = Table("α", ["text"], [["Waſſer uͤber -- ,,a`` δόξα"]])
    latex = tables.save(table, tmp_path / "a.tex").read_text().splitlines()
    assert r"Waſſer uͤber -{}- ,{},a\textasciigrave{}\textasciigrave{} δόξα \\" in latex
    assert {r"\standin{ſ}{s}%", r"\standin{ͤ}{\textsuperscript{e}}%"} <= {*latex}
    assert r"\caption{$\alpha$.}" in latex


WIDE = Table(
    "Uses",
    ["id", "text", *(f"score_{n}" for n in range(12))],
    [(f"use{n}", "Ein „Waſſer“ & 50% → ρ ≥ 汉 " * 9, *range(12)) for n in range(30)],
)


def test_latex_breaks_a_table_that_is_too_long_or_too_wide_for_a_page(tmp_path):
    latex = tables.save(WIDE, tmp_path / "a.tex").read_text()
    assert latex.count(r"\begin{longtable}") == 3 and latex.count(r"\linewidth") == 1
    heads = {line for line in latex.splitlines() if line.startswith("id &")}
    assert len(heads) == 3 and sum(head.count("&") for head in heads) == 13


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles_and_stays_on_the_page(tmp_path):
    for name, table in (("a", SCORES), ("b", WIDE)):
        tables.save(table, tmp_path / f"{name}.tex")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{array,booktabs,longtable}"
        r"\begin{document}\input{a}\input{b}\end{document}"
    )
    argv = ["pdflatex", "-draftmode", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(argv, cwd=tmp_path, capture_output=True, check=True)
    assert b"Overfull" not in done.stdout and b"too large" not in done.stdout


@given(st.text('=+-@ \t\r\n",aä', max_size=6), st.sampled_from([("csv", ","), ("tsv", "\t")]))
def test_a_spreadsheet_gets_no_formula_and_offsets_still_hold(tmp_path_factory, before, kind):
    row = (f"{before}mine", len(before), len(before) + 4, -1.5)
    path = tmp_path_factory.getbasetemp() / f"uses.{kind[0]}"
    tables.save(Table("", ("text", "start", "end", "x"), [row]), path, overwrite=True)
    with path.open(encoding="utf-8-sig", newline="") as file:
        (found,) = csv.DictReader(file, delimiter=kind[1])
    assert found["text"].lstrip()[0] not in "=+-@"
    assert found["text"][int(found["start"]) : int(found["end"])] == "mine"
    assert found["x"] == "-1.5"


def test_a_file_is_kept_unless_overwriting_is_asked_for_and_succeeds(tmp_path):
    path = tmp_path / "a.json"
    path.write_text("mine")
    with pytest.raises(SensedriftError, match="exists already"):
        tables.save(SCORES, path)
    with pytest.raises(UnicodeError):
        tables.save(Table("", ["a"], [["\ud800"]]), path, overwrite=True)
    with pytest.raises(SensedriftError, match=r"\.tsv, \.csv"):
        tables.save(SCORES, tmp_path / "a.xlsx")
    assert [*tmp_path.iterdir()] == [path] and path.read_text() == "mine"


def latex_of(table, tmp_path):
    return tables.save(table, tmp_path / "a.tex", overwrite=True).read_text()


def test_latex_marks_a_use_s_word_in_place_of_its_offsets(tmp_path):
    rows = [("5% of a gold_mine.", 8, 17, 1850), (None, None, None, 1851)]
    latex = latex_of(Table("", ("text", "start", "end", "year"), rows), tmp_path).splitlines()
    assert {r"text & year \\", r"5\% of a \textbf{gold\_mine}. & 1850 \\"} <= {*latex}


def test_a_caption_has_no_second_number_and_no_command(tmp_path):
    notes = ["It is not adapted. `sensedrift adapt` makes one. So be it.", "See `sensedrift runs`."]
    latex = latex_of(Table("Table 7: Runs", ["p"], [[0.0001]], notes), tmp_path)
    assert r"\caption{Runs. It is not adapted. So be it.}" in latex
    assert r"\textless{}0.001" in latex and r"\begin{table}" in latex


def test_each_part_of_a_wide_table_names_its_rows_and_has_values(tmp_path):
    columns = ["measure", "against", *(f"score_{n}" for n in range(6))]
    rows = [("balanced_accuracy", other, 1, 2, 3, 4, None, None) for other in ("a" * 15, "b")]
    latex = latex_of(Table("", columns, [(*row[:4], 3, *[None] * 3) for row in rows]), tmp_path)
    assert latex.count(r"\begin{table*}") == latex.count("measure & against &") == 1
    latex = latex_of(Table("", columns, rows), tmp_path)
    assert latex.count(r"\begin{table*}") == latex.count("measure & against &") == 2
