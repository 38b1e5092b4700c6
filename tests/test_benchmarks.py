import pkgutil
import re
from importlib import import_module

import pytest

import benchmarks
from benchmarks import gpu


def test_every_benchmark_finds_what_it_imports():
    names = {module.name for module in pkgutil.iter_modules(benchmarks.__path__)} - {"__main__"}
    loaded = [import_module(f"benchmarks.{name}") for name in sorted(names)]
    assert gpu in loaded


@pytest.mark.filterwarnings("ignore:'pin_memory'")
def test_the_gpu_benchmark_runs_through_and_its_checks_agree_on_a_cpu(capsys):
    found = gpu.measure(gpu.Size("cpu", uses=100, words=300, steps=1, tiny=True))
    assert len({ratio.work for ratio in found}) == 4
    printed = capsys.readouterr().out
    cosines = re.findall(r"([\d.]+) with (?:transformers|the CPU)", printed)
    assert list(map(float, cosines)) == pytest.approx([1] * 4, abs=1e-2)
    ours, theirs = map(float, re.search(r"loss (\S+) on CUDA, (\S+) on", printed).groups())
    assert ours == pytest.approx(theirs, abs=0.05)
