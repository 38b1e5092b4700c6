import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sensedrift.core.corpus import reading
from sensedrift.core.corpus.documents import GAP, Details
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.corpus.formats.recognition import recognise
from sensedrift.core.corpus.tokens import in_modern_spelling, tokens
from sensedrift.core.files.sources import walk

TEI = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>Vom Uhrwerk</title>
<author><surname>Muster</surname><forename>Anna</forename></author></titleStmt>
<publicationStmt><date>2021</date></publicationStmt>
<sourceDesc><bibl><date type="publication">1951</date>
<date type="firstPublication">1774</date></bibl></sourceDesc></fileDesc>
<profileDesc><textClass><classCode scheme="#dwds1main">Belletristik</classCode></textClass>
</profileDesc></teiHeader>
<text><body><p>Ein Fuͤrſt-<lb/>
licher Gaſt kam<note>Im Mai.</note> zum Schau-<lb/><fw type="catch">ſpiel</fw><pb/>
<fw type="header">Erſtes Buch</fw>ſpiel.</p></body></text></TEI>"""
TEI_WORDS = """<TEI><text><s><w lemma="d" pos="ART">Das</w><w lemma="Murmeltier" pos="NN"
norm="Murmeltier">Murmelthier</w><w lemma="schlafen" pos="VVFIN" norm="schläft">ſchlaͤft</w><w
lemma="." pos="$.">.</w></s></text></TEI>"""
TCF = """<D-Spin xmlns="http://www.dspin.de/data"><TextCorpus lang="de"
xmlns="http://www.dspin.de/data/textcorpus"><tokens><token ID="w9">Die</token>
<token ID="wa">Thuͤren</token><token ID="wb">.</token></tokens>
<sentences><sentence tokenIDs="w9 wa wb"/></sentences>
<lemmas><lemma tokenIDs="wa">Tür</lemma></lemmas><POStags><tag tokenIDs="wa">NN</tag></POStags>
<orthography><correction tokenIDs="wa">Türen</correction></orthography></TextCorpus>
<MetaData><teiHeader><fileDesc><sourceDesc><date type="publication">1806</date></sourceDesc>
</fileDesc></teiHeader></MetaData></D-Spin>"""
CONLLU = """# newdoc id = a
# meta::dateCollected = 2020-01-01
# meta::dateCreated = 1981-01-20
# meta::author = A. Writer
1\tThe\tthe\tDET\tDT\t_\t2\tdet\t_\t_
2-3\tmine's\t_\t_\t_\t_\t_\t_\t_\t_
2\tmine\tmine\tNOUN\tNN\t_\t4\tnmod\t_\t_
3\t's\t's\tPART\tPOS\t_\t2\tcase\t_\t_
4\tshafts\tshaft\tNOUN\tNNS\t_\t0\troot\t_\tSpaceAfter=No
5\t.\t.\tPUNCT\t.\t_\t4\tpunct\t_\t_
"""
VRT = """<corpus>
<text date="1999-05-01" genre="news">
<s>
Gold\tNN
mines\tNNS
&amp;\tCC
banks\tNNS
</s>
</text>
<text date="2010-01-02">
<s>
More\tJJR
news\tNN
</s>
</text>
</corpus>"""
COHA = (
    "@@8554\t\t\r\nq!\tq!\tq!\r\nThe\tthe\tat\r\ngold-mines\tgold-mine\tnn2\r\nof\0\tof\t\r\n"
    + "@\t@\tii\r\n" * 10
    + "caf\xe9\tcaf\xe9\tnn1_jj\r\n.\t.\ty\r\n<p>\t<p>\tnull\r\nEnd\tend\tnn1\r\n"
)
CCOHA = "@@1\n" + "".join(
    f"1\t{n}\t{row}\n"
    for n, row in enumerate(
        ["Mr.\tmr.\tnnb", "Lee\t<nul>\tnp1", "<eos>\t<eos>\t<eos>", "Go\tgo\tvv0"]
    )
)
SAMPLES = {
    "a.xml": TEI,
    "w.xml": TEI_WORDS,
    "a.tcf.xml": TCF,
    "a.conllu": CONLLU,
    "a.vrt": VRT,
    "fic_1817_8554.txt": COHA,
    "fic_1990_1.txt": CCOHA,
    "corpus1.txt": "the plane_nn be flat\nmines be deep\n",
    "a.json": '[{"year": 1850, "text": "One."}]',
    "a.csv": 'year,text\n1850,"One, two."\n',
    "a.jsonl": '{"date": "1850-01-02", "text": "One."}\n',
    "1850.txt": "A gold-\nmine.\n\n[12/0018]\nTwo.",
}


@pytest.fixture
def read(tmp_path):
    """A file's documents as (details, sentences), and what stopped the reading."""

    def read(name, content, language="en", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        file = reading.File(walk([path])[0], Details(), "corpus1", True, 0)
        *found, ending = reading.items(file, Options(language, **options))
        read.problem = ending.problem
        return [(entry.details, document.sentences) for entry, document in found]

    return read


def texts(sentences):
    return [sentence.text for sentence in sentences]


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


def test_tei_takes_the_first_publication_and_joins_broken_words(read):
    ((details, sentences),) = read("werk_1951.xml", TEI, "de")
    assert details[:4] == (1774, "Vom Uhrwerk", "Muster, Anna", "Belletristik")
    assert texts(sentences) == ["Ein Fuͤrſtlicher Gaſt kam zum Schauſpiel.", "Im Mai."]


def test_tei_never_takes_a_year_from_the_file_name(read):
    ((details, _),) = read("werk_1951.xml", TEI_WORDS, "de")
    assert details.year is None


def test_tei_words_with_no_space_between_them_keep_their_annotation(read):
    ((_, (sentence,)),) = read("a.xml", TEI_WORDS, "de")
    assert sentence.text == "Das Murmelthier ſchlaͤft."
    assert in_modern_spelling(sentence, 4, 15).word == "Murmeltier"
    assert [token.lemma for token in tokens(sentence)] == ["d", "Murmeltier", "schlafen", "."]


def test_tcf_joins_its_layers_and_finds_a_date_after_the_text(read):
    ((details, (sentence,)),) = read("a.xml", TCF, "de")
    assert (details.year, details.language) == (1806, "de")
    assert tokens(sentence)[1][2:] == ("Thuͤren", "Türen", "Tür", "NN")


def tei_with(source="", profile="", body="<p>Text.</p>", after=""):
    return (
        f"<TEI><teiHeader><fileDesc><sourceDesc>{source}</sourceDesc></fileDesc><profileDesc>"
        f"{profile}</profileDesc></teiHeader>{after}<text><body>{body}</body></text></TEI>"
    )


def test_a_letter_has_the_year_and_the_author_of_its_sending(read):
    sent = '<correspAction type="sent"><persName>Lee</persName><date when="1859-11-24"/>'
    profile = f"<correspDesc>{sent}</correspAction></correspDesc>"
    ((details, _),) = read("a.xml", tei_with("<bibl><date>1991</date></bibl>", profile))
    assert (details.year, details.author) == (1859, "Lee")


@pytest.mark.parametrize(
    ("source", "after"),
    [
        ("<person><birth><date>1809</date></birth></person><date>1859</date>", ""),
        ("<acquisition><date>1948</date></acquisition><date>1859</date>", ""),
        ('<date type="access">2020</date><date>1859</date>', ""),
        (
            '<b type="digitalSource"><date type="written"/><date type="print" when="1859"/></b>',
            "",
        ),
        ("", '<standOff><listEvent><event type="premiere" when="1859"/></listEvent></standOff>'),
    ],
)
def test_of_a_header_s_dates_only_the_text_s_counts(read, source, after):
    ((details, _),) = read("a.xml", tei_with(source, after=after))
    assert details.year == 1859


def test_the_language_of_most_of_a_text_is_its_own(read):
    shares = '<language ident="la" usage="2"/><language ident="en" usage="98"/>'
    ((details, _),) = read("a.xml", tei_with(profile=f"<langUsage>{shares}</langUsage>"))
    assert details.language == "en"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<cit><quote>a mine</quote><bibl>Milton</bibl></cit>", ["a mine", "Milton"]),
        ("<listBibl><bibl>Gold</bibl><bibl>Mine</bibl></listBibl>", ["Gold", "Mine"]),
        (
            "<u><seg>It is</seg><seg>so it is</seg><vocal>Laughter</vocal></u>",
            ["It is", "so it is"],
        ),
        ("<p>A <app><rdg>gold</rdg><rdg>tin</rdg></app> mine</p>", ["A gold mine"]),
        ('<p>A mi<pc>-</pc><lb break="no"/>ne</p>', ["A mine"]),
    ],
)
def test_tei_elements_join_and_part_words_as_the_page_does(read, body, expected):
    ((_, sentences),) = read("a.xml", tei_with(body=body))
    assert texts(sentences) == expected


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


@pytest.mark.parametrize(
    ("doctype", "body"),
    [
        ('<!DOCTYPE TEI [<!ENTITY x SYSTEM "{}/other.txt">]>', "&x;"),
        ('<!DOCTYPE TEI SYSTEM "{}/other.dtd">', "&x;"),
        ('<!DOCTYPE TEI [<!ENTITY % d SYSTEM "{}/other.dtd"> %d;]>', "&x;"),
        ("", '<include xmlns="http://www.w3.org/2001/XInclude" href="{}/other.txt" parse="text"/>'),
    ],
)
def test_xml_reads_no_other_file(read, tmp_path, doctype, body):
    (tmp_path / "other.txt").write_text("PRIVATE")
    (tmp_path / "other.dtd").write_text('<!ENTITY x "PRIVATE">')
    content = f"{doctype}<TEI><text><p>A {body}</p></text></TEI>".format(tmp_path.as_uri())
    found = [texts(sentences) for _, sentences in read("a.xml", content)]
    assert found == [["A"]] or "cannot be read as XML" in read.problem
    assert "PRIVATE" not in f"{found} {read.problem}"


def test_a_dtd_that_is_only_named_and_ids_that_repeat_do_no_harm(read):
    paragraphs = '<p xml:id="a">One.</p><p xml:id="a">Two.</p>'
    ((_, sentences),) = read(
        "a.xml", f'<!DOCTYPE TEI SYSTEM "tei.dtd"><TEI><text>{paragraphs}</text></TEI>'
    )
    assert texts(sentences) == ["One.", "Two."]


def test_entities_that_multiply_and_deep_nesting_are_refused(read):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    laughs = f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{entities}]><TEI><text><p>&e9;</p></text></TEI>'
    for content in (laughs, f"<TEI><text>{'<hi>' * 300}x{'</hi>' * 300}</text></TEI>"):
        assert read("a.xml", content) == []
        assert "cannot be read as XML" in read.problem


def test_too_many_tags_and_an_endless_conllu_sentence_are_refused(read, monkeypatch):
    monkeypatch.setattr("sensedrift.core.corpus.formats.xml.MOST_TAGS", 9)
    monkeypatch.setattr("sensedrift.core.corpus.formats.conllu.MOST_SENTENCE_ROWS", 9)
    read("a.xml", f"<TEI><text>{'<lb/>a' * 6}</text></TEI>")
    assert "limit of 9 tags" in read.problem
    read("a.conllu", ("1\ta" + "\t_" * 8 + "\n") * 10)
    assert "line 10: a sentence is past the limit" in read.problem


def test_nesting_below_the_limit_is_read(read):
    ((_, sentences),) = read("a.xml", f"<TEI><text>{'<hi>' * 250}x{'</hi>' * 250}</text></TEI>")
    assert texts(sentences) == ["x"]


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


def tei(source, text):
    header = f"<teiHeader><fileDesc><sourceDesc>{source}</sourceDesc></fileDesc></teiHeader>"
    return f"<TEI>{header}<text><p>{text}</p></text></TEI>"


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
