"""An encoder that takes no time, to measure what is left when embedding is instant."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from unittest.mock import patch

import numpy as np

from sensedrift.core.span import Span
from sensedrift.core.vectors.views import View
from sensedrift.workflows import embedding

_WIDTH = 768


class _RandomEncoder:
    """Vectors of BERT's width, around three senses."""

    precision = "fp32"

    def __init__(self) -> None:
        self._random = np.random.default_rng(0)
        self._senses = 1.5 * self._random.standard_normal((3, _WIDTH), np.float32)

    def embed(self, spans: Sequence[Span], *views: View) -> np.ndarray:
        noise = self._random.standard_normal((len(spans), len(views) * _WIDTH), np.float32)
        return noise + np.tile(self._senses[[span.start % 3 for span in spans]], len(views))


@contextmanager
def instant_embedding() -> Iterator[None]:
    encoder = _RandomEncoder()
    with patch.object(embedding, "_encoder", lambda *_: encoder):
        yield
