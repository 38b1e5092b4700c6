"""`graph sample`: putting uses and pairs up for annotation."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sensedrift.core.errors import SensedriftError
from sensedrift.core.seeds import rng, stable_hash
from sensedrift.core.table import Table
from sensedrift.core.wug.graph import UNLABELLED, Graph
from sensedrift.core.wug.records import UNBIASED
from sensedrift.core.wug.sampling.request import NodePair, Request, as_pairs
from sensedrift.core.wug.sampling.strategies import strategy_named
from sensedrift.core.wug.settings import PAIRS, PER_ERA
from sensedrift.store import datasets
from sensedrift.store import targets as stored_targets
from sensedrift.store.database import Store
from sensedrift.store.wug import plans
from sensedrift.workflows.wug.reading import read_graphs
from sensedrift.workflows.wug.similarities import Vectors, read_vectors, rows_of

_MOST_PAIRS = 100_000


@dataclass(frozen=True)
class Sampled:
    """`waiting` counts the pairs of all rounds that nobody has judged yet."""

    target: str
    uses: int
    strategy: str
    round: int
    pairs: int
    waiting: int


def sample(
    store: Store,
    targets: Sequence[str] = (),
    *,
    dataset: str | None = None,
    strategy: str = "random",
    pairs: int | None = None,
    per_era: int | None = None,
    eras: Sequence[str] | None = None,
    seed: int = 0,
) -> Table:
    """Plan a round of annotation: `pairs` new pairs for each target, among `per_era` uses.

    The strategies are random, balanced, semeval, unconnected and guided. A target that has a
    sample or judgments keeps its uses, unless `per_era` asks for more, or for fewer of them.
    """
    choose = strategy_named(strategy)
    if not 0 <= (pairs or 0) <= _MOST_PAIRS or (per_era is not None and per_era < 1):
        raise SensedriftError(f"--pairs goes from 0 to {_MOST_PAIRS:,}, and --per-era from 1.")
    with store.read() as db:
        found = read_graphs(db, targets, dataset)
        graphs = [word.unfiltered for word in found.words]
        drawn = plans.with_sample(db)
        wanting = graphs if per_era else unsampled(graphs, drawn)
        vectors = read_vectors(db, graphs if strategy == "guided" else wanting)
        planned = plans.listed(db, [graph.target_id for graph in graphs])
        round = plans.last_round(db, found.dataset.id) + 1
    samples = draw_uses(wanting, drawn, vectors, per_era, bool(found.eras), seed)
    rows, chosen = [], []
    for graph in (samples.get(graph.target_id, graph) for graph in graphs):
        waiting = [p for p in planned if p.target_id == graph.target_id and p.waiting]
        avoided = [p.uses for p in waiting if strategy not in UNBIASED or p.strategy in UNBIASED]
        model, random = vectors.get(graph.target_id), rng(seed, "pairs", graph.name, round)
        count, pair = PAIRS if pairs is None else pairs, found.pair(eras)
        request = Request(graph, random, count, pair, rows_of(model), nodes_of(graph, avoided))
        new = choose(request)[:pairs]
        chosen += [(graph.target_id, int(graph.use_ids[a]), int(graph.use_ids[b])) for a, b in new]
        uses = int(graph.sampled.sum())
        rows.append(Sampled(graph.name, uses, strategy, round, len(new), len(waiting) + len(new)))
    with store.write() as db:
        for key, graph in samples.items():
            plans.add_uses(db, key, graph.use_ids[graph.sampled].tolist())
        plans.add_pairs(db, chosen, strategy, round)
    return Table.of("Pairs to annotate", Sampled, rows, _notes(strategy, rows, len(vectors)))


def unsampled(graphs: Sequence[Graph], drawn: set[int]) -> list[Graph]:
    """The targets whose uses have yet to be chosen."""
    return [graph for graph in graphs if graph.target_id not in drawn and not len(graph.judgments)]


def draw_uses(
    graphs: Sequence[Graph],
    drawn: set[int],
    vectors: Mapping[int, Vectors],
    per_era: int | None,
    has_eras: bool,
    seed: int = 0,
) -> dict[int, Graph]:
    """By target, each graph with a sample of uses. For one among `drawn`, its uses come first."""
    samples = {}
    for graph in graphs:
        key = graph.target_id
        kept = graph.sampled & (key in drawn)
        lots = np.array([stable_hash(seed, "annotation", use) for use in graph.use_ids.tolist()])
        # A run's uses are a random sample already, and only they have the model's similarities.
        unseen = ~np.isin(np.arange(graph.size), vectors[key].rows.nodes if key in vectors else [])
        order = np.lexsort((lots, unseen, graph.standing == UNLABELLED, ~kept))
        chosen = np.zeros_like(kept)
        for era in set(graph.eras.tolist()) - ({""} if has_eras else set()):
            chosen[order[graph.eras[order] == era][: per_era or PER_ERA * (2 - has_eras)]] = True
        samples[key] = replace(graph, sampled=chosen)
    return samples


def nodes_of(graph: Graph, pairs: Iterable[tuple[int, int]]) -> frozenset[NodePair]:
    """Pairs of use ids as pairs of the graph's nodes, where it has both."""
    ends = graph.nodes_of(np.array(list(pairs), np.int64).reshape(-1, 2))
    return frozenset(as_pairs(*ends[(ends >= 0).all(axis=1)].T))


def _notes(strategy: str, rows: Sequence[Sampled], with_vectors: int) -> list[str]:
    notes = ["Judge them with `sensedrift annotate`, or send them out with `export batch`."]
    if not any(row.pairs for row in rows):
        notes = ["This strategy finds nothing more to ask."]
    if strategy == "guided" and with_vectors < len(rows):
        notes.append(
            f"Targets guided by the judgments alone, for lack of a run: {len(rows) - with_vectors}."
        )
    if strategy not in UNBIASED:
        notes.append("These pairs are not random, so EARLIER, LATER and COMPARE leave them out.")
    return notes


def withdraw_pairs(store: Store, targets: Sequence[str] = (), *, dataset: str | None = None) -> int:
    """Take back the planned pairs that nobody has judged. Returns how many there were."""
    with store.write() as db:
        chosen = stored_targets.choose(db, datasets.choose(db, dataset), targets)
        planned = plans.listed(db, [target.id for target in chosen])
        waiting = [plan for plan in planned if plan.waiting]
        plans.withdraw(db, waiting)
    return len(waiting)
