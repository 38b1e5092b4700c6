"""`scores`, `senses` and `uses`."""

import click

from sensedrift.cli.options import (
    Format,
    current_store,
    dataset_option,
    eras_option,
    format_option,
    run_option,
    target_argument,
)
from sensedrift.cli.output import show, show_uses


@click.command
@eras_option
@run_option
@dataset_option
@format_option
def scores(eras: list[str] | None, run: int | None, dataset: str | None, format: Format) -> None:
    """List each target's change scores and verdict. TSV and JSON have more columns."""
    from sensedrift.workflows import scores

    found = scores.table(current_store(), dataset=dataset, run=run, eras=eras)
    show(found, format, scores.brief)


@click.command
@target_argument
@eras_option
@run_option
@dataset_option
@format_option
def evidence(
    target: str, eras: list[str] | None, run: int | None, dataset: str | None, format: Format
) -> None:
    """List a target's scores, each with its interval and p-value."""
    from sensedrift.workflows.scores import evidence_table

    show(evidence_table(current_store(), target, dataset=dataset, run=run, eras=eras), format)


@click.command
@target_argument
@eras_option
@run_option
@dataset_option
@format_option
def senses(
    target: str, eras: list[str] | None, run: int | None, dataset: str | None, format: Format
) -> None:
    """List a target's senses, with labels and shares by era."""
    from sensedrift.workflows import senses

    found = senses.table(current_store(), target, dataset=dataset, run=run, eras=eras)
    show(found, format, senses.brief)


@click.command
@target_argument
@click.option("--era", help="Only this era's.")
@click.option("--sense", metavar="LETTER", help="Only this sense's; ? is unassigned.")
@click.option("--typical", is_flag=True, help="Most typical first.")
@click.option("--limit", type=click.IntRange(0), help="Default: all.")
@run_option
@dataset_option
@format_option
def uses(
    target: str,
    era: str | None,
    sense: str | None,
    typical: bool,
    limit: int | None,
    run: int | None,
    dataset: str | None,
    format: Format,
) -> None:
    """List a target's uses, oldest first."""
    from sensedrift.workflows import uses

    wanted = {"era": era, "sense": sense}
    found = uses.table(
        current_store(), target, dataset=dataset, run=run, typical=typical, limit=limit, **wanted
    )
    show_uses(found, format)
