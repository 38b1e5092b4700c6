"""Files whose header or lemmas are corrected, while their words stay."""

import pytest


def tei(author="Anon", lemma="saw"):
    words = [("She", "she"), ("saw", lemma), ("the", "the"), ("gold", "gold"), ("mine", "mine")]
    sentence = " ".join(f'<w lemma="{base}">{form}</w>' for form, base in words)
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>'
        f"<title>The Mine</title><author>{author}</author></titleStmt><sourceDesc><bibl>"
        "<date>1850</date></bibl></sourceDesc></fileDesc></teiHeader>"
        f"<text><body><p><s>{sentence}</s><s>{sentence} <w>again</w></s></p></body></text></TEI>"
    )


def authors(study):
    return study.documents().column("author")


@pytest.mark.parametrize("name", ["a.xml", "renamed.xml"])
@pytest.mark.parametrize("lemma", ["saw", "see"])
def test_a_corrected_header_is_taken(imported, study, folder, name, lemma):
    imported({"a.xml": tei()})
    (folder / "a.xml").unlink()
    imported({name: tei("Jane Lee", lemma)})
    assert authors(study) == ["Jane Lee"]


def test_a_copy_does_not_overrule_the_file_that_holds_the_text(imported, study):
    imported({"a.xml": tei()})
    imported({"b.xml": tei("Jane Lee", "see")})
    assert authors(study) == ["Anon"]
    assert len(study.concordance("see", lemma=True)) == 0


@pytest.mark.parametrize("lemma", ["saw", "see"])
def test_a_table_overrules_a_header_that_is_read_without_it(imported, study, tmp_path, lemma):
    (listing := tmp_path / "works.csv").write_text("file,author\na.xml,Kim Roe\n")
    imported({"a.xml": tei()}, metadata=listing)
    imported({"a.xml": tei(lemma=lemma).replace("The Mine", "The Old Mine")})
    assert study.documents().select(["title", "author"]).rows == [("The Old Mine", "Kim Roe")]


@pytest.mark.parametrize("judged", [False, True])
def test_corrected_lemmas_are_taken_and_all_work_stays(imported, study, judged):
    imported({"a.xml": tei(), "1950.txt": "A gold mine of facts."})
    study.add_targets("gold mine")
    study.correct_documents("a.xml", author="Kim Roe")
    names = study.uses("gold mine").column("id")
    study.bookmark("gold mine", names[0])
    if judged:
        study.graph_sample(pairs=3)
    study.exclude("gold mine", uses=names[1])
    assert len(imported({"a.xml": tei(lemma="see") + "\n"}).replaced) == 1
    assert len(study.concordance("see", lemma=True)) == 2
    assert study.uses("gold mine").column("id") == [names[0], names[2]]
    assert study.bookmarks().select(["id", "author"]).rows == [(names[0], "Kim Roe")]
    assert imported({"a.xml": tei(lemma="see") + "\n\n"}).replaced == []


@pytest.mark.parametrize("year", ["1850", "1950"])
@pytest.mark.parametrize("lemma", ["saw", "see"])
def test_a_header_gives_all_but_the_details_that_the_user_has_set(imported, study, year, lemma):
    imported({"a.xml": tei()})
    study.correct_documents("a.xml", author="Kim Roe")
    study.correct_documents("a.xml", genre="novel")
    for title in ("The Old Mine", "The Deep Mine"):
        imported({"a.xml": tei("Lee", lemma).replace("1850", year).replace("The Mine", title)})
        found = study.documents().select(["year", "title", "author", "genre"])
        assert found.rows == [(int(year), title, "Kim Roe", "novel")]


def test_a_table_dates_a_document_whose_author_the_user_has_set(imported, study):
    imported({"a.txt": "A gold mine.", "meta.csv": "file,year,author\na.txt,1850,Lee\n"})
    study.correct_documents("a.txt", author="")
    imported({"meta.csv": "file,year,author\na.txt,1950,Lee\n"})
    assert study.documents().select(["year", "author"]).rows == [(1950, None)]
