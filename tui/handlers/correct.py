"""Correcting senses. Each edit is stored when it is made."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sensedrift.core.display import counted
from sensedrift.core.errors import SensedriftError
from sensedrift.core.table import Table
from sensedrift.store.database import Store
from sensedrift.store.runs import Run
from sensedrift.tui.handlers.notes import use_here
from sensedrift.tui.screens.dialogs import Choose, Option
from sensedrift.tui.screens.form import Field, Form, Values
from sensedrift.tui.screens.main import read_senses
from sensedrift.tui.screens.table import TableScreen
from sensedrift.tui.tabs import Shown
from sensedrift.tui.text import badge, join
from sensedrift.tui.views.senses import SensesView
from sensedrift.tui.widgets.sentences import SentenceList
from sensedrift.workflows import edits as editing
from sensedrift.workflows import uses
from sensedrift.workflows.senses import Sense, TargetSenses
lazy from sensedrift.tui.app import Explorer
lazy from sensedrift.workflows.corpus import forms
lazy from sensedrift.workflows.recut import recut as cut_again


def _sense_here(app: Explorer) -> tuple[Shown, Sense]:
    view = app.focused
    if isinstance(view, SensesView) and view.current and view.current.number >= 0:
        return view.shown, view.current
    raise SensedriftError("No sense is under the cursor.", "Move down to a row with a letter.")


def _where(app: Explorer, seen: TargetSenses) -> dict[str, Any]:
    """Letters are those of the run that the user saw. Another may have finished since."""
    return {"dataset": app.dataset, "run": seen.run.id if seen.run else None}


async def _edit(app: Explorer, seen: TargetSenses, edit: Callable[..., str], *what: object) -> str:
    outcome = await app.call(edit, seen.target.name, *what, **_where(app, seen))
    app.main.edited.append(seen.target.name)
    app.main.follow_cursor()  # The senses need not wait for every target's scores.
    return outcome


def _tell(app: Explorer, done: str) -> None:
    app.say(f"{done}. {'u' if app.screen is app.main else 'On the main screen, u'} undoes it.")


def _option(sense: Sense) -> Option[str]:
    title = join(badge(sense.number), "  ", sense.label)
    return Option(sense.letter, title, counted(sense.covered, "use"))


async def rename(app: Explorer) -> None:
    shown, sense = _sense_here(app)

    def save(values: Values) -> None:
        editing.rename(
            app.store, shown.target, sense.letter, values["name"], **_where(app, shown.senses)
        )
        app.main.edited.append(shown.target)

    field = Field("name", "Name", sense.name or "", "With no name, the automatic label shows.")
    title = f"Name sense {sense.letter} of {shown.target}"
    await app.ask(Form(title, [field], save))
    app.main.follow_cursor()


async def merge(app: Explorer) -> None:
    shown, sense = _sense_here(app)
    others = [_option(s) for s in shown.senses.senses if s is not sense and s.number >= 0]
    if not others:
        raise SensedriftError("There is no other sense to merge with.", "+ gives finer senses.")
    view = app.focused
    if other := await app.ask(Choose(f"Merge sense {sense.letter} with", others)):
        merged = await _edit(app, shown.senses, editing.merge, [sense.letter, other])
        if isinstance(view, SensesView):
            view.go(1 + [own.letter for own in shown.senses.senses].index(merged))
        _tell(app, f"Merged {sense.letter} and {other} into {merged}")


async def split(app: Explorer) -> None:
    shown, sense = _sense_here(app)
    new = await _edit(app, shown.senses, editing.split, sense.letter)
    _tell(app, f"Split {new} off {sense.letter}")


async def move(app: Explorer) -> None:
    use, target = use_here(app)
    listed = app.focused if isinstance(app.focused, SentenceList) else None
    ids = listed.chosen if listed else [use.id]
    found = await app.call(read_senses, target, app.dataset or "", app.place.run, app.place.eras)
    options = [_option(sense) for sense in found.senses if sense.number >= 0]
    options += [Option(editing.NEW, "+  a new sense"), Option("?", "?  no sense: unassigned")]
    if sense := await app.ask(Choose(f"Move {counted(len(ids), 'use')} to", options)):
        moved = await _edit(app, found, editing.move, ids, sense)
        if listed:
            listed.leave(ids)
        _tell(app, f"Moved {counted(len(ids), 'use')} to {moved}")


async def exclude(app: Explorer) -> None:
    use, target = use_here(app)
    listed = app.focused if isinstance(app.focused, SentenceList) else None
    chosen = await app.call(uses.fetch, listed.chosen) if listed else [use]
    names = [one.identifier for one in chosen]
    if listed:
        listed.leave([one.id for one in chosen])
    await app.call(forms.exclude, target, uses=names, dataset=app.dataset)
    await remember_exclusion(app, target, uses=names)
    if getattr(app.screen, "use", None) is use:
        app.screen.dismiss()
    _tell(app, f"Excluded {counted(len(names), 'use')}")


async def remember_exclusion(app: Explorer, target: str, **what: list[str]) -> None:
    """For `undo`. `what` is `forms` or `uses`."""
    edited = await app.call(editing.count, target, dataset=app.dataset)
    app.exclusions[app.dataset, target].append((edited, what))
    app.main.edited.append(target)


async def undo(app: Explorer) -> None:
    """Whichever came last: an edit, or an exclusion since the explorer was opened."""
    target = app.main.edited.pop() if app.main.edited else app.main.needed.target
    dataset = app.dataset
    excluded = app.exclusions[dataset, target]
    if excluded and excluded[-1][0] >= await app.call(editing.count, target, dataset=dataset):
        await app.call(forms.include, target, dataset=dataset, **excluded.pop()[1])
        kind = "exclusion"
    else:
        kind = await app.call(editing.undo, target, dataset=dataset)
    app.main.follow_cursor()
    app.say(f"Undid the {kind} in {target}.")


def edits(app: Explorer) -> None:
    def read(store: Store) -> Table:
        made = editing.brief(editing.table(store, target, dataset=app.dataset))
        return replace(made, notes=["u, on the main screen, undoes the last."])

    target = app.main.needed.target
    empty = "No edits yet. On a sense, `n` names it, `m` merges it and `s` splits it."
    app.push_screen(TableScreen(read, empty=empty))


def _recut(store: Store, /, target: str, step: int, **where: Any) -> Run:
    """So that the import, which is slow, happens off the UI thread."""
    return cut_again(store, target, step, **where)


async def recut(app: Explorer, step: int) -> None:
    shown = app.main.needed
    if app.place.run is not None:
        raise SensedriftError(
            f"Only run {app.place.run} is shown, and a cut of it would displace later results.",
            "Esc, in the list of targets, brings back the latest.",
        )
    app.say("Cutting the senses finer…" if step > 0 else "Cutting the senses coarser…")
    run = await app.call(_recut, shown.target, step, dataset=app.dataset)
    app.main.edited.append(shown.target)
    found = await app.call(read_senses, shown.target, shown.dataset, None, shown.eras)
    before, now = (sum(s.number >= 0 for s in f.senses) for f in (shown.senses, found))
    outcome = (
        f"still {counted(now, 'sense')}" if now == before else f"{before} ▸ {counted(now, 'sense')}"
    )
    app.say(f"{outcome.capitalize()}, in run {run.id}. V shows which uses moved.")
