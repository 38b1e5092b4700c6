"""The queue of jobs, with the log of the one under the cursor."""

from textual.app import ComposeResult

from sensedrift.core.display import counted
from sensedrift.core.table import Table
from sensedrift.store.database import Store
from sensedrift.tui.screens.page import Pane
from sensedrift.tui.screens.table import TableScreen
from sensedrift.tui.text import plain
from sensedrift.tui.widgets.prose import Prose
from sensedrift.workflows import jobs
lazy from sensedrift.tui.app import Explorer

_LOG_LINES = 300


def _newest_first(store: Store) -> Table:
    listed = jobs.table(store)
    rows = [(*row[:3], row[3].removeprefix("sensedrift "), *row[4:]) for row in listed.rows]
    return Table(listed.title, listed.columns, rows[::-1])


class JobsScreen(TableScreen):
    def __init__(self) -> None:
        super().__init__(
            _newest_first,
            enter=lambda _: self.set_focus(self._log),
            empty="No jobs yet. On the main screen, `r` starts a run.",
            hidden=("queued",),
            scope="jobs",
            once=True,
        )
        self._log = Prose()
        self._log.scopes = ("jobs", *self._log.scopes)
        self._log_pane = Pane(self._log, title="Log")
        self.home = self.view
        self.view.when_moved = self._read_log

    def body(self) -> ComposeResult:
        yield self.pane
        yield self._log_pane

    def jobs_changed(self) -> None:
        super().jobs_changed()
        self.reload()

    def show_table(self, table: Table) -> None:
        super().show_table(table)
        self._read_log()

    def _read_log(self) -> None:
        if record := self.record:
            self.explorer.reader.fetch(self, self._show_log, jobs.log, record["id"])
        else:
            self._log.show_text([])

    def _show_log(self, log: str) -> None:
        if record := self.record:
            self._log_pane.entitle(f"Log of job {record['id']}, queued {record['queued']}")
            lines = [plain(line) for line in log.splitlines()[-_LOG_LINES:]]
            command = plain(f"$ sensedrift {record['command']}", "muted")
            self._log.show_text([command, *lines], None if self._log.has_focus else 2**31)


def show(app: Explorer) -> None:
    app.place.page = "screens.jobs:show"
    app.push_screen(JobsScreen())


async def cancel(app: Explorer) -> None:
    if record := app.record:
        await app.call(jobs.cancel, record["id"])
        app.say(f"Stopping job {record['id']}…")


async def resume(app: Explorer) -> None:
    if record := app.record:
        await app.call(jobs.resume, record["id"])


async def clear(app: Explorer) -> None:
    app.say(f"Forgot {counted(await app.call(jobs.clear), 'job')}. Results stay.")
