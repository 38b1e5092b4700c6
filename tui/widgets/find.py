"""Finding as you type."""

from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Input

from sensedrift.tui.widgets.sheet import Part


class Entry(Input):
    """A one-line input that does not blink, since an idle app should write nothing."""

    def __init__(self, value: str = "", **options: Any) -> None:
        super().__init__(value, compact=True, **options)
        self.cursor_blink = False


class FindBar(Part, Entry):
    """Narrows a list that has `find(text)` and `sought`. Enter keeps the filter; Esc drops it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,tab", "close(True)", show=False, priority=True),
        Binding("escape", "close(False)", show=False, priority=True),
        Binding("down", "step(1)", show=False, priority=True),
        Binding("up", "step(-1)", show=False, priority=True),
    ]
    _list: Any = None

    def __init__(self) -> None:
        super().__init__(placeholder="Type to find · Enter keeps it · Esc drops it")
        self.display = self.can_focus = False

    def open(self, searched: Any) -> None:
        self._list = searched
        self.value = searched.sought
        self.display = self.can_focus = True
        self.screen.set_focus(self)

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self.screen.focused is self and self.value != self._list.sought:
            self._list.find(self.value)

    def action_step(self, rows: int) -> None:
        self._list.step(rows)

    def action_close(self, keep: bool) -> None:
        self._list.find(self.value if keep else "")
        self.screen.set_focus(self._list)

    def on_blur(self) -> None:
        if self.screen.focused is not self:
            self.display = self.can_focus = False
