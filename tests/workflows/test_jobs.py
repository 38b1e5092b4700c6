import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from sensedrift import SensedriftError
from sensedrift.workflows import jobs
from sensedrift.workflows.jobs import control
from sensedrift.workflows.jobs.worker import Reporter, as_job


@pytest.fixture
def busy(store):
    """A job that runs for as long as the block, so that launched ones wait."""
    return as_job(store, ["run"], lambda job: None)


def test_a_detached_run_outlives_its_terminal_and_queues_its_follow_up(planted, busy, tiny_model):
    command = [sys.executable, "-m", "sensedrift", "--store", planted.store.path, "run", "--detach"]
    shell = ["sh", "-c", '"$@"; kill -HUP 0', "sh", *command, "--controls=0", "--model", tiny_model]
    with busy:
        assert subprocess.run(shell, start_new_session=True).returncode == -signal.SIGHUP
        assert jobs.get(planted.store, 2).status == "queued"
    while jobs.get(planted.store, 2).active:
        assert len(planted.scores()) == 4
        time.sleep(0.5)  # A job holds back its writes from a reader that never rests.
    assert planted.wait(2).status == "done"
    assert planted.wait(3).status == "done"
    assert None not in planted.uses("gold mine").column("sense")


def test_a_cancelled_job_can_be_resumed(ran, busy, tiny_model):
    with busy:
        job = ran.launch(["run", f"--model={tiny_model}", "--controls=0", "--", "post office"])
        ran.cancel(job.id)
        assert ran.wait(job.id).status == "cancelled"
        assert len(ran.runs()) == 1
    ran.resume(job.id)
    assert ran.wait(job.id).status == "done"
    assert len(ran.runs()) == 2
    ran.cancel(job.id + 1)
    ran.wait(job.id + 1)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_job_stops_although_a_library_swallowed_the_interrupt(store, busy, number):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell may ignore it
    with pytest.raises(KeyboardInterrupt), busy as progress:
        with suppress(KeyboardInterrupt):
            signal.raise_signal(number)
        progress("embedding", 1, 2)
    signal.signal(signal.SIGINT, previous)
    assert jobs.get(store, 1).status == "cancelled"


def test_any_command_can_be_a_job_and_ends_as_it_does(planted, tmp_path):
    written = planted.launch(["export", "table", "targets", "-o", str(tmp_path / "targets.csv")])
    assert planted.wait(written.id).status == "done"
    assert "gold mine" in (tmp_path / "targets.csv").read_text()
    mistyped = planted.wait(planted.launch(["run", "--per-ear", 30]).id)
    assert mistyped.status == "failed" and "--per-ear" in mistyped.error


def test_without_a_number_the_active_job_is_cancelled_not_a_later_one(planted, busy, cli):
    with busy:
        waiting = planted.launch("targets")
        assert "no order" in cli("discover", "--sort", "typo").err
        assert f"Job {waiting.id}: cancelled" in cli("jobs", "cancel").err


def test_a_failed_job_keeps_its_cause_and_remedy(planted):
    job = planted.wait(planted.launch("run 'gold mind'").id)
    assert (job.status, job.error) == ("failed", "There is no target 'gold mind'.")
    assert job.remedy == "Did you mean gold mine?"
    assert "gold mind" in jobs.log(planted.store, job.id)


def test_a_job_whose_process_is_gone_counts_as_interrupted(store):
    job = control.new_job(store, ["run"])
    with control.alive(store, job):
        assert jobs.get(store, job.id).active
    assert jobs.get(store, job.id).status == "interrupted"
    with pytest.raises(SensedriftError, match="not running"):
        jobs.cancel(store, job.id)
    assert (jobs.clear(store), jobs.listed(store)) == (1, [])


def test_a_follow_up_holds_back_no_later_job(planted):
    job = control.new_job(planted.store, ["assign"])
    with control.alive(planted.store, jobs.Job(job.id, job.argv, job.cwd, 0, follow_up=True)):
        assert planted.wait(planted.launch(["run", "nothing"]).id).status == "failed"


def test_time_left_follows_the_recent_rate(store, monkeypatch):
    clock = iter([0, 10])
    reporter = Reporter(store, control.new_job(store, ["run"]), lambda job: None)
    reporter.end("running")
    monkeypatch.setattr(time, "monotonic", lambda: next(clock, 10))
    reporter("embedding", 100, 600)
    reporter("embedding", 200, 600)
    assert reporter.job.seconds_left == 40


def test_an_interrupt_that_lands_in_a_finaliser_prints_no_traceback(store, busy, monkeypatch):
    class Finalised:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(sys, "unraisablehook", (printed := []).append)
    with pytest.raises(KeyboardInterrupt), busy as progress:
        Finalised()
        progress("working", 0, 0)
    assert (jobs.table(store).column("status"), printed) == (["cancelled"], [])
