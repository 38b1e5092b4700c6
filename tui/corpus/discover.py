"""The corpus's compounds, to read and to add as targets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sensedrift.core.compounds.naming import Request
from sensedrift.core.display import counted
from sensedrift.core.errors import SensedriftError
from sensedrift.core.progress import Progress
from sensedrift.core.table import Table
from sensedrift.store.database import Store
from sensedrift.tui.corpus import concordance
from sensedrift.tui.screens.dialogs import Confirm
from sensedrift.tui.screens.form import Field, Form, Values, filled
from sensedrift.tui.screens.table import TableScreen
from sensedrift.workflows.corpus import targets
lazy from sensedrift.tui.app import Explorer
lazy from sensedrift.workflows.corpus.discover import discover

_SHORT = {
    "is_target": "added",
    "association": "assoc",
    "frequency_change": "growth",
    "spelling_shift": "respelt",
}
_LEGEND = (
    "assoc: logDice. growth: +1 is twice as frequent. "
    "respelt: how far open, hyphenated and closed spellings shifted."
)
_LISTED = 500
"""At first. Checking every candidate of a large corpus takes several times as long."""


def _discover(
    store: Store, dataset: str | None, fewest: int | None, limit: int | None, progress: Progress
) -> Table:
    found = discover(store, dataset, fewest=fewest, limit=limit, progress=progress)
    cut = "These are only the first: m lists more. " * (len(found) == limit)
    found = found.select(["compound", "is_target", *found.columns[1:-1]])
    columns = [_SHORT.get(name, name.removeprefix("n_")) for name in found.columns]
    return replace(found, columns=columns, notes=[f"{found.notes[0]} {cut}{_LEGEND}"])


class DiscoverScreen(TableScreen):
    def __init__(
        self, app: Explorer, fewest: int | None = None, limit: int | None = _LISTED
    ) -> None:
        super().__init__(
            partial(_discover, dataset=app.dataset, fewest=fewest, limit=limit),
            enter=lambda record: concordance.show(app, record["compound"], lemma=True),
            empty="No compound is frequent enough in every era. `m` lowers the threshold.",
            hidden=("modifier", "head"),
            once=True,
            slow=True,
        )
        self.scopes = ("discover", *self.scopes)
        self.view.empty = "Counting the corpus's compounds…"
        self.pane.entitle("Compounds")
        self._fields = [
            Field("fewest", "Uses in each era", str(fewest or ""), placeholder="by language"),
            Field("limit", "Compounds at most", str(limit or ""), placeholder="all"),
        ]

    async def add_one(self) -> None:
        if record := self.record:
            self.view.step(1)
            await self._add([record["compound"]])

    async def add_listed(self) -> None:
        names = [row[0] for row in self.view.rows if not row[1]]
        question = Confirm(f"Add {counted(len(names), 'compound')}?", "All that are listed now.")
        if not names:
            self.explorer.say("All of these are targets already.")
        elif await self.explorer.ask(question):
            await self._add(names)

    async def _add(self, names: Sequence[str]) -> None:
        table, added = self.view.table, set(names)
        # With their parts, which for some only the corpus shows.
        listed = table.select(["compound", "modifier", "head"]).rows
        wanted = [Request(*row) for row in listed if row[0] in added]
        await self.explorer.call(targets.add_requested, wanted, self.explorer.dataset)
        rows = [(row[0], row[1] or row[0] in added, *row[2:]) for row in table.rows]
        self.show_table(replace(table, rows=rows))
        self.explorer.say(
            f"Added {names[0] if len(names) == 1 else counted(len(names), 'target')}."
        )

    async def threshold(self) -> None:
        app = self.explorer
        if chosen := await app.ask(Form("Which compounds", self._fields, _numbers, verb="lists")):
            self.dismiss()
            app.push_screen(DiscoverScreen(app, *chosen))


def _numbers(values: Values) -> tuple[int | None, int | None]:
    given = filled(values, fewest=int, limit=int)
    if min(given.values(), default=1) < 1:
        raise SensedriftError("Give a whole number, at least 1.")
    return given.get("fewest"), given.get("limit")


def show(app: Explorer) -> None:
    app.push_screen(DiscoverScreen(app))
