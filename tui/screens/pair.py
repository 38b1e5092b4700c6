"""Two targets' senses together. The sentences follow whichever has the focus."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from sensedrift.core.errors import SensedriftError
from sensedrift.tui.screens.dialogs import Choose, Option
from sensedrift.tui.screens.main import read_senses
from sensedrift.tui.screens.page import Page, Pane
from sensedrift.tui.tabs import Shown
from sensedrift.tui.views.senses import SensesView
from sensedrift.tui.widgets.reading_pane import ReadingPane
from sensedrift.tui.widgets.targets import verdict_text
from sensedrift.workflows.senses import TargetSenses
lazy from sensedrift.tui.app import Explorer


class _Side(SensesView):
    def moved(self) -> None:
        if isinstance(self.screen, PairScreen) and self.screen.home is self:
            super().moved()

    def named(self, title: str) -> str:
        return f"{self.shown.target} · {title}"


class PairScreen(Page):
    def __init__(self, *targets: str) -> None:
        super().__init__()
        self._sides = {target: _Side() for target in targets}
        self.home = self._sides[targets[0]]

    def body(self) -> ComposeResult:
        panes = [Pane(side, title=target) for target, side in self._sides.items()]
        yield Horizontal(*panes, id="sides", classes="pair")
        yield ReadingPane()

    def reload(self) -> None:
        place = self.explorer.place
        for target, side in self._sides.items():
            then = partial(self._show, side)
            self.explorer.reader.recall(
                side, then, read_senses, target, place.dataset or "", place.run, place.eras
            )

    def desk_changed(self) -> None:
        self.reload()

    def _show(self, side: _Side, senses: TargetSenses) -> None:
        rows = {row.target: row for row in self.explorer.main.targets.everything}
        side.show_target(Shown.of(self.explorer.place, senses, rows[senses.target.name]))

    def on_descendant_focus(self, event: events.DescendantFocus | None = None) -> None:
        if isinstance(self.focused, _Side) and self.focused is not self.home:
            self.home = self.focused
            if self.focused.count:
                self.focused.moved()


async def show(app: Explorer) -> None:
    """Two marked targets are compared at once."""
    names = app.place.marked
    if len(names) != 2:
        here, rows = app.main.needed.target, app.main.targets.everything
        options = [
            Option(r.target, r.target, verdict_text(r).plain) for r in rows if r.target != here
        ]
        if not options:
            raise SensedriftError("There is no other target.", "Add one with t.")
        if (other := await app.ask(Choose(f"Compare {here} with", options))) is None:
            return
        names = [here, other]
    app.push_screen(PairScreen(*names))
