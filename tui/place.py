"""Where the user was. It is saved as they go, since a dropped connection gives no warning."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass, field
from itertools import starmap
from pathlib import Path
from threading import get_ident

from sensedrift.core.records import Dataset, Era
from sensedrift.store.database import Store
from sensedrift.workflows.scores import Overview, ScoreRow


@dataclass
class Place:
    """`run` is None for each target's latest result, and `eras` for the first and last era."""

    dataset: str | None = None
    run: int | None = None
    eras: list[str] | None = None
    target: str | None = None
    marked: list[str] = field(default_factory=list)
    sort: str = "verdict"
    reverse: bool = False
    only: str = "all"
    tab: str = "Senses"
    pane: str = "targets"
    cell: list[int] = field(default_factory=lambda: [0, 0])
    bar: list[int] | None = None
    """The Timeline's row and decade, as `cell` is the row and column of Senses."""
    sentence: int | None = None
    order: str = "most typical first"
    columns: bool = False
    page: str | None = None
    query: str = ""
    annotator: str = ""
    theme: str = "dark"

    @classmethod
    def load(cls, store: Store) -> Place:
        try:
            return cls(**json.loads(_path(store, "place").read_bytes()))
        except OSError, ValueError, TypeError:
            return cls()

    def turn_to(self, target: str, cell: Sequence[int] = (0, 0)) -> None:
        self.target, self.cell, self.bar, self.sentence = target, [*cell], None, None

    def save(self, store: Store) -> None:
        _write(_path(store, "place"), asdict(self))


def save_list(store: Store, found: Overview) -> None:
    """The next start paints this at once, while a job may hold the store."""
    rows = [vars(row) for row in found.rows]
    eras = [[*map(astuple, eras)] for eras in (found.eras, found.pair or ())]
    _write(_path(store, "list"), [astuple(found.dataset), *eras, rows])


def last_list(store: Store) -> Overview | None:
    try:
        dataset, eras, pair, rows = json.loads(_path(store, "list").read_bytes())
        compared = (Era(*pair[0]), Era(*pair[1])) if pair else None
        listed = [ScoreRow(**row) for row in rows]
        return Overview(Dataset(*dataset), (*starmap(Era, eras),), compared, None, listed, {}, ())
    except OSError, ValueError, TypeError:
        return None


def _write(path: Path, value: object) -> None:
    with suppress(OSError):  # a store in a read-only folder can still be explored
        draft = path.with_suffix(f".{os.getpid()}-{get_ident()}")
        draft.write_text(json.dumps(value), encoding="utf-8")
        draft.replace(path)


def _path(store: Store, name: str) -> Path:
    """One for each person, since several can share a store."""
    return store.folder / f"{name}-{os.getuid()}.json"
