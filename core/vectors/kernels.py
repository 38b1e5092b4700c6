"""The two operations that take an encoder's time, each by the device's best routine."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

_ONEDNN_ACTIVATIONS = {
    "none": ("none", ""),
    "gelu": ("gelu", "none"),
    "gelu_tanh": ("gelu", "tanh"),
    "relu": ("relu", ""),
}
_TYPICAL_ROWS = 1024


class Linear:
    """`activation(x @ weight.T + bias)`.

    With AVX-512 the weight is laid out once for oneDNN, which uses those instructions on any
    maker's processor and applies the activation while the product is still in registers. With
    AVX2 alone, torch's default routines are the faster.
    """

    def __init__(self, weight: Tensor, bias: Tensor, activation: str = "none") -> None:
        self._packed = _suits_onednn(weight)
        if self._packed:
            weight = torch.ops.mkldnn._reorder_linear_weight(weight, _TYPICAL_ROWS)
        self._weight, self._bias, self._activation = weight, bias, activation

    def __call__(self, x: Tensor) -> Tensor:
        kind, variant = _ONEDNN_ACTIVATIONS[self._activation]
        if self._packed:
            return torch.ops.mkldnn._linear_pointwise(
                x, self._weight, self._bias, kind, [], variant
            )
        if kind == "gelu" and x.is_cuda and x.dtype == torch.bfloat16:
            # cuBLAS has only the tanh form, but saves a rounding that errs more than that does.
            return torch._addmm_activation(self._bias, x, self._weight.T, use_gelu=True)
        y = functional.linear(x, self._weight, self._bias)
        if kind == "gelu":
            return functional.gelu(y, approximate=variant)
        return y.relu_() if kind == "relu" else y


def _suits_onednn(weight: Tensor) -> bool:
    if not (weight.is_cpu and torch.backends.mkldnn.is_available()):
        return False
    if torch.backends.cpu.get_cpu_capability() != "AVX512":
        return False
    if weight.dtype == torch.bfloat16:
        return torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return weight.dtype == torch.float32


@dataclass(frozen=True)
class Layout:
    """Sequences laid end to end with no padding: `runs` of (length, how many), and their bounds."""

    runs: list[tuple[int, int]]
    bounds: Tensor


def attend(projected: Tensor, layout: Layout, heads: int) -> Tensor:
    """Self-attention within each sequence, from rows of query, key and value side by side."""
    rows = len(projected)
    projected = projected.view(rows, 3, heads, -1)
    if projected.is_cuda:
        longest = max(length for length, _ in layout.runs)
        query, key, value = projected[None].unbind(2)
        mixed = torch.ops.aten._efficient_attention_forward(
            query, key, value, None, layout.bounds, layout.bounds, longest, longest, 0.0, 0
        )[0]
        return mixed.view(rows, -1)
    parts = []
    blocks = projected.split([length * count for length, count in layout.runs])
    for block, (length, count) in zip(blocks, layout.runs, strict=True):
        query, key, value = block.view(count, length, 3, heads, -1).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(query, key, value)
        parts.append(mixed.transpose(1, 2).reshape(count * length, -1))
    return torch.cat(parts)
