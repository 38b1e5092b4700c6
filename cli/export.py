"""`export table`, `export figure`, `export report`, `shifts` and `sql`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from sensedrift.cli.completion import target_names
from sensedrift.cli.options import (
    Format,
    Invocation,
    current_store,
    dataset_option,
    eras_option,
    format_option,
    invocation,
    overwrite_option,
    run_option,
    targets_argument,
)
from sensedrift.cli.output import collected, say, show
from sensedrift.core.errors import SensedriftError
from sensedrift.core.typed import at_commas


def _out(endings: str) -> Callable[[Any], Any]:
    help = f"Its ending is the format: {endings}."
    return click.option("--out", "-o", required=True, metavar="FILE", help=help)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("listing", nargs=-1, help="A command with its options. Default: scores.")
@_out(".tsv, .csv, .json, .parquet, .md, .tex")
@click.option("--columns", metavar="A,B,…", help="Only these, in this order.")
@overwrite_option
def table(listing: Sequence[str], out: str, columns: str | None, overwrite: bool) -> None:
    """Write the rows of any listing, as in: export table uses highway -o uses.csv"""
    from pathlib import Path

    from sensedrift.cli.app import build
    from sensedrift.core.export import files, tables

    files.by_suffix(out, tables.FORMATS)
    files.free_path(out, overwrite=overwrite)  # before a command that may change the store
    argv = [*(listing or ["scores"]), "--format=json"]
    if "--detach" in argv:
        raise SensedriftError("A table cannot be exported from a job.", "Leave out --detach.")
    if argv[0].startswith("-"):
        raise SensedriftError(f"{argv[0]} goes after the command whose rows you want.")
    if overwrite and any(word.partition("=")[0] == "--figure" for word in argv):
        argv.insert(-1, "--overwrite")
    invocation.set(Invocation(argv, invocation.get().store))
    with collected(briefly=not columns and Path(out).suffix.lower() == ".tex") as found:
        try:
            build(argv[0])(argv, prog_name="sensedrift", standalone_mode=False)
        except click.ClickException as error:
            command, cause = " ".join(argv[:-1]), error.format_message()
            if "--format" in cause:
                raise SensedriftError(
                    f"`{command}` is no listing.", "Name a command that takes --format."
                ) from error
            raise SensedriftError(f"`{command}`: {cause}") from error
    if not found:
        raise SensedriftError(f"`{' '.join(argv[:-1])}` ran, but gave no table to write.")
    for number, listed in enumerate(found, 1):
        path = Path(out).with_stem(f"{Path(out).stem}-{number}") if found[1:] else Path(out)
        wanted = at_commas(columns) if columns else listed.columns
        written = tables.save(listed.select(wanted), path, overwrite=overwrite)
        say("\n".join([*listed.notes, f"Wrote {written}."]))


@click.command
@click.argument("kind", metavar="bars|timeline|map|era-map|graph|silhouettes|shifts")
@click.argument(
    "target",
    required=False,
    help="For the first five.",
    shell_complete=target_names,
)
@_out(".svg, .pdf, .png")
@eras_option
@run_option
@dataset_option
@overwrite_option
def figure(
    kind: str,
    target: str | None,
    out: str,
    eras: list[str] | None,
    run: int | None,
    dataset: str | None,
    overwrite: bool,
) -> None:
    """Draw a figure for publication."""
    from sensedrift.workflows.figures import export_figure

    where = {"dataset": dataset, "run": run, "eras": eras}
    path = export_figure(current_store(), out, kind.lower(), target, overwrite=overwrite, **where)
    say(f"Wrote {path}.")


@click.command
@targets_argument
@_out(".html")
@eras_option
@run_option
@dataset_option
@overwrite_option
def report(
    targets: Sequence[str],
    out: str,
    eras: list[str] | None,
    run: int | None,
    dataset: str | None,
    overwrite: bool,
) -> None:
    """Write a self-contained HTML report, with the settings used."""
    from sensedrift.cli.running import ProgressLine
    from sensedrift.workflows.jobs import Job
    from sensedrift.workflows.report import report

    # Not listed among the jobs, since that would need write access to the store's folder.
    unlisted = partial(Job, 0, [], "", 0, status="running")
    with ProgressLine() as line:
        path = report(
            current_store(),
            out,
            targets,
            dataset=dataset,
            run=run,
            eras=eras,
            overwrite=overwrite,
            progress=lambda what, done, of: line.show(unlisted(stage=what, done=done, total=of)),
        )
    say(f"Wrote {path}.")


@click.command
@eras_option
@run_option
@dataset_option
@format_option
def shifts(eras: list[str] | None, run: int | None, dataset: str | None, format: Format) -> None:
    """List every target's senses with their shares in two eras."""
    from sensedrift.workflows import shifts

    show(shifts.table(current_store(), dataset=dataset, run=run, eras=eras), format)


@click.command
@click.argument("query", required=False, help="One SELECT. Default: list the views.")
@format_option
def sql(query: str | None, format: Format) -> None:
    """Query the store's documented views, read-only."""
    from sensedrift.workflows import sql

    store = current_store()
    if query is not None:
        show(sql.query(store, query), format)
    elif format is not Format.table:
        show(sql.views(store), format)
    else:
        for name, meaning, columns in sql.views(store).rows:
            print(f"{name}: {meaning}\n    {', '.join(columns)}")
