"""Small dialogs: a message, an error, a question, and a choice from a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from sensedrift.core.errors import SensedriftError
from sensedrift.core.finding import folded
from sensedrift.tui.screens.page import Pane
from sensedrift.tui.text import fit, label, plain
from sensedrift.tui.widgets.find import Entry
from sensedrift.tui.widgets.lines import Lines
from sensedrift.tui.widgets.sheet import Part


class Dialog[T](Part, ModalScreen[T | None]):
    """Subclasses give `body`. Esc, or a click outside, answers None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer", show=False, priority=True)]

    def __init__(self, title: str, keys: str) -> None:
        super().__init__()
        self.pane = Pane()
        self.pane.entitle(title, keys)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.pane:
            yield from self.body()

    def action_answer(self, answer: T | None = None) -> None:
        if self.is_active:
            self.dismiss(answer)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_answer()


class Message(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [("enter,q", "answer", "")]
    keys = "Enter closes"

    def __init__(self, title: str, text: str) -> None:
        super().__init__(title, self.keys)
        self._texts = [Static(label(text))]

    def body(self) -> ComposeResult:
        yield VerticalScroll(*self._texts)


class Problem(Message):
    def __init__(self, error: SensedriftError) -> None:
        super().__init__("That did not work", error.message)
        self._texts[0].add_class("cause")
        if error.remedy:
            self._texts.append(Static(label(error.remedy), classes="remedy"))


class Confirm(Message, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("y", "answer(True)", ""),
        ("n,q,escape", "answer", ""),
    ]
    keys = "y yes · n no"


@dataclass(frozen=True)
class Option[T]:
    value: T
    title: str | Text
    detail: str = ""


class _Options(Lines, can_focus=False):
    options: Sequence[Option[Any]] = ()
    empty = "Nothing matches."
    always_lit = True

    def row(self, index: int, width: int) -> Sequence[Text]:
        option = self.options[index]
        detail = plain(f" {option.detail}"[: width // 2], "muted")
        return [fit(option.title, width - detail.cell_len) + detail]

    def clicked(self, x: int, on_header: bool = False) -> None:
        self.enter()


class Choose[T](Dialog[T]):
    """Typing narrows the options."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, action, show=False, priority=True)
        for key, action in (
            ("enter", "choose"),
            *(("down", "step(1)"), ("up", "step(-1)")),
            *(("pagedown", "step(10)"), ("pageup", "step(-10)")),
        )
    ]

    def __init__(self, title: str, options: Sequence[Option[T]], current: T | None = None) -> None:
        super().__init__(title, "Enter chooses · Esc cancels")
        self._all = options
        self._entry, self._list = Entry(placeholder="Type to narrow"), _Options()
        self._list.when_entered = self._choose
        self._list.styles.height = min(max(len(options), 2), 16)
        self._narrow("")
        self._list.cursor = next((n for n, o in enumerate(options) if o.value == current), 0)

    def body(self) -> ComposeResult:
        yield self._entry
        yield self._list

    def on_input_changed(self) -> None:
        self._narrow(self._entry.value)

    def action_choose(self) -> None:
        self._narrow(self._entry.value)
        self._list.enter()

    def action_step(self, rows: int) -> None:
        self._narrow(self._entry.value)
        self._list.step(rows)

    def _narrow(self, typed: str) -> None:
        words = [folded(word) for word in typed.split()]
        named = [(folded(str(option.title)), option) for option in self._all]
        found = [pair for pair in named if all(word in pair[0] for word in words)]
        found.sort(key=lambda pair: not pair[0].startswith(folded(typed)))
        options = [option for _, option in found]
        if options != self._list.options:
            self._list.options = options
            self._list.reset(len(options), 0)

    def _choose(self) -> None:
        self.action_answer(self._list.options[self._list.cursor].value)
