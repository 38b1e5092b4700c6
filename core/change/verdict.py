"""From the evidence to one word. Listings import this module, so it does without numpy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Verdict = Literal["changed", "varied", "stable", "too few uses"]

FALSE_DISCOVERY_RATE = 0.05
SMALLEST_SHIFT = 0.08
"""Style and topic move every word a little; a change of sense moves it further."""
SMALLEST_SHIFT_WITHIN_SENSES = 0.25
SMALLEST_JSD = 0.1
"""Below this, the eras have the same senses in much the same shares."""
SMALLEST_CONTROL_RANK = 0.75
FEWEST_USES = 8
FEWEST_UNITS = 4
"""With three authors in each era, no difference can reach p < .05."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """95% intervals (`low` and `high` are those of `change`), an effect size and its p-value.

    `uses` and `units` count the poorer era. All else is None if that has a single unit.
    """

    uses: int
    units: int
    low: float | None = None
    high: float | None = None
    p: float | None = None
    shift: float | None = None
    apd_low: float | None = None
    apd_high: float | None = None
    apd_p: float | None = None
    prt_low: float | None = None
    prt_high: float | None = None
    prt_p: float | None = None
    jsd_low: float | None = None
    jsd_high: float | None = None
    jsd_p: float | None = None


def corrected(ps: Sequence[float | None]) -> list[float | None]:
    """Benjamini and Hochberg's q-values. None stays None and does not count as a test."""
    tests = sorted((p, place) for place, p in enumerate(ps) if p is not None)
    qs: list[float | None] = [None] * len(ps)
    smallest = 1.0
    for rank, (p, place) in reversed(list(enumerate(tests, 1))):
        qs[place] = smallest = min(smallest, p * len(tests) / rank)
    return qs


def verdict(
    evidence: Evidence,
    q: float | None,
    senses: int,
    jsd: float | None,
    control_rank: float | None = None,
) -> Verdict:
    """`control_rank` is the share of control words with a smaller shift, if there are any."""
    if evidence.uses < FEWEST_USES or evidence.units < FEWEST_UNITS:
        return "too few uses"
    significant = q is not None and q < FALSE_DISCOVERY_RATE
    needed = SMALLEST_SHIFT if (jsd or 0) >= SMALLEST_JSD else SMALLEST_SHIFT_WITHIN_SENSES
    large = (evidence.shift or 0) >= needed
    if significant and large and (control_rank is None or control_rank >= SMALLEST_CONTROL_RANK):
        return "changed"
    return "varied" if senses > 1 else "stable"
