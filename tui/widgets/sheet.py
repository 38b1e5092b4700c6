"""The base of the explorer's widgets."""

import os
from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from rich.style import Style
from rich.text import Span, Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from sensedrift.core.errors import explain
from sensedrift.tui.colours import CONSOLE
from sensedrift.tui.text import join, keyed, wrap
lazy from sensedrift.tui.app import Explorer


class Part:
    """A widget or screen of the explorer. `scopes` name the actions that apply inside it."""

    scopes: Sequence[str] = ()

    @property
    def explorer(self) -> Explorer:
        return cast("Explorer", cast(Widget, self).app)


class Sheet(Part, Widget):
    """Draws lines of text, and sends the terminal only those that differ from the last time."""

    ALLOW_SELECT = False
    _drawn: Sequence[Text] = ()
    _drawn_size = (0, 0)

    def draw(self, width: int, height: int) -> Sequence[Text]:
        raise NotImplementedError

    def repaint(self) -> None:
        """Call this after changing anything that `draw` reads."""
        before, (width, height) = self._drawn, self.size
        if not self.is_attached or not width:
            if self._drawn_size != (0, 0):
                self._drawn_size = (0, 0)
                self.refresh()  # or Textual shows its old lines when it comes back into view
            return
        self._draw()
        for y in range(height):
            if before[y : y + 1] != self._drawn[y : y + 1]:
                self.refresh(Region(0, y, width, 1))

    def _draw(self) -> None:
        self._drawn_size = self.size
        try:
            self._drawn = list(self.draw(*self.size))
        except Exception as error:  # in place: a dialog would come back with every repaint
            if os.environ.get("SENSEDRIFT_DEBUG"):
                raise
            self._drawn = notice(str(explain(error)), self.size.width)

    def render_line(self, y: int) -> Strip:
        if self._drawn_size != self.size:
            self._draw()
        line = Text.assemble(*self._drawn[y : y + 1])
        return _strip(line.plain, (*line.spans,), self.size.width, self.rich_style, self.app.theme)

    def watch_has_focus(self, _: bool) -> None:
        # Textual would restyle and resend the whole widget.
        self.repaint()


@lru_cache(maxsize=1024)
def _strip(text: str, spans: tuple[Span, ...], width: int, base: Style, theme: str) -> Strip:
    """Scrolling and a change of focus ask for the same lines again."""
    strip = Strip(Text(text, spans=[*spans]).render(CONSOLE))
    return strip.adjust_cell_length(width).simplify().apply_style(base)


def notice(message: str, width: int) -> list[Text]:
    """What an empty view says."""
    lines = [line for part in message.split("\n") for line in wrap(keyed(part), width - 4)]
    return [Text(), *(join("  ", line) for line in lines)]
