"""What the explorer does with human judgments: tables, jobs, imports and exports."""

import getpass
from collections.abc import Callable
from functools import partial
from typing import Any

from sensedrift.core.errors import SensedriftError
from sensedrift.core.export.files import free_path
from sensedrift.core.filenames import safe_name
from sensedrift.core.table import Table
from sensedrift.core.wug.settings import PAIRS, STRATEGY_NAMES, GraphSettings, parse_rounds
from sensedrift.tui import actions
from sensedrift.tui.handlers.rerun import which_targets
from sensedrift.tui.screens.dialogs import Choose, Option
from sensedrift.tui.screens.form import (
    IF_IT_EXISTS,
    Field,
    Form,
    Values,
    as_options,
    filled,
    overwrites,
)
from sensedrift.tui.screens.judged_pair import JudgedPairScreen
from sensedrift.tui.screens.table import TableScreen
from sensedrift.workflows.wug import annotators, exporting, paper_tables, picture, sampling
from sensedrift.workflows.wug import progress as following
from sensedrift.workflows.wug import stats as statistics
from sensedrift.workflows.wug.studies import STUDIES
lazy from sensedrift.tui.app import Explorer
lazy from sensedrift.tui.screens.annotation import AnnotationScreen
lazy from sensedrift.workflows.wug.annotation import Sitting

_PLANNED = "planned"
_TABLES = {
    "overview": "WUG paper, Table 2",
    "coverage": "WUG paper, Table 3",
    "ratings": "compound paper, Table 3",
    "relatedness": "compound paper, Table 4",
}


async def menu(app: Explorer) -> None:
    own = [a for a in actions.ACTIONS if a.scope == "main" and "judgments:" in a.handler]
    options = [Option(a, a.title, " ".join(a.key_names)) for a in own if ":menu" not in a.handler]
    if action := await app.ask(Choose("People's judgments", options)):
        app.perform(action, app)


def _scope(app: Explorer, everything_first: bool = True) -> tuple[Field, dict[str, list[str]]]:
    groups = [("all", []), ("this one", [app.main.needed.target])]
    return which_targets(app, dict(groups if everything_first else groups[::-1]))


async def annotate(app: Explorer) -> None:
    scope, groups = _scope(app, everything_first=False)
    planned = "Planned: those that were sampled, else guided. The rest choose as you go."
    name = app.place.annotator or getpass.getuser()
    fields = [
        Field("name", "Your name", name, "It is stored with each judgment."),
        scope,
        Field("strategy", "Pairs", choices=(_PLANNED, *STRATEGY_NAMES), help=planned),
        Field("controls", "Controls", choices=("no", "yes"), help="Mix in control questions."),
    ]

    def begin(values: Values) -> Sitting:
        return Sitting(
            app.store,
            values["name"],
            groups[values["targets"]],
            dataset=app.dataset,
            strategy=None if values["strategy"] == _PLANNED else values["strategy"],
            controls=values["controls"] == "yes",
            eras=app.place.eras,
        )

    if sitting := await app.ask(Form("Annotate", fields, begin, verb="begins")):
        app.place.annotator = sitting.annotator
        app.push_screen(AnnotationScreen(sitting))


async def sample(app: Explorer) -> None:
    scope, groups = _scope(app)
    fields = [
        scope,
        Field("strategy", "Strategy", choices=STRATEGY_NAMES),
        Field("pairs", "Pairs", help="For each target.", placeholder=str(PAIRS)),
        Field("per_era", "Uses per era", help="Empty: 25, or those sampled or judged before."),
    ]

    def draw(values: Values) -> Table:
        given = filled(values, pairs=int, per_era=int)
        return sampling.sample(
            app.store,
            groups[values["targets"]],
            dataset=app.dataset,
            strategy=values["strategy"],
            pairs=given.get("pairs"),
            per_era=given.get("per_era"),
            eras=app.place.eras,
        )

    if table := await app.ask(Form("Sample pairs to annotate", fields, draw, verb="samples")):
        app.push_screen(TableScreen(lambda _: table, once=True))


async def cluster(app: Explorer) -> None:
    scope, groups = _scope(app)
    fields = [
        scope,
        Field("kind", "Clusters", choices=("graph", "fused"), help="Fused: with the model's help."),
        Field("threshold", "Threshold", "2.5", "Pairs rated this or higher belong together."),
        Field("rounds", "Rounds", help="Such as 1-4.", placeholder="all"),
        Field("effort", "Effort", "1", "A multiple of the usual budget of work."),
    ]

    def command(values: Values) -> list[str]:
        numbers = filled(
            {n: values[n] for n in ("threshold", "effort")}, threshold=float, effort=float
        )
        GraphSettings(rounds=parse_rounds(values["rounds"]), **numbers)
        options = as_options(numbers | {"rounds": values["rounds"], "dataset": app.dataset})
        fused = ["--fused", *as_options({"run": app.place.run})] * (values["kind"] == "fused")
        return ["graph", "cluster", *fused, *options, "--", *groups[values["targets"]]]

    if argv := await app.ask(Form("Cluster the judgments", fields, command, verb="starts the job")):
        await app.launch(argv)


async def study(app: Explorer) -> None:
    fields = [
        Field("study", "Study", choices=STUDIES, help="The job's log (J) will hold the table."),
        Field("figure", "Figure", "study.pdf", "A .pdf, .svg or .png file.", path=True),
        IF_IT_EXISTS,
        Field("gold", "Gold senses", help="For validity, such as maj_3. Empty: the last round."),
        Field("other", "Other data set", help="For replicability."),
    ]

    def command(values: Values) -> list[str]:
        options = {name: values[name] for name in ("figure", "gold", "other")}
        overwrite = ["--overwrite"] * overwrites(values)
        if values["figure"]:
            free_path(values["figure"], overwrite=bool(overwrite))
        named = as_options(
            options | {"dataset": app.dataset, "eras": ",".join(app.place.eras or ())}
        )
        return ["graph", "study", *named, *overwrite, "--", values["study"], *app.place.marked]

    if argv := await app.ask(Form("Study the clusters", fields, command, verb="starts the job")):
        await app.launch(argv)


def _show(app: Explorer, workflow: Callable[..., Table], **options: Any) -> None:
    app.push_screen(TableScreen(partial(workflow, dataset=app.dataset, **options)))


def stats(app: Explorer) -> None:
    def read(*args: Any, **options: Any) -> Table:
        table = statistics.stats(*args, **options)
        return table.select(list(dict.fromkeys([*statistics.BRIEF, *table.columns])))

    _show(app, read, eras=app.place.eras)


def agreement(app: Explorer) -> None:
    _show(app, annotators.agreement)


def progress(app: Explorer) -> None:
    read = partial(following.progress, dataset=app.dataset, eras=app.place.eras)
    app.push_screen(TableScreen(partial(read, targets=app.place.marked), slow=True))


async def paper_table(app: Explorer) -> None:
    options = [Option(name, name, source) for name, source in _TABLES.items()]
    if name := await app.ask(Choose("Which table?", options)):
        _show(app, paper_tables.paper_table, name=name, eras=app.place.eras)


def pairs(app: Explorer, which: str) -> None:
    disputes = partial(following.disputes, run=app.place.run)
    workflow: Callable[..., Table] = disputes if which == "disputes" else picture.conflicts
    screen = TableScreen(
        partial(workflow, targets=app.place.marked, dataset=app.dataset),
        enter=lambda row: app.push_screen(JudgedPairScreen(row["use1"], row["use2"])),
        hidden=("use1", "use2", "cluster1", "cluster2"),
    )
    screen.view.starred = ("text1", "text2")
    app.push_screen(screen)


def check(app: Explorer) -> None:
    read = partial(annotators.check, dataset=app.dataset)
    app.push_screen(TableScreen(read, scope="annotators"))


async def toggle_annotator(app: Explorer) -> None:
    if row := app.record:
        if row["status"] == "excluded":
            await app.call(annotators.include, [row["annotator"]], dataset=app.dataset)
        else:
            reason = row["reason"] or "by hand"
            await app.call(
                annotators.exclude, [row["annotator"]], dataset=app.dataset, reason=reason
            )


async def rename_annotator(app: Explorer) -> None:
    if not (row := app.record):
        return
    old, joining = row["annotator"], "If the name is taken: make the two one person, for good."
    fields = [
        Field("name", "Name", old),
        Field("merge", "Merge", choices=("no", "yes"), help=joining),
    ]

    def rename(values: Values) -> str:
        merge = values["merge"] == "yes"
        return annotators.rename(app.store, old, values["name"], dataset=app.dataset, merge=merge)

    if done := await app.ask(Form("Rename the annotator", fields, rename, verb="renames")):
        app.say(done)


async def apply_proposals(app: Explorer) -> None:
    await app.call(annotators.check, dataset=app.dataset, apply=True)


async def write_files(app: Explorer) -> None:
    shown = app.main.needed
    formats = "wug: the whole data set. durel, phitag: waiting pairs. graphml: this target's graph."
    fields = [
        Field("format", "Format", choices=("wug", *exporting.TOOLS, "graphml"), help=formats),
        Field("path", "Path", safe_name(f"{shown.dataset}-export"), "A new one.", path=True),
        Field("clusters", "Clusters", choices=("default", "graph", "fused", "model", "published")),
    ]

    def write(values: Values) -> str:
        path, kind, store, dataset = values["path"], values["format"], app.store, shown.dataset
        clusters = None if values["clusters"] == "default" else values["clusters"]
        if clusters == "model" and shown.run is not None:
            raise SensedriftError(
                f"These would be the latest senses, not those of run {shown.run} on the screen.",
                "x exports that run's sentences with their senses.",
            )
        if kind == "graphml":
            path = path.removesuffix(".graphml") + ".graphml"
            return exporting.export_graphml(
                store, shown.target, path, dataset=dataset, clusters=clusters
            )
        if kind == "wug":
            return exporting.export_wug(store, path, dataset=dataset, clusters=clusters)
        return exporting.export_batch(store, path, app.place.marked, tool=kind, dataset=dataset)

    if summary := await app.ask(Form("Export judgments", fields, write, verb="writes")):
        app.say(summary.rpartition("\n")[2])
