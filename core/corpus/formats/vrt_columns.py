"""Which column of a vertical text holds what."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sensedrift.core.corpus.patterns import is_noun_tag

_DECLARED = re.compile(r"positional-attributes:([^>]*)")
_NAMES = (
    ("word", "form", "token"),
    ("lemma", "lempos"),
    ("pos", "upos", "tag", "xpos"),
    ("norm", "normalized", "reg"),
)
_MOST_COLUMNS = 12


class Columns(NamedTuple):
    word: int = 0
    lemma: int | None = None
    tag: int | None = None
    modern: int | None = None
    separator: str | None = "\t"
    """None for any white space."""


def columns_of(head: Sequence[str]) -> Columns:
    """From the first lines: as a comment declares them, or else by what the cells look like."""
    lines = [line for line in map(str.strip, head) if line and line[0] not in "<#"]
    spaced = sum(" " in line and "\t" not in line for line in lines) > 0.9 * len(lines)
    separator = None if spaced else "\t"
    if declared := _DECLARED.search("\n".join(head)):
        names = [name.rstrip("/") for name in declared[1].split()]  # Korp's mark of a set
        word, *notes = (next((names.index(n) for n in ns if n in names), None) for ns in _NAMES)
        return Columns(word or 0, notes[0], notes[1], notes[2], separator)
    rows = [line.split(separator)[:_MOST_COLUMNS] for line in lines]
    word = int(sum(row[0][:1].isdigit() and len(row) > 1 for row in rows) > 0.9 * len(rows))
    rows = [row for row in rows if "".join(row[word : word + 1])[:1].isalpha()]
    lemmas, tags = {}, {}
    for i in range(word + 1, max(map(len, rows), default=0)):
        pairs = [(row[word].lower(), row[i].lstrip("|").lower()) for row in rows if len(row) > i]
        if sum(form[:2] == cell[:2] for form, cell in pairs) > 0.4 * len(pairs):
            # Forms in lower case or in modern spelling are more various than lemmas.
            lemmas[i] = all(form == cell for form, cell in pairs), len({cell for _, cell in pairs})
        elif sum(cell[:1].isalpha() for _, cell in pairs) > 0.8 * len(pairs):
            tags[i] = sum(is_noun_tag(cell) for _, cell in pairs)
    tag = next((i for i, nouns in tags.items() if 2 * nouns >= max(tags.values())), None)
    return Columns(word, min(lemmas, key=lemmas.__getitem__, default=None), tag, None, separator)
