"""The compound paper's commands: `grid`, `adapt`, and what a joint clustering shows."""

from enum import StrEnum
from typing import Annotated

import typer

from sensedrift.cli.evaluation import SensesOption
from sensedrift.cli.options import (
    DatasetOption,
    DetachOption,
    DeviceOption,
    ErasOption,
    Format,
    FormatOption,
    KOption,
    MaxUsesOption,
    ModelOption,
    RunOption,
    SchedulerOption,
    SeedOption,
    TargetArgument,
    TargetsArgument,
    current_store,
    era_names,
)
from sensedrift.cli.output import is_collecting, show
from sensedrift.cli.running import long_task
from sensedrift.core.errors import SensedriftError
from sensedrift.core.settings import CHOICES, RunSettings
from sensedrift.core.vectors.adaptation.plan import Budget, Plan
lazy from sensedrift.workflows.paper.tables import Experiment

_RUN, _PLAN = RunSettings(), Plan()


class Part(StrEnum):
    runs = "runs"
    table5 = "5"
    table6 = "6"
    agreement = "agreement"
    table7 = "7"


def grid(
    targets: TargetsArgument = None,
    model: ModelOption = None,
    text: Annotated[
        str | None, typer.Option(metavar="|".join(CHOICES["text"]), help="Default: lemma.")
    ] = None,
    k: KOption = None,
    max_uses: MaxUsesOption = _RUN.max_uses,
    seed: SeedOption = _RUN.seed,
    device: DeviceOption = _RUN.device,
    precision: Annotated[
        str, typer.Option(metavar="|".join(CHOICES["precision"]), help="Of the model.")
    ] = _RUN.precision,
    clusters: SensesOption = None,
    eras: ErasOption = None,
    table: Annotated[Part | None, typer.Option(help="Print only this table.")] = None,
    last: Annotated[
        bool, typer.Option("--last", help="Run nothing: print the latest grid's tables.")
    ] = False,
    dataset: DatasetOption = None,
    format: FormatOption = Format.table,
    detach: DetachOption = False,
    scheduler: SchedulerOption = None,
) -> None:
    """Run the compound paper's 3 kinds of vector in its 5 modes, and print its Tables 5-7."""
    options = {name: value for name, value in locals().items() if hasattr(_RUN, name)}
    RunSettings(**options)  # refuse bad ones before a job is started for them
    from sensedrift.workflows.paper.grid import grid
    from sensedrift.workflows.paper.tables import grid_tables

    store, pair = current_store(), era_names(eras)
    if last and (targets or RunSettings(**options) != _RUN):
        raise SensedriftError(
            "--last prints the latest grid, whatever its targets and settings.",
            "Leave it out: a grid that is finished and up to date runs nothing again.",
        )
    if last:
        found = grid_tables(store, dataset=dataset, clusters=clusters, eras=pair)
    else:
        with long_task(store, detach, scheduler) as progress:
            options |= {"dataset": dataset, "clusters": clusters, "eras": pair}
            found = grid(store, targets or (), progress=progress, **options)
    _show_experiment(found, table, format)


def _show_experiment(found: Experiment, part: Part | None, format: Format) -> None:
    if part is not None:
        show(getattr(found, part.name), format)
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


def clusters(
    target: TargetArgument,
    run: RunOption = None,
    dataset: DatasetOption = None,
    format: FormatOption = Format.table,
) -> None:
    """List the k-means clusters that a compound shares with its constituents or family."""
    from sensedrift.workflows.paper import clusters

    show(clusters.table(current_store(), target, dataset=dataset, run=run), format)


def silhouettes(
    run: Annotated[int | None, typer.Option(help="A run's number. Default: the latest.")] = None,
    dataset: DatasetOption = None,
    format: FormatOption = Format.table,
) -> None:
    """List the silhouette of each k that a k-means run tried."""
    from sensedrift.workflows.paper import clusters

    show(clusters.silhouettes(current_store(), run, dataset=dataset), format)


def adapt(
    folder: Annotated[
        str | None,
        typer.Argument(metavar="[FOLDER]", help="For the new model. Default: beside the store."),
    ] = None,
    model: ModelOption = None,
    steps: Annotated[int | None, typer.Option(help="Pause at this step.")] = None,
    minutes: Annotated[float | None, typer.Option(help="Pause after training this long.")] = None,
    epochs: Annotated[float, typer.Option(help="Passes over the corpus.")] = _PLAN.epochs,
    learning_rate: Annotated[float, typer.Option(help="At the start.")] = _PLAN.learning_rate,
    masked_share: Annotated[float, typer.Option(help="Of the pieces.")] = _PLAN.masked_share,
    length: Annotated[int, typer.Option(help="Word pieces in a sequence.")] = _PLAN.length,
    batch_size: Annotated[int, typer.Option(help="Sequences on each card.")] = _PLAN.batch_size,
    seed: SeedOption = _PLAN.seed,
    device: Annotated[str, typer.Option(help="auto, cpu, cuda (every card) or mps.")] = "auto",
    dataset: DatasetOption = None,
    format: FormatOption = Format.table,
    detach: DetachOption = False,
) -> None:
    """Go on training the model on the lemmatised corpus. Repeat the command to resume."""
    options = {name: value for name, value in locals().items() if hasattr(_PLAN, name)}
    Plan(**options), Budget(steps, minutes)  # refuse bad ones before a job is started for them
    from sensedrift.workflows.adapt import adapt

    store = current_store()
    with long_task(store, detach) as progress:
        options |= {"model": model, "steps": steps, "minutes": minutes, "device": device}
        done = adapt(store, folder, dataset=dataset, progress=progress, **options)
    brief = "steps", "planned_steps", "held_out", "loss_before", "loss_after"
    show(done.select(brief) if format is Format.table else done, format)
