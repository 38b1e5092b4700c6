import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from safetensors.torch import load_file, save_file

from sensedrift.core.errors import SensedriftError
from sensedrift.core.span import Span
from sensedrift.core.vectors.encoder import Encoder
from sensedrift.core.vectors.models import default_model, here, locate
from sensedrift.core.vectors.pieces import load_tokenizer
from sensedrift.core.vectors.substitutes import Substitutes
from sensedrift.core.vectors.views import View


@pytest.fixture
def folder(tiny_model, tmp_path):
    return shutil.copytree(tiny_model, tmp_path / "copy")


def embed(folder):
    return Encoder(folder).embed([Span("The gold mine", 4, 8)], View("word", (4,)))


def locate_offline(name, cache):
    code = "import sys; from sensedrift.core.vectors.models import *; print(locate(sys.argv[1]))"
    environment = os.environ | {"HF_HUB_CACHE": str(cache), "HF_HUB_OFFLINE": "1"}
    return subprocess.run(
        [sys.executable, "-c", code, name], env=environment, capture_output=True, text=True
    )


def test_weights_saved_in_bfloat16_give_vectors_and_substitutes(folder, tiny_model):
    file = folder / "model.safetensors"
    save_file({name: tensor.bfloat16() for name, tensor in load_file(file).items()}, file)
    slot = embed(tiny_model)
    np.testing.assert_allclose(embed(folder), slot, atol=0.1)
    rounded, exact = (Substitutes(locate(f)).logits(slot) for f in (folder, tiny_model))
    np.testing.assert_allclose(rounded, exact, atol=0.1)


def test_each_language_has_a_default():
    assert default_model("en-GB") == "google-bert/bert-base-uncased"
    assert default_model("DE") == "google-bert/bert-base-german-cased"
    assert default_model("no") == "FacebookAI/xlm-roberta-base"


def test_a_short_name_finds_the_cached_model_without_the_network(tiny_model, tmp_path):
    repository = tmp_path / "models--google-bert--bert-base-uncased"
    shutil.copytree(tiny_model, repository / "snapshots" / ("a" * 40))
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text("a" * 40)
    found = locate_offline("bert-base-uncased", tmp_path).stdout
    assert "name='google-bert/bert-base-uncased'" in found and f"revision='{'a' * 40}'" in found
    assert "could not be downloaded" in locate_offline("bert-base-cased", tmp_path).stderr


def test_a_folders_revision_follows_its_contents(tiny_model, folder):
    assert locate(folder).revision == locate(tiny_model).revision
    weights = folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + b"1234")
    assert locate(folder).revision != locate(tiny_model).revision


def test_a_bare_vocabulary_serves_as_the_tokenizer(tiny_model, folder):
    vocabulary = load_tokenizer(locate(tiny_model)).get_vocab()
    (folder / "vocab.txt").write_text("\n".join(sorted(vocabulary, key=vocabulary.get)), "utf-8")
    (folder / "tokenizer.json").unlink()
    np.testing.assert_array_equal(embed(folder), embed(tiny_model))


def test_weights_that_end_in_zeros_count_as_damaged(folder):
    whole = (file := folder / "model.safetensors").read_bytes()
    file.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\0"))
    with pytest.raises(SensedriftError, match="all zeros"):
        embed(folder)


@pytest.mark.parametrize("file", ["config.json", "model.safetensors", "tokenizer.json"])
def test_a_damaged_file_gets_a_plain_message(folder, file):
    (folder / file).write_bytes((folder / file).read_bytes()[:100])
    with pytest.raises(SensedriftError, match="damaged or incomplete"):
        embed(folder)


def test_pickled_weights_are_refused(folder):
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(SensedriftError, match="never loaded"):
        locate(folder)


def test_another_architecture_is_refused(folder):
    (folder / "config.json").write_text(json.dumps({"model_type": "gpt2"}))
    with pytest.raises(SensedriftError, match="of the type 'gpt2'"):
        locate(folder)


def test_quantised_weights_are_refused(folder):
    config = json.loads((folder / "config.json").read_text())
    config["quantization_config"] = {"quant_method": "bitsandbytes", "load_in_8bit": True}
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(SensedriftError, match="quantised"):
        locate(folder)


def test_what_is_no_model_is_named(tmp_path):
    with pytest.raises(SensedriftError, match="no model folder"):
        locate(tmp_path / "absent")
    with pytest.raises(SensedriftError, match=r"no config\.json"):
        locate(tmp_path)
    with pytest.raises(SensedriftError, match="neither a folder nor a model"):
        locate("my model")


def test_a_worker_finds_its_own_copy_of_the_very_model(tiny_model, tmp_path):
    model = locate(tiny_model)
    elsewhere = replace(model, folder=tmp_path / "only on the coordinator")
    assert here(elsewhere) == model
    with pytest.raises(SensedriftError, match="another revision"):
        here(replace(elsewhere, revision="older"))
