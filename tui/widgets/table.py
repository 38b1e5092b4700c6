"""Any `Table`, with sorting and finding."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from sensedrift.core.display import cell_text
from sensedrift.core.export.tables import numeric_columns
from sensedrift.core.finding import folded
from sensedrift.core.span import Span
from sensedrift.core.table import SPAN, Table
from sensedrift.store.database import Store
from sensedrift.tui.text import keyword_line, plain, wrap
from sensedrift.tui.widgets.grid import GAP, Column, Grid

_MEASURED_ROWS = 300
_NARROWEST_TEXT = 24
_COUNTED, _NAMED = ("id", "run"), ("form", "target")
"""Columns that tell a row again."""
_ARRANGED_AT_ONCE = 2000
_STARRED = re.compile(r"\*(\w[^*]*)\*")
Row = Sequence[Any]


@dataclass(frozen=True)
class _Index:
    table: Table

    @cached_property
    def lines(self) -> list[str]:
        return [folded("\0".join(map(str, row))) for row in self.table.rows]


class TableView(Grid[Row]):
    scopes: Sequence[str] = ("table", "find", "list", "cells")
    cells = True
    table = Table("", (), ())
    hidden: Sequence[str] = ()
    """Columns that `record` has and the screen does not."""
    starred: Sequence[str] = ()
    """Columns of text with the target between *stars*."""
    sought = ""
    _arranging = False
    _index = _Index(table)
    _sorted: tuple[int, bool] | None = None
    _widths: Sequence[tuple[int, int, bool]] = ()

    def show_table(self, table: Table) -> None:
        if table.columns != self.table.columns:
            self.rows, self.count = (), 0  # they may stay on screen while the new ones are sorted
        self.table, self._index = table, _Index(table)
        sample = replace(table, rows=table.rows[:_MEASURED_ROWS])
        hidden = [*self.hidden, *(("start", "end") if self.table.has_spans else ())]
        self._widths = [
            (
                n,
                max([cell_len(name) + 1, *(cell_len(cell_text(r[n])) for r in sample.rows)]),
                numeric,
            )
            for n, (name, numeric) in enumerate(
                zip(table.columns, numeric_columns(sample), strict=True)
            )
            if name not in hidden
        ]
        self._arrange()

    @property
    def record(self) -> dict[str, Any] | None:
        """The row under the cursor, by column name."""
        row = self.current
        return None if row is None else dict(zip(self.table.columns, row, strict=True))

    def as_table(self) -> Table:
        kept = [name for name in self.table.columns if name != "use_id"]
        return replace(self.table, rows=self.rows).select(kept)

    def find(self, text: str) -> None:
        if text != self.sought:
            self.sought = text
            self._arrange(cursor=0)

    def sort(self) -> None:
        """By the column under the cursor; again for the reverse."""
        if self._widths:
            index, _, numeric = self._widths[self.column]
            self._sorted = (index, numeric != (self._sorted == (index, numeric)))
            self._arrange(cursor=0)

    def header_clicked(self, column: Column) -> None:
        self.sort()

    def draw(self, width: int, height: int) -> Sequence[Text]:
        """The widths come from the first rows, and a number further down must not be cut."""
        near = self.rows[max(self.cursor - height, 0) : self.cursor + height]
        widths = [
            (
                n,
                max([wide, *(len(cell_text(row[n])) for row in near)]) if numeric else wide,
                numeric,
            )
            for n, wide, numeric in self._widths
        ]
        if widths != self._widths:
            self._widths = widths
            self._rows.clear()
        return super().draw(width, height)

    def columns(self, width: int) -> Sequence[Column]:
        texts = [wanted for _, wanted, numeric in self._widths if not numeric]
        room = width + GAP - sum(w * numeric + GAP for _, w, numeric in self._widths)
        most = width
        while most > _NARROWEST_TEXT and sum(min(wanted, most) for wanted in texts) > room:
            most -= 1
        return [
            replace(self._column(i, min(wanted, most), numeric), grows=wanted > most)
            for i, wanted, numeric in self._widths
        ]

    def footer(self, width: int, height: int) -> Sequence[Text]:
        """The notes, and the whole of a cell that was cut."""
        lines = [line for note in self.table.notes for line in wrap(plain(note, "muted"), width)]
        lines = [plain("Working…", "warning")] if self._arranging else lines[: height // 4]
        cut = [n for n, _, room in self._placed if self._widths[n][1] > room]
        if cut and (row := self.current):
            index = self._widths[self.column if self.column in cut else cut[-1]][0]
            whole = wrap(cell_text(row[index])[: 3 * width], width)
            lines = [plain("─" * width, "faint"), *[*whole, Text()][:2], *lines]
        return lines if len(lines) < height - 3 else ()

    def _column(self, index: int, width: int, numeric: bool) -> Column:
        title = self.table.columns[index]
        if self._sorted and self._sorted[0] == index:
            title += "▼" if self._sorted[1] else "▲"
        if self.table.has_spans and self.table.columns[index] == "text":
            return Column(title, self._in_context, width)
        if self.table.columns[index] in self.starred:
            return Column(title, lambda row, room: _around_stars(row[index], room), width)
        return Column(title, lambda row, _: cell_text(row[index]), width, right=numeric)

    def _in_context(self, row: Row, width: int) -> Text:
        text, start, end = (row[self.table.columns.index(n)] for n in SPAN)
        whole = isinstance(text, str) and isinstance(start, int) and isinstance(end, int)
        return keyword_line(Span(text, start, end), width) if whole else plain(cell_text(text))

    def _place_in(self, rows: Sequence[Row]) -> int | None:
        """Of the row under the cursor, which an edit or a new row may have moved.

        On the first of counted rows it stays, so that it is on the latest job or run.
        """
        columns, old = self.table.columns, self.current
        for name in (*_COUNTED, *_NAMED) if self.cursor else _NAMED:
            if old is not None and name in columns:
                key = columns.index(name)
                if len(places := [n for n, row in enumerate(rows) if row[key] == old[key]]) == 1:
                    return places[0]
        return None

    def _arrange(self, cursor: int | None = None) -> None:
        """A long table is sorted and narrowed off the UI thread. Until then its rows stay."""

        def show(rows: Sequence[Row]) -> None:
            self._arranging = False
            self.fill(rows, cursor=self._place_in(rows) if cursor is None else cursor)
            if cursor is not None:
                self.moved()

        asked, reader = (self._index, folded(self.sought), self._sorted), self.explorer.reader
        self._arranging = any(asked[1:]) and len(self.table) > _ARRANGED_AT_ONCE
        if self._arranging:
            reader.fetch(self, show, _arranged, *asked)
            self.repaint()
        else:
            reader.drop(self, _arranged)
            show(_arranged(self.explorer.store, *asked))


def _around_stars(text: str, width: int) -> Text:
    if found := _STARRED.search(text):
        whole = text[: found.start()] + found[1] + text[found.end() :]
        return keyword_line(Span(whole, found.start(), found.end() - 2), width)
    return plain(text)


def _arranged(
    _: Store, index: _Index, sought: str, order: tuple[int, bool] | None
) -> Sequence[Row]:
    rows = index.table.rows
    if sought:
        rows = [row for row, line in zip(rows, index.lines, strict=True) if sought in line]
    if order and order[0] < len(index.table.columns):
        column, descending = order
        known = [row for row in rows if row[column] is not None]
        # Keys of one plain type sort several times faster, and a sort holds up every thread.
        if all(isinstance(row[column], int | float) for row in known):
            known.sort(key=lambda row: row[column], reverse=descending)
        else:
            fold = cache(folded)
            known.sort(key=lambda row: fold(str(row[column])), reverse=descending)
        rows = [*known, *(row for row in rows if row[column] is None)]
    return rows
