"""What a job says about itself, and how others read it without opening the store."""

import fcntl
import json
import shlex
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path

from sensedrift.core.errors import SensedriftError
from sensedrift.core.progress import PROGRESS_MARK
from sensedrift.core.table import Table
from sensedrift.store.database import Store

STATE, ALIVE, CANCEL, LOG = "state.json", "alive.lock", "cancel", "log"
_LOG_TAIL = 64_000


@dataclass(frozen=True)
class Job:
    """`status` is queued, running, done, failed, cancelled or interrupted.

    A `follow_up` is work that nobody waits for: it pauses while any other job is active.
    """

    id: int
    argv: list[str]
    cwd: str
    queued: float
    follow_up: bool = False
    status: str = "queued"
    stage: str = ""
    done: int = 0
    total: int = 0
    seconds_left: float | None = None
    error: str = ""
    remedy: str = ""

    @property
    def active(self) -> bool:
        return self.status in ("queued", "running")

    @property
    def stopped_short(self) -> bool:
        return not self.active and self.status != "done"

    @property
    def command(self) -> str:
        return shlex.join(["sensedrift", *self.argv])

    @property
    def summary(self) -> str:
        """The progress in words: "embedding gold mine 412/600 · 6 s left"."""
        if self.status != "running":
            return f"{self.error} {self.remedy}".strip()
        count = f"{self.done:,}/{self.total:,}" if self.total else f"{self.done or '':}"
        left = "" if self.seconds_left is None else f" · {duration(self.seconds_left)} left"
        return f"{self.stage or 'starting'} {count}".strip() + left


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def folder(store: Store, job_id: int) -> Path:
    return store.folder / "jobs" / str(job_id)


def save(store: Store, job: Job) -> None:
    draft = folder(store, job.id) / "state.draft"
    draft.write_text(json.dumps(asdict(job)), encoding="utf-8")
    draft.replace(draft.with_name(STATE))


def listed(store: Store) -> list[Job]:
    """In the order in which they were queued."""
    found = (_read(path.parent) for path in store.folder.glob(f"jobs/*/{STATE}"))
    return sorted((job for job in found if job), key=lambda job: job.queued)


def get(store: Store, job_id: int) -> Job:
    if job := _read(folder(store, job_id)):
        return job
    raise SensedriftError(f"There is no job {job_id}.", "`sensedrift jobs` lists them.")


def log(store: Store, job_id: int) -> str:
    """The end of what the job printed."""
    path = folder(store, get(store, job_id).id) / LOG
    return path.read_bytes()[-_LOG_TAIL:].decode(errors="replace") if path.exists() else ""


def said(store: Store, job_id: int) -> list[str]:
    """The lines of its log that are no reports of progress."""
    return [line for line in log(store, job_id).splitlines() if not line.startswith(PROGRESS_MARK)]


def table(store: Store) -> Table:
    rows = [
        (
            job.id,
            job.status,
            datetime.fromtimestamp(job.queued).isoformat(" ", "seconds"),
            job.command,
            job.summary,
        )
        for job in listed(store)
    ]
    return Table("Jobs", ("id", "status", "queued", "command", "progress"), rows)


def _read(path: Path) -> Job | None:
    try:
        alive = _alive(path)  # first: a job writes its last state before it lets go of the lock
        job = Job(**json.loads((path / STATE).read_bytes()))
    except OSError, ValueError, TypeError:  # cleared meanwhile, or cut short by a power failure
        return None
    return replace(job, status="interrupted") if job.active and not alive else job


def _alive(path: Path) -> bool:
    with (path / ALIVE).open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
