"""The uses that are clustered together: the compound paper's sampling procedure (§4.2)."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, islice

import numpy as np

from sensedrift.core.seeds import rng, stable_hash

Pool = tuple[int, str | None]
"""A word's id and an era."""


def joint_sample(
    pools: Mapping[Pool, Sequence[int]],
    companions: Mapping[int, Mapping[int, int]],
    annotated: Collection[int],
    tokens: Mapping[str | None, int],
    most: int,
    seed: int,
    places: Mapping[int, int] | None = None,
) -> list[int]:
    """At most `most` of the use ids in `pools`, none twice, the annotated ones first.

    The keys of `companions` are the compounds; each names the words that come with one of its
    uses, and how many uses of each. `tokens` are the sizes of the eras. Uses with the same
    value in `places` are one, as those of a head that is stored for each of its compounds.
    """
    own = {pool: ids for pool, ids in pools.items() if pool[0] in companions}
    first = _annotated(own, annotated, seed)[:most]
    sample = [use for _, use in first]
    place = (places or {}).get
    taken = {place(use, use) for ids in own.values() for use in ids}

    def untaken(ids: Sequence[int]) -> Iterator[int]:
        for use in _shuffled(ids, seed):
            if place(use, use) not in taken:
                taken.add(place(use, use))
                yield use

    spare = {pool: untaken(ids) for pool, ids in pools.items() if pool not in own}
    steps = chain(
        ((pool, []) for pool, _ in first),
        ((pool, [use]) for pool, use in _draws(own, annotated, tokens, seed)),
    )
    for (compound, era), drawn in steps:
        for word, count in companions[compound].items():
            drawn += islice(spare.get((word, era), ()), count)
        if len(sample) + len(drawn) > most:
            break
        sample += drawn
    return sample


def _shuffled(ids: Sequence[int], seed: int) -> list[int]:
    """By a lot of each use's own, so that every mode and size draws, and embeds, the same first."""
    return sorted(ids, key=lambda use: stable_hash(seed, use))


def _annotated(
    pools: Mapping[Pool, Sequence[int]], annotated: Collection[int], seed: int
) -> list[tuple[Pool, int]]:
    """One from each pool in turn, so that a limit cuts all alike."""
    turns = [
        (turn, use, pool)
        for pool, ids in pools.items()
        for turn, use in enumerate(_shuffled([use for use in ids if use in annotated], seed))
    ]
    return [(pool, use) for _, use, pool in sorted(turns)]


def _draws(
    pools: Mapping[Pool, Sequence[int]],
    annotated: Collection[int],
    tokens: Mapping[str | None, int],
    seed: int,
) -> Iterator[tuple[Pool, int]]:
    """An era by its tokens, then a compound by its frequency there; again if that one is spent.

    Pools that release their uses after exponential waits, at those rates, give this very order.
    """
    in_era: Counter[str | None] = Counter()
    for (_, era), ids in pools.items():
        in_era[era] += len(ids)
    waiting, times = [], []
    for pool, ids in pools.items():
        left = _shuffled([use for use in ids if use not in annotated], seed)
        rate = max(1, tokens.get(pool[1], 0)) * len(ids) / in_era[pool[1]]
        waiting += [(pool, use) for use in left]
        times += rng(seed, "draws", *pool).exponential(1 / rate, len(left)).cumsum().tolist()
    return (waiting[place] for place in np.argsort(times, kind="stable"))
