"""`import corpus`, and the commands on data sets, documents and eras."""

from collections.abc import Sequence
from functools import partial

import click

from sensedrift.cli.options import (
    Format,
    current_store,
    dataset_option,
    detach_option,
    format_option,
    scheduler_option,
)
from sensedrift.cli.output import say, show
from sensedrift.cli.running import long_task

column_option = partial(click.option, metavar="NAME", help="Default: found by its name.")


@click.command
@click.argument(
    "paths", nargs=-1, required=True, metavar="PATH...", help="Files, folders or zip archives."
)
@click.option("--lang", metavar="CODE", help="The language, if the files name none.")
@click.option("--name", "--dataset", metavar="DATASET", help="Default: after the path.")
@click.option("--metadata", metavar="TABLE", help="The year, author or genre of each file.")
@click.option(
    "--format",
    help="text, lines, table, jsonl, parquet, tei, tcf, conllu, vrt or coha. Default: recognised.",
)
@click.option("--encoding", help="Default: recognised.")
@column_option("--text-column")
@column_option("--year-column")
@column_option("--author-column")
@column_option("--genre-column")
@detach_option
@scheduler_option
def import_corpus(
    paths: Sequence[str],
    lang: str | None,
    name: str | None,
    metadata: str | None,
    format: str | None,
    encoding: str | None,
    text_column: str | None,
    year_column: str | None,
    author_column: str | None,
    genre_column: str | None,
    detach: bool,
    scheduler: str | None,
) -> None:
    """Read dated texts: plain text, tables, TEI, TCF, CoNLL-U, VRT, COHA or SemEval lines."""
    store = current_store()
    with long_task(store, detach, scheduler) as progress:
        from sensedrift.workflows.corpus import importing

        done = importing.import_corpus(
            store,
            paths,
            name=name,
            language=lang,
            metadata=metadata,
            format=format,
            encoding=encoding,
            text_column=text_column,
            year_column=year_column,
            author_column=author_column,
            genre_column=genre_column,
            progress=progress,
        )
    say(str(done))


@click.command
@dataset_option
@format_option
def eras(dataset: str | None, format: Format) -> None:
    """List the eras with their documents and tokens."""
    from sensedrift.workflows.corpus.eras import table

    show(table(current_store(), dataset), format)


@click.command
@dataset_option
@format_option
def decades(dataset: str | None, format: Format) -> None:
    """List documents and tokens by decade, to help choose eras."""
    from sensedrift.workflows.corpus.eras import decades

    show(decades(current_store(), dataset), format)


@click.command
@click.argument(
    "ranges",
    nargs=-1,
    required=True,
    metavar="NAME=FIRST-LAST...",
    help="Such as early=1830-1859, or a grouping.",
)
@dataset_option
@format_option
def set_eras(ranges: Sequence[str], dataset: str | None, format: Format) -> None:
    """Replace the eras. No file is read again."""
    from sensedrift.workflows.corpus.eras import set_eras

    show(set_eras(current_store(), ranges, dataset), format)


@click.command
@click.option("--genre", multiple=True, help="May be repeated.")
@click.option("--author", multiple=True, help="May be repeated.")
@dataset_option
@format_option
def restrict(
    genre: Sequence[str], author: Sequence[str], dataset: str | None, format: Format
) -> None:
    """Count only some genres or authors. With neither option, count all again."""
    from sensedrift.workflows.corpus.eras import restrict

    show(restrict(current_store(), genre, author, dataset), format)
