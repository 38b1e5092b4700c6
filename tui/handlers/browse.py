"""Getting around: the palette, finding, sorting, and what is compared with what."""

from functools import partial
from itertools import combinations

from sensedrift.core.errors import SensedriftError
from sensedrift.tui.actions import MOVING, Action
from sensedrift.tui.screens.dialogs import Choose, Option
from sensedrift.tui.screens.page import Page
from sensedrift.tui.screens.table import TableScreen
from sensedrift.tui.widgets.targets import FILTERS, SORTS
from sensedrift.workflows.scores import evidence_table
lazy from sensedrift.tui.app import Explorer


def find(app: Explorer) -> None:
    """In a tab that has nothing to search, its sentences are searched."""
    if not hasattr(app.focused, "find"):
        app.main.focus_pane("sentences")
    if isinstance(app.screen, Page) and hasattr(app.focused, "find"):
        app.screen.find_bar.open(app.focused)


def evidence(app: Explorer) -> None:
    shown = app.main.needed
    where = partial(evidence_table, dataset=shown.dataset, run=shown.run, eras=shown.eras)
    app.push_screen(TableScreen(partial(where, target=shown.target)))


async def palette(app: Explorer) -> None:
    """The actions that apply here, then the targets."""
    found = [(action, owner) for action, owner in app.available() if action.scope not in MOVING]
    main = app.main
    found += [
        (Action("main", "", f"Go to {row.target}", "go_to", args=(row.target,)), main)
        for row in main.targets.everything
    ]
    options = [Option(pair, pair[0].title, " ".join(pair[0].key_names[:1])) for pair in found]
    if chosen := await app.ask(Choose("Commands", options)):
        app.perform(*chosen)


async def sort(app: Explorer) -> None:
    options = [Option(n, n, "again reverses" * (n == app.place.sort)) for n in SORTS]
    if name := await app.ask(Choose("Sort the targets by", options, app.place.sort)):
        app.main.targets.sort_by(name)


async def narrow(app: Explorer) -> None:
    rows = app.main.targets.everything
    counts = {name: sum(map(wanted, rows)) for name, wanted in FILTERS.items()}
    counts["marked"] = len(app.place.marked)
    options = [Option(name, name, f"{count:,}") for name, count in counts.items()]
    if name := await app.ask(Choose("Show the targets that are", options, app.place.only)):
        app.place.only = name
        app.main.targets.relist()


async def choose_eras(app: Explorer) -> None:
    overview = app.main.overview
    if not (overview and overview.pair):
        raise SensedriftError("There are no two eras to compare.", "Set them with e.")
    if not overview.eras[2:]:
        app.say("These are the only two eras. e changes them, or adds more.")
        return
    options = [Option((a, b), f"{a.label} ▸ {b.label}") for a, b in combinations(overview.eras, 2)]
    if pair := await app.ask(Choose("Compare these eras", options, overview.pair)):
        app.place.eras = [era.name for era in pair]
        app.main.reload()


async def choose_dataset(app: Explorer) -> None:
    options = [Option(found.name, found.name, found.language) for found in app.main.desk.datasets]
    if not options:
        raise SensedriftError("The store is empty.", "Import a corpus with i.")
    if name := await app.ask(Choose("Data set", options, app.dataset)):
        app.place.dataset, app.place.target, app.place.marked = name, None, []
        app.main.edited.clear()
        app.main.reload()
