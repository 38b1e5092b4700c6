"""The app: it turns keys into actions, watches the store and the jobs, and shows errors."""

import asyncio
import inspect
import os
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Concatenate

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.screen import ModalScreen, Screen

from sensedrift.core.errors import SensedriftError, explain
from sensedrift.store.database import Store
from sensedrift.tui import actions, colours
from sensedrift.tui.actions import Action
from sensedrift.tui.place import Place
from sensedrift.tui.reading import PATIENCE, Reader, favour_keys
from sensedrift.tui.screens.main import MainScreen
from sensedrift.tui.screens.page import Page
from sensedrift.tui.widgets.sheet import Sheet
from sensedrift.workflows import jobs

_WATCH_BUSY, _WATCH_IDLE = 0.25, 1.5
_RELOAD_EVERY = 1.5
"""Seconds between readings of a store that a job keeps writing to."""
_SAVE_AFTER = 0.2

type Exclusion = tuple[int, dict[str, list[str]]]
"""How many edits its target had before it, and the forms or the uses that were excluded."""


class Explorer(App[None], inherit_bindings=False):
    CSS_PATH = "explorer.tcss"
    ENABLE_COMMAND_PALETTE = False
    TITLE = "sensedrift"
    scopes = ("app",)

    def __init__(self, store: Store) -> None:
        # Without this, Textual answers NO_COLOR with shades of grey on black.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.store = store
        self.place = Place.load(store)
        self.reader = Reader(store, self._read_failed)
        self.main = MainScreen()
        self.jobs: Sequence[jobs.Job] = []
        self.message = ""
        self.exclusions = defaultdict[tuple[str | None, str], list[Exclusion]](list)
        """By data set and target."""
        self.animation_level = "none"
        self._stamp = store.stamp()
        self._next_reload = 0.0
        self._keyed: object = None
        self._saved = repr(self.place)
        self._flows: set[asyncio.Task[None]] = set()
        self._woken = asyncio.Event()
        for theme in colours.THEMES:
            self.register_theme(theme)
        few_colours = self.no_color or self.console.color_system == "standard"
        known = self.place.theme in [theme.name for theme in colours.THEMES]
        self.use_theme("terminal" if few_colours else self.place.theme if known else "dark")

    def run(self, **options: Any) -> None:
        favour_keys()
        super().run(**options)
        if self.reader.busy:  # Writes have ended by now, and a long read cannot be interrupted.
            os._exit(self.return_code or 0)

    def get_default_screen(self) -> Screen[None]:
        return self.main

    def on_mount(self) -> None:
        # Textual's stand-in for stderr has no descriptor, and no worker process starts without one.
        sys.stderr.fileno = lambda: 2  # type: ignore[method-assign]
        self.run_worker(self._watch())

    @property
    def dataset(self) -> str | None:
        """The name of the data set on screen; None in an empty store."""
        return self.place.dataset

    @property
    def record(self) -> dict[str, Any] | None:
        """The row under the cursor of the table on screen, by column name."""
        return getattr(self.screen, "record", None)

    @property
    def typing(self) -> bool:
        return bool(self.focused and self.focused.check_consume_key("a", "a"))

    async def call[**P, T](
        self, workflow: Callable[Concatenate[Store, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`workflow(store, …)` off the UI thread. If it writes, the screens read again."""
        try:
            return await self.reader.call(partial(workflow, self.store, *args, **kwargs))
        finally:
            self._follow_store()
            self._woken.set()

    async def launch(self, argv: Sequence[str], *, follow_up: bool = False) -> jobs.Job:
        """Start `sensedrift ARGV` as a job, unless one is at that."""
        if same := self.job_at(argv):
            self.say(f"Job {same.id} is at that already.")
            return same
        self.main.importing |= argv[0] in ("import", "demo")
        job = await self.call(jobs.launch, argv, follow_up=follow_up)
        before, self.jobs = self.jobs, [*(j for j in self.jobs if j.id != job.id), job]
        self._follow_jobs(before)
        self.say("")
        return job

    def job_at(self, argv: Sequence[str]) -> jobs.Job | None:
        return next((job for job in self.jobs if job.active and job.argv == [*argv]), None)

    async def ask[T](self, dialog: Screen[T | None]) -> T | None:
        """Show a dialog and wait for its answer: None if it was cancelled."""
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self.push_screen(dialog, answer.set_result)
        return await answer

    def say(self, message: str) -> None:
        """In the last line, until the next key."""
        self.message = message
        self.repaint_bars()

    def repaint_bars(self) -> None:
        if isinstance(self.screen, Page):
            self.screen.repaint_bars()

    def fail(self, error: Exception) -> None:
        if os.environ.get("SENSEDRIFT_DEBUG") and not isinstance(error, SensedriftError | OSError):
            self._handle_exception(error)
        else:
            self.say("")
            self.push_screen(actions.load("screens.dialogs:Problem")(explain(error)))

    def _read_failed(self, error: Exception, blank: DOMNode | None) -> None:
        if blank is self.screen and isinstance(blank, Page) and blank.needs_its_read:
            blank.dismiss()
        self.fail(error)

    def attempt(self, handler: Callable[[], object]) -> None:
        """Run a handler, plain or async. Whatever goes wrong in it becomes a dialog."""
        try:
            outcome = handler()
        except Exception as error:
            self.fail(error)
            return
        if inspect.iscoroutine(outcome):
            task = asyncio.create_task(self._follow(outcome))
            self._flows.add(task)
            task.add_done_callback(self._flows.discard)

    async def _follow(self, flow: Awaitable[object]) -> None:
        try:
            await flow
        except Exception as error:
            self.fail(error)

    def offered(self, method: str) -> Callable[[], Any] | None:
        """`as_table` or `as_figure` of the innermost widget around the focus, or the open tab."""
        nodes: list[object] = [*(self.focused or self.screen).ancestors_with_self]
        if self.screen is self.main:
            nodes.append(self.main.tabs.view)
        elif hasattr(self.screen, method):
            nodes.insert(0, self.screen)
        return next((getattr(node, method) for node in nodes if hasattr(node, method)), None)

    def perform(self, action: Action, owner: DOMNode) -> None:
        def handle() -> object:
            if ":" in action.handler:
                return actions.load(action.handler)(self, *action.args)
            return getattr(owner, action.handler)(*action.args)

        self.attempt(handle)

    def available(self) -> list[tuple[Action, DOMNode]]:
        """A dialog allows only the actions of its own widgets."""
        found = actions.available(self.focused or self.screen)
        modal = isinstance(self.screen, ModalScreen)
        return [(action, owner) for action, owner in found if not (modal and owner is self)]

    async def on_event(self, event: events.Event) -> None:
        """Keys act here, in the order typed, also when a slow link delivers many at once."""
        if not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
        elif event.key in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif not await self._take(event):
            await super().on_event(event)

    async def _take(self, event: events.Key) -> bool:
        await self._catch_up()
        if self.message:
            self.say("")
        editing = self.screen.active_bindings.get(event.key) if self.typing else None
        if editing and editing.node is self.focused:  # Textual would let later letters overtake it.
            return await self.run_action(editing.binding.action, editing.node)
        keys = {event.key, event.character}
        found = next((pair for pair in self.available() if keys & {*pair[0].keys.split()}), None)
        if self.typing or found is None or event.key in self.screen.active_bindings:
            return False
        if ":" in found[0].handler and found[0].scope not in ("app", "find"):
            await _until(lambda: not self.reader.about_to_answer)  # to act on what will show
        self.perform(*found)
        await asyncio.sleep(0)  # an async handler gets as far as its dialog
        self.remember()
        return True

    async def _catch_up(self) -> None:
        """Keys typed ahead wait for a field to take its text, and for what is opening."""
        while self.typing and self.focused and self.focused.message_queue_size:
            await asyncio.sleep(0)
        if self.screen is not self._keyed:
            self._keyed = self.screen
            await _until(lambda: bool(self.focused and self.focused.size))
            if isinstance(self.screen, Page) and self.screen is not self.main:
                await _until(lambda: not self.reader.about_to_answer)
        await _until(lambda: not (self.screen is self.main and self.main.entering))

    def remember(self) -> None:
        """Save the place soon, if it changed."""
        if self._saved and self._saved != repr(self.place):
            self._saved = ""
            asyncio.get_running_loop().call_later(_SAVE_AFTER, self._save)

    def _save(self) -> None:
        self._saved = repr(self.place)
        self.place.save(self.store)

    def on_unmount(self) -> None:
        self._save()

    async def _watch(self) -> None:
        """Look at two small things, a time stamp and the jobs' files, and never into the store."""
        while True:
            self._woken.clear()
            before, found = self.jobs, await asyncio.to_thread(jobs.listed, self.store)
            if before is self.jobs and before != found:  # else one was launched meanwhile
                self.jobs = found
                self._follow_jobs(before)
            if time.monotonic() > self._next_reload and not self.reader.busy:
                self._follow_store()
            self.remember()
            busy = self._stamp != self.store.stamp() or any(job.active for job in self.jobs)
            timer = asyncio.get_running_loop().call_later(
                _WATCH_BUSY if busy else _WATCH_IDLE, self._woken.set
            )
            await self._woken.wait()
            timer.cancel()

    def _pages(self) -> list[Page]:
        return [page for page in self.screen_stack if isinstance(page, Page) and page.is_mounted]

    def _follow_store(self) -> None:
        if self._stamp != (stamp := self.store.stamp()):
            self._stamp, self._next_reload = stamp, time.monotonic() + _RELOAD_EVERY
            for page in self._pages():
                self.attempt(page.store_changed)

    def _follow_jobs(self, before: Sequence[jobs.Job]) -> None:
        for page in self._pages():
            self.attempt(page.jobs_changed)
        was_active = {job.id for job in before if job.active}
        for job in self.jobs:
            if job.id in was_active and not job.active:
                self.attempt(partial(actions.load("handlers.rerun:job_ended"), self, job))

    def use_theme(self, name: str) -> None:
        colours.use_styles(name)
        self.theme = name

    def next_theme(self) -> None:
        names = [theme.name for theme in colours.THEMES]
        self.place.theme = names[(names.index(self.theme) + 1) % len(names)]
        self.use_theme(self.place.theme)
        for screen in self.screen_stack:
            screen.query(Sheet).refresh()
        self.say(f"Theme: {self.theme}")

    def leave(self) -> None:
        if self.screen is self.main:
            self.exit()
        else:
            self.screen.dismiss()


async def _until(ready: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not ready() and time.monotonic() < deadline:
        await asyncio.sleep(0.005)
