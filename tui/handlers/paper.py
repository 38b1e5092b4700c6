"""Evaluation, and the compound paper's tools."""

from dataclasses import fields
from functools import partial
from typing import Any

from sensedrift.core.errors import SensedriftError
from sensedrift.core.settings import CHOICES, RunSettings
from sensedrift.core.table import Table
from sensedrift.core.vectors.adaptation.plan import Budget, Plan
from sensedrift.store.database import Store
from sensedrift.tui.screens.dialogs import Choose, Option
from sensedrift.tui.screens.form import Field, Form, Values, as_options, filled
from sensedrift.tui.screens.table import TableScreen
lazy from sensedrift.tui.app import Explorer
lazy from sensedrift.workflows import ratings
lazy from sensedrift.workflows.evaluate import evaluate
lazy from sensedrift.workflows.paper.tables import grid_tables

_GRID_TABLES = (
    Option("runs", "Grid: the runs", "each one's k, accuracy and V-measure"),
    Option("table5", "Grid: Table 5", "accuracy on judged pairs"),
    Option("table6", "Grid: Table 6", "V-measure against human senses"),
    Option("agreement", "Grid: Table 5 against 6", "how the two measures correlate"),
    Option("table7", "Grid: Table 7", "against human measures of change"),
)
_MODEL = Field("model", "Model", help="A folder or a hub name.", placeholder="by language")


async def evaluation(app: Explorer) -> None:
    options = [
        Option("run", "This run", "against judgments and ratings"),
        Option("targets", "This run, by target", "the figures behind that"),
        *_GRID_TABLES,
    ]
    if part := await app.ask(Choose("Evaluation", options)):
        shown = app.main.needed
        run = None
        if record := shown.senses.run:  # A cut holds one target, so the run that was cut stands in.
            kept = [found.id for found in app.main.desk.runs]
            run = record.cut_from if record.cut_from in kept else record.id
        read = partial(_table, part=part, run=run, dataset=shown.dataset, eras=shown.eras)
        empty = "This table needs judgments: `a` annotates, and `i` imports some."
        app.push_screen(TableScreen(read, empty=empty, once=True))


def _table(store: Store, part: str, run: int | None, **which: Any) -> Table:
    if part in ("run", "targets"):
        return evaluate(store, run, by_target=part == "targets", **which)
    return getattr(grid_tables(store, **which), part)


async def tools(app: Explorer) -> None:
    options = [
        Option(grid, "Run the grid", "15 runs; E shows its tables"),
        Option(adapt, "Adapt a model", "go on training it on this corpus"),
        Option(import_ratings, "Import ratings", "of compounds' compositionality"),
        Option(list_ratings, "List the ratings"),
    ]
    if tool := await app.ask(Choose("The compound paper", options)):
        await tool(app)


async def grid(app: Explorer) -> None:
    marked, default = app.place.marked, RunSettings()
    form = [
        _MODEL,
        Field("text", "Text", "lemma", "What BERT reads.", CHOICES["text"]),
        Field("k", "k", help="A number, or a range to choose from.", placeholder="4-32"),
        Field("max_uses", "Uses", str(default.max_uses), "The most that a run clusters."),
        Field("seed", "Seed", str(default.seed), "Of every random step."),
    ]

    def argv(values: Values) -> list[str]:
        given = {**values, "text": "" if values["text"] == "lemma" else values["text"]}
        settings = RunSettings(**filled(given, max_uses=int, seed=int))
        return ["grid", *settings.argv(marked, app.dataset)[1:]]

    intro = f"Fifteen runs of {'the marked' if marked else 'all'} targets, as one job."
    if answer := await app.ask(Form("Grid", form, argv, verb="runs", intro=intro)):
        await app.launch(answer)


async def adapt(app: Explorer) -> None:
    plan = Plan()
    form = [
        _MODEL,
        Field("folder", "New model", path=True, placeholder="beside the store"),
        Field("minutes", "Minutes", help="Pause after training this long.", placeholder="no limit"),
        Field("steps", "Steps", help="Pause at this step.", placeholder="no limit"),
        Field("epochs", "Epochs", str(plan.epochs), "Passes over the corpus."),
        Field("batch_size", "Batch size", str(plan.batch_size), "Sequences on each card."),
    ]

    def argv(values: Values) -> list[str]:
        given = filled(values, minutes=float, steps=int, epochs=float, batch_size=int)
        for kind in (Plan, Budget):  # Each refuses bad values while the form is still open.
            kind(**{f.name: given[f.name] for f in fields(kind) if f.name in given})
        folder = ["--", given.pop("folder")] if "folder" in given else []
        return ["adapt", *as_options(given | {"dataset": app.dataset}), *folder]

    intro = "This is work for a GPU. The job's log gives the held-out loss and the model's folder."
    if answer := await app.ask(Form("Adapt", form, argv, verb="starts", intro=intro)):
        await app.launch(answer)


async def import_ratings(app: Explorer) -> None:
    def read(values: Values) -> Table:
        if not values["path"]:
            raise SensedriftError("Name a file, or a folder of them.")
        return ratings.import_ratings(
            app.store, values["path"], encoding=values["encoding"] or None
        )

    form = [
        Field("path", "File", path=True),
        Field("encoding", "Encoding", placeholder="recognised"),
    ]
    if (done := await app.ask(Form("Import ratings", form, read, verb="imports"))) is not None:
        compounds, targets = (sum(done.column(name)) for name in ("compounds", "targets"))
        app.say(f"Compounds rated: {compounds:,}. Targets among them: {targets:,}.")


async def list_ratings(app: Explorer) -> None:
    app.push_screen(TableScreen(ratings.table, empty="There are no ratings. `I` imports some."))
