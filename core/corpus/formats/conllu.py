"""CoNLL-U."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from sensedrift.core.corpus import fields, sentences
from sensedrift.core.corpus.documents import Details, Document, Headed, in_documents
from sensedrift.core.corpus.formats.options import Options
from sensedrift.core.corpus.sentences import Word
from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.decoding import read_lines
from sensedrift.core.files.sources import Source

_COMMENT = re.compile(r"#\s*(?:meta::|newdoc[ _]?(?=\w))?([\w -]+?)\s*[=:]\s*(.*)")
_DECLARED = re.compile(r"#\s*global\.columns\s*=(.*)")  # CoNLL-U Plus
_COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
MOST_SENTENCE_ROWS = 100_000


def recognises(head: str) -> bool:
    """Not CoNLL-2009, which has more columns, with a head in the ninth or tenth."""
    firsts = (line.split("\t") for line in head.splitlines() if line.startswith("1\t"))
    return bool(_DECLARED.match(head)) or any(
        len(row) >= len(_COLUMNS) and not (row[11:] and any(map(str.isdigit, row[8:10])))
        for row in firsts
    )


def read(source: Source, options: Options) -> Iterator[Document]:
    return in_documents(_sentences(read_lines(source, options.encoding), source.label, options))


def _sentences(lines: Iterable[str], label: str, options: Options) -> Iterator[Headed]:
    document, details, names = 0, Details(), _COLUMNS
    comments: dict[str, str] = {}
    rows: list[list[str]] = []
    for number, line in enumerate(chain(lines, [""]), 1):
        if line.startswith("#"):
            if re.match(r"#\s*newdoc([\s_]+id\b|\s*$)", line):
                document, details = document + 1, Details()
            if declared := _DECLARED.match(line):
                names = declared[1].upper().split()
            if comment := _COMMENT.match(line):
                comments[comment[1]] = comment[2]
        elif line.strip():
            rows.append(line.split("\t"))
            if len(rows[-1]) < len(names):
                raise SensedriftError(
                    f"{label}, line {number}: {len(rows[-1])} columns, where {len(names)} are due.",
                    "Separate the columns with tabs.",
                )
            if names is not _COLUMNS:
                cells = dict(zip(names, rows[-1], strict=False))
                rows[-1] = [cells.get(name, "_") for name in _COLUMNS]
            if len(rows) > MOST_SENTENCE_ROWS:
                raise SensedriftError(
                    f"{label}, line {number}: a sentence is past the limit of "
                    f"{MOST_SENTENCE_ROWS:,} rows.",
                    "End each sentence with an empty line.",
                )
        elif rows:
            if not options.author_column:
                comments.pop("speaker", None)  # of one sentence, not of the document
            details = fields.details_within(details, comments, options.columns)
            words = [*_words(rows)]
            if "text" in comments and not any("SpaceAfter" in row[9] for row in rows):
                words = sentences.spaced_as(comments["text"], words)
            for sentence in sentences.annotated(words):
                yield (document, details), sentence
            comments, rows = {}, []


def _words(rows: list[list[str]]) -> Iterator[Word]:
    by_id = {row[0]: row for row in rows}
    covered: set[str] = set()
    for row in rows:
        if "." in row[0] or row[0] in covered:
            continue
        space = "|SpaceAfter=No" not in f"|{row[9]}"  # CorrectSpaceAfter is another matter
        span = re.fullmatch(r"(\d{1,6})-(\d{1,6})", row[0])
        ids = map(str, range(int(span[1]), int(span[2]) + 1)[:20]) if span else ()
        parts = [by_id[key] for key in ids if key in by_id]
        covered.update(part[0] for part in parts)
        if "".join(part[1] for part in parts) == row[1]:  # "mine's", but not "zum"
            yield from (_word(part, part[1], space and part is parts[-1]) for part in parts)
        else:
            yield _word((parts or [row])[0], row[1], space)


def _word(row: list[str], form: str, space_after: bool) -> Word:
    lemma, universal, own = ("" if cell == "_" else cell for cell in row[2:5])
    return Word(form, lemma, universal or own, "", space_after)
