import pytest

from sensedrift.core.corpus import planning, reading
from sensedrift.core.errors import SensedriftError
from sensedrift.core.senses.edits import Edit
from sensedrift.store import edits

FILES = {"1850-a.txt": "The gold mine was deep.", "1950-b.txt": "Two gold mines closed. So."}


def test_the_summary_names_undated_and_unreadable_files(imported, study):
    done = imported(
        FILES | {"notes.txt": "A gold mine.", "1860.xml": "<TEI><text>", "1870.pdf": "x"}
    )
    assert (done.documents, done.tokens) == (3, 13)
    unread, _, undated = str(done).partition("Undated")
    assert "1860.xml" in unread and "1870.pdf" in unread and "notes.txt" in undated
    assert study.documents().column("year") == [None, 1850, 1950]


def test_nothing_is_added_twice(imported, study, folder, tmp_path):
    imported(FILES)
    assert study.import_corpus(folder).unchanged_files == 2
    moved = folder.rename(tmp_path / "elsewhere")
    again = study.import_corpus(moved, name="novels")
    assert (again.documents, again.known) == (0, 2)
    assert study.add_targets("gold mine").column("uses") == [2]


def test_later_files_bring_uses_to_existing_targets(imported, study, written):
    imported(FILES)
    study.add_targets("gold mine")
    imported({"1960.txt": "A goldmine."})
    assert written("gold mine") == ["gold mine", "gold mines", "goldmine"]


def test_an_edited_file_replaces_its_earlier_text_and_keeps_its_correction(
    imported, study, written
):
    imported(FILES)
    study.add_targets("gold mine")
    study.correct_documents("1850-a.txt", year=1851)
    done = imported({"1850-a.txt": "The gold-mine was very deep."})
    assert len(done.replaced) == 1
    assert study.documents().column("year") == [1851, 1950]
    assert written("gold mine") == ["gold-mine", "gold mines"]


STORY = (
    "A gold mine lay in the hils of the north. It rained. We left the gold mine. Then it snowed."
)


def test_work_on_a_use_follows_it_through_an_edit_of_its_file(imported, study, store):
    imported({"1850.txt": f"{STORY} No gold mine!"})
    study.add_targets("gold mine")
    uses = {use["text"][:2]: use for use in study.uses("gold mine")}
    study.bookmark("gold mine", uses["A "]["id"], note="look")
    study.exclude("gold mine", uses=uses["No"]["id"])
    study.correct_documents("1850.txt", title="North")
    with store.write() as db:
        ((target, left),) = db.execute("SELECT target_id, id FROM uses WHERE start = 12").fetchall()
        edits.add(db, target, Edit("rename", [[left, 7]], "shaft"))
    imported({"1850.txt": f"A preface. {STORY.replace('hils', 'hills')} No gold mine!"})
    (mark,) = study.bookmarks()
    assert (mark["note"], mark["title"], mark["text"][-19:]) == (
        "look",
        "North",
        "hills of the north.",
    )
    assert len(study.uses("gold mine")) == 2
    assert study.excluded("gold mine").column("text") == ["No gold mine!"]
    with store.read() as db:
        (left,) = db.execute("SELECT id FROM uses WHERE start = 12").fetchone()
        assert edits.of_target(db, target)[0].groups == [[left, 7]]


def test_an_edited_file_keeps_what_a_table_said_about_it(imported, study, tmp_path):
    (tmp_path / "meta.csv").write_text("file,year,author\n1850-a,1849,Ann\n1950-bb,1951,Bo\n")
    done = imported(FILES, metadata=tmp_path / "meta.csv")
    assert "Files with no row: 1950-b.txt.\nRows that name no file: 1950-bb." in str(done)
    imported({"1850-a.txt": "Quite new."})
    assert study.documents().select(["year", "author"]).rows == [(1849, "Ann"), (1950, None)]


def test_a_file_that_is_renamed_to_correct_its_year_counts_once(imported, study, folder):
    imported({"1850.txt": STORY})
    study.add_targets("gold mine")
    study.bookmark("gold mine", study.uses("gold mine").column("id")[0])
    for old, new in ("1850", "1950"), ("1950", "1850"):
        (folder / f"{old}.txt").rename(folder / f"{new}.txt")
        assert len(study.import_corpus(folder).replaced) == 1
        assert study.uses("gold mine").column("year") == [int(new)] * 2
        assert study.bookmarks().column("year") == [int(new)]


def test_an_edit_after_a_move_replaces_and_an_edited_copy_is_named(imported, study, folder):
    table = "year,text\n1860,One.\n1861,Two.\n1862,Three.\n"
    imported({"1850.txt": STORY, "1950.txt": "Another.", "t.csv": table})
    moved = folder.rename(folder.with_name("moved"))
    (moved / "1850.txt").write_text(f"{STORY} The end.")
    (moved / "1950.txt").write_text("Unrelated.")
    (moved / "t.csv").write_text(table.replace("1862", "1863"))
    assert len(study.import_corpus(moved, name="novels").replaced) == 2
    assert study.documents().column("year") == [1850, 1860, 1861, 1863, 1950, 1950]
    (copy := moved.with_name("1850.txt")).write_text(STORY.replace("rained", "poured"))
    done = study.import_corpus(copy, name="novels")
    assert (done.replaced, done.repeats) == ([], [f"{copy}, like {moved / '1850.txt'}"])


def test_rows_that_move_to_another_table_stay(imported, study):
    imported({"b.csv": "year,text\n1850,One.\n1860,Two.\n"})
    imported({"a.csv": "year,text\n1860,Two.\n", "b.csv": "year,text\n1850,One.\n"})
    assert study.documents().column("year") == [1850, 1860]


def test_a_corrected_table_replaces_its_rows_and_a_new_batch_adds_to_them(imported, study):
    imported({"t.csv": "year,text\n1850,One.\n1860,Two.\n"})
    imported({"t.csv": "year,text\n1850,One.\n1861,Two.\n\n"})
    assert study.documents().column("year") == [1850, 1861]
    imported({"t.csv": "year,text\n1950,Three.\n"})
    assert study.documents().column("year") == [1850, 1861, 1950]


def test_an_author_corrected_in_a_table_is_corrected_in_the_store(imported, study):
    imported({"t.csv": "year,by,author,text\n1850,Ann Lee,Le,One.\n"})
    imported({"t.csv": "year,by,author,text\n1850,Ann Lee,Lee,One.\n"})
    assert study.documents().column("author") == ["Lee"]
    imported({}, author_column="by")
    assert study.documents().column("author") == ["Ann Lee"]


def test_unpunctuated_files_that_a_table_dates_make_no_eras_of_their_own(study, folder):
    for name in ("a", "b"):
        (folder / f"{name}.txt").write_text(f"the {name} of a poem\n" * 6)
    (folder / "meta.csv").write_text("file,year\na,1850\nb,1950\n")
    study.import_corpus(folder, language="en")
    assert (study.documents().column("year"), len(study.eras())) == ([1850, 1950], 0)


@pytest.fixture
def import_until(study, folder, monkeypatch):
    """Four files of five tokens, read one at a time, and interrupted after so many tokens."""
    for year in range(1850, 1854):
        (folder / f"{year}.txt").write_text(f"A gold mine of {year}.")
    monkeypatch.setattr(planning, "shards", lambda files: ([file] for file in files))
    monkeypatch.setattr("sensedrift.workflows.corpus.importing.map_shards", map)

    def import_until(tokens):
        def stop(stage, done, total):
            if f"{tokens} tokens" in stage:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            study.import_corpus(folder, language="en", progress=stop)

    return import_until


def test_an_interrupted_import_resumes(study, folder, import_until):
    import_until(10)
    done = study.import_corpus(folder)
    assert (done.unchanged_files, done.documents) == (2, 2)
    assert study.add_targets("gold mine").column("uses") == [4]


def test_what_was_searched_goes_on_counting_while_an_import_resumes(study, folder, import_until):
    for _ in range(2):
        import_until(5)
        found = study.targets() if study.targets().rows else study.add_targets("gold mine")
        assert found.column("uses") == [1] and "has not finished" in found.notes[-1]
    study.import_corpus(folder)
    assert (study.targets().column("uses"), study.targets().notes) == ([4], [])


def test_a_large_file_is_streamed_through_worker_processes(study, folder, monkeypatch):
    monkeypatch.setattr(reading, "LARGE_FILE_CHARACTERS", 500)
    monkeypatch.setattr(reading, "BATCH_CHARACTERS", 900)
    rows = "".join(f"{year},The gold mine of {year}.\n" for year in range(1850, 1950))
    (folder / "t.csv").write_text(f"year,text\n{rows}")
    reported = []
    done = study.import_corpus(folder, language="en", progress=lambda *at: reported.append(at[1:]))
    assert done.documents == 100 and (1, 2) in reported
    study.add_targets("gold mine")
    assert all(str(use["year"]) in use["text"] for use in study.uses("gold mine"))
    assert len(study.uses("gold mine")) == 100


def test_a_metadata_table_overrules_names_and_may_come_later(imported, study):
    imported(FILES)
    assert (
        imported({"meta.csv": "File;Year;Speaker;Genre\n1850-a;1849;Ann;letter\n"}).corrected == 1
    )
    first = next(iter(study.documents()))
    assert (first["year"], first["author"], first["genre"]) == (1849, "Ann", "letter")


def test_an_author_in_another_letter_case_is_one_author(imported, study):
    imported({"t.csv": "year,author,text\n1850,Lee,A.\n1851,LEE,B.\n1852,Lee.,C.\n1853,Lee,D.\n"})
    assert set(study.documents().column("author")) == {"Lee"}


def test_the_language_is_never_silently_english(study, folder, store):
    (folder / "1850.txt").write_text("Ein Uhrwerk.")
    with pytest.raises(SensedriftError, match="no language"):
        study.import_corpus(folder)
    assert not store.exists


def test_the_files_own_language_comes_first(study, folder):
    (folder / "t.csv").write_text("year,lang,text\n1850,deu,Ein Uhrwerk.\n")
    done = study.import_corpus(folder, language="en")
    assert done.language == "de" and "overrules --lang" in str(done)


def test_an_import_that_reads_nothing_leaves_no_store(study, folder, store):
    (folder / "t.csv").write_text("year,text\n1850,One, two.\n")
    with pytest.raises(SensedriftError, match=r"t\.csv, line 2"):
        study.import_corpus(folder, language="en")
    assert not store.exists


def test_semeval_corpora_become_eras_and_tagged_targets_are_found(study, folder, written):
    (folder / "corpus1.txt").write_text("a plane_nn be flat\nto plane a board\n")
    (folder / "corpus2.txt").write_text("the plane_nn fly\n")
    study.import_corpus(folder, language="en")
    assert study.add_targets("plane_nn").rows == [("plane_nn", None, None, 2, 1, 1)]
    assert written("plane_nn") == ["plane_nn", "plane_nn"]


def test_eras_documents_and_restrictions_change_counts_without_the_files(imported, study, folder):
    rows = ["1850,Ann,letter", "1855,Bo,novel", "1950,Cy,novel"]
    imported({"t.csv": "year,author,genre,text\n" + "".join(f"{r},A gold mine.\n" for r in rows)})
    study.add_targets("gold mine")
    (folder / "t.csv").unlink()

    def counts():
        return study.targets().rows[0][4:]

    assert study.set_eras(["a=1850-1852", "b=1853-1899", "c=1900-1999"]).column("tokens") == [3] * 3
    assert study.decades().rows == [(1850, 2, 6, 2, "a, b"), (1950, 1, 3, 1, "c")]
    study.restrict(genres=["NOVEL"])
    assert counts() == (0, 1, 1)
    study.restrict(authors=["ann", "cy"])
    assert counts() == (1, 0, 1)
    study.restrict()
    study.leave_out("Cy")
    study.correct_documents("Ann", year="1 May 1860")
    assert counts() == (0, 2, 0)
    with pytest.raises(SensedriftError, match="Choose from: "):
        study.restrict(genres=["poem"])


def test_a_removed_corpus_leaves_no_row_and_can_come_back(imported, study, store):
    imported(FILES)
    study.add_targets("gold mine")
    study.remove_dataset("novels")
    with store.read() as db:
        tables = db.execute("SELECT table_name FROM duckdb_tables()").fetchall()
        assert [t for (t,) in tables if db.execute(f"FROM {t}").fetchall()] == ["meta"]
    assert imported({}).documents == 2


def test_documents_are_searched_in_any_letter_case_and_a_cut_list_says_so(imported, study):
    imported({"t.csv": "year,author,text\n1850,Öz,One.\n1860,Lee,Two.\n1870,Öz,Three.\n"})
    assert study.documents("o\u0308Z").column("year") == [1850, 1870]
    first = study.documents(limit=2)
    assert (len(first), len(first.notes), len(study.documents(limit=3).notes)) == (2, 1, 0)


def test_the_command_line_runs_from_files_to_uses(cli, folder):
    for name, text in FILES.items():
        (folder / name).write_text(text)
    assert "added 2 documents" in cli("import", "corpus", folder, "--lang", "en").err
    assert cli("eras", "set", "early=1800-1899", "late=1900-1999").code == 0
    assert cli("targets", "add", "gold mine", "--format", "json").json[0]["n_late"] == 1
    for command, column, values in (
        ("datasets", "documents", [2]),
        ("documents", "year", [1850, 1950]),
        ("eras", "tokens", [5, 5]),
        ("targets", "head", ["mine"]),
        ("frequency gold-mine", "uses", [1, 1]),
    ):
        assert [row[column] for row in cli(*command.split(), "--format", "json").json] == values
    assert "«gold mines»" in cli("concordance", "gold mine", "--lemma", "--context", "1").out
    failed = cli("targets", "forms", "gold mime")
    assert failed.code == 1 and "Did you mean gold mine?" in failed.err
