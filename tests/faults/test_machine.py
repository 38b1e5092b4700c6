"""What the machine can do to a study: each fault gets its remedy, and nothing is lost."""

import os
import resource
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import sensedrift
from sensedrift import SensedriftError
from sensedrift.cli.startup import COMPILED
from tests.wug_data import write_set


def command(study, *argv, before=(), **options):
    line = [*before, sys.executable, "-m", "sensedrift", "--store", study.store.path, *argv]
    done = subprocess.run(line, capture_output=True, text=True, **options)
    assert "Traceback" not in done.stderr
    assert "Unexpected" not in done.stderr
    return done


def test_a_full_disk_loses_nothing(ran, tiny_model):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    before = ran.scores().rows
    done = command(ran, "run", "--model", tiny_model, "--controls=0", preexec_fn=fill)
    assert done.returncode == 1
    assert "Free some disk space" in done.stderr
    assert ran.scores().rows == before


def test_a_write_that_reaches_only_the_journal_says_so_and_is_the_last(ran):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    first, second = (
        command(ran, "edit", "rename", "gold mine", "A", name, preexec_fn=fill)
        for name in ("pit", "shaft")
    )
    assert first.returncode == 1 and "is stored, but only in" in first.stderr
    assert second.returncode == 1 and f"together with {ran.store.path.name}.wal" in second.stderr
    assert ran.edits("gold mine").column("name") == ["pit"]
    ran.bookmark("gold mine")
    assert not list(ran.store.path.parent.glob("*.wal"))


def test_a_short_command_compiles_the_solver_on_a_new_machine(store, tmp_path):
    study = sensedrift.open(store.path)
    study.import_wug(write_set(tmp_path / "set"), language="en")
    cold = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "numba")}
    assert "bank" in command(study, "graph", "stats", env=cold).stdout


def test_no_module_that_numba_compiles_has_lazy_imports():
    root = Path(sensedrift.__file__).parent
    compiled = [
        ".".join(["sensedrift", *path.relative_to(root).with_suffix("").parts])
        for path in root.rglob("*.py", recurse_symlinks=True)
        if "@njit" in path.read_text("utf-8")
    ]
    assert compiled and all(name.startswith(COMPILED) for name in compiled)


def test_a_read_only_folder_can_be_read_and_names_the_remedy_for_writing(ran):
    # Root ignores permissions unless it gives up the right to.
    before = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if before and not shutil.which("setpriv"):
        pytest.skip("root cannot be kept from writing without setpriv")
    shutil.rmtree(ran.store.folder)
    ran.store.path.chmod(0o444)
    ran.store.path.parent.chmod(0o555)
    try:
        assert "gold mine" in command(ran, "scores", before=before).stdout
        done = command(ran, "edit", "merge", "gold mine", "A", "B", before=before)
        assert (done.returncode, "write access" in done.stderr) == (1, True)
        done = command(ran, "run", "--detach", before=before)
        assert (done.returncode, "another folder" in done.stderr) == (1, True)
        assert "gold mine" in command(ran, "discover", before=before).stdout
    finally:
        ran.store.path.parent.chmod(0o755)


def test_two_runs_at_once_both_finish_and_store_each_vector_once(planted, encoder, tiny_model):
    def run(target):
        return sensedrift.open(planted.store.path).run(target, model=str(tiny_model), controls=0)

    with ThreadPoolExecutor(3) as pool:
        assert all(r.finished for r in pool.map(run, ["gold mine", "pocket book", "pocket book"]))
    assert [len(planted.senses(name)) for name in ("gold mine", "pocket book")] == [2, 2]
    assert sum(planted.senses("pocket book").column("uses")) == 80
    with planted.store.read() as db:
        assert db.execute("SELECT count(*) - count(DISTINCT key) FROM embeddings").fetchall() == [
            (0,)
        ]


def test_with_no_network_the_demo_says_what_it_lacks_and_keeps_its_sentences(store, tmp_path):
    study = sensedrift.open(store.path)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}", "NO_PROXY": "127.0.0.1"}
        env = os.environ | hub | {"HF_HUB_CACHE": str(tmp_path / "empty")}
        done = command(study, "demo", env=env)
    assert done.returncode == 1
    assert "could not be downloaded" in done.stderr
    assert len(study.uses("highway")) > 100


def test_damaged_vectors_are_dropped_and_embedded_again(ran, encoder, tiny_model):
    ran.rename_sense("gold mine", "B", "mine of facts")
    with ran.store.read() as db:
        ((blob,),) = db.execute("SELECT vector FROM embeddings LIMIT 1").fetchall()
    before, content = ran.senses("gold mine").rows, ran.store.path.read_bytes()
    assert blob in content
    ran.store.path.write_bytes(content.replace(blob, bytes(len(blob))))
    with pytest.raises(SensedriftError, match="prune --all"):
        ran.run(model=str(tiny_model))
    assert ran.prune(everything=True) > 0
    assert ran.senses("gold mine").rows == before
    assert ran.assign("gold mine").uses == 8


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (MemoryError(), "ran out of memory"),
        (RuntimeError("CUDA error: out of memory\nadvice"), "failed (CUDA error: out of memory)."),
    ],
)
def test_running_out_of_memory_keeps_what_was_embedded(
    planted, encoder, tiny_model, cli, error, said
):
    embed = encoder.embed

    def until_full(spans, *views):
        if encoder.embedded > 300:
            raise error
        return embed(spans, *views)

    encoder.embed = until_full
    argv = "run", "--model", tiny_model, "--controls=0"
    assert said in cli(*argv).err
    first, encoder.embed, encoder.embedded = encoder.embedded, embed, 0
    assert cli(*argv).code == 0
    passes = first + encoder.embedded
    assert planted.prune(everything=True) == 1.5 * passes  # two passes give three views


def test_a_job_whose_state_was_cut_short_is_passed_over(ran, cli):
    cli("run", "--model", "./nowhere")
    (state,) = ran.store.folder.glob("jobs/*/state.json")
    state.write_text('{"id": 1, "ar')
    assert cli("jobs", "--format", "json").json == []
