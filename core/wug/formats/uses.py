"""Rows of a uses file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sensedrift.core.corpus.dates import year_of
from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.tables import Row
from sensedrift.core.span import Span
from sensedrift.core.wug.formats.files import (
    IDENTIFIER,
    LEMMA,
    SAMPLED,
    SENTENCE,
    SET_ASIDE,
    TOKEN,
    WugFile,
    cell,
)
from sensedrift.core.wug.formats.problems import BadRow, Problems
from sensedrift.core.wug.records import IMPORTED_GROUPING, WugUse, tidy_name

_RANGE = re.compile(r"(\d{1,9})\s*:\s*(\d{1,9})(?::00)?")  # a spreadsheet adds seconds to 12:19
_STEM = 3
"""Letters that most forms of a word share with its lemma."""


def read_uses(file: WugFile, problems: Problems) -> list[tuple[int, WugUse]]:
    """Each use with its line."""
    lemma, identifier = file.column(LEMMA), file.column(IDENTIFIER)
    token, sentence = file.column(TOKEN), file.column(SENTENCE)
    grouping = file.column(("grouping", "group"))
    read = lemma, identifier, token, sentence, grouping, "context", SAMPLED, SET_ASIDE
    extra, source = file.extra_columns(*read), file.source_id

    def parse(row: Row) -> tuple[int, WugUse]:
        if _RANGE.fullmatch(cell(row, "context")):
            row = _with_lost_separator(row, identifier, lemma, token, sentence)
            problems.notes.append(
                f"{file.source.label}, line {row.line}: a space was taken for the separator after "
                "the identifier, and the word was found by its lemma."
            )
        text = row.cells["context"]
        if not cell(row, identifier):
            raise BadRow("the identifier is empty")
        start, end = _offsets(cell(row, token))
        if not start < end <= len(text) or not text[start:end].strip():
            raise BadRow(_no_word(cell(row, token), text))
        first, last = _offsets(cell(row, sentence) or f"0:{len(text)}")
        return row.line, WugUse(
            tidy_name(cell(row, lemma) or file.word or text[start:end]),
            cell(row, identifier),
            text,
            start,
            end,
            first,
            last,
            year_of(cell(row, "date")),
            re.sub(r"^(\d+)[.,]0+$", r"\1", cell(row, grouping)) or None,
            _normal(row),
            cell(row, "identifier_system") or None,
            extra(row),
            cell(row, SAMPLED) == "1",
            cell(row, SET_ASIDE) == "1",
            source=source,
        )

    uses = list(file.parsed(parse, problems))
    if len(late := [line for line, use in uses if _starts_one_late(use)]) > len(uses) / 2:
        raise SensedriftError(
            f"{file.source.label} counts characters from 1: on line {late[0]} and most others, "
            "the offsets miss the word's first letter.",
            "Count from 0, and end after the last letter: `plane` in `The plane` is 4:9.",
        )
    _unify_lemmas(file, [use for _, use in uses], problems)
    return uses


def _unify_lemmas(file: WugFile, uses: Sequence[WugUse], problems: Problems) -> None:
    """In a file that is named for one word, *Bank* is a slip. Elsewhere *Essen* is not *essen*."""

    def loose(lemma: str) -> str:
        return unicodedata.normalize("NFKC", lemma).casefold().rstrip(".")

    usual: dict[str, str] = {}
    slips = {}
    for lemma, _ in Counter(use.lemma for use in uses).most_common():
        if (first := usual.setdefault(loose(lemma), lemma)) == lemma:
            continue
        if loose(lemma) == loose(file.word):
            slips[lemma] = first
        outcome = "one target" if lemma in slips else "two targets"
        problems.notes.append(f"{file.source.label}: took '{first}' and '{lemma}' as {outcome}.")
    for use in uses:
        use.lemma = slips.get(use.lemma, use.lemma)


def _starts_one_late(use: WugUse) -> bool:
    stem = use.lemma.partition("_")[0][:_STEM].lower()
    early, stated = (use.text[at : at + len(stem)].lower() for at in (use.start - 1, use.start))
    return stem == early != stated


def _no_word(offsets: str, text: str) -> str:
    cause = f"{offsets} marks no word in a context of {len(text)} characters"
    return cause + "; a spreadsheet took it for a time, so open the column as text" * (
        offsets.count(":") == 2
    )


def _offsets(text: str) -> tuple[int, int]:
    if not (found := _RANGE.fullmatch(text)):
        raise BadRow(f"'{text}' is no range of characters such as 12:19")
    return int(found[1]), int(found[2])


def _with_lost_separator(row: Row, identifier: str, lemma: str, token: str, sentence: str) -> Row:
    """Mend a row whose identifier runs into its context, if the lemma leaves no doubt.

    Text may have gone with the separator, so the row's own offsets cannot be trusted.
    """
    keys, cells = list(row.cells), list(row.cells.values())
    place = keys.index(identifier)
    cells[place : place + 1] = cells[place].split(" ", 1)
    mended = dict(zip(keys, cells, strict=False))
    stem = mended.get(lemma, "").strip().split("_")[0]
    found = list(re.finditer(rf"\b{re.escape(stem)}\w*", mended["context"], re.IGNORECASE))
    if not stem or len(found) != 1 or len(cells) == len(keys) or cells[-1].strip():
        raise BadRow("a cell is missing before the context")
    mended[token] = f"{found[0].start()}:{found[0].end()}"
    mended[sentence] = ""
    return Row(row.line, mended)


def _normal(row: Row) -> Span | None:
    """The context in modern spelling, which the files give token for token."""
    if not (text := cell(row, "context_normalized")):
        return None
    tokens, index = text.split(" "), cell(row, "indexes_target_token_tokenized")
    aligned = len(tokens) == len(cell(row, "context_tokenized").split(" "))
    if not aligned or not re.fullmatch(r"\d{1,9}", index) or int(index) >= len(tokens):
        return None
    start = sum(len(token) + 1 for token in tokens[: int(index)])
    return Span(text, start, start + len(tokens[int(index)])) if tokens[int(index)] else None


def same_use(one: WugUse, other: WugUse) -> bool:
    """The same word at the same place, though one may come with more of the text around it."""
    inner, outer = sorted((one, other), key=lambda use: len(use.text))
    shift = outer.start - inner.start
    return (
        shift >= 0
        and outer.end - inner.end == shift
        and outer.text[shift : shift + len(inner.text)].split() == inner.text.split()
    )


def redated(stored: WugUse, use: WugUse) -> WugUse | None:
    """The use with the year and the grouping in which it differs from the stored one, if any.

    An empty cell takes back nothing, nor does the era that an export gives for the grouping.
    """
    era = None if use.source == stored.source else stored.grouping
    same = stored.own_grouping, era
    exported = (use.extra.get(IMPORTED_GROUPING) or use.grouping) == stored.own_grouping
    year = None if use.year == stored.year else use.year
    grouping = None if exported or use.grouping in same else use.grouping
    if stored.in_corpus or not (year or grouping):
        return None
    return replace(use, year=year, grouping=grouping)
