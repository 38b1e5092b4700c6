"""A screen for any `Table`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult

from sensedrift.core.errors import SensedriftError
from sensedrift.core.table import Table
from sensedrift.store.database import Store
from sensedrift.tui.reading import Watch
from sensedrift.tui.screens.page import Page, Pane
from sensedrift.tui.widgets.table import TableView
lazy from sensedrift.tui.screens.context import ContextScreen


class TableScreen(Page):
    """Shows `read(store)`, and reads it again when the store changes, unless `once`.

    Enter calls `enter(record)`, plain or async; by default a row with a use's `id` or a `target`
    leads there. `scope` adds that scope's actions, whose handlers find the row in `record`.
    A `slow` read takes the keyword `progress`, and stops when the user leaves.
    """

    def __init__(
        self,
        read: Callable[..., Table],
        *,
        enter: Callable[[dict[str, Any]], object] | None = None,
        scope: str | None = None,
        empty: str = "There are no rows.",
        hidden: Sequence[str] = (),
        once: bool = False,
        slow: bool = False,
    ) -> None:
        super().__init__()
        self._watch = Watch(self._tell)
        self._read = partial(read, progress=self._watch) if slow else read
        self._enter, self._empty, self._once = enter or self._follow, empty, once
        self.view = TableView()
        self.view.scopes = [*([scope] if scope else []), *self.view.scopes]
        self.view.hidden, self.view.empty = hidden, "Reading…"
        self.view.when_entered = lambda: self._enter(self.record or {})
        self.pane = Pane(self.view)

    @property
    def record(self) -> dict[str, Any] | None:
        return self.view.record

    def body(self) -> ComposeResult:
        yield self.pane

    def reload(self) -> None:
        self.explorer.reader.fetch(self, self._show, self._table_or_refusal)

    def _table_or_refusal(self, store: Store) -> Table | SensedriftError:
        try:
            return self._read(store)
        except SensedriftError as error:
            return error

    def _show(self, found: Table | SensedriftError) -> None:
        if isinstance(found, Table):
            self.show_table(found)
        else:  # in place, since behind a dialog there would be nothing to see
            self.view.empty = f"{found.message}\n{found.remedy}"
            self.view.show_table(Table("", (), ()))

    def _tell(self, progress: str) -> None:
        if not self.view.table.columns:
            self.view.empty = progress
            self.view.repaint()

    def on_unmount(self) -> None:
        self._watch.stop()

    def store_changed(self) -> None:
        if not self._once:
            super().store_changed()

    def show_table(self, table: Table) -> None:
        self.view.empty = "Nothing matches. `Esc` shows every row." if table.rows else self._empty
        self.view.show_table(table)
        self.pane.entitle(
            f"{table.title or 'Rows'} · {len(table):,}" if table.rows else table.title
        )

    def _follow(self, record: dict[str, Any]) -> None:
        use = record.get("use_id", record.get("id") if "text" in record else None)
        if isinstance(use, int):
            self.app.push_screen(ContextScreen(use))
        elif isinstance(target := record.get("target"), str):
            self.explorer.attempt(partial(self.explorer.main.go_to, target))
