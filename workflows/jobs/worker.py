"""The inside of a job: its turn in the queue, its progress and how it ended."""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

from sensedrift.core.errors import explain
from sensedrift.core.progress import Progress
from sensedrift.store.database import Store
from sensedrift.workflows.jobs import control, state
from sensedrift.workflows.jobs.state import Job

_TICK = 0.25
_RATE_WINDOW = 60.0


class Reporter:
    """Collects progress at any rate; a thread publishes it a few times a second."""

    def __init__(self, store: Store, job: Job, show: Callable[[Job], None]) -> None:
        self.job = job
        self.cancelled = False
        self._store, self._show = store, show
        self._marks: deque[tuple[float, int]] = deque()
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._publish, daemon=True)
        self._thread.start()

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self.cancelled:  # Python drops an interrupt that lands in a finaliser or a callback.
            raise KeyboardInterrupt
        if self.job.follow_up:
            self.await_turn()
        now = time.monotonic()
        if total != self.job.total or done < self.job.done:
            self._marks.clear()
        if not self._marks or done != self._marks[-1][1]:
            self._marks.append((now, done))
        while len(self._marks) > 2 and self._marks[0][0] < now - _RATE_WINDOW:
            self._marks.popleft()
        (then, before), (latest, _) = self._marks[0], self._marks[-1]
        known = total > done > before and latest > then
        left = (total - done) * (latest - then) / (done - before) if known else None
        self.job = replace(self.job, stage=stage, done=done, total=total, seconds_left=left)

    def interrupt(self, *_: object) -> None:
        """The handler of signals."""
        self.cancelled = True
        raise KeyboardInterrupt

    def dropped(self, what: sys.UnraisableHookArgs) -> None:
        """An interrupt that Python drops is raised again at the next report, so it is no news."""
        if not (self.cancelled and isinstance(what.exc_value, KeyboardInterrupt)):
            sys.__unraisablehook__(what)

    def await_turn(self) -> None:
        """Jobs go in the order of their queueing, follow-ups after all others."""
        place = self.job.follow_up, self.job.queued
        while any(o.active and (o.follow_up, o.queued) < place for o in state.listed(self._store)):
            self.job = replace(self.job, status="queued")
            self._marks.clear()
            time.sleep(_TICK)
        self.job = replace(self.job, status="running")

    def end(self, status: str, error: str = "", remedy: str = "") -> None:
        self._ended.set()
        self._thread.join()
        self._save(replace(self.job, status=status, error=error, remedy=remedy))

    def _publish(self) -> None:
        published = None
        request = state.folder(self._store, self.job.id) / state.CANCEL
        while not self._ended.wait(_TICK):
            if (job := self.job) != published:
                self._save(published := job)
                self._show(job)
            if not self.cancelled and request.exists():
                self.cancelled = True
                os.kill(os.getpid(), signal.SIGTERM)

    def _save(self, job: Job) -> None:
        with suppress(OSError):  # a full disk is for the work itself to report
            state.save(self._store, job)


@contextmanager
def as_job(store: Store, argv: Sequence[str], show: Callable[[Job], None]) -> Iterator[Progress]:
    """Run the block as a job: the one that this process was launched as, or a new one.

    Launched jobs wait for earlier ones and yield the processor to the explorer. A command in
    the foreground starts at once.
    """
    launched = os.environ.pop(control.JOB_VARIABLE, None)
    with ExitStack() as stack:
        if launched:
            job = state.get(store, int(launched))
            os.nice(10)
        else:
            job = control.new_job(store, argv)
            stack.enter_context(control.alive(store, job))
        reporter = Reporter(store, job, show)
        stack.callback(setattr, sys, "unraisablehook", sys.unraisablehook)
        sys.unraisablehook = reporter.dropped
        try:
            for number in (signal.SIGTERM, signal.SIGINT):
                if number == signal.SIGTERM or signal.getsignal(number) != signal.SIG_IGN:
                    stack.callback(signal.signal, number, signal.signal(number, reporter.interrupt))
            if launched:
                reporter.await_turn()
            reporter.job = replace(job, status="running")
            yield reporter
        except BaseException as error:
            # Libraries can turn an interrupt into an error of their own.
            if reporter.cancelled or isinstance(error, KeyboardInterrupt):
                reporter.end("cancelled")
                raise KeyboardInterrupt from None
            known = explain(error)
            reporter.end("failed", known.message, known.remedy)
            raise
        reporter.end("done")
