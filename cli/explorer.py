"""Opening the explorer."""

import gc
import sys
from typing import TYPE_CHECKING

from sensedrift.core.errors import SensedriftError

if TYPE_CHECKING:
    from sensedrift.store.database import Store


class _WithoutPandas:
    """Arrow loads pandas wherever it is installed: a pause at the first edit, and 40 MB."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("The explorer does without pandas.", name=name)


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def open_explorer(store: "Store") -> None:
    if not has_terminal():
        raise SensedriftError(
            "The explorer needs a terminal.",
            "Over SSH, use `ssh -t`. `sensedrift --help` lists the commands that need none.",
        )
    gc.disable()  # while the app loads
    sys.meta_path.insert(0, _WithoutPandas())
    from sensedrift.store.locking import note_visit

    note_visit(store.folder, ahead=0.8)  # so that no job begins a long write while the app loads
    from sensedrift.tui.app import Explorer

    Explorer(store).run()
