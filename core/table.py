"""What a listing returns, ready to be printed, shown or exported."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from html import escape
from itertools import compress
from typing import Any

from sensedrift.core.display import cell_text, counted
from sensedrift.core.errors import SensedriftError

SPAN = ("text", "start", "end")
_SHOWN = 20
"""The rows that a notebook or the prompt shows."""
_PLAIN = frozenset({str, int, type(None)})


@dataclass(frozen=True)
class Table:
    """Rows of plain values. A missing value is None, never NaN."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    notes: Sequence[str] = ()

    def __post_init__(self) -> None:
        rows = [tuple([v if type(v) in _PLAIN else _plain(v) for v in row]) for row in self.rows]
        object.__setattr__(self, "rows", rows)

    @classmethod
    def of(cls, title: str, kind: type, items: Iterable[Any], notes: Sequence[str] = ()) -> "Table":
        """One row for each instance of the dataclass `kind`, one column for each field."""
        columns = [field.name for field in fields(kind)]
        rows = [[getattr(item, name) for name in columns] for item in items]
        return cls(title, columns, rows, notes)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """Rows as dictionaries, which `pandas.DataFrame(table)` accepts."""
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, which: int | slice | str) -> Any:
        """A row, a table of some rows, or a column."""
        if isinstance(which, slice):
            return replace(self, rows=self.rows[which])
        if isinstance(which, str):
            return self.column(which)
        return dict(zip(self.columns, self.rows[which], strict=True))

    def __repr__(self) -> str:
        heading, cells = self._beginning()
        return "\n".join([heading, *map("\t".join, cells), *self.notes])

    def _repr_html_(self) -> str:
        heading, cells = self._beginning()
        lines = [
            "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
            for tag, row in zip(["th", *["td"] * _SHOWN], cells, strict=False)
        ]
        rows = "".join(f"<tr>{line}</tr>" for line in lines)
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        return f"<table><caption>{escape(heading)}</caption>{rows}</table>{notes}"

    def _beginning(self) -> tuple[str, list[list[str]]]:
        size = f"the first {_SHOWN} of " * (len(self) > _SHOWN) + counted(len(self), "row")
        cells = [[*map(cell_text, row)] for row in (self.columns, *self.rows[:_SHOWN])]
        return f"{self.title} ({size})".strip(), cells

    @property
    def has_spans(self) -> bool:
        """Whether its rows are uses, each with the place of its word."""
        return {*SPAN} <= {*self.columns}

    def column(self, name: str) -> list[Any]:
        index = self._index(name)
        return [row[index] for row in self.rows]

    def where(self, wanted: Callable[[dict[str, Any]], object]) -> "Table":
        return replace(self, rows=[*compress(self.rows, map(wanted, self))])

    def select(self, columns: Sequence[str]) -> "Table":
        columns = [columns] if isinstance(columns, str) else columns
        indices = [self._index(name) for name in columns]
        rows = [[row[index] for index in indices] for row in self.rows]
        return Table(self.title, columns, rows, self.notes)

    def _index(self, name: str) -> int:
        if name not in self.columns:
            known = ", ".join(self.columns)
            raise SensedriftError(f"There is no column '{name}'.", f"There are: {known}.")
        return self.columns.index(name)


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # numpy, which listings should not have to import
        value = value.tolist()
    return None if isinstance(value, float) and not math.isfinite(value) else value
