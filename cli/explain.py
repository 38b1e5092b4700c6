"""Commands that look into a target's result."""

from collections.abc import Sequence
from functools import partial

import click

from sensedrift.cli.options import (
    Format,
    current_store,
    dataset_option,
    detach_option,
    eras_option,
    format_option,
    run_option,
    target_argument,
    targets_argument,
)
from sensedrift.cli.output import show, show_uses
from sensedrift.cli.running import long_task

count_option = partial(
    click.option, "--count", type=click.IntRange(1), help="How many uses of each era."
)


@click.command
@target_argument
@run_option
@dataset_option
@format_option
def timeline(target: str, run: int | None, dataset: str | None, format: Format) -> None:
    """List a target's frequency and sense shares by decade."""
    from sensedrift.workflows import timeline

    show(timeline.table(current_store(), target, dataset=dataset, run=run), format)


@click.command
@target_argument
@run_option
@dataset_option
@format_option
def use_map(target: str, run: int | None, dataset: str | None, format: Format) -> None:
    """List the places of a target's uses on a 2-D map."""
    from sensedrift.workflows import explain

    show(explain.map_table(current_store(), target, dataset=dataset, run=run), format)


@click.command
@target_argument
@count_option(default=10)
@eras_option
@run_option
@dataset_option
@format_option
def novel(
    target: str,
    count: int,
    eras: list[str] | None,
    run: int | None,
    dataset: str | None,
    format: Format,
) -> None:
    """List the late uses least like any early use, and the reverse."""
    from sensedrift.workflows import explain

    found = explain.novel_table(current_store(), target, count, dataset=dataset, run=run, eras=eras)
    show_uses(found, format)


@click.command
@target_argument
@click.argument("use", help="An id, as `uses` lists them.")
@count_option(default=5)
@run_option
@dataset_option
@format_option
def neighbours(
    target: str, use: str, count: int, run: int | None, dataset: str | None, format: Format
) -> None:
    """List the uses of each era that are most like one use."""
    from sensedrift.workflows import explain

    found = explain.neighbours_table(current_store(), target, use, count, dataset=dataset, run=run)
    show_uses(found, format)


@click.command
@targets_argument
@run_option
@dataset_option
@detach_option
@format_option
def compositionality(
    targets: Sequence[str], run: int | None, dataset: str | None, detach: bool, format: Format
) -> None:
    """Measure compounds' similarity to their modifier and head, era by era."""
    from sensedrift.workflows.compositionality import measure

    store = current_store()
    with long_task(store, detach) as progress:
        found = measure(store, targets, dataset=dataset, run=run, progress=progress)
    show(found, format)


@click.command
@target_argument
@click.option(
    "--against",
    metavar="RUN|CLUSTERS",
    help="A run's number, human, or graph, published, gold … Default: the run before.",
)
@click.option("--moved", is_flag=True, help="List the uses that moved.")
@run_option
@dataset_option
@format_option
def compare(
    target: str,
    against: str | None,
    moved: bool,
    run: int | None,
    dataset: str | None,
    format: Format,
) -> None:
    """Match a target's senses with those of another run, or with people's."""
    from sensedrift.workflows import compare

    store = current_store()
    if against is None or against.isdecimal():
        other = int(against) if against else None
        found = compare.runs(store, target, other, run, dataset=dataset)
    else:
        clusters = None if against == "human" else against
        found = compare.human(store, target, clusters=clusters, dataset=dataset, run=run)
    if moved:
        show_uses(compare.moved_uses(store, found), format)
    else:
        show(found.table(), format)
