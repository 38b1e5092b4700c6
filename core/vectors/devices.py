"""Where to compute, and in what precision."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import torch

from sensedrift.core.errors import SensedriftError

DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


def pick_device(name: str = "auto") -> str:
    """`auto` is CUDA, else MPS, else the CPU."""
    cards = [f"cuda:{number}" for number in range(torch.cuda.device_count())]
    present = ["cuda", *cards] if torch.cuda.is_available() else []
    present += ["mps", "cpu"] if torch.backends.mps.is_available() else ["cpu"]
    name = name.strip().lower()
    if name == "auto":
        return present[0]
    if name not in present:
        raise SensedriftError(
            f"This machine has no device '{name}'.", f"Choose auto, {', '.join(present)}."
        )
    return name


def pick_precision(device: str, name: str = "auto") -> str:
    """`auto` is the fastest precision that the device has instructions for."""
    name = name.strip().lower()
    if name in DTYPES:
        return name
    if name != "auto":
        raise SensedriftError(
            f"There is no precision '{name}'.", f"Choose auto, {', '.join(DTYPES)}."
        )
    if device.startswith("cuda"):
        return "bf16" if torch.cuda.get_device_capability(device) >= (8, 0) else "fp16"
    if device == "mps":
        return "fp16"
    # oneDNN can emulate bf16 on other processors, but more slowly than it computes fp32.
    native = torch.cpu._is_avx512_bf16_supported() and torch.backends.mkldnn.is_available()
    return "bf16" if native and torch.ops.mkldnn._is_mkldnn_bf16_supported() else "fp32"


def is_out_of_memory(error: BaseException) -> bool:
    """Only CUDA has an exception class for it."""
    said = any(sign in str(error) for sign in ("out of memory", "can't allocate memory"))
    return said or isinstance(error, MemoryError | torch.OutOfMemoryError)


def send(device: torch.device, *indices: np.ndarray) -> tuple[torch.Tensor, ...]:
    """In one copy, and from pinned memory, since any other copy would wait for the card."""
    sizes, card = [len(array) for array in indices], device.type == "cuda"
    joined = torch.empty(sum(sizes), dtype=torch.int64, pin_memory=card)
    np.concatenate(indices, out=joined.numpy())
    return joined.to(device, non_blocking=card).split(sizes)


def lanes(device: str) -> int:
    """How many items `spread` works on at once."""
    return torch.get_num_threads() if device == "cpu" else 1


def spread[T, R](work: Callable[[T], R], items: Iterable[T], device: str) -> list[R]:
    """`work` on each item: queued on a card, or one item to a core.

    Cores that share each operation wait for one another at its end, and all but stop when
    another program takes one of them. Cores with items of their own never wait.
    """
    count = lanes(device)
    if count == 1:
        return [work(item) for item in items]
    try:
        return list(_threads(count).map(work, items))
    finally:
        torch.set_num_threads(count)  # Our threads also changed the default for new ones.


@cache
def _threads(count: int) -> ThreadPoolExecutor:
    def keep_to_one_core() -> None:
        torch.get_num_threads()  # A thread's first call applies the default, so it comes first.
        torch.set_num_threads(1)

    return ThreadPoolExecutor(count, "sensedrift-core", keep_to_one_core)
