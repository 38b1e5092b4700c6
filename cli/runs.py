"""`run`, its follow-up `assign`, and the history of runs."""

from collections.abc import Sequence
from typing import Any

import click

from sensedrift.cli.options import (
    Format,
    current_store,
    dataset_option,
    detach_option,
    format_option,
    model_option,
    run_option,
    scheduler_option,
    seed_option,
    targets_argument,
)
from sensedrift.cli.output import say, show
from sensedrift.cli.run_options import (
    device_option,
    k_option,
    max_uses_option,
    precision_option,
    setting,
)
from sensedrift.cli.running import job_progress, long_task
from sensedrift.core.settings import CHOICES, MOST_ASSIGNED, RunSettings


@click.command
@targets_argument
@setting("recipe", "How senses are found.")
@model_option
@setting("text", "Default: the recipe's own.")
@setting("vectors", "Default: views for sense, bert for paper.")
@setting("clustering", "Default: linkage for sense, kmeans for paper.")
@setting("mode", f"What k-means clusters: {', '.join(CHOICES['mode'])}.", "MODE")
@k_option
@max_uses_option
@setting("per_era", "The most uses of a target to cluster from each era.")
@setting("granularity", "Above 0 finer senses, below 0 coarser.")
@setting("controls", "Control words of like frequency to rank each target among.")
@seed_option
@device_option
@precision_option
@dataset_option
@detach_option
@scheduler_option
def run(
    targets: Sequence[str], dataset: str | None, detach: bool, scheduler: str | None, **options: Any
) -> None:
    """Embed and cluster the targets' uses, and score their change."""
    RunSettings(**options)  # refuse bad ones before a job is started for them
    from sensedrift.workflows import jobs

    store = current_store()
    launched = job_progress.get() is not None
    with long_task(store, detach, scheduler) as progress:
        from sensedrift.workflows.assign import waiting
        from sensedrift.workflows.run import run

        done = run(store, targets, dataset=dataset, progress=progress, **options)
        outside = waiting(store, done)
        if outside and launched:
            where = [f"--scheduler={scheduler}"] if scheduler else []
            argv = ["assign", f"--run={done.id}", f"--dataset={done.dataset.name}", *where]
            jobs.launch(store, argv, follow_up=True)
    say("\n".join([*done.notes, f"Run {done.id} is finished. `sensedrift scores` shows it."]))
    if outside and not launched:
        say(f"{outside:,} uses lie outside its sample; `sensedrift assign` gives them senses.")


@click.command
@targets_argument
@click.option(
    "--limit",
    type=int,
    default=MOST_ASSIGNED,
    help="The most such uses of a target, spread over time. 0: all.",
)
@run_option
@dataset_option
@detach_option
@scheduler_option
def assign(
    targets: Sequence[str],
    limit: int,
    run: int | None,
    dataset: str | None,
    detach: bool,
    scheduler: str | None,
) -> None:
    """Give senses to the uses outside a run's sample, those between the eras too."""
    store = current_store()
    with long_task(store, detach, scheduler) as progress:
        from sensedrift.workflows.assign import assign

        done = assign(store, targets, dataset=dataset, run=run, limit=limit, progress=progress)
    left = f" {done.left:,} are past the limit; --limit 0 takes all." if done.left else ""
    say(f"Assigned {done.uses:,} uses.{left}")


@click.command
@dataset_option
@format_option
def listed(dataset: str | None, format: Format) -> None:
    """List runs, each with the command that repeats it; delete old ones."""
    from sensedrift.workflows import runs

    found = runs.table(current_store(), dataset=dataset)
    show(found, format, ("run", "started", "status", "targets", "command"))


@click.command
@click.argument("numbers", nargs=-1, required=True, type=int, metavar="RUN...")
@dataset_option
def delete(numbers: Sequence[int], dataset: str | None) -> None:
    """Delete runs and their results. Your edits stay."""
    from sensedrift.workflows import runs

    for number in numbers:
        runs.delete(current_store(), number, dataset=dataset)
        say(f"Deleted run {number}.")


@click.command
@click.option(
    "--all", "everything", is_flag=True, help="All of them. Results stay; reruns embed again."
)
def prune(everything: bool) -> None:
    """Delete the cached vectors that no run rests on."""
    from sensedrift.workflows import runs

    say(f"Vectors deleted: {runs.prune(current_store(), everything=everything):,}.")
