"""TEI and TCF, and what XML may not do."""

import pytest

from sensedrift.core.corpus.tokens import in_modern_spelling, tokens
from sensedrift.core.span import Span
from tests.corpus_files import TCF, TEI, TEI_WORDS, tei, texts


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


def choice(original, regular):
    return f"<choice><orig>{original}</orig><reg>{regular}</reg></choice>"


def test_a_regularised_spelling_is_the_modern_one_where_it_always_holds(read):
    text = f"A {choice('golde myne', 'gold mine')}, it may {choice('bee', 'be')}. A bee stung."
    ((_, (first, second)),) = read("a.xml", tei(text=text))
    assert first.text == "A golde myne, it may bee."
    assert in_modern_spelling(first, 2, 12) == Span("A gold mine, it may bee.", 2, 11)
    assert in_modern_spelling(second, 2, 5) is None


def test_tcf_joins_its_layers_and_finds_a_date_after_the_text(read):
    ((details, (sentence,)),) = read("a.xml", TCF, "de")
    assert (details.year, details.language) == (1806, "de")
    assert tokens(sentence)[1][2:] == ("Thuͤren", "Türen", "Tür", "NN")


def test_a_letter_has_the_year_and_the_author_of_its_sending(read):
    sent = '<correspAction type="sent"><persName>Lee</persName><date when="1859-11-24"/>'
    profile = f"<correspDesc>{sent}</correspAction></correspDesc>"
    ((details, _),) = read("a.xml", tei("<bibl><date>1991</date></bibl>", profile=profile))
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
    ((details, _),) = read("a.xml", tei(source, after=after))
    assert details.year == 1859


def test_the_language_of_most_of_a_text_is_its_own(read):
    shares = '<language ident="la" usage="2"/><language ident="en" usage="98"/>'
    ((details, _),) = read("a.xml", tei(profile=f"<langUsage>{shares}</langUsage>"))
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
    ((_, sentences),) = read("a.xml", tei(text=body, within="body"))
    assert texts(sentences) == expected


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


def test_nesting_below_the_limit_is_read(read):
    ((_, sentences),) = read("a.xml", f"<TEI><text>{'<hi>' * 250}x{'</hi>' * 250}</text></TEI>")
    assert texts(sentences) == ["x"]
