"""A list of uses of any length. Only the sentences near the cursor are read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from rich.text import Text

from sensedrift.core.export.citation import source
from sensedrift.core.records import Use
from sensedrift.core.table import Table
from sensedrift.store.database import Store
from sensedrift.tui.text import badge, excerpt, fit, join, keyword_line, plain
from sensedrift.tui.widgets.lines import Lines
lazy from sensedrift.tui.screens.context import ContextScreen
lazy from sensedrift.workflows import uses
lazy from sensedrift.workflows.finding import containing, sentence_table

_AHEAD = 120
_MOST_KEPT = 4000
_PREVIEW_FROM = 14
_GAPS_FROM = 20


@dataclass(frozen=True, eq=False)
class Listing:
    """`senses` and `notes` have a value for each id. Lists and arrays both do.

    `whose` heads the exported column of senses, if they are not the model's.
    """

    ids: Any = ()
    senses: Any = None
    notes: Sequence[str] | None = None
    whose: str = "sense"


def _read(store: Store, ids: Sequence[int]) -> dict[int, Use | None]:
    return dict.fromkeys(ids) | {use.id: use for use in uses.fetch(store, ids)}


def _matching(store: Store, ids: Any, text: str) -> list[int]:
    return containing(store, ids, text)


class SentenceList(Lines):
    """One line for each use with the targets lined up or, if `wrapped`, several lines."""

    scopes: Sequence[str] = ("sentences", "find", "use", "list")
    sought = ""
    listing = Listing()
    _places: Sequence[int] = ()
    _arriving = False
    _text_lines = 1

    def __init__(self, *, wrapped: bool = False, id: str | None = None) -> None:
        super().__init__(id=id)
        self._wrapped = wrapped
        self.marked: set[int] = set()
        self._uses: dict[int, Use | None] = {}
        self._stamp = 0
        self._note_width = 0

    def on_mount(self) -> None:
        self._stamp = self.explorer.store.stamp()

    def show_uses(self, listing: Listing, at: int | None = None) -> None:
        """With the cursor on the use `at`. The old list stays until the new one can be drawn."""
        arrange = partial(self._arrange, listing, at, at is not None and at == self.use_id)
        if self.sought:
            self.explorer.reader.fetch(self, arrange, _matching, listing.ids, self.sought)
        else:
            self.explorer.reader.drop(self, _matching)
            arrange(range(len(listing.ids)))

    def _arrange(
        self, listing: Listing, at: int | None, staying: bool, places: Sequence[int]
    ) -> None:
        def cursor() -> int:
            """One that is `staying` may move while the list is read, and its use may be gone."""
            found = _position(listing.ids, places, self.use_id if staying else at)
            return found if found is not None else self.cursor if staying else 0

        near = _around(listing.ids, places, cursor())

        def swap(uses: dict[int, Use | None]) -> None:
            row = cursor()
            self._keep(uses)
            self.marked = {key for key in self.marked if key in listing.ids}
            self.listing, self._places, self._arriving = listing, places, False
            self._note_width = min(max(map(len, listing.notes or [""])), 28)
            self.reset(len(places), row)
            self.moved()

        self._arriving = not all(map(self._uses.get, near))  # One that was gone may be back.
        if self._arriving:
            self.explorer.reader.fetch(self, swap, _read, near)
        else:
            self.explorer.reader.drop(self, _read)
            swap({})
            if self._stamp != self.explorer.store.stamp():  # a year or an era may be another now
                self.explorer.reader.fetch(self, self._renew, _read, near)

    def preload(self, listing: Listing) -> None:
        """Read the first sentences of a list that is likely to be asked for next."""
        near = _around(listing.ids, range(len(listing.ids)), 0)
        if any(key not in self._uses for key in near):
            self.explorer.reader.fetch(self.screen, self._keep, _read, near)

    def _keep(self, uses: dict[int, Use | None]) -> None:
        if len(self._uses) > _MOST_KEPT:
            self._uses = dict([*self._uses.items()][_MOST_KEPT // 2 :])
        self._uses = {k: use for k, use in self._uses.items() if k not in uses} | uses

    def _renew(self, uses: dict[int, Use | None]) -> None:
        self._stamp = self.explorer.store.stamp()
        if any(self._uses.get(key) != use for key, use in uses.items()):
            self._uses = {}
            self._add(uses)

    def _use_id(self, index: int) -> int:
        return int(self.listing.ids[self._places[index]])

    @property
    def use_id(self) -> int | None:
        return self._use_id(self.cursor) if self.count else None

    @property
    def use(self) -> Use | None:
        return None if self.use_id is None else self._uses.get(self.use_id)

    @property
    def together(self) -> Sequence[SentenceList]:
        """The lists that are marked and exported as one."""
        return [self]

    @property
    def chosen(self) -> list[int]:
        """The marked uses, or else the one under the cursor."""
        marked = sorted({key for listed in self.together for key in listed.marked})
        return marked or ([self._use_id(self.cursor)] if self.count else [])

    def find(self, text: str) -> None:
        if text != self.sought:
            self.sought = text
            self.show_uses(self.listing)

    def mark(self) -> None:
        if self.count:
            self.marked ^= {self._use_id(self.cursor)}
            self.reset(self.count)
            self.step(1)

    def leave(self, ids: Sequence[int]) -> None:
        """These uses may drop out of the list. The cursor goes on to one that stays."""
        for listed in self.together:
            listed.marked.clear()
            listed.reset(listed.count)
        staying = (i for i in range(self.cursor, self.count) if self._use_id(i) not in ids)
        self.go(next(staying, self.cursor))

    def moved(self) -> None:
        near = range(max(self.cursor - _AHEAD // 2, 0), min(self.cursor + _AHEAD // 2, self.count))
        if not self._arriving and any(self._use_id(index) not in self._uses for index in near):
            far = range(max(near.start - _AHEAD, 0), min(near.stop + _AHEAD, self.count))
            self.explorer.reader.fetch(self, self._add, _read, [self._use_id(i) for i in far])
        super().moved()

    def _add(self, uses: dict[int, Use | None]) -> None:
        self._keep(uses)
        self.reset(self.count)

    def entered(self) -> None:
        self.app.push_screen(ContextScreen(self._use_id(self.cursor)))

    def as_table(self) -> Table:
        rows = [(one.listing, place) for one in self.together for place in one._places]
        ids = [int(listing.ids[place]) for listing, place in rows]
        known = self.listing.senses is not None
        held = [int(listing.senses[place]) for listing, place in rows] if known else None
        return sentence_table(self.explorer.store, ids, held, self.listing.whose)

    def draw(self, width: int, height: int) -> Sequence[Text]:
        if self._wrapped:
            self._text_lines = 2 + (width < 70 and height >= _PREVIEW_FROM)
            gap = height >= _GAPS_FROM
            self.set_row_height(self._text_lines + (height >= _PREVIEW_FROM) + gap)
        return super().draw(width, height)

    def row(self, index: int, width: int) -> Sequence[Text]:
        key, place = self._use_id(index), self._places[index]
        if (use := self._uses.get(key)) is None:
            return [plain("This use is gone." if key in self._uses else "…", "faint")]
        senses, notes = self.listing.senses, self.listing.notes
        flag = "●" if key in self.marked else "★" if key in self.explorer.main.bookmarks else " "
        lead = join(
            fit(plain(str(use.year or use.era or ""), "muted"), 4),
            Text() if senses is None else badge(int(senses[place])),
            fit(plain(notes[place], "muted"), self._note_width) if notes else Text(),
            gap=" ",
        ) + plain(flag, "warning")
        if self.row_height == 2:
            first, *rest = excerpt(use.sentence, width - lead.cell_len, 2)
            return [lead + first, *(join(" " * lead.cell_len, line) for line in rest)]
        if self.row_height > 2:
            head = lead + plain(source(use, year=False), "muted")
            return [head, *excerpt(use.sentence, width, self._text_lines)]
        return [lead + keyword_line(use.sentence, width - lead.cell_len)]

    def footer(self, width: int, height: int) -> Sequence[Text]:
        """The sentence under the cursor in full."""
        if height < _PREVIEW_FROM or self._wrapped:
            return ()
        room = 3 if height < 24 else 4
        lines = [plain("─" * width, "faint")]
        if use := self.use:
            lines += excerpt(use.sentence, width, room)
            note = self.explorer.main.bookmarks.get(use.id)
            noted = plain(f"★ {note}" if note else "", "warning")
            lines.append(fit(join(noted, plain(source(use), "muted"), gap="  "), width))
        return lines + [Text()] * (room + 2 - len(lines))


def _around(ids: Any, places: Sequence[int], cursor: int) -> list[int]:
    return [int(ids[place]) for place in places[max(cursor - _AHEAD, 0) : cursor + _AHEAD]]


def _position(ids: Any, places: Sequence[int], wanted: int | None) -> int | None:
    if wanted is None or wanted not in ids:
        return None
    if isinstance(places, range) and hasattr(ids, "argmax"):
        return int((ids == wanted).argmax())
    return next((index for index, place in enumerate(places) if ids[place] == wanted), None)
