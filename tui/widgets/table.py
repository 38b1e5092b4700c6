"""Any `Table`, with sorting and finding."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from sensedrift.core.display import cell_text
from sensedrift.core.export.tables import numeric_columns
from sensedrift.core.span import Span
from sensedrift.core.table import Table
from sensedrift.tui.text import keyword_line, plain, wrap
from sensedrift.tui.widgets.find import folded
from sensedrift.tui.widgets.grid import GAP, Column, Grid

_MEASURED_ROWS = 300
_NARROWEST_TEXT = 24


class TableView(Grid[Sequence[Any]]):
    scopes: Sequence[str] = ("table", "find", "list", "cells")
    cells = True
    table = Table("", (), ())
    hidden: Sequence[str] = ()
    """Columns that `record` has and the screen does not."""
    sought = ""
    _sorted: tuple[int, bool] | None = None
    _widths: Sequence[tuple[int, int, bool]] = ()

    def show_table(self, table: Table) -> None:
        self.table = table
        sample = replace(table, rows=table.rows[:_MEASURED_ROWS])
        hidden = [*self.hidden, *(("start", "end") if self._has_spans else ())]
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
    def _has_spans(self) -> bool:
        return {"text", "start", "end"} <= {*self.table.columns}

    @property
    def record(self) -> dict[str, Any] | None:
        """The row under the cursor, by column name."""
        row = self.current
        return None if row is None else dict(zip(self.table.columns, row, strict=True))

    @property
    def column_name(self) -> str:
        return self.table.columns[self._widths[self.column][0]]

    def as_table(self) -> Table:
        kept = [name for name in self.table.columns if name != "use_id"]
        return replace(self.table, rows=self.rows).select(kept)

    def find(self, text: str) -> None:
        self.sought = text
        self._arrange(cursor=0)
        self.moved()

    def sort(self) -> None:
        """By the column under the cursor; again for the reverse."""
        if self._widths:
            index, _, numeric = self._widths[self.column]
            self._sorted = (index, numeric != (self._sorted == (index, numeric)))
            self._arrange(cursor=0)
            self.moved()

    def header_clicked(self, column: Column) -> None:
        self.sort()

    def columns(self, width: int) -> Sequence[Column]:
        texts = [wanted for _, wanted, numeric in self._widths if not numeric]
        room = width + GAP - sum(w * numeric + GAP for _, w, numeric in self._widths)
        most = width
        while most > _NARROWEST_TEXT and sum(min(wanted, most) for wanted in texts) > room:
            most -= 1
        return [self._column(i, min(wanted, most), numeric) for i, wanted, numeric in self._widths]

    def footer(self, width: int, height: int) -> Sequence[Text]:
        """The notes, and the whole of a cell that was cut."""
        lines = [line for note in self.table.notes for line in wrap(plain(note, "muted"), width)]
        lines = lines[: height // 4]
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
        if self._has_spans and self.table.columns[index] == "text":
            return Column(title, self._in_context, width)
        return Column(title, lambda row, _: cell_text(row[index]), width, right=numeric)

    def _in_context(self, row: Sequence[Any], width: int) -> Text:
        text, start, end = (row[self.table.columns.index(n)] for n in ("text", "start", "end"))
        whole = isinstance(text, str) and isinstance(start, int) and isinstance(end, int)
        return keyword_line(Span(text, start, end), width) if whole else plain(cell_text(text))

    def _arrange(self, cursor: int | None = None) -> None:
        rows = self.table.rows
        if sought := folded(self.sought):
            rows = [row for row in rows if sought in folded("\0".join(map(str, row)))]
        if self._sorted and self._sorted[0] < len(self.table.columns):
            index, descending = self._sorted
            known = [row for row in rows if row[index] is not None]
            known.sort(key=lambda row: _sort_key(row[index]), reverse=descending)
            rows = [*known, *(row for row in rows if row[index] is None)]
        self.fill(rows, cursor=cursor)


def _sort_key(value: object) -> tuple[float, str]:
    return (value, "") if isinstance(value, int | float) else (0, folded(str(value)))
