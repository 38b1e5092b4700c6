"""`graph agreement`, `check`, `exclude`, `include` and `rename`."""

from collections.abc import Sequence

import click

from sensedrift.cli.graph_options import exclude_option, rounds_option
from sensedrift.cli.options import (
    Format,
    current_store,
    dataset_option,
    format_option,
    targets_argument,
)
from sensedrift.cli.output import say, show
from sensedrift.core.wug.settings import Limits, parse_rounds

names_argument = click.argument("names", nargs=-1, required=True, metavar="ANNOTATOR...")


@click.command
@targets_argument
@click.option(
    "--by", multiple=True, metavar="all|target|annotator|pair", help="Default: the first three."
)
@rounds_option
@exclude_option
@dataset_option
@format_option
def agreement(
    targets: Sequence[str],
    by: Sequence[str],
    rounds: str | None,
    exclude: Sequence[str],
    dataset: str | None,
    format: Format,
) -> None:
    """Krippendorff's α and Spearman's ρ: overall, by target and by annotator."""
    from sensedrift.workflows.wug.annotators import agreement

    table = agreement(
        current_store(),
        targets,
        dataset=dataset,
        by=by,
        rounds=parse_rounds(rounds),
        exclude=exclude,
    )
    show(table, format)


@click.command
@click.option("--min-rho", type=float, default=Limits.rho, help="The least mean pairwise ρ.")
@click.option("--min-alpha", type=float, default=Limits.alpha, help="The least mean pairwise α.")
@click.option(
    "--max-failed",
    type=float,
    default=Limits.failed,
    help="The greatest share of failed control questions.",
)
@click.option("--key", metavar="ANNOTATOR", help="Whose judgments are control questions' answers.")
@click.option("--apply", is_flag=True, help="Exclude those proposed.")
@dataset_option
@format_option
def check(
    min_rho: float,
    min_alpha: float,
    max_failed: float,
    key: str | None,
    apply: bool,
    dataset: str | None,
    format: Format,
) -> None:
    """Propose annotators for exclusion, for low agreement or failed control questions."""
    from sensedrift.workflows.wug.annotators import check

    table = check(
        current_store(),
        dataset=dataset,
        min_rho=min_rho,
        min_alpha=min_alpha,
        max_failed=max_failed,
        key=key,
        apply=apply,
    )
    show(table, format)


@click.command
@names_argument
@click.option("--reason", default="by hand", help="Shown by `graph check`.")
@dataset_option
def exclude(names: Sequence[str], reason: str, dataset: str | None) -> None:
    """Leave annotators out of everything. Their judgments stay in the store."""
    from sensedrift.workflows.wug.annotators import exclude

    exclude(current_store(), names, dataset=dataset, reason=reason)
    say(f"Excluded {', '.join(names)}. `sensedrift graph include` undoes it.")


@click.command
@names_argument
@dataset_option
def include(names: Sequence[str], dataset: str | None) -> None:
    """Undo the exclusion of annotators."""
    from sensedrift.workflows.wug.annotators import include

    include(current_store(), names, dataset=dataset)
    say(f"The judgments of {', '.join(names)} count again.")


@click.command
@click.argument("old")
@click.argument("new")
@click.option("--merge", is_flag=True, help="NEW is an annotator too: make them one, for good.")
@dataset_option
def rename(old: str, new: str, merge: bool, dataset: str | None) -> None:
    """Give an annotator another name, or join two that are one person."""
    from sensedrift.workflows.wug.annotators import rename

    say(rename(current_store(), old, new, dataset=dataset, merge=merge))
