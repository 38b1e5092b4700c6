"""A real dask scheduler with two workers, all on loopback."""

import os
import shutil
import signal

import pytest
from distributed import Client, LocalCluster

import sensedrift
from sensedrift.store.database import Store
from sensedrift.workflows.corpus.importing import import_corpus
from sensedrift.workflows.parallel import cluster
from sensedrift.workflows.wug.importing import import_wug
from tests.wug_data import write_set

QUIET = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **QUIET) as workers,
        Client(workers, set_as_default=False) as connected,
    ):
        yield connected


def tasks_run(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_corpus_reading_agrees_with_local(client, store, cli, planted_corpus, tmp_path):
    folder = tmp_path / "books"
    folder.mkdir()
    for year in range(1900, 1906):
        (folder / f"{year}.txt").write_text(f"The gold mine of {year} shut. It was deep. " * 50)
    local, before = Store(tmp_path / "local.duckdb"), tasks_run(client)
    import_corpus(local, folder, language="en")
    address = client.scheduler.address
    assert cli("import", "corpus", folder, "--lang", "en", "--scheduler", address).code == 0
    assert tasks_run(client) > before
    with store.read() as there, local.read() as here:
        query = "SELECT id, text FROM sentences ORDER BY id"
        assert there.execute(query).fetchall() == here.execute(query).fetchall() != []


def test_a_graph_study_agrees_with_local(client, store, cli, tmp_path):
    import_wug(store, write_set(tmp_path / "judged"), language="en")
    argv, before = ["graph", "study", "validity", "--format", "json"], tasks_run(client)
    assert cli(*argv, "--scheduler", client.scheduler.address).json == cli(*argv).json != []
    assert tasks_run(client) > before


def test_a_run_agrees_with_local_although_a_worker_is_killed(client, planted, tiny_model, tmp_path):
    local = sensedrift.open(shutil.copy(planted.store.path, tmp_path / "local.duckdb"))
    local.run(model=str(tiny_model), controls=0)
    victims = list(client.run(os.getpid).values())[:1]

    def kill_once_under_way(stage, done, total):
        if done and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    with cluster(client.scheduler.address):
        planted.run(model=str(tiny_model), controls=0, progress=kill_once_under_way)
    assert not victims
    assert planted.uses("gold mine").rows == local.uses("gold mine").rows
    for name in ("change", "prt", "jsd"):
        assert planted.scores().column(name) == pytest.approx(local.scores().column(name), abs=1e-3)


def test_a_scheduler_that_dies_is_named_as_the_cause():
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", **QUIET) as empty,
        pytest.raises(sensedrift.SensedriftError, match="has stopped answering"),
        cluster(empty.scheduler_address, lambda *_: empty.close()),
    ):
        pass
