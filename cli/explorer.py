"""Opening the explorer."""

import gc
import sys

from sensedrift.cli.startup import do_without_pandas
from sensedrift.core.errors import SensedriftError
lazy from sensedrift.store.database import Store


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def open_explorer(store: Store) -> None:
    if not has_terminal():
        raise SensedriftError(
            "The explorer needs a terminal.",
            "Over SSH, use `ssh -t`. `sensedrift --help` lists the commands that need none.",
        )
    gc.disable()  # while the app loads
    do_without_pandas()
    from sensedrift.store.locking import note_visit

    note_visit(store.folder, ahead=0.8)  # so that no job begins a long write while the app loads
    from sensedrift.tui.app import Explorer

    Explorer(store).run()
