"""Importing a corpus or judged uses, as a job."""

import asyncio
from pathlib import Path

from sensedrift.store.database import Store
from sensedrift.tui.corpus.picker import PathPicker
from sensedrift.tui.screens.dialogs import Message
from sensedrift.tui.screens.form import Field, Form, Values, as_options
from sensedrift.workflows import jobs
lazy from sensedrift.core.files.sources import walk
lazy from sensedrift.core.wug.formats.files import names_pairs
lazy from sensedrift.tui.app import Explorer
lazy from sensedrift.workflows.corpus.importing import check

_KINDS = {"a corpus": "corpus", "judged uses (WUG)": "wug"}
_WATCH = 0.3
_MOST_GLIMPSES = 20


def _kind(store: Store, path: Path) -> str:
    tables = [source for source in walk([path]) if source.suffix in (".csv", ".tsv")]
    named = any(source.name.stem.lower().endswith("uses") for source in tables)
    judged = named or any(map(names_pairs, tables[:_MOST_GLIMPSES]))
    return list(_KINDS)[judged]


def _argv(store: Store, path: Path, values: Values) -> list[str]:
    """Checked first, so that a missing language is asked for in the form."""
    kind = _KINDS[values["kind"]]
    names = ("lang", "name", "encoding", "metadata" if kind == "corpus" else "annotator")
    options = {name: values[name] for name in names if values[name]}
    if kind == "corpus":
        check(
            store, path, *(options.get(name) for name in ("name", "lang", "metadata", "encoding"))
        )
    return ["import", kind, str(path), *as_options(options)]


async def start(app: Explorer) -> None:
    if (path := await app.ask(PathPicker("Import: a file, a folder or a zip archive"))) is None:
        return
    adding = f" Type {app.dataset} to add to the one on screen." if app.dataset else ""
    fields = [
        Field("lang", "Language", help="A code such as en or de, if the files name none."),
        Field("name", "Data set", help=f"Default: named after the path.{adding}"),
        Field("kind", "It holds", await app.call(_kind, path), choices=list(_KINDS)),
        Field(
            "metadata",
            "Metadata",
            help="A table with each file's year, author or genre, unless it lies among the files.",
            path=True,
        ),
        Field("encoding", "Encoding", help="Such as cp1252. Default: recognised."),
        Field("annotator", "Annotator", help="Who judged, for a sheet that does not say."),
    ]
    form = Form(
        "Import", fields, lambda v: _argv(app.store, path, v), verb="imports", intro=str(path)
    )
    if argv := await app.ask(form):
        await _report(app, await app.launch(argv))


async def _report(app: Explorer, job: jobs.Job) -> None:
    """Files that were not read, or have no date, must not go unnoticed."""
    while (job := await app.call(jobs.get, job.id)).active:
        await asyncio.sleep(_WATCH)
    told = await app.call(jobs.said, job.id) if job.status == "done" else []
    if told[1:]:
        app.push_screen(Message("Imported", "\n".join(told)))
    elif told:
        app.say(told[0])
