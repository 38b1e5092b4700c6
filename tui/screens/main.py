"""The main screen: the targets, the tabs of the one under the cursor, and its sentences."""

from collections.abc import Mapping, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from sensedrift.core.errors import SensedriftError
from sensedrift.store.database import Store
from sensedrift.store.runs import Run
from sensedrift.tui.actions import ACTIONS
from sensedrift.tui.place import last_list, save_list
from sensedrift.tui.screens.page import NARROW_BELOW, Page, Pane
from sensedrift.tui.tabs import TABS, Shown
from sensedrift.tui.widgets.reading_pane import ORDERS, ReadingPane
from sensedrift.tui.widgets.sheet import Sheet
from sensedrift.tui.widgets.start import StartGuide
from sensedrift.tui.widgets.tab_pane import TabPane
from sensedrift.tui.widgets.targets import TargetList
from sensedrift.workflows.desk import Desk, desk
from sensedrift.workflows.scores import Overview
lazy from sensedrift.workflows.senses import TargetSenses, target_senses

_PANES = ("targets", "view", "sentences")
_READ_AHEAD_AFTER = 0.25


def read_senses(
    store: Store, target: str, dataset: str, run: int | None, eras: Sequence[str] | None
) -> TargetSenses:
    return target_senses(store, target, dataset=dataset, run=run, eras=eras)


def _read_desk(
    store: Store, dataset: str | None, run: int | None, eras: Sequence[str] | None
) -> Desk:
    found = desk(store, dataset, run, eras)
    if found.overview:
        save_list(store, found.overview)
    return found


class MainScreen(Page, inherit_bindings=False):
    scopes: Sequence[str] = ("main",)
    AUTO_FOCUS = ""
    desk = Desk()
    shown: Shown | None = None
    importing = False
    """Whether this user waits for a new data set. Another person's must not take the screen."""
    _opened = False
    _reading_ahead: Timer | None = None
    _read_already: object = None

    def __init__(self) -> None:
        super().__init__()
        self.targets, self.guide = TargetList(), StartGuide()
        self.tabs, self.sentences = TabPane(), ReadingPane()
        self._list_pane = Pane(self.targets, title="Targets", id="targets")
        self.targets.when_moved = self.follow_cursor
        self.targets.when_entered = partial(self.focus_pane, "view")
        self._wanted_pane: str | None = None
        self.edited: list[str] = []
        """The target of each edit since the cursor came to its row. Other screens edit others."""

    @property
    def overview(self) -> Overview | None:
        return self.desk.overview

    @property
    def bookmarks(self) -> Mapping[int, str]:
        return self.desk.bookmarks

    @property
    def run_shown(self) -> Run | None:
        row = self.targets.current
        return next((run for run in self.desk.runs if row and run.id == row.run), None)

    @property
    def needed(self) -> Shown:
        if self.targets.current is None:
            raise SensedriftError(
                "No target is under the cursor.", "Add one with t, or choose one."
            )
        if self.shown is None or self.shown.target != self.targets.current.target:
            raise SensedriftError("This target is still being read.", "Try again in a moment.")
        return self.shown

    @property
    def entering(self) -> bool:
        """Whether the focus is about to go to a pane that is still being read."""
        return self._wanted_pane is not None and self.explorer.reader.busy

    @property
    def chosen(self) -> list[str]:
        """The marked targets, or else the one under the cursor."""
        return self.explorer.place.marked or [self.needed.target]

    def body(self) -> ComposeResult:
        with Horizontal(id="study"):
            yield self._list_pane
            yield Vertical(self.tabs, self.sentences, id="detail")
        yield Pane(self.guide, title="A new study", id="start")

    def on_mount(self) -> None:
        store = self.explorer.store
        if store.exists and (last := last_list(store)) and last.rows:
            self.desk = Desk(overview=last)
            self.targets.show_rows(last.rows, ())

    def reload(self) -> None:
        place = self.explorer.place
        self.explorer.reader.fetch(
            self, self._show, _read_desk, place.dataset, place.run, place.eras
        )

    def store_changed(self) -> None:
        self.reload()  # also behind other screens, which take bookmarks and runs from here

    def _show(self, found: Desk) -> None:
        place, overview = self.explorer.place, found.overview
        if self.importing and (new := {*found.datasets} - {*self.desk.datasets}):
            self.importing = False
            place.dataset = new.pop().name  # what was just imported is what the user wants to see
            if overview and overview.dataset.name != place.dataset:
                self.desk = found
                self.reload()
                return
        self.desk, rows = found, overview.rows if overview else ()
        place.dataset, place.run = overview.dataset.name if overview else None, found.pinned
        if not (overview and overview.pair and place.eras == [e.name for e in overview.pair]):
            place.eras = None
        place.marked = sorted({*place.marked} & {*found.target_names.values()})
        had_rows = self._opened and bool(self.targets.everything)
        self.set_class(not rows, "empty")
        self.targets.show_rows(rows, found.runs)
        if not rows:
            self.shown = None
            self._show_steps()
            self.set_focus(self.guide)
        elif not had_rows:
            self.focus_pane("targets" if self._opened else place.pane)
        if not self._opened:
            self._opened = True
            for action in ACTIONS:
                if action.handler == place.page:
                    self.explorer.perform(action, self.explorer)
        top = self.app.screen
        if top is not self and isinstance(top, Page):
            top.desk_changed()
        self.repaint_bars()

    def _show_steps(self) -> None:
        active = [job.argv[0] for job in self.explorer.jobs if job.active]
        self.guide.show_progress(self.overview, bool({"import", "demo"} & {*active}))

    def jobs_changed(self) -> None:
        super().jobs_changed()
        if self.has_class("empty"):
            self._show_steps()
        elif isinstance(self.tabs.view, Sheet):  # it may say that a run is under way
            self.tabs.view.repaint()

    def follow_cursor(self) -> None:
        place, row = self.explorer.place, self.targets.current
        self._list_pane.entitle(self.targets.heading)
        if row and place.dataset and self.desk.datasets:  # not yet, for the list of last time
            if row.target != place.target:
                if any(place.target == listed.target for listed in self.targets.rows):
                    self.edited.clear()  # Else the edit itself took it out of a filtered list.
                place.turn_to(row.target)
            asked = (row.target, place.dataset, place.run, place.eras)
            self.explorer.reader.recall(self, self._show_target, read_senses, *asked)
        self.repaint_bars()

    def _show_target(self, senses: TargetSenses) -> None:
        if row := self.targets.current:
            self.shown = Shown.of(self.explorer.place, senses, row)
            self.explorer.attempt(self._show_tab)
            if self._reading_ahead:
                self._reading_ahead.stop()
            self._reading_ahead = self.set_timer(_READ_AHEAD_AFTER, self._read_ahead)

    def _read_ahead(self) -> None:
        """While the user reads one target, get the next ready."""
        place, listed = self.explorer.place, self.targets
        if place.dataset and listed.cursor + 1 < listed.count and not self.explorer.reader.busy:
            asked = (listed.rows[listed.cursor + 1].target, place.dataset, place.run, place.eras)
            if self._read_already != asked:
                self._read_already = asked
                self.explorer.reader.recall(listed, self.sentences.preload, read_senses, *asked)

    async def _show_tab(self) -> None:
        if self.shown:
            await self.tabs.show_target(self.shown)
        if self._wanted_pane:
            self.focus_pane(self._wanted_pane)

    def go_to(self, target: str, cell: Sequence[int] | None = None) -> None:
        """Leave any other screen and open this target."""
        if target not in [row.target for row in self.targets.everything]:
            raise SensedriftError(f"'{target}' is not among the targets.", "Add it with t.")
        while self.app.screen is not self:
            self.app.screen.dismiss()
        place = self.explorer.place
        if target not in [row.target for row in self.targets.rows]:
            place.only, self.targets.sought = "all", ""
        place.turn_to(target, cell or (0, 0))
        if cell:
            place.tab = TABS[0].title
        self.targets.relist()
        self.focus_pane("view")

    def open_tab(self, number: int) -> None:
        if self.has_class("empty"):  # the steps are numbered too
            self.guide.take(number)
        else:
            self.explorer.place.tab = TABS[number].title
            self._wanted_pane = "view" if self.has_class("narrow") else None
            self.explorer.attempt(self._show_tab)

    def focus_pane(self, pane: str) -> None:
        widgets = (self.targets, self.tabs.first, self.sentences.first)
        widget = dict(zip(_PANES, widgets, strict=True)).get(pane)
        ready = pane == _PANES[0] or (widget and self.shown)
        self._wanted_pane = None if ready else pane  # once its target is read
        if not self.has_class("empty"):
            self._settle_in(pane if widget else "targets")
            self.set_focus(widget or self.targets)

    def _settle_in(self, pane: str) -> None:
        self.explorer.place.pane = pane
        # A new class restyles every widget, so it is set only where it matters.
        self.set_class(pane != "targets" and self.app.size.width < NARROW_BELOW, "inside")
        self.tabs.fit_height()
        self.repaint_bars()
        for name in _PANES:
            self.set_class(self.has_class("zoomed") and name == pane, f"only-{name}")

    def on_descendant_focus(self, event: events.DescendantFocus | None = None) -> None:
        """Follow the mouse."""
        around = self.focused.ancestors if self.focused else ()
        for pane in (node.id for node in around if node.id in _PANES):
            self._settle_in(str(pane))

    def on_resize(self) -> None:
        if self.shown:
            if self.app.size.width >= NARROW_BELOW:
                self.remove_class("narrow")  # Textual does it later, when the focus is lost.
            self._settle_in(self.explorer.place.pane)

    def on_screen_resume(self) -> None:
        if self._opened:
            self.explorer.place.page = None

    def next_pane(self, step: int) -> None:
        self.focus_pane(_PANES[(_PANES.index(self.explorer.place.pane) + step) % len(_PANES)])

    def back(self) -> None:
        place = self.explorer.place
        if self.drop_filter():
            return
        if self.has_class("zoomed"):
            self.zoom()
        elif place.pane != "targets":
            self.next_pane(-1)
        elif place.only != "all":
            place.only = "all"
            self.targets.relist()
        elif place.run is not None:
            place.run = None
            self.reload()

    def zoom(self) -> None:
        self.toggle_class("zoomed")
        self._settle_in(self.explorer.place.pane)

    def next_target(self, step: int) -> None:
        self.targets.step(step)

    def next_order(self) -> None:
        place = self.explorer.place
        place.order = ORDERS[(ORDERS.index(place.order) + 1) % len(ORDERS)]
        self._rearrange()

    def toggle_columns(self) -> None:
        self.explorer.place.columns ^= True
        self._rearrange()

    def _rearrange(self) -> None:
        if not self.sentences.rearrange():
            self.explorer.say("This applies to the sentences of the Senses and Timeline tabs.")
        elif self.has_class("narrow") and not self.has_class("inside"):
            self.focus_pane("view")
