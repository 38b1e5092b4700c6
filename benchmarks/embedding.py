"""Embedding DWUG EN sentences on the CPU, against transformers and the matrix-product peak."""

import csv
import io
import random
import zipfile
from collections.abc import Sequence
from functools import partial

import torch

from benchmarks.harness import Ratio, data, report, timed
from benchmarks.plain_bert import PlainBert, lowest_cosine
from sensedrift.core.span import Span
from sensedrift.core.vectors import devices
from sensedrift.core.vectors.encoder import Encoder
from sensedrift.core.vectors.kernels import Linear
from sensedrift.core.vectors.models import default_model, locate
from sensedrift.core.vectors.pieces import Cutter
from sensedrift.core.vectors.views import View

USES = 192
VIEWS = {"twelve layers": View("word", (9, 10, 11, 12)), "layers 1–4": View("word", (1, 2, 3, 4))}


def ratios() -> list[Ratio]:
    """In fp32, and in bf16 too where that is the default."""
    model = locate(default_model("en"))
    plain = PlainBert(model.folder)
    spans = [span for span in _sentences()[: 2 * USES] if plain.fits(span)][:USES]
    # The baselines run all twelve layers whichever are wanted, so one timing serves both views.
    baselines = {"fp32 transformers, one at a time": _baseline(plain, spans, 1)}
    result = []
    for precision in dict.fromkeys(["fp32", devices.pick_precision("cpu")]):
        batched = PlainBert(model.folder, dtype=devices.DTYPES[precision])
        baselines[f"{precision} transformers, sorted batches of 16"] = _baseline(batched, spans, 16)
        ours, peak = Encoder(model, "cpu", precision), _peak(precision)
        ours.embed(spans[:16], VIEWS["twelve layers"])
        print(f"matrix products peak at {peak / 1e9:.0f} GFLOP/s in {precision}")
        for name, view in VIEWS.items():
            seconds, vectors = timed(partial(ours.embed, spans, view))
            cosine = lowest_cosine(vectors[:32], plain.embed(spans[:32], view.layers, 1))
            share = _operations(ours, spans, view) / seconds / peak
            print(f"{name}: {USES / seconds:.1f} uses/s, {share:.0%} of it, cosine {cosine:.6f}")
            work = f"Embed {USES} uses, {name}, {precision}"
            result += [Ratio(work, other, taken, seconds) for other, taken in baselines.items()]
    return result


def _baseline(plain: PlainBert, spans: Sequence[Span], batch_size: int) -> float:
    embed = partial(plain.embed, layers=VIEWS["twelve layers"].layers, batch_size=batch_size)
    embed(spans[:4])
    return timed(partial(embed, spans))[0]


def _sentences() -> list[Span]:
    """Every use of DWUG EN, shuffled."""
    spans = []
    with zipfile.ZipFile(data("wug/dwug_en.zip")) as archive:
        for name in sorted(n for n in archive.namelist() if n.endswith("/uses.csv")):
            lines = io.StringIO(archive.read(name).decode())
            for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
                spans.append(
                    Span(row["context"], *map(int, row["indexes_target_token"].split(":")))
                )
    random.Random(0).shuffle(spans)
    return spans


def _peak(precision: str, size: int = 2_048) -> float:
    """Operations a second in large square products, one to a core, by the best routine."""
    x = torch.randn(size, size).to(devices.DTYPES[precision])
    cores = devices.lanes("cpu")
    seconds = min(
        timed(partial(devices.spread, product, [x] * cores, "cpu"))[0]
        for product in [x.mm, Linear(x, x[0])] * 4
    )
    return cores * 2 * size**3 / seconds


def _operations(encoder: Encoder, spans: Sequence[Span], view: View) -> float:
    """Those of the linear layers that are really run: no padding, and no unused positions."""
    pieces = Cutter(encoder.model).cut(spans, view)
    read, pooled = len(pieces.ids), int(pieces.counts.sum())
    squares = 12 * read * (max(view.layers) - 1) + 3 * read + 9 * pooled
    return 2 * squares * encoder.model.architecture.width**2


if __name__ == "__main__":
    report(ratios())
