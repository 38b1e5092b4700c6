"""Compositionality by era: how like its modifier and its head a compound is used."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rich.text import Text

from sensedrift.core.errors import SensedriftError
from sensedrift.core.table import Table
from sensedrift.store.database import Store
from sensedrift.tui.tabs import Shown
from sensedrift.tui.text import bar, fit, join, plain, score, wrap
from sensedrift.tui.widgets.grid import Column, Grid
from sensedrift.tui.widgets.sentences import Listing
from sensedrift.workflows import compositionality
from sensedrift.workflows.desk import constituent_uses

_PARTS = ("modifier", "head")


def _read(store: Store, target: str, dataset: str, run: int | None) -> Table | str:
    """The table, or why there can be none."""
    try:
        return compositionality.table(store, [target], dataset=dataset, run=run)
    except SensedriftError as error:
        return f"{error.message} `F` shows and corrects the parts."


class PartsView(Grid[dict[str, Any]]):
    cells = True
    shown: Shown
    _table = Table("", (), ())

    def show_target(self, shown: Shown) -> None:
        self.shown = shown
        if shown.senses.run is None:
            self.explorer.reader.drop(self, _read)
            self._show("Compositionality needs vectors. `r` runs the target.")
        else:
            self.explorer.reader.recall(
                self, self._show, _read, shown.target, shown.dataset, shown.run
            )

    def _show(self, found: Table | str) -> None:
        if isinstance(found, str):
            self._table, self.empty = Table("", (), ()), found
        else:
            self._table, self.empty = found, "This result is out of date. `r` runs it again."
        self.fill([*self._table])
        self.moved()

    @property
    def _argv(self) -> list[str] | None:
        """Of the job that would fill this view."""
        run = self.shown.senses.run
        if self.count or not self._table.columns or not run or self.shown.scores.outdated:
            return None
        options = [f"--run={run.id}", f"--dataset={self.shown.dataset}"]
        return ["compositionality", *options, "--", self.shown.target]

    def draw(self, width: int, height: int) -> Sequence[Text]:
        if argv := self._argv:
            target, job = self.shown.senses.target, self.explorer.job_at(argv)
            lead = f"Job {job.id} is {job.status}. It" if job else "`Enter` starts a job that"
            self.empty = (
                f"{lead} measures how like “{target.modifier}” and “{target.head}” this compound "
                "is used in each era."
            )
        return super().draw(width, height)

    def enter(self) -> None:
        if self.count:
            self.explorer.main.sentences.enter()
        elif argv := self._argv:
            self.explorer.attempt(partial(self.explorer.launch, argv))

    def moved(self) -> None:
        pane, senses, row = self.explorer.main.sentences, self.shown.senses, self.current
        self.explorer.reader.drop(self, constituent_uses)
        names, everything = [era.name for era in senses.eras], senses.uses.era >= -1
        if row is None or row["era"] not in names:
            pane.show_rows("Sentences", self.shown, everything)
        elif self.column == 0:
            pane.show_rows("Sentences", self.shown, everything, era=names.index(row["era"]))
        else:
            part = _PARTS[self.column - 1]
            title = f"“{row[part]}” outside the compound · {row['era']}"
            self.explorer.reader.recall(
                self,
                lambda ids: pane.show_uses(title, Listing(ids)),
                constituent_uses,
                *(self.shown.dataset, self.shown.target, part, row[part], row["era"]),
            )

    def columns(self, width: int) -> Sequence[Column]:
        target = self.shown.senses.target
        parts = [
            Column(
                f"to its {part} “{getattr(target, part)}”",
                partial(_similarity, part),
                16,
                grows=True,
            )
            for part in _PARTS
        ]
        return [Column("era", lambda row, _: row["era"] or "all", 12), *parts]

    def footer(self, width: int, height: int) -> Sequence[Text]:
        meaning = "The lower it is, the less the compound's meaning follows from that part."
        return wrap(plain(" ".join([*self._table.notes, meaning]), "muted"), width)

    def as_table(self) -> Table:
        if not self.count:
            raise SensedriftError("Nothing has been measured here yet.")
        return self._table


def _similarity(part: str, row: dict[str, Any], width: int) -> Text:
    if (value := row[f"to_{part}"]) is None:
        return plain("no uses", "muted")
    return join(fit(score(value), 5), bar(value, width - 5))
