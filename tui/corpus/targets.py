"""Adding and removing targets, and correcting their forms."""

from collections.abc import Callable
from functools import partial

from sensedrift.core.compounds.lists import LISTS
from sensedrift.core.display import counted
from sensedrift.core.span import Span
from sensedrift.core.table import Table
from sensedrift.core.typed import at_commas
from sensedrift.store.database import Store
from sensedrift.tui.corpus import concordance
from sensedrift.tui.handlers.correct import remember_exclusion
from sensedrift.tui.screens.dialogs import Confirm
from sensedrift.tui.screens.form import Field, Form, Values
from sensedrift.tui.screens.table import TableScreen
from sensedrift.tui.text import keyword_line
from sensedrift.workflows.corpus import forms, targets
lazy from sensedrift.tui.app import Explorer
lazy from sensedrift.workflows.corpus.preview import preview

_WIDTH = 68
_EXAMPLES = 4


def _names(values: Values) -> list[str]:
    return [name for name in at_commas(values["words"].replace(";", ",")) if name]


def _preview(store: Store, dataset: str | None, values: Values) -> str:
    """Of the last name typed."""
    if not (names := _names(values)):
        return ""
    found = preview(store, names[-1], dataset)
    target = found.target
    parts = f" = {target.modifier} + {target.head}" if target.head else ""
    counts = " · ".join(f"{era} {count:,}" for era, count in found.per_era.items())
    written = ", ".join(f"{form} {count}" for form, count in found.forms[:6])
    lines = [
        f"{target.name}{parts}{' (already a target)' * found.is_target}",
        counted(found.uses, "use") + f": {counts}" * bool(counts),
        written[:_WIDTH],
    ]
    step = max(1, -(-len(found.examples) // _EXAMPLES))
    for year, match in found.examples[::step]:
        line = keyword_line(Span(match.sentence.text, match.start, match.end), _WIDTH - 5)
        lines.append(f"{year or '':<4} {line.plain}")
    return "\n".join(lines + [" "] * (3 + _EXAMPLES - len(lines)))


async def add(app: Explorer) -> None:
    def submit(values: Values) -> Table:
        builtin = values["list"] if values["list"] in LISTS else None
        file = values["file"] or None
        return targets.add_targets(
            app.store, _names(values), app.dataset, file=file, builtin=builtin
        )

    fields = [
        Field("words", "Words", placeholder="gold mine, Triebwerk, plane"),
        Field("file", "From a file", path=True, placeholder="one target a line"),
        Field("list", "Built-in list", choices=["none", *LISTS]),
    ]
    preview = partial(_preview, app.store, app.dataset)
    before = {row.target for row in app.main.targets.everything}
    if added := await app.ask(Form("Add targets", fields, submit, verb="adds", preview=preview)):
        app.place.target = added.column("target")[0]
        new = {*added.column("target")} - before
        outcome = f"Added {counted(len(new), 'target')}." if new else "Already among the targets."
        app.say(" ".join([outcome, "r runs.", *added.notes]))


async def remove(app: Explorer) -> None:
    names = app.main.chosen
    title = f"Remove {names[0] if len(names) == 1 else counted(len(names), 'target')}?"
    if await app.ask(Confirm(title, "Results, edits and notes return if a target is added again.")):
        await app.call(targets.remove_targets, names, app.dataset)


class FormsScreen(TableScreen):
    """It keeps its target, which a correction may take out of the filtered list behind it."""

    def __init__(self, app: Explorer) -> None:
        self.target = app.main.needed.target
        super().__init__(
            partial(forms.table, target=self.target, dataset=app.dataset),
            enter=lambda record: concordance.show(app, record["form"]),
            scope="forms",
            empty="No form was found. `a` adds one, such as an old spelling.",
        )


def show_forms(app: Explorer) -> None:
    app.push_screen(FormsScreen(app))


def _target(app: Explorer) -> str:
    return app.screen.target if isinstance(app.screen, FormsScreen) else app.main.needed.target


async def _ask_form(
    app: Explorer, title: str, field: Field, change: Callable[..., Table]
) -> str | None:
    """The form that was added or excluded."""
    target = _target(app)

    def submit(values: Values) -> str:
        change(app.store, target, [values["form"]], dataset=app.dataset)
        return values["form"]

    return await app.ask(Form(title, [field], submit))


async def add_form(app: Explorer) -> None:
    record = app.record or {}
    undone = record["form"] if record.get("status") == "excluded" else ""
    field = Field("form", "Form", undone, "Another spelling, or a form that was excluded.")
    await _ask_form(app, "Add a form", field, forms.include)


async def exclude_form(app: Explorer) -> None:
    hint = "A form, or a longer phrase such as Gold Mine Road."
    field = Field("form", "Form", (app.record or {}).get("form", ""), hint)
    target = _target(app)
    if form := await _ask_form(app, "Exclude a form", field, forms.exclude):
        await remember_exclusion(app, target, forms=[form])


async def split(app: Explorer) -> None:
    target = await app.call(forms.target_named, _target(app), app.dataset)
    fields = [
        Field("modifier", "Modifier", target.modifier or ""),
        Field("head", "Head", target.head or ""),
    ]
    save = partial(forms.split, app.store, target.name, dataset=app.dataset)
    intro = "Leave both empty for a plain word."
    await app.ask(Form(f"Parts of {target.name}", fields, lambda v: save(**v), intro=intro))


def show_frequency(app: Explorer) -> None:
    target = _target(app)
    app.push_screen(
        TableScreen(
            partial(forms.frequency, target=target, dataset=app.dataset),
            enter=lambda record: concordance.show(
                app, target, lemma=True, year=record.get("decade")
            ),
        )
    )


def show_excluded(app: Explorer) -> None:
    target = _target(app)

    async def restore(record: dict[str, str]) -> None:
        if record["by"] == "form":
            app.say("Its form is excluded. Esc, then a on that form takes it back.")
        else:
            await app.call(forms.include, target, uses=[record["id"]], dataset=app.dataset)

    def read(store: Store) -> Table:
        found = forms.excluded_uses(store, target, app.dataset)
        notes = ["Enter takes a use back."] * ("use" in found.column("by"))
        return Table(found.title, found.columns, found.rows, notes)

    app.push_screen(TableScreen(read, enter=restore, hidden=("id",), empty="No use is excluded."))
