"""Results that are slow to work out and small, kept as JSON beside the store."""

import json
from contextlib import suppress
from functools import cache
from typing import Any
lazy from importlib import metadata

from sensedrift.core.errors import SensedriftError
from sensedrift.core.export.files import new_file
from sensedrift.core.seeds import stable_hash
from sensedrift.store.database import Store


class Remembered(dict[str, Any]):
    """A `with` block saves what was added. A lost, damaged or unwritable file costs only time."""

    def __init__(self, store: Store, name: str, most: int = 2_000) -> None:
        self._file, self._most = store.folder / f"{name}.json", most
        with suppress(OSError, ValueError, TypeError):
            self.update(json.loads(self._file.read_bytes()))
        self._loaded = dict(self)

    def __enter__(self) -> Remembered:
        return self

    def __exit__(self, *_: object) -> None:
        if self != self._loaded:
            latest = dict([*self.items()][-self._most :])
            with suppress(OSError, SensedriftError), new_file(self._file, overwrite=True) as draft:
                draft.write_text(json.dumps(latest), encoding="utf-8")


def key_of(*basis: object) -> str:
    """Given all that a result rests on, it cannot go stale. The program's version is added."""
    return str(stable_hash(_version(), *basis))


@cache
def _version() -> str:
    return metadata.version("sensedrift")
