"""`export table`, `export figure`, `export report`, `shifts` and `sql`."""

from functools import partial
from typing import Annotated

import typer

from sensedrift.cli.options import (
    DatasetOption,
    ErasOption,
    Format,
    FormatOption,
    Invocation,
    RunOption,
    TargetsArgument,
    current_store,
    era_names,
    invocation,
)
from sensedrift.cli.output import collected, say, show
from sensedrift.core.errors import SensedriftError

OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace an existing file.")]


def _out(endings: str) -> typer.models.OptionInfo:
    return typer.Option("--out", "-o", metavar="FILE", help=f"Its ending is the format: {endings}.")


def table(
    out: Annotated[str, _out(".tsv, .csv, .json, .parquet, .md, .tex")],
    listing: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LISTING]...", help="A command with its options. Default: scores."),
    ] = None,
    columns: Annotated[
        str | None, typer.Option(metavar="A,B,…", help="Only these, in this order.")
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Write the rows of any listing, as in: export table uses highway -o uses.csv"""
    from pathlib import Path

    from sensedrift.cli.app import build
    from sensedrift.core.export import files, tables

    files.by_suffix(out, tables.FORMATS)
    argv = [*(listing or ["scores"]), "--format=json"]
    invocation.set(Invocation(argv, invocation.get().store))
    with collected() as found:
        try:
            build(argv[0])(argv, prog_name="sensedrift", standalone_mode=False)
        except typer.TyperException as error:
            cause = f"`{' '.join(argv[:-1])}` is no listing. {error.format_message().rstrip('.')}."
            raise SensedriftError(cause, "Name a command that takes --format.") from error
    for number, listed in enumerate(found, 1):
        path = Path(out).with_stem(f"{Path(out).stem}-{number}") if found[1:] else Path(out)
        wanted = [name.strip() for name in columns.split(",")] if columns else listed.columns
        if unknown := [name for name in wanted if name not in listed.columns]:
            known = ", ".join(listed.columns)
            raise SensedriftError(f"There is no column '{unknown[0]}'.", f"There are: {known}.")
        written = tables.save(listed.select(wanted), path, overwrite=overwrite)
        say("\n".join([*listed.notes, f"Wrote {written}."]))


table.context_settings = {"ignore_unknown_options": True}  # type: ignore[attr-defined]


def figure(
    kind: Annotated[
        str,
        typer.Argument(
            metavar="KIND", help="bars, timeline, map, era-map, graph, silhouettes or shifts."
        ),
    ],
    out: Annotated[str, _out(".svg, .pdf, .png")],
    target: Annotated[
        str | None, typer.Argument(metavar="[TARGET]", help="Not for shifts.")
    ] = None,
    eras: ErasOption = None,
    run: RunOption = None,
    dataset: DatasetOption = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Draw a figure for publication."""
    from sensedrift.workflows.figures import export_figure

    where = {"dataset": dataset, "run": run, "eras": era_names(eras)}
    path = export_figure(current_store(), out, kind.lower(), target, overwrite=overwrite, **where)
    say(f"Wrote {path}.")


def report(
    out: Annotated[str, _out(".html")],
    targets: TargetsArgument = None,
    eras: ErasOption = None,
    run: RunOption = None,
    dataset: DatasetOption = None,
    overwrite: OverwriteOption = False,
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
            targets or (),
            dataset=dataset,
            run=run,
            eras=era_names(eras),
            overwrite=overwrite,
            progress=lambda what, done, of: line.show(unlisted(stage=what, done=done, total=of)),
        )
    say(f"Wrote {path}.")


def shifts(
    eras: ErasOption = None,
    run: RunOption = None,
    dataset: DatasetOption = None,
    format: FormatOption = Format.table,
) -> None:
    """List every target's senses with their shares in two eras."""
    from sensedrift.workflows import shifts

    show(shifts.table(current_store(), dataset=dataset, run=run, eras=era_names(eras)), format)


def sql(
    query: Annotated[
        str | None, typer.Argument(metavar="[QUERY]", help="One SELECT. Default: list the views.")
    ] = None,
    format: FormatOption = Format.table,
) -> None:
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
