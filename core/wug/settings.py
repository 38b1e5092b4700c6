"""How graphs are to be clustered, and annotators checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from sensedrift.core.errors import SensedriftError

THRESHOLD = 2.5
PER_ERA = 25
"""Uses to annotate, as the WUG paper advises."""
PAIRS = 60
STRATEGY_NAMES = ("random", "balanced", "semeval", "unconnected", "guided")
MOST_EFFORT = 1000
QUICK_EFFORT = 0.1
"""For work that clusters thousands of graphs."""


@dataclass(frozen=True)
class GraphSettings:
    """Each field is an option of `sensedrift graph cluster`."""

    threshold: float = THRESHOLD
    rounds: tuple[int, ...] = ()
    exclude: tuple[str, ...] = ()
    effort: float = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "rounds", tuple(sorted(set(self.rounds))))
        object.__setattr__(self, "exclude", tuple(sorted(set(self.exclude))))
        if not 0 <= self.threshold <= 5:
            raise SensedriftError(
                "--threshold must be between 0 and 5.", "Judgments run from 1 to 4."
            )
        if not 0 <= self.effort <= MOST_EFFORT:
            raise SensedriftError(f"--effort must be between 0 and {MOST_EFFORT}.")

    def options(self) -> str:
        """Those that choose or weigh the judgments, as they were typed."""
        words = [f"--threshold {self.threshold:g}"] * (self.threshold != THRESHOLD)
        words += [f"--rounds {rounds_text(self.rounds)}"] * bool(self.rounds)
        return " ".join([*words, *(f"--exclude {name}" for name in self.exclude)])


@dataclass(frozen=True)
class Limits:
    """An annotator's least mean pairwise agreement, and greatest share of failed controls."""

    rho: float = 0.1
    alpha: float = 0.3
    failed: float = 0.5


def parse_rounds(text: str | Sequence[int] | None) -> tuple[int, ...]:
    """(1, 2, 3, 6) for `1-3,6`, or for those numbers."""
    if not isinstance(text, str):
        return tuple(text or ())
    rounds: list[int] = []
    for part in text.replace("–", "-").replace(" ", "").split(",") if text else ():
        first, _, last = part.partition("-")
        ends = [int(end) for end in (first, last or first) if end.isdecimal() and len(end) < 6]
        if len(ends) < 2 or ends[0] > ends[1]:
            raise SensedriftError(f"'{text}' names no rounds.", "Write them as 2, 1-4 or 1-3,6.")
        rounds += range(ends[0], ends[1] + 1)
    return tuple(rounds)


def rounds_text(rounds: Sequence[int]) -> str:
    """The reverse of `parse_rounds`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(rounds), lambda x: x[1] - x[0])]
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
