"""A table as a file. Whatever users wrote stays text in each format."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from sensedrift.core.display import cell_text, printable
from sensedrift.core.errors import SensedriftError
from sensedrift.core.export.files import Where, by_suffix, new_file
from sensedrift.core.export.latex import latex_text
from sensedrift.core.table import Table

_FORMULA = re.compile(r"\s*[=+@-]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$]")


def save(table: Table, path: Where, *, overwrite: bool = False) -> Path:
    """As TSV, CSV, JSON, Parquet, Markdown or LaTeX, by the name's ending."""
    write = by_suffix(path, FORMATS)
    if not table.columns:
        raise SensedriftError("There is no table here to export.")
    with new_file(path, overwrite=overwrite) as draft:
        write(table, draft)
    return Path(path).expanduser()


def _tsv(table: Table, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows(_for_spreadsheets(table))


def _csv(table: Table, path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark
        csv.writer(file).writerows(_for_spreadsheets(table))


def _for_spreadsheets(table: Table) -> Iterator[Sequence[Any]]:
    """Text that would be read as a formula gets an apostrophe, and offsets into it follow."""
    yield [_as_text(name) for name in table.columns]
    spans = [n for n, name in enumerate(table.columns) if name in ("start", "end")]
    text = table.columns.index("text") if "text" in table.columns else None
    for row in table.rows:
        cells = [_as_text(value) for value in row]
        if text is not None and isinstance(row[text], str) and _FORMULA.match(printable(row[text])):
            cells = [c + 1 if n in spans and type(c) is int else c for n, c in enumerate(cells)]
        yield cells


def _as_text(value: Any) -> Any:
    if isinstance(value, str | list | tuple):
        text = cell_text(value)
        return f"'{text}" if _FORMULA.match(text) else text
    return value


def json_text(table: Table) -> str:
    return "[" + ",\n ".join(json.dumps(r, ensure_ascii=False, default=str) for r in table) + "]"


def _json(table: Table, path: Path) -> None:
    path.write_text(json_text(table) + "\n", encoding="utf-8")


def _parquet(table: Table, path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def array(values: list[Any]) -> Any:
        try:
            return pa.array(values)
        except (pa.ArrowInvalid, pa.ArrowTypeError):  # a column of mixed kinds
            return pa.array([None if value is None else str(value) for value in values])

    arrays = [array([row[place] for row in table.rows]) for place in range(len(table.columns))]
    pq.write_table(pa.table(arrays, names=[*table.columns]), path)


def numeric_columns(table: Table) -> list[bool]:
    return [
        all(type(row[place]) in (int, float, type(None)) for row in table.rows)
        for place in range(len(table.columns))
    ]


def _markdown(table: Table, path: Path) -> None:
    def text(value: object) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", cell_text(value))

    rule = "".join("--:|" if number else "---|" for number in numeric_columns(table))
    head, *body = ("| " + " | ".join(map(text, row)) + " |" for row in (table.columns, *table.rows))
    title = [f"**{text(table.title)}**"] if table.title else []
    parts = [*title, "\n".join([head, f"|{rule}", *body]), *map(text, table.notes)]
    path.write_text("\n\n".join(parts) + "\n", encoding="utf-8")


def _latex(table: Table, path: Path) -> None:
    path.write_text(latex_text(table, numeric_columns(table)), encoding="utf-8")


FORMATS: dict[str, Callable[[Table, Path], None]] = {
    ".tsv": _tsv,
    ".csv": _csv,
    ".json": _json,
    ".parquet": _parquet,
    ".md": _markdown,
    ".tex": _latex,
}
