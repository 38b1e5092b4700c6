"""The history of runs, with the settings of the one under the cursor."""

from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult

from sensedrift.core.display import counted
from sensedrift.core.errors import SensedriftError
from sensedrift.core.table import Table
from sensedrift.store.database import Store
from sensedrift.store.runs import Run
from sensedrift.tui.handlers import rerun
from sensedrift.tui.handlers.take_away import to_clipboard
from sensedrift.tui.screens.dialogs import Confirm
from sensedrift.tui.screens.page import Pane
from sensedrift.tui.screens.table import TableScreen
from sensedrift.tui.text import fit, plain
from sensedrift.tui.widgets.prose import Prose
from sensedrift.workflows import runs
from sensedrift.workflows.provenance import provenance
lazy from sensedrift.tui.app import Explorer


def _newest_first(store: Store, dataset: str | None) -> Table:
    listed = runs.table(store, dataset=dataset)
    model_last = sorted(listed.columns, key=lambda name: name == "model")
    return replace(listed, rows=listed.rows[::-1]).select(model_last)


class RunsScreen(TableScreen):
    def __init__(self, dataset: str | None) -> None:
        super().__init__(
            partial(_newest_first, dataset=dataset),
            enter=self._pin,
            scope="runs",
            empty="Nothing has been run yet. On the main screen, `r` starts a run.",
            hidden=("eras", "command", "revision", "versions"),
        )
        self._settings = Prose()
        self._lower = Pane(self._settings)
        self.view.when_moved = self._describe

    def body(self) -> ComposeResult:
        yield self.pane
        yield self._lower

    def show_table(self, table: Table) -> None:
        super().show_table(table)
        self._describe()

    def desk_changed(self) -> None:
        self._describe()

    def _describe(self) -> None:
        run = _run_here(self.explorer)
        facts = provenance(run) if run else {}
        rows = [(fit(plain(name, "muted"), 10), plain(value)) for name, value in facts.items()]
        self._settings.show_text(rows)
        self._lower.entitle(f"Run {run.id}" if run else "", "Enter shows its results" * bool(run))

    def _pin(self, record: dict[str, Any]) -> None:
        app = self.explorer
        app.place.run = record["run"]
        self.dismiss()
        app.main.reload()
        app.main.focus_pane("targets")
        app.say(f"Showing run {record['run']} only. Esc brings back the latest results.")


def _run_here(app: Explorer) -> Run | None:
    number = (app.record or {}).get("run")
    return next((run for run in app.main.desk.runs if run.id == number), None)


def show(app: Explorer) -> None:
    app.place.page = "screens.runs:show"
    app.push_screen(RunsScreen(app.dataset))


async def repeat(app: Explorer) -> None:
    if run := _run_here(app):
        known = [*app.main.desk.target_names.values()]
        if not (names := [name for name in run.targets or known if name in known]):
            raise SensedriftError(f"The targets of run {run.id} were removed.", "Add them with t.")
        await rerun.start(app, run.settings, names)


async def configure(app: Explorer) -> None:
    await rerun.configure(app, _run_here(app))


def copy(app: Explorer) -> None:
    if record := app.record:
        to_clipboard(app, record["command"])
        app.say("Copied the command.")


async def delete(app: Explorer) -> None:
    if record := app.record:
        question = "Its results go. Edits, bookmarks and cached vectors stay."
        if await app.ask(Confirm(f"Delete run {record['run']}?", question)):
            await app.call(runs.delete, record["run"], dataset=app.dataset)


async def prune(app: Explorer) -> None:
    question = "Vectors that no run rests on go. A later run that needs them embeds them again."
    if await app.ask(Confirm("Delete unused vectors?", question)):
        app.say(f"Deleted {counted(await app.call(runs.prune), 'vector')}.")
