"""Era bars, timeline, map and overview. Each reads in greyscale too, by letter or marker."""

import textwrap
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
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
_LINE = 0.15
"""Inches for a line of a label."""
_PANELS_IN_A_ROW = 3
_LETTERS_ALONG_AN_AXIS = 80
_HATCHES = (None, "//////", "......", "xxxxxx")
"""One for each time that the colours come round."""
_LETTERED_FROM = 0.1


@dataclass(frozen=True)
class ShiftRow:
    """`interval` is the low end, the score and the high end."""

    target: str
    shares: tuple[Mapping[int, float], Mapping[int, float]]
    interval: tuple[float | None, float | None, float | None]
    changed: bool
    caveat: str | None = None


def era_bars(
    title: str,
    labels: Mapping[int, str],
    headings: Sequence[str],
    shares: Sequence[Sequence[float | None]],
) -> Figure:
    """`labels` by sense; `shares` has a row for each sense and a column for each heading."""
    names = [_wrapped(_named(*item), 34) for item in labels.items()]
    columns = 2 if len(headings) == 4 else min(len(headings), _PANELS_IN_A_ROW)
    rows = -(-len(headings) // columns)
    headings = [_wrapped(heading, 54 // columns) for heading in headings]
    height = 0.4 + _LINE * (_lines(headings) + max(2, _lines(names) + 0.4) * len(names))
    with drawing(0.3 + rows * height) as figure:
        grid = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
        panels = grid[: len(headings)]
        for spare in grid[len(headings) :]:
            spare.remove()
        for era, (axes, heading) in enumerate(zip(panels, headings, strict=True)):
            widths = [row[era] for row in shares]
            colours = [*map(sense_colour, labels)]
            bars = axes.barh(range(len(labels)), [w or 0 for w in widths], 0.7, color=colours)
            axes.bar_label(
                bars, ["" if w is None else f"{w:.0%}" for w in widths], padding=2, size=8
            )
            axes.set_title(heading, loc="left")
            axes.set(xlim=(0, 1.18), xticks=[0, 0.5, 1])
            axes.xaxis.set_major_formatter(PercentFormatter(1))
            axes.spines["bottom"].set_bounds(0, 1)
            axes.tick_params(axis="y", length=0, labelsize=8)
        panels[0].set_yticks(range(len(labels)), names)
        panels[0].invert_yaxis()
        figure.suptitle(_wrapped(title, 72))
    return figure


def timeline(
    title: str,
    decades: np.ndarray,
    frequency: tuple[np.ndarray, str],
    labels: Mapping[int, str],
    counts: np.ndarray,
    eras: Sequence[Era],
) -> Figure:
    """`counts` has a row for each decade and a column for each sense in `labels`.

    The frequency is NaN in a decade with no text.
    """
    names = {sense: _wrapped(_named(sense, label)) for sense, label in labels.items()}
    with drawing(3.3 + _legend_height(names) if labels else 2) as figure:
        ratios = [1, 2] if labels else [1]
        top, *rest = figure.subplots(len(ratios), sharex=True, height_ratios=ratios, squeeze=False)[
            :, 0
        ]
        top.bar(decades + 5, frequency[0], 9, color="#555555")
        for decade in decades[frequency[0] == 0]:
            top.text(decade + 5, 0, "0", ha="center", va="bottom", size=6, color="#555555")
        top.set_ylabel(f"Frequency\n{frequency[1]}")
        _mark_eras(top, eras, decades[0], decades[-1] + 10)
        top.set_xlim(decades[0] - 1, decades[-1] + 11)
        for axes in rest:
            _stack_decades(axes, decades + 5, names, counts)
            figure.legend(loc="outside lower center", ncols=2)
        figure.suptitle(_wrapped(title, 72))
    return figure


def _mark_eras(axes: Axes, eras: Sequence[Era], start: int, stop: int) -> None:
    """A name goes on the lowest line that has room for it."""
    taken: list[float] = []
    for era in eras:
        first, last = max(era.first_year or stop, start), min((era.last_year or 0) + 1, stop)
        if first >= last:
            continue
        axes.axvspan(first, last, facecolor="#eeeeee", edgecolor="white", zorder=0, linewidth=1.5)
        name = _wrapped(era.name, 30, most_lines=1)
        width = (len(name) + 1) * (stop - start) / _LETTERS_ALONG_AN_AXIS
        left = min(first, stop - width)
        line = next((n for n, end in enumerate(taken) if end <= left), len(taken))
        taken[line : line + 1] = [left + width]
        place: dict[str, Any] = {"xytext": (0, 3 + 10 * line), "textcoords": "offset points"}
        axes.annotate(name, (left, 1), xycoords=("data", "axes fraction"), size=8, **place)


def _stack_decades(
    axes: Axes, middles: np.ndarray, names: Mapping[int, str], counts: np.ndarray
) -> None:
    totals = counts.sum(1)
    shares, below = counts / np.maximum(totals, 1)[:, None], np.zeros(len(middles))
    for (sense, name), heights in zip(names.items(), shares.T, strict=True):
        look: dict[str, Any] = {"label": name, **_stacked(sense)}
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
    names = {group: _wrapped(name) for group, name in names.items()}
    with drawing(4 + _legend_height(names)) as figure:
        axes = figure.subplots()
        for group, name in names.items():
            # Each time that the colours come round again, they meet other markers.
            marker = (
                "x" if group < 0 else _MARKERS[(group + group // len(ON_LIGHT)) % len(_MARKERS)]
            )
            x, y = points[groups == group].T
            look: dict[str, Any] = {"marker": marker, "alpha": 0.8, "linewidths": 0.7 * (group < 0)}
            axes.scatter(x, y, 16, color=sense_colour(group), label=name, **look)
        axes.set(xticks=[], yticks=[], ylabel="Second principal component")
        axes.set_xlabel(f"First principal component (the two hold {variance:.0%} of the variance)")
        figure.legend(loc="outside lower center", ncols=2)
        figure.suptitle(_wrapped(title, 72))
    return figure


def shifts(title: str, headings: Sequence[str], rows: Sequence[ShiftRow]) -> Figure:
    """Sense shares in both eras, and `change` with its interval, filled where it changed."""
    with drawing(1.2 + 0.2 * len(rows)) as figure:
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
            axes.set_title(_wrapped(heading, 18), loc="left")
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        scores.update_datalim([(0, 0)])
        scores.autoscale(axis="x")
        scores.set_title("change\n(● changed)", loc="left")
        names = [_wrapped(r.target, 28, 1) + f" ({r.caveat})" * bool(r.caveat) for r in rows]
        panels[0].set_yticks(range(len(rows)), names, size=8)
        panels[0].set_ylim(len(rows) - 0.4, -0.6)
        for axes in (*panels, scores):
            axes.tick_params(axis="y", length=0)
        scores.set_xlabel("with its 95% interval", size=8)
        figure.suptitle(_wrapped(title, 72))
    return figure


def _stack_row(axes: Axes, y: int, shares: Mapping[int, float]) -> None:
    left = 0.0
    for sense, share in shares.items():
        axes.add_artist(Rectangle((left, y - 0.39), share, 0.78, **_stacked(sense)))
        if share >= _LETTERED_FROM:
            _letter_at(axes, left + share / 2, y, sense, 6.5)
        left += share


def _stacked(sense: int) -> dict[str, Any]:
    hatch = _HATCHES[max(sense, 0) // len(ON_LIGHT) % len(_HATCHES)]
    seam = {"edgecolor": "white", "linewidth": 0.4}
    return {"facecolor": sense_colour(sense), "hatch": hatch, "hatch_linewidth": 0.3, **seam}


def _letter_at(axes: Axes, x: float, y: float, sense: int, size: float) -> None:
    """Inside a bar, so the layout need not measure it."""
    look: dict[str, Any] = {"ha": "center", "va": "center", "color": "white", "size": size}
    if sense >= len(ON_LIGHT):  # on hatching
        look["bbox"] = {"facecolor": sense_colour(sense), "linewidth": 0, "pad": 1}
    axes.text(x, y, letter(sense), in_layout=False, **look)


def _legend_height(names: Mapping[int, str]) -> float:
    """Of two columns."""
    return (_LINE * sum(_lines([name]) for name in names.values()) + _LINE) * 0.6


def _lines(texts: Iterable[str]) -> int:
    return max(text.count("\n") + 1 for text in texts)


def _named(sense: int, label: str) -> str:
    return f"{letter(sense)}: {label}" if label else letter(sense)


def _wrapped(text: str, width: int = 46, most_lines: int = 4) -> str:
    """The font has no small e above a vowel, so that becomes the umlaut which it stands for."""
    text = unicodedata.normalize("NFC", text.replace("\u0364", "\u0308"))
    lines = [line for part in text.split("\n") for line in textwrap.wrap(printable(part), width)]
    return "\n".join(lines[:most_lines]) + " …" * (len(lines) > most_lines)
