"""All targets' shifts on one screen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
lazy from matplotlib.figure import Figure

from sensedrift.core.errors import SensedriftError
from sensedrift.core.finding import folded
from sensedrift.core.records import Era
from sensedrift.core.senses.letters import letter
from sensedrift.core.table import Table
from sensedrift.tui.colours import sense_style
from sensedrift.tui.screens.page import Page, Pane
from sensedrift.tui.text import badge, era_heading, fit, join, percent, plain, score
from sensedrift.tui.widgets.grid import GAP, Column, Grid
from sensedrift.tui.widgets.targets import brief_verdict
from sensedrift.workflows.shifts import Shift, Shifts, shifts
lazy from sensedrift.tui.app import Explorer
lazy from sensedrift.workflows.figures import shifts_of


class ShiftList(Grid[Shift]):
    scopes: Sequence[str] = ("find", "list", "cells")
    cells = True
    sought = ""
    _found = Shifts((Era(""), Era("")), ())
    _scale = (0.0, 1.0)
    _name_width = 6

    def show_shifts(self, found: Shifts) -> None:
        self._found = found
        ends = [end for row in found.rows for end in _ends(row)]
        self._scale = (min(ends, default=0), max(ends, default=1))
        self._name_width = min(max(6, *(cell_len(row.scores.target) for row in found.rows)), 22)
        self.find(self.sought)

    def find(self, text: str) -> None:
        self.sought, self.empty = text, "No target matches. `Esc` shows them all."
        self.fill([row for row in self._found.rows if folded(text) in folded(row.scores.target)])

    def entered(self) -> None:
        if row := self.current:
            self.explorer.main.go_to(row.scores.target, (0, self.column if self.column < 3 else 0))

    def columns(self, width: int) -> Sequence[Column]:
        room = width - self._name_width - 8 - 4 * GAP
        bars = max(min(room // 3, 40), 6)
        return [
            Column("target", lambda row, _: row.scores.target, self._name_width),
            *(
                Column(era_heading(era, bars), partial(_stacked, bool(n)), bars)
                for n, era in enumerate(self._found.pair)
            ),
            Column("change, 95%", self._interval, max(room - 2 * bars, 8)),
            Column("verdict", lambda row, _: brief_verdict(row.scores), 8),
        ]

    def _interval(self, row: Shift, width: int) -> Text:
        found, (least, most) = row.scores, self._scale
        if found.change is None:
            return plain(found.reason or "", "muted")
        low, middle, high = (
            round((end - least) / (most - least or 1) * (width - 6)) for end in _ends(row)
        )
        changed = row.verdict == "changed"
        line = " " * min(low, middle) + "─" * (middle - low) + "○●"[changed] + "─" * (high - middle)
        return join(fit(score(found.change), 5), plain(line, "accent" if changed else "muted"))

    def footer(self, width: int, height: int) -> Sequence[Text]:
        if (row := self.current) is None:
            return ()
        early, late = row.shares(False), row.shares(True)
        moves = [
            join(badge(s), f" {percent(early.get(s))} ▸ {percent(late.get(s))}") for s in row.senses
        ]
        sizes = plain(f"{sum(row.early.values()):,} ▸ {sum(row.late.values()):,} uses", "muted")
        return [plain("─" * width, "faint"), fit(join(sizes, *moves, gap="   "), width)]

    def as_table(self) -> Table:
        return replace(self._found, rows=self.rows).table()

    def as_figure(self) -> Figure:
        return shifts_of(replace(self._found, rows=self.rows))


def _ends(row: Shift) -> list[float]:
    """The interval's low end, `change` and the high end, if there is a score."""
    if (change := row.scores.change) is None:
        return []
    return [change if end is None else end for end in (row.scores.low, change, row.scores.high)]


def _stacked(late: bool, row: Shift, width: int) -> Text:
    """Each part starts with its letter, so that it reads without colour."""
    shares = row.shares(late)
    edges = [0, *(round(edge * width) for edge in accumulate(shares.values()))]
    parts = [
        plain((letter(sense) + "■" * width)[: end - start], sense_style(sense))
        for sense, start, end in zip(shares, edges, edges[1:], strict=False)
    ]
    return join(*parts) if shares else plain("no uses", "muted")


class ShiftsScreen(Page):
    needs_its_read = True

    def __init__(self) -> None:
        super().__init__()
        self._list = ShiftList()
        self._list.empty = "Reading…"

    def body(self) -> ComposeResult:
        yield Pane(self._list, title="Shifts · each target's senses in the two eras")

    def reload(self) -> None:
        place = self.explorer.place
        self.explorer.reader.fetch(
            self,
            self._list.show_shifts,
            shifts,
            dataset=place.dataset,
            run=place.run,
            eras=place.eras,
        )


def show(app: Explorer) -> None:
    if not any(row.run for row in app.main.targets.everything):
        raise SensedriftError("There are no results to compare yet.", "Run the targets with r.")
    app.place.page = "screens.shifts:show"
    app.push_screen(ShiftsScreen())
