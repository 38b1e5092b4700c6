"""The compound paper's commands: `grid`, `adapt`, and what a joint clustering shows."""

from collections.abc import Sequence
from typing import Any

import click

from sensedrift.cli.evaluation import senses_option
from sensedrift.cli.options import (
    Format,
    current_store,
    dataset_option,
    detach_option,
    eras_option,
    format_option,
    model_option,
    run_option,
    scheduler_option,
    seed_option,
    target_argument,
    targets_argument,
)
from sensedrift.cli.output import is_collecting, show
from sensedrift.cli.run_options import (
    DEFAULT,
    device_option,
    k_option,
    max_uses_option,
    precision_option,
    setting,
)
from sensedrift.cli.running import long_task
from sensedrift.core.errors import SensedriftError
from sensedrift.core.settings import RunSettings
from sensedrift.core.vectors.adaptation.plan import Budget, Plan
lazy from sensedrift.workflows.paper.tables import Experiment

_PLAN = Plan()
_PARTS = {"runs": "runs", "5": "table5", "6": "table6", "agreement": "agreement", "7": "table7"}


@click.command
@targets_argument
@model_option
@setting("text", "Default: lemma.")
@k_option
@max_uses_option
@seed_option
@device_option
@precision_option
@senses_option
@eras_option
@click.option("--table", type=click.Choice(_PARTS), help="Print only this table.")
@click.option("--last", is_flag=True, help="Run nothing: print the latest grid's tables.")
@dataset_option
@format_option
@detach_option
@scheduler_option
def grid(
    targets: Sequence[str],
    clusters: str | None,
    eras: list[str] | None,
    table: str | None,
    last: bool,
    dataset: str | None,
    format: Format,
    detach: bool,
    scheduler: str | None,
    **options: Any,
) -> None:
    """Run the compound paper's 3 kinds of vector in its 5 modes, and print its Tables 5-7."""
    RunSettings(**options)  # refuse bad ones before a job is started for them
    from sensedrift.workflows.paper.grid import grid
    from sensedrift.workflows.paper.tables import grid_tables

    store = current_store()
    if last and (targets or RunSettings(**options) != DEFAULT):
        raise SensedriftError(
            "--last prints the latest grid, whatever its targets and settings.",
            "Leave it out: a grid that is finished and up to date runs nothing again.",
        )
    if last:
        found = grid_tables(store, dataset=dataset, clusters=clusters, eras=eras)
    else:
        with long_task(store, detach, scheduler) as progress:
            options |= {"dataset": dataset, "clusters": clusters, "eras": eras}
            found = grid(store, targets, progress=progress, **options)
    _show_experiment(found, table, format)


def _show_experiment(found: Experiment, part: str | None, format: Format) -> None:
    if part is not None:
        show(getattr(found, _PARTS[part]), format)
    elif is_collecting():
        for table in found.tables.values():
            show(table)
    elif format is Format.table:
        for number, table in enumerate(found.tables.values()):
            if number:
                print()
            show(table)
    else:
        show(found.stacked, format)


@click.command
@target_argument
@run_option
@dataset_option
@format_option
def clusters(target: str, run: int | None, dataset: str | None, format: Format) -> None:
    """List the k-means clusters that a compound shares with its constituents or family."""
    from sensedrift.workflows.paper import clusters

    show(clusters.table(current_store(), target, dataset=dataset, run=run), format)


@click.command
@click.option("--run", type=int, help="A run's number. Default: the latest.")
@dataset_option
@format_option
def silhouettes(run: int | None, dataset: str | None, format: Format) -> None:
    """List the silhouette of each k that a k-means run tried."""
    from sensedrift.workflows.paper import clusters

    show(clusters.silhouettes(current_store(), run, dataset=dataset), format)


@click.command
@click.argument(
    "folder", required=False, metavar="[DIR]", help="For the new model. Default: beside the store."
)
@model_option
@click.option("--steps", type=int, help="Pause at this step.")
@click.option("--minutes", type=float, help="Pause after training this long.")
@click.option("--epochs", type=float, default=_PLAN.epochs, help="Passes over the corpus.")
@click.option("--learning-rate", type=float, default=_PLAN.learning_rate, help="At the start.")
@click.option("--masked-share", type=float, default=_PLAN.masked_share, help="Of the pieces.")
@click.option("--length", type=int, default=_PLAN.length, help="Word pieces in a sequence.")
@click.option("--batch-size", type=int, default=_PLAN.batch_size, help="Sequences on each card.")
@seed_option
@click.option("--device", default="auto", help="auto, cpu, cuda (every card) or mps.")
@dataset_option
@format_option
@detach_option
def adapt(
    folder: str | None,
    model: str | None,
    steps: int | None,
    minutes: float | None,
    device: str,
    dataset: str | None,
    format: Format,
    detach: bool,
    **options: Any,
) -> None:
    """Go on training the model on the lemmatised corpus. Repeat the command to resume."""
    Plan(**options), Budget(steps, minutes)  # refuse bad ones before a job is started for them
    from sensedrift.workflows.adapt import adapt

    store = current_store()
    with long_task(store, detach) as progress:
        options |= {"model": model, "steps": steps, "minutes": minutes, "device": device}
        done = adapt(store, folder, dataset=dataset, progress=progress, **options)
    show(done, format, ("steps", "planned_steps", "held_out", "loss_before", "loss_after"))
