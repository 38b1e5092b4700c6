"""COHA and CCOHA, as word, lemma and tag or as running text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, dropwhile, groupby, islice
from operator import itemgetter
from pathlib import PurePosixPath
from typing import Literal

from sensedrift.core.corpus import sentences
from sensedrift.core.corpus.dates import COHA_NAME
from sensedrift.core.corpus.documents import GAP, Details, Document, Headed, in_documents
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.corpus.sentences import Word
from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.decoding import read_lines
from sensedrift.core.files.sources import Source

_TEXT_ID = re.compile(r"(?:@@|##)(\d+)")
_IDS = re.compile(r"^(?:\d+\t){0,2}")
_BREAK = re.compile(r"<p>|<P>|<eos>")
_RESAVED_ROW = re.compile(r'[^\s,;|]+(?:[,;|] ?[^\s,;|]+){2,4}|"[^"]*"(?:\t"[^"]*"){2,4}')
_PLACEHOLDERS = ("<nul>", "<sub>", "q!", "")


def recognises(name: PurePosixPath, head: str) -> bool:
    if re.match(rf"\s*(?:\d+\t){{0,2}}{_TEXT_ID.pattern}", head):
        return True
    lines = head.splitlines()
    return bool(COHA_NAME.match(name.stem)) and (_vertical(lines) or _resaved(lines))


def read(source: Source, options: Options) -> Iterator[Document]:
    lines = read_lines(source, options.encoding)
    head = list(islice(lines, 2000))
    if _resaved(head):
        raise SensedriftError(
            f"{source.label} has COHA's word, lemma and tag, but not between plain tabs.",
            "A spreadsheet may have saved it: import the file as it was distributed.",
        )
    named = COHA_NAME.match(source.name.stem)
    genre = named["genre"].lower() if named else None
    if _vertical(head):
        head = _below_headings(source, head)
        return in_documents(_from_rows(chain(head, lines), head, genre))
    return in_documents(_from_text(chain(head, lines), genre, options.language))


def _below_headings(source: Source, lines: Sequence[str]) -> list[str]:
    """Without a title or names of columns, which COHA itself does not have."""
    rows = list(dropwhile(lambda line: "\t" not in line and not _TEXT_ID.match(line), lines))
    if (
        not rows[1:]
        or "lemma" not in (names := rows[0].lower().split())
        or not {"pos", "tag"} & {*names}
    ):
        return rows
    if names[-2:] not in (["lemma", "pos"], ["lemma", "tag"]):
        raise SensedriftError(
            f"{source.label} has its columns in another order than COHA.",
            "Put the word first, then the lemma, then the tag.",
        )
    return rows[1:]


def _vertical(lines: Sequence[str]) -> bool:
    return sum("\t" in line for line in lines) > sum(map(bool, lines)) / 3


def _resaved(lines: Sequence[str]) -> bool:
    return sum(bool(_RESAVED_ROW.fullmatch(line)) for line in lines) > sum(map(bool, lines)) / 2


def _from_text(lines: Iterable[str], genre: str | None, language: str) -> Iterator[Headed]:
    heading = ("", Details(genre=genre))
    for line in lines:
        if text_id := _TEXT_ID.match(line):
            heading, line = (text_id[1], heading[1]), line[text_id.end() :]
        for sentence in sentences.split(_BREAK.split(line), language):
            yield heading, sentence


def _from_rows(lines: Iterable[str], head: Sequence[str], genre: str | None) -> Iterator[Headed]:
    numbered = Counter(_IDS.findall(line)[0].count("\t") for line in head if "\t" in line)
    ids = numbered.most_common(1)[0][0]
    rows = (line.split("\t", ids)[-1] for line in lines) if ids else lines
    marked = any("<eos>" in line for line in head)
    make = sentences.annotated if marked else sentences.at_stops
    heading = ("", Details(genre=genre))
    for kind, stretch in groupby(filter(None, map(_row, rows)), itemgetter(0)):
        if kind == "text":
            yield from ((heading, sentence) for sentence in make(map(itemgetter(1), stretch)))
        elif kind == "gap":
            yield heading, GAP
        elif kind == "id":
            heading = (next(stretch)[1].form, heading[1])


@lru_cache(maxsize=200_000)
def _row(row: str) -> tuple[Literal["text", "gap", "id", "end"], Word] | None:
    """None for padding."""
    form, lemma, tag, *_ = (cell.strip() for cell in (row.replace("\0", "") + "\t\t").split("\t"))
    if form in _PLACEHOLDERS:
        return None
    lemma, tag = ("" if note in _PLACEHOLDERS else note for note in (lemma, tag))
    word = Word(form, lemma, tag)
    if _TEXT_ID.fullmatch(form):
        return "id", word
    if _BREAK.fullmatch(form):
        return "end", word
    return "gap" if form == "@" else "text", word
