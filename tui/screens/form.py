"""A dialog of labelled fields."""

import asyncio
import glob
import os
from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import Any, ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.suggester import Suggester
from textual.widgets import Static

from sensedrift.core.display import printable
from sensedrift.core.errors import SensedriftError, explain
from sensedrift.store.database import Store
from sensedrift.tui.reading import Watch
from sensedrift.tui.screens.dialogs import Dialog
from sensedrift.tui.text import join, label, plain
from sensedrift.tui.widgets.find import Entry
from sensedrift.tui.widgets.sheet import Sheet

Values = Mapping[str, str]


@dataclass(frozen=True)
class Field:
    """Free text, one of `choices`, or a `path`, which → completes. `help` shows on focus."""

    name: str
    title: str
    value: str = ""
    help: str = ""
    choices: Sequence[str] = ()
    path: bool = False
    placeholder: str = ""


IF_IT_EXISTS = Field("existing", "If it exists", choices=("keep it", "overwrite it"))


def overwrites(values: Values) -> bool:
    return values[IF_IT_EXISTS.name] == IF_IT_EXISTS.choices[1]


def filled(values: Values, **kinds: type) -> dict[str, Any]:
    """The fields that are not empty, those named in `kinds` as an int or a float."""
    given: dict[str, Any] = {}
    for name, text in values.items():
        kind = kinds.get(name, str)
        try:
            given |= {name: kind(text.replace(",", ".") if kind is float else text)} if text else {}
        except ValueError:
            wanted = "a whole number" if kind is int else "a number"
            raise SensedriftError(f"'{text}' is not {wanted}.") from None
    return given


def as_options(given: Mapping[str, object]) -> list[str]:
    """For the command line of a job."""
    return [f"--{k.replace('_', '-')}={v}" for k, v in given.items() if v not in (None, "")]


class Form[T](Dialog[T]):
    """Enter calls `submit(values)` off the UI thread, and its result answers the dialog.

    If it fails, the form stays open with the error. `preview(values)` gives lines of text to show
    while the user types.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,tab", "app.focus_next", show=False, priority=True),
        Binding("up,shift+tab", "app.focus_previous", show=False, priority=True),
        Binding("enter", "submit", show=False, priority=True),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[Values], T],
        *,
        verb: str = "saves",
        intro: str = "",
        preview: Callable[[Values], str] | None = None,
    ) -> None:
        moving = " · ↑↓ other fields" if fields[1:] else ""
        super().__init__(title, f"Enter {verb}{moving} · Esc cancels")
        self._fields, self._submit, self._intro, self._preview = fields, submit, intro, preview
        self._inputs = {field.name: _input(field) for field in fields}
        self._help, self._outcome = Static(classes="help"), Static(classes="outcome")
        self._help.display = any(field.help for field in fields)
        self._outcome.display = False
        self._submitting = False
        self.progress = Watch(self._tell)
        """For `submit` to report to. It stops the work once the form is cancelled."""

    @property
    def values(self) -> Values:
        return {name: widget.value.strip() for name, widget in self._inputs.items()}

    def body(self) -> ComposeResult:
        width = max(len(field.title) for field in self._fields) + 2
        with Vertical(classes="fields"):
            if self._intro:
                yield Static(label(self._intro), classes="intro")
            for field in self._fields:
                title = Static(label(field.title))
                title.styles.width = width
                yield Horizontal(title, self._inputs[field.name], classes="field")
        yield self._help
        yield self._outcome

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for field in self._fields:
            if self._inputs[field.name] is event.widget:
                self._help.update(label(field.help))

    def on_mount(self) -> None:
        self.changed()

    def on_unmount(self) -> None:
        self.progress.stop()

    def on_input_changed(self) -> None:
        self.changed()

    def changed(self) -> None:
        if self._preview and not self._submitting:
            self.explorer.reader.fetch(self, self._tell, _previewed, self._preview, self.values)

    def action_submit(self) -> None:
        if not self._submitting:
            self._submitting = True
            self.explorer.reader.drop(self, _previewed)
            self.explorer.attempt(partial(self._finish, self.values))

    async def _finish(self, values: Values) -> None:
        slow = asyncio.get_running_loop().call_later(0.3, self._tell, "Working…")
        try:
            self.action_answer(await self.explorer.call(lambda _: self._submit(values)))
        except Exception as error:
            self._tell(str(explain(error)), failed=True)
        slow.cancel()
        self._submitting = False

    def _tell(self, text: str, failed: bool = False) -> None:
        self._outcome.display = bool(text)
        self._outcome.set_class(failed, "cause").update(label(text))


def _previewed(store: Store, preview: Callable[[Values], str], values: Values) -> str:
    try:
        return preview(values)
    except Exception as error:  # half-typed input is no reason for a dialog
        return str(explain(error))


def _input(field: Field) -> Entry | _Choice:
    if field.choices:
        return _Choice(field.choices, field.value)
    suggester = _Paths(use_cache=False, case_sensitive=True) if field.path else None
    return Entry(printable(field.value), placeholder=field.placeholder, suggester=suggester)


class _Paths(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        typed = os.path.expanduser(value)  # noqa: PTH111 (Path would drop a last slash)
        found = min(await asyncio.to_thread(glob.glob, glob.escape(typed) + "*"), default=None)
        if found is None or found != printable(found):
            return None
        return value + found[len(typed) :] + "/" * os.path.isdir(found)  # noqa: PTH112


class _Choice(Sheet, can_focus=True):
    scopes: Sequence[str] = ("cells",)

    def __init__(self, choices: Sequence[str], value: str) -> None:
        super().__init__()
        self._choices = choices
        self.value = value if value in choices else choices[0]

    def sideways(self, step: int) -> None:
        self.value = self._choices[(self._choices.index(self.value) + step) % len(self._choices)]
        self.repaint()
        if isinstance(self.screen, Form):
            self.screen.changed()

    def on_click(self, event: events.Click) -> None:
        """To the choice that is clicked or, if only one shows, to the next."""
        ends = [*accumulate(cell_len(f"○ {choice}  ") for choice in self._choices)]
        if ends[-1] - 2 > self.size.width:
            self.sideways(1)
        elif event.x < ends[-1]:
            self.sideways(bisect(ends, event.x) - self._choices.index(self.value))

    def draw(self, width: int, height: int) -> Sequence[Text]:
        lit = "key" if self.has_focus else "bold"
        texts = [
            plain(f"● {choice}", lit) if choice == self.value else plain(f"○ {choice}", "muted")
            for choice in self._choices
        ]
        line = join(*texts, gap="  ")
        if line.cell_len > width:
            place = f"  {self._choices.index(self.value) + 1} of {len(self._choices)}"
            line = join(plain(f"‹ {self.value} ›", lit), plain(place, "muted"))
        return [line]
