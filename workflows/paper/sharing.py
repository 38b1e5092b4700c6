"""Work that the runs of a grid have in common and that the store does not keep."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from sensedrift.core.records import Use
from sensedrift.core.span import Span
from sensedrift.workflows.recipes.contract import Context
lazy from sensedrift.workflows.corpus.lemmas import lemmatised

_kept: ContextVar[dict[str, dict[Any, Any]]] = ContextVar("shared work")


@contextmanager
def sharing() -> Iterator[None]:
    token = _kept.set({})
    try:
        yield
    finally:
        _kept.reset(token)


def shared(kind: str) -> dict[Any, Any]:
    """Within one `sharing` block always the same dictionary; outside, a new one."""
    return _kept.get({}).setdefault(kind, {})


def lemmas_of(context: Context, uses: Sequence[Use]) -> list[Span]:
    known = shared("lemmas")
    if new := [use for use in uses if use not in known]:
        known.update(zip(new, lemmatised(context.store, context.run.dataset, new), strict=True))
    return [known[use] for use in uses]
