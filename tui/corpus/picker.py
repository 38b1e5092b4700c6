"""Choosing a file or a folder."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Input

from sensedrift.core.display import printable
from sensedrift.store.database import Store
from sensedrift.tui.screens.dialogs import Dialog
from sensedrift.tui.text import fit, plain
from sensedrift.tui.widgets.find import Entry
from sensedrift.tui.widgets.lines import Lines

_ROWS = 14


class _Item(NamedTuple):
    """`opens` if choosing it shows what is inside, and does not end the dialog."""

    path: Path
    title: str
    detail: str
    opens: bool


def _items(store: Store, typed: str) -> list[_Item]:
    """What is in the folder typed so far, narrowed by what follows its last slash."""
    head, _, start = typed.rpartition("/")
    folder = Path(os.path.expanduser(head or "/" * typed.startswith("/"))).absolute()  # noqa: PTH111
    entries: list[os.DirEntry[str]] = []
    with suppress(OSError, ValueError):
        entries = [
            entry
            for entry in os.scandir(folder)
            if start.casefold() in entry.name.casefold()
            and (start.startswith(".") or not entry.name.startswith("."))
        ]
    entries.sort(
        key=lambda e: (e.name != start, not e.name.startswith(start), not e.is_dir(), e.name)
    )
    items = [_Item(Path(e.path), e.name + "/" * e.is_dir(), _size(e), e.is_dir()) for e in entries]
    above = _Item(Path(os.path.normpath(folder)).parent, "../", "", True)
    if start:
        return [above] * (start == "..") + items
    return [_Item(folder, "Choose this folder", f"{len(items):,} items", False), above, *items]


def _size(entry: os.DirEntry[str]) -> str:
    with suppress(OSError):
        if not entry.is_dir():
            size = entry.stat().st_size
            return f"{size / 1e6:,.1f} MB" if size >= 1e5 else f"{size / 1e3:.0f} kB"
    return ""


class _Items(Lines, can_focus=False):
    items: Sequence[_Item] = ()
    empty = "Nothing here has such a name."
    always_lit = True

    def row(self, index: int, width: int) -> Sequence[Text]:
        item = self.items[index]
        detail = plain(f" {item.detail}", "muted")
        style = "accent" if item.opens else "bold" if item.detail.endswith("items") else ""
        return [fit(plain(item.title, style), width - detail.cell_len) + detail]


class PathPicker(Dialog[Path]):
    """Type or paste a path, or walk to it."""

    def __init__(self, title: str) -> None:
        super().__init__(title, "Enter opens or chooses · ↑↓ move · Esc cancels")
        self._entry = Entry(_shown(Path.cwd()), select_on_focus=False)
        self._list = _Items()
        self._list.styles.height = _ROWS
        self._list.when_entered = self._choose
        self._listed: str | None = None
        self._entered = False

    def body(self) -> ComposeResult:
        yield self._entry
        yield self._list

    def on_input_changed(self, event: Input.Changed) -> None:
        # As in Emacs, a path from the root or from home replaces what stands before it.
        typed = self._entry.value
        restart = max(typed.rfind("//"), typed.rfind("/~/"))
        if restart >= 0:
            self._type(typed[restart + 1 :])
        else:
            self.explorer.reader.fetch(self, lambda items: self._show(typed, items), _items, typed)

    def _show(self, typed: str, items: Sequence[_Item]) -> None:
        self._listed, self._list.items = typed, items
        self._list.reset(len(items), 0)
        if self._entered and typed == self._entry.value:
            self._entered = False
            self._list.enter()

    def on_input_submitted(self) -> None:
        self._entered = self._listed != self._entry.value  # Enter came before the listing
        if not self._entered:
            self._list.enter()

    def on_key(self, event: events.Key) -> None:
        self._list.step(
            {"down": 1, "up": -1, "pagedown": _ROWS, "pageup": -_ROWS}.get(event.key, 0)
        )
        if event.key == "tab" and self._list.count:
            item = self._list.items[self._list.cursor]
            self._type(_shown(item.path))

    def _choose(self) -> None:
        item = self._list.items[self._list.cursor]
        if item.opens:
            self._type(_shown(item.path))
        else:
            self.action_answer(item.path)

    def _type(self, text: str) -> None:
        self._entry.value = text
        self._entry.cursor_position = len(text)


def _shown(path: Path) -> str:
    return printable(str(path)).rstrip("/") + "/" * path.is_dir()
