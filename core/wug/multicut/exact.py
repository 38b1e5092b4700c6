"""Branch and cut: prove a clustering optimal, improve it, or say how far off it can be.

One variable for each edge says whether it is a conflict, and every conflicted cycle needs one.
Work is counted in simplex iterations and search steps, never in seconds, so that a busy machine
gives the same answer.
"""

import heapq
import math
from dataclasses import dataclass

import highspy
import numpy as np

from sensedrift.core.wug.arrays import Floats, Ints
from sensedrift.core.wug.graph import Edges
from sensedrift.core.wug.multicut import cycles
from sensedrift.core.wug.multicut.adjacency import adjacency, components
from sensedrift.core.wug.multicut.search import polish

_TOLERANCE = 1e-7
_CYCLES_A_ROUND = 2000
_SLACK_ROWS = 300


def common_step(weights: Floats) -> float:
    """The largest number of which every weight is a multiple, or 0 if there is no useful one."""
    parts = 10_000
    scaled = np.abs(weights) * parts
    if np.abs(scaled - np.rint(scaled)).max() > 1e-8:
        return 0.0
    return float(np.gcd.reduce(np.rint(scaled).astype(np.int64))) / parts


class _OutOfWork(Exception):
    pass


class _Relaxation:
    """The linear program, which grows by the cycles that its solutions violate."""

    def __init__(self, size: int, edges: Edges, work: int) -> None:
        self.work = work
        self.graph = adjacency(size, edges.first, edges.second)
        self.attracts = edges.weight > 0
        self.columns = np.arange(len(edges), dtype=np.int32)
        self.solver = highspy.Highs()
        for option, value in (("output_flag", False), ("presolve", "off"), ("solver", "simplex")):
            self.solver.setOptionValue(option, value)
        self.solver.addVars(len(edges), np.zeros(len(edges)), np.ones(len(edges)))
        self.solver.changeColsCost(len(edges), self.columns, np.abs(edges.weight))

    def add(self, ends: Ints, members: Ints) -> None:
        count = len(ends) - 1
        self.solver.addRows(
            count,
            np.ones(count),
            np.full(count, highspy.kHighsInf),
            len(members),
            ends[:-1].astype(np.int32),
            members.astype(np.int32),
            np.ones(len(members)),
        )

    def fix(self, choices: tuple[tuple[int, int], ...]) -> None:
        low, high = np.zeros(len(self.columns)), np.ones(len(self.columns))
        for edge, value in choices:
            low[edge] = high[edge] = value
        self.solver.changeColsBounds(len(self.columns), self.columns, low, high)

    def solve(self) -> float:
        """The least loss under the cycles known so far."""
        price = self.solver.getNumNz() + len(self.columns)
        if self.work < price:
            raise _OutOfWork
        self.solver.setOptionValue("simplex_iteration_limit", min(self.work // price, 2**30))
        self.solver.run()
        self.work -= price * (self.solver.getInfo().simplex_iteration_count + 20)
        status = self.solver.getModelStatus()
        if status == highspy.HighsModelStatus.kInfeasible:
            return math.inf
        if status not in (highspy.HighsModelStatus.kOptimal, highspy.HighsModelStatus.kModelEmpty):
            raise _OutOfWork
        return self.solver.getObjectiveValue()

    def tighten(self) -> Floats | None:
        """Add violated cycles; if there are none, return the solution."""
        solution = self.solver.getSolution()
        paid = np.clip(solution.col_value, 0, 1)
        ends, members, self.work = cycles.violated(
            self.graph, self.attracts, paid, _CYCLES_A_ROUND, self.work
        )
        if self.work <= 0:
            raise _OutOfWork
        if len(ends) == 1:
            return paid
        slack = np.flatnonzero(np.asarray(solution.row_value) > 1.3).astype(np.int32)
        if len(slack) > _SLACK_ROWS:
            self.solver.deleteRows(len(slack), slack)
        self.add(ends, members)
        return None


@dataclass(frozen=True)
class Solution:
    labels: Ints
    loss: float
    bound: float
    """No clustering has a lower loss."""


def prove(size: int, all_edges: Edges, labels: Ints, work: int) -> Solution:
    """Raise the lower bound until it meets the best loss, or until the work is spent."""
    loss = all_edges.loss(labels)
    if loss == 0:
        return Solution(labels, 0.0, 0.0)
    edges = all_edges[all_edges.weight != 0]
    step = common_step(edges.weight)

    def rounded(bound: float) -> float:
        if step and bound < loss:
            bound = math.ceil((bound - 10 * _TOLERANCE) / step) * step
        return loss if bound >= loss - _TOLERANCE else bound

    program = _Relaxation(size, edges, work)
    packed, ends, members = cycles.pack(
        program.graph, edges.first, edges.second, edges.weight, labels, work // 8
    )
    program.add(ends, members)
    branches: list[tuple[float, tuple[tuple[int, int], ...]]] = [(packed, ())]
    while branches and rounded(branches[0][0]) < loss:
        bound, choices = heapq.heappop(branches)
        program.fix(choices)
        paid = None
        try:
            while paid is None and rounded(bound := max(bound, program.solve())) < loss:
                paid = program.tighten()
        except _OutOfWork:
            return Solution(labels, loss, rounded(min([bound, *(b for b, _ in branches)])))
        if paid is None:
            continue
        joined = edges[program.attracts & (paid < 0.5 - _TOLERANCE)]
        found = polish(size, all_edges, components(size, joined.first, joined.second))
        if all_edges.loss(found) < loss - 1e-12:
            labels, loss = found, all_edges.loss(found)
        doubt = np.minimum(paid, 1 - paid)
        if doubt.max() > _TOLERANCE:
            edge = int(np.argmax(np.where(doubt > _TOLERANCE, doubt * np.abs(edges.weight), -1)))
            for value in (0, 1):
                heapq.heappush(branches, (bound, (*choices, (edge, value))))
    return Solution(labels, loss, loss)
