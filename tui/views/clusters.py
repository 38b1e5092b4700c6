"""The k-means clusters that a compound shares with other words, over the silhouette curve."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
lazy from matplotlib.figure import Figure

from sensedrift.core.table import Table
from sensedrift.store.joint import COMPOUND, Trial
from sensedrift.tui.colours import sense_style
from sensedrift.tui.tabs import Shown
from sensedrift.tui.text import badge, bar, fit, join, percent, plain, score
from sensedrift.tui.widgets.grid import GAP, Column, Grid
from sensedrift.tui.widgets.sentences import Listing
from sensedrift.workflows.paper import clusters
from sensedrift.workflows.paper.clusters import Clusters, Share

_DOTS = "⣀⠤⠒⠉"
_AXIS = 6
_EMPTY = (
    "This shows the clusters that a compound shares with its constituents or its family, and how "
    "k was chosen.\nPress `R`, and choose the recipe paper or a mode such as heads."
)


class ClustersView(Grid[Share]):
    cells = True
    empty = _EMPTY
    shown: Shown
    _found: Clusters

    def show_target(self, shown: Shown) -> None:
        self.shown, run = shown, shown.senses.run
        if run and run.settings.parts.ks:
            self.explorer.reader.recall(
                self, self._show, clusters.load, shown.target, dataset=shown.dataset, run=run.id
            )
        else:
            self.explorer.reader.drop(self, clusters.load)
            self.fill([])
            self.moved()

    def _show(self, found: Clusters) -> None:
        self._found = found
        self.empty = _EMPTY if found.rows else "The run clustered none of this target's uses."
        self.fill(found.rows)
        self.moved()

    def moved(self) -> None:
        pane, row = self.explorer.main.sentences, self.current
        if row is None:
            pane.show_uses("Sentences", Listing())
            return
        title, ids = f"{row.word} in cluster {badge(row.cluster)}", row.use_ids
        if 0 < self.column <= len(ids):
            title, ids = f"{title} · {self._found.eras[self.column - 1]}", (ids[self.column - 1],)
        flat = [use for era in ids for use in era]
        pane.show_uses(title, Listing(flat, [row.cluster] * len(flat), whose="cluster"))

    def entered(self) -> None:
        self.explorer.main.sentences.enter()

    def columns(self, width: int) -> Sequence[Column]:
        eras = self._found.eras if self.rows else ()
        wide = min(max((width - 30) // max(len(eras), 1) - GAP, 12), 26)
        bars = [Column(era, partial(self._share, n), wide) for n, era in enumerate(eras)]
        spare = width - len(bars) * (wide + GAP)
        return [Column("   word", self._word, min(max(spare, 14), 20), grows=True), *bars]

    def _word(self, row: Share, width: int) -> Text:
        name = plain(row.word, "bold" if row.relation == COMPOUND else "")
        relation = f" {row.relation}" if row.relation in ("head", "modifier") else ""
        return join(fit(badge(row.cluster), 3), name, plain(relation, "muted"))

    def _share(self, era: int, row: Share, width: int) -> Text:
        share, count = row.shares[era], len(row.use_ids[era])
        if not count:
            return plain("     –", "muted")
        mark = plain("● " if row.shared[era] else "  ", "key")
        line = join(mark, fit(percent(share), 4, right=True), " ")
        number = fit(plain(f"{count:,}", "muted"), 5, right=True)
        return join(line, bar(share, max(width - 12, 0), sense_style(row.cluster)), number)

    def footer(self, width: int, height: int) -> Sequence[Text]:
        trials = self._found.trials
        best = next(trial for trial in trials if trial.chosen)
        mode = self._found.run.settings.parts.mode
        shared = "" if mode == "compounds" else "● shared in that era"
        caption = join(
            plain(f"k = {best.k}", "bold"),
            plain(f"silhouette {score(best.silhouette, 3)}", "muted"),
            plain(shared, "muted"),
            plain(f"mode {mode}", "muted"),
            gap="  ",
        )
        lines = min(height // 4, 5)
        curve = _curve(trials, width, lines) if len(trials) > 1 and lines > 1 else []
        rule = plain("─" * max(width - caption.cell_len - 1, 0), "faint")
        unedited = [plain("The run's own clusters, without your edits.", "warning")]
        return [*unedited * self._found.edited, fit(join(caption, rule, gap=" "), width), *curve]

    def as_table(self) -> Table:
        shown = self.shown
        return clusters.table(
            self.explorer.store, shown.target, dataset=shown.dataset, run=shown.run
        )

    def as_figure(self) -> Figure:
        shown = self.shown
        return clusters.curve(
            self.explorer.store, shown.target, dataset=shown.dataset, run=shown.run
        )


def _curve(trials: Sequence[Trial], width: int, height: int) -> list[Text]:
    """Silhouette over k. Where there is no room for every k, the best of each stretch shows."""
    room = max(width - _AXIS, 1)
    stretch, step = -(-len(trials) // room), min(max(room // len(trials), 1), 3)
    points = [
        max(trials[start : start + stretch], key=lambda trial: trial.silhouette)
        for start in range(0, len(trials), stretch)
    ]
    low, high = (extreme(point.silhouette for point in points) for extreme in (min, max))
    labels = {0: score(low, 3), height - 1: score(high, 3)}
    lines = [fit(plain(labels.get(y, ""), "muted"), _AXIS) for y in range(height)]
    axis = fit(plain("k", "muted"), _AXIS)
    for place, point in enumerate(points):
        level = round((point.silhouette - low) / (high - low or 1) * (height * len(_DOTS) - 1))
        line, dot = divmod(level, len(_DOTS))
        mark = plain("●", "key") if point.chosen else plain(_DOTS[dot] * step, "accent")
        for y in range(height):
            lines[y] += fit(mark if y == line else "", step)
        if place % 4 == 0 and axis.cell_len + len(str(point.k)) <= width:
            axis += fit(plain(str(point.k), "muted"), 4 * step)
    axis.rstrip()
    return [fit(line, width) for line in (*reversed(lines), axis)]
