"""Starting, stopping and resuming jobs."""

import fcntl
import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import IO

from sensedrift.core.errors import SensedriftError
from sensedrift.store.database import Store
from sensedrift.workflows.jobs import state
from sensedrift.workflows.jobs.state import Job

JOB_VARIABLE = "SENSEDRIFT_JOB"


def launch(store: Store, argv: str | Sequence[object], *, follow_up: bool = False) -> Job:
    """Run `sensedrift ARGV` on this store in a session of its own, after earlier jobs."""
    words = shlex.split(argv) if isinstance(argv, str) else [*map(str, argv)]
    options = [*takewhile("--".__ne__, words)]
    if any(word.partition("=")[0] == "--store" for word in options):
        raise SensedriftError("A job works on its own study.", "Leave out --store.")
    # With --detach the job would only start another, and be done at once.
    words[: len(options)] = [word for word in options if word != "--detach"]
    return _start(store, replace(new_job(store, words), follow_up=follow_up))


def launched() -> bool:
    """Whether this process is a detached job that has yet to begin."""
    return JOB_VARIABLE in os.environ


def resume(store: Store, job_id: int) -> Job:
    """Start a stopped job again. Every long command skips what it finished before."""
    job = state.get(store, job_id)
    if job.active:
        raise SensedriftError(f"Job {job_id} is still {job.status}.", "Wait for it, or cancel it.")
    if not Path(job.cwd).is_dir():
        raise SensedriftError(
            f"Job {job_id} was started in {job.cwd}, which is gone.",
            f"Repeat its command, which skips what was finished: {job.command}",
        )
    return _start(store, Job(job.id, job.argv, job.cwd, time.time(), job.follow_up))


def cancel(store: Store, job_id: int) -> None:
    """Ask through a file, which unlike a process id is safe across users, hosts and reboots."""
    job = state.get(store, job_id)
    if not job.active:
        raise SensedriftError(f"Job {job_id} is not running: it is {job.status}.")
    (state.folder(store, job_id) / state.CANCEL).touch()


def wait(store: Store, job_id: int) -> Job:
    while (job := state.get(store, job_id)).active:
        time.sleep(0.1)
    return job


def clear(store: Store) -> int:
    """Forget the jobs that have ended, and return their number. Their results stay."""
    ended = [job for job in state.listed(store) if not job.active]
    for job in ended:
        with suppress(FileNotFoundError):
            shutil.rmtree(state.folder(store, job.id))
    return len(ended)


def new_job(store: Store, argv: Sequence[str]) -> Job:
    jobs = store.folder / "jobs"
    jobs.mkdir(parents=True, exist_ok=True)
    number = max((int(path.name) for path in jobs.iterdir() if path.name.isdigit()), default=0)
    while True:
        number += 1
        try:
            state.folder(store, number).mkdir()
        except FileExistsError:
            continue
        return Job(number, list(argv), str(Path.cwd()), time.time())


@contextmanager
def alive(store: Store, job: Job) -> Iterator[IO[bytes]]:
    """Publish the job. It counts as alive for as long as any process holds this file open."""
    folder = state.folder(store, job.id)
    with (folder / state.ALIVE).open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        (folder / state.CANCEL).unlink(missing_ok=True)
        state.save(store, job)
        yield lock


def _start(store: Store, job: Job) -> Job:
    with alive(store, job) as lock, (state.folder(store, job.id) / state.LOG).open("ab") as log:
        process = subprocess.Popen(
            # -P: a file of the user's called random.py must not shadow the library's.
            [sys.executable, "-P", "-m", "sensedrift", "--store", store.path, *job.argv],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=job.cwd,
            env={**os.environ, JOB_VARIABLE: str(job.id)},
            pass_fds=[lock.fileno()],
            start_new_session=True,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # leave no zombie behind
    return job
