"""The commands on data sets and documents."""

from collections.abc import Sequence
from functools import partial

import click

from sensedrift.cli.options import Format, current_store, dataset_option, format_option
from sensedrift.cli.output import say, show

documents_argument = click.argument(
    "which",
    nargs=-1,
    required=True,
    metavar="DOCUMENT...",
    help="An id, a title, a file name or a pattern (fic_*).",
)
detail_option = partial(click.option, help='The new value; "" clears it.')


@click.command
@format_option
def datasets(format: Format) -> None:
    """List the data sets."""
    from sensedrift.workflows.corpus.datasets import table

    show(table(current_store()), format)


@click.command
@click.argument("name", metavar="DATASET")
@click.option("--corpus-only", is_flag=True, help="Keep targets, eras, runs and judged uses.")
@click.option("--force", is_flag=True, help="Also if that loses judgments, edits or notes.")
def remove_dataset(name: str, corpus_only: bool, force: bool) -> None:
    """Remove a data set, or only its corpus. The files that it came from are not touched."""
    from sensedrift.workflows.corpus.datasets import remove

    remove(current_store(), name, corpus_only=corpus_only, force=force)
    say(f"Removed {'the corpus of ' if corpus_only else ''}{name}.")


@click.command
@click.option("--search", help="Part of a title, author or file name.")
@click.option(
    "--limit",
    type=click.IntRange(0),
    help="0 for all. Default: 1,000 in a table, and all in other formats.",
)
@dataset_option
@format_option
def listed(search: str | None, limit: int | None, dataset: str | None, format: Format) -> None:
    """List the corpus's documents, the undated first."""
    from sensedrift.workflows.corpus.documents import table

    if limit is None and format is Format.table:
        limit = 1000
    show(table(current_store(), search, dataset, limit), format)


@click.command
@documents_argument
@detail_option("--year")
@detail_option("--title")
@detail_option("--author")
@detail_option("--genre")
@dataset_option
@format_option
def correct(
    which: Sequence[str],
    year: str | None,
    title: str | None,
    author: str | None,
    genre: str | None,
    dataset: str | None,
    format: Format,
) -> None:
    """Correct the year, title, author or genre of documents."""
    from sensedrift.workflows.corpus.documents import correct

    details = {"year": year, "title": title, "author": author, "genre": genre}
    show(correct(current_store(), which, dataset, **details), format)


@click.command
@documents_argument
@dataset_option
@format_option
def exclude(which: Sequence[str], dataset: str | None, format: Format) -> None:
    """Leave documents out of every count, search and run."""
    from sensedrift.workflows.corpus.documents import leave_out

    show(leave_out(current_store(), which, dataset), format)


@click.command
@documents_argument
@dataset_option
@format_option
def include(which: Sequence[str], dataset: str | None, format: Format) -> None:
    """Take documents in again."""
    from sensedrift.workflows.corpus.documents import leave_out

    show(leave_out(current_store(), which, dataset, undo=True), format)
