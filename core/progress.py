"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with the stage in words, the units done and their total (0 if unknown)."""

PROGRESS_MARK = "... "
"""Begins a line of progress in a log."""


def silent(stage: str, done: int, total: int) -> None:
    """Report to nobody."""
