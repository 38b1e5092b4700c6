"""The outcomes of a study on many words, summed up step by step."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from sensedrift.core.change.measures import jsd
from sensedrift.core.evaluation.measures import spearman
from sensedrift.core.table import Table
from sensedrift.core.wug.arrays import mean_of_known

LOW_ENTROPY, HIGH_ENTROPY = 0.2, 0.8


@dataclass(frozen=True)
class Outcome:
    """One clustering beside the reference clustering of the same word."""

    target: str
    step: float
    repeat: int
    edges: int
    """That the step brought or disturbed."""
    ari: float | None
    graded: float | None
    binary: int | None
    reference_graded: float | None
    reference_binary: int | None
    entropy: float | None
    """Of the reference."""


@dataclass(frozen=True)
class Panel:
    """Columns of a study's table that are drawn together against its first column."""

    label: str
    columns: Sequence[str]
    band: tuple[str, str] | None = None


_ARI = Panel("ARI", ("ari_median", "ari_mean"), ("ari_q1", "ari_q3"))
LEGENDS = {
    "round": "rounds of annotation",
    "noise_percent": "% of edges with a random judgment",
    "edges_percent": "% of edges",
    "ari_median": "median",
    "ari_mean": "mean",
    "binary_accuracy": "accuracy, binary",
    "spearman": "Spearman, graded",
    "error": "all words",
    "error_low": "low entropy",
    "error_high": "high entropy",
}
PANELS = {
    "validity": (_ARI, Panel("change scores", ("binary_accuracy", "spearman"))),
    "robustness": (_ARI, Panel("change scores", ("binary_accuracy", "spearman"))),
    "replicability": (Panel("Jensen–Shannon distance", ("jsd",)),),
    "convergence": (Panel("error of graded change", ("error", "error_low", "error_high")),),
}


def replicability(one: Sequence[int], other: Sequence[int]) -> float | None:
    """§6.3, from two lists of cluster sizes, largest first. The longer is cut to the shorter."""
    shared = min(len(one), len(other))
    return jsd(one[:shared], other[:shared])


def summary(study: str, outcomes: Sequence[Outcome], gold: str | None = None) -> Table:
    steps = _grouped(outcomes, lambda outcome: outcome.step)
    words = {outcome.target: outcome for outcome in outcomes}.values()
    notes = [f"Words: {len(words)}."]
    if study == "convergence":
        rows = [{"edges_percent": round(100 * s)} | _errors(some) for s, some in steps.items()]
        notes.append(
            f"Mean absolute error. Low entropy (≤ {LOW_ENTROPY} bits): {sum(map(_low, words))} "
            f"words; high (≥ {HIGH_ENTROPY}): {sum(map(_high, words))}."
        )
        title = "Convergence of graded change"
    elif study == "robustness":
        rows = [{"noise_percent": round(100 * s)} | _matches(some) for s, some in steps.items()]
        notes.append("`edges` got one random judgment more. With none, only the seed differs.")
        title = "Robustness to random judgments"
    else:
        rows = [{"round": int(step)} | _matches(some) for step, some in steps.items()]
        title = f"Validity of each round against {gold or 'the last'}"
    return Table(title, list(rows[0]), [list(row.values()) for row in rows], notes)


def _matches(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    aris = [outcome.ari for outcome in outcomes if outcome.ari is not None]
    q1, median, q3 = np.percentile(aris, [25, 50, 75]) if aris else (None, None, None)
    scored = [o for o in outcomes if o.graded is not None and o.reference_graded is not None]
    repeats = _grouped(scored, lambda outcome: outcome.repeat).values()
    return {
        "edges": fmean(outcome.edges for outcome in outcomes),
        "ari_median": median,
        "ari_mean": mean_of_known(aris),
        "ari_q1": q1,
        "ari_q3": q3,
        "binary_accuracy": mean_of_known(o.binary == o.reference_binary for o in scored),
        "spearman": mean_of_known(map(_spearman, repeats)),
    }


def _spearman(outcomes: Sequence[Outcome]) -> float | None:
    return spearman([o.graded for o in outcomes], [o.reference_graded for o in outcomes]).rho


def _errors(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    def error(some: Iterable[Outcome]) -> float | None:
        pairs = ((outcome.graded, outcome.reference_graded) for outcome in some)
        return mean_of_known(abs(a - b) for a, b in pairs if a is not None and b is not None)

    return {
        "edges": fmean(outcome.edges for outcome in outcomes),
        "error": error(outcomes),
        "error_low": error(filter(_low, outcomes)),
        "error_high": error(filter(_high, outcomes)),
    }


def _low(outcome: Outcome) -> bool:
    return outcome.entropy is not None and outcome.entropy <= LOW_ENTROPY


def _high(outcome: Outcome) -> bool:
    return outcome.entropy is not None and outcome.entropy >= HIGH_ENTROPY


def _grouped[K: Hashable](
    outcomes: Iterable[Outcome], key: Callable[[Outcome], K]
) -> dict[K, list[Outcome]]:
    groups: dict[K, list[Outcome]] = {}
    for outcome in outcomes:
        groups.setdefault(key(outcome), []).append(outcome)
    return groups
