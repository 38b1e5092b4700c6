"""TEI, as running text or with a `<w>` for each word."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from sensedrift.core.corpus import layout, sentences
from sensedrift.core.corpus.documents import GAP, Document, Sentence, in_parts
from sensedrift.core.corpus.formats import tei_header, xml
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.corpus.formats.tei_spellings import with_modern_spellings
from sensedrift.core.corpus.formats.xml import Element
from sensedrift.core.corpus.sentences import Word
from sensedrift.core.files.sources import Source

Run = list[str | Element]
"""A paragraph: its stretches of text and its word elements."""

_SKIPPED = {
    *("teiHeader", "fw", "figDesc", "del", "formula", "rdg", "index", "interpGrp", "spanGrp"),
    *("vocal", "kinesic", "incident"),
}
_ASIDES = {"note", "figure"}
_BLOCKS = {
    *("p", "ab", "s", "head", "div", "lg", "sp", "speaker", "stage", "item", "cell", "row"),
    *("front", "body", "back", "argument", "epigraph", "opener", "closer", "salute", "signed"),
    *("dateline", "trailer", "byline", "titlePart", "docImprint", "castItem", "u"),
}
_OF_BLOCKS = {"list", "listBibl", "address", "titlePage"}
_WORDS = {"w", "pc"}
_PREFERRED = ("corr", "orig", "abbr")
_BROKEN_WORD = re.compile(r"[-¬⸗\u00ad]\s*\n\s*(?=(\w))")


def read(source: Source, options: Options) -> Iterator[Document]:
    root = xml.parse(source, options.encoding)
    for work in [w for w in root.iter("{*}TEI", "{*}TEI.2") if w.find("{*}text") is not None]:
        text = work.find("{*}text")
        runs = _runs(text)
        tagged = any(w.get(key) for w in _words(text) for key in ("lemma", "pos", "norm", "reg"))
        if tagged or (not _spaced(text) and _mostly_words(text)):
            found: Iterable[Sentence] = _annotated(runs, text)
        else:
            lines = [_lines("".join(map(_written, run))) for run in runs]
            found = sentences.split(layout.unwrapped(lines, options.language), options.language)
            found = with_modern_spellings(text, found)
        yield from in_parts(tei_header.details(work), found)


def _words(text: Element) -> Iterator[Element]:
    return text.iter("{*}w")


def _spaced(text: Element) -> bool:
    """Whether the file has white space between its word elements, or hardly any of those."""
    gaps = [bool(word.tail) for word in _words(text)]
    return len(gaps) < 2 or sum(gaps) > len(gaps) / 3 or text.find(".//{*}c") is not None


def _mostly_words(text: Element) -> bool:
    return 2 * sum(len(xml.text(word)) for word in _words(text)) > len(xml.text(text))


def _runs(text: Element) -> list[Run]:
    """Paragraphs in order. Notes come last, so that they break no sentence."""
    runs: list[Run] = []
    pending = [text]
    for element in pending:
        runs.append([])
        _content(element, runs, pending)
    return [run for run in runs if run]


def _content(element: Element, runs: list[Run], asides: list[Element]) -> None:
    if element.text:
        runs[-1].append(element.text)
    for child in element:
        _visit(child, runs, asides)
        if child.tail:
            runs[-1].append(child.tail)


def _visit(element: Element, runs: list[Run], asides: list[Element]) -> None:
    tag = xml.name(element)
    if tag in _WORDS:
        runs[-1].append(element)
    elif tag in _ASIDES:
        asides.append(element)
    elif tag in ("lb", "pb", "cb"):
        runs[-1].append(_line_end(element, runs[-1]))
    elif tag in ("gap", "space"):
        runs[-1].append(f" {GAP.text} " if tag == "gap" else " ")
    elif tag == "choice" and len(element):
        chosen = [child for child in element if xml.name(child) in _PREFERRED]
        _content((chosen or element)[0], runs, asides)
    elif tag == "app" and element.find(".//{*}lem") is None:
        for reading in element.findall(".//{*}rdg")[:1]:
            _content(reading, runs, asides)
    elif tag in _BLOCKS or (tag not in _SKIPPED and _stands_alone(element)):
        runs.append([])
        _content(element, runs, asides)
        runs.append([])
    elif tag not in _SKIPPED:
        _content(element, runs, asides)
        if tag == "l":
            runs[-1].append("\n")


def _stands_alone(element: Element) -> bool:
    """A quotation in a `cit` may be part of a sentence, but its source never is."""
    parent = element.getparent()
    tag, above = xml.name(element), xml.name(parent)
    if above == "u":
        return tag == "seg" and not (parent.text or "").strip() and " " in xml.text(element)
    return above in _OF_BLOCKS or (above == "cit" and tag == "bibl")


def _line_end(element: Element, run: Run) -> str:
    while element.get("break") == "no" and run and isinstance(run[-1], str) and not run[-1].strip():
        run.pop()
    last = run[-1] if run and isinstance(run[-1], str) else ""
    if run and _written(run[-1]).rstrip().endswith(("-", "¬", "⸗", "\u00ad")):
        return "\n"
    if element.get("break") == "no":
        if last:
            run[-1] = last.rstrip()
        return "\u00ad\n"
    return "\n" if xml.name(element) == "lb" else ""  # a page may turn inside a word


def _lines(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split("\n"))))


def _written(part: str | Element) -> str:
    if isinstance(part, str):
        return part
    if len(part) == 0:
        return part.text or ""
    runs: list[Run] = [[]]
    _content(part, runs, [])
    text = "".join(map(_written, chain.from_iterable(runs)))
    return _BROKEN_WORD.sub(lambda end: "-" if end[1].isupper() else "", text)


def _annotated(runs: list[Run], text: Element) -> Iterator[Sentence]:
    spaced, in_sentences = _spaced(text), text.find(".//{*}s") is not None
    for run in runs:
        words = _run_words(run, spaced)
        yield from sentences.annotated(words) if in_sentences else sentences.at_stops(words)


def _run_words(run: Run, spaced: bool) -> list[Word]:
    """`spaced` says whether the file has white space between its words at all."""
    words: list[Word] = []
    space, joins_next = True, False
    for part in run:
        written = _written(part)
        notes = {} if isinstance(part, str) else part.attrib
        if not (form := written.strip()):
            space = space or bool(written)
            continue
        if words and ("prev" in notes or notes.get("part") in ("M", "F")):
            words[-1] = words[-1]._replace(form=words[-1].form.rstrip("-¬⸗") + form)
        else:
            apart = (space or written[0].isspace()) if spaced else form[0] not in ".,;:!?)"
            if words and (joins_next or notes.get("join") in ("left", "both") or not apart):
                words[-1] = words[-1]._replace(space_after=False)
            modern = notes.get("norm") or notes.get("reg", "")
            words.append(Word(form, notes.get("lemma", ""), notes.get("pos", ""), modern))
        space, joins_next = written[-1].isspace(), notes.get("join") in ("right", "both")
    return words
