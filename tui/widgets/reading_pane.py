"""The sentences behind whatever is under the cursor, in one list or era beside era."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rich.text import Text
from textual.containers import Horizontal

from sensedrift.core.display import counted
from sensedrift.tui.screens.page import Pane
from sensedrift.tui.tabs import Shown
from sensedrift.tui.text import join, plain
from sensedrift.tui.widgets.sentences import Listing, SentenceList
lazy from sensedrift.core.senses.ordering import by_typicality
lazy from sensedrift.workflows.senses import TargetSenses

ORDERS = ("most typical first", "oldest first", "newest first", "least typical first")


class EraColumn(SentenceList):
    scopes: Sequence[str] = (*SentenceList.scopes, "cells")
    era = ""
    ranked = False

    def header(self, width: int) -> Sequence[Text]:
        size = f"the top {self.count}" if self.ranked else counted(self.count, "use")
        size += f" with “{self.sought}”" * bool(self.sought)
        return [join(plain(self.era, "bold"), plain(f" · {size}", "muted"))]

    @property
    def together(self) -> Sequence[SentenceList]:
        return [*self.query_ancestor(Horizontal).query(EraColumn)]

    def sideways(self, step: int) -> None:
        columns = self.together
        self.screen.set_focus(columns[max(min(columns.index(self) + step, len(columns) - 1), 0)])


class ReadingPane(Pane):
    """Views fill it with `show_rows` or `show_uses`, and send the user here with `enter`."""

    def __init__(self) -> None:
        self.list = SentenceList()
        self.columns = (EraColumn(wrapped=True), EraColumn(wrapped=True))
        self._both = Horizontal(*self.columns)
        super().__init__(self.list, self._both, id="sentences")
        self._both.display = False
        self.list.when_moved = self._moved
        self._again: Callable[[], None] | None = None
        self._title, self._order = "", ""

    def show_rows(
        self,
        title: str,
        shown: Shown,
        rows: Any,
        *,
        era: int | None = None,
        order: str | None = None,
    ) -> None:
        """Some of the target's uses: `rows` is a mask over `shown.senses.uses`.

        `era` narrows the single list to that era; the two columns show both.
        """
        self._again = partial(self.show_rows, title, shown, rows, era=era, order=order)
        place, senses = self.explorer.place, shown.senses
        order = order or self._order_for(senses)
        if self._split(place.columns and senses.pair is not None) and senses.pair:
            same = self._retitle(title, order)
            for column, side in zip(self.columns, senses.pair, strict=True):
                wanted = rows & (senses.uses.era == senses.eras.index(side))
                column.era, column.empty = side.label, f"No such use in {side.label}."
                column.show_uses(_listing(senses, wanted, order), column.use_id if same else None)
            self.entitle(f"{title} · {order}")
        else:
            if era is not None:
                title, rows = f"{title} · {senses.eras[era].name}", rows & (senses.uses.era == era)
            self._retitle(title, order)
            self.list.empty = "No sentences here."
            self.list.show_uses(_listing(senses, rows, order), place.sentence)

    def show_uses(self, title: str, listing: Listing, empty: str = "No sentences here.") -> None:
        """Any uses, also of other targets, in the order given."""
        self._again = None
        self._retitle(title, "")
        self._split(False)
        self.list.empty = empty
        self.list.show_uses(listing, self.explorer.place.sentence)

    def _retitle(self, title: str, order: str) -> bool:
        """Whether this is the same list again, in which the cursor stays on its sentence."""
        same = not self._title or (title, order) == (self._title, self._order)
        self._title, self._order = title, order
        if not same:
            self.explorer.place.sentence = None
        return same

    def preload(self, senses: TargetSenses) -> None:
        self.list.preload(_listing(senses, senses.uses.era >= -1, self._order_for(senses)))

    def _order_for(self, senses: TargetSenses) -> str:
        order = self.explorer.place.order
        return order if senses.run or "typical" not in order else ORDERS[1]

    def rearrange(self) -> bool:
        """Follow a new order or layout, if what is shown can."""
        if self._again:
            self._again()
        return bool(self._again)

    def enter(self) -> None:
        if self.screen is self.explorer.main:
            self.explorer.main.focus_pane("sentences")
        else:
            self.screen.set_focus(self.first)

    @property
    def first(self) -> SentenceList:
        return self.list if self.list.display else self.columns[0]

    def _split(self, wanted: bool) -> bool:
        if wanted != self._both.display:
            had_focus = self.has_focus_within
            self._both.display, self.list.display = wanted, not wanted
            if had_focus:
                self.screen.set_focus(self.first)
        return wanted

    def _moved(self) -> None:
        if not self.list.display:
            return
        if self.list.has_focus and self.list.count:
            self.explorer.place.sentence = self.list.use_id
        found = f"with “{self.list.sought}”" if self.list.sought else ""
        marked = f"{len(self.list.marked)} marked" if self.list.marked else ""
        parts = (
            self._title,
            f"{counted(self.list.count, 'use')} {found}".strip(),
            marked or self._order,
        )
        self.entitle(" · ".join(part for part in parts if part))


def _listing(senses: TargetSenses, rows: Any, order: str) -> Listing:
    uses = senses.uses
    places = rows.nonzero()[0]
    if order == "newest first":
        places = places[::-1]
    elif order != "oldest first":
        ranked = by_typicality(uses.sense[places], uses.typicality[places], order != ORDERS[0])
        places = places[ranked]
    return Listing(uses.id[places], uses.sense[places] if senses.run else None)
