"""`edit`: correcting a target's senses."""

from collections.abc import Sequence

import click

from sensedrift.cli.options import (
    Format,
    current_store,
    dataset_option,
    format_option,
    target_argument,
)
from sensedrift.cli.output import say, show

sense_argument = click.argument("sense", help="A sense's letter.")
steps_option = click.option("--steps", type=click.IntRange(1), default=1, help="How many steps.")


@click.command
@target_argument
@sense_argument
@click.argument("name")
@dataset_option
def rename(target: str, sense: str, name: str, dataset: str | None) -> None:
    """Name a sense. An empty name brings back the automatic label."""
    from sensedrift.workflows import edits

    edits.rename(current_store(), target, sense, name, dataset=dataset)
    say(f"Renamed sense {sense.upper()}.")


@click.command
@target_argument
@click.argument("senses", nargs=-1, required=True, metavar="SENSE...")
@dataset_option
def merge(target: str, senses: Sequence[str], dataset: str | None) -> None:
    """Make one sense of several."""
    from sensedrift.workflows import edits

    say(f"Merged into sense {edits.merge(current_store(), target, senses, dataset=dataset)}.")


@click.command
@target_argument
@sense_argument
@dataset_option
def split(target: str, sense: str, dataset: str | None) -> None:
    """Divide a sense in two."""
    from sensedrift.workflows import edits

    say(f"Split off sense {edits.split(current_store(), target, sense, dataset=dataset)}.")


@click.command
@target_argument
@click.argument("ids", nargs=-1, required=True, metavar="USE...", help="Ids, as `uses` lists them.")
@click.option("--to", required=True, metavar="SENSE", help="A letter, new, or ? for none.")
@dataset_option
def move(target: str, ids: Sequence[str], to: str, dataset: str | None) -> None:
    """Move uses to another sense."""
    from sensedrift.workflows import edits

    say(f"Moved to sense {edits.move(current_store(), target, ids, to, dataset=dataset)}.")


@click.command
@target_argument
@dataset_option
def undo(target: str, dataset: str | None) -> None:
    """Take back the target's last edit or cut."""
    from sensedrift.workflows import edits

    say(f"Undid the {edits.undo(current_store(), target, dataset=dataset)}.")


@click.command
@target_argument
@steps_option
@dataset_option
def finer(target: str, steps: int, dataset: str | None) -> None:
    """Cut the target's dendrogram into more senses, as a new run."""
    _recut(target, steps, dataset)


@click.command
@target_argument
@steps_option
@dataset_option
def coarser(target: str, steps: int, dataset: str | None) -> None:
    """Cut the target's dendrogram into fewer senses, as a new run."""
    _recut(target, -steps, dataset)


@click.command
@target_argument
@dataset_option
@format_option
def listed(target: str, dataset: str | None, format: Format) -> None:
    """List the target's edits. --format json or tsv gives the ids of their uses."""
    from sensedrift.workflows import edits

    show(edits.table(current_store(), target, dataset=dataset), format, edits.brief)


def _recut(target: str, step: int, dataset: str | None) -> None:
    from sensedrift.workflows.recut import recut

    run = recut(current_store(), target, step, dataset=dataset)
    say(f"Run {run.id} has it at granularity {run.settings.granularity}.")
