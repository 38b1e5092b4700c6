"""Long commands that outlive the terminal. A job is a folder beside the store."""

from sensedrift.workflows.jobs.control import cancel, clear, launch, launched, resume, wait
from sensedrift.workflows.jobs.state import Job, get, listed, log, said, table

__all__ = [
    "Job",
    "cancel",
    "clear",
    "get",
    "launch",
    "launched",
    "listed",
    "log",
    "resume",
    "said",
    "table",
    "wait",
]
