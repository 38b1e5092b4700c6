"""`evaluate`, and the compositionality ratings that it can use."""

from collections.abc import Sequence

import click

from sensedrift.cli.options import (
    Format,
    current_store,
    dataset_option,
    eras_option,
    format_option,
)
from sensedrift.cli.output import show

senses_option = click.option(
    "--clusters",
    metavar="NAME",
    help="The human senses: graph, published, gold or one such as maj_3. "
    "Default: the first that a target has.",
)


@click.command
@click.option("--run", type=int, help="A run's number. Default: the latest.")
@senses_option
@eras_option
@click.option("--by-target", is_flag=True, help="A row for each target.")
@dataset_option
@format_option
def evaluate(
    run: int | None,
    clusters: str | None,
    eras: list[str] | None,
    by_target: bool,
    dataset: str | None,
    format: Format,
) -> None:
    """Compare a run with judgments, human senses and compositionality ratings."""
    from sensedrift.workflows.evaluate import evaluate

    store = current_store()
    found = evaluate(store, run, dataset=dataset, clusters=clusters, eras=eras, by_target=by_target)
    show(found, format)


@click.command
@click.argument("paths", nargs=-1, required=True, metavar="FILE...", help="Files or folders.")
@click.option("--encoding", help="Default: recognised.")
@format_option
def import_ratings(paths: Sequence[str], encoding: str | None, format: Format) -> None:
    """Read compositionality ratings, as Reddy et al., Cordeiro et al. or GhoSt-NN give them."""
    from sensedrift.workflows.ratings import import_ratings

    show(import_ratings(current_store(), paths, encoding=encoding), format)


@click.command
@format_option
def ratings(format: Format) -> None:
    """List the imported compositionality ratings."""
    from sensedrift.workflows import ratings

    show(ratings.table(current_store()), format)
