"""Embedding, the k sweep and a training step on a CUDA card, each checked against the CPU.

It needs no data, no network and no store: the model is BERT base with random weights.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from benchmarks import synthetic
from benchmarks.harness import NoData, Ratio, report, timed
from benchmarks.plain_bert import PlainBert, lowest_cosine
from benchmarks.random_model import save_random_model
from sensedrift.core.senses.kmeans import sweep
from sensedrift.core.vectors.adaptation.plan import Plan
from sensedrift.core.vectors.adaptation.training import make_trainer
from sensedrift.core.vectors.devices import DTYPES, pick_precision
from sensedrift.core.vectors.encoder import Encoder
from sensedrift.core.vectors.models import Model, locate
from sensedrift.core.vectors.pieces import load_tokenizer
from sensedrift.core.vectors.views import View

_WARM_STEPS = 10


@dataclass(frozen=True)
class Size:
    """A test runs all of this at a small size on the CPU, since few machines have a card."""

    device: str = "cuda"
    uses: int = 15_000
    words: int = 30_000
    steps: int = 40
    tiny: bool = False


def ratios() -> list[Ratio]:
    if not torch.cuda.is_available():
        raise NoData("Skipped: there is no CUDA card.")
    print(f"{torch.cuda.get_device_name()}, {torch.get_num_threads()} CPU cores")
    return measure(Size())


def measure(size: Size) -> list[Ratio]:
    vocabulary = synthetic.words(size.words)
    with tempfile.TemporaryDirectory() as folder:
        model = locate(save_random_model(Path(folder), vocabulary, tiny=size.tiny))
        return [*_embedding(model, vocabulary, size), _sweep(size), *_training(model, size)]


def _median[T](work: Callable[[], T]) -> tuple[float, T]:
    """Of three runs after a first. All work here ends by copying its result from the card."""
    result = work()
    return statistics.median(timed(work)[0] for _ in range(3)), result


def _embedding(model: Model, vocabulary: list[str], size: Size) -> list[Ratio]:
    spans = synthetic.spans(vocabulary, size.uses)
    card, found = Encoder(model, size.device), []
    last = tuple(range(model.layers - 3, model.layers + 1))
    # The baselines run all layers whichever are wanted, so one timing serves both views.
    baselines = {}
    for precision in dict.fromkeys(["fp32", card.precision]):
        plain = PlainBert(model.folder, size.device, DTYPES[precision])
        name = f"{precision} transformers, sorted batches of 128"
        baselines[name], _ = _median(partial(plain.embed, spans, last, 128))
    exact, on_cpu = PlainBert(model.folder, size.device), Encoder(model, "cpu", "fp32")
    for name, layers in (("twelve layers", last), ("layers 1–4", (1, 2, 3, 4))):
        view = View("word", layers)
        seconds, vectors = _median(partial(card.embed, spans, view))
        print(
            f"{name}: {size.uses / seconds:,.0f} uses/s in {card.precision}; lowest cosine "
            f"{lowest_cosine(vectors, exact.embed(spans, layers, 128)):.5f} with transformers, "
            f"{lowest_cosine(vectors[:200], on_cpu.embed(spans[:200], view)):.5f} with the CPU"
        )
        work = f"Embed {size.uses:,} uses on CUDA, {name}"
        found += [Ratio(work, other, taken, seconds) for other, taken in baselines.items()]
    return found


def _sweep(size: Size) -> Ratio:
    points = synthetic.vectors(size.uses)
    first, _ = timed(lambda: sweep(points, device=size.device))
    seconds, card = _median(lambda: sweep(points, device=size.device))
    baseline, cpu = timed(lambda: sweep(points, device="cpu"))
    print(
        f"k sweep: {first:.2f} s the first time; k = {card.ks[card.best]} on CUDA, "
        f"{cpu.ks[cpu.best]} on the CPU; inertias differ by at most "
        f"{np.abs(card.inertias / cpu.inertias - 1).max():.1e}, silhouettes by "
        f"{np.abs(card.silhouettes - cpu.silhouettes).max():.1e}"
    )
    return Ratio(
        f"k = 4…32 on {size.uses:,} × 768 on CUDA", "the same on the CPU", baseline, seconds
    )


class _Clock(transformers.TrainerCallback):
    """Seconds a step, once warm."""

    def __init__(self, steps: int) -> None:
        self._steps, self._marks = steps, list[float]()

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if state.global_step in (_WARM_STEPS, _WARM_STEPS + self._steps):
            if torch.cuda.is_available():
                torch.cuda.synchronize()
            self._marks.append(time.perf_counter())
        control.should_training_stop = len(self._marks) == 2

    @property
    def seconds(self) -> float:
        return (self._marks[1] - self._marks[0]) / self._steps


def _training(model: Model, size: Size) -> list[Ratio]:
    plan, work = Plan(), model.folder / "training"
    random = np.random.default_rng(0)
    count = (_WARM_STEPS + size.steps) * plan.batch_size * (plan.length - 2)
    rows = load_tokenizer(model).get_vocab_size() - 1 - synthetic.zipf(size.words, count, random)
    sequences = list(rows.reshape(-1, plan.length - 2))
    held_out = sequences[: plan.batch_size]

    ours = make_trainer(model, plan, size.device, work, sequences)
    before = ours.evaluate(held_out)["eval_loss"]
    on_cpu = transformers.AutoModelForMaskedLM.from_pretrained(model.folder, use_kernels=False)
    batch = ours.data_collator(held_out)
    labels = torch.full_like(batch["input_ids"], -100)
    labels.scatter_(1, batch["hidden_places"], batch["labels"])
    with torch.no_grad():
        expected = float(on_cpu(batch["input_ids"], labels=labels).loss)
    ours.add_callback(clock := _Clock(size.steps))
    ours.train()
    after = ours.evaluate(held_out)["eval_loss"]
    print(f"training: loss {before:.4f} on CUDA, {expected:.4f} on the CPU; {after:.4f} after it")

    found = []
    for precision in dict.fromkeys(["fp32", pick_precision(size.device)]):
        baseline = _plain_step(model, sequences, precision, size)
        name = f"Trainer in {precision}"
        found.append(Ratio("A training step of 32 × 128 on CUDA", name, baseline, clock.seconds))
    return found


def _plain_step(model: Model, sequences: list[np.ndarray], precision: str, size: Size) -> float:
    """Masked-word training as transformers' documentation has it."""
    arguments = transformers.TrainingArguments(
        str(model.folder / "plain"),
        per_device_train_batch_size=Plan().batch_size,
        use_cpu=size.device == "cpu",
        bf16=precision == "bf16",
        fp16=precision == "fp16",
        save_strategy="no",
        disable_tqdm=True,
        report_to="none",
    )
    network = transformers.AutoModelForMaskedLM.from_pretrained(model.folder, use_kernels=False)
    tokenizer = transformers.AutoTokenizer.from_pretrained(model.folder)
    collator = transformers.DataCollatorForLanguageModeling(tokenizer)
    examples = [{"input_ids": [2, *row.tolist(), 3]} for row in sequences]
    clock = _Clock(size.steps)
    plain = transformers.Trainer(network, arguments, collator, examples, callbacks=[clock])
    plain.remove_callback(transformers.PrinterCallback)
    plain.train()
    return clock.seconds


if __name__ == "__main__":
    report(ratios())
