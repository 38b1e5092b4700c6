"""What the benchmarks share: the data folder, a stopwatch and the ratio that they report."""

import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path


class NoData(SystemExit):
    """Ends a single benchmark with its reason; `make bench` catches it and goes on."""


@dataclass(frozen=True)
class Ratio:
    """The same work done by a baseline and by sensedrift, in the same run."""

    work: str
    baseline: str
    baseline_seconds: float
    seconds: float

    @property
    def speedup(self) -> float:
        return self.baseline_seconds / self.seconds


def data(relative: str) -> Path:
    folder = os.environ.get("SENSEDRIFT_TEST_DATA")
    if not folder or not (Path(folder) / relative).exists():
        raise NoData(f"Skipped: SENSEDRIFT_TEST_DATA does not name a folder with {relative}.")
    return Path(folder) / relative


def timed[T](work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def report(ratios: Iterable[Ratio]) -> None:
    print("| Work | Baseline | Baseline, s | sensedrift, s | Ratio |\n|---|---|--:|--:|--:|")
    for r in ratios:
        print(
            f"| {r.work} | {r.baseline} | {r.baseline_seconds:.3g} | {r.seconds:.3g} "
            f"| {r.speedup:.1f}× |"
        )
