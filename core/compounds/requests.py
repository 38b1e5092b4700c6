"""The targets that a user names, on the command line or in a file."""

import os
import re
from collections.abc import Iterator, Sequence

from sensedrift.core.compounds.lists import LISTS
from sensedrift.core.compounds.naming import Request, tidy_name
from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.decoding import read_text
from sensedrift.core.files.sources import walk
from sensedrift.core.files.tables import Header, find_header, read_table

_NAME_COLUMNS = (
    *("target", "targets", "compound", "compounds", "lemma", "word", "words"),
    *("wort", "wörter", "zielwort", "kompositum", "komposita"),
)
_BULLET = re.compile(r"^(?:[-–•*]|\d+[.)])\s+")
_QUOTES = '"“”„«»'


def requested(
    names: Sequence[str], file: str | os.PathLike[str] | None = None, builtin: str | None = None
) -> list[Request]:
    if builtin not in (None, *LISTS):
        raise SensedriftError(f"There is no list '{builtin}'.", f"Use {' or '.join(LISTS)}.")
    typed = [part for name in names for part in re.split("[,;]", name.strip(" ,;"))]
    found = [Request(name) for name in (*typed, *LISTS.get(builtin or "", ()))]
    for source in walk([os.fspath(file)] if file else []):
        found += _listed(read_text(source), source.label)
    if not found:
        raise SensedriftError("No target was named.", "Name some, or use --file or --list.")
    return [request._replace(name=tidy_name(request.name)) for request in found]


def _listed(text: str, label: str) -> Iterator[Request]:
    """A table with a header, a name at the start of each line, or one line of names."""
    header = find_header(text, [_NAME_COLUMNS]) or find_header(text, ["modifier", "head"])
    if header and _is_header(header, text):
        for row in read_table(text, label, [_NAME_COLUMNS]).rows:
            if name := row.get(*_NAME_COLUMNS):
                yield Request(name, row.get("modifier") or None, row.get("head") or None)
        return
    lines = (re.split(r"[\t;,]", _BULLET.sub("", line.strip(" "))) for line in text.splitlines())
    rows = [[cell.strip().strip(_QUOTES) for cell in cells] for cells in lines]
    rows = [cells for cells in rows if cells[0] and not cells[0].startswith("#")]
    one_line = [cell for cell in rows[0] if any(map(str.isalpha, cell))] if len(rows) == 1 else []
    yield from map(Request, one_line or [cells[0] for cells in rows])


def _is_header(header: Header, text: str) -> bool:
    """Among other names *word* is a target. At the top, or under a title and a gap, it is none."""
    above = [line.strip() for line in text.splitlines()[: header.line - 1]]
    named = [line for line in above if line and not line.startswith("#")]
    return len(header.names) > 1 or not named or (len(named) == 1 and not above[-1])
