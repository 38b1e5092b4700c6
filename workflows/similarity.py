"""How alike a run finds two uses of a target."""

import numpy as np

from sensedrift.core.senses.geometry import unit
from sensedrift.core.senses.smoothing import denoised
from sensedrift.store.runs import Run


def comparable(run: Run, vectors: np.ndarray, new: np.ndarray | None = None) -> np.ndarray:
    """Rows whose products are the similarities on which the run's senses and `change` rest.

    They stand for a result's `vectors`, or for `new` ones. Joint k-means smooths nothing.
    """
    if run.settings.parts.ks:
        return unit(vectors if new is None else new)
    return denoised(vectors, new)
