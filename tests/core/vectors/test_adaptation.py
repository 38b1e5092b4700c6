import json
import shutil
from functools import partial

import numpy as np
import pytest
import torch
import transformers
from safetensors.numpy import load_file, save_file

from benchmarks.random_model import save_random_model
from sensedrift.core.errors import SensedriftError
from sensedrift.core.span import Span
from sensedrift.core.vectors.adaptation.masking import Masker, predict_hidden_places_only
from sensedrift.core.vectors.adaptation.plan import Budget, Plan
from sensedrift.core.vectors.adaptation.training import adapt, make_trainer
from sensedrift.core.vectors.encoder import Encoder
from sensedrift.core.vectors.models import locate
from sensedrift.core.vectors.stream import Stretch
from sensedrift.core.vectors.views import View
from tests.devices import DEVICES, needs_card

CORPUS = [Stretch.of(["the gold mine was deep .", "she dig the old silver ore ."] * 100)]
PLAN = Plan(epochs=2, learning_rate=3e-3, length=32, batch_size=8)


@pytest.fixture(autouse=True)
def _one_thread():
    """Threads only slow a model this small."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.mark.parametrize("device", DEVICES)
def test_training_lowers_held_out_loss_and_leaves_a_usable_model(tiny_model, tmp_path, device):
    result = adapt(locate(tiny_model), CORPUS, tmp_path, PLAN, Budget(), device)
    assert result.steps == result.planned_steps == 12
    assert result.loss_after < result.loss_before - 0.5
    adapted = locate(tmp_path)
    assert adapted.adapted and not locate(tiny_model).adapted
    vectors = Encoder(adapted).embed([Span("the gold mine", 4, 8)], View("word", (1,)))
    assert vectors.shape == (1, 32)
    assert adapt(locate(tiny_model), CORPUS, tmp_path, PLAN, Budget(), device) == result


def test_each_measurement_of_the_loss_counts_its_batches(tiny_model, tmp_path):
    told = []
    plan = Plan(epochs=1, length=32, batch_size=1)
    adapt(
        locate(tiny_model),
        CORPUS,
        tmp_path,
        plan,
        Budget(steps=1),
        "cpu",
        lambda *a: told.append(a),
    )
    counts = [(done, total) for stage, done, total in told if "loss" in stage and total]
    batches = counts[0][1]
    assert counts == [(done + 1, batches) for done in range(batches)] * 2


@pytest.mark.parametrize("device", DEVICES)
def test_a_paused_adaptation_ends_as_an_unbroken_one(tiny_model, tmp_path, device):
    folder = shutil.copytree(tiny_model, tmp_path / "bert")
    tensors = {  # under the names that bert-base-uncased has for them
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): tensor
        for name, tensor in load_file(folder / "model.safetensors").items()
    }
    save_file(tensors, folder / "model.safetensors", {"format": "pt"})
    model, paused, whole = locate(folder), tmp_path / "paused", tmp_path / "whole"
    assert adapt(model, CORPUS, paused, PLAN, Budget(minutes=1e-9), device).steps == 1
    assert adapt(model, CORPUS, paused, PLAN, Budget(steps=4), device).steps == 4
    adapt(model, CORPUS, whole, PLAN, Budget(steps=4), device)
    expected = load_file(whole / "model.safetensors")
    for name, tensor in load_file(paused / "model.safetensors").items():
        np.testing.assert_allclose(tensor, expected[name], atol=1e-5)
    with pytest.raises(SensedriftError, match="another corpus"):
        adapt(model, CORPUS * 2, paused, PLAN, Budget())


def test_training_takes_no_code_from_the_hub(tiny_model, tmp_path):
    config = shutil.copytree(tiny_model, tmp_path / "bert") / "config.json"
    asking = json.loads(config.read_text()) | {"attn_implementation": "someone/attention"}
    config.write_text(json.dumps(asking))
    network = make_trainer(locate(config.parent), PLAN, "cpu", tmp_path, []).model
    assert not network.use_kernels and "/" not in network.config._attn_implementation


@needs_card
@pytest.mark.parametrize("family", ["bert", "xlm-roberta", "distilbert"])
def test_steps_replayed_on_cuda_train_the_weights_of_plain_steps(tmp_path, family):
    model = locate(save_random_model(tmp_path, [], family))
    # Each epoch ends in a short batch.
    sequences = list(np.random.default_rng(0).integers(10, 110, (3 * PLAN.batch_size + 3, 30)))
    replayed, plain = (make_trainer(model, PLAN, "cuda", tmp_path, sequences) for _ in range(2))
    plain.training_step = partial(transformers.Trainer.training_step, plain)
    losses = []
    for trainer in (replayed, plain):
        torch.manual_seed(0)
        losses.append(trainer.train().training_loss)
    assert losses[0] == pytest.approx(losses[1], rel=1e-5)
    torch.testing.assert_close(replayed.model.state_dict(), plain.model.state_dict())


@pytest.mark.parametrize("family", ["bert", "xlm-roberta", "distilbert"])
def test_the_loss_is_that_of_the_whole_head(tmp_path, family):
    save_random_model(tmp_path, [], family)
    network = transformers.AutoModelForMaskedLM.from_pretrained(tmp_path, use_kernels=False)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path)
    batch = Masker(tokenizer, 0.15, 0)([np.arange(10, 110)] * 20)
    assert batch["labels"].shape == (20, 15)
    shown = batch["input_ids"].gather(1, batch["hidden_places"])
    assert 0.7 < (shown == tokenizer.mask_token_id).float().mean() < 0.9
    labels = torch.full((20, 102), -100).scatter(1, batch["hidden_places"], batch["labels"])
    expected = network(batch["input_ids"], labels=labels).loss
    predict_hidden_places_only(network)
    torch.testing.assert_close(network(**batch).loss, expected)


def test_what_cannot_be_trained_is_refused(tiny_model, tiny_marking_model, tmp_path):
    with pytest.raises(SensedriftError, match="no masked-word head"):
        adapt(locate(tiny_marking_model), CORPUS, tmp_path, PLAN, Budget())
    with pytest.raises(SensedriftError, match="already holds other files"):
        adapt(locate(tiny_model), CORPUS, tiny_model, PLAN, Budget())
    with pytest.raises(SensedriftError, match="too small"):
        adapt(locate(tiny_model), [Stretch.of(["gold"])], tmp_path, PLAN, Budget())
