"""Choosing which of a frequent target's uses are clustered."""

from collections.abc import Container, Sequence

import numpy as np

from sensedrift.core.arrays import ranks
from sensedrift.core.records import Use
from sensedrift.core.seeds import stable_hash

AUTHOR_SHARE = 0.2
_OLDEST = 100


def sample_era(
    ids: Sequence[int],
    authors: Sequence[str | None],
    size: int,
    seed: int,
    first: Container[int] = (),
) -> list[int]:
    """At most `size` use ids. No author gives over a fifth while others have uses to spare.

    Each use draws a lot of its own, so that new documents displace only their share of an
    earlier sample, whose vectors are cached. Those in `first` go before all others.
    """
    if len(ids) <= size:
        return list(ids)
    cap = max(1, int(size * AUTHOR_SHARE))
    order = np.argsort([stable_hash(seed, use) for use in ids])
    taken: dict[str | None, int] = {}
    excess = []
    for index in order:
        author = authors[index]
        taken[author] = taken.get(author, 0) + 1
        excess.append(0 if author is None else max(0, taken[author] - cap))
    later = [ids[index] not in first for index in order]
    return [ids[index] for index in np.sort(order[np.lexsort((excess, later))[:size]])]


def spread_over_time(ids: np.ndarray, years: np.ndarray, seed: int) -> list[int]:
    """An order of uses, given oldest first, of which any beginning covers the decades evenly.

    The very oldest lead, since first attestations rest on them.
    """
    lots = np.array([stable_hash(seed, use) for use in ids.tolist()])
    order = np.lexsort((lots, years // 10))
    turns = np.empty(len(ids), int)
    turns[order] = ranks(np.unique(years // 10, return_counts=True)[1])
    turns[:_OLDEST] = -1
    return ids[np.argsort(turns, kind="stable")].tolist()


def some_of(senses: np.ndarray, sense: int, most: int) -> list[int]:
    """At most so many of a sense's rows, evenly spaced."""
    rows = np.flatnonzero(senses == sense)
    return rows[:: max(1, -(-len(rows) // most))].tolist()


def units_of(uses: Sequence[Use]) -> np.ndarray:
    """Numbers for what is resampled as one: an author's uses, or else a work's."""
    owners = [stable_hash(use.author or use.work or use.identifier) for use in uses]
    return np.unique(owners, return_inverse=True)[1]
