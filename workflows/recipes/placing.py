"""Uses as vectors of the `sense` recipe: embedded in each view, and standardised."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, pairwise

import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.records import Target, Use
from sensedrift.core.senses import background, recipe
from sensedrift.core.senses.space import Space
from sensedrift.core.span import Span
from sensedrift.core.vectors.substitutes import Substitutes
from sensedrift.store import embeddings, runs, sentences, targets, uses
from sensedrift.store.embeddings import STORED
from sensedrift.workflows.embedding import Embedded, Embedder
from sensedrift.workflows.paper.sharing import lemmas_of
from sensedrift.workflows.recipes.contract import Context, Groups, Placed

_SUBSTITUTES = 8

Located = tuple[np.ndarray, np.ndarray | None, list[list[int]]]
"""Each use's vector, its slot view if there is one, and for each view its key in the cache."""


@dataclass(frozen=True)
class Background:
    """With no corpus, the `words` come from the sentences of the `hosts`: some targets' uses."""

    words: Sequence[Span] = ()
    hosts: Groups = ()

    def __len__(self) -> int:
        return len(self.words) + sum(len(found) for _, found in self.hosts)


def bare_uses(words: Sequence[Span]) -> list[Use]:
    """Background words as uses of no target."""
    return [Use(0, 0, "", word.text, word.start, word.end) for word in words]


class Placer:
    """`advance` hears of each number of spans done. There are `len(readings)` for each use."""

    def __init__(self, context: Context, advance: Callable[[int, int], None]) -> None:
        self._context, self._advance = context, advance
        settings = context.run.settings
        self._embedder = Embedder(context.store, context.model, settings.device, settings.precision)
        self.readings = recipe.readings(context.model)

    def place(self, groups: Groups) -> list[Placed]:
        """Several targets at once, so that small ones fill a batch together."""
        if not any(found for _, found in groups):
            return [Placed([], np.empty((0, 0), np.float32), []) for _ in groups]
        vectors, slots, keys = self._locate(groups)
        # Rounded as they will be stored, so that a later cut sees the same numbers.
        vectors = vectors.astype(STORED)
        bounds = np.cumsum([0, *(len(found) for _, found in groups)])
        return [
            Placed(
                found,
                vectors[start:end].astype(np.float32),
                [key for view in keys for key in view[start:end]],
                None if slots is None else partial(self._substitutes, slots[start:end]),
            )
            for (_, found), (start, end) in zip(groups, pairwise(bounds), strict=True)
        ]

    def background(self) -> Background:
        """Empty if the run has recorded it already."""
        run = self._context.run
        draw = run.dataset.id, background.SENTENCES, run.settings.seed
        with self._context.store.read() as db:
            if runs.background(db, run.id):
                return Background()
            if texts := sentences.sample(db, *draw):
                return Background(background.background_spans(texts, run.settings.seed))
            drawn = {recipe.surface(use).text: use for use in uses.sample(db, *draw)}
            known = {target.id: target for target in targets.listed(db, run.dataset.id)}
        words = background.background_spans([*drawn], run.settings.seed)
        hosts = [drawn[text] for text in dict.fromkeys(word.text for word in words)]
        return Background(words, [(known[use.target_id], [use]) for use in hosts])

    def record(self, found: Background) -> None:
        """Keep the background with the run, so that later imports do not move its space."""
        embedded = self._embed([(None, bare_uses(found.words))])
        embedded += self._embed(found.hosts) if found.hosts else []
        with self._context.store.write() as db:
            runs.set_background(db, self._context.run.id, [view.keys for view in embedded])

    def _locate(self, groups: Groups) -> Located:
        embedded = self._embed(groups)
        vectors = [view.vectors for view in embedded]
        kinds = [view.kind for views in self.readings for view in views]
        slots = vectors[kinds.index("slot")] if "slot" in kinds else None
        return self._space.transform(vectors), slots, [view.keys for view in embedded]

    @cached_property
    def _space(self) -> Space:
        if found := self.background():
            self.record(found)
        with self._context.store.read() as db:
            if not (recorded := runs.background(db, self._context.run.id)):
                raise SensedriftError(
                    "The run or its vectors were deleted while it was at work.",
                    "Repeat the command.",
                )
            vectors = embeddings.load(db, [key for keys in recorded for key in keys])
        views = [np.array([vectors[key] for key in keys], np.float32) for keys in recorded]
        count = sum(map(len, self.readings))
        return Space.fit(views[:count], views[count:])

    def _spans(self, found: Sequence[Use]) -> list[Span]:
        if self._context.run.settings.parts.text == "lemma":
            return lemmas_of(self._context, found)
        return [recipe.surface(use) for use in found]

    def _embed(self, groups: Sequence[tuple[Target | None, Sequence[Use]]]) -> list[Embedded]:
        """One for each view of each reading."""
        inputs = [
            recipe.inputs(self._context.model, self._spans(found), target.name if target else None)
            for target, found in groups
        ]
        return [
            embedded
            for views, spans in zip(self.readings, zip(*inputs, strict=True), strict=True)
            for embedded in self._embedder.embed([*chain(*spans)], views, self._advance)
        ]

    def _substitutes(self, slots: np.ndarray, rows: Sequence[int]) -> list[list[str]]:
        return self._head.top(slots[list(rows)], _SUBSTITUTES)

    @cached_property
    def _head(self) -> Substitutes:
        return Substitutes(self._context.model)
