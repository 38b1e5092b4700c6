"""Whether bf16, the default where a device has it, moves the quality benchmark.

    python -m benchmarks.precision [SET...] [--cache FOLDER]

A processor without bf16 emulates it. Weights and activations are bf16 all the same, and products
are summed in fp32 and then rounded, as they are by the instructions that it lacks.
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import torch
from torch.nn import functional

from benchmarks.quality import SETS, table
from benchmarks.quality_words import found, opened
from sensedrift.core.vectors.devices import pick_device, pick_precision
from sensedrift.core.wug.statistics import adjusted_rand


def _in_fp32(product: Callable[..., torch.Tensor]) -> Callable[..., torch.Tensor]:
    return lambda *tensors: product(*(tensor.float() for tensor in tensors)).to(tensors[0].dtype)


@contextmanager
def _bf16() -> Iterator[None]:
    with ExitStack() as patches:
        if pick_precision(pick_device()) != "bf16":
            for name in ("linear", "scaled_dot_product_attention"):
                emulated = _in_fp32(getattr(functional, name))
                patches.enter_context(patch.object(functional, name, emulated))
        yield


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=[*SETS], help=", ".join(SETS))
    parser.add_argument("--cache", type=Path, default=Path("build/quality"), help="for the stores")
    options = parser.parse_args()
    sets = {}
    for name in options.sets:
        store = opened(options.cache, name)
        exact = found(store, name, precision="fp32")
        with _bf16():
            rounded = found(store, name, precision="bf16")
        sets[name] = {"`sense`": exact, "in bf16": rounded}
        both = [*zip(exact, rounded, strict=True)]
        alike = fmean(adjusted_rand(one.senses + 1, other.senses + 1) for one, other in both)
        moved = max(abs((one.change or 0) - (other.change or 0)) for one, other in both)
        verdicts = sum(one.verdict != other.verdict for one, other in both)
        print(
            f"{SETS[name]}: mean ARI {alike:.3f} between the precisions; change moves by at most "
            f"{moved:.4f}; {verdicts} of {len(both)} verdicts differ",
            flush=True,
        )
    print("", *table(sets), sep="\n")


if __name__ == "__main__":
    main()
