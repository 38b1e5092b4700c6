import re

import pytest

from benchmarks import gpu


@pytest.mark.filterwarnings("ignore:'pin_memory'")
def test_the_gpu_benchmark_runs_through_and_its_checks_agree_on_a_cpu(capsys):
    found = gpu.measure(gpu.Size("cpu", uses=100, words=300, steps=1, tiny=True))
    assert len(found) == 4
    printed = capsys.readouterr().out
    cosines = re.findall(r"([\d.]+) with (?:transformers|the CPU)", printed)
    assert list(map(float, cosines)) == pytest.approx([1] * 4, abs=1e-2)
    ours, theirs = map(float, re.search(r"loss (\S+) on CUDA, (\S+) on", printed).groups())
    assert ours == pytest.approx(theirs, abs=0.05)
