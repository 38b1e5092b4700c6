"""The heuristic: annealing, moves of whole groups of nodes, and recombination of solutions."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numba import njit

from sensedrift.core.wug.arrays import Floats, Ints
from sensedrift.core.wug.graph import Edges
from sensedrift.core.wug.multicut.adjacency import adjacency, components

# Costs are integers, so comparisons are exact. Their digits rank solutions by loss, then by
# conflicts, then by a fixed key for each edge, which leaves one best solution whatever the seed.
_LOSS, _CONFLICT, _KEY = 2**40, 2**22, 2**12
_SWEEPS = 120
_QUENCH = np.zeros(50)
_POPULATION = 4
_HOPELESS = 12
"""A cluster that trails the best by so many times the temperature is never chosen."""


@njit(cache=True)
def _anneal(
    first: Ints, second: Ints, cost: Ints, start: Ints, temperatures: Floats, seed: int
) -> Ints:
    """Sweeps that offer each node its neighbours' clusters and a new one. At 0, the best wins.

    A node is passed over while its own cluster is sure to lead by so much that it would stay.
    """
    np.random.seed(seed)
    size, labels = len(start), start.copy()
    starts, neighbours, edges = adjacency(size, first, second)
    costs = cost[edges]
    members = np.zeros(size + 1, np.int64)
    for label in labels:
        members[label] += 1
    unused = [label for label in range(size + 1) if members[label] == 0]
    pull, offered = np.zeros(size + 1, np.int64), np.zeros(size + 1, np.bool_)
    options, odds = np.empty(size + 2, np.int64), np.empty(size + 2)
    lead = np.zeros(size, np.int64)
    for temperature in temperatures:
        moved = False
        for node in range(size):
            if lead[node] > _HOPELESS * temperature:
                continue
            own = labels[node]
            members[own] -= 1
            if members[own] == 0:
                unused.append(own)
            options[0], count = unused[-1], 1
            for entry in range(starts[node], starts[node + 1]):
                label = labels[neighbours[entry]]
                pull[label] += costs[entry]
                options[count] = label
                count += not offered[label]
                offered[label] = True
            choice = own
            for index in range(count):
                if pull[options[index]] > pull[choice]:
                    choice = options[index]
            if temperature > 0:
                total = 0.0
                for index in range(count):
                    gap = (pull[options[index]] - pull[choice]) / temperature
                    total += 1.0 if gap == 0 else np.exp(gap) if gap > -_HOPELESS else 0.0
                    odds[index] = total
                draw, index = np.random.random() * total if total > 1 else 0.0, 0
                while odds[index] <= draw:
                    index += 1
                choice = options[index]
            chosen, rival, pull[choice] = pull[choice], 0, 0
            for index in range(count):
                rival = max(rival, pull[options[index]])
                pull[options[index]], offered[options[index]] = 0, False
            lead[node] = chosen - rival
            if members[choice] == 0:
                unused.pop()
            members[choice] += 1
            labels[node] = choice
            if choice != own:
                moved = True
                for entry in range(starts[node], starts[node + 1]):
                    lead[neighbours[entry]] -= 2 * abs(costs[entry])
        if temperature == 0 and not moved:
            break
    return labels


@dataclass(frozen=True)
class _Problem:
    size: int
    first: Ints
    second: Ints
    cost: Ints

    def value(self, labels: Ints) -> int:
        return int(self.cost[labels[self.first] != labels[self.second]].sum())

    def pieces(self, *solutions: Ints) -> Ints:
        """The groups that attracting edges connect within the clusters of every solution."""
        joined = self.cost > 0
        for labels in solutions:
            joined &= labels[self.first] == labels[self.second]
        return components(self.size, self.first[joined], self.second[joined])

    def anneal(self, start: Ints, temperatures: Floats, seed: int) -> Ints:
        return _anneal(self.first, self.second, self.cost, start, temperatures, seed)

    def move_groups(self, groups: Ints, labels: Ints, temperatures: Floats, seed: int) -> Ints:
        """Anneal with each group as one node, which merges clusters and splits them."""
        count = int(groups.max()) + 1
        one, other = groups[self.first], groups[self.second]
        keys = (np.minimum(one, other) * count + np.maximum(one, other))[one != other]
        keys, inverse = np.unique(keys, return_inverse=True)
        cost = np.zeros(len(keys), np.int64)
        np.add.at(cost, inverse, self.cost[one != other])
        start = np.empty(count, np.int64)
        start[groups] = labels
        first, second = np.divmod(keys, count)
        return _anneal(first, second, cost, start, temperatures, seed)[groups]

    def descend(self, labels: Ints) -> Ints:
        """Until no move of a node and no merger of clusters helps."""
        while True:
            labels = self.pieces(self.anneal(labels, _QUENCH, 0))
            merged = self.move_groups(labels, labels, _QUENCH, 0)
            if self.value(merged) >= self.value(labels):
                return labels
            labels = merged


def _problem(size: int, edges: Edges) -> _Problem:
    scale = float(np.abs(edges.weight).max(initial=0)) or 1.0
    cost = np.rint(edges.weight / scale * _LOSS).astype(np.int64)
    cost += np.where(edges.weight >= 0, _CONFLICT, -_CONFLICT)
    cost += np.random.default_rng(0).integers(-_KEY, _KEY, len(edges))
    return _Problem(size, edges.first, edges.second, cost)


@cache
def _cooling(sweeps: int) -> Floats:
    return np.concatenate([np.geomspace(1, 1 / 12, sweeps), _QUENCH])


def polish(size: int, edges: Edges, labels: Ints) -> Ints:
    """The nearest local optimum, with connected clusters."""
    return _problem(size, edges).descend(labels)


def search(size: int, edges: Edges, sweeps: int, random: np.random.Generator) -> Ints:
    """A good clustering of shifted edges, from about `sweeps` passes over the graph."""
    problem = _problem(size, edges)
    typical = float(np.abs(problem.cost).mean())
    schedule = typical * _cooling(min(sweeps, _SWEEPS))
    group_schedule = typical * _cooling(min(sweeps, _SWEEPS) // 4 + 1)
    population: list[Ints] = []
    for _ in range(max(1, sweeps // _SWEEPS)):
        seed = int(random.integers(2**31))
        found = problem.descend(problem.anneal(np.arange(size), schedule, seed))
        if population:
            mate = population[int(random.integers(len(population)))]
            groups = problem.pieces(found, mate)
            children = [
                problem.descend(problem.move_groups(groups, mate, temperatures, seed))
                for temperatures in (group_schedule, _QUENCH)
            ]
            found = min([found, *children], key=problem.value)
        by_value = {problem.value(labels): labels for labels in [*population, found]}
        population = [by_value[value] for value in sorted(by_value)[:_POPULATION]]
    return population[0]
