"""A target's senses in two runs, or people's beside the model's, and the uses that moved."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult

from sensedrift.core.errors import SensedriftError
from sensedrift.core.senses.letters import letter
from sensedrift.core.settings import RunSettings
from sensedrift.core.table import Table
from sensedrift.store.database import Store
from sensedrift.tui.colours import sense_style
from sensedrift.tui.screens.dialogs import Choose, Option
from sensedrift.tui.screens.page import Page, Pane
from sensedrift.tui.tabs import Shown
from sensedrift.tui.text import bar, fit, join, plain
from sensedrift.tui.widgets.grid import Column, Grid
from sensedrift.tui.widgets.reading_pane import ReadingPane
from sensedrift.tui.widgets.sentences import Listing
from sensedrift.workflows.desk import counterparts
from sensedrift.workflows.senses import Sense, target_senses
lazy from sensedrift.tui.app import Explorer
lazy from sensedrift.workflows import compare
lazy from sensedrift.workflows.compare import Overlap

if TYPE_CHECKING:  # A dataclass would load a lazy import that a field names.
    from sensedrift.workflows.compare import Comparison

_PEOPLE = 0


@dataclass(frozen=True)
class _Compared:
    """With each side's senses by letter. People's have the Graph tab's letters, and no labels."""

    comparison: Comparison
    left: Mapping[str, Sense]
    right: Mapping[str, Sense]


def _read(store: Store, target: str, dataset: str, left: int, right: int) -> _Compared:
    def senses(run: int) -> dict[str, Sense]:
        return {s.letter: s for s in target_senses(store, target, dataset=dataset, run=run).senses}

    if left == _PEOPLE:
        found = compare.human(store, target, dataset=dataset, run=right)
        lettered = [
            replace(part, left=f"people's {letter(int(part.left))}") for part in found.overlaps
        ]
        return _Compared(replace(found, overlaps=lettered), {}, senses(right))
    found = compare.runs(store, target, left, right, dataset=dataset)
    return _Compared(found, senses(left), senses(right))


class _Overlaps(Grid["Overlap | None"]):
    """The first row, None, stands for all the uses that moved."""

    scopes: Sequence[str] = ("list",)
    found: _Compared

    def columns(self, width: int) -> Sequence[Column]:
        found, left = self.found, self.found.comparison.left
        return [
            Column(left, self._left_sense, min(max(len(left), 14), 24), grows=bool(found.left)),
            Column("", lambda row, _: plain("" if row is None else "=" if row.matched else "→"), 1),
            Column(
                found.comparison.right,
                lambda row, _: _sense(found.right, row.right) if row else "",
                14,
                grows=True,
            ),
            Column("uses", self._count_bar, 26),
        ]

    def _left_sense(self, row: Overlap | None, width: int) -> Text:
        return _sense(self.found.left, row.left) if row else plain("all that moved", "bold")

    def _count_bar(self, row: Overlap | None, width: int) -> Text:
        comparison = self.found.comparison
        count = len(row.use_ids if row else comparison.moved)
        most = max([1, len(comparison.moved), *(len(part.use_ids) for part in comparison.overlaps)])
        word, style = ("matched", "muted") if row and row.matched else ("moved", "warning")
        number = fit(f"{count:,}", 6, right=True)
        return join(
            number, fit(plain(word, style), 7), bar(count / most, width - 15, style), gap=" "
        )

    def footer(self, width: int, height: int) -> Sequence[Text]:
        return [plain("─" * width, "faint"), fit(self.found.comparison.summary, width)]

    def as_table(self) -> Table:
        return self.found.comparison.table()


def _sense(senses: Mapping[str, Sense], name: str) -> Text:
    if sense := senses.get(name):
        return join(fit(plain(name, sense_style(sense.number)), 3), sense.label)
    return plain(name.replace("?", "noise"))


class ComparisonScreen(Page):
    needs_its_read = True

    def __init__(self, shown: Shown, left: int, right: int) -> None:
        super().__init__()
        self._asked = (shown.target, shown.dataset, left, right)
        self._overlaps, self._reading = _Overlaps(), ReadingPane()
        self.home = self._overlaps
        self._overlaps.empty = "Reading…"
        self._overlaps.when_moved = self._list_uses
        self._overlaps.when_entered = self._reading.enter

    def body(self) -> ComposeResult:
        yield Pane(self._overlaps, title=f"{self._asked[0]} · matched senses", id="overlaps")
        yield self._reading

    def reload(self) -> None:
        self.explorer.reader.fetch(self, self._show, _read, *self._asked)

    def _show(self, found: _Compared) -> None:
        self._overlaps.found = found
        self._overlaps.fill([None, *found.comparison.overlaps])
        self._list_uses()

    def _list_uses(self) -> None:
        row, comparison = self._overlaps.current, self._overlaps.found.comparison
        parts = [row] if row else [part for part in comparison.overlaps if not part.matched]
        name = "{0.left} {1} {0.right}".format
        ids = [key for part in parts for key in part.use_ids]
        notes = [name(part, "=" if part.matched else "→") for part in parts for _ in part.use_ids]
        title = notes[0] if row else "Moved"
        self._reading.show_uses(title, Listing(ids, notes=notes), "No use moved.")


def _differences(theirs: RunSettings, ours: RunSettings) -> list[str]:
    """Another recipe's defaults go without saying."""
    known = [asdict(ours)]
    if theirs.recipe != ours.recipe:
        known.append(asdict(RunSettings()) | {"recipe": None})
    return [
        f"{name.replace('_', ' ')} {'default' if value is None else value}"
        for name, value in asdict(theirs).items()
        if all(value != other[name] for other in known)
    ]


async def show(app: Explorer) -> None:
    shown = app.main.needed
    if (own := shown.senses.run) is None:
        raise SensedriftError(f"'{shown.target}' has no senses yet.", "Run it first with r.")
    numbers, judged = await app.call(counterparts, shown.senses.target.id)
    options = [Option(_PEOPLE, "people's senses", "clusters of judgments")] * judged
    for run in reversed(app.main.desk.runs):
        if run.id in numbers and run.id != own.id:
            differing = _differences(run.settings, own.settings)
            title = f"run {run.id}  {', '.join(differing) or 'the same settings'}"
            options.append(Option(run.id, title, f"{run.created:%Y-%m-%d}"))
    if not options:
        raise SensedriftError(
            f"'{shown.target}' has no other run, and no senses from people.",
            "Run it with other settings (R), make its senses finer (+), "
            "or annotate it (a) and cluster the judgments (C).",
        )
    title = f"Compare run {own.id} of {shown.target} with"
    other = await app.ask(Choose(title, options)) if options[1:] else options[0].value
    if other is not None:
        app.push_screen(ComparisonScreen(shown, *sorted((other, own.id))))
