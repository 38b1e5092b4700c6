"""The `sense` recipe: each target is clustered by itself."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace

import numpy as np

from sensedrift.core.records import Target, Use
from sensedrift.core.senses import induce
from sensedrift.store import edits, uses
from sensedrift.store.results import Result
from sensedrift.workflows.pace import Pace
from sensedrift.workflows.parallel import map_threads
from sensedrift.workflows.recipes.contract import Context, Groups, Placed
from sensedrift.workflows.recipes.outcome import result_of
from sensedrift.workflows.recipes.placing import Background, Placer
from sensedrift.workflows.recipes.sample import sampled_uses

_LARGEST_BATCH = 30_000
_CONTROL_USES = 30  # in each era; they are many, and only their order matters


class SenseRecipe:
    def __init__(self, context: Context, placer: type[Placer]) -> None:
        self._context = context
        self._placer = placer(context, self._advance)
        self._stage, self._done, self._total = "", 0, 0
        self._cuts: dict[int, int] = {}

    def results(
        self, targets: Sequence[Target], fingerprints: Mapping[int, int]
    ) -> Iterator[Sequence[Result]]:
        """One target at a time where embedding is slow, and many where it is quick."""
        store, run = self._context.store, self._context.run
        controls = all(target.role == "control" for target in targets)
        per_era = min(run.settings.per_era, _CONTROL_USES) if controls else run.settings.per_era
        sample = sampled_uses(store, run, targets, per_era)
        self._begin(sum(map(len, sample.values())))
        waiting, pace = list(targets), Pace(0, _LARGEST_BATCH)
        while waiting:
            batch = [waiting.pop(0)]
            size = len(sample[batch[0].id])
            while waiting and size + len(sample[waiting[0].id]) <= pace.size:
                batch.append(waiting.pop(0))
                size += len(sample[batch[-1].id])
            self._stage = "embedding control words" if controls else f"embedding {batch[0].name}"
            self._advance(0, 0)
            with pace.timing(size):
                yield self._batch(batch, sample, fingerprints)

    def place(self, groups: Groups) -> list[Placed]:
        return self._placer.place(groups)

    assign = staticmethod(induce.assign)

    def _begin(self, count: int) -> None:
        background = self._placer.background() if count else Background()
        self._done, self._total = 0, (count + len(background)) * len(self._placer.readings)
        if background:
            self._stage = "embedding background words"
            self._placer.record(background)

    def _advance(self, embedded: int, cached: int) -> None:
        """Counts uses, not readings. Cached ones leave the total, lest they pass for speed."""
        self._done, self._total = self._done + embedded, self._total - cached
        if self._stage:
            each = len(self._placer.readings)
            self._context.progress(self._stage, self._done // each, self._total // each)

    def _batch(
        self,
        targets: Sequence[Target],
        sample: Mapping[int, list[int]],
        fingerprints: Mapping[int, int],
    ) -> list[Result]:
        found: dict[int, list[Use]] = {target.id: [] for target in targets}
        with self._context.store.read() as db:
            self._cuts = {} if self._context.run.settings.granularity else edits.cuts(db)
            for use in uses.by_id(db, [key for target in targets for key in sample[target.id]]):
                found[use.target_id].append(use)
        placed = self._placer.place([(target, found[target.id]) for target in targets])
        return map_threads(
            lambda pair: self._result(*pair, fingerprints), zip(targets, placed, strict=True)
        )

    def _result(self, target: Target, placed: Placed, fingerprints: Mapping[int, int]) -> Result:
        run, fingerprint = self._context.run, fingerprints.get(target.id, 0)
        if not placed.uses:
            return result_of(run, target.id, fingerprint, placed, np.empty(0, int))
        if target.role == "control":  # Nobody reads its labels.
            placed = replace(placed, substitutes=None)
        dendrogram = induce.induce(placed.vectors)
        cut = self._cuts.get(target.id)
        senses = induce.cut(dendrogram, cut or run.settings.granularity)
        found = result_of(run, target.id, fingerprint, placed, senses, asdict(dendrogram))
        return replace(found, cut=cut)
