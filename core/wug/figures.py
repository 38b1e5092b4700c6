"""Figures of usage graphs and of the studies."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from sensedrift.core.display import printable
from sensedrift.core.export.colours import GREY, ON_LIGHT
from sensedrift.core.export.figures import drawing
from sensedrift.core.table import Table
from sensedrift.core.wug.arrays import Floats, Ints
from sensedrift.core.wug.findings import LEGENDS, PANELS, Panel
from sensedrift.core.wug.graph import Edges

_MARKERS = "os^Dv<>"


def network_figure(
    title: str,
    nodes: Ints,
    places: Floats,
    edges: Edges,
    groups: Sequence[str],
    order: Sequence[str] = (),
) -> Figure:
    """`groups` names the group of each use of the graph. Only the largest get a colour.

    Those in `order` get that place's colour, as in other figures. The rest follow by name.
    """
    names = np.array(groups)[nodes]
    sizes = Counter(name for name in names.tolist() if name not in ("", "?"))
    largest = sorted(name for name, size in sizes.most_common(len(_MARKERS)) if size > 1)
    with drawing(4.2) as figure:
        axes = figure.add_subplot(title=printable(title), aspect="equal")
        ends = places[np.searchsorted(nodes, [edges.first, edges.second]).T]
        axes.add_collection(LineCollection(list(ends), colors=GREY, linewidths=0.3, alpha=0.6))
        ordered = dict.fromkeys([*order, *largest])
        for name, (colour, marker) in zip(ordered, cycle(zip(ON_LIGHT, _MARKERS, strict=False))):
            if name not in largest:
                continue
            label = f"{printable(name)} ({sizes[name]})"
            axes.plot(*places[names == name].T, marker, c=colour, ms=4, label=label)
        if (rest := ~np.isin(names, largest)).any():
            axes.plot(*places[rest].T, ".", c=GREY, label=f"other ({rest.sum()})")
        axes.set_axis_off()
        figure.legend(loc="outside right center")
    return figure


def study_figure(study: str, table: Table) -> Figure:
    panels = PANELS[study]
    bars = study == "replicability"
    with drawing(1 + 0.15 * len(table) if bars else 2.8) as figure:
        figure.suptitle(printable(table.title))
        for axes, panel in zip(
            figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True
        ):
            (_bars if bars else draw_lines)(axes, table, panel)
    return figure


def draw_lines(axes: Axes, table: Table, panel: Panel) -> None:
    """The panel's columns against the table's first."""
    steps = table.column(table.columns[0])
    for number, name in enumerate(panel.columns):
        if np.isfinite(values := _values(table, name)).any():
            style = f"{_MARKERS[number]}-"
            axes.plot(steps, values, style, c=ON_LIGHT[number], ms=3, label=LEGENDS.get(name, name))
    if panel.band:
        low, high = (_values(table, name) for name in panel.band)
        axes.fill_between(steps, low, high, color=ON_LIGHT[0], alpha=0.15, lw=0, label="quartiles")
    axes.set(xlabel=LEGENDS.get(table.columns[0], table.columns[0]), ylabel=panel.label)
    axes.set_ylim(bottom=min(0, axes.get_ylim()[0]))
    axes.locator_params(axis="x", integer=True)
    if axes.lines:
        axes.legend()


def _bars(axes: Axes, table: Table, panel: Panel) -> None:
    values = np.nan_to_num(_values(table, panel.columns[0]))
    order = np.argsort(values, kind="stable")
    names = [printable(table.rows[place][0]) for place in order]
    axes.barh(range(len(order)), values[order], color=ON_LIGHT[0], tick_label=names)
    axes.set(xlabel=panel.label, xlim=(0, 1), ylim=(-0.6, len(order) - 0.4))


def _values(table: Table, column: str) -> np.ndarray:
    return np.array(table.column(column), float)
