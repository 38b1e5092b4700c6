import pytest

import sensedrift
from sensedrift.core.corpus import planning
from tests.tales import table, tale, years


def test_a_file_that_is_split_and_joined_again_counts_once(imported, study, folder):
    imported({"1850.txt": tale("May")})
    study.add_targets("gold mine")
    study.correct_documents("1850.txt", author="Lee")
    study.bookmark("gold mine", study.uses("gold mine").column("id")[3])
    parts = {"1850-a.txt": tale("May", 0, 2), "1850-b.txt": tale("May", 2)}
    for files in parts, {"1850-whole.txt": tale("May")}:
        for path in list(folder.iterdir()):
            path.unlink()
        assert len(imported(files).replaced) == 2
        assert study.uses("gold mine").column("author") == ["Lee"] * 4
        assert study.bookmarks().column("text") == [tale("May", 3)]


def test_another_edition_replaces_nothing_though_the_first_is_gone(imported, study, folder):
    imported({"1850.txt": tale("May")})
    (folder / "1850.txt").unlink()
    (reprint := folder.with_name("later") / "1920.txt").parent.mkdir()
    reprint.write_text(tale("May"))
    assert len(study.import_corpus(reprint, name="novels").repeats) == 1
    assert len(imported({"1930.txt": tale("May", stop=5)}).repeats) == 2
    assert years(study) == [1850, 1920, 1930]


def test_another_work_under_an_old_name_replaces_nothing(imported, study):
    imported({"1850.txt": tale("May", stop=30)})
    assert "1850.txt (earlier text 1)" in str(imported({"1850.txt": tale("June", stop=30)}))
    imported({"1850.txt": tale("June", stop=31)})
    assert sorted(study.documents().column("tokens")) == [330, 341]


def test_batches_under_one_name_outlast_an_overlap_and_a_correction(imported, study):
    rows = [(year, tale(year)) for year in range(1850, 1855)]
    imported({"t.csv": table(*rows[:3])})
    imported({"t.csv": table(*rows[2:])})
    study.correct_documents(study.documents().column("id")[4], year=1899)
    imported({"t.csv": table(*rows[2:4], (1854, tale(1854, stop=5)))})
    assert years(study) == [1850, 1851, 1852, 1853, 1899]


def test_an_edited_file_of_lines_replaces_its_text(imported, study):
    for lines in (6, 7):
        imported({"1850.txt": "".join(f"the gold mine be number {n}\n" for n in range(lines))})
    assert study.documents().column("tokens") == [42]


def test_an_interrupted_import_still_replaces_a_renamed_file(imported, study, folder):
    def stop(stage, done, total):
        if "so far" in stage:
            raise KeyboardInterrupt

    imported({"1850.txt": tale("May")})
    (folder / "1850.txt").unlink()
    with pytest.raises(KeyboardInterrupt):
        imported({"1850-may.txt": tale("May", stop=5)}, progress=stop)
    imported({})
    assert study.documents().column("tokens") == [55]


def test_a_sheet_comes_back_after_its_sentences_were_edited(imported, study, tmp_path):
    imported({"1850.txt": tale("May", stop=2), "1950.txt": "A gold mine of facts."})
    study.add_targets("gold mine")
    names = study.uses("gold mine").column("id")
    study.graph_sample(["gold mine"], pairs=3)
    imported({"1850.txt": "A preface. " + tale("May", stop=2).replace("men", "hands")})
    sheet = tmp_path / "kim.csv"
    sheet.write_text(f"identifier1,identifier2,judgment\n{names[0]},{names[2]},1\n")
    assert study.import_wug(sheet).judgments == 1
    imported({})
    uses = study.uses("gold mine")
    assert (uses.column("id"), uses.column("year")) == (names, [1850, 1850, 1950])
    assert uses.column("text")[0].endswith("hands.")


def test_work_on_a_removed_target_follows_an_edited_file(imported, study):
    imported({"1850.txt": tale("May")})
    study.add_targets("gold mine")
    names = study.uses("gold mine").column("id")
    study.bookmark("gold mine", names[3])
    study.exclude("gold mine", uses=names[0])
    study.remove_targets("gold mine")
    assert len(study.sql("FROM study_uses")) == len(study.bookmarks()) == 0
    imported({"1850.txt": tale("May", stop=5)})
    study.add_targets("gold mine")
    assert study.uses("gold mine").column("text") == [tale("May", n, n + 1) for n in range(1, 5)]
    assert study.bookmarks().column("text") == [tale("May", 3)]


def test_a_judged_sentence_counts_once_however_often_it_is_edited(imported, study):
    imported({"1850.txt": tale("May", stop=2), "1950.txt": "A gold mine of facts."})
    study.add_targets("gold mine")
    names = study.uses("gold mine").column("id")
    study.graph_sample("gold mine", pairs=3)
    for word in "hands", "lads", "folk":
        for files in {"1850.txt": tale("May", stop=2).replace("men", word)}, {"1900.txt": word}:
            imported(files)
            assert study.uses("gold mine").select(["id", "title"]).rows == [
                *zip(names, ["1850", "1850", "1950"], strict=True)
            ]
            assert study.uses("gold mine").column("text")[0].endswith(f"{word}.")


def test_exported_uses_find_their_corpus_in_another_store(imported, study, folder, tmp_path):
    imported({"1850.txt": tale("May", stop=2), "1950.txt": "A gold mine of facts."})
    study.add_targets("gold mine")
    study.graph_sample(["gold mine"], pairs=3)
    study.export_batch(tmp_path / "out")
    other = sensedrift.open(tmp_path / "other.duckdb")
    other.import_wug(tmp_path / "out", name="novels", language="en")
    other.import_corpus(folder)
    assert sorted(other.uses("gold mine").column("title")) == ["1850", "1850", "1950"]


def test_a_short_text_does_not_repeat_a_long_one_for_a_common_sentence(imported):
    imported({"1850.txt": "He said that it was so. " * 9 + tale("May")})
    assert imported({"1851.txt": "He said that it was so. " + tale("June")}).repeats == []


def test_a_corpus_with_corrections_is_removed_only_by_force(imported, study):
    imported({"1850.txt": "She sold the gold mine."})
    study.correct_documents("1850.txt", year=1777)
    with pytest.raises(sensedrift.SensedriftError, match=r"corrections of documents \(1\)"):
        study.remove_dataset("novels", corpus_only=True)
    assert study.documents().column("year") == [1777]


def test_a_batch_comes_back_whole_after_its_sentences_were_corrected(imported, study, tmp_path):
    texts = {"1850.txt": "She sodl the gold mine.", "1950.txt": "He had a gold mine."}
    imported(texts)
    study.add_targets("gold mine")
    study.graph_sample(pairs=1)
    study.export_batch(tmp_path / "batch")
    imported({"1850.txt": "She sold the gold mine."})
    sheet = tmp_path / "batch" / "gold mine_instances.csv"
    header, row = sheet.read_text().splitlines()
    sheet.write_text(f"{header}\tjudgment\tComments\n{row}\t4\tthe same\n")
    assert study.import_wug(tmp_path / "batch", annotator="kim").judgments == 1
    assert study.sql("SELECT comment FROM judgments").rows == [("the same",)]
    assert study.uses("gold mine").column("text")[0] == "She sold the gold mine."


def test_work_on_a_deleted_sentence_does_not_go_to_one_like_it(imported, study):
    imported({"1850.txt": tale("May")})
    study.add_targets("gold mine")
    first = study.uses("gold mine").column("id")[0]
    study.bookmark("gold mine", first, note="day 0")
    study.exclude("gold mine", uses=first)
    assert study.bookmarks().column("id") == [first]
    imported({"1850.txt": tale("May", 1)})
    assert len(study.uses("gold mine")) == 3
    assert study.bookmarks().column("text") == [None]
    study.remove_bookmark("gold mine")
    assert len(study.bookmarks()) == 0


@pytest.mark.parametrize(
    "again",
    [{"1850.txt": tale("May")}, {"1850.txt": tale("May", 0, 5)}, {"1850-b.txt": tale("May", 0, 2)}],
    ids=["undone", "typed again", "pasted into another file"],
)
def test_work_on_a_deleted_sentence_comes_back_with_it(imported, study, again):
    imported({"1850.txt": tale("May")})
    study.add_targets("gold mine")
    first, second = study.uses("gold mine").column("id")[:2]
    study.bookmark("gold mine", first, note="day 0")
    study.exclude("gold mine", uses=second)
    imported({"1850.txt": tale("May", 2)})
    imported({"1950.txt": tale("May", 0, 2)})
    assert (study.bookmarks().column("text"), len(study.excluded("gold mine"))) == ([None], 0)
    for files in again, {"1850-c.txt": tale("May", 0, 2) + " A copy."}:
        imported(files)
        assert study.bookmarks().select(["year", "text"]).rows == [(1850, tale("May", 0, 1))]
        assert study.excluded("gold mine").column("text") == [tale("May", 1, 2)]
    assert study.sql("FROM meta WHERE key LIKE 'lost %'").rows == []


def test_words_are_counted_as_in_a_fresh_import_after_edits(imported, study, folder, tmp_path):
    for last in range(4, 7):
        imported({"a.csv": table((1850, tale("May")), (1950, tale("June", 0, last)))})
    fresh = sensedrift.open(tmp_path / "fresh.duckdb")
    fresh.import_corpus(folder, language="en")
    query = "SELECT word_id, sum(count) FROM postings GROUP BY 1 ORDER BY 1"
    assert study.sql(query).rows == fresh.sql(query).rows
    assert study.add_targets("gold mine").column("uses") == [10]


def test_a_row_of_one_sentence_keeps_its_corrections_through_a_typo(imported, study):
    rows = [(1850 + n, tale(name, 0, 1)) for n, name in enumerate(["Wintr", "May", "a long Lent"])]
    imported({"a.csv": table(*rows)})
    study.correct_documents(study.documents().column("id")[0], year=1840)
    imported({"a.csv": table(*rows).replace("Wintr", "Winter")})
    assert years(study) == [1840, 1851, 1852]


def test_a_restriction_outlasts_another_spelling_of_an_author(imported, study):
    def by(author, *months):
        return "year,author,text\n" + "".join(f"1850,{author},{tale(m)}\n" for m in months)

    imported({"a.csv": by("Anon.", "May", "June")})
    study.restrict(authors=["Anon."])
    imported({"b.csv": by("Anon", "July", "March", "April")})
    assert study.documents().column("author") == ["Anon"] * 5
    assert study.add_targets("gold mine").column("uses") == [20]


def test_an_import_brings_back_no_grouping_that_was_left_out_of_the_eras(study, folder):
    def add(grouping, month):
        (folder / grouping).mkdir(exist_ok=True)
        (folder / grouping / f"{month}.txt").write_text(tale(month))
        study.import_corpus(folder, language="en", format="lines")

    for number, month in enumerate(["May", "June", "July"], 1):
        add(f"corpus{number}", month)
    study.set_eras("corpus1 corpus3")
    add("corpus1", "March")
    add("corpus4", "April")
    assert study.eras().column("era")[:3] == ["corpus1", "corpus3", "corpus4"]


def test_a_removed_target_keeps_its_parts_and_guards_its_data_set(imported, study):
    imported({"1850.txt": tale("May")})
    study.add_targets("gold mine")
    study.set_constituents("gold mine", "golden", "mine")
    study.bookmark("gold mine", study.uses("gold mine").column("id")[0])
    study.remove_targets("gold mine")
    assert study.add_targets("gold mine").column("modifier") == ["golden"]
    study.remove_targets("gold mine")
    with pytest.raises(sensedrift.SensedriftError, match="bookmarks"):
        study.remove_dataset("novels")
    study.remove_dataset("novels", force=True)
    assert study.sql("SELECT use_id FROM bookmarks UNION ALL SELECT id FROM uses").rows == []


def test_pairs_that_are_out_for_judging_outlast_the_corpus(planted, tmp_path):
    planted.graph_sample(["gold mine"], pairs=5)
    with pytest.raises(sensedrift.SensedriftError, match="put up for judging"):
        planted.remove_dataset("books")
    planted.remove_dataset("books", corpus_only=True)
    assert "5 pairs" in planted.export_batch(tmp_path / "batch")


def test_a_stopped_import_leaves_a_target_s_rates_as_they_were(imported, study):
    def stop(stage, done, total):
        if "so far" in stage:
            raise KeyboardInterrupt

    imported({"1850.txt": tale("May")})
    study.add_targets("gold mine")
    before = study.frequency("gold mine").rows
    with pytest.raises(KeyboardInterrupt):
        imported({"1851.txt": tale("June")}, progress=stop)
    assert study.frequency("gold mine").rows == before
    assert study.documents().column("status") == [None, "import unfinished"]
    imported({})
    assert study.frequency("gold mine").column("uses") == [8]


def test_an_import_stops_if_its_store_is_moved(imported, study, tmp_path):
    def move(stage, done, total):
        if stage.startswith("reading,"):
            study.store.path.rename(tmp_path / "moved.duckdb")

    imported({"1850.txt": tale("May")})
    with pytest.raises(sensedrift.SensedriftError, match="no store"):
        imported({"1851.txt": tale("June")}, progress=move)
    assert not study.store.exists


def test_a_new_row_that_only_begins_like_a_deleted_one_inherits_nothing(imported, study):
    kept = (1850, tale("May"))
    imported(
        {"a.csv": table(kept, (1860, "To the Editor. The gold mine has been flooded for weeks."))}
    )
    study.leave_out(study.documents().column("id")[1])
    imported({"a.csv": table(kept, (1955, "To the Editor. May I protest against parking meters?"))})
    assert study.documents().column("status") == [None, None]


def test_deleting_a_row_that_was_left_out_adds_no_use(imported, study):
    may, june = (1850, tale("May")), (1950, tale("June"))
    imported({"a.csv": table(may, june)})
    study.add_targets("gold mine")
    study.graph_sample(pairs=28)
    study.leave_out(study.documents().column("id")[0])
    imported({"a.csv": table(june)})
    assert study.uses("gold mine").column("year") == [1950] * 4
    assert study.sql("SELECT count(*) FROM uses").rows == [(8,)]


def test_senses_follow_their_sentences_into_an_edited_file(
    study, planted_corpus, folder, encoder, tiny_model
):
    def senses():
        return study.uses("gold mine").select(["text", "year", "sense"]).rows

    (path := folder / "books.csv").write_text(planted_corpus.read_text())
    study.import_corpus(path, language="en")
    study.set_eras("early=1800-1899 late=1900-1999")
    study.add_targets("gold mine")
    study.run(model=str(tiny_model), per_era=10, controls=0)
    study.assign()
    for edit in lambda: None, lambda: study.split_sense("gold mine", "A"):
        edit()
        before, scores = senses(), study.scores().select(["senses", "jsd", "verdict"]).rows
        path.write_text(path.read_text().replace(".\n", ". It rained.\n"))
        assert study.import_corpus(path).known == 0
        assert sorted(senses()) == sorted(before)
        assert study.scores().select(["senses", "jsd", "verdict"]).rows == scores
        assert study.scores().column("outdated") == [True]


def test_files_that_swap_their_names_set_nothing_apart(imported, study, monkeypatch):
    may, june = table((1850, tale("May"))), table((1851, tale("June")))
    monkeypatch.setattr(planning, "shards", lambda files: [[file] for file in files])
    imported({"a.csv": may, "b.csv": june})
    assert imported({"a.csv": june, "b.csv": may}).kept == []
    assert years(study) == [1850, 1851]


@pytest.mark.parametrize("other", [1850, 1950])
def test_a_judged_use_stays_in_its_work_when_another_has_the_same_sentence(imported, study, other):
    shared = tale("May", 0, 1)
    imported({"1950-b.txt": f"{shared} It snowed.", "1800.txt": "A gold mine of facts."})
    study.add_targets("gold mine")
    study.graph_sample(pairs=1)
    imported({f"{other}-a.txt": f"{shared} It rained."})
    before = {*study.uses("gold mine").select(["id", "title"]).rows}
    for weather in "hailed", "thawed":
        for files in {"1950-b.txt": f"{shared} It {weather}."}, {"1900.txt": weather}:
            imported(files)
            assert {*study.uses("gold mine").select(["id", "title"]).rows} == before
