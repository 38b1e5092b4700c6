"""One word's usage graph: uses as nodes, the median judgment of a pair as its edge's weight."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from sensedrift.core.seeds import stable_hash
from sensedrift.core.wug.arrays import Bools, Floats, Ints, Strings, group_medians, places

NOISE = -1
"""The label of a use that annotators mostly could not judge."""
UNLABELLED = -2
"""The label of a use that a clustering says nothing about, such as one that nobody judged."""


@dataclass(frozen=True)
class Judgments:
    """Ratings from 1 to 4, or 0 for "cannot decide". `first` and `second` are node numbers."""

    first: Ints
    second: Ints
    annotator: Strings
    value: Floats
    round: Ints
    """0 where the data names no round."""
    unbiased: Bools
    """False where sensedrift chose the pair for what it might show, rather than at random."""

    @classmethod
    def of(cls, first: Ints, second: Ints, value: Floats, annotator: str = "") -> "Judgments":
        """One annotator's ratings of random pairs, in no round."""
        count = len(value)
        names = np.full(count, annotator)
        return cls(first, second, names, value, np.zeros(count, np.int64), np.ones(count, bool))

    def __len__(self) -> int:
        return len(self.value)

    def __getitem__(self, rows: Bools | Ints) -> "Judgments":
        return Judgments(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __add__(self, other: "Judgments") -> "Judgments":
        names = [field.name for field in fields(self)]
        return Judgments(*(np.concatenate([getattr(self, n), getattr(other, n)]) for n in names))


@dataclass(frozen=True)
class Edges:
    """Pairs of nodes. In a graph's own edges, `first < second`."""

    first: Ints
    second: Ints
    weight: Floats

    def __len__(self) -> int:
        return len(self.weight)

    def __getitem__(self, rows: Bools | Ints) -> "Edges":
        return Edges(self.first[rows], self.second[rows], self.weight[rows])

    def among(self, nodes: Bools) -> "Edges":
        return self[nodes[self.first] & nodes[self.second]]

    def shifted(self, threshold: float) -> "Edges":
        """Weights from which the threshold is taken: those of 0 and more attract."""
        return replace(self, weight=self.weight - threshold)

    def conflicts(self, labels: Ints) -> Bools:
        """Of shifted edges: those that attract between clusters or repel inside one."""
        return (labels[self.first] == labels[self.second]) != (self.weight >= 0)

    def loss(self, labels: Ints) -> float:
        """Of shifted edges: the sum of weighted disagreements (Schlechtweg et al. 2024, §3)."""
        return float(np.abs(self.weight[self.conflicts(labels)]).sum())


@dataclass(frozen=True)
class Ratings:
    """One value for each annotator of each edge: the median of that annotator's repeats."""

    edge: Ints
    who: Ints
    """Places in `names`."""
    value: Floats
    names: Strings

    @property
    def annotator(self) -> Strings:
        return self.names[self.who]


@dataclass(frozen=True)
class Graph:
    """Nodes are numbered in the order in which the uses came."""

    name: str
    identifiers: Strings
    eras: Strings
    """Each use's era, or an empty string."""
    judgments: Judgments
    sampled: Bools
    """The uses that are put up for annotation: a sample, else the imported ones, else all."""
    use_ids: Ints
    target_id: int = 0

    @classmethod
    def of(cls, name: str, eras: Sequence[str], judgments: Judgments) -> "Graph":
        """A graph that is in no store. Its uses are named by their numbers."""
        nodes = np.arange(len(eras))
        return cls(name, nodes.astype(str), np.array(eras), judgments, nodes >= 0, nodes)

    @property
    def size(self) -> int:
        return len(self.identifiers)

    def nodes_of(self, use_ids: Ints) -> Ints:
        """-1 for a use that is not in the graph."""
        return places(self.use_ids, use_ids)

    def keep(self, rows: Bools | Ints) -> "Graph":
        """The graph of some of the judgments."""
        return replace(self, judgments=self.judgments[rows])

    def select(self, rounds: Collection[int] = (), without: Collection[str] = ()) -> "Graph":
        """The graph of the given rounds (all, if none is given), without some annotators."""
        if not rounds and not without:
            return self
        wanted = ~np.isin(self.judgments.annotator, np.array(list(without), str))
        if rounds:
            wanted &= np.isin(self.judgments.round, list(rounds))
        return self.keep(wanted)

    def pair_keys(self, first: Ints, second: Ints) -> Ints:
        """One number for each unordered pair, from which `divmod(key, size)` gives it back."""
        return np.minimum(first, second) * self.size + np.maximum(first, second)

    @cached_property
    def _pairs(self) -> tuple[Ints, Ints]:
        keys = self.pair_keys(self.judgments.first, self.judgments.second)
        return np.unique(keys, return_inverse=True)

    @property
    def edge_of_judgment(self) -> Ints:
        """Each judgment's row in `judged`."""
        return self._pairs[1]

    @cached_property
    def _rated(self) -> tuple[Strings, Ints, Ints]:
        names, who = np.unique(self.judgments.annotator, return_inverse=True)
        keys, places = np.unique(self.edge_of_judgment * len(names) + who, return_inverse=True)
        return names, keys, places

    @property
    def rating_of_judgment(self) -> Ints:
        """Each judgment's row in `ratings`."""
        return self._rated[2]

    @cached_property
    def ratings(self) -> Ratings:
        names, keys, group = self._rated
        edge, who = np.divmod(keys, len(names))
        return Ratings(edge, who, group_medians(group, self.judgments.value, len(keys)), names)

    @cached_property
    def judged(self) -> Edges:
        """Every judged pair. The weight is 0 where nobody could decide."""
        keys = self._pairs[0]
        first, second = np.divmod(keys, self.size)
        return Edges(first, second, group_medians(self.ratings.edge, self.ratings.value, len(keys)))

    @cached_property
    def edges(self) -> Edges:
        """The pairs that have a weight."""
        return self.judged[self.judged.weight > 0]

    @property
    def raters(self) -> Ints:
        """How many could decide on each judged pair."""
        return np.bincount(self.ratings.edge[self.ratings.value > 0], minlength=len(self.judged))

    @cached_property
    def standing(self) -> Ints:
        """0 for a use that can be clustered, else NOISE or UNLABELLED.

        A use is noise when at least half of the ratings on its edges are "cannot decide".
        """
        edge = self.ratings.edge
        ends = np.concatenate([self.judged.first[edge], self.judged.second[edge]])
        total = np.bincount(ends, minlength=self.size)
        zeros = np.bincount(ends[np.tile(self.ratings.value == 0, 2)], minlength=self.size)
        return np.select([total == 0, 2 * zeros >= total], [UNLABELLED, NOISE], 0)

    def signed(self, labels: Ints, threshold: float) -> Edges:
        """The edges that count towards the loss of a clustering: those among its uses."""
        return self.edges.among(labels >= 0).shifted(threshold)

    def fingerprint(self, *, fused: bool = False) -> int:
        """Changes when anything does that clusters depend on, but not with the order of rows."""
        ends = self.use_ids[self.judged.first], self.use_ids[self.judged.second]
        columns = [np.minimum(*ends), np.maximum(*ends), self.judged.weight.view("i8")]
        rows = np.column_stack([*columns, self.raters] if fused else columns)
        noise = np.sort(self.use_ids[self.standing == NOISE])
        return stable_hash(rows[np.lexsort(rows.T)].tobytes().hex(), noise.tobytes().hex())
