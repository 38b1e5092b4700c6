"""Rows in columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rich.text import Text

from sensedrift.tui.text import fit, join, plain
from sensedrift.tui.widgets.lines import Lines

GAP = 2


@dataclass(frozen=True)
class Column:
    """`cell` gets a row and the column's width. A column that `grows` takes the spare room."""

    title: str | Text
    cell: Callable[[Any, int], str | Text]
    width: int
    right: bool = False
    grows: bool = False


class Grid[R](Lines):
    """With `cells`, the cursor also moves sideways, and columns scroll behind the first."""

    scopes: Sequence[str] = ("list", "cells")
    cells = False
    column = 0
    rows: Sequence[R] = ()
    _columns: Sequence[Column] = ()
    _left = 1
    _placed: Sequence[tuple[int, Column, int]] = ()

    def columns(self, width: int) -> Sequence[Column]:
        """Override this where the columns depend on the room."""
        return self._columns

    def fill(
        self, rows: Sequence[R], columns: Sequence[Column] = (), cursor: int | None = None
    ) -> None:
        self.rows, self._columns = rows, columns or self._columns
        self.reset(len(rows), cursor)

    @property
    def current(self) -> R | None:
        return self.rows[self.cursor] if self.rows else None

    @property
    def widths(self) -> list[int]:
        """Of the columns that show."""
        return [width for _, _, width in self._placed]

    def sideways(self, columns: int) -> None:
        if not (self.cells and self.count):
            return
        last = len(self.columns(self.size.width - 2)) - 1
        if (column := max(min(self.column + columns, last), 0)) != self.column:
            self.column = column
            self.reset(self.count)
            self.moved()

    def clicked(self, x: int, on_header: bool = False) -> None:
        for number, column, width in self._placed:
            x -= width + GAP
            if x < 0:
                self.sideways(number - self.column)
                if on_header:
                    self.header_clicked(column)
                return

    def header_clicked(self, column: Column) -> None:
        pass

    def header(self, width: int) -> Sequence[Text]:
        columns = self.columns(width)
        self._placed = self._place(columns, width)
        titles = [
            fit(plain(c.title, "muted") if isinstance(c.title, str) else c.title, w, right=c.right)
            for _, c, w in self._placed
        ]
        line = fit(Text(" " * GAP).join(titles), width)
        if self._placed and self._placed[-1][0] < len(columns) - 1:
            line = join(line, plain("›", "key"))
        return [line]

    def row(self, index: int, width: int) -> Sequence[Text]:
        cells = []
        for number, column, room in self._placed:
            cells.append(fit(column.cell(self.rows[index], room), room, right=column.right))
            if self.cells and (index, number) == (self.cursor, self.column):
                cells[-1].stylize_before("cell")
        return [Text(" " * GAP).join(cells)]

    def _place(self, columns: Sequence[Column], width: int) -> list[tuple[int, Column, int]]:
        """The columns that show, each with its number and its width."""

        def needed(first: int, last: int) -> int:
            return columns[0].width + sum(c.width + GAP for c in columns[first : last + 1])

        self.column = min(self.column, max(len(columns) - 1, 0))
        self._left = max(min(self._left, self.column), 1)
        while self._left < self.column and needed(self._left, self.column) > width:
            self._left += 1
        last = min(self._left, len(columns) - 1)
        while last + 1 < len(columns) and needed(self._left, last + 1) <= width:
            last += 1
        shown = [0, *range(self._left, last + 1)] if columns else []
        growing = [number for number in shown if columns[number].grows]
        spare = max(width - needed(self._left, last), 0) // len(growing) if growing else 0
        return [(n, columns[n], columns[n].width + spare * (n in growing)) for n in shown]
