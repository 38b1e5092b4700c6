"""From what users type or list to targets."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sensedrift.core.compounds.forms import bare
from sensedrift.core.compounds.lists import LISTS
from sensedrift.core.compounds.splitting import constituents
from sensedrift.core.corpus.sentences import tidy
from sensedrift.core.errors import SensedriftError
from sensedrift.core.files.decoding import read_text
from sensedrift.core.files.sources import walk
from sensedrift.core.files.tables import find_header, read_table
from sensedrift.core.records import Dataset, Target, target_id

MOST_NAME_CHARACTERS = 200
_NAME_COLUMNS = ("target", "targets", "compound", "compounds", "lemma", "word", "words")


class Request(NamedTuple):
    """The constituents are those that the user gave."""

    name: str
    modifier: str | None = None
    head: str | None = None


def requested(
    names: Sequence[str], file: str | os.PathLike[str] | None = None, builtin: str | None = None
) -> list[Request]:
    if builtin not in (None, *LISTS):
        raise SensedriftError(f"There is no list '{builtin}'.", f"Use {' or '.join(LISTS)}.")
    found = [Request(name) for name in (*names, *LISTS.get(builtin or "", ()))]
    for source in walk([os.fspath(file)] if file else []):
        found += _listed(read_text(source), source.label)
    if not found:
        raise SensedriftError("No target was named.", "Name some, or use --file or --list.")
    return [request._replace(name=tidy_name(request.name)) for request in found]


def _listed(text: str, label: str) -> Iterator[Request]:
    """A table with a header, a name at the start of each line, or one line of names."""
    header = find_header(text, [_NAME_COLUMNS]) or find_header(text, ["modifier", "head"])
    if header and (len(header.names) > 1 or header.line == 1):
        for row in read_table(text, label, [_NAME_COLUMNS]).rows:
            if name := row.get(*_NAME_COLUMNS):
                yield Request(name, row.get("modifier") or None, row.get("head") or None)
        return
    lines = (re.split(r"[\t;,]", line) for line in text.splitlines())
    rows = [[cell.strip().strip('"') for cell in cells] for cells in lines]
    rows = [cells for cells in rows if cells[0] and not cells[0].startswith("#")]
    one_line = [cell for cell in rows[0] if any(map(str.isalpha, cell))] if len(rows) == 1 else []
    yield from map(Request, one_line or [cells[0] for cells in rows])


def tidy_name(name: str) -> str:
    name = unicodedata.normalize("NFC", tidy(name))
    if not any(map(str.isalnum, name)) or len(name) > MOST_NAME_CHARACTERS:
        raise SensedriftError(
            f"'{name[:40]}' is no word or phrase of up to {MOST_NAME_CHARACTERS} characters.",
            'Type it as it is written, such as "gold mine".',
        )
    return name


def new_target(dataset: Dataset, request: Request) -> Target:
    name, modifier, head = request
    if not (modifier and head) and (split := constituents(bare(name), dataset.language)):
        modifier, head = modifier or split.modifier, head or split.head
    return Target(target_id(dataset, name), dataset.id, name, modifier, head)
