"""Era bars, timeline, map and overview. Each reads in greyscale too, by letter or marker."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from sensedrift.core.display import printable
from sensedrift.core.export.colours import GREY, ON_LIGHT, sense_colour
from sensedrift.core.export.figures import drawing
from sensedrift.core.records import Era
from sensedrift.core.senses.letters import letter

_MARKERS = "os^Dv<>P"
_LEGEND_ROW = 0.17
_LETTERED_FROM = 0.1


@dataclass(frozen=True)
class ShiftRow:
    """`interval` is the low end, the score and the high end."""

    target: str
    shares: tuple[Mapping[int, float], Mapping[int, float]]
    interval: tuple[float | None, float | None, float | None]
    changed: bool


def era_bars(
    title: str,
    labels: Mapping[int, str],
    headings: Sequence[str],
    shares: Sequence[Sequence[float | None]],
) -> Figure:
    """`labels` by sense; `shares` has a row for each sense and a column for each heading."""
    with drawing(0.95 + 0.32 * len(labels)) as figure:
        panels = figure.subplots(1, len(headings), sharey=True, squeeze=False)[0]
        for era, (axes, heading) in enumerate(zip(panels, headings, strict=True)):
            widths = [row[era] for row in shares]
            colours = [*map(sense_colour, labels)]
            bars = axes.barh(range(len(labels)), [w or 0 for w in widths], 0.7, color=colours)
            axes.bar_label(
                bars, ["" if w is None else f"{w:.0%}" for w in widths], padding=2, size=8
            )
            axes.set_title("\n".join(map(printable, heading.split("\n"))), loc="left")
            axes.set(xlim=(0, 1.18), xticks=[0, 0.5, 1])
            axes.xaxis.set_major_formatter(PercentFormatter(1))
            axes.spines["bottom"].set_bounds(0, 1)
            axes.tick_params(axis="y", length=0)
        names = [textwrap.fill(_named(*item, 58), 34) for item in labels.items()]
        panels[0].set_yticks(range(len(labels)), names, size=8)
        panels[0].invert_yaxis()
        figure.suptitle(printable(title))
    return figure


def timeline(
    title: str,
    decades: np.ndarray,
    frequency: tuple[np.ndarray, str],
    labels: Mapping[int, str],
    counts: np.ndarray,
    eras: Sequence[Era],
) -> Figure:
    """`counts` has a row for each decade and a column for each sense in `labels`."""
    with drawing(3.3 + _legend_height(labels) if labels else 2) as figure:
        ratios = [1, 2] if labels else [1]
        top, *rest = figure.subplots(len(ratios), sharex=True, height_ratios=ratios, squeeze=False)[
            :, 0
        ]
        top.bar(decades + 5, frequency[0], 9, color="#555555")
        top.set_ylabel(f"Frequency\n{frequency[1]}")
        for era in eras:
            if era.first_year is not None and era.last_year is not None:
                first, last = (
                    max(era.first_year, decades[0]),
                    min(era.last_year + 1, decades[-1] + 10),
                )
                if first < last:
                    top.axvspan(first, last, color="#eeeeee", zorder=0, linewidth=0)
                    top.annotate(
                        printable(era.name),
                        (first, 1.03),
                        xycoords=("data", "axes fraction"),
                        size=8,
                    )
        top.set_xlim(decades[0] - 1, decades[-1] + 11)
        for axes in rest:
            _stack_decades(axes, decades + 5, labels, counts)
            figure.legend(loc="outside lower center", ncols=2)
        figure.suptitle(printable(title))
    return figure


def _stack_decades(
    axes: Axes, middles: np.ndarray, labels: Mapping[int, str], counts: np.ndarray
) -> None:
    totals = counts.sum(1)
    shares, below = counts / np.maximum(totals, 1)[:, None], np.zeros(len(middles))
    for (sense, label), heights in zip(labels.items(), shares.T, strict=True):
        look: dict[str, Any] = {"color": sense_colour(sense), "label": _named(sense, label)}
        held = heights > 0
        axes.bar(middles[held], heights[held], 9, below[held], in_layout=False, **look)
        for middle, bottom, height in zip(middles, below, heights, strict=True):
            if height >= _LETTERED_FROM:
                _letter_at(axes, middle, bottom + height / 2, sense, 7)
        below = below + heights
    for middle, total in zip(middles, totals, strict=True):
        axes.text(middle, 1.02, str(total or ""), ha="center", size=6, color="#555555")
    axes.set(ylim=(0, 1), ylabel="Share of the uses\ncounted above each bar")
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def use_map(
    title: str, points: np.ndarray, groups: np.ndarray, names: Mapping[int, str], variance: float
) -> Figure:
    """`groups` gives each point's key in `names`; a negative one is grey."""
    with drawing(4 + _legend_height(names)) as figure:
        axes = figure.subplots()
        for group, name in names.items():
            marker = "x" if group < 0 else _MARKERS[group % len(_MARKERS)]
            x, y = points[groups == group].T
            look: dict[str, Any] = {"marker": marker, "alpha": 0.8, "linewidths": 0.7 * (group < 0)}
            axes.scatter(x, y, 16, color=sense_colour(group), label=_short(name), **look)
        axes.set(xticks=[], yticks=[], ylabel="Second principal component")
        axes.set_xlabel(f"First principal component (the two hold {variance:.0%} of the variance)")
        figure.legend(loc="outside lower center", ncols=2)
        figure.suptitle(printable(title))
    return figure


def shifts(title: str, headings: Sequence[str], rows: Sequence[ShiftRow]) -> Figure:
    """Sense shares in both eras, and `change` with its interval, filled where it changed."""
    with drawing(1 + 0.2 * len(rows)) as figure:
        *panels, scores = figure.subplots(1, 3, sharey=True)
        for y, row in enumerate(rows):
            for axes, shares in zip(panels, row.shares, strict=True):
                _stack_row(axes, y, shares)
            low, change, high = row.interval
            colour = ON_LIGHT[0] if row.changed else GREY
            if low is not None and high is not None:
                scores.plot([low, high], [y, y], color=colour, linewidth=1)
            if change is not None:
                scores.plot(
                    change, y, "o", color=colour, mfc=colour if row.changed else "white", ms=4
                )
        for axes, heading in zip(panels, headings, strict=True):
            axes.set(xlim=(0, 1), xticks=[0, 0.5, 1])
            axes.set_title(printable(heading), loc="left")
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        scores.set_title("change (● changed)", loc="left")
        panels[0].set_yticks(range(len(rows)), [_short(row.target, 28) for row in rows], size=8)
        panels[0].set_ylim(len(rows) - 0.4, -0.6)
        for axes in (*panels, scores):
            axes.tick_params(axis="y", length=0)
        scores.set_xlabel("with its 95% interval", size=8)
        figure.suptitle(printable(title))
    return figure


def _stack_row(axes: Axes, y: int, shares: Mapping[int, float]) -> None:
    left = 0.0
    for sense, share in shares.items():
        axes.add_artist(Rectangle((left, y - 0.39), share, 0.78, fc=sense_colour(sense)))
        if share >= _LETTERED_FROM:
            _letter_at(axes, left + share / 2, y, sense, 6.5)
        left += share


def _letter_at(axes: Axes, x: float, y: float, sense: int, size: float) -> None:
    """Inside a bar, so the layout need not measure it."""
    look: dict[str, Any] = {"ha": "center", "va": "center", "color": "white", "size": size}
    axes.text(x, y, letter(sense), in_layout=False, **look)


def _legend_height(names: Mapping[int, str]) -> float:
    return _LEGEND_ROW * ((len(names) + 1) // 2)


def _named(sense: int, label: str, most: int = 46) -> str:
    return _short(f"{letter(sense)}: {label}" if label else letter(sense), most)


def _short(text: str, most: int = 46) -> str:
    """Cut after a whole word, where there is one."""
    if len(text) > most:
        text = (text[:most].rpartition(" ")[0].rstrip(" ,·") or text[: most - 1]) + " …"
    return printable(text)
