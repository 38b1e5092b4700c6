"""The commands on targets."""

from collections.abc import Sequence

import click

from sensedrift.cli.options import (
    Format,
    current_store,
    dataset_option,
    format_option,
    target_argument,
)
from sensedrift.cli.output import say, show, show_uses

forms_argument = click.argument("forms", nargs=-1, metavar="[FORM]...", help="As it is written.")
use_option = click.option(
    "--use", multiple=True, metavar="ID", help="A single use, as `uses` lists it."
)


@click.command
@dataset_option
@format_option
def listed(dataset: str | None, format: Format) -> None:
    """List the targets with their constituents and their uses in each era."""
    from sensedrift.workflows.corpus.targets import table

    show(table(current_store(), dataset), format)


@click.command
@click.argument("names", nargs=-1, metavar="[WORD]...", help='Such as "gold mine".')
@click.option("--file", metavar="LIST", help="A file with one target a line, or a table.")
@click.option("--list", "builtin", metavar="NAME", help="paper-en or paper-de.")
@dataset_option
@format_option
def add(
    names: Sequence[str], file: str | None, builtin: str | None, dataset: str | None, format: Format
) -> None:
    """Find compounds or words in the corpus, in all their forms."""
    from sensedrift.workflows.corpus.targets import add_targets

    show(add_targets(current_store(), names, dataset, file=file, builtin=builtin), format)


@click.command
@click.argument("names", nargs=-1, required=True, metavar="TARGET...")
@click.option("--force", is_flag=True, help="Delete their judgments, results and notes too.")
@dataset_option
def remove(names: Sequence[str], force: bool, dataset: str | None) -> None:
    """Remove targets. Their results, edits and notes return if they are added again."""
    from sensedrift.workflows.corpus.targets import remove_targets

    say(f"Removed {', '.join(remove_targets(current_store(), names, dataset, force=force))}.")


@click.command
@target_argument
@dataset_option
@format_option
def forms(target: str, dataset: str | None, format: Format) -> None:
    """List the forms that matched, and how often."""
    from sensedrift.workflows.corpus.forms import table

    show(table(current_store(), target, dataset), format)


@click.command
@target_argument
@forms_argument
@use_option
@dataset_option
@format_option
def include(
    target: str, forms: Sequence[str], use: Sequence[str], dataset: str | None, format: Format
) -> None:
    """Add forms to a target, or take back an exclusion."""
    from sensedrift.workflows.corpus.forms import include

    show(include(current_store(), target, forms, use, dataset), format)


@click.command
@target_argument
@forms_argument
@use_option
@dataset_option
@format_option
def exclude(
    target: str, forms: Sequence[str], use: Sequence[str], dataset: str | None, format: Format
) -> None:
    """Leave out forms, longer phrases ("Gold Mine Road") or single uses."""
    from sensedrift.workflows.corpus.forms import exclude

    show(exclude(current_store(), target, forms, use, dataset), format)


@click.command
@target_argument
@dataset_option
@format_option
def excluded(target: str, dataset: str | None, format: Format) -> None:
    """List the uses that are left out."""
    from sensedrift.workflows.corpus.forms import excluded_uses

    show_uses(excluded_uses(current_store(), target, dataset), format)


@click.command
@target_argument
@click.argument("modifier")
@click.argument("head")
@dataset_option
@format_option
def split(target: str, modifier: str, head: str, dataset: str | None, format: Format) -> None:
    """Correct a compound's modifier and head. "" "" makes it a plain word."""
    from sensedrift.workflows.corpus.forms import split

    show(split(current_store(), target, modifier, head, dataset), format)
