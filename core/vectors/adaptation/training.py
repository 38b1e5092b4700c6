"""Domain adaptation through transformers' Trainer."""

import json
import shutil
import time
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from filelock import FileLock, Timeout

from sensedrift.core.errors import SensedriftError
from sensedrift.core.progress import Progress, silent
from sensedrift.core.seeds import rng
from sensedrift.core.vectors import devices
from sensedrift.core.vectors.adaptation.masking import Masker, predict_hidden_places_only
from sensedrift.core.vectors.adaptation.packing import Sequences, write_pieces
from sensedrift.core.vectors.adaptation.plan import Adaptation, Budget, Plan
from sensedrift.core.vectors.adaptation.replay import UNPADDED_ATTENTION, ReplayingTrainer
from sensedrift.core.vectors.models import ADAPTATION_FILE, Model
from sensedrift.core.vectors.stream import Stretch
from sensedrift.core.vectors.weights import Weights

_WORK = "training"
_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.05, 256
_CHECKPOINT_SECONDS = 600


def adapt(
    model: Model,
    corpus: Iterable[Stretch],
    folder: Path,
    plan: Plan,
    budget: Budget,
    device: str = "auto",
    progress: Progress = silent,
) -> Adaptation:
    """Trains into `folder`, going on from its last checkpoint, and leaves a model there."""
    if "head.weight" not in Weights(model, "pt"):
        raise SensedriftError(
            f"{model.name} has no masked-word head to train.", "Choose a masked language model."
        )
    device = devices.pick_device(device)
    work = folder / _WORK
    if folder.exists() and not work.is_dir() and (folder.is_file() or any(folder.iterdir())):
        raise SensedriftError(f"{folder} already holds other files.", "Name a new folder.")
    work.mkdir(parents=True, exist_ok=True)
    pieces = work / "pieces.bin"
    try:
        with FileLock(work / "lock", timeout=0):
            digest = write_pieces(model, corpus, pieces)
            training, held_out = _split(pieces, plan, model)
            cards = torch.cuda.device_count() if device == "cuda" else 1  # Each takes a batch.
            recipe = {"model": model.revision, "corpus": digest, "number_of_cards": cards}
            _claim(work, recipe | asdict(plan))
            trainer = make_trainer(model, plan, device, work, training)
            return _train(trainer, model, held_out, folder, budget, progress)
    except Timeout as error:
        raise SensedriftError(
            f"Another adaptation is writing to {folder}.", "Wait for it, or name a new folder."
        ) from error
    except (RuntimeError, MemoryError) as error:
        if not devices.is_out_of_memory(error):
            raise
        raise SensedriftError(
            f"There is too little memory on {device} for batches of {plan.batch_size}.",
            "Give a smaller --batch-size.",
        ) from error


def make_trainer(model: Model, plan: Plan, device: str, work: Path, sequences: Any) -> Any:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    network = transformers.AutoModelForMaskedLM.from_pretrained(
        model.folder,
        dtype=torch.float32,
        attn_implementation=UNPADDED_ATTENTION,
        use_safetensors=True,
        use_kernels=False,  # They are code that transformers would fetch from the hub.
        trust_remote_code=False,
    )
    predict_hidden_places_only(network)
    # BERT's own files say gamma and beta, and the Trainer would skip those in a checkpoint.
    network.save_pretrained = partial(network.save_pretrained, save_original_format=False)
    tokenizer = transformers.AutoTokenizer.from_pretrained(model.folder, trust_remote_code=False)
    precision = "fp32" if device == "mps" else devices.pick_precision(device)
    if device.startswith("cuda:"):
        raise SensedriftError(
            "Adaptation uses every visible card.",
            "Give --device cuda, and choose cards with CUDA_VISIBLE_DEVICES.",
        )
    arguments = transformers.TrainingArguments(
        output_dir=str(work),
        num_train_epochs=plan.epochs,
        learning_rate=plan.learning_rate,
        per_device_train_batch_size=plan.batch_size,
        per_device_eval_batch_size=plan.batch_size,
        seed=plan.seed % 2**32,
        use_cpu=device == "cpu",
        bf16=precision == "bf16",
        fp16=precision == "fp16",
        save_strategy="no",
        logging_strategy="no",
        logging_nan_inf_filter=False,  # It would wait for the card at every step.
        report_to="none",
        disable_tqdm=True,
        prediction_loss_only=True,
        remove_unused_columns=False,
        dataloader_pin_memory=device == "cuda",
        accelerator_config={"non_blocking": device == "cuda"},
    )
    masker = Masker(tokenizer, plan.masked_share, plan.seed)
    trainer = ReplayingTrainer(network, arguments, masker, sequences, processing_class=tokenizer)
    trainer.model_accepts_loss_kwargs = False
    trainer.remove_callback(transformers.PrinterCallback)
    return trainer


def _split(pieces: Path, plan: Plan, model: Model) -> tuple[Sequences, Sequences]:
    length = min(plan.length, model.architecture.longest) - 2
    count = pieces.stat().st_size // 4 // length
    if count < 2:
        raise SensedriftError(
            f"The corpus is too small to train on: it has under {2 * length} word pieces.",
            "Import more text.",
        )
    rows = rng(plan.seed, "held out").permutation(count)
    kept = min(_MOST_HELD_OUT, max(1, round(count * _HELD_OUT_SHARE)))
    return Sequences(pieces, length, rows[kept:]), Sequences(pieces, length, rows[:kept])


def _claim(work: Path, recipe: dict[str, Any]) -> None:
    """Checkpoints of one adaptation must never continue another."""
    file = work / "plan.json"
    if _last_checkpoint(work) is None:
        file.write_text(json.dumps(recipe))
    earlier = json.loads(file.read_text())
    if changed := [
        key.replace("_", " ") + ("" if key in ("model", "corpus") else f" ({earlier.get(key)})")
        for key in recipe
        if earlier.get(key) != recipe[key]
    ]:
        raise SensedriftError(
            f"{work.parent} holds an adaptation with another {' and '.join(changed)}.",
            "Repeat its settings to go on with it, or name a new folder.",
        )


def _last_checkpoint(work: Path) -> Path | None:
    whole = [mark.parent for mark in work.glob("checkpoint-*/whole")]
    return max(whole, key=lambda path: int(path.name.split("-")[1]), default=None)


def _train(
    trainer: Any,
    model: Model,
    held_out: Sequences,
    folder: Path,
    budget: Budget,
    progress: Progress,
) -> Adaptation:
    def loss() -> float:
        trainer.add_callback(_Measuring(progress))
        measured = float(trainer.evaluate(held_out)["eval_loss"])
        trainer.remove_callback(_Measuring)
        return measured

    work = folder / _WORK
    before, checkpoint = loss(), _last_checkpoint(work)
    if checkpoint:
        state = transformers.TrainerState.load_from_json(checkpoint / "trainer_state.json")
    if checkpoint and state.global_step >= min(budget.steps or state.max_steps, state.max_steps):
        trainer._load_from_checkpoint(str(checkpoint))
    else:
        trainer.add_callback(_Watch(budget, progress))
        trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))
        state = trainer.state
    sizes = len(trainer.train_dataset), len(held_out)
    steps = state.global_step, state.max_steps
    result = Adaptation(str(folder), model.name, *steps, *sizes, before, loss())

    # Written aside first, so that the folder never holds half a model.
    staging = work / "model"
    trainer.model.save_pretrained(staging)
    trainer.processing_class.save_pretrained(staging)
    (staging / ADAPTATION_FILE).write_text(json.dumps(asdict(result), indent=2))
    mode = (staging / ADAPTATION_FILE).stat().st_mode  # safetensors writes for its owner alone
    for file in staging.iterdir():
        file.chmod(mode)
        file.replace(folder / file.name)
    (work / "pieces.bin").unlink()
    return result


class _Measuring(transformers.TrainerCallback):
    def __init__(self, progress: Progress) -> None:
        self._progress, self._done = progress, 0
        progress("measuring held-out loss", 0, 0)

    def on_prediction_step(self, args: Any, state: Any, control: Any, **given: Any) -> None:
        self._done += 1
        self._progress("measuring held-out loss", self._done, len(given["eval_dataloader"]))


class _Watch(transformers.TrainerCallback):
    """Reports progress, keeps to the budget, and saves by the clock rather than by steps."""

    def __init__(self, budget: Budget, progress: Progress) -> None:
        self._budget, self._progress = budget, progress
        self._started = self._saved = time.monotonic()

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        last = min(self._budget.steps or state.max_steps, state.max_steps)
        self._progress("training", state.global_step, last)
        now, minutes = time.monotonic(), self._budget.minutes
        late = minutes is not None and now - self._started > 60 * minutes
        control.should_training_stop = late or state.global_step >= last
        control.should_save = control.should_training_stop or (
            now - self._saved > _CHECKPOINT_SECONDS
        )

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._saved = time.monotonic()
        latest = Path(args.output_dir) / f"checkpoint-{state.global_step}"
        (latest / "whole").touch()
        for older in set(latest.parent.glob("checkpoint-*")) - {latest}:
            shutil.rmtree(older)
