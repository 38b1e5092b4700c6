"""Vectors for uses, on whatever device there is."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import torch

from sensedrift.core.errors import SensedriftError
from sensedrift.core.span import Span
from sensedrift.core.vectors import devices
from sensedrift.core.vectors.models import Model, locate
from sensedrift.core.vectors.network import Network
from sensedrift.core.vectors.pieces import Cutter, Pieces
from sensedrift.core.vectors.views import Reading, View

# Pieces in a batch: on a CPU, what keeps a core's work in its caches; on a card, what fills it.
_BUDGETS = {"cpu": 768, "mps": 8_192, "cuda": 98_304}
_SMALLEST_WORTHWHILE_BATCH = 128
_CHUNK = 2_048


class Encoder:
    """A model, ready on a device. `device` and `precision` say what `auto` turned out to mean."""

    def __init__(
        self, model: Model | str | Path, device: str = "auto", precision: str = "auto"
    ) -> None:
        self.model = model if isinstance(model, Model) else locate(model)
        self.device = devices.pick_device(device)
        self.precision = devices.pick_precision(self.device, precision)
        self._cutter = Cutter(self.model)
        self._network = Network(self.model, self.device, devices.DTYPES[self.precision])
        self._budget = _BUDGETS[torch.device(self.device).type]

    def embed(self, spans: Sequence[Span], *views: View) -> np.ndarray:
        """One float32 row for each span, with the views of one `Reading` side by side.

        Beyond rounding, no row depends on the other spans.
        """
        for view in views:
            self._check(view)
        try:
            self._network.load(max(max(view.layers) for view in views))
            vectors = self._vectors(spans, views)
            finite = bool(vectors.isfinite().all())
        except (RuntimeError, MemoryError) as error:
            if not devices.is_out_of_memory(error):
                raise
            raise SensedriftError(
                f"There is too little memory on {self.device} for {self.model.name}, even for "
                "one sentence at a time.",
                "Close other programs, or choose another --device or a smaller --model.",
            ) from error
        if not finite:
            raise SensedriftError(
                f"{self.model.name} gave vectors that are not numbers in {self.precision}.",
                "Try the precision fp32; if that fails too, the model's weights are damaged.",
            )
        return vectors.cpu().numpy()

    def _vectors(self, spans: Sequence[Span], views: Reading) -> torch.Tensor:
        """Nothing here waits for a card, and later chunks are cut while it works."""
        width = len(views) * self._network.architecture.width
        vectors = torch.empty(len(spans), width, device=self.device)
        starts, view = range(0, len(spans), _CHUNK), views[0]
        ahead = ThreadPoolExecutor(1)
        try:
            chunks = ahead.map(lambda at: self._cutter.cut(spans[at : at + _CHUNK], view), starts)
            for start, pieces in zip(starts, chunks, strict=True):
                rows = self._batches(pieces.lengths)
                batches = [pieces[batch] for batch in rows]
                pooled = devices.spread(partial(self._pool, views=views), batches, self.device)
                [places] = devices.send(vectors.device, start + np.concatenate(rows))
                vectors[places] = torch.cat(pooled)
        finally:
            ahead.shutdown(cancel_futures=True)
        return vectors

    def _check(self, view: View) -> None:
        if not view.layers or not 0 <= min(view.layers) <= max(view.layers) <= self.model.layers:
            raise SensedriftError(
                f"Layers {', '.join(map(str, view.layers))} were asked for, but "
                f"{self.model.name} has layers 1–{self.model.layers}.",
                "Choose other layers or a deeper model.",
            )

    def _batches(self, lengths: np.ndarray) -> list[np.ndarray]:
        """Rows by falling length, in batches of even size that leave no core idle at the end."""
        order = np.argsort(-lengths, kind="stable")
        total, lanes = int(lengths.sum()), devices.lanes(self.device)
        count = lanes * math.ceil(total / self._budget / lanes)
        size = max(total / count, min(_SMALLEST_WORTHWHILE_BATCH, self._budget))
        numbers = (lengths[order].cumsum() - 1) // size
        return np.split(order, np.flatnonzero(np.diff(numbers)) + 1)

    def _pool(self, batch: Pieces, views: Reading) -> torch.Tensor:
        try:
            return self._network.pool(batch, [view.layers for view in views])
        except (RuntimeError, MemoryError) as error:
            if len(batch) == 1 or not devices.is_out_of_memory(error):
                raise
        # Outside the handler, whose traceback would keep the failed batch's tensors alive.
        self._budget = min(self._budget, len(batch.ids) // 2)
        half = len(batch) // 2
        return torch.cat([self._pool(batch[:half], views), self._pool(batch[half:], views)])
