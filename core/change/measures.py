"""How far two eras' uses of a word lie apart. Each needs at least one use in either era."""

import numpy as np
from numpy.typing import ArrayLike

from sensedrift.core.senses.geometry import unit


def apd(early: np.ndarray, late: np.ndarray) -> float:
    """Average pairwise cosine distance between the eras (Giulianelli et al. 2020)."""
    return max(0.0, 1 - float(unit(early).mean(0) @ unit(late).mean(0)))


def prt(early: np.ndarray, late: np.ndarray) -> float:
    """Cosine distance between the eras' prototypes, their mean vectors."""
    centres = unit(np.stack([era.mean(0, dtype=np.float32) for era in (early, late)]))
    return max(0.0, 1 - float(centres[0] @ centres[1]))


def jsd(early_counts: ArrayLike, late_counts: ArrayLike) -> float | None:
    """Jensen–Shannon distance, base 2, of two eras' counts by sense. None if an era is empty."""
    early, late = np.asarray(early_counts, float), np.asarray(late_counts, float)
    return float(jsd_rows(early, late)) if early.sum() and late.sum() else None


def jsd_of_senses(early: np.ndarray, late: np.ndarray) -> float | None:
    """`jsd` from each use's sense. Unassigned uses are left out."""
    size = max(early.max(initial=0), late.max(initial=0)) + 1
    return jsd(*(np.bincount(era[era >= 0], minlength=size) for era in (early, late)))


def jsd_rows(early: np.ndarray, late: np.ndarray) -> np.ndarray:
    """`jsd` of each pair of rows, none of them empty."""
    p, q = (counts / counts.sum(-1, keepdims=True) for counts in (early, late))
    return np.sqrt(np.clip(_entropy((p + q) / 2) - (_entropy(p) + _entropy(q)) / 2, 0, 1))


def _entropy(shares: np.ndarray) -> np.ndarray:
    return -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(-1)
