"""The pane that holds the tabs. They sit in its frame, and are built when first opened."""

from functools import partial
from typing import Any

from textual import events
from textual.content import Content
from textual.widget import Widget

from sensedrift.tui.actions import load
from sensedrift.tui.screens.page import Pane
from sensedrift.tui.tabs import TABS, Shown, Tab
from sensedrift.tui.text import fit, label

_SMALL = "¹²³⁴⁵⁶⁷⁸⁹"
_FORMS = (" {0} {2} ", " {1}{2}", " {1}{2:.4}", " {0}")


class TabPane(Pane):
    scopes = ("find",)

    def __init__(self) -> None:
        super().__init__(id="view")
        self._views: dict[str, Any] = {}
        self._buttons: list[tuple[range, int]] = []
        self._shown: Shown | None = None
        self._strip = Content()

    @property
    def tab(self) -> Tab:
        return next((tab for tab in TABS if tab.title == self.explorer.place.tab), TABS[0])

    @property
    def view(self) -> Any:
        return self._views.get(self.tab.title)

    @property
    def first(self) -> Widget | None:
        """What takes the focus."""
        widgets = self.view.walk_children(Widget, with_self=True) if self.view else ()
        return next((widget for widget in widgets if widget.focusable), None)

    async def show_target(self, shown: Shown) -> None:
        self._shown = shown
        self._draw_tabs()
        if (tab := self.tab).title not in self._views:
            self._views[tab.title] = None
            view = (await self.explorer.reader.call(partial(load, tab.view)))()
            view.display = False
            await self.mount(view)
            self._views[tab.title] = view
        if self.view is None:  # whoever is building it will show the latest target
            return
        had_focus = self.has_focus_within
        for view in filter(None, self._views.values()):
            view.display = view is self.view
            if not (view.display or getattr(view, "reads_while_hidden", False)):
                self.explorer.reader.drop_all(view)  # A late answer would replace the sentences.
        self.set_class(self.tab.tall, "tall")
        self.view.show_target(self._shown)
        self.fit_height()
        if had_focus and not self.view.has_focus_within:
            self.screen.set_focus(self.first)

    def fit_height(self) -> None:
        """On a small screen, a view with `wanted_height` leaves the rest to the sentences."""
        small = self.screen.has_class("narrow") and not self.screen.has_class("zoomed")
        wanted = getattr(self.view, "wanted_height", None) if small else None
        self.styles.max_height = None if wanted is None else wanted + 2

    def on_resize(self) -> None:
        self._draw_tabs()

    def _draw_tabs(self) -> None:
        """In the fullest form that fits."""
        room = self.outer_size.width - 6
        name = label(
            fit(self._shown.target if self._shown else "", max(room // 3, 8)).plain.rstrip()
        ).stylize("bold")
        for form in _FORMS:
            strip, self._buttons = name, []
            for number, tab in enumerate(TABS):
                written = form if tab is not self.tab or form == _FORMS[0] else " {1}{2} "
                button = Content(written.format(number + 1, _SMALL[number], tab.title))
                start = strip.cell_length + (number == 0) + 3
                self._buttons.append((range(start, start + button.cell_length), number))
                strip += " " * (number == 0)
                strip += button.stylize("reverse bold" if tab is self.tab else "not bold")
            if strip.cell_length <= room:
                break
        if not strip.is_same(self._strip):
            self.border_title = self._strip = strip

    def on_click(self, event: events.Click) -> None:
        at = event.screen_offset - self.region.offset
        for cells, number in self._buttons:
            if at.y == 0 and at.x in cells:
                self.explorer.main.open_tab(number)
