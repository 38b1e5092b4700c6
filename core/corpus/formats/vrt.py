"""Vertical text, as the Corpus Workbench and Sketch Engine take it."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

from sensedrift.core.corpus import fields, sentences
from sensedrift.core.corpus.documents import Details, Document, Headed, in_documents
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.corpus.formats.vrt_columns import Columns, columns_of
from sensedrift.core.corpus.sentences import Word
from sensedrift.core.files.decoding import read_lines
from sensedrift.core.files.sources import Source

_ELEMENT = re.compile(r"<([/!?]?)([\w.:-]*)([^\t]*|\s.*)>\s*")
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_LEMPOS = re.compile(r".-[a-z]$")  # Sketch Engine's house-n
_DECODED = re.compile(r"<text_(\w+) ((?![\w-]+=[\"']).*)>\s*")
_RESAVED = re.compile(r'(?:[,;]|"\t")[A-Z][A-Z\d$]+(?:[,;]|"\t"|"?$)')
_WORD_AND_NOTE = re.compile(r"\S+\t(?:\S+\t|[!-~]+$)")  # not a numbered line of Chinese
_PROSE = re.compile(r" \S+ |\w[。，！？]")  # as after a time and a speaker
_MENTIONS = {"date", "time", "ne", "name"}
_TEXTS = {"text", "doc", "document", "article"}
_SENTENCES = {"s", "sentence"}
_BREAKS = {*_TEXTS, *_SENTENCES, "p", "paragraph", "head", "div"}
_FEWEST_ROWS = 5
_MOST_DEPTH = 256
_MOST_PENDING_WORDS = 100_000


def recognises(head: str) -> bool:
    lines = [line for line in head.splitlines() if line.strip()]
    words = [line for line in lines if not line.lstrip().startswith("<")]
    single = sum(" " not in line.partition("\t")[0].strip() for line in words)
    return len(lines) > len(words) > 0 and single > 0.9 * len(words)


def has_only_columns(head: str) -> bool:
    """A word and its notes on each line, with no markup, as TreeTagger and CoNLL have it."""
    rows = [line for line in head.splitlines() if line.strip() and line[0] not in "#<"]
    words = sum(bool(_WORD_AND_NOTE.match(row)) and not _PROSE.search(row) for row in rows)
    return len(rows) >= _FEWEST_ROWS and words > 0.9 * len(rows)


def is_resaved(head: str) -> bool:
    """Words and tags between commas or quotation marks, as a spreadsheet leaves them."""
    rows = [line for line in head.splitlines() if line.strip()]
    tagged = sum(" " not in row and bool(_RESAVED.search(row)) for row in rows)
    return tagged > max(len(rows) / 2, _FEWEST_ROWS)


def read(source: Source, options: Options) -> Iterator[Document]:
    lines = read_lines(source, options.encoding)
    head = list(islice(lines, 2000))
    columns = columns_of(head)
    head = head[columns.headed :]
    marked = any(re.match(r"\s*<(s|sentence)\b", line) for line in head)
    closed = any(re.match(r"\s*</(s|sentence)>", line) for line in head)
    whole: Iterable[str] = chain(head, lines, ["</text>"])
    if any(map(_DECODED.fullmatch, head)):
        whole = _with_attributes(whole)
    if not marked:
        between = "</s>" if sum(not line.strip() for line in head) < len(head) / 3 else ""
        whole = (line.strip() or between for line in whole if not line.startswith("# "))
    return in_documents(_sentences(whole, columns, marked, closed, options))


def _with_attributes(lines: Iterable[str]) -> Iterator[str]:
    """cwb-decode writes each attribute of a text as an element of its own."""
    attributes: list[str] = []
    for line in lines:
        if found := _DECODED.fullmatch(line):
            attributes.append(f'{found[1]}="{html.escape(html.unescape(found[2]))}"')
        elif not attributes:
            yield line
        elif line.strip() != "<text>":
            yield from (f"<text {' '.join(attributes)}>", line)
            attributes = []


def _sentences(
    lines: Iterable[str], columns: Columns, marked: bool, closed: bool, options: Options
) -> Iterator[Headed]:
    """Whether sentences are `marked` at their start, and `closed` at their end."""
    make = sentences.annotated if marked else sentences.at_stops
    enclosing = [("", (0, Details()))]
    words: list[Word] = []
    in_sentence = False
    for number, line in enumerate(lines, 1):
        element = "<" in line and _ELEMENT.fullmatch(line.lstrip())
        if not element:
            words.append(_word(line, columns))
            if len(words) < _MOST_PENDING_WORDS:
                continue
        closing, name, rest = element.groups() if element else ("/", "s", "")
        if name == "g" and words:  # glue
            words[-1] = words[-1]._replace(space_after=False)
        if name in _BREAKS:
            in_sentence = name in _SENTENCES and not closing
        # A date that a sentence mentions is not its own.
        mention = in_sentence and name not in _BREAKS if closed else name in _MENTIONS
        opens = not (closing or rest.endswith("/") or mention)
        attributes = _of_document(name, rest, options) if opens else None
        begins = attributes is not None
        ends = closing == "/" and name == enclosing[-1][0] and len(enclosing) > 1
        if begins or ends or name in _BREAKS:
            yield from ((enclosing[-1][1], sentence) for sentence in make(words))
            words = []
        if ends or (begins and (name == enclosing[-1][0] or len(enclosing) > _MOST_DEPTH)):
            del enclosing[max(1, len(enclosing) - 1) :]
        if attributes is not None:
            details = fields.details_within(enclosing[-1][1][1], attributes, options.columns)
            enclosing.append((name, (number, details)))


def _of_document(name: str, attributes: str, options: Options) -> dict[str, str] | None:
    """None unless the element begins a document."""
    if not attributes and name not in _TEXTS:
        return None
    found = {key: html.unescape(a or b) for key, a, b in _ATTRIBUTE.findall(attributes) if a or b}
    begins = name in _TEXTS or fields.details_within(Details(), found, options.columns).year
    return found if begins else None


@lru_cache(maxsize=200_000)
def _word(line: str, columns: Columns) -> Word:
    cells = dict(enumerate(map(html.unescape, line.strip().split(columns.separator))))
    form, *notes = ("" if i is None else cells.get(i, "") for i in columns[:4])
    lemma, tag, modern = ("" if note in ("_", "<unknown>", "@card@") else note for note in notes)
    if _LEMPOS.search(lemma) and not form.lower().endswith(lemma[-2:]):
        lemma = lemma[:-2]
    return Word(form, lemma, tag, modern)
