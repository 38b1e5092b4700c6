"""What a recipe is given, and what it must offer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from sensedrift.core.progress import Progress
from sensedrift.core.records import Target, Use
from sensedrift.core.vectors.models import Model
from sensedrift.store.database import Store
from sensedrift.store.results import Result
from sensedrift.store.runs import Run

Groups = Sequence[tuple[Target, Sequence[Use]]]
"""Targets, each with some of its uses."""


@dataclass(frozen=True)
class Context:
    store: Store
    run: Run
    model: Model
    progress: Progress


@dataclass(frozen=True)
class Placed:
    """Uses in a run's space: a row of `vectors` for each.

    `keys` are the cached embeddings that went into them. `substitutes` gives, for some rows, the
    words that the model would put in their place; it costs more than all else but embedding.
    """

    uses: Sequence[Use]
    vectors: np.ndarray
    keys: Sequence[int]
    substitutes: Callable[[Sequence[int]], Sequence[Sequence[str]]] | None = None


class Recipe(Protocol):
    def results(
        self, targets: Sequence[Target], fingerprints: Mapping[int, int]
    ) -> Iterator[Sequence[Result]]:
        """Each batch is stored at once. A resumed run passes only the targets that it lacks."""

    def place(self, groups: Groups) -> list[Placed]:
        """For each group, vectors comparable with those of the run's results."""

    def assign(self, new: np.ndarray, vectors: np.ndarray, senses: np.ndarray) -> np.ndarray:
        """The senses of `new` vectors, given a result's."""
