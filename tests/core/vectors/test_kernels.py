import pytest
import torch
from torch._subclasses import FakeTensorMode

from sensedrift.core.vectors.kernels import Layout, Linear, attend

ACTIVATIONS = {
    "none": torch.nn.Identity(),
    "gelu": torch.nn.GELU(),
    "gelu_tanh": torch.nn.GELU("tanh"),
    "relu": torch.nn.ReLU(),
}


@pytest.mark.parametrize("capability", ["AVX2", "AVX512"])
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_both_routines_compute_the_same_layer(monkeypatch, capability, activation):
    monkeypatch.setattr(torch.backends.cpu, "get_cpu_capability", lambda: capability)
    torch.manual_seed(0)
    x, weight, bias = torch.randn(9, 48), torch.randn(20, 48) / 7, torch.randn(20)
    expected = ACTIVATIONS[activation](x @ weight.T + bias)
    torch.testing.assert_close(Linear(weight, bias, activation)(x), expected)


@pytest.mark.skipif(not torch.backends.cuda.is_built(), reason="torch was built for the CPU alone")
def test_the_installed_torch_takes_the_calls_that_are_made_on_a_card():
    """They are private, so an upgrade may change them. Fake tensors have shapes and no values."""
    card = {"device": "cuda", "dtype": torch.bfloat16}
    with FakeTensorMode():
        layer = Linear(torch.empty(192, 64, **card), torch.empty(192, **card), "gelu")
        layout = Layout([(5, 2)], torch.empty(3, device="cuda", dtype=torch.int32))
        assert attend(layer(torch.empty(10, 64, **card)), layout, heads=4).shape == (10, 64)
