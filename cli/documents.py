"""The commands on data sets and documents."""

from typing import Annotated

import typer

from sensedrift.cli.options import DatasetOption, Format, FormatOption, current_store
from sensedrift.cli.output import say, show

Which = Annotated[
    list[str],
    typer.Argument(metavar="DOCUMENT...", help="An id, a title, a file name or a pattern (fic_*)."),
]
Detail = Annotated[str | None, typer.Option(help='The new value; "" clears it.')]


def datasets(format: FormatOption = Format.table) -> None:
    """List the data sets."""
    from sensedrift.workflows.corpus.datasets import table

    show(table(current_store()), format)


def remove_dataset(
    name: Annotated[str, typer.Argument(metavar="DATASET")],
    corpus_only: Annotated[
        bool, typer.Option("--corpus-only", help="Keep targets, eras, runs and judged uses.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Also if it has judgments, edits or notes.")
    ] = False,
) -> None:
    """Remove a data set, or only its corpus. The files that it came from are not touched."""
    from sensedrift.workflows.corpus.datasets import remove

    remove(current_store(), name, corpus_only=corpus_only, force=force)
    say(f"Removed {'the corpus of ' if corpus_only else ''}{name}.")


def listed(
    search: Annotated[
        str | None, typer.Option(help="Part of a title, author or file name.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=0, help="0 for all. Default: 1,000 in a table, and all in other formats."),
    ] = None,
    dataset: DatasetOption = None,
    format: FormatOption = Format.table,
) -> None:
    """List the corpus's documents, the undated first."""
    from sensedrift.workflows.corpus.documents import table

    if limit is None and format is Format.table:
        limit = 1000
    show(table(current_store(), search, dataset, limit or None), format)


def correct(
    which: Which,
    year: Detail = None,
    title: Detail = None,
    author: Detail = None,
    genre: Detail = None,
    dataset: DatasetOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Correct the year, title, author or genre of documents."""
    from sensedrift.workflows.corpus.documents import correct

    details = {"year": year, "title": title, "author": author, "genre": genre}
    show(correct(current_store(), which, dataset, **details), format)


def exclude(
    which: Which, dataset: DatasetOption = None, format: FormatOption = Format.table
) -> None:
    """Leave documents out of every count, search and run."""
    from sensedrift.workflows.corpus.documents import leave_out

    show(leave_out(current_store(), which, dataset), format)


def include(
    which: Which, dataset: DatasetOption = None, format: FormatOption = Format.table
) -> None:
    """Take documents in again."""
    from sensedrift.workflows.corpus.documents import leave_out

    show(leave_out(current_store(), which, dataset, undo=True), format)
