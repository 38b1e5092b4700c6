"""Vectors for spans: from the store where they are cached, else from the model, shard by shard."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sensedrift.core.span import Span
from sensedrift.core.vectors.models import Model, here
from sensedrift.core.vectors.views import Reading, View
from sensedrift.store import embeddings
from sensedrift.store.database import Connection, Store
from sensedrift.store.embeddings import STORED, VectorKind
from sensedrift.workflows.parallel import map_shards
lazy from sensedrift.core.vectors.encoder import Encoder

_SHARD_SECONDS = 3.0  # of work: the most that a killed job loses, against 0.1 s to store it
_FIRST_SHARD, _LARGEST_SHARD = 128, 16_384

_Found = dict[Span, tuple[int, np.ndarray]]


@dataclass(frozen=True)
class Embedded:
    """One row of `vectors` and one cache key for each span."""

    keys: list[int]
    vectors: np.ndarray


@dataclass(frozen=True)
class _Shard:
    model: Model
    device: str
    precision: str
    views: Reading
    spans: Sequence[Span]


class Embedder:
    """Loads the model, and with it torch, only when a vector is missing."""

    def __init__(
        self, store: Store, model: Model, device: str = "auto", precision: str = "auto"
    ) -> None:
        self.store, self.model, self.device, self.precision = store, model, device, precision
        self.shard_size = _FIRST_SHARD

    def embed(
        self,
        spans: Sequence[Span],
        views: Reading,
        advance: Callable[[int, int], None] = lambda embedded, cached: None,
    ) -> list[Embedded]:
        """One for each view. `advance` hears how many more spans were embedded, and were cached."""
        with self.store.read() as db:
            found = [self._cached(db, spans, view) for view in views]
        missing = list(dict.fromkeys(s for s in spans if any(s not in known for known in found)))
        advance(0, len(spans) - len(missing))
        done, saving = 0, None
        shards = self._shards(missing, views)
        # One shard is stored while the next is embedded, or a card would idle half the time.
        with ThreadPoolExecutor(1) as writer:
            for precision, vectors, seconds in map_shards(_embed, shards, processes=1):
                batch = missing[done : (done := done + len(vectors))]
                self._resize(len(batch), seconds)
                if saving:
                    saving.result()
                saving = writer.submit(self._save, found, batch, views, precision, vectors)
                advance(len(batch), 0)
            # Inside the block: Python takes a thread for ended if a wait for it is interrupted,
            # and would then exit in the middle of its write.
            if saving:
                saving.result()
        return [
            Embedded(
                [known[span][0] for span in spans],
                np.array([known[span][1] for span in spans], np.float32),
            )
            for known in found
        ]

    def _resize(self, spans: int, seconds: float) -> None:
        if spans >= _FIRST_SHARD:
            fits = int(spans * _SHARD_SECONDS / seconds)
            self.shard_size = max(_FIRST_SHARD, min(fits, _LARGEST_SHARD))

    def _save(
        self,
        found: Sequence[_Found],
        spans: Sequence[Span],
        views: Reading,
        precision: str,
        vectors: np.ndarray,
    ) -> None:
        """Into the store, and into each view's `found`."""
        with self.store.write() as db:
            for known, view, own in zip(found, views, np.hsplit(vectors, len(views)), strict=True):
                kind = VectorKind(self.model.name, self.model.revision, view, precision)
                keys = kind.keys(spans)
                embeddings.save(db, kind, keys, own)
                known.update(zip(spans, zip(keys, own, strict=True), strict=True))

    def _cached(self, db: Connection, spans: Sequence[Span], view: View) -> _Found:
        """Left to choose, any precision serves: a store moves between machines as it is."""
        found: _Found = {}
        stored = embeddings.precisions(db, self.model.revision)
        for precision in stored if self.precision == "auto" else [self.precision]:
            wanted = [span for span in spans if span not in found]
            keys = VectorKind(self.model.name, self.model.revision, view, precision).keys(wanted)
            vectors = embeddings.load(db, keys)
            for span, key in zip(wanted, keys, strict=True):
                if key in vectors:
                    found[span] = key, vectors[key]
        return found

    def _shards(self, spans: Sequence[Span], views: Reading) -> Iterator[_Shard]:
        start = 0
        while start < len(spans):
            left = len(spans) - start
            size = left // max(1, round(left / self.shard_size))  # no tiny last shard
            own = spans[start : start + size]
            yield _Shard(self.model, self.device, self.precision, views, own)
            start += size


def _embed(shard: _Shard) -> tuple[str, np.ndarray, float]:
    encoder = _encoder(shard.model, shard.device, shard.precision)
    start = time.perf_counter()
    # Rounded at once, so that a first run and a rerun from the cache see the same numbers.
    vectors = encoder.embed(shard.spans, *shard.views).astype(STORED)
    return encoder.precision, vectors, time.perf_counter() - start


@lru_cache(maxsize=1)
def _encoder(model: Model, device: str, precision: str) -> Encoder:
    return Encoder(here(model), device, precision)
