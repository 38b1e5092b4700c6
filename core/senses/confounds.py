"""Senses that merely follow something other than meaning."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from sensedrift.core.corpus.spelling import spelling_of
from sensedrift.core.records import Use

_FEWEST = 3
_MOST_INSIDE, _FEW_OUTSIDE = 0.8, 0.3
_DISTINCT = 0.6


def _document(use: Use) -> str | None:
    """Rows of a table may all have its name for a title, so their ids follow, unseen."""
    return None if use.work is None else f"{use.title or f'document {use.work}'}\0{use.work}"


def _form(use: Use) -> str:
    return use.text[use.start : use.end].lower()


# In each group, only the first that fits is named: one document implies one author.
_TRAITS: Sequence[dict[str, Callable[[Use], str | None]]] = (
    {"document": _document, "author": lambda use: use.author, "genre": lambda use: use.genre},
    {"spelling": lambda use: spelling_of(_form(use)), "form": _form},
)


def confounds(uses: Sequence[Use], senses: np.ndarray) -> dict[int, list[str]]:
    """Warnings by sense. A trait counts if most of a sense's uses have it, and few others."""
    traits = [{name: list(map(of, uses)) for name, of in group.items()} for group in _TRAITS]
    found = {}
    for sense in np.unique(senses[senses >= 0]).tolist():
        rows = np.flatnonzero(senses == sense).tolist()
        if len(rows) >= _FEWEST:
            warnings = [_followed(group, rows) for group in traits]
            warnings.append(_duplicated([uses[row] for row in rows]))
            found[sense] = [warning for warning in warnings if warning]
    return found


def _followed(traits: dict[str, list[str | None]], rows: Sequence[int]) -> str | None:
    for name, values in traits.items():
        ((value, inside),) = Counter(values[row] for row in rows).most_common(1)
        others = len(values) - len(rows)
        rare = others >= _FEWEST and values.count(value) - inside <= _FEW_OUTSIDE * others
        if value is not None and inside >= _MOST_INSIDE * len(rows) and rare:
            shown = value.partition("\0")[0]
            return f"follows one {name}: {shown} ({inside} of {len(rows)} uses)"
    return None


def _duplicated(uses: Sequence[Use]) -> str | None:
    distinct = set()
    for span in (use.sentence for use in uses):
        distinct.add(" ".join(f"{span.text[: span.start]} {span.text[span.end :]}".lower().split()))
        if len(distinct) > _DISTINCT * len(uses):
            return None
    return f"repeats sentences ({len(distinct)} distinct among {len(uses)} uses)"
