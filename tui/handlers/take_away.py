"""Copying and exporting."""

from collections.abc import Callable, Iterable
from pathlib import Path

from sensedrift.core.display import printable
from sensedrift.core.errors import SensedriftError
from sensedrift.core.export import tables
from sensedrift.core.export.citation import quotation
from sensedrift.core.filenames import safe_name
from sensedrift.core.progress import Progress
from sensedrift.core.table import Table
from sensedrift.tui.handlers.notes import use_here
from sensedrift.tui.screens.form import IF_IT_EXISTS, Field, Form, Values, overwrites
from sensedrift.tui.screens.table import TableScreen
lazy from sensedrift.core.export import figures
lazy from sensedrift.tui.app import Explorer
lazy from sensedrift.workflows import sql
lazy from sensedrift.workflows.report import report as write_report

Writer = Callable[[Path, bool, Progress], object]
"""Gets the path, and whether to overwrite it."""


def to_clipboard(app: Explorer, text: str) -> None:
    app.copy_to_clipboard(printable(text))


def copy(app: Explorer) -> None:
    to_clipboard(app, quotation(use_here(app)[0]))
    app.say("Copied. If your terminal blocks that, Y saves it in a file.")


async def keep(app: Explorer) -> None:
    line = printable(quotation(use_here(app)[0]))

    def append(values: Values) -> Path:
        path = Path(values["path"]).expanduser()
        if path.suffix.lower() not in (".txt", ".md"):
            raise SensedriftError(
                "Quotations go into a text file.", "End its name with .txt or .md."
            )
        with path.open("a", encoding="utf-8") as file:
            print(line, file=file)
        return path.resolve()

    field = Field("path", "File", "quotations.txt", "The sentence is added at its end.", path=True)
    if path := await app.ask(Form("Save the sentence with its citation", [field], append)):
        app.say(f"Added to {path}")


def _stem(app: Explorer, *, of_uses: bool = False) -> str:
    """A name that says what is in the file."""
    if app.screen is not app.main:
        pane = app.screen.query("Pane").last()
        words = getattr(app.screen, "pane", pane).heading.partition(" · ")[0].partition(":")[0]  # type: ignore[union-attr]
    else:
        what = "uses" if of_uses else app.main.tabs.tab.title
        words = f"{app.main.needed.target} {what}"
    return safe_name("-".join(words.lower().split()) or "table")


async def _save(
    app: Explorer, title: str, stem: str, suffixes: Iterable[str], write: Writer
) -> None:
    """An ending that is typed counts before the format that is chosen."""
    formats = [suffix[1:] for suffix in suffixes]

    def path_of(values: Values) -> Path:
        path = Path(values["path"] or stem).expanduser().absolute()
        typed = path.suffix[1:].lower() in formats
        return path if typed else Path(f"{path}.{values.get('format', formats[0])}")

    def submit(values: Values) -> Path:
        write(path_of(values), overwrites(values), form.progress)
        return path_of(values)

    def preview(values: Values) -> str:
        return f"{path_of(values)}{' exists already.' * path_of(values).exists()}"

    fields = [Field("path", "File", stem, path=True)]
    fields += [Field("format", "Format", choices=formats)] if formats[1:] else []
    fields += [IF_IT_EXISTS]
    form = Form(title, fields, submit, verb="writes", preview=preview)
    if path := await app.ask(form):
        app.say(f"Wrote {path}")


async def table(app: Explorer) -> None:
    if (source := app.offered("as_table")) is None:
        raise SensedriftError("There is no table here to export.", "Move to a list or a table.")
    of_uses = app.place.pane == "sentences"
    stem = "scores" if app.focused is app.main.targets else _stem(app, of_uses=of_uses)
    await _save(
        app,
        "Export this table",
        stem,
        tables.FORMATS,
        lambda path, overwrite, _: tables.save(source(), path, overwrite=overwrite),
    )


async def figure(app: Explorer) -> None:
    if (source := app.offered("as_figure")) is None:
        raise SensedriftError(
            "This view has no figure.",
            "Senses, Timeline, Map, Graph, Clusters and the overview (O) have one.",
        )

    def write(path: Path, overwrite: bool, _: Progress) -> None:
        figures.save(source(), path, overwrite=overwrite)

    await _save(app, "Export this view as a figure", _stem(app), (".pdf", ".svg", ".png"), write)


async def report(app: Explorer) -> None:
    shown, marked = app.main.needed, app.place.marked

    def write(path: Path, overwrite: bool, progress: Progress) -> None:
        write_report(
            app.store,
            path,
            marked,
            dataset=shown.dataset,
            run=shown.run,
            eras=shown.eras,
            overwrite=overwrite,
            progress=progress,
        )

    title = f"Report on {f'the {len(marked)} marked' if marked else 'all'} targets"
    await _save(app, title, safe_name(f"{shown.dataset}-report"), [".html"], write)


async def query(app: Explorer) -> None:
    asked = sql.Queries(app.store)

    def run(values: Values) -> Table:
        app.place.query = values["sql"]
        return asked.run(values["sql"]) if values["sql"] else sql.views(app.store)

    meaning = "An empty query lists the views, such as study_uses, with their columns."
    field = Field("sql", "SQL", app.place.query, meaning, placeholder="SELECT * FROM study_scores")
    try:
        found = await app.ask(Form("Query the store, read-only", [field], run, verb="runs"))
    finally:
        asked.stop()  # or an endless query would lock out every write, and outlast the app
    if found is not None:
        app.push_screen(TableScreen(lambda _: found, once=True))
