"""Delimited files as people save them: any separator, quoted or not, a title above the header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.decoding import MOST_LINE_CHARACTERS

Wanted = Sequence[str | Collection[str]]
"""Columns that a header must have. A collection stands for any one of its names."""

_SEPARATORS = "\t,;|"
_HEADER_WITHIN_LINES = 30
_NAME_THEM = "Name the columns in its first line."
_HEAD_CHARACTERS = 8 * 2**20
_WELL_QUOTED_TABS = re.compile(r'(?:(?:"(?:[^"]++|"")*+"|[^"\t\r\n]*+)(?:[\t\r\n]|\Z))*+')

csv.field_size_limit(MOST_LINE_CHARACTERS)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[str, str]
    """By `column_key`, exactly as written. A short row has empty cells."""

    def get(self, *names: str) -> str:
        """The first of these columns that has a value, without surrounding space."""
        values = (self.cells.get(column_key(name), "").strip() for name in names)
        return next(filter(None, values), "")


@dataclass(frozen=True, slots=True)
class Sheet:
    columns: dict[str, str]
    """From `column_key` to the name as written."""
    rows: list[Row]
    separator: str
    quoted: bool


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    separator: str
    names: list[str]


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """`Indexes Target-Token ` and `indexes_target_token` name the same column."""
    return "_".join(re.split(r"[\s_-]+", name.strip().casefold()))


def find_header(text: str, wanted: Wanted) -> Header | None:
    """The first line near the top that has the wanted columns."""
    choices = [{column_key(n) for n in ([w] if isinstance(w, str) else w)} for w in wanted]
    lines = [*islice(io.StringIO(text[: 2**20], newline=""), _HEADER_WITHIN_LINES)]
    signs = {key.partition("_")[0] for key in choices[0]} if choices else {""}
    for number, line in enumerate(lines, 1):
        if not any(map(line.casefold().__contains__, signs)):  # most prose, at little cost
            continue
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            names = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            fits = all(choice.intersection(map(column_key, names)) for choice in choices)
            if fits and not _is_row(names, separator, lines[: number - 1]):
                return Header(number, separator, [name.strip() for name in names])
    return None


def _is_row(cells: list[str], separator: str, above: list[str]) -> bool:
    """One with a number, below an equally wide line, is data even if a cell says "Text"."""
    numbered = any(cell.strip().isdecimal() for cell in cells)
    return numbered and any(line.count(separator) == len(cells) - 1 for line in above)


def read_table(text: str, label: str, wanted: Wanted, quoted: bool | None = None) -> Sheet:
    """The rows under the header, leaving out empty ones and repeats of the header.

    Tab-separated files often have no quoting and stray quotation marks, so theirs count as
    quoting only on evidence. `quoted` overrules that.
    """
    header, quoted, rows = _opened(text, (), label, wanted, quoted, _NAME_THEM)
    columns = {column_key(name): name for name in header.names if name}
    return Sheet(columns, list(rows), header.separator, quoted)


def stream_table(
    lines: Iterable[str], label: str, wanted: Wanted, remedy: str = _NAME_THEM
) -> Iterator[Row]:
    """As `read_table`, for a file of any size. Its quoting is judged by its beginning."""
    rest = (f"{line}\n" for line in lines)
    head: list[str] = []
    length = quotes = 0
    for line in rest:
        head.append(line)
        length, quotes = length + len(line), quotes + line.count('"')
        if length > _HEAD_CHARACTERS * (1 + quotes % 2):  # rather not inside a quotation
            break
    return _opened("".join(head), rest, label, wanted, None, remedy)[2]


def _opened(
    head: str, rest: Iterable[str], label: str, wanted: Wanted, quoted: bool | None, remedy: str
) -> tuple[Header, bool, Iterator[Row]]:
    header = find_header(head, wanted)
    if header is None:
        needed = ", ".join(w if isinstance(w, str) else " or ".join(w) for w in wanted)
        raise SensedriftError(
            f"{label} has no header with these columns: {needed}.",
            remedy,
        )
    lines = list(io.StringIO(head, newline=""))[header.line - 1 :]
    if quoted is None:
        quoted = header.separator != "\t" or _tabs_are_quoted("".join(lines))
    reader = csv.reader(
        chain(lines[1:], rest),
        delimiter=header.separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=header.separator != "\t" and f"{header.separator} " in lines[0],
        strict=True,
    )
    return header, quoted, _rows(_numbered(reader, label, header.line), label, header)


def _rows(records: Iterable[tuple[int, list[str]]], label: str, header: Header) -> Iterator[Row]:
    keys = [column_key(name) for name in header.names]
    if twice := [key for key, times in Counter(keys).items() if key and times > 1]:
        raise SensedriftError(
            f"{label}, line {header.line}: two columns are named {twice[0]}.", "Rename one of them."
        )
    for line, cells in records:
        if any(map(str.strip, cells[len(keys) :])):
            raise SensedriftError(
                f"{label}, line {line}: {len(cells)} cells under {len(keys)} columns.",
                "Put quotation marks around a cell that holds the separator.",
            )
        cells = cells[: len(keys)] + [""] * (len(keys) - len(cells))
        repeats_header = len(keys) > 1 and list(map(str.strip, cells)) == header.names
        if any(map(str.strip, cells)) and not repeats_header:
            yield Row(line, {key: cell for key, cell in zip(keys, cells, strict=True) if key})


def _numbered(reader: Any, label: str, header_line: int) -> Iterator[tuple[int, list[str]]]:
    line = header_line + 1
    try:
        for cells in reader:
            yield line, cells
            line = header_line + 1 + reader.line_num
    except csv.Error as error:
        raise SensedriftError(
            f"{label}, line {line}: {error}.",
            "Close the quotation there, and double any quotation mark inside a quoted cell.",
        ) from error


def _tabs_are_quoted(body: str) -> bool:
    if '"' not in body or not _WELL_QUOTED_TABS.fullmatch(body):
        return False
    rows = [line.split("\t") for line in re.split(r"[\r\n]+", body) if line.strip()]
    if any(name.startswith('"') for name in rows[0]) or len(set(map(len, rows))) > 1:
        return True
    cells = [cell for row in rows for cell in row]
    if any(cell.count('"') % 2 for cell in cells):
        return False  # full rows that a quotation would swallow
    with_comma = [cell for cell in cells if "," in cell]  # which spreadsheets always quote
    return any('""' in cell for cell in cells) or (
        len(with_comma) > 1 and all(cell.startswith('"') for cell in with_comma)
    )
