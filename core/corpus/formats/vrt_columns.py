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
_FEW_INFLECTED = 40
"""At least one word in so many differs from its lemma."""


class Columns(NamedTuple):
    word: int = 0
    lemma: int | None = None
    tag: int | None = None
    modern: int | None = None
    separator: str | None = "\t"
    """None for any white space."""
    headed: bool = False
    """Whether the first line names them."""


def columns_of(head: Sequence[str]) -> Columns:
    """As a comment or a heading names them, or else by what the first lines look like."""
    lines = [line for line in map(str.strip, head) if line and line[0] not in "<#"]
    spaced = sum(" " in line and "\t" not in line for line in lines) > 0.9 * len(lines)
    separator = None if spaced else "\t"
    rows = [line.split(separator)[:_MOST_COLUMNS] for line in lines]
    declared, first = _DECLARED.search("\n".join(head)), "".join(head[:1]).lower().split()
    names = declared[1].replace("/", "").split() if declared else first  # Korp marks sets so.
    places = (next((names.index(n) for n in known if n in names), None) for known in _NAMES)
    word, lemma, tag, modern = places
    if declared or (word is not None and (lemma or tag) and first[0][0] not in "<#"):
        return Columns(word or 0, lemma, tag, modern, separator, headed=not declared)
    word = next((i for i in range(max(map(len, rows), default=0)) if not _numbers(rows, i)), 0)
    rows = [row for row in rows if "".join(row[word : word + 1])[:1].isalpha()]
    lemmas, tags = {}, {}
    for i in range(word + 1, max(map(len, rows), default=0)):
        pairs = [(row[word].lower(), row[i].lstrip("|").lower()) for row in rows if len(row) > i]
        if sum(form[:2] == cell[:2] for form, cell in pairs) > 0.4 * len(pairs):
            # Forms in lower case or in modern spelling differ less, and are more various.
            differing = sum(form != cell for form, cell in pairs)
            if differing >= len(pairs) // _FEW_INFLECTED:
                lemmas[i] = not differing, len({cell for _, cell in pairs})
        elif sum(cell[:1].isalpha() for _, cell in pairs) > 0.8 * len(pairs):
            tags[i] = sum(is_noun_tag(cell) for _, cell in pairs)
    tag = next((i for i, nouns in tags.items() if 2 * nouns >= max(tags.values())), None)
    return Columns(word, min(lemmas, key=lemmas.__getitem__, default=None), tag, None, separator)


def _numbers(rows: Sequence[Sequence[str]], column: int) -> bool:
    """Of a token, a sentence or a document: `3`, `w3_1`, `text1`."""
    numbered = sum(any(map(str.isdigit, row[column])) for row in rows if len(row) > column + 1)
    return numbered > 0.9 * len(rows)
