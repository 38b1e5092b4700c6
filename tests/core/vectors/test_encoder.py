import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers

from benchmarks.random_model import save_random_model
from sensedrift.core.errors import SensedriftError
from sensedrift.core.span import Span
from sensedrift.core.vectors.encoder import Encoder
from sensedrift.core.vectors.models import locate
from sensedrift.core.vectors.network import Network
from sensedrift.core.vectors.substitutes import Substitutes
from sensedrift.core.vectors.views import View
from tests.devices import DEVICES, needs_card

WORD = View("word", (1, 2, 3, 4))


def span(text, word):
    return Span(text, text.index(word), text.index(word) + len(word))


SPANS = [
    span("The gold mine was deep.", "gold mine"),
    span("A goldmine of facts, she said of the old book.", "goldmine"),
    span("The coal mine was deep.", "coal mine"),
    span("Mine", "Mine"),
]


def plain(folder, text, layers, keep):
    """transformers, one text at a time; `keep` picks pieces by their offsets."""
    inputs = transformers.AutoTokenizer.from_pretrained(folder)(
        text, return_offsets_mapping=True, return_tensors="pt"
    )
    model = transformers.AutoModel.from_pretrained(folder, use_kernels=False)
    with torch.no_grad():
        states = model(inputs["input_ids"], output_hidden_states=True).hidden_states
    rows = [i for i, offsets in enumerate(inputs["offset_mapping"][0].tolist()) if keep(*offsets)]
    return torch.stack([states[n][0, rows] for n in layers]).mean((0, 1)).numpy()


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("family", ["bert", "roberta", "xlm-roberta", "camembert", "distilbert"])
def test_word_vectors_and_substitutes_equal_those_of_transformers(tmp_path, family, device):
    save_random_model(tmp_path, ["the", "gold", "mine", "was", "deep"], family)
    encoder = Encoder(tmp_path, device, "fp32")
    vectors = encoder.embed(SPANS, View("word", (0, 2, 3)))
    for s, vector in zip(SPANS, vectors, strict=True):
        expected = plain(tmp_path, s.text, (0, 2, 3), lambda a, b, s=s: a < s.end and b > s.start)
        np.testing.assert_allclose(vector, expected, atol=1e-4)

    substitutes = Substitutes(encoder.model)
    slot = encoder.embed(SPANS[:1], View("slot", (4,)))
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path)
    ids = tokenizer("The [MASK] was deep.", return_tensors="pt")["input_ids"]
    logits = transformers.AutoModelForMaskedLM.from_pretrained(tmp_path, use_kernels=False)(
        ids
    ).logits[0, 2]
    expected = logits[tokenizer.convert_tokens_to_ids(substitutes.words)].detach()
    np.testing.assert_allclose(substitutes.logits(slot)[0], expected, atol=1e-3)
    assert substitutes.top(slot, 2) == [[substitutes.words[i] for i in expected.topk(2).indices]]


@pytest.mark.parametrize("device", DEVICES)
def test_views_from_one_pass_equal_those_from_passes_of_their_own(tiny_model, device):
    encoder, views = Encoder(tiny_model, device, "fp32"), (View("slot", (2,)), View("slot", (0, 4)))
    apart = np.hstack([encoder.embed(SPANS, view) for view in views])
    np.testing.assert_allclose(encoder.embed(SPANS, *views), apart, atol=1e-4)


def test_a_marking_model_pools_the_whole_marked_text(tiny_marking_model, tiny_model):
    model = locate(tiny_marking_model)
    assert model.marks_target and not locate(tiny_model).marks_target
    vector = Encoder(model, precision="fp32").embed(SPANS[:1], View("marked", (4,)))
    expected = plain(model.folder, "The <t> gold mine </t> was deep.", (4,), lambda a, b: True)
    np.testing.assert_allclose(vector[0], expected, atol=1e-4)
    assert Substitutes(model).top(vector) == [[]]


@pytest.mark.parametrize("device", DEVICES)
def test_the_fastest_precision_stays_close_to_fp32(tiny_model, device):
    exact = Encoder(tiny_model, "cpu", "fp32").embed(SPANS, WORD)
    fast = Encoder(tiny_model, device).embed(SPANS, WORD)
    assert torch.cosine_similarity(torch.tensor(exact), torch.tensor(fast)).min() > 0.999


@pytest.mark.parametrize("device", DEVICES)
def test_a_vector_does_not_depend_on_its_batch(tiny_model, device):
    encoder = Encoder(tiny_model, device, "fp32")
    alone = np.vstack([encoder.embed([s], WORD) for s in SPANS])
    together = encoder.embed(SPANS * 600, WORD)
    np.testing.assert_allclose(together, np.tile(alone, (600, 1)), atol=1e-4)
    assert encoder.embed([], WORD).shape == (0, 32)


def test_batches_are_halved_until_they_fit_in_memory(tiny_model, monkeypatch):
    encoder = Encoder(tiny_model, precision="fp32")
    expected = encoder.embed(SPANS * 20, WORD)
    pool, most = Network.pool, 3

    def cramped(self, batch, layers):
        if len(batch) > most:
            raise torch.OutOfMemoryError("CUDA out of memory")
        return pool(self, batch, layers)

    monkeypatch.setattr(Network, "pool", cramped)
    np.testing.assert_allclose(encoder.embed(SPANS * 20, WORD), expected, atol=1e-4)
    most = 0
    with pytest.raises(SensedriftError, match="too little memory"):
        encoder.embed(SPANS, WORD)


@needs_card
def test_a_cuda_card_with_little_memory_gives_the_same_vectors(tiny_model):
    encoder, spans = Encoder(tiny_model, "cuda", "fp32"), SPANS[1:2] * 2000
    expected = encoder.embed(spans, WORD)
    torch.cuda.empty_cache()
    failures = torch.cuda.memory_stats()["num_ooms"]
    room = torch.cuda.memory_reserved() + 8 * 2**20
    torch.cuda.set_per_process_memory_fraction(room / torch.cuda.mem_get_info()[1])
    try:
        np.testing.assert_allclose(encoder.embed(spans, WORD), expected, atol=1e-4)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert torch.cuda.memory_stats()["num_ooms"] > failures


def test_impossible_settings_are_named(tiny_model):
    with pytest.raises(SensedriftError, match="has layers 1–4"):
        Encoder(tiny_model).embed(SPANS, View("word", (8, 9)))
    with pytest.raises(SensedriftError, match="no <t> token"):
        Encoder(tiny_model).embed(SPANS, View("marked", (4,)))
    with pytest.raises(SensedriftError, match="no device 'cuda:99'"):
        Encoder(tiny_model, "cuda:99")
    with pytest.raises(SensedriftError, match="no precision 'int4'"):
        Encoder(tiny_model, precision="int4")


def test_substitutes_need_no_torch(tiny_model):
    code = (
        "import sys, numpy; from sensedrift.core.vectors import models, substitutes\n"
        "head = substitutes.Substitutes(models.locate(sys.argv[1]))\n"
        "assert len(head.top(numpy.ones((1, 32)), 3)[0]) == 3\n"
        "assert not {'torch', 'transformers'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, tiny_model], check=True)
