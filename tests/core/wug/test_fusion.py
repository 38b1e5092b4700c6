from dataclasses import replace

import numpy as np
import pytest

from sensedrift.core.wug.fusion import fuse
from sensedrift.core.wug.graph import UNLABELLED, Graph, Judgments
from sensedrift.core.wug.sampling.guided import rank
from sensedrift.core.wug.settings import GraphSettings
from sensedrift.core.wug.similarity import NodeVectors
from sensedrift.core.wug.statistics import adjusted_rand

SIZE = 60
TOPICS = np.arange(SIZE) % 3


def model_of(topics=TOPICS, **more):
    noise = np.random.default_rng(0).normal(size=(len(topics), 24))
    return NodeVectors(np.arange(len(topics)), np.eye(24)[topics] + 0.15 * noise, **more)


def judged(senses, first, second, size=SIZE):
    first, second = np.array(first), np.array(second)
    values = np.where(senses[first] == senses[second], 4.0, 1.0)
    return Graph.of("word", ["1"] * size, Judgments.of(first, second, values, "ann"))


def fused(graph, model):
    return fuse(graph, model, GraphSettings(effort=0.3)).labels


def test_a_few_judgments_give_every_use_its_sense():
    graph = judged(TOPICS, range(12), range(1, 13))
    assert adjusted_rand(TOPICS, fused(graph, model_of())) == 1


def test_judgments_join_what_the_model_keeps_apart():
    senses = np.minimum(TOPICS, 1)
    assert adjusted_rand(senses, fused(judged(senses, range(24), range(1, 25)), model_of())) == 1


@pytest.mark.parametrize("pairs_a_use", [3, 20])
def test_judgments_outweigh_a_model_that_contradicts_them(pairs_a_use):
    senses = np.arange(SIZE) // 30
    first = np.repeat(np.arange(SIZE), pairs_a_use)
    second = (first + np.random.default_rng(0).integers(1, SIZE, len(first))) % SIZE
    assert adjusted_rand(senses, fused(judged(senses, first, second), model_of())) == 1


@pytest.mark.parametrize(("ratings", "alone"), [([2, 2, 3, 3], False), ([1, 1, 1, 3], True)])
def test_a_single_use_stands_alone_only_if_its_judgments_say_so(ratings, alone):
    one_sense = np.zeros(SIZE, int)
    graph = judged(one_sense, range(1, SIZE - 1), range(2, SIZE))
    own = Judgments.of(np.zeros(4, int), np.arange(1, 5), np.array(ratings, float), "ann")
    labels = fused(replace(graph, judgments=graph.judgments + own), model_of(one_sense))
    assert labels.tolist() == [int(alone)] + [0] * (SIZE - 1)


def test_uses_without_vectors_follow_their_judgments_or_their_nearest_use():
    graph = judged(np.arange(SIZE + 3) % 3, [*range(12), SIZE], [*range(1, 13), 0], SIZE + 3)
    labels = fused(graph, model_of(followers=np.array([[SIZE + 1], [1]])))
    assert labels[SIZE:].tolist() == [labels[0], labels[1], UNLABELLED]


def test_guided_asks_about_the_group_that_no_judgment_has_touched():
    known = np.flatnonzero(TOPICS < 2)
    graph = judged(TOPICS, [*known[:-1], *known[:-2]], [*known[1:], *known[2:]])
    ends = np.array(np.triu_indices(SIZE, 1))
    chosen = ends[:, rank(graph, model_of(), ends, 2, np.random.default_rng(0))]
    assert (TOPICS[chosen] == 2).sum(axis=0).tolist() == [1, 1]
