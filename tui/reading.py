"""Reading the store off the UI thread, so that a busy store never freezes the screen."""

import asyncio
import gc
import sys
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, Concatenate
from weakref import WeakSet

from textual.dom import DOMNode

from sensedrift.core.errors import SensedriftError
from sensedrift.store.database import Store

_REMEMBERED = 48
PATIENCE = 1.0
"""The most seconds for which a key waits for what it should act on."""
_Slot = tuple[DOMNode, object]


@dataclass(frozen=True)
class _Request:
    work: Callable[[], Any]
    then: Callable[[Any], object]
    memo: Hashable = None


def favour_keys() -> None:
    """A full collection stalls the screen, and a thread that reads must yield at once to a key."""
    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()
    sys.setswitchinterval(0.0005)


class Stopped(SensedriftError):
    """Work that nobody waits for any more."""


class Watch:
    """A `Progress` for work in a thread: it shows how far that is, and can stop it there."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show, self._loop, self._stopped = show, asyncio.get_running_loop(), False

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self._stopped:
            raise Stopped("This was stopped.")
        share = f" {done / total:.0%}" if total else ""
        self._loop.call_soon_threadsafe(self._tell, f"{stage[:1].upper()}{stage[1:]}…{share}")

    def _tell(self, text: str) -> None:
        if not self._stopped:
            self._show(text)

    def stop(self) -> None:
        self._stopped = True


class Reader:
    """A widget has one read of each workflow under way. Of those that wait, the last one wins.

    `fail` gets an error, and the widget that asked if it has had no answer yet.
    """

    def __init__(self, store: Store, fail: Callable[[Exception, DOMNode | None], None]) -> None:
        self._store, self._fail = store, fail
        self._waiting: dict[_Slot, _Request | None] = {}
        self._tasks: dict[_Slot, asyncio.Task[None]] = {}
        self._memory: OrderedDict[Hashable, tuple[int, Any]] = OrderedDict()
        self._threads = ThreadPoolExecutor()  # not the loop's own, for which quitting waits
        self._calls = 0
        self._began = 0.0
        self._failures: dict[Hashable, str] = {}
        self._answered = WeakSet[DOMNode]()

    @property
    def busy(self) -> bool:
        return bool(self._tasks or self._calls)

    @property
    def about_to_answer(self) -> bool:
        """Busy, and not just with something slow that would hold up every key."""
        return self.busy and time.monotonic() < self._began + PATIENCE

    async def call[T](self, work: Callable[[], T]) -> T:
        """For work that someone waits for, and that may write."""
        self._calls += 1
        self._began = time.monotonic()
        try:
            return await asyncio.to_thread(work)
        finally:
            self._calls -= 1

    def fetch[**P, T](
        self,
        owner: DOMNode,
        then: Callable[[T], object],
        workflow: Callable[Concatenate[Store, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Call `then` with `workflow(store, …)`. A failure becomes a dialog."""
        work = partial(workflow, self._store, *args, **kwargs)
        self._ask(owner, workflow, _Request(work, then))

    def recall[**P, T](
        self,
        owner: DOMNode,
        then: Callable[[T], object],
        workflow: Callable[Concatenate[Store, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """As `fetch`, but an earlier answer is given at once, and again if the store changed."""
        memo = (workflow, repr((args, kwargs)))
        if known := self._memory.get(memo):
            self._memory.move_to_end(memo)
            then(known[1])
        if known and known[0] == self._store.stamp():
            self.drop(owner, workflow)
        else:
            work = partial(workflow, self._store, *args, **kwargs)
            self._ask(owner, workflow, _Request(work, then, memo))

    def drop(self, owner: DOMNode, workflow: object) -> None:
        """The answer that is under way is no longer wanted."""
        if (owner, workflow) in self._tasks:
            self._waiting[owner, workflow] = None

    def drop_all(self, owner: DOMNode) -> None:
        self._waiting |= {slot: None for slot in self._tasks if slot[0] is owner}

    def _ask(self, owner: DOMNode, workflow: object, request: _Request) -> None:
        slot = (owner, workflow)
        self._waiting[slot], self._began = request, time.monotonic()
        if slot not in self._tasks:
            # Textual starts tasks eagerly, and a quick one would end before it is listed here.
            self._tasks[slot] = asyncio.create_task(self._serve(owner, slot), eager_start=False)

    async def _serve(self, owner: DOMNode, slot: _Slot) -> None:
        while request := self._waiting.pop(slot, None):
            try:
                stamp = self._store.stamp()
                answer = await asyncio.wrap_future(self._threads.submit(request.work))
                self._remember(request.memo, stamp, answer)
                if slot not in self._waiting and owner.is_attached:
                    self._answered.add(owner)
                    request.then(answer)
                self._failures.pop(slot, None)
            except Exception as error:
                # Views read again whenever the store changes; one dialog is enough.
                fresh = slot not in self._waiting and self._failures.get(slot) != str(error)
                if fresh and owner.is_attached:
                    self._failures[slot] = str(error)
                    self._fail(error, None if owner in self._answered else owner)
        del self._tasks[slot]

    def _remember(self, memo: Hashable, stamp: int, answer: object) -> None:
        if memo is not None:
            self._memory[memo] = (stamp, answer)
            if len(self._memory) > _REMEMBERED:
                self._memory.popitem(last=False)
