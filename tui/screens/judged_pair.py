"""An edge of a usage graph: its two passages and every judgment on them."""

from textual.app import ComposeResult

from sensedrift.core.export.citation import source
from sensedrift.core.wug.guidelines import GUIDELINES
from sensedrift.tui.screens.page import Page, Pane
from sensedrift.tui.text import fit, join, plain
from sensedrift.tui.widgets.passage import PassageView
from sensedrift.tui.widgets.prose import Prose
from sensedrift.workflows.wug.contexts import JudgedPair, judged_pair


class JudgedPairScreen(Page):
    needs_its_read = True

    def __init__(self, one: int, other: int, title: str = "") -> None:
        super().__init__()
        self._uses, self._title = (one, other), title
        self._passages, self._judgments = (PassageView(), PassageView()), Prose()
        self._panes = [Pane(passage) for passage in self._passages]
        self._ratings = Pane(self._judgments, id="ratings")

    def body(self) -> ComposeResult:
        yield from self._panes
        yield self._ratings

    def reload(self) -> None:
        self.explorer.reader.fetch(self, self._show, judged_pair, *self._uses)

    def _show(self, found: JudgedPair) -> None:
        for side, (use, passage) in enumerate(zip(found.uses, found.passages, strict=True)):
            self._passages[side].show_passage(passage)
            self._panes[side].entitle(source(use), f"era {use.era}" if use.era else "")
        rows = [
            (
                fit(join(plain(f"{value:g}", "key"), _meaning(value), gap=" "), 22),
                join(name, plain(f"round {number}" if number else "", "muted"), comment, gap="  "),
            )
            for name, value, number, comment in found.judgments
        ]
        self._ratings.styles.height = min(len(rows), 6) + 2
        self._judgments.show_text(rows)
        self._ratings.entitle(" · ".join(filter(None, ["Judgments", self._title])))


def _meaning(value: float) -> str:
    return GUIDELINES["en"].scale[int(value)] if value.is_integer() else ""
