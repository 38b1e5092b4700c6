"""`bookmarks`: list, add and remove."""

import click

from sensedrift.cli.options import (
    Format,
    current_store,
    dataset_option,
    format_option,
    target_argument,
)
from sensedrift.cli.output import say, show

use_argument = click.argument(
    "use", required=False, help="An id that `uses` lists. Default: the target itself."
)


@click.command
@dataset_option
@format_option
def listed(dataset: str | None, format: Format) -> None:
    """List bookmarks and notes; add and remove them."""
    from sensedrift.workflows import bookmarks

    found = bookmarks.table(current_store(), dataset=dataset)
    show(found, format, ("target", "id", "year", "note", "text"))


@click.command
@target_argument
@use_argument
@click.option("--note", help="Replaces an earlier note.")
@dataset_option
def add(target: str, use: str | None, note: str | None, dataset: str | None) -> None:
    """Bookmark a use or a target, with a note if you like."""
    from sensedrift.workflows import bookmarks

    bookmarks.add(current_store(), target, use, note=note, dataset=dataset)
    say("Bookmarked.")


@click.command
@target_argument
@use_argument
@dataset_option
def remove(target: str, use: str | None, dataset: str | None) -> None:
    """Drop a bookmark together with its note."""
    from sensedrift.workflows import bookmarks

    bookmarks.remove(current_store(), target, use, dataset=dataset)
    say("Bookmark dropped.")
