"""Printing tables and messages."""

import json
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from sensedrift.cli.options import Format
from sensedrift.core.display import cell_text, printable
from sensedrift.core.table import Table
lazy from sensedrift.core.export.tables import json_text, numeric_columns

_GAP = "  "
_NARROWEST = 16
Brief = Sequence[str] | Callable[[Table], Table] | None
"""The columns that fit a terminal or a page, or a function that leaves those."""
_collecting: ContextVar[Callable[[Table, Brief], None] | None] = ContextVar("collect", default=None)


@contextmanager
def collected(*, briefly: bool) -> Iterator[list[Table]]:
    """Tables that are shown inside the block go into this list instead."""
    tables: list[Table] = []
    token = _collecting.set(
        lambda table, brief: tables.append(_cut(table, brief if briefly else None))
    )
    try:
        yield tables
    finally:
        _collecting.reset(token)


def is_collecting() -> bool:
    return _collecting.get() is not None


def _cut(table: Table, brief: Brief) -> Table:
    return brief(table) if callable(brief) else table.select(brief) if brief else table


def show(table: Table, format: Format = Format.table, brief: Brief = None) -> None:
    """Rows go to stdout. For programs, the notes go to stderr, out of their way."""
    if collect := _collecting.get():
        collect(table, brief)
        return
    if format is Format.json:
        text = json_text(table)
        print(re.sub("[\x7f-\x9f]", lambda control: f"\\u{ord(control[0]):04x}", text))
    elif format is Format.tsv:
        for row in (table.columns, *table.rows):
            print("\t".join(map(_tsv_cell, row)))
    else:
        _print_aligned(table := _cut(table, brief))
    for note in table.notes:
        print(printable(note), file=sys.stdout if format is Format.table else sys.stderr)


def _tsv_cell(value: object) -> str:
    if isinstance(value, list | tuple):
        value = json.dumps(value, ensure_ascii=False)
    return "" if value is None else printable(str(value))


def show_uses(table: Table, format: Format = Format.table) -> None:
    """For people, `text`, `start` and `end` become a line with the target in its middle."""
    if format is not Format.table:
        show(table, format)
        return
    hidden = ("text", "start", "end", "title", "author")
    kept = table.select([name for name in table.columns if name not in hidden])
    used = sum(max(len(cell_text(v)) for v in (c, *kept.column(c))) + 2 for c in kept.columns)
    room = max(40, shutil.get_terminal_size((160, 0)).columns - used)
    lines = [_in_context(row["text"], row["start"], row["end"], room) for row in table]
    rows = [(*row, line) for row, line in zip(kept.rows, lines, strict=True)]
    show(Table(table.title, [*kept.columns, "text"], rows, table.notes))


def _in_context(text: str, start: int, end: int, room: int) -> str:
    side = max(8, room // 2 - 8)
    left = text[:start] if start <= side else "…" + text[start - side + 1 : start]
    line = f"{left:>{side}}«{text[start:end]}»{text[end:]}"
    return line if len(line) <= room else line[: room - 1] + "…"


def say(message: str) -> None:
    """A message for the person, on stderr."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)


def _print_aligned(table: Table) -> None:
    from rich.cells import cell_len, set_cell_size

    terminal, numeric = sys.stdout.isatty(), numeric_columns(table)
    texts = [[*map(cell_text, column)] for column in zip(table.columns, *table.rows, strict=True)]
    # Rich measures a text with an ellipsis letter by letter.
    plain = ([text.replace("…", ".") for text in own] for own in texts)
    sizes = [[len(text) if text.isascii() else cell_len(text) for text in own] for own in plain]
    widths = [*map(max, sizes)]
    if terminal:
        _shrink(widths, numeric, shutil.get_terminal_size().columns)

    def fitted(own: list[str], sizes: list[int], width: int, right: bool) -> Iterator[str]:
        for text, size in zip(own, sizes, strict=True):
            if size > width:
                yield set_cell_size(text, width - 1) + "…"
            else:
                yield " " * (width - size) + text if right else text + " " * (width - size)

    columns = map(fitted, texts, sizes, widths, numeric, strict=True)
    heading, *lines = [_GAP.join(cells).rstrip() for cells in zip(*columns, strict=True)] or [""]
    title = [printable(table.title)] if table.title else []
    print("\n".join([*title, f"\x1b[1m{heading}\x1b[0m" if terminal else heading, *lines]))


def _shrink(widths: list[int], numeric: Sequence[bool], room: int) -> None:
    """Cut the widest text until the row fits. Numbers are never cut."""
    texts = [index for index, number in enumerate(numeric) if not number]
    for _ in range(sum(widths) + len(_GAP) * (len(widths) - 1) - room):
        widest = max(texts, key=widths.__getitem__, default=None)
        if widest is None or widths[widest] <= _NARROWEST:
            return
        widths[widest] -= 1
