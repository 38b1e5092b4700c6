"""Bookmarks and notes."""

from functools import partial

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Use
from sensedrift.tui.screens.dialogs import Confirm
from sensedrift.tui.screens.form import Field, Form
from sensedrift.tui.screens.table import TableScreen
from sensedrift.workflows import bookmarks
lazy from sensedrift.tui.app import Explorer


def use_here(app: Explorer) -> tuple[Use, str]:
    """The use under the cursor, and its target's name."""
    use = getattr(app.focused, "use", None) or getattr(app.screen, "use", None)
    if not isinstance(use, Use):
        raise SensedriftError("No sentence is under the cursor.", "Move to one first.")
    if (target := app.main.desk.target_names.get(use.target_id)) is None:
        raise SensedriftError("This word is not one of the targets.", "Add it as one with t.")
    return use, target


async def toggle(app: Explorer) -> None:
    use, target = use_here(app)
    if (note := app.main.bookmarks.get(use.id)) is None:
        await app.call(bookmarks.add, target, use.id, dataset=app.dataset)
        app.say("Bookmarked. B lists the bookmarks.")
    elif not note or await app.ask(Confirm("Drop the bookmark and its note?", note)):
        await app.call(bookmarks.remove, target, use.id, dataset=app.dataset)
        app.say("Bookmark dropped.")


async def on_use(app: Explorer) -> None:
    use, target = use_here(app)
    await _write(app, "Note on this sentence", target, use.id, app.main.bookmarks.get(use.id, ""))


async def on_target(app: Explorer) -> None:
    target = app.main.needed.senses.target
    old = app.main.bookmarks.get(target.id, "")
    await _write(app, f"Note on {target.name}", target.name, None, old)


async def _write(app: Explorer, title: str, target: str, use: int | None, old: str) -> None:
    save = partial(bookmarks.add, app.store, target, use, dataset=app.dataset)
    await app.ask(Form(title, [Field("note", "Note", old)], lambda v: save(note=v["note"])))


def show(app: Explorer) -> None:
    screen = TableScreen(
        partial(bookmarks.table, dataset=app.dataset, keys=True),
        scope="bookmarks",
        hidden=("use_id", "id", "author", "title"),
        empty="No bookmarks yet. On a sentence, `b` sets one and `n` writes a note.",
    )
    app.place.page = "handlers.notes:show"
    app.push_screen(screen)


async def delete(app: Explorer) -> None:
    if record := app.record:
        note = record["note"]
        if not note or await app.ask(Confirm("Delete this note?", note)):
            await app.call(
                bookmarks.remove, record["target"], record["use_id"], dataset=app.dataset
            )
