"""The compound paper's clustering: all words together, by k-means."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from sensedrift.core.parts import MODES
from sensedrift.core.records import Target, Use
from sensedrift.core.senses.geometry import membership
from sensedrift.store import joint, results, runs, uses
from sensedrift.store import targets as stored_targets
from sensedrift.store.results import Result
from sensedrift.workflows.paper.sample import Sample, draw
from sensedrift.workflows.recipes.contract import Context, Groups, Placed
from sensedrift.workflows.recipes.outcome import result_of
from sensedrift.workflows.recipes.placing import Placer
lazy from sensedrift.core.senses.kmeans import sweep


class JointRecipe:
    def __init__(self, context: Context, placer: type[Placer]) -> None:
        self._context, self._store, self._run = context, context.store, context.run
        self._parts = context.run.settings.parts
        self._placer = placer(context, self._advance)
        self._done = self._total = 0

    def results(
        self, targets: Sequence[Target], fingerprints: Mapping[int, int]
    ) -> Iterator[Sequence[Result]]:
        """All of the run's targets, whichever are missing: each one's senses rest on them all."""
        run = self._run
        with self._store.read() as db:
            compounds = stored_targets.choose(db, run.dataset, run.targets, in_full=True)
        sample = draw(self._store, run.dataset, compounds, run.settings, self._context.progress)
        placed = self._placed(sample.words, sample.use_ids)
        clusters = self._cluster(sample, placed) if sample.use_ids else np.empty(0, int)
        senses = np.split(clusters, np.cumsum([len(part.uses) for part in placed]))
        found = []
        for done, target in enumerate(sample.words[: len(compounds)]):
            self._context.progress("scoring", done, len(compounds))
            fingerprint = fingerprints.get(target.id, 0)
            found.append(result_of(run, target.id, fingerprint, placed[done], senses[done]))
        yield found

    def place(self, groups: Groups) -> list[Placed]:
        return self._placer.place(groups)

    def assign(self, new: np.ndarray, vectors: np.ndarray, senses: np.ndarray) -> np.ndarray:
        """The nearest centre of the whole clustering."""
        with self._store.read() as db:
            centres = joint.arrays(db, "centres", "run_id", self._run.id)["centres"]
        return (np.square(centres).sum(1) - 2 * new @ centres.T).argmin(1)

    def _placed(self, words: Sequence[Target], use_ids: Sequence[int]) -> list[Placed]:
        groups: dict[int, list[Use]] = {word.id: [] for word in words}
        with self._store.read() as db:
            for use in uses.by_id(db, use_ids):
                groups[use.target_id].append(use)
        self._done, self._total = 0, len(use_ids) * len(self._placer.readings)
        self._context.progress("preparing the uses", 0, 0)
        placed = self._placer.place([(word, groups[word.id]) for word in words])
        self._total = 0
        return placed

    def _cluster(self, sample: Sample, placed: Sequence[Placed]) -> np.ndarray:
        self._context.progress(f"clustering {len(sample.use_ids):,} uses", 0, 0)
        run, settings = self._run, self._run.settings
        vectors = np.vstack([part.vectors for part in placed])
        found = sweep(vectors, self._parts.ks, settings.seed, settings.device)
        clusters = found.labels[found.best]
        members = membership(clusters, clusters.max() + 1)
        trials = [
            joint.Trial(k, found.silhouettes[row], found.inertias[row], row == found.best)
            for row, k in enumerate(found.ks)
        ]
        everyone = [use for part in placed for use in part.uses]
        mode = MODES[self._parts.mode]
        centres = members @ vectors / members.sum(1, keepdims=True)
        with self._store.write() as db:
            joint.save(db, run.id, trials, everyone, clusters.tolist(), sample.companions, mode)
            corpus = joint.corpus_fingerprint(db, run.dataset.id)
            joint.keep_arrays(db, run.id, "centres", {"centres": centres}, corpus)
            # Under no target's id, since storing a result replaces that target's keys.
            if keys := [key for part in placed[len(sample.companions) :] for key in part.keys]:
                results.keep_keys(db, run.id, 0, keys)
            for note in sample.notes:
                runs.note(db, run.id, note)
        return clusters

    def _advance(self, embedded: int, cached: int) -> None:
        if self._total:
            self._done, self._total = self._done + embedded, self._total - cached
            total, each = max(self._done, self._total), len(self._placer.readings)
            self._context.progress("embedding", self._done // each, total // each)
