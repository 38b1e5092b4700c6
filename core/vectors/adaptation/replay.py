"""Training steps as CUDA graphs, since a card runs a step faster than Python can issue it."""

from dataclasses import dataclass
from typing import Any

import torch
import transformers
from torch import Tensor

# While a graph is recorded, transformers gives "sdpa" a mask even without padding, which rules
# out the fast kernels. Under another name it gets none.
UNPADDED_ATTENTION = "unpadded"
transformers.AttentionInterface.register(
    UNPADDED_ATTENTION, transformers.AttentionInterface()["sdpa"]
)


@dataclass(frozen=True)
class _Recording:
    """Each replay reads `batch`, and overwrites the loss and the parameters' gradients."""

    graph: torch.cuda.CUDAGraph
    batch: dict[str, Tensor]
    loss: Tensor
    gradients: list[tuple[Tensor, Tensor | None]]


class ReplayingTrainer(transformers.Trainer):
    """On one card, records the Trainer's own forward and backward pass and then replays it."""

    _recording: _Recording | None = None

    def training_step(self, model: Any, inputs: Any, num_items_in_batch: Any = None) -> Tensor:
        if self.args.device.type != "cuda" or self.args.n_gpu > 1:
            return super().training_step(model, inputs, num_items_in_batch)
        if not self._recording or self._recording.batch["labels"].shape != inputs["labels"].shape:
            self._recording = None  # An epoch's short last batch needs the card's memory back.
            self._recording = self._record(model, inputs)
        for name, tensor in self._recording.batch.items():
            tensor.copy_(inputs[name], non_blocking=True)
        self._recording.graph.replay()
        for parameter, gradient in self._recording.gradients:
            parameter.grad = gradient
        return self._recording.loss.clone()

    def _record(self, model: Any, inputs: dict[str, Tensor]) -> _Recording:
        batch = {name: tensor.to(self.args.device, copy=True) for name, tensor in inputs.items()}
        # Libraries set themselves up in a first pass. It must not use up dropout's random
        # numbers, or a resumed run would part from an unbroken one.
        with torch.random.fork_rng([self.args.device]):
            super().training_step(model, dict(batch))
        model.zero_grad()
        with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
            loss = super().training_step(model, dict(batch))
        return _Recording(graph, batch, loss, [(p, p.grad) for p in model.parameters()])
