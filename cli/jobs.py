"""`jobs`: list, follow, cancel and resume."""

import time
from collections.abc import Callable

import click

from sensedrift.cli.options import Format, current_store, format_option
from sensedrift.cli.output import say, show
from sensedrift.cli.running import ProgressLine
from sensedrift.core.display import printable
from sensedrift.core.errors import SensedriftError
lazy from sensedrift.workflows.jobs import Job

job_argument = click.argument(
    "job", required=False, type=int, help="Default: the latest that it applies to."
)


@click.command
@format_option
def listed(format: Format) -> None:
    """List jobs with their progress; cancel and resume them."""
    from sensedrift.workflows import jobs

    show(jobs.table(current_store()), format)


@click.command
@job_argument
def log(job: int | None) -> None:
    """Print what a job printed."""
    from sensedrift.workflows import jobs

    for line in jobs.log(current_store(), _chosen(job, lambda _: False)).splitlines():
        print(printable(line))


@click.command
@job_argument
def wait(job: int | None) -> None:
    """Show a job's progress until it ends. Fails if the job does."""
    from sensedrift.workflows import jobs

    store, number = current_store(), _chosen(job)
    with ProgressLine() as line:
        while (found := jobs.get(store, number)).active:
            line.show(found)
            time.sleep(0.25)
    if found.status != "done":
        raise SensedriftError(
            f"Job {number} ended: {found.status}. {found.error}".strip(),
            found.remedy or f"`sensedrift jobs resume {number}` goes on from where it stopped.",
        )


@click.command
@job_argument
def cancel(job: int | None) -> None:
    """Stop a job. What it finished is kept."""
    from sensedrift.workflows import jobs

    store, number = current_store(), _chosen(job)
    jobs.cancel(store, number)
    say(f"Waiting for job {number} to stop. If you suspended it, continue it first.")
    say(f"Job {number}: {jobs.wait(store, number).status}.")


@click.command
@job_argument
def resume(job: int | None) -> None:
    """Go on with a job that was cancelled, was interrupted or failed."""
    from sensedrift.workflows import jobs

    resumed = jobs.resume(current_store(), _chosen(job, lambda one: one.stopped_short))
    say(f"Resumed job {resumed.id}: {resumed.command}")


@click.command
def clear() -> None:
    """Forget the jobs that have ended. Their results stay."""
    from sensedrift.workflows import jobs

    say(f"Jobs forgotten: {jobs.clear(current_store())}.")


def _chosen(job: int | None, fits: Callable[[Job], bool] = lambda one: one.active) -> int:
    from sensedrift.workflows import jobs

    if job is not None:
        return job
    if found := jobs.listed(current_store()):
        fitting = [one for one in found if fits(one)]
        return (fitting or [one for one in found if not one.follow_up] or found)[-1].id
    raise SensedriftError("This store has no jobs.", "Start one with `sensedrift run --detach`.")
