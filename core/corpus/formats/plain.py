"""Plain text."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from sensedrift.core.corpus import layout, sentences
from sensedrift.core.corpus.documents import Details, Document, Sentence, in_parts
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.files.decoding import read_lines
from sensedrift.core.files.sources import Source

_BLOCK_CHARACTERS = 4_000_000
_NUMBER, _NUMBERED_LINES = re.compile(r"^\d+\t"), 20
_GUTENBERG = re.compile(r"\*\*\* ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG", re.IGNORECASE)


def read(source: Source, options: Options) -> Iterator[Document]:
    return in_parts(Details(), _sentences(source, options))


def sentences_of(text: str, language: str) -> Iterator[Sentence]:
    return sentences.split(layout.unwrapped(layout.paragraphs(text), language), language)


def _unnumbered(lines: Iterator[str]) -> Iterator[str]:
    """Lines that all begin with their number, as in the Leipzig corpora, are paragraphs."""
    head = [*islice(lines, _NUMBERED_LINES)]
    if len(head) < _NUMBERED_LINES or not all(map(_NUMBER.match, head)):
        return chain(head, lines)
    return chain.from_iterable((_NUMBER.sub("", line), "") for line in chain(head, lines))


def _sentences(source: Source, options: Options) -> Iterator[Sentence]:
    block: list[str] = []
    length = 0
    lines = _unnumbered(read_lines(source, options.encoding))
    for line in lines:
        # Project Gutenberg's header and licence are today's English, whatever the book's date.
        if line.startswith("***") and (mark := _GUTENBERG.match(line)):
            if mark[1].upper() == "START":
                block, length = [], 0
            else:
                next(filter(_GUTENBERG.match, lines), None)  # on to the next book, if any
            continue
        block.append(line)
        length += len(line) + 1
        if length > _BLOCK_CHARACTERS * (1 if not line or line.endswith(".") else 2):
            yield from sentences_of("\n".join(block), options.language)
            block, length = [], 0
    yield from sentences_of("\n".join(block), options.language)
