"""Ranked uses in columns, one for each era: a use's neighbours, and what is new."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal

from sensedrift.core.export.citation import source
from sensedrift.core.records import Use
from sensedrift.core.table import Table
from sensedrift.store.database import Store
from sensedrift.tui.handlers.notes import use_here
from sensedrift.tui.screens.page import Page, Pane
from sensedrift.tui.text import excerpt, score
from sensedrift.tui.widgets.prose import Prose
from sensedrift.tui.widgets.reading_pane import EraColumn
from sensedrift.tui.widgets.sentences import Listing
from sensedrift.workflows import explain
from sensedrift.workflows.explain import RankedUse
lazy from sensedrift.tui.app import Explorer

_EACH = 25


class RankedScreen(Page):
    def __init__(
        self,
        title: str,
        read: Callable[[Store], Sequence[RankedUse]],
        ranked: Sequence[RankedUse],
        eras: Sequence[str | None],
        note: Callable[[str], str],
        origin: Use | None = None,
    ) -> None:
        super().__init__()
        self._heading, self._ranked, self._note, self._origin = title, ranked, note, origin
        self._read = read
        held = {item.use.era for item in ranked}
        self._columns = {era: EraColumn(wrapped=True) for era in eras if era in held}

    def body(self) -> ComposeResult:
        if self._origin:
            text = Prose()
            text.can_focus = False
            text.show_text(excerpt(self._origin.sentence, self.app.size.width - 5, 2))
            yield Pane(text, title=source(self._origin), id="origin")
        yield Pane(Horizontal(*self._columns.values()), title=self._heading)

    def reload(self) -> None:
        self._show(self._ranked)

    def _show(self, ranked: Sequence[RankedUse]) -> None:
        self._ranked = ranked
        for era, column in self._columns.items():
            own = [item for item in self._ranked if item.use.era == era]
            notes = [self._note(score(item.similarity)) for item in own]
            column.era, column.ranked = era or "no era", True
            listing = Listing([i.use.id for i in own], [i.sense for i in own], notes)
            column.show_uses(listing, column.use_id)

    def desk_changed(self) -> None:
        self.explorer.reader.fetch(self, self._show, self._read)

    def as_table(self) -> Table:
        return explain.ranked_table(self._heading, self._ranked)


def _eras(app: Explorer) -> list[str | None]:
    return [*(era.name for era in app.main.needed.senses.eras), None]


async def neighbours(app: Explorer) -> None:
    use, target = use_here(app)
    dataset, run = app.dataset, app.place.run

    def read(store: Store) -> Sequence[RankedUse]:
        return explain.neighbours(store, target, use.id, _EACH, dataset=dataset, run=run)

    ranked = await app.call(read)
    title = "Its nearest neighbours in each era, by cosine similarity"
    app.push_screen(RankedScreen(title, read, ranked, _eras(app), str, use))


async def novel(app: Explorer) -> None:
    shown = app.main.needed

    def read(store: Store) -> Sequence[RankedUse]:
        return explain.novel_uses(
            store, shown.target, _EACH, dataset=shown.dataset, run=shown.run, eras=shown.eras
        )

    ranked = await app.call(read)
    title = f"{shown.target} · the uses least like any in the other era"
    app.push_screen(RankedScreen(title, read, ranked, _eras(app), "nearest {}".format))
