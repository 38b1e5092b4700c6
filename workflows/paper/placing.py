"""The compound paper's vectors (§4.1): BERT's first four layers, random indexing, or both."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from sensedrift.core.records import Use
from sensedrift.core.senses.geometry import unit
from sensedrift.core.senses.space import Space
from sensedrift.core.vectors.random_indexing import Contexts, RandomIndex
from sensedrift.core.vectors.views import View
from sensedrift.store import joint, runs
from sensedrift.workflows.paper.contexts import contexts_of
from sensedrift.workflows.paper.sharing import lemmas_of
from sensedrift.workflows.recipes.contract import Context, Groups
from sensedrift.workflows.recipes.placing import Background, Located, Placer, bare_uses

_LAYERS = 4


class PaperPlacer(Placer):
    """Only linkage, which cuts at a fixed distance, needs them standardised on background words."""

    def __init__(self, context: Context, advance: Callable[[int, int], None]) -> None:
        super().__init__(context, advance)
        self._parts = context.run.settings.parts
        layers = tuple(range(1, min(_LAYERS, context.model.layers) + 1))
        self.readings = ((View("word", layers),),)

    def background(self) -> Background:
        """No hosts: the first layers say little of a sentence's topic."""
        return Background(super().background().words)

    def record(self, found: Background) -> None:
        vectors, keys = self._joined(bare_uses(found.words))
        with self._context.store.write() as db:
            joint.keep_arrays(db, self._context.run.id, "background", {"vectors": vectors})
            runs.set_background(db, self._context.run.id, keys or [[]])

    def _locate(self, groups: Groups) -> Located:
        vectors, keys = self._joined([use for _, found in groups for use in found])
        vectors = vectors if self._parts.ks else self._space.transform([vectors])
        return unit(vectors), None, keys

    def _joined(self, found: Sequence[Use]) -> tuple[np.ndarray, list[list[int]]]:
        """The vectors side by side, not yet normalised, and the keys of BERT's in the cache."""
        kind, spans, columns, keys = self._parts.vectors, [], [], []
        if kind != "random":
            spans = self._spans(found)
            (embedded,) = self._embedder.embed(spans, self.readings[0], self._advance)
            columns, keys = [embedded.vectors], [embedded.keys]
        if kind != "bert":
            lemmas = (
                spans if spans and self._parts.text == "lemma" else lemmas_of(self._context, found)
            )
            columns.append(self._index.embed(lemmas, self._contexts))
        return np.hstack(columns), keys

    @cached_property
    def _index(self) -> RandomIndex:
        return RandomIndex(self._context.model, self._context.run.settings.seed)

    @cached_property
    def _contexts(self) -> Contexts:
        return contexts_of(self._context, self._index)

    @cached_property
    def _space(self) -> Space:
        with self._context.store.read() as db:
            kept = joint.arrays(db, "background", "run_id", self._context.run.id)
        return Space.fit([kept["vectors"]])
