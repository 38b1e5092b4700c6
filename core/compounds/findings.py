"""What `discover` says about a compound."""

from collections.abc import Sequence
from dataclasses import dataclass

from sensedrift.core.compounds import measures
from sensedrift.core.compounds.families import Compound
from sensedrift.core.corpus.spelling import SPELLINGS


@dataclass(frozen=True)
class Found:
    """Change and shift are from the first era to the last."""

    compound: Compound
    per_era: tuple[int, ...]
    association: float
    frequency_change: float | None
    spelling_shift: float | None
    spelling: str


def measured(
    compound: Compound, uses: Sequence[list[int]], tokens: Sequence[int], parts: Sequence[int]
) -> Found:
    """`uses` are by era and spelling. `parts` count the modifier and the head as single words."""
    per_era = tuple(map(sum, uses))
    total, closed = sum(per_era), sum(era[SPELLINGS.index("closed")] for era in uses)
    first, last = (SPELLINGS[era.index(max(era))] for era in (uses[0], uses[-1]))
    return Found(
        compound.as_written(closed / total),
        per_era,
        measures.log_dice(total, *(max(total, part + closed) for part in parts)),
        measures.log_ratio(per_era[0], tokens[0], per_era[-1], tokens[-1]),
        measures.spelling_shift(uses[0], uses[-1]),
        first if first == last else f"{first} → {last}",
    )
