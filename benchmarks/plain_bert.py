"""Embedding as transformers' documentation would have it: the baselines."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import transformers

from sensedrift.core.span import Span
from sensedrift.core.vectors.spelling import fold_span


class PlainBert:
    """All layers, with padding."""

    def __init__(
        self, folder: Path, device: str = "cpu", dtype: torch.dtype = torch.float32
    ) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self.model = transformers.AutoModel.from_pretrained(folder, dtype=dtype, use_kernels=False)
        self.model.to(device)

    def fits(self, span: Span) -> bool:
        """Whether both programs read the same text: nothing to cut, and no old letters."""
        return len(self.tokenizer(span.text).input_ids) <= 128 and fold_span(span, 2048) == span

    @torch.inference_mode()
    def embed(self, spans: Sequence[Span], layers: Sequence[int], batch_size: int) -> np.ndarray:
        """In batches of similar length."""
        order = np.argsort([len(span.text) for span in spans])
        pooled = []
        for start in range(0, len(spans), batch_size):
            batch = [spans[row] for row in order[start : start + batch_size]]
            inputs = self.tokenizer(
                [span.text for span in batch],
                padding=True,
                return_offsets_mapping=True,
                return_tensors="pt",
            ).to(self.model.device)
            starts, ends = inputs.pop("offset_mapping").unbind(2)
            bounds = torch.tensor([(span.start, span.end) for span in batch]).to(starts.device)
            inside = ((ends > bounds[:, :1]) & (starts < bounds[:, 1:]))[:, :, None]
            states = self.model(**inputs, output_hidden_states=True).hidden_states
            mean = sum(states[layer] for layer in layers) / len(layers)
            pooled.append((mean * inside).sum(1) / inside.sum(1))
        return torch.cat(pooled).float().cpu().numpy()[np.argsort(order)]


def lowest_cosine(a: np.ndarray, b: np.ndarray) -> float:
    return float(torch.cosine_similarity(torch.tensor(a).double(), torch.tensor(b).double()).min())
