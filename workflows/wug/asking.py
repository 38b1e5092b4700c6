"""Which pair an annotator gets next."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

import numpy as np

from sensedrift.core.seeds import rng
from sensedrift.core.wug.arrays import Ints
from sensedrift.core.wug.graph import Graph
from sensedrift.core.wug.records import UNBIASED, Spellings
from sensedrift.core.wug.sampling.request import NodePair, Request, as_pairs
from sensedrift.core.wug.sampling.strategies import strategy_named
from sensedrift.core.wug.settling import Settledness
from sensedrift.core.wug.similarity import NodeVectors
from sensedrift.store import targets as stored_targets
from sensedrift.store.database import Store
from sensedrift.store.wug import annotators, graphs, plans
from sensedrift.store.wug.plans import Plan
from sensedrift.workflows.wug.reading import read_graphs
from sensedrift.workflows.wug.sampling import draw_uses, nodes_of, unsampled
from sensedrift.workflows.wug.similarities import read_vectors, rows_of

_DEFAULT = "guided"
_BATCH = 3
"""Pairs of one target that are chosen at a time."""
_REPEAT, _REPEATING = "repeat", 0.5
"""The strategy of second opinions, and the share of batches that have one."""
_GROWTH = 1.05
"""Of the judged pairs, before an unsettled target is assessed again."""


@dataclass(frozen=True)
class Asked:
    target_id: int
    uses: tuple[int, int]
    strategy: str | None
    round: int | None


class Asker:
    """With a `strategy` it chooses pairs as it goes, and drops targets whose senses are settled."""

    def __init__(
        self,
        store: Store,
        annotator: str,
        targets: Sequence[str],
        dataset: str | None,
        strategy: str | None,
        seed: int,
        eras: Sequence[str] | None,
    ) -> None:
        if strategy is not None:
            strategy_named(strategy)
        with store.read() as db:
            found = read_graphs(db, targets, dataset, everyone=True)
            self.dataset, self._excluded = found.dataset, found.excluded
            self._eras = found.pair(eras)
            self._targets = {t.id: t for t in stored_targets.choose(db, found.dataset, targets)}
            known = annotators.listed(db, found.dataset.id)
            planned = plans.listed(db, list(self._targets))
            self._round = plans.open_round(db, found.dataset.id)
        self.annotator = Spellings(known)[annotator]
        self.is_new = self.annotator not in known
        self._store, self._seed, self._has_eras = store, seed, bool(found.eras)
        self._graphs = [word.unfiltered for word in found.words]
        own = {pair for graph in self._graphs for pair in self._own_uses(graph)}
        self.judged_before = len(own)
        self._random = rng(seed, "order", self.annotator, len(own))
        # Were a planned random pair chosen on the spot, it would be lost to the random sample.
        self._given = {plan.uses for plan in planned if plan.strategy in UNBIASED}
        self.queue = [] if strategy else self._queue(plans.each_once(planned), own)
        self.strategy: str | None = None
        self._open: dict[int, int] = {}
        self._models: dict[int, tuple[Ints, NodeVectors | None]] = {}
        self._assessed: dict[int, int] = {}
        self._stop_early = True
        self.settled: dict[int, int] = {}
        """The targets that it has dropped for that reason, each with its number of judgments."""
        if strategy or not planned:
            self.go_on(strategy)

    def _own_uses(self, graph: Graph) -> set[tuple[int, int]]:
        rows = graph.judgments[graph.judgments.annotator == self.annotator]
        return set(as_pairs(graph.use_ids[rows.first], graph.use_ids[rows.second]))

    def _queue(self, planned: Sequence[Plan], own: set[tuple[int, int]]) -> list[Asked]:
        """Shuffled, and with the pairs that the fewest have judged at the end, which goes first."""
        shuffled = [planned[place] for place in self._random.permutation(len(planned))]
        return [
            Asked(plan.target_id, plan.uses, plan.strategy, plan.round)
            for plan in sorted(shuffled, key=lambda plan: (plan.waiting, -len(plan.judged_by)))
            if self.annotator not in plan.judged_by
            and (plan.strategy != "semeval" or tuple(sorted(plan.uses)) not in own)
        ]

    def go_on(self, strategy: str | None = None) -> None:
        """Choose pairs afresh from now on. A second call includes the settled targets."""
        self._stop_early, self.settled = self.strategy is None, {}
        self.strategy = strategy or self.strategy or _DEFAULT
        with self._store.read() as db:
            wanting = unsampled(self._graphs, plans.with_sample(db))
            vectors = read_vectors(db, wanting)
        if samples := draw_uses(wanting, set(), vectors, None, self._has_eras, self._seed):
            with self._store.write() as db:
                for key in samples.keys() - plans.with_sample(db):
                    plans.add_uses(db, key, samples[key].use_ids[samples[key].sampled].tolist())
        self._open = {graph.target_id: len(graph.judged) for graph in self._graphs}

    def next(self) -> Asked | None:
        while not self.queue and (self._open or self._reopen()):
            keys = list(self._open)  # of two at random, the one with fewer pairs
            key = min(self._random.choice(keys, 2).tolist(), key=self._open.__getitem__)
            self.queue = self._choose(key)
            if not self.queue:
                del self._open[key]
        return self.queue.pop() if self.queue else None

    def _reopen(self) -> bool:
        """A target may have been found settled while one of its pairs was still being read."""
        if self.settled:
            with self._store.read() as db:
                now = graphs.load(db, [self._targets[key] for key in self.settled])
            for graph in now:
                if len(graph.judgments) != self.settled[key := graph.target_id]:
                    del self.settled[key], self._assessed[key]
                    self._open[key] = len(graph.judged)
        return bool(self._open)

    def _choose(self, key: int) -> list[Asked]:
        with self._store.read() as db:
            (everyone,) = graphs.load(db, [self._targets[key]])
            known = self._models.get(key)
            if known is None or not np.array_equal(known[0], everyone.use_ids):
                vectors = read_vectors(db, [everyone]).get(key)
                known = self._models[key] = everyone.use_ids, rows_of(vectors)
        graph = everyone.select(without=self._excluded.keys() - {self.annotator})
        self._open[key], model = len(graph.judged), known[1]
        if self._stop_early and self._settled(graph, model):
            self.settled[key] = len(everyone.judgments)
            return []
        avoided = nodes_of(graph, self._given | self._own_uses(graph))
        request = Request(graph, self._random, _BATCH, self._eras, model, avoided)
        pairs = strategy_named(self.strategy or _DEFAULT)(request)
        chosen = [pairs[place] for place in self._random.permutation(len(pairs))[:_BATCH]]
        asked = [self._asked(graph, pair, self.strategy) for pair in chosen]
        repeated = self._second_opinion(graph, avoided | set(chosen)) if chosen else []
        return asked + [self._asked(graph, pair, _REPEAT) for pair in repeated]

    def _asked(self, graph: Graph, pair: NodePair, strategy: str | None) -> Asked:
        one, other = graph.use_ids[list(pair)].tolist()
        self._given.add((one, other))
        return Asked(graph.target_id, (one, other), strategy, self._round)

    def _settled(self, graph: Graph, model: NodeVectors | None) -> bool:
        if len(graph.judged) < _GROWTH * self._assessed.get(graph.target_id, 0):
            return False
        self._assessed[graph.target_id] = len(graph.judged)
        return Settledness(graph, model, self._eras).advice()[0]

    def _second_opinion(self, graph: Graph, avoided: Set[NodePair]) -> list[NodePair]:
        """Now and then a pair that one other has judged, or agreement could not be measured."""
        once = graph.judged[(np.bincount(graph.ratings.edge) == 1) & (graph.judged.weight > 0)]
        pairs = [pair for pair in as_pairs(once.first, once.second) if pair not in avoided]
        if not pairs or self._random.random() >= _REPEATING:
            return []
        return [pairs[self._random.integers(len(pairs))]]
