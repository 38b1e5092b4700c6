import pytest
import torch

needs_card = pytest.mark.skipif(not torch.cuda.is_available(), reason="no card")
DEVICES = ["cpu", pytest.param("cuda", marks=needs_card)]
