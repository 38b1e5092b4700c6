"""Explore how the senses of compounds and other words change over time."""

import os
from typing import TYPE_CHECKING

from sensedrift.core.errors import SensedriftError

if TYPE_CHECKING:
    from sensedrift.workflows.study import Study

__all__ = ["SensedriftError", "open"]


def open(path: str | os.PathLike[str] | None = None) -> "Study":
    """The study in that file, or in the one that commands use. The first import creates it."""
    # Imported here, so that `sensedrift.core` works on a host without DuckDB.
    from sensedrift.workflows.study import Study

    return Study(path)
