"""Resampling units (authors, else documents) and never single uses."""

import math
from dataclasses import dataclass

import numpy as np

from sensedrift.core.senses.geometry import membership

PERMUTATIONS = 1_999
RESAMPLES = 1_000
# Beyond this many, units are resampled in random bundles, which bounds time and memory.
_MOST_BLOCKS = 200
_FEWEST_BUNDLES = 20
# Rounding must not break the tie of a deal with itself or with its mirror image.
_ROUNDING = 1e-5

Eras = tuple[np.ndarray, np.ndarray]
"""For the early and the late era, a row for each trial that counts each block."""


@dataclass(frozen=True)
class Blocks:
    """`members` has a row that marks each block's uses. The first `split` rows are early.

    `voices` weighs the same uses so that each unit counts once. Tests need that: weighted by uses,
    one prolific author stands out further in an era of short documents than in a random deal.
    Blocks must also be alike in size to be dealt. So beside an era that is too small to be
    bundled, `tested` has the voices of only as many units of each bundle.
    """

    members: np.ndarray
    voices: np.ndarray
    tested: np.ndarray
    split: int

    @classmethod
    def of(cls, early: np.ndarray, late: np.ndarray, random: np.random.Generator) -> "Blocks":
        """From each use's unit. One that writes in both eras is a block in each."""
        eras = [np.unique(units, return_inverse=True)[1] for units in (early, late)]
        counts = [int(era.max()) + 1 for era in eras]
        bundle = math.ceil(sum(counts) / _MOST_BLOCKS)
        sizes = [max(1, min(bundle, count // _FEWEST_BUNDLES)) for count in counts]
        blocks, heard, first = [], [], 0
        for era, count, size in zip(eras, counts, sizes, strict=True):
            turn, block = np.divmod(random.permutation(count)[era], count // size)
            blocks.append(first + block)
            heard.append((size == min(sizes)) | (turn < min(sizes)))
            first += count // size
        members = membership(np.concatenate(blocks), first)
        voices = members / np.concatenate([np.bincount(era)[era] for era in eras], dtype=np.float32)
        tested = voices if sizes[0] == sizes[1] else voices * np.concatenate(heard)
        return cls(members, voices, tested, counts[0] // sizes[0])

    def deals(self, random: np.random.Generator) -> Eras:
        """The eras as they are, and then the blocks dealt to them at random."""
        actual = np.arange(len(self.members)) < self.split
        early = np.tile(actual.astype(np.float32), (PERMUTATIONS + 1, 1))
        random.permuted(early[1:], axis=1, out=early[1:])
        return early, 1 - early

    def draws(self, random: np.random.Generator) -> Eras:
        """Each era's blocks drawn with replacement."""
        count = len(self.members)
        offsets = np.arange(RESAMPLES)[:, None] * count

        def tally(first: int, last: int) -> np.ndarray:
            picks = random.integers(first, last, (RESAMPLES, last - first)) + offsets
            drawn = np.bincount(picks.ravel(), minlength=RESAMPLES * count)
            return drawn.reshape(RESAMPLES, count).astype(np.float32)

        return tally(0, self.split), tally(self.split, count)


def p_value(dealt: np.ndarray) -> float:
    """From a score for each of `Blocks.deals`."""
    return float((dealt >= dealt[0] - _ROUNDING).mean())


def interval(observed: float, drawn: np.ndarray, most: float) -> tuple[float, float]:
    """95% of the resampled scores, centred on the score, since resampling inflates distances."""
    low, middle, high = np.quantile(drawn, [0.025, 0.5, 0.975]).tolist()
    return max(0.0, observed + low - middle), min(most, observed + high - middle)
