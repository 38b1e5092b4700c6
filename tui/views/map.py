"""A target's uses on a plane, by sense or by era."""

from collections.abc import Sequence

import numpy as np
lazy from matplotlib.figure import Figure

from sensedrift.core.senses.letters import letter
from sensedrift.core.table import Table
from sensedrift.tui.colours import era_look, sense_style
from sensedrift.tui.tabs import Shown
from sensedrift.tui.text import badge, fit, join, keyed, plain
from sensedrift.tui.widgets.dots import Dot, Dots
from sensedrift.tui.widgets.sentences import Listing
from sensedrift.workflows import explain
lazy from sensedrift.workflows.figures import figure

_NEAREST = 40


class MapView(Dots):
    scopes: Sequence[str] = ("map", "dots")
    shown: Shown
    _map: explain.UseMap
    _by_era = False

    def show_target(self, shown: Shown) -> None:
        self.shown = shown
        if shown.senses.uses.sampled.any():
            self.empty = "Placing the uses…"
            self.explorer.reader.recall(
                self,
                self._show,
                explain.use_map,
                shown.target,
                dataset=shown.dataset,
                run=shown.run,
            )
        else:
            self.explorer.reader.drop(self, explain.use_map)
            self.empty = "The map needs vectors. `r` runs the target."
            self.plot([])
            self.explorer.main.sentences.show_uses("Sentences", Listing())

    def _show(self, found: explain.UseMap) -> None:
        self._map = found
        if self._by_era:
            looks = [era_look(era) for era in found.era.tolist()]
            keys = [
                join(plain(*era_look(n)), " ", era.label)
                for n, era in enumerate(self.shown.senses.eras)
            ]
        else:
            looks = [(letter(sense)[-1], sense_style(sense)) for sense in found.sense.tolist()]
            senses = self.shown.senses.senses
            room = (self.size.width - 1) // max(len(senses), 1) - 4
            keys = [join(badge(s.number), " ", fit(s.label, room).plain.rstrip()) for s in senses]
        kept = (
            f"The two axes hold {found.variance:.0%} of the variance. `m` switches sense and era."
        )
        dots = map(Dot, found.x.tolist(), found.y.tolist(), *zip(*looks, strict=True), strict=True)
        self.plot([*dots], legend=[join(*keys, gap="  "), keyed(kept)])
        self.moved()

    def recolour(self) -> None:
        self._by_era = not self._by_era
        if self.dots:
            self._show(self._map)

    def moved(self) -> None:
        found = self._map
        distance = np.hypot(found.x - found.x[self.cursor], found.y - found.y[self.cursor])
        distance[self.picked] -= distance.max()
        near = distance.argsort(kind="stable")[: max(_NEAREST, len(self.picked))]
        if not self.explorer.main.sentences.has_focus_within:
            self.explorer.place.sentence = None
        listing = Listing(found.id[near], found.sense[near])
        self.explorer.main.sentences.show_uses("At the cursor, then near it", listing)

    def enter(self) -> None:
        self.explorer.main.sentences.enter()

    def as_table(self) -> Table:
        shown = self.shown
        return explain.map_table(
            self.explorer.store, shown.target, dataset=shown.dataset, run=shown.run
        )

    def as_figure(self) -> Figure:
        shown, kind = self.shown, "era-map" if self._by_era else "map"
        return figure(self.explorer.store, kind, shown.target, dataset=shown.dataset, run=shown.run)
