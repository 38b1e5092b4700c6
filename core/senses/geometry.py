"""Small operations on rows of vectors."""

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows of length one, in float32. A row of zeros stays as it is."""
    vectors = np.asarray(vectors, np.float32)
    return vectors / np.maximum(np.sqrt(np.vecdot(vectors, vectors))[..., None], 1e-12)


def membership(labels: np.ndarray, count: int) -> np.ndarray:
    """`count` rows that mark each label's uses, so that a product with it sums by label."""
    return (np.arange(count)[:, None] == labels).astype(np.float32)
