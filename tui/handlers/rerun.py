"""Starting runs."""

import shlex
from collections.abc import Sequence
from dataclasses import fields

from sensedrift.core.display import counted
from sensedrift.core.errors import SensedriftError
from sensedrift.core.settings import CHOICES, RunSettings
from sensedrift.store.runs import Run
from sensedrift.tui.screens.dialogs import Confirm
from sensedrift.tui.screens.form import Field, Form, Values, filled
from sensedrift.workflows.jobs import Job
lazy from sensedrift.tui.app import Explorer

_OWN = "default"
_SHOWN = 200
"""Letters of the command, so that many marked targets do not crowd out the fields."""
# In the dialog's order. A setting that is not here comes last, under its own name.
_SETTINGS = {
    "recipe": ("Recipe", "sense is the recommended one; paper follows the compound paper."),
    "model": ("Model", "A masked language model's folder or hub name. Empty: by language."),
    "per_era": ("Uses per era", "The most uses of a target that are clustered from each era."),
    "granularity": ("Granularity", "Above 0 finer senses, below 0 coarser."),
    "controls": ("Control words", "Nouns of like frequency to rank each target among. 0: none."),
    "text": ("Text", "Embed the sentences as written, or lemmatised."),
    "vectors": ("Vectors", "views: the sense recipe's. bert, random or both: the paper's."),
    "mode": ("Mode", "Which words' uses are clustered together with the compounds'."),
    "clustering": ("Clustering", "linkage: each target by itself. kmeans: all together."),
    "k": ("k", "For k-means: a number, or a range such as 4-32 to choose from by silhouette."),
    "max_uses": ("Uses in all", "For k-means: the most uses that are clustered together."),
    "seed": ("Seed", "Of every random step."),
    "device": ("Device", "auto, cpu, cuda, cuda:1, mps …"),
    "precision": ("Precision", "Of the model. auto is the fastest that is safe on the device."),
}


def last_run(runs: Sequence[Run]) -> Run | None:
    """The latest, passing over those that only cut one target finer or coarser."""
    return next((run for run in reversed(runs) if not run.cut_from), None)


def _names(app: Explorer) -> list[str]:
    names = [*app.main.desk.target_names.values()]
    if not names:
        raise SensedriftError("There are no targets to run.", "Add some with t.")
    return names


def _again(app: Explorer, run: Run | None) -> list[str]:
    """The run's targets, any that are out of date, and this one if it has no result."""
    names, here = _names(app), app.main.targets.current
    rows = app.main.targets.everything
    due = [row.target for row in rows if row.outdated or (row is here and row.run is None)]
    wanted = {*(run.targets if run and run.targets else names), *due}
    return [name for name in names if name in wanted]


async def start(app: Explorer, settings: RunSettings, targets: Sequence[str]) -> None:
    app.place.run = None
    await app.launch(_argv(app, settings, targets))
    app.main.reload()


def _argv(app: Explorer, settings: RunSettings, targets: Sequence[str]) -> list[str]:
    return settings.argv([] if {*targets} == {*_names(app)} else targets, app.dataset)


async def repeat(app: Explorer) -> None:
    run = last_run(app.main.desk.runs)
    await start(app, run.settings if run else RunSettings(), app.place.marked or _again(app, run))


def which_targets(
    app: Explorer, groups: dict[str, list[str]]
) -> tuple[Field, dict[str, list[str]]]:
    """A form's choice among these groups of targets, with the marked ones first."""
    if marked := app.place.marked:
        groups = {f"{len(marked):,} marked": marked} | groups
    return Field("targets", "Targets", choices=[*groups], help="← and → choose."), groups


async def configure(app: Explorer, run: Run | None = None) -> None:
    run = run or last_run(app.main.desk.runs)
    groups = {f"all {len(_names(app)):,}": _names(app), "this one": [app.main.needed.target]}
    if run and len(again := _again(app, run)) < len(_names(app)):
        groups = {f"those of run {run.id}": again} | groups
    scope, groups = which_targets(app, groups)

    def read(values: Values) -> tuple[RunSettings, list[str]]:
        return _settings(values), groups[values["targets"]]

    def command(values: Values) -> str:
        line = shlex.join(["sensedrift", *_argv(app, *read(values))])
        return line if len(line) <= _SHOWN else line[:_SHOWN] + "…"

    form = [scope, *_fields(run.settings if run else RunSettings())]
    if answer := await app.ask(Form("Run", form, read, verb="runs", preview=command)):
        await start(app, *answer)


def _fields(settings: RunSettings) -> list[Field]:
    defaults = {field.name: field.default for field in fields(settings)}
    made = []
    for name in dict.fromkeys([*(name for name in _SETTINGS if name in defaults), *defaults]):
        title, meaning = _SETTINGS.get(name, (name.replace("_", " ").capitalize(), ""))
        value, choices = getattr(settings, name), CHOICES.get(name, ())
        if choices and defaults[name] is None:
            choices = (_OWN, *choices)
        shown = "" if value is None else str(value)
        made.append(Field(name, title, shown, meaning, choices, placeholder=_OWN))
    return made


def _settings(values: Values) -> RunSettings:
    chosen = {f.name: values[f.name] for f in fields(RunSettings) if values[f.name] != _OWN}
    numbers = {
        f.name: type(f.default) for f in fields(RunSettings) if type(f.default) in (int, float)
    }
    return RunSettings(**filled(chosen, **numbers))


async def assign(app: Explorer) -> None:
    shown = app.main.needed
    if shown.senses.run is None:
        raise SensedriftError(f"'{shown.target}' has no senses yet.", "Run it first with r.")
    if not (left := len(shown.senses.uses.id) - shown.senses.covered):
        app.say(f"Every use of {shown.target} has been given a sense.")
    elif await app.ask(
        Confirm(
            "Assign the other uses?",
            f"A job embeds {counted(left, 'more use')} of {shown.target} and gives each the "
            "nearest sense. It yields to other jobs.",
        )
    ):
        options = ["--limit=0", f"--run={shown.senses.run.id}", f"--dataset={shown.dataset}"]
        await app.launch(["assign", *options, "--", shown.target], follow_up=True)


async def demo(app: Explorer) -> None:
    if app.main.desk.datasets:
        remedy = "Quit, and give it a file of its own: sensedrift --store demo.duckdb demo"
        raise SensedriftError("The demo needs an empty store.", remedy)
    await app.launch(["demo", "--prepare"])


def job_ended(app: Explorer, job: Job) -> None:
    if job.status == "failed":
        raise SensedriftError(f"Job {job.id} failed. {job.error}", job.remedy)
    if not job.follow_up:
        app.say(f"Job {job.id} ({job.argv[0]}) is {job.status}. J shows its log.")
