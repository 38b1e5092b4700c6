"""Statistics in the columns of the published data sets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

import numpy as np

from sensedrift.core.wug.agreement import (
    Overlap,
    agreement,
    rating_shares,
    weighted,
    with_the_others,
)
from sensedrift.core.wug.arrays import Floats, mean
from sensedrift.core.wug.formats.writing import Cells, Files, tsv
from sensedrift.core.wug.graph import Graph
from sensedrift.core.wug.records import Origin
from sensedrift.core.wug.statistics import Change, Fit

_STATS = [field.name for field in fields(Fit)]
_STATS += ["judgments_per_edge", "edgeshares", "nodes", "judgments_total"]
_GROUPINGS = [*(field.name for field in fields(Change)), "EARLIER", "LATER", "COMPARE"]


def stats_files(
    by_eras: Mapping[tuple[str, str] | None, Sequence[Cells]], graphs: Sequence[Graph]
) -> Files:
    """`by_eras` has the words' statistics for each pair of eras, or for None if there is none."""
    first = next(iter(by_eras.values()))
    yield "stats/opt/stats.csv", tsv((_cells(row, _STATS) for row in first), ["lemma", *_STATS])
    groupings = (
        {"grouping": "_".join(pair)} | _cells(row, _GROUPINGS)
        for pair, rows in by_eras.items()
        if pair
        for row in rows
    )
    yield "stats/opt/stats_groupings.csv", tsv(groupings, ["lemma", "grouping", *_GROUPINGS])
    judged = [graph for graph in graphs if len(graph.judgments)]
    sets = [("full", judged), *((graph.name, [graph]) for graph in judged)] if judged else []
    chance = rating_shares(judged)
    rows = [{"data": name} | dict(_agreement(some, chance)) for name, some in sets]
    columns = list(rows[0]) if rows else ["data"]
    zeros = {name: 0 for name in columns if name.startswith(("overlap_", "judgments_"))}
    yield "stats/stats_agreement.csv", tsv((zeros | row for row in rows), columns)


def _cells(row: Cells, columns: Sequence[str]) -> dict[str, Any]:
    origin = Origin(*row["clusters"].split(":", 1))
    mark = {} if origin.human else {"source": origin.kind}
    return {"lemma": row["target"]} | {name: row[name] for name in columns} | mark


def _agreement(graphs: Sequence[Graph], chance: Floats) -> Iterator[tuple[str, Any]]:
    """kri2 is α with the whole data set's shares of the ratings as its chance."""
    found, by_chance = agreement(graphs), agreement(graphs, chance)
    values = np.concatenate([graph.ratings.value for graph in graphs])
    both = [*found.overlaps, *with_the_others(graphs)]
    yield "avg_judgment_no", len(values) / sum(len(graph.judged) for graph in graphs)
    yield "kri_full", found.alpha
    yield from _each("kri", both, "alpha")
    yield "kri2_full", by_chance.alpha
    yield from _each("kri2", by_chance.overlaps, "alpha")
    for prefix, measure in (("spr", "rho"), ("ham", "identical")):
        known = [v for _, v in _each(prefix, found.overlaps, measure) if v is not None]
        yield f"{prefix}_mean_weighted", weighted(found.overlaps, measure)
        yield f"{prefix}_mean", mean(np.array(known))
        yield from _each(prefix, both, measure)
    yield from _each("overlap", found.overlaps, "size")
    names = np.concatenate([graph.ratings.annotator for graph in graphs])[values % 1 == 0]
    for name, count in zip(*np.unique(names, return_counts=True), strict=True):
        yield f"judgments_{name}", count
    yield "judgments_total", sum(len(graph.judgments) for graph in graphs)
    for value in (1.0, 2.0, 3.0, 4.0, 0.0):
        yield f"judgment_{value}", np.count_nonzero(values == value)


def _each(prefix: str, overlaps: Sequence[Overlap], measure: str) -> list[tuple[str, Any]]:
    return [(f"{prefix}_{pair.one},{pair.other}", getattr(pair, measure)) for pair in overlaps]
