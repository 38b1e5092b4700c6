"""Shortening a process's start."""

import atexit
import gc
import sys

_QUICK = ("bookmarks", "edit", "sql")


class _WithoutPandas:
    """Arrow loads pandas wherever it is installed: a quarter of a second, and 40 MB."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("This command does without pandas.", name=name)


def lighten(command: str | None) -> None:
    """For a process that is sensedrift's own."""
    # Collecting garbage while modules load, and at exit, is a tenth of a listing's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if command in _QUICK:
        do_without_pandas()


def do_without_pandas() -> None:
    """Only for work that loads neither transformers nor dask."""
    sys.meta_path.insert(0, _WithoutPandas())
