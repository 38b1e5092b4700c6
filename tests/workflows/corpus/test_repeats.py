"""Documents that several files hold, or that move between files."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sensedrift
from sensedrift.core.corpus import planning
from tests.tales import table, tale, years


def test_a_copy_keeps_the_text_that_its_original_loses(imported, study):
    imported({"1850-a.txt": tale("May"), "1850-copy.txt": tale("May")})
    study.correct_documents("1850-a.txt", year=1851)
    imported({"1850-a.txt": "Quite new."})
    assert study.documents().select(["year", "tokens"]).rows == [(1850, 2), (1851, 44)]


@pytest.mark.parametrize("edited", [".", "a.csv"])
def test_a_row_stays_while_another_file_holds_it(imported, study, folder, edited):
    may, june, july = (1850, tale("May")), (1851, tale("June")), (1852, tale("July"))
    imported({"a.csv": table(may, june), "b.csv": table(may, july)})
    study.leave_out(study.documents().column("id")[0])
    (folder / "a.csv").write_text(table(june))
    for path in edited, ".":
        study.import_corpus(folder / path, name="novels")
        assert years(study) == [1850, 1851, 1852]
        assert study.documents().column("status") == ["left out", None, None]
    imported({"b.csv": table(july)})
    assert years(study) == [1851, 1852]


def test_a_row_that_moves_to_a_later_file_keeps_its_corrections(imported, study, monkeypatch):
    monkeypatch.setattr(planning, "shards", lambda files: [[file] for file in files])
    may, june, july = (1850, tale("May")), (1851, tale("June")), (1852, tale("July"))
    imported({"a.csv": table(may, june), "b.csv": table(july)})
    study.correct_documents(study.documents().column("id")[0], year=1849)
    imported({"a.csv": table(june), "b.csv": table(may, july)})
    assert years(study) == [1849, 1851, 1852]


def test_a_shared_row_keeps_its_corrections_while_the_other_file_is_unreadable(imported, study):
    may, june, july = (1850, tale("May")), (1851, tale("June")), (1852, tale("July"))
    imported({"a.csv": table(may, june), "b.csv": table(may, july)})
    study.correct_documents(study.documents().column("id")[0], year=1849)
    assert imported({"a.csv": table(june), "b.csv": table(may, july) + "1,2,3\n"}).problems
    imported({"b.csv": table(may, july)})
    assert years(study) == [1849, 1851, 1852]


@pytest.mark.parametrize("steps", ["a b", "b a", "ab"])
@pytest.mark.parametrize("first", "ab")
def test_a_typo_that_is_mended_in_two_files_keeps_all_work(imported, study, first, steps):
    typed = table((1850, tale("May") + " Teh end."))
    files = {"a": typed + f"1851,{tale('June', 0, 1)}\n", "b": typed + "1852,It rained.\n"}
    for names in first, "ab":
        imported({f"{name}.csv": files[name] for name in names})
    study.add_targets("gold mine")
    study.correct_documents(study.documents().column("id")[0], year=1849)
    uses = study.uses("gold mine").column("id")
    study.bookmark("gold mine", uses[0])
    study.exclude("gold mine", uses=uses[1])
    for names in steps.split():
        imported({f"{name}.csv": files[name].replace("Teh", "The") for name in names})
    assert years(study) == [1849, 1851, 1852]
    assert study.bookmarks().column("text") == [tale("May", 0, 1)]
    assert len(study.uses("gold mine")) == 4


def test_judgments_follow_a_work_that_is_mended_after_its_copy(imported, study):
    text = tale("May", 0, 40) + " Teh end."
    imported({"1850-a.txt": text, "1850-b.txt": text, "1950.txt": "He had a gold mine."})
    study.add_targets("gold mine")
    study.graph_sample(pairs=5)
    for name in "1850-b.txt", "1850-a.txt":
        imported({name: text.replace("Teh", "The")})
    assert years(study) == [1850, 1950]
    assert len(study.uses("gold mine")) == 41


def test_a_shared_row_takes_the_details_of_the_file_that_keeps_it(imported, study):
    def by(author, *months):
        return "year,author,text\n" + "".join(f"1850,{author},{tale(m)}\n" for m in months)

    imported({"a.csv": by("Lee", "May", "June"), "b.csv": by("Kim", "May")})
    done = imported({"a.csv": by("Lee", "June")})
    assert sorted(study.documents().column("author")) == ["Kim", "Lee"]
    assert (done.unchanged_files, done.known) == (0, 2)


ROWS = st.dictionaries(st.integers(0, 3), st.integers(0, 1))
"""A file: by row, the version of its last sentence."""


@settings(max_examples=15)
@given(st.lists(st.dictionaries(st.sampled_from("abc"), ROWS, min_size=1), min_size=2, max_size=4))
def test_after_any_edits_of_tables_each_of_their_rows_counts_once(tmp_path_factory, steps):
    folder, files = tmp_path_factory.mktemp("tables"), {}
    study = sensedrift.open(tmp_path_factory.mktemp("store") / "s.duckdb")
    for step in steps:
        for name, rows in step.items():
            own = (1800, tale(name, 0, 20))  # So much stays that each change is an edit.
            shared = [(1850 + n, tale(n) + " The end." * version) for n, version in rows.items()]
            (folder / f"{name}.csv").write_text(table(own, *shared))
        files |= step
        study.import_corpus(folder, language="en")
        held = {row for rows in files.values() for row in rows.items()}
        expected = [(1800, 220)] * len(files) + [
            (1850 + n, 44 + 2 * version) for n, version in held
        ]
        assert sorted(zip(years(study), study.documents().column("tokens"), strict=True)) == sorted(
            expected
        )


def test_a_table_loses_a_row_although_its_others_are_another_file_s(imported, study):
    rows = [(year, tale(year)) for year in range(1850, 1854)]
    imported({"a.csv": table(*rows[:3]), "b.csv": table(*rows)})
    imported({"b.csv": table(*rows[:3])})
    assert years(study) == [1850, 1851, 1852]


def test_a_deleted_copy_does_not_keep_the_text_of_its_edited_original(imported, study, folder):
    imported({"1850-a.txt": tale("May"), "1850-copy.txt": tale("May")})
    (folder / "1850-copy.txt").unlink()
    imported({"1850-a.txt": tale("May", stop=5)})
    assert study.documents().column("tokens") == [55]


def mended(month):
    return tale(month) + " The end."


@pytest.mark.parametrize("annotated", [False, True])
@pytest.mark.parametrize("order", ["ab", "ba"])
def test_work_follows_a_row_that_one_file_mends_and_the_other_drops(
    imported, study, order, annotated
):
    own = {name: (1950, tale(name, 0, 9)) for name in "ab"}
    imported({f"{n}.csv": table((1850, tale("May")), (1851, tale("June")), own[n]) for n in "ab"})
    study.add_targets("gold mine")
    if annotated:
        study.graph_sample(pairs=60)
    (may, june, *_), uses = study.documents().column("id"), study.uses("gold mine").column("id")
    study.correct_documents(may, year=1849)
    study.leave_out(june)
    study.bookmark("gold mine", uses[0])
    study.exclude("gold mine", uses=uses[1])
    first, second = order
    imported({f"{first}.csv": table((1850, mended("May")), (1851, mended("June")), own[first])})
    imported({f"{second}.csv": table(own[second])})
    assert study.documents().column("status") == ["corrected", "left out", None, None]
    assert study.uses("gold mine").column("year") == [1849] * 3 + [1950] * 18
    assert study.bookmarks().column("text") == [tale("May", 0, 1)]


def test_a_row_that_was_left_out_beside_its_edit_does_not_take_that_along(imported, study):
    files = {f"{name}.csv": [(1950, tale(name))] for name in "ab"}
    imported({name: table((1850, tale("May")), *own) for name, own in files.items()})
    stale = study.documents().column("id")[0]
    imported({"b.csv": table((1850, mended("May")), *files["b.csv"])})
    study.leave_out(stale)
    imported({"a.csv": table((1850, mended("May")), *files["a.csv"])})
    assert study.documents().column("status") == [None] * 3


@pytest.mark.parametrize("steps", ["ab", "a b"])
@pytest.mark.parametrize("first", "ab")
@pytest.mark.parametrize("batched", [True, False])
def test_a_row_that_is_moved_and_mended_keeps_its_corrections(
    imported, study, monkeypatch, batched, first, steps
):
    if not batched:
        monkeypatch.setattr(planning, "shards", lambda files: [[file] for file in files])
    june, july = (1851, tale("June")), (1852, tale("July"))
    name = dict(zip(first + "ab".replace(first, ""), ["a.csv", "b.csv"], strict=True))
    imported({name["a"]: table((1850, tale("May")), june), name["b"]: table(july)})
    study.correct_documents(study.documents().column("id")[0], year=1849)
    now = {"a": table(june), "b": table((1850, mended("May")), july)}
    for files in steps.split():
        imported({name[file]: now[file] for file in files})
    assert years(study) == [1849, 1851, 1852]


def test_a_row_that_came_back_mended_inherits_only_once(imported, study):
    june = (1851, tale("June"))
    imported({"a.csv": table((1850, tale("May")), june)})
    study.leave_out(study.documents().column("id")[0])
    imported({"a.csv": table(june)})
    imported({"a.csv": table((1850, mended("May")), june)})
    assert study.documents().column("status") == ["left out", None]
    study.leave_out(study.documents().column("id")[0], undo=True)
    imported({"a.csv": table((1850, mended("May") + " The end."), june)})
    assert study.documents().column("status") == [None, None]


def test_a_reprint_of_a_deleted_row_inherits_nothing(imported, study):
    june = (1851, tale("June"))
    imported({"a.csv": table((1850, tale("May")), june)})
    study.correct_documents(study.documents().column("id")[0], year=1849)
    imported({"a.csv": table(june)})
    imported({"a.csv": table(june, (1920, mended("May")))})
    assert years(study) == [1851, 1920]
