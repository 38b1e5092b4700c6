"""A target's senses as bars, era beside era. The cursor picks the sentences below."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from rich.text import Text
lazy from matplotlib.figure import Figure

from sensedrift.core.display import counted
from sensedrift.core.settings import runs_target
from sensedrift.core.table import Table
from sensedrift.store.uses import NO_YEAR
from sensedrift.tui.colours import sense_style
from sensedrift.tui.tabs import Shown
from sensedrift.tui.text import badge, bar, era_heading, fit, join, keyed, percent, plain, wrap
from sensedrift.tui.widgets.grid import GAP, Column, Grid
from sensedrift.tui.widgets.reading_pane import ReadingPane
from sensedrift.tui.widgets.score_lines import score_lines
from sensedrift.workflows.senses import Sense, table
lazy from sensedrift.workflows.figures import figure

_SINCE = 5
_FEWEST_LINES = 8


class SensesView(Grid[Sense | None]):
    """The first row, None, stands for all senses."""

    cells = True
    shown: Shown

    @property
    def reading(self) -> ReadingPane:
        return self.screen.query_one(ReadingPane)

    def show_target(self, shown: Shown) -> None:
        self.shown = shown
        self.scopes = ("senses", "list", "cells") if shown.senses.senses else ("list", "cells")
        on_main = self.screen is self.explorer.main
        cursor, column = self.explorer.place.cell if on_main else (self.cursor, self.column)
        self.column = min(column, len(self.columns(self.size.width)) - 1)
        self.fill([None, *shown.senses.senses], cursor=cursor)
        self.moved()
        self.explorer.repaint_bars()  # the hints follow the scopes

    @property
    def _eras(self) -> list[int]:
        senses = self.shown.senses
        return [senses.eras.index(era) for era in senses.pair or senses.eras]

    def moved(self) -> None:
        if self.screen is self.explorer.main:
            self.explorer.place.cell = [self.cursor, self.column]
        sense, senses, eras = self.current, self.shown.senses, self._eras
        rows = (
            np.ones(len(senses.uses.id), bool)
            if sense is None
            else senses.uses.sense == sense.number
        )
        title = "All senses" if sense is None else f"Sense {sense.letter}"
        if sense is None and not senses.senses:
            title = "Sentences"
        elif sense and sense.number < 0:
            title = "Unassigned"
        title, show = self.named(title), self.reading.show_rows
        if 0 < self.column <= len(eras):
            show(title, self.shown, rows, era=eras[self.column - 1])
        else:
            show(title, self.shown, rows, order="oldest first" if self.column else None)

    def named(self, title: str) -> str:
        return title

    def entered(self) -> None:
        self.reading.enter()

    def as_table(self) -> Table:
        shown = self.shown
        return table(
            self.explorer.store, shown.target, dataset=shown.dataset, run=shown.run, eras=shown.eras
        )

    def as_figure(self) -> Figure:
        store, shown = self.explorer.store, self.shown
        return figure(
            store, "bars", shown.target, dataset=shown.dataset, run=shown.run, eras=shown.eras
        )

    def columns(self, width: int) -> Sequence[Column]:
        senses, eras = self.shown.senses, self._eras
        wide = min(max((width - 36) // 2 - GAP, 12), 19 + max(width - 80, 0) // 5)
        bars = [
            Column(era_heading(senses.eras[e], wide), partial(self._share, e), wide) for e in eras
        ]
        since = [Column("since", self._since, _SINCE, right=True)] if width >= 56 else []
        rest = width - sum(column.width + GAP for column in bars + since)
        return [Column("   sense", self._label, max(rest, 8)), *bars, *since]

    def _label(self, sense: Sense | None, width: int) -> Text:
        if sense is None:
            return plain("   all senses" if self.shown.senses.senses else "   all uses", "muted")
        marks = join(
            plain(sense.mark, "key"), plain("!" * bool(sense.warnings), "warning"), gap=" "
        )
        label = sense.label or "no typical words"
        if self.row_height > 1 and sense.substitutes and not sense.name:
            label = ", ".join(sense.substitutes)
        style = "muted" if sense.number < 0 or not sense.label else "bold" if sense.name else ""
        name = join(fit(badge(sense.number), 3), plain(label, style))
        return join(fit(name, width - marks.cell_len - 1), " ", marks) if marks else name

    def _share(self, era: int, sense: Sense | None, width: int) -> Text:
        senses = self.shown.senses
        if sense is None:
            basis = senses.basis(era) if senses.run else counted(senses.totals[era], "use")
            return plain(basis if len(basis) <= width else basis.removesuffix(" uses"), "muted")
        share = sense.shares[era]
        if share is None:
            return plain(counted(sense.counts[era], "use") if sense.counts[era] else "–", "muted")
        number = fit(plain(percent(share), "" if share else "muted"), 4, right=True)
        return join(number, " ", bar(share, width - 5, sense_style(sense.number)))

    def _since(self, sense: Sense | None, width: int) -> Text:
        years = self.shown.senses.uses.year
        earliest = int(years[0]) if len(years) and years[0] != NO_YEAR else None
        first = sense.first_year if sense else earliest
        return plain("–" if first is None else str(first), "muted")

    @property
    def wanted_height(self) -> int:
        return max(2 * self.count + 5, _FEWEST_LINES) if self.count > 1 else 4

    def draw(self, width: int, height: int) -> Sequence[Text]:
        """Where there is room, each sense gets a second line."""
        self.set_row_height(2 if 7 < 2 * self.count + 5 <= height else 1)
        return super().draw(width, height)

    def row(self, index: int, width: int) -> Sequence[Text]:
        sense = self.rows[index]
        if self.row_height == 1:
            return super().row(index, width)
        if sense is None:
            return [*super().row(index, width), join("   ", self._coverage())]
        cells = [
            _words(sense),
            *(f"     {counted(sense.counts[era], 'use')}" for era in self._eras),
        ]
        second = join(*(fit(c, room + GAP) for c, room in zip(cells, self.widths, strict=False)))
        second.stylize("muted")
        return [*super().row(index, width), second]

    def footer(self, width: int, height: int) -> Sequence[Text]:
        app, senses = self.explorer, self.shown.senses
        evidence = app.main.overview and app.main.overview.evidence.get(self.shown.target)
        busy = any(job.active and runs_target(job.argv, self.shown.target) for job in app.jobs)
        scores = score_lines(self.shown, evidence or None, busy, width)
        spare = height - 1 - self.count * self.row_height - len(scores)
        if height < _FEWEST_LINES and self.count > 1:
            return [fit(scores[0], width)]
        warned = any(sense.warnings for sense in senses.senses)
        room = min(max(spare - 1, int(warned)), 3)
        about = wrap(self._about(), width)
        if len(about) > room > 0:
            about[room - 1].rstrip()
            about[room - 1] += "…"
        about = [*[Text()] * room, *about[:room]][-room:] if room else []
        rule = [plain("─" * width, "faint")] * (spare > room)
        return [fit(line, width) for line in (*about, *rule, *scores)]

    def _about(self) -> Text:
        """What the rows have no room for, of the sense under the cursor or of the target."""
        sense, brief = self.current, self.row_height == 1
        if sense is None:
            note = self.explorer.main.bookmarks.get(self.shown.senses.target.id)
            return plain(f"★ {note}", "warning") if note else self._coverage() if brief else Text()
        warnings = [plain(f"! {sense.letter} {text}.", "warning") for text in sense.warnings]
        counts = " ▸ ".join(f"{sense.counts[era]:,}" for era in self._eras)
        words = " · ".join(", ".join(w) for w in (sense.substitutes, sense.context_words) if w)
        facts = plain(f"{counts} uses   {words}" * brief * bool(counts), "muted")
        return join(*warnings, facts, gap="  ")

    def _coverage(self) -> Text:
        senses = self.shown.senses
        if not senses.run or senses.covered == (total := len(senses.uses.id)):
            return Text()
        return keyed(f"“since” rests on {senses.covered:,} of {total:,} uses; press `A` for all")


def _words(sense: Sense) -> str:
    """The part of the automatic label that the first line leaves out."""
    if sense.name and sense.substitutes:
        return f"   {', '.join(sense.substitutes)}"
    shown = sense.context_words if sense.name or sense.substitutes else ()
    return f"   near {', '.join(shown)}" if shown else ""
