"""A target's usage graph, beside its senses, uncompared clusters and conflicting edges."""

from collections.abc import Sequence

import numpy as np
from textual.containers import Horizontal
lazy from matplotlib.figure import Figure

from sensedrift.core.senses.letters import letter
from sensedrift.core.table import Table
from sensedrift.tui.colours import era_look, sense_style
from sensedrift.tui.screens.dialogs import Choose, Option
from sensedrift.tui.screens.judged_pair import JudgedPairScreen
from sensedrift.tui.tabs import Shown
from sensedrift.tui.text import join, plain
from sensedrift.tui.widgets.dots import Dot, Dots
from sensedrift.tui.widgets.graph_list import GraphList
from sensedrift.tui.widgets.sentences import Listing
from sensedrift.tui.widgets.sheet import Part
from sensedrift.workflows.wug.picture import Picture, graph_figure, picture
from sensedrift.workflows.wug.stats import stats

_EMPTY = (
    "Nobody has judged this target's uses.\n"
    "`a` starts annotating, `S` plans an annotation, and `i` imports judgments."
)
_MOST_LINKS = 1500


class GraphView(Part, Horizontal):
    scopes: Sequence[str] = ("graph",)
    shown: Shown
    found: Picture | None = None
    clusters: str | None = None
    _by_era = False
    _in_drawing = False
    """Whether the sentences follow the drawing's cursor, and not the list's."""

    def __init__(self) -> None:
        self.list, self.drawing = GraphList(id="graph-list"), Dots()
        super().__init__(self.list, self.drawing)
        self.list.when_moved, self.list.when_entered = self._follow_list, self._open
        self.drawing.when_moved = self._follow_drawing
        self.drawing.when_entered = lambda: self.explorer.main.sentences.enter()

    def show_target(self, shown: Shown) -> None:
        if self.found is None or self.found.word.name != shown.target:
            self.found, self.list.empty = None, "Reading the graph…"
            self.list.fill([], cursor=0)
            self.drawing.plot([])
            self._in_drawing = False
        self.shown = shown
        self.explorer.reader.recall(
            self,
            self._show,
            picture,
            shown.target,
            dataset=shown.dataset,
            clusters=self.clusters,
            eras=shown.eras,
        )

    def _show(self, found: Picture) -> None:
        self.found, self.list.empty = found, _EMPTY
        self.drawing.display = bool(len(found.nodes))
        self.list.show_picture(found)
        if self._in_drawing and len(found.nodes):
            self._plot(found, found.nodes[:0])
            self._follow_drawing(again=True)
        else:
            self._follow_list(again=True)

    def _plot(self, found: Picture, lit: np.ndarray) -> None:
        """Edges that hold uses together are faint; the conflict at the cursor stands out."""
        graph, labels = found.word.graph, found.word.senses[found.nodes]
        eras = [era.name for era in self.shown.senses.eras]
        if self._by_era:
            numbers = [eras.index(e) if e in eras else -1 for e in graph.eras[found.nodes].tolist()]
            looks = list(map(era_look, numbers))
            keys = [join(plain(*era_look(n)), " ", name) for n, name in enumerate(eras)]
        else:
            looks, keys = [(letter(n)[-1], sense_style(n)) for n in labels.tolist()], []
        edges = graph.edges[graph.edges.weight >= found.word.settings.threshold]
        ends = np.searchsorted(found.nodes, [edges.first, edges.second]).T
        # More lines than a twentieth of the cells would fill the picture.
        step = 1 + len(ends) // min(max(self.drawing.size.area // 20, 30), _MOST_LINKS)
        links = [(one, other, "faint") for one, other in ends[::step].tolist()]
        if len(lit) == 2:
            one, other = np.searchsorted(found.nodes, lit).tolist()
            links.append((one, other, "warning"))
            self.drawing.cursor = one
        dots = [Dot(x, y, *look) for (x, y), look in zip(found.places.tolist(), looks, strict=True)]
        self.drawing.plot(dots, links, [join(*keys, gap="  ")] if keys else [])

    def _follow_list(self, again: bool = False) -> None:
        row, self._in_drawing = self.list.current, False
        if self.found is None or row is None:
            self.explorer.main.sentences.show_uses("Sentences", Listing())
            return
        self._plot(self.found, row.nodes if row.weight else row.nodes[:0])
        self._list_uses(row.title, row.nodes, again)

    def _follow_drawing(self, again: bool = False) -> None:
        self._in_drawing = True
        if self.found:
            edges, picked = self.found.word.graph.edges, self.found.nodes[self.drawing.picked]
            own = edges[np.isin(edges.first, picked) != np.isin(edges.second, picked)]
            own = own[np.argsort(-own.weight, kind="stable")]
            others = np.where(np.isin(own.first, picked), own.second, own.first)
            notes = [""] * len(picked) + [f"{weight:g}" for weight in own.weight]
            nodes = np.append(picked, others)
            self._list_uses("At the cursor, then its edges", nodes, again, notes)

    def _list_uses(
        self, title: str, nodes: np.ndarray, again: bool, notes: Sequence[str] | None = None
    ) -> None:
        """`again` after a write to the store, when the cursor stays on its sentence."""
        if word := self.found and self.found.word:
            if not again:
                self.explorer.place.sentence = None
            whose = f"{word.origin} sense"
            listing = Listing(word.graph.use_ids[nodes], word.senses[nodes], notes, whose)
            self.explorer.main.sentences.show_uses(f"{title} · {word.origin}", listing)

    def _open(self) -> None:
        row = self.list.current
        if self.found and row and row.weight:
            one, other = self.found.word.graph.use_ids[row.nodes].tolist()
            self.app.push_screen(JudgedPairScreen(one, other, row.title))
        else:
            self.explorer.main.sentences.enter()

    def recolour(self) -> None:
        self._by_era = not self._by_era
        (self._follow_drawing if self._in_drawing else self._follow_list)(again=True)

    def cross_over(self) -> None:
        to_drawing = self.list.has_focus and bool(self.drawing.dots)
        self.screen.set_focus(self.drawing if to_drawing else self.list)
        (self._follow_drawing if to_drawing else self._follow_list)()

    async def choose_clusters(self) -> None:
        if self.found and self.found.choices:
            options = [Option(name, name) for name in self.found.choices]
            dialog = Choose("Whose senses?", options, str(self.found.word.origin))
            self.clusters = await self.explorer.ask(dialog) or self.clusters
            self.show_target(self.shown)

    def as_table(self) -> Table:
        shown, origin = self.shown, str(self.found.word.origin) if self.found else None
        store = self.explorer.store
        return stats(store, [shown.target], dataset=shown.dataset, clusters=origin, eras=shown.eras)

    def as_figure(self) -> Figure:
        shown, store = self.shown, self.explorer.store
        origin = str(self.found.word.origin) if self.found else None
        return graph_figure(
            store, shown.target, dataset=shown.dataset, clusters=origin, by_era=self._by_era
        )
