"""A full screen between the two bars."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import Screen
from textual.widget import Widget

from sensedrift.tui.text import label
from sensedrift.tui.widgets.bars import StatusBar, TopBar
from sensedrift.tui.widgets.find import FindBar
from sensedrift.tui.widgets.sheet import Part

NARROW_BELOW = 100
_BREAKPOINTS = [(0, "narrow"), (NARROW_BELOW, "wide")]


class Pane(Part, Vertical):
    """A frame with a title."""

    def __init__(self, *children: Widget, title: str = "", id: str | None = None) -> None:
        super().__init__(*children, id=id)
        self._titles = ("", "")
        self.entitle(title)

    @property
    def heading(self) -> str:
        return self._titles[0]

    def entitle(self, title: str, below: str = "") -> None:
        if (title, below) != self._titles:  # a new title sends the whole pane again
            self._titles = (title, below)
            self.border_title, self.border_subtitle = label(title), label(below)


class Page(Part, Screen[None]):
    """Subclasses give `body`, and `reload`, which runs at first and when the store changes."""

    scopes: Sequence[str] = ("page",)
    HORIZONTAL_BREAKPOINTS = _BREAKPOINTS
    ALLOW_SELECT = False
    home: Widget | None = None
    """Where Esc leads before it leaves the page."""
    needs_its_read = False
    """Whether it closes if its first read fails, since it would stay blank."""
    _stale = False

    def __init__(self) -> None:
        super().__init__()
        self.find_bar = FindBar()
        self._bars = (TopBar(), StatusBar())

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def reload(self) -> None:
        """Read what is shown, through `self.explorer.reader`."""

    def compose(self) -> ComposeResult:
        yield self._bars[0]
        yield from self.body()
        yield self.find_bar
        yield self._bars[1]

    def on_mount(self) -> None:
        self.explorer.attempt(self.reload)

    def store_changed(self) -> None:
        self._stale = not self.is_current
        if self.is_current:
            self.reload()

    def desk_changed(self) -> None:
        """The main screen has read the scores, runs and bookmarks again."""
        self.repaint_bars()

    def jobs_changed(self) -> None:
        self.repaint_bars()

    def on_screen_resume(self) -> None:
        self.repaint_bars()
        if self._stale:
            self.explorer.attempt(self.store_changed)

    def on_screen_suspend(self) -> None:
        self.repaint_bars()  # a dialog has keys of its own

    def on_descendant_focus(self) -> None:
        self.repaint_bars()

    def repaint_bars(self) -> None:
        for bar in self._bars:
            bar.repaint()

    def back(self) -> None:
        if self.drop_filter():
            return
        if self.home is None or self.home.has_focus:
            self.dismiss()
        else:
            self.set_focus(self.home)

    def drop_filter(self) -> bool:
        """Stop narrowing the focused list, and say whether it was narrowed."""
        if narrowed := bool(getattr(self.focused, "sought", "")):
            self.focused.find("")  # type: ignore[union-attr]
        return narrowed
