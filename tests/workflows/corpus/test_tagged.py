"""Corpora as taggers write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sensedrift import SensedriftError
from sensedrift.core.corpus.own_lemmas import unmarked
from sensedrift.core.corpus.sentences import Word, annotated, spaced_as
from tests.corpus_files import tei

WORDS = [
    ("She", "she", "PRP"),
    ("saw", "see", "VBD"),
    ("gold", "gold", "NN"),
    ("mines", "mine", "NNS"),
    ("and", "and", "CC"),
    ("a", "a", "DT"),
    ("saw", "saw", "NN"),
    (".", ".", "."),
]


def rows(layout, words=WORDS):
    return "".join(
        layout.format(n=n, form=form, lemma=lemma, tag=tag, lower=form.lower()) + "\n"
        for n, (form, lemma, tag) in enumerate(words, 1)
    )


def vrt(layout="{form}\t{tag}\t{lemma}", attributes='year="1850"', words=WORDS):
    return f"<text {attributes}>\n<s>\n{rows(layout, words)}</s>\n</text>\n"


def conllu(comments="# year = 1850", words=WORDS, misc="_"):
    return (
        f"{comments}\n"
        + rows("{n}\t{form}\t{lemma}\t_\t{tag}\t_\t0\tdep\t_\t" + misc, words)
        + "\n"
    )


def years(study):
    return sorted(study.documents().column("year"), key=str)


LAYOUTS = {
    "plain.conllu": conllu(),
    "corrected.conllu": conllu(misc="CorrectSpaceAfter=No"),
    "plus.conllup": "# global.columns = ID FORM XPOS LEMMA\n# year = 1850\n"
    + rows("{n}\t{form}\t{tag}\t{lemma}"),
    "numbered.vrt": vrt("{n}\t{form}\t{lemma}\t{tag}"),
    "declared.vrt": "<!-- #vrt positional-attributes: id pos word lemma/ -->\n"
    + vrt("{n}\t{tag}\t{form}\t|{lemma}|"),
    "ids.vrt": vrt("text1\tw0_{n}\t{form}\t{lemma}\t{tag}"),
    "headed_1850.txt": "doc\tpos\ttoken\tlemma\n" + rows("a\t{tag}\t{form}\t{lemma}"),
    "mate_1850.conll": rows("{n}\t{form}\t_\t{lemma}\t_\t{tag}\t_\t_\t-1\t2\t_\tdep\t_\t_"),
    "sets.vrt": vrt("{form}\t{tag}\t|{lemma}|"),
    "lower.vrt": vrt("{form}\t{lower}\t{tag}\t{lemma}"),
    "parsed.vrt": vrt("{form}\t{lemma}\tdep\t{tag}"),
    "spaces.vrt": vrt("{form} {tag} {lemma}"),
    "decoded.vrt": vrt().replace('<text year="1850">', "<text>\n<text_id a>\n<text_year 1850>"),
    "mention.vrt": vrt().replace("gold\tNN\tgold\n", '<x year="1492">\ngold\tNN\tgold\n</x>\n'),
    "treetagger_1850.txt": rows("{form}\t{tag}\t{lemma}"),
    "1850.conll": "# sentence 1\n" + rows("{n}\t{form}\t{lemma}\t{tag}\tO") + "\n",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_words_lemmas_and_tags(imported, study, name):
    imported({name: LAYOUTS[name]})
    study.add_targets(["see", "saw"])
    (verb,), (tool,) = study.uses("see"), study.uses("saw")
    assert (verb["text"], verb["year"]) == ("She saw gold mines and a saw .", 1850)
    assert (verb["start"], tool["start"]) == (4, 25)


def test_a_verb_s_form_is_found_if_it_is_no_lemma(imported, study, written):
    imported({"a.vrt": vrt(words=WORDS[:4])})
    study.add_targets("saw")
    assert written("saw") == ["saw"]


@pytest.mark.parametrize(
    ("lemma", "form", "plain"),
    [
        ("Trieb#werk", "Triebwerken", "Triebwerk"),
        ("Trieb|werk", "Triebwerken", "Triebwerk"),
        ("Sonne+Strahl", "Sonnenſtrahlen", "Sonnenstrahl"),
        ("Kauf#Haus", "Kauf-Häuser", "Kauf-Haus"),
        ("kulta#kaivos", "Kultakaivoksessa", "kultakaivos"),
        ("|gruva|", "Gruvorna", "gruva"),
        ("Fall|Falle", "Fallen", ""),
        ("|", "1950", ""),
        ("|", "|", "|"),
        ("C#", "C#", "C#"),
        ("Gruner+Jahr", "Gruner+Jahr", "Gruner+Jahr"),
    ],
)
def test_a_lemma_loses_the_tagger_s_marks(lemma, form, plain):
    assert unmarked(lemma, form) == plain


@given(st.text("aäİſ#+|-", max_size=8), st.text("aäİſ#+|-", min_size=1, max_size=8))
def test_any_lemma_leaves_the_text_alone(lemma, form):
    assert [sentence.text for sentence in annotated([Word(form, lemma)])] == [form]


@given(st.lists(st.tuples(st.text("ab-.", min_size=1, max_size=3), st.booleans()), min_size=1))
def test_tokens_take_the_spaces_of_their_running_text(tokens):
    text = "".join(form + " " * space for form, space in tokens).strip()
    words = [Word(form) for form, _ in tokens]
    assert [sentence.text for sentence in annotated(spaced_as(text, words))] == [text]
    assert spaced_as(f"x{text}", words) == words


def test_a_compound_in_three_tokens_is_joined_by_the_sentence_s_text(imported, study, written):
    words = [("gold", "gold", "NN"), ("-", "-", ":"), ("mine", "mine", "NN")]
    imported({"a.conllu": conllu("# year = 1850\n# text = gold-mine", words)})
    study.add_targets("gold mine")
    assert written("gold mine") == ["gold-mine"]


def test_an_old_hyphenated_spelling_is_found_by_its_closed_modern_one(imported, study, written):
    text = vrt("{form}\t{tag}\t{lemma}\t{lemma}", words=[("Vatter-Lant", "Vaterland", "NN")])
    imported({"a.vrt": f"<!-- positional-attributes: word pos lemma norm -->\n{text}"}, "de")
    study.add_targets("Vaterland")
    assert written("Vaterland") == ["Vatter-Lant"]


@pytest.mark.parametrize("query", ["don't", "printer's devil", "we’re"])
def test_contractions_are_found_as_they_are_typed(imported, study, query):
    forms = "we 're sure they do n't know the printer 's devil".split()  # noqa: SIM905
    imported({"a.vrt": vrt(words=[(form, form, "X") for form in forms])})
    assert len(study.concordance(query)) == 1


@pytest.mark.parametrize("date", ["18xx", "1850-1859", "unknown"])
def test_a_vague_date_takes_no_other_text_s_year(imported, study, date):
    nested = f'<corpus year="2019">\n{vrt(attributes=f"date={date!r}")}</corpus>'
    serial = conllu("# date = 1950", WORDS[:2]) + conllu(f"# date = {date}", WORDS[:3])
    imported({"a.vrt": nested, "b.conllu": serial})
    assert years(study) == [1950, None, None]


def test_attributes_and_comments_can_be_named(imported, study):
    files = {
        "a.vrt": vrt(attributes='year="2019" printed="1850"'),
        "b.conllu": conllu("# year = 2019\n# printed = 1851"),
        "c.vrt": vrt(attributes='year="1852"'),
    }
    imported(files, year_column="printed")
    assert years(study) == [1850, 1851, 1852]


def test_naming_the_format_replaces_what_was_read_in_another(imported, study, folder):
    imported({"1850.txt": rows("{form}\t{tag}\t{lemma}") * 40}, format="text")
    for options in ({"format": "vrt"}, {"format": "vrt"}, {}):
        done = study.import_corpus(folder, **options)
        assert study.documents().column("tokens") == [7 * 40]
    assert done.unchanged_files == 1


def test_a_tagged_copy_of_a_plain_text_brings_its_tags(imported, study, folder, written):
    imported({"1850.txt": "She saw gold mines and a saw ."})
    study.add_targets("saw")
    assert written("saw") == ["saw", "saw"]
    imported({"a.vrt": vrt()})
    assert written("saw") == ["saw"]
    imported({"1850.txt": "She saw gold mines and a saw .", "b.vrt": vrt(words=WORDS[2:4])})
    assert written("saw") == ["saw"] and years(study) == [1850, 1850]


def test_semeval_s_folder_counts_each_corpus_once_and_not_its_keys(study, folder, written):
    files = {"targets.txt": "land_nn\n", "truth/graded.txt": "land_nn\t0.1\n"}
    for n in "12":
        files[f"corpus{n}/token/c.txt"] = f"The land_nn owners came {n} .\n"
        files[f"corpus{n}/lemma/c.txt"] = f"the land_nn owner come {n}\n"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    assert "truth/graded.txt" in str(study.import_corpus(folder, language="en"))
    assert study.eras().select(["era", "tokens"]).rows == [("corpus1", 5), ("corpus2", 5)]
    study.add_targets(["land owner", "land_nn"])
    assert written("land owner") == ["land_nn owners"] * 2 and written("land_nn") == ["land_nn"] * 2


def test_an_unknown_encoding_is_named(imported):
    with pytest.raises(SensedriftError, match="utf9"):
        imported({"a.vrt": vrt()}, None, encoding="utf9")


@pytest.mark.parametrize("layout", ["{form};{tag};{lemma}", '"{form}"\t"{lemma}"\t"{tag}"'])
def test_a_tagger_s_output_that_a_spreadsheet_saved_is_not_read_as_prose(imported, layout):
    with pytest.raises(SensedriftError, match="plain tabs"):
        imported({"1850.txt": rows(layout)})


@pytest.mark.parametrize("lead", ["00:00:{n}\tANNA:", "{n}\teng", "Genesis\t1:{n}"])
def test_prose_after_short_fields_is_no_vertical_text(imported, study, lead):
    imported({"1850.txt": rows(lead + "\tThe {form} of a gold mine.")})
    assert len(study.concordance("gold mine")) == len(WORDS)


def test_a_named_format_holds_for_the_edited_file(imported, study):
    text = rows("{form}\t{tag}\t{lemma}") * 40
    imported({"1850.txt": text}, format="text")
    imported({"1850.txt": text + rows("{form}\t{tag}\t{lemma}")})
    assert study.documents().column("tokens") == [7 * 3 * 41]


def test_a_time_or_an_empty_date_leaves_the_year_of_its_text(imported, study):
    timed = conllu("# year = 1995", WORDS[:2]) + conllu("# timestamp = 00:00:05", WORDS[:3])
    nested = '<doc year="1850">\n' + vrt(attributes='date=""') + "</doc>"
    imported({"a.conllu": timed, "b.vrt": nested})
    assert years(study) == [1850, 1995]


def test_forms_in_lower_case_are_no_lemmas(imported, study):
    imported({"a.vrt": vrt("{form}\t{tag}\t{lower}", words=[("Was", "", "VBD")] * 50)})
    assert len(study.concordance("be", lemma=True)) == 50


def test_discover_names_tags_that_it_cannot_read(imported, study):
    words = [(form, lemma, "Sg") for form, lemma, _ in WORDS]
    imported({"a.vrt": vrt(words=words), "b.vrt": vrt(attributes='year="1950"', words=words)})
    with pytest.raises(SensedriftError, match="noun's: Sg"):
        study.discover(fewest=1)


def test_a_compound_is_found_by_the_spelling_that_its_edition_gives(imported, study, written):
    choice = "<choice><orig>golde mynes</orig><reg>gold mines</reg></choice>"
    imported({"a.xml": tei("<date>1850</date>", f"Two {choice}.")})
    study.add_targets("gold mine")
    assert written("gold mine") == ["golde mynes"]
