"""A BERT-shaped encoder's forward pass, doing only the work that the wanted vectors need."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sensedrift.core.arrays import ranges, ranks
from sensedrift.core.vectors.architecture import damaged
from sensedrift.core.vectors.devices import send, spread
from sensedrift.core.vectors.kernels import Layout, Linear, attend
from sensedrift.core.vectors.models import Model
from sensedrift.core.vectors.pieces import Pieces
from sensedrift.core.vectors.weights import Weights

_Step = Callable[[Tensor], Tensor]


class Network:
    """Layers are read from disk when first needed, so layers 1–4 never pay for the other eight."""

    def __init__(self, model: Model, device: str, dtype: torch.dtype) -> None:
        self.architecture, self._folder = model.architecture, model.folder
        self._device, self._dtype = torch.device(device), dtype
        self._weights = weights = Weights(model, "pt")
        # On the CPU this large table stays a map of the file, of which few rows are ever read.
        self._words = weights["word.weight"].to(device)
        if self._words.shape[1] != self.architecture.width:
            raise damaged(model.folder, "its weights do not fit its config.json")
        positions = weights["position.weight"][self.architecture.first_position :].float()
        if "token_type.weight" in weights:
            positions = positions + weights["token_type.weight"][0]
        self._positions = positions.to(device)
        self._input_norm = self._norm("input_norm", torch.float32)
        self._layers: list[tuple[_Step, ...]] = []

    def load(self, depth: int) -> None:
        self._layers += spread(self._layer, range(len(self._layers), depth), str(self._device))

    @torch.inference_mode()
    def pool(self, batch: Pieces, groups: Sequence[Sequence[int]]) -> Tensor:
        """The mean over each sequence's pooled pieces and each group of layers, side by side.

        It is left on the device.
        """
        lengths, counts, starts = batch.lengths, batch.counts, batch.starts
        ids, positions, bounds, wanted, bags = send(
            self._device,
            batch.ids,
            ranks(lengths),
            np.append(starts, len(batch.ids)),
            ranges(starts + batch.firsts, counts),
            counts.cumsum() - counts,
        )
        runs = [(length, len(list(run))) for length, run in groupby(lengths.tolist())]
        layout = Layout(runs, bounds.int())

        x = self._input_norm(self._words[ids] + self._positions[positions]).to(self._dtype)
        totals = [x[wanted].float() * (0 in layers) for layers in groups]
        depth = max(map(max, groups))
        for number, layer in enumerate(self._layers[:depth], 1):
            project, mix, mix_norm, up, down, down_norm = layer
            mixed = attend(project(x), layout, self.architecture.heads)
            if number == depth:  # No later layer will look at the other positions.
                x, mixed = x[wanted], mixed[wanted]
            x = mix_norm(mix(mixed).add_(x))
            x = down_norm(down(up(x)).add_(x))
            for layers, total in zip(groups, totals, strict=True):
                if number in layers:
                    total.add_(x if number == depth else x[wanted])

        means = torch.hstack([t / len(set(g)) for t, g in zip(totals, groups, strict=True)])
        rows = torch.arange(len(means), device=self._device)
        return functional.embedding_bag(rows, means, bags, mode="mean")

    def _layer(self, number: int) -> tuple[_Step, ...]:
        parts = [self._weights.pair(f"{number}.{name}") for name in ("query", "key", "value")]
        weight, bias = (torch.cat(self._placed(tensors)) for tensors in zip(*parts, strict=True))
        return (
            Linear(weight, bias),
            self._linear(f"{number}.mix"),
            self._norm(f"{number}.mix_norm", self._dtype),
            self._linear(f"{number}.up", self.architecture.activation),
            self._linear(f"{number}.down"),
            self._norm(f"{number}.down_norm", self._dtype),
        )

    def _placed(self, tensors: Sequence[Tensor]) -> list[Tensor]:
        return [tensor.to(self._device).to(self._dtype) for tensor in tensors]

    def _linear(self, name: str, activation: str = "none") -> Linear:
        weight, bias = self._placed(self._weights.pair(name))
        return Linear(weight, bias, activation)

    def _norm(self, name: str, dtype: torch.dtype) -> _Step:
        if self._device.type == "cpu":  # The CPU takes full-precision scales at no cost.
            dtype = torch.float32
        if not (stored := self._weights.pair(name))[0].any():  # as in a copy that was cut short
            raise damaged(self._folder, f"the tensor {name} is all zeros")
        weight, bias = (tensor.to(self._device, dtype) for tensor in stored)
        return partial(
            functional.layer_norm,
            normalized_shape=weight.shape,
            weight=weight,
            bias=bias,
            eps=self.architecture.epsilon,
        )
