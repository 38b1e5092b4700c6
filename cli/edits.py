"""`edit`: correcting a target's senses."""

from typing import Annotated

import typer

from sensedrift.cli.options import (
    DatasetOption,
    Format,
    FormatOption,
    TargetArgument,
    current_store,
)
from sensedrift.cli.output import say, show

SenseArgument = Annotated[str, typer.Argument(metavar="SENSE", help="A sense's letter.")]
StepsOption = Annotated[int, typer.Option(min=1, help="How many steps.")]


def rename(
    target: TargetArgument, sense: SenseArgument, name: str, dataset: DatasetOption = None
) -> None:
    """Name a sense. An empty name brings back the automatic label."""
    from sensedrift.workflows import edits

    edits.rename(current_store(), target, sense, name, dataset=dataset)
    say(f"Renamed sense {sense.upper()}.")


def merge(
    target: TargetArgument,
    senses: Annotated[list[str], typer.Argument(metavar="SENSE...")],
    dataset: DatasetOption = None,
) -> None:
    """Make one sense of several."""
    from sensedrift.workflows import edits

    say(f"Merged into sense {edits.merge(current_store(), target, senses, dataset=dataset)}.")


def split(target: TargetArgument, sense: SenseArgument, dataset: DatasetOption = None) -> None:
    """Divide a sense in two."""
    from sensedrift.workflows import edits

    say(f"Split off sense {edits.split(current_store(), target, sense, dataset=dataset)}.")


def move(
    target: TargetArgument,
    ids: Annotated[list[str], typer.Argument(metavar="USE...", help="Ids, as `uses` lists them.")],
    to: Annotated[str, typer.Option(metavar="SENSE", help="A letter, new, or ? for none.")],
    dataset: DatasetOption = None,
) -> None:
    """Move uses to another sense."""
    from sensedrift.workflows import edits

    say(f"Moved to sense {edits.move(current_store(), target, ids, to, dataset=dataset)}.")


def undo(target: TargetArgument, dataset: DatasetOption = None) -> None:
    """Take back the target's last edit or cut."""
    from sensedrift.workflows import edits

    say(f"Undid the {edits.undo(current_store(), target, dataset=dataset)}.")


def finer(target: TargetArgument, steps: StepsOption = 1, dataset: DatasetOption = None) -> None:
    """Cut the target's dendrogram into more senses, as a new run."""
    _recut(target, steps, dataset)


def coarser(target: TargetArgument, steps: StepsOption = 1, dataset: DatasetOption = None) -> None:
    """Cut the target's dendrogram into fewer senses, as a new run."""
    _recut(target, -steps, dataset)


def listed(
    target: TargetArgument, dataset: DatasetOption = None, format: FormatOption = Format.table
) -> None:
    """List the target's edits."""
    from sensedrift.workflows import edits

    show(edits.table(current_store(), target, dataset=dataset), format)


def _recut(target: str, step: int, dataset: str | None) -> None:
    from sensedrift.workflows.recut import recut

    run = recut(current_store(), target, step, dataset=dataset)
    say(f"Run {run.id} has it at granularity {run.settings.granularity}.")
