import pytest

import sensedrift


def tale(name, start=0, stop=4):
    return " ".join(f"On day {n} of {name} the gold mine had {n}0 men." for n in range(start, stop))


def table(*rows):
    return "year,text\n" + "".join(f"{year},{text}\n" for year, text in rows)


def years(study):
    return study.documents().column("year")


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


def test_a_copy_keeps_the_text_that_its_original_loses(imported, study):
    imported({"1850-a.txt": tale("May"), "1850-copy.txt": tale("May")})
    study.correct_documents("1850-a.txt", year=1851)
    imported({"1850-a.txt": "Quite new."})
    assert study.documents().select(["year", "tokens"]).rows == [(1850, 2), (1851, 44)]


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
