import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sensedrift.core.corpus.documents import GAP
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.corpus.formats.recognition import recognise
from sensedrift.core.corpus.tokens import tokens
from sensedrift.core.files.sources import walk
from tests.corpus_files import CCOHA, COHA, CONLLU, SAMPLES, VRT, tei, texts


def test_plain_text_loses_its_page_layout_and_keeps_a_compounds_hyphen(read):
    text = (
        "He had a pocket-book, and a remark-\nable one. The pocket-\n\n[150/0156]\nbook lay on\n"
        "the market-\nplace wall.\n\nChapter Two"
    )
    ((details, sentences),) = read("1790-Washington-1.txt", text)
    assert details.year == 1790
    assert texts(sentences) == [
        "He had a pocket-book, and a remarkable one.",
        "The pocket-book lay on the marketplace wall.",
        "Chapter Two",
    ]


def test_project_gutenbergs_header_and_licence_are_no_part_of_a_book(read):
    mark = "*** {} OF THE PROJECT GUTENBERG EBOOK MINES ***\n".format
    book = f"Release date: May.\n{mark('START')}\nThe gold mine.\n{mark('END')}\nThe licence.\n"
    ((_, sentences),) = read("Licence to dig 1850.txt", book * 2)
    assert texts(sentences) == ["The gold mine."] * 2


def test_the_format_is_told_in_the_encoding_that_is_given(read):
    ((_, sentences),) = read("a.txt", ("金。矿。\n" * 6).encode("gbk"), "zh", encoding="gbk")
    assert [sentence.text for sentence in sentences] == ["金。", "矿。"] * 6


def test_line_numbers_are_no_words(read):
    ((_, sentences),) = read("2005.txt", "".join(f"{n}\tA mine, it is\n" for n in range(30)))
    assert texts(sentences) == ["A mine, it is"] * 30


@pytest.mark.parametrize("name", ["a.jsonl", "a.parquet"])
@pytest.mark.parametrize(
    ("more", "year"),
    [
        ({"metadata": {"year": 1850}}, 1850),
        ({"meta": '{"year": 1850}'}, 1850),
        ({"date": None}, None),
    ],
)
def test_a_crawl_s_date_gives_way_to_a_record_s_own(read, name, more, year):
    import pyarrow as pa
    import pyarrow.parquet as pq

    record = {"text": [{"text": "One."}], "author": {"name": "Lee"}, "created": "2024", **more}
    pq.write_table(pa.Table.from_pylist([record]), parquet := pa.BufferOutputStream())
    content = json.dumps(record) if name == "a.jsonl" else parquet.getvalue().to_pybytes()
    ((details, sentences),) = read(name, content)
    assert (details.year, details.author, texts(sentences)) == (year, "Lee", ["One."])


def test_conllu_prefers_the_date_of_creation(read):
    ((details, (sentence,)),) = read("a.txt", CONLLU)
    assert (details.year, details.author, sentence.text) == (
        1981,
        "A. Writer",
        "The mine's shafts.",
    )


def test_vrt_is_dated_by_its_elements_and_may_lack_lemmas(read):
    (first, (sentence,)), (second, _) = read("a.txt", VRT)
    assert (first.year, first.genre, second.year) == (1999, "news", 2010)
    assert sentence.text == "Gold mines & banks"
    assert tokens(sentence)[1][4:] == ("", "NNS")


def test_coha_drops_its_padding_and_marks_its_gaps(read):
    ((details, sentences),) = read("fic_1817_8554.txt", COHA.encode("cp1252"))
    assert (details.year, details.genre) == (1817, "fic")
    assert texts(sentences) == ["The gold-mines of", GAP.text, "café .", "End"]


def test_ccoha_with_id_columns_ends_sentences_only_where_it_says(read):
    ((_, sentences),) = read("nf_1990_1.txt", CCOHA)
    assert texts(sentences) == ["Mr. Lee", "Go"]


@pytest.mark.parametrize("row", ["mines,mine,nn2", "mines; mine; nn2", '"mines"\t"mine"\t"nn2"'])
def test_coha_saved_by_a_spreadsheet_is_refused_and_not_read_as_prose(read, row):
    assert read("fic_1900_1.txt", f"{row}\n" * 5) == []
    assert "as it was distributed" in read.problem


def test_a_title_and_column_names_above_coha_are_no_text(read):
    rows = "The\tthe\tat\nmines\tmine\tnn2\n" * 3
    titled = read("fic_1900_1.txt", f"My export\n\nWord\tLemma\tPoS\n{rows}")
    assert titled == read("fic_1900_1.txt", rows) != []
    assert read("fic_1900_1.txt", f"lemma\tword\tpos\n{rows}") == []
    assert "another order" in read.problem


def test_the_text_edition_of_coha_has_gaps_too(read):
    text = "@@12\n\nThe gold " + "@ " * 10 + "mine was deep . <p> Next one ."
    ((_, sentences),) = read("mag_1900_12.txt", text)
    assert texts(sentences) == ["The gold", GAP.text, "mine was deep .", "Next one ."]


def test_semeval_lines_are_lemmas_with_a_grouping_and_no_year(read):
    ((details, sentences),) = read("corpus1.txt", "the plane_nn be flat\nmines be deep\n")
    assert (details.year, details.grouping) == (None, "corpus1")
    assert tokens(sentences[1])[0].lemma == "mines"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'My corpus\n\nDate;Text;Author\n03.05.1850;"One; two.";Ann\n;;\n'),
        ("a.tsv", "YEAR\ttext\tauthor\r\n1850.0\tOne; two.\tAnn\r\n"),
        ("a.json", '[\n {"text": "One; two.", "year": "1850", "author": "Ann"}\n]'),
        ("a.jsonl", json.dumps({"text": "One; two.", "meta": {"year": 1850, "author": "Ann"}})),
    ],
)
def test_tables_are_read_as_people_save_them(read, name, content):
    ((details, sentences),) = read(name, content)
    assert (details.year, details.author, texts(sentences)) == (1850, "Ann", ["One; two."])


def test_parquet_columns_can_be_named(read, tmp_path):
    import pyarrow as pa
    import pyarrow.parquet as pq

    pq.write_table(pa.table({"when": [1850], "speech": ["One."]}), tmp_path / "b.parquet")
    data = (tmp_path / "b.parquet").read_bytes()
    assert read("a.parquet", data) == [] and "--text-column" in read.problem
    ((details, _),) = read("a.parquet", data, text_column="speech", year_column="when")
    assert details.year == 1850
    pq.write_table(pa.table({"text": ["a" * (2**24 + 1)]}), tmp_path / "b.parquet")
    assert read("a.parquet", (tmp_path / "b.parquet").read_bytes()) == []
    assert "past the limit" in read.problem


def test_too_many_tags_and_an_endless_conllu_sentence_are_refused(read, monkeypatch):
    monkeypatch.setattr("sensedrift.core.corpus.formats.xml.MOST_TAGS", 9)
    monkeypatch.setattr("sensedrift.core.corpus.formats.conllu.MOST_SENTENCE_ROWS", 9)
    read("a.xml", f"<TEI><text>{'<lb/>a' * 6}</text></TEI>")
    assert "limit of 9 tags" in read.problem
    read("a.conllu", ("1\ta" + "\t_" * 8 + "\n") * 10)
    assert "line 10: a sentence is past the limit" in read.problem


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_a_damaged_file_gives_sound_sentences_or_a_message(read, name, data):
    content = SAMPLES[name].encode()
    junk = st.sampled_from([b"", b"\t", b"\n", b"\0", b'"', b"<", b">", b"-", b" ", b"\xff", b"@"])
    for _ in range(data.draw(st.integers(1, 4))):
        at = data.draw(st.integers(0, len(content)))
        content = content[:at] + data.draw(junk) + content[at + data.draw(st.integers(0, 12)) :]
    found = read(name, content, "de" if name.endswith("xml") else "en")
    assert found or name in read.problem
    for sentence in (sentence for _, sentences in found for sentence in sentences):
        assert all(sentence.text[t.start : t.end] == t.form for t in tokens(sentence))
        assert sentence.text == " ".join(sentence.text.split()) != ""


def test_the_real_samples_are_recognised(real_data):
    for source in walk([real_data / "formats"]):
        folder = source.name.parts[1]
        assert recognise(source, Options("en")) == {"semeval": "lines"}.get(folder, folder)


@pytest.mark.parametrize(
    ("name", "content", "year", "author"),
    [
        (
            "a.xml",
            tei('<date type="firstPublication">1852-1853</date><date>1996</date>', "A."),
            None,
            None,
        ),
        ("a.xml", tei('<date notAfter="1800"/>', "A."), None, None),
        ("a.csv", "year,date_created,text\n1850,2021-03-04,A.\n", 1850, None),
        ("a.csv", "year,date,author,lang,text\nNA,1850-01-02,NA,NA,A.\n", 1850, None),
        ("a.jsonl", '{"date": "1850-02-03", "edition": {"year": 1998}, "text": "A."}', 1850, None),
        ("a.jsonl", '{"created": "2023-04-01", "meta": {"year": 1850}, "text": "A."}', 1850, None),
        ("a.csv", "Letters\nyear,text,1\n1850,A.,x\n", 1850, None),
        ("a.jsonl", '{"authors": ["Lee", "Ray"], "text": null, "body": ["A."]}', None, "Lee; Ray"),
    ],
)
def test_details_are_never_taken_from_the_wrong_field(read, name, content, year, author):
    [(details, sentences)] = read(name, content)
    assert (details.year, details.author, texts(sentences)) == (year, author, ["A."])


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("a.xml", tei("", 'A high<pb break="no"/>\n<lb break="no"/>way.'), "A highway."),
        ("a.xml", tei("", "<w>A</w><w>gold</w><w>mine</w><pc>.</pc>"), "A gold mine."),
        ("a.xml", tei("", "A <hi><w>a</w></hi> <hi><w>b</w></hi> high<pb/>way."), "A a b highway."),
        ("a.txt", "Her son-\nin-law is a man-of-\nwar.", "Her son-in-law is a man-of-war."),
    ],
)
def test_words_are_neither_broken_nor_glued(read, name, content, text):
    assert texts(read(name, content)[0][1]) == [text]
