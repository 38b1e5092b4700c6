"""Figures for publication. Matplotlib is imported only when one is drawn."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from textwrap import shorten
from typing import Any

import numpy as np
lazy from matplotlib.figure import Figure

from sensedrift.core.errors import SensedriftError
from sensedrift.core.export.files import Where
from sensedrift.core.senses.letters import letter
from sensedrift.store.database import Store
from sensedrift.workflows import explain
from sensedrift.workflows.selection import MIXED, not_run, select, warnings
from sensedrift.workflows.senses import TargetSenses, target_senses
from sensedrift.workflows.shifts import Shifts, shifts
from sensedrift.workflows.timeline import PER_MILLION, Timeline, decade_tokens
lazy from sensedrift.core.export import plots
lazy from sensedrift.core.export.figures import save
lazy from sensedrift.workflows.wug.picture import graph_figure

# Kind -> "module:function" in this package. It gets the store, a target, dataset, run and eras.
KINDS = {
    "bars": "figures:bars",
    "timeline": "figures:timeline",
    "map": "figures:sense_map",
    "era-map": "figures:era_map",
    "graph": "figures:graph",
    "silhouettes": "paper.clusters:curve",
    "shifts": "figures:all_shifts",
}
_OF_ALL_TARGETS, _OF_A_RUN = ("shifts",), ("silhouettes",)
_LONGEST_LABEL = 43
_MOST_ROWS = 45
"""As many as fit a page."""


def figure(
    store: Store,
    kind: str,
    target: str | None = None,
    *,
    dataset: str | None = None,
    run: int | None = None,
    eras: Sequence[str] | None = None,
) -> Figure:
    """A matplotlib figure of one of the `KINDS`. Shifts and silhouettes need no target."""
    if kind not in KINDS:
        raise SensedriftError(f"There is no figure '{kind}'.", f"Use one of: {', '.join(KINDS)}.")
    if kind not in _OF_A_RUN and (target is None) != (kind in _OF_ALL_TARGETS):
        wanted = "a target" if target is None else "no target: it shows them all"
        raise SensedriftError(f"The figure '{kind}' takes {wanted}.")
    module, _, function = KINDS[kind].partition(":")
    draw = getattr(import_module(f"sensedrift.workflows.{module}"), function)
    drawn = draw(store, target, dataset=dataset, run=run, eras=eras)
    if target is not None and kind != "graph":
        with store.read() as db:
            chosen = select(db, target, dataset, run)
            if warnings(db, chosen.run, chosen.target):
                drawn.text(1, 1, "out of date", ha="right", va="top", size=8, style="italic")
    return drawn


def export_figure(
    store: Store,
    /,
    path: Where,
    kind: str,
    target: str | None = None,
    *,
    overwrite: bool = False,
    **where: Any,
) -> Path:
    """Write a `figure` as SVG, PDF or PNG, by the name's ending."""
    return save(figure(store, kind, target, **where), path, overwrite=overwrite)


def bars(store: Store, target: str, **where: Any) -> Figure:
    found = target_senses(store, target, **where)
    if not found.senses:
        raise not_run(found.target)
    if not (places := _era_places(found, where["eras"])):
        raise SensedriftError("Era bars need eras.", "Set them with `sensedrift eras set`.")
    headings = [f"{found.eras[place].label}\n{found.basis(place)}" for place in places]
    shares = [[sense.shares[place] for place in places] for sense in found.senses]
    return plots.era_bars(found.target.name, _labels(found), headings, shares)


def timeline(store: Store, target: str, **where: Any) -> Figure:
    found = target_senses(store, target, **where)
    line, labels = Timeline.of(found.uses), _labels(found)
    if not len(line.decades):
        raise SensedriftError(f"No use of '{found.target.name}' has a date.", "Draw its bars.")
    rates, unit = line.rates(decade_tokens(store, where["dataset"]))
    frequency = np.where((rates > 0) | (unit == PER_MILLION), rates, np.nan), unit
    named = {sense: labels[sense] for sense in line.senses}
    title = found.target.name
    return plots.timeline(title, line.decades, frequency, named, line.counts, found.eras)


def sense_map(store: Store, target: str, by_era: bool = False, **where: Any) -> Figure:
    found = target_senses(store, target, **where)
    placed = explain.use_map(store, target, dataset=where["dataset"], run=where["run"])
    if by_era:
        names = {place: found.eras[place].label for place in _era_places(found, where["eras"])}
        groups = np.where(np.isin(placed.era, [*names]), placed.era, -1)
        names[-1] = "other eras" if where["eras"] else "no era"
    else:
        groups, names = (
            placed.sense,
            {n: f"{letter(n)}: {text}" for n, text in _labels(found).items()},
        )
    names = {group: name for group, name in names.items() if group in groups}
    points = np.column_stack([placed.x, placed.y])
    return plots.use_map(found.target.name, points, groups, names, placed.variance)


def era_map(store: Store, target: str, **where: Any) -> Figure:
    return sense_map(store, target, by_era=True, **where)


def graph(store: Store, target: str, **where: Any) -> Figure:
    if where["run"] is not None or where["eras"]:
        raise SensedriftError("The graph shows all judgments.", "Leave out --run and --eras.")
    return graph_figure(store, target, dataset=where["dataset"])


def all_shifts(store: Store, target: None, **where: Any) -> Figure:
    return shifts_of(shifts(store, **where))


def shifts_of(found: Shifts) -> Figure:
    rows = [
        plots.ShiftRow(
            row.scores.target,
            (row.shares(False), row.shares(True)),
            (row.scores.low, row.scores.change, row.scores.high),
            row.verdict == "changed",
            row.verdict if row.verdict in ("out of date", "too few uses") else None,
        )
        for row in found.rows[:_MOST_ROWS]
    ]
    cut = f": the first {len(rows)} of {len(found.rows):,} targets" * (len(rows) < len(found.rows))
    cut += " (from different models or recipes)" * (MIXED in found.notes)
    return plots.shifts(f"Sense shares and change{cut}", [era.label for era in found.pair], rows)


def _era_places(found: TargetSenses, asked: Sequence[str] | None) -> list[int]:
    """Of the two eras that were asked for, or of all."""
    return [*map(found.eras.index, found.pair if asked and found.pair else found.eras)]


def _labels(found: TargetSenses) -> dict[int, str]:
    """An automatic label only hints at its sense, so it may be cut. A given name is not."""
    return {
        sense.number: sense.name
        or shorten(sense.label, _LONGEST_LABEL, placeholder="").rstrip(" ,·")
        for sense in found.senses
    }
