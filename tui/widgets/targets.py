"""The list of targets with their scores."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from sensedrift.core.finding import folded
from sensedrift.core.table import Table
from sensedrift.store.runs import Run
from sensedrift.tui.text import fit, join, keyed, plain, score, thin_bar, wrap
from sensedrift.tui.widgets.grid import GAP, Column, Grid
from sensedrift.workflows.scores import ScoreRow
from sensedrift.workflows.selection import mixed

_VERDICTS = {"changed": "key", "varied": "", "stable": "muted", "too few uses": "muted"}

# Name -> what it sorts by, largest first. Ties keep the overview's order, which is by verdict.
SORTS: dict[str, Callable[[ScoreRow], Any]] = {
    "verdict": lambda row: 0,
    "target": lambda row: folded(row.target),
    "uses": lambda row: (row.uses_early or 0) + (row.uses_late or 0),
    "change": lambda row: row.change,
    "shift": lambda row: row.shift,
    "senses": lambda row: row.senses,
    "p": lambda row: None if row.p is None else -row.p,
    "JSD": lambda row: row.jsd,
    "APD": lambda row: row.apd,
    "PRT": lambda row: row.prt,
}
FILTERS: dict[str, Callable[[ScoreRow], bool]] = {
    "all": lambda row: True,
    **{name: partial(lambda name, row: row.verdict == name, name) for name in _VERDICTS},
    "several senses": lambda row: (row.senses or 0) > 1,
    "not run": lambda row: row.run is None,
    "out of date": lambda row: bool(row.outdated),
    "edited": lambda row: row.edited,
}


def verdict_text(row: ScoreRow) -> Text:
    if row.outdated:
        return plain("out of date", "warning")
    if row.run is None:
        return plain("not run", "muted")
    return plain(row.verdict or "no score", _VERDICTS.get(row.verdict or "", "muted"))


class TargetList(Grid[ScoreRow]):
    scopes: Sequence[str] = ("find", "targets", "list")
    sought = ""
    everything: Sequence[ScoreRow] = ()
    _name_width = 6
    _uses_width = 4
    _most_change = 1.0
    _notes: Sequence[str] = ()

    def show_rows(self, rows: Sequence[ScoreRow], runs: Sequence[Run]) -> None:
        self.everything, self._notes = rows, _notes(rows, runs)
        self._name_width = max([6, *(cell_len(row.target) for row in rows)]) + 2
        self._uses_width = max([4, *(len(_uses(row)) for row in rows)])
        self._most_change = max([0.01, *(row.change or 0 for row in rows)])
        self.relist()

    def relist(self, *, stay: bool = True) -> None:
        """Filter and sort, with the cursor on the same target, or else on the first."""
        place, sought = self.explorer.place, folded(self.sought)
        marked = set(place.marked)
        wanted = FILTERS.get(place.only, lambda row: row.target in marked)
        rows = [
            r for r in self.everything if wanted(r) and (not sought or sought in folded(r.target))
        ]
        key = SORTS.get(place.sort, SORTS["verdict"])
        known = sorted(
            (row for row in rows if key(row) is not None), key=key, reverse=place.sort != "target"
        )
        rows = [*(known[::-1] if place.reverse else known), *(r for r in rows if key(r) is None)]
        names = [row.target for row in rows]
        self.empty = "No target matches. `Esc` shows them all."
        self.fill(rows, cursor=names.index(place.target) if stay and place.target in names else 0)
        self.moved()

    @property
    def heading(self) -> str:
        place, total = self.explorer.place, len(self.everything)
        parts = (
            f"Targets {total:,}" if self.count == total else f"Targets {self.count:,} of {total:,}",
            f"“{self.sought}”" if self.sought else "",
            "" if place.only == "all" else place.only,
            f"{len(place.marked):,} marked" if place.marked else "",
        )
        return " · ".join(part for part in parts if part)

    def find(self, text: str) -> None:
        if text != self.sought:
            self.sought = text
            self.relist(stay=not text)

    def sort_by(self, name: str) -> None:
        """Again for the reverse."""
        place = self.explorer.place
        place.sort, place.reverse = name, name == place.sort and not place.reverse
        self.relist(stay=False)

    def mark(self) -> None:
        if row := self.current:
            self._set_marks({*self.explorer.place.marked} ^ {row.target})
            self.step(1)

    def mark_all(self) -> None:
        self._set_marks(set() if self.explorer.place.marked else {r.target for r in self.rows})

    def _set_marks(self, names: set[str]) -> None:
        self.explorer.place.marked = sorted(names)
        self.reset(self.count)
        self.when_moved()

    def header_clicked(self, column: Column) -> None:
        if (name := str(column.title).strip(" ▼▲")) in SORTS:
            self.sort_by(name)

    def as_table(self) -> Table:
        return Table.of("Scores", ScoreRow, self.rows)

    def columns(self, width: int) -> Sequence[Column]:
        """As many as fit, by importance."""
        name = min(self._name_width, max(width - 19, 14), 30)
        most, change = self._most_change, min(max(width - name - 12, 7), 9 if width < 90 else 16)
        ranked = [
            (0, Column("  target", self._marked_name, name, grows=True)),
            (3, Column("change", lambda r, w: _change(r, w, most), change)),
            (4, Column("verdict", lambda r, _: brief_verdict(r), 8)),
            (1, Column("uses", lambda r, _: plain(_uses(r), "muted"), self._uses_width, True)),
            (2, Column("senses", lambda r, _: str(r.senses or "–"), 7, True)),
            (5, Column("shift", lambda r, _: score(r.shift), 6, True)),
            (6, Column("p", lambda r, _: score(r.p, 3), 5, True)),
            (7, Column("JSD", lambda r, _: score(r.jsd), 4, True)),
            (8, Column("APD", lambda r, _: score(r.apd), 4, True)),
            (9, Column("PRT", lambda r, _: score(r.prt), 4, True)),
        ]
        while len(ranked) > 1 and sum(c.width + GAP for _, c in ranked) - GAP > width:
            ranked.pop()
        return [self._with_arrow(column) for _, column in sorted(ranked, key=lambda r: r[0])]

    def footer(self, width: int, height: int) -> Sequence[Text]:
        """What to know about these scores, in the room that the rows leave."""
        notes = [line for note in self._notes for line in wrap(keyed(note), width)]
        return notes if self.count + len(notes) + 2 <= height else ()

    def _with_arrow(self, column: Column) -> Column:
        place = self.explorer.place
        if str(column.title).strip() != place.sort:
            return column
        arrow = "▲" if place.reverse != (place.sort in ("target", "p")) else "▼"
        title = plain(f"{column.title}{arrow}", "accent")
        return Column(title, column.cell, column.width, column.right, column.grows)

    def _marked_name(self, row: ScoreRow, width: int) -> Text:
        marked = row.target in self.explorer.place.marked
        return join(
            plain("● " if marked else "  ", "warning"), row.target, plain("*" * row.edited, "muted")
        )


def _notes(rows: Sequence[ScoreRow], runs: Sequence[Run]) -> list[str]:
    numbers = {row.run for row in rows}
    behind = [run for run in runs if run.id in numbers]
    notes = [*dict.fromkeys(note for run in behind for note in run.notes)]
    if mixed(behind):
        notes.append("These scores come from different models or recipes. `H` shows one run's.")
    if numbers == {None}:
        notes.append("`r` finds the senses of all targets, or of those marked with `Space`.")
    if any(row.outdated for row in rows):
        notes.append("The eras or uses changed since some results were made. `r` runs them again.")
    return notes


def _uses(row: ScoreRow) -> str:
    return "–" if row.uses_early is None else f"{row.uses_early}/{row.uses_late}"


def brief_verdict(row: ScoreRow) -> Text:
    verdict = verdict_text(row)
    short = {"too few uses": "too few", "out of date": "outdated"}.get(verdict.plain)
    return plain(short, str(verdict.spans[0].style)) if short else verdict


def _change(row: ScoreRow, width: int, most: float) -> Text:
    if row.change is None:
        return plain("  –", "muted")
    style = "accent" if row.verdict == "changed" and not row.outdated else "muted"
    return join(fit(score(row.change), 4), thin_bar(row.change / most, width - 4, style))
