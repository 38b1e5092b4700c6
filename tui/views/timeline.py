"""Frequency and sense shares by decade, each as a row of bars."""

from collections.abc import Mapping, Sequence

import numpy as np
from rich.text import Text
lazy from matplotlib.figure import Figure

from sensedrift.core.display import counted
from sensedrift.core.table import Table
from sensedrift.tui.colours import sense_style
from sensedrift.tui.tabs import Shown
from sensedrift.tui.text import badge, fit, join, keyed, percent, plain, wrap
from sensedrift.tui.widgets.lines import Lines
from sensedrift.tui.widgets.sentences import Listing
from sensedrift.workflows import timeline
from sensedrift.workflows.timeline import Timeline
lazy from sensedrift.workflows.figures import figure

_BLOCKS = " ▁▂▃▄▅▆▇█"
_FRAME_LINES = 4


class TimelineView(Lines):
    """Row 0 is the frequency; the senses follow."""

    scopes: Sequence[str] = ("list", "cells")
    shown: Shown
    _line: Timeline
    _tokens: Mapping[int, int] = {}
    _decade = 0
    _first = 0
    _step = 1
    _indent = 0

    def show_target(self, shown: Shown) -> None:
        self.explorer.reader.recall(
            self, lambda tokens: self._show(shown, tokens), timeline.decade_tokens, shown.dataset
        )

    def _show(self, shown: Shown, tokens: Mapping[int, int]) -> None:
        self.shown, self._tokens = shown, tokens
        line = self._line = Timeline.of(shown.senses.uses)
        fullest = int(line.uses.argmax()) if len(line.uses) else 0
        self.cursor, self._decade = self.explorer.place.bar or (0, fullest)
        self._decade = min(self._decade, max(len(line.decades) - 1, 0))
        self.empty = "None of this target's uses has a date."
        self.reset((1 + len(line.senses)) * bool(len(line.decades)))
        self.moved()

    def sideways(self, step: int) -> None:
        """To the next decade that has uses."""
        used = np.flatnonzero(self._line.uses) if self.count else ()
        ahead = [n for n in used if (n - self._decade) * step > 0]
        if ahead:
            self._go_to(int(ahead[0 if step > 0 else -1]))

    def clicked(self, x: int, on_header: bool = False) -> None:
        if not self.count:
            return
        decade = self._first + (x - self._indent) // self._step
        if self._first <= decade < len(self._line.decades):
            self._go_to(decade)

    def _go_to(self, decade: int) -> None:
        self._decade = decade
        self.reset(self.count)
        self.moved()

    def moved(self) -> None:
        pane, uses = self.explorer.main.sentences, self.shown.senses.uses
        if not self.count:
            pane.show_uses("Sentences", Listing())
            return
        if self.shown.target == self.explorer.place.target:  # else the next is being read
            self.explorer.place.bar = [self.cursor, self._decade]
        decade = int(self._line.decades[self._decade])
        rows, title = uses.year // 10 == decade // 10, f"{decade}s"
        if self.cursor:
            sense = self._line.senses[self.cursor - 1]
            rows, title = rows & (uses.sense == sense), f"Sense {badge(sense)} · {title}"
        pane.show_rows(title, self.shown, rows)

    def entered(self) -> None:
        self.explorer.main.sentences.enter()

    def draw(self, width: int, height: int) -> Sequence[Text]:
        self.set_row_height(max((height - _FRAME_LINES) // max(self.count, 1), 1))
        return super().draw(width, height)

    def _visible(self, width: int) -> range:
        total = len(self._line.decades)
        self._step = max(min((width - max(width // 5, 14)) // total, 6), 1)
        count = min(total, max(width - 14, 1) // self._step)
        self._indent = max(min(width - count * self._step, 30), 0)
        self._first = max(
            min(self._first, self._decade, total - count), self._decade - count + 1, 0
        )
        return range(self._first, self._first + count)

    def header(self, width: int) -> Sequence[Text]:
        """The eras over their decades."""
        decades = self._line.decades[self._visible(width)]
        line = Text(" " * self._indent)
        for era in self.shown.senses.eras:
            if era.first_year is not None and era.last_year is not None:
                inside = np.flatnonzero(
                    (decades + 9 >= era.first_year) & (decades <= era.last_year)
                )
                if len(inside):
                    line.pad_right(max(self._indent + inside[0] * self._step - line.cell_len, 0))
                    room = self._indent + (inside[-1] + 1) * self._step - line.cell_len - 1
                    name = plain(f"{era.name} ", "muted") + plain("─" * room, "faint")
                    name.truncate(max(room, 0))
                    line += name + " "
        return [line]

    def row(self, index: int, width: int) -> Sequence[Text]:
        if index == 0:
            rates, unit = self._line.rates(self._tokens)
            heights, style = rates / np.nanmax(rates), "muted"
            lead, name = Text(), join(plain("frequency", "bold"), plain(f" {unit}", "muted"))
        else:
            number = self._line.senses[index - 1]
            heights, style = self._line.shares[:, index - 1], sense_style(number)
            labels = {s.number: s.label.partition(" · ")[0] for s in self.shown.senses.senses}
            lead, name = join(badge(number), " "), plain(labels.get(number, ""))
        names = wrap(name, self._indent - 1 - len(lead)) if self.row_height > 1 else [name]
        names = [join(" " * len(lead) if y else lead, line) for y, line in enumerate(names)]
        lines = []
        for y in range(self.row_height):
            named = y < min(len(names), max(self.row_height - 1, 2))
            line = fit(names[y] if named else "", self._indent - 1) + " "
            for decade in self._visible(width):
                line += self._block(heights[decade], self.row_height - 1 - y, style)
                if (index, decade) == (self.cursor, self._decade):
                    line.stylize_before(
                        "cell", len(line) - self._step, len(line) - (self._step > 2)
                    )
            lines.append(line)
        return lines

    def _block(self, height: float, level: int, style: str) -> Text:
        """One line of one bar. A dot marks a decade with nothing to measure."""
        wide = self._step - (self._step > 2)
        if np.isnan(height):
            return fit(plain("" if level else "·", "faint"), self._step)
        eighths = max(round(height * max(8 * self.row_height - 5, 7)), int(height > 0)) - 8 * level
        return fit(plain(_BLOCKS[max(min(eighths, 8), 0)] * wide, style), self._step)

    def footer(self, width: int, height: int) -> Sequence[Text]:
        line, axis = self._line, Text(" " * self._indent)
        every = next(n for n in (1, 2, 5, 10) if n * self._step > 4)
        for place, decade in enumerate(line.decades[self._visible(width)].tolist()):
            x = self._indent + place * self._step
            if decade // 10 % every == 0 and x + 4 <= width:
                axis.pad_right(max(x - axis.cell_len, 0))
                axis += plain(str(decade), "muted")
        basis = line.basis if self.shown.senses.run else "No senses yet: `r` runs the target."
        advice = " Press `A` to assign the others." * bool(0 < line.covered.sum() < line.uses.sum())
        return [axis, fit(self._reading(), width), fit(keyed(basis + advice), width)]

    def _reading(self) -> Text:
        line, place = self._line, self._decade
        rates, unit = line.rates(self._tokens)
        parts = [plain(f"{line.decades[place]}s", "bold"), plain(counted(line.uses[place], "use"))]
        if unit == timeline.PER_MILLION and not np.isnan(rates[place]):
            parts.append(plain(f"{rates[place]:,.1f} {unit}"))
        if 0 < line.covered[place] < line.uses[place]:
            parts.append(plain(f"of {line.covered[place]:,} with a sense:", "muted"))
        shares = zip(line.senses, line.shares[place], strict=True)
        parts += [join(badge(sense), " ", percent(share)) for sense, share in shares if share > 0]
        return join(*parts, gap="  ")

    def as_table(self) -> Table:
        shown = self.shown
        return timeline.table(
            self.explorer.store, shown.target, dataset=shown.dataset, run=shown.run
        )

    def as_figure(self) -> Figure:
        shown = self.shown
        return figure(
            self.explorer.store, "timeline", shown.target, dataset=shown.dataset, run=shown.run
        )
