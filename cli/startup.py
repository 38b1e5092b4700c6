"""Shortening a process's start."""

import atexit
import gc
import io
import sys

_QUICK = ("bookmarks", "edit", "sql")
_WITH_A_SCREEN = (None, "--", "annotate", "demo")
"""A late import would freeze these."""
COMPILED = ("sensedrift.core.wug.multicut.", "sensedrift.core.vectors.windows")
"""Numba reads these modules' globals itself, and cannot resolve a lazy one."""
_TRUSTED = sys.stdlib_module_names | {"sensedrift"}


class _WithoutPandas:
    """Arrow loads pandas wherever it is installed: a quarter of a second, and 40 MB."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("This command does without pandas.", name=name)


def _may_wait(importer: str | None, imported: str, _names: object) -> bool:
    """Other libraries may count on what an import does. DuckDB's version is only a number."""
    package = (importer or "").partition(".")[0]
    if importer and importer.startswith(COMPILED):
        return False
    return package in _TRUSTED or imported == "duckdb._version"


def _leave_quickly() -> None:
    if "triton" not in sys.modules:  # It would report its uncollected objects as leaks.
        gc.freeze()


def lighten(command: str | None) -> None:
    """For a process that is sensedrift's own."""
    # Collecting garbage while modules load, and at exit, is a tenth of a listing's time.
    gc.set_threshold(100_000)
    atexit.register(_leave_quickly)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a terminal that is not Unicode
    if command not in _WITH_A_SCREEN:
        # Another tenth goes to modules that a command imports and never uses.
        sys.set_lazy_imports_filter(_may_wait)
        sys.set_lazy_imports("all")
    if command in _QUICK:
        do_without_pandas()


def import_as_usual() -> None:
    """For long work, which gains nothing by late imports and would make them on many threads."""
    sys.set_lazy_imports("normal")
    sys.set_lazy_imports_filter(None)


def do_without_pandas() -> None:
    """Only for work that loads neither transformers nor dask."""
    sys.meta_path.insert(0, _WithoutPandas())
