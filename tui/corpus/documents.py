"""The corpus's documents: correcting them, leaving them out, and removing them all."""

from functools import partial
from typing import Any

from sensedrift.core.table import Table
from sensedrift.store.database import Store
from sensedrift.tui.screens.dialogs import Choose, Confirm, Option
from sensedrift.tui.screens.form import Field, Form, Values
from sensedrift.tui.screens.table import TableScreen
from sensedrift.workflows.corpus import datasets, documents
lazy from sensedrift.tui.app import Explorer

_DETAILS = ("year", "title", "author", "genre")


def _status_first(store: Store, dataset: str | None) -> Table:
    """At the row's end it would lie off the screen."""
    listed = documents.table(store, dataset=dataset)
    return listed.select(sorted(listed.columns, key=lambda name: name not in ("year", "status")))


def show(app: Explorer) -> None:
    app.push_screen(
        TableScreen(
            partial(_status_first, dataset=app.dataset),
            enter=partial(_correct, app),
            scope="documents",
            hidden=("id",),
        )
    )


async def correct(app: Explorer) -> None:
    if record := app.record:
        await _correct(app, record)


async def _correct(app: Explorer, record: dict[str, Any]) -> None:
    old = {name: str(record[name] or "") for name in _DETAILS}

    def save(values: Values) -> None:
        if changed := {name: value for name, value in values.items() if value != old[name]}:
            documents.correct(app.store, [record["id"]], app.dataset, **changed)

    fields = [Field(name, name.title(), value) for name, value in old.items()]
    await app.ask(Form("Correct this document", fields, save, intro=record["source"]))


async def toggle(app: Explorer) -> None:
    if record := app.record:
        undo = record["status"] == "left out"
        await app.call(documents.leave_out, [record["id"]], app.dataset, undo)
        app.say("This document counts again." if undo else "Left out. Space takes it in again.")


async def remove(app: Explorer) -> None:
    name = str(app.dataset)
    options = [
        Option(
            "corpus", "Only its corpus", "with its corrections; targets, runs and judged uses stay"
        ),
        Option("all", "The whole data set", "with its runs, edits and judgments"),
    ]
    if (what := await app.ask(Choose(f"Remove from {name}", options))) is None:
        return
    title = f"Remove the corpus of {name}?" if what == "corpus" else f"Remove {name}?"
    if await app.ask(Confirm(title, "This cannot be undone. Your files are not touched.")):
        app.screen.dismiss()
        await app.call(datasets.remove, name, corpus_only=what == "corpus", force=True)
