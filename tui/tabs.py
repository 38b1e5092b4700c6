"""The tabs of the main screen, and what each is given to show."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sensedrift.tui.place import Place

if TYPE_CHECKING:  # A dataclass would load a lazy import that a field names.
    from sensedrift.workflows.scores import ScoreRow
    from sensedrift.workflows.senses import TargetSenses


@dataclass(frozen=True)
class Tab:
    """`view` is "module:Class": a widget with `show_target(shown)`.

    That is called while the tab is open, whenever the target or the store changes. With
    `as_table()` and `as_figure()`, which run off the UI thread, the view can be exported.
    """

    title: str
    view: str
    tall: bool = False


@dataclass(frozen=True, eq=False)
class Shown:
    """The target on screen. `run` and `eras` are as workflows take them."""

    dataset: str
    target: str
    run: int | None
    eras: tuple[str, str] | None
    senses: TargetSenses
    scores: ScoreRow

    @classmethod
    def of(cls, place: Place, senses: TargetSenses, scores: ScoreRow) -> Shown:
        pair = (senses.pair[0].name, senses.pair[1].name) if senses.pair else None
        return cls(place.dataset or "", scores.target, place.run, pair, senses, scores)


# The keys 1 to 9 open them.
TABS = (
    Tab("Senses", "views.senses:SensesView"),
    Tab("Timeline", "views.timeline:TimelineView", tall=True),
    Tab("Map", "views.map:MapView", tall=True),
    Tab("Family", "views.family:FamilyView", tall=True),
    Tab("Graph", "views.graph:GraphView", tall=True),
    Tab("Clusters", "views.clusters:ClustersView", tall=True),
    Tab("Parts", "views.parts:PartsView"),
)
