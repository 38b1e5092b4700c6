"""Running a long command in the foreground or as a job."""

import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar

import click

from sensedrift.cli.options import current_store, invocation
from sensedrift.cli.output import say
from sensedrift.cli.startup import import_as_usual
from sensedrift.core.display import printable
from sensedrift.core.errors import SensedriftError
from sensedrift.core.progress import PROGRESS_MARK, Progress, silent
lazy from sensedrift.store.database import Store
lazy from sensedrift.workflows.jobs import Job
lazy from sensedrift.workflows.selection import check_names

_LOG_EVERY = 5.0
_CREATING = ("import", "demo")
job_progress: ContextVar[Progress | None] = ContextVar("job progress", default=None)
"""Set in a process that was launched as a job."""


def run_as_job(command: click.Command, argv: Sequence[str]) -> None:
    """Any command waits its turn then, and the job ends as the command does."""
    import_as_usual()
    from sensedrift.workflows.jobs.worker import as_job

    with ProgressLine() as line, as_job(current_store(), argv, line.show) as progress:
        job_progress.set(progress)
        try:
            command(argv, prog_name="sensedrift", standalone_mode=False)
        except click.ClickException as error:
            raise SensedriftError(error.format_message()) from error


@contextmanager
def long_task(
    store: Store, detach: bool = False, scheduler: str | None = None
) -> Iterator[Progress]:
    """Run the block with progress on stderr and in the job list.

    With `detach`, the same command line starts as a job and this command ends here.
    """
    import_as_usual()
    from sensedrift.workflows import jobs
    from sensedrift.workflows.jobs.worker import as_job
    from sensedrift.workflows.parallel import cluster

    argv = list(invocation.get().argv)
    if argv[0] not in _CREATING:
        store.require()
    if detach:
        context = click.get_current_context()
        if "targets" in context.params:  # a mistyped name should not wait for the job to fail
            check_names(store, context.params["targets"], context.params["dataset"])
        job = jobs.launch(store, argv)
        say(f"Started job {job.id}. Follow it with `sensedrift jobs` or in the explorer.")
        context.exit()
    try:
        with ExitStack() as stack:
            if progress := job_progress.get():
                store.patient = True
            elif store.exists and not store.writable:  # Some long commands only read.
                progress = silent
            else:
                line = stack.enter_context(ProgressLine())
                progress = stack.enter_context(as_job(store, argv, line.show))
            with cluster(scheduler, progress):
                yield progress
    except KeyboardInterrupt:
        say("Stopped. What was finished is kept, and the same command goes on from there.")
        sys.exit(130)


class ProgressLine:
    """One line that is redrawn on a terminal, and a line every few seconds in a log."""

    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty()
        self._logged = time.monotonic() - _LOG_EVERY + 1

    def __enter__(self) -> ProgressLine:
        return self

    def __exit__(self, *_: object) -> None:
        if self._terminal:
            self._write("\r\x1b[K")

    def show(self, job: Job) -> None:
        text = printable(job.summary or job.status)
        if self._terminal:
            filled = 20 * job.done // job.total if job.total else 0
            line = f"{'━' * filled:┄<20} {text}"[: shutil.get_terminal_size().columns - 1]
            self._write(f"\r{line}\x1b[K")
        elif time.monotonic() - self._logged >= _LOG_EVERY:
            self._logged = time.monotonic()
            self._write(f"{PROGRESS_MARK}{text}\n")

    def _write(self, text: str) -> None:
        with suppress(OSError):  # losing the terminal must not stop the work
            print(text, end="", file=sys.stderr, flush=True)
