"""Vertical text, as the Corpus Workbench and Sketch Engine take it."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from sensedrift.core.corpus import fields, sentences
from sensedrift.core.corpus.documents import Details, Document, Headed, in_documents
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.corpus.sentences import Word
from sensedrift.core.files.decoding import read_lines
from sensedrift.core.files.sources import Source

Columns = tuple[int, int, int]
"""Where the lemma, the tag and the modern spelling are. 0, the word's own column, means none."""

_ELEMENT = re.compile(r"<([/!?]?)([\w.:-]*)([^\t]*|\s.*)>\s*")
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_LEMPOS = re.compile(r".-[a-z]$")  # Sketch Engine's house-n
_DECLARED = re.compile(r"positional-attributes:([^>]*)")
_NAMES = (("lemma", "lempos"), ("pos", "upos", "tag", "xpos"), ("norm", "normalized", "reg"))
_TEXTS = {"text", "doc", "document", "article"}
_SENTENCES = {"s", "sentence"}
_BREAKS = {*_TEXTS, *_SENTENCES, "p", "paragraph", "head", "div"}
_MOST_DEPTH = 256
_MOST_PENDING_WORDS = 100_000


def recognises(head: str) -> bool:
    lines = [line for line in head.splitlines() if line.strip()]
    words = [line for line in lines if not line.lstrip().startswith("<")]
    single = sum(" " not in line.partition("\t")[0].strip() for line in words)
    return len(lines) > len(words) > 0 and single > 0.9 * len(words)


def read(source: Source, options: Options) -> Iterator[Document]:
    lines = read_lines(source, options.encoding)
    head = list(islice(lines, 2000))
    marked = any(re.match(r"\s*<(s|sentence)\b", line) for line in head)
    return in_documents(_sentences(chain(head, lines, ["</text>"]), _columns(head), marked))


def _sentences(lines: Iterable[str], columns: Columns, marked: bool) -> Iterator[Headed]:
    make = sentences.annotated if marked else sentences.at_stops
    enclosing = [("", (0, Details()))]
    words: list[Word] = []
    for number, line in enumerate(lines, 1):
        element = "<" in line and _ELEMENT.fullmatch(line.lstrip())
        if not element:
            words.append(_word(line, columns))
            if len(words) < _MOST_PENDING_WORDS:
                continue
        closing, name, rest = element.groups() if element else ("/", "s", "")
        if name == "g" and words:  # glue
            words[-1] = words[-1]._replace(space_after=False)
        details = _details(name, rest) if not closing and not rest.endswith("/") else None
        ends = closing == "/" and name == enclosing[-1][0] and len(enclosing) > 1
        if details or ends or name in _BREAKS:
            yield from ((enclosing[-1][1], sentence) for sentence in make(words))
            words = []
        if ends or (details and (name == enclosing[-1][0] or len(enclosing) > _MOST_DEPTH)):
            del enclosing[max(1, len(enclosing) - 1) :]
        if details:
            enclosing.append((name, (number, details.over(enclosing[-1][1][1]))))


def _details(name: str, attributes: str) -> Details | None:
    """None unless the element begins a document."""
    if not attributes and name not in _TEXTS:
        return None
    found = {key: html.unescape(a or b) for key, a, b in _ATTRIBUTE.findall(attributes)}
    details = fields.details_from(found)
    return details if name in _TEXTS or details.year else None


@lru_cache(maxsize=200_000)
def _word(line: str, columns: Columns) -> Word:
    cells = [html.unescape(cell) for cell in line.strip().split("\t")]
    notes = (cells[i] if 0 < i < len(cells) else "" for i in columns)
    lemma, tag, modern = ("" if note in ("_", "<unknown>", "@card@") else note for note in notes)
    if _LEMPOS.search(lemma) and not cells[0].lower().endswith(lemma[-2:]):
        lemma = lemma[:-2]
    return Word(cells[0], lemma, tag, modern)


def _columns(head: Sequence[str]) -> Columns:
    if declared := _DECLARED.search("\n".join(head)):
        names = declared[1].split()
        lemma, tag, modern = (next((names.index(n) for n in ns if n in names), 0) for ns in _NAMES)
        return lemma, tag, modern
    rows = [line.strip().split("\t") for line in head if line.strip()[:1].isalpha()]
    lemma = tag = 0
    for i in reversed(range(1, min(12, max(map(len, rows), default=0)))):
        pairs = [(row[0], row[i]) for row in rows if len(row) > i]
        if sum(form[:2].lower() == cell[:2].lower() for form, cell in pairs) > 0.4 * len(pairs):
            lemma = i
        elif sum(cell[:1].isalpha() for _, cell in pairs) > 0.8 * len(pairs):
            tag = i
    return lemma, tag, 0
