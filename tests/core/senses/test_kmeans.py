import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score, silhouette_score

from sensedrift.core.senses.kmeans import sweep
from tests.devices import DEVICES


@pytest.mark.parametrize("device", DEVICES)
def test_the_sweep_agrees_with_scikit_learn(device):
    points, planted = make_blobs(2200, 24, centers=7, cluster_std=2.5, random_state=0)
    points = points.astype(np.float32)
    result = sweep(points, range(4, 13), device=device)
    assert result.ks[result.best] == 7
    assert adjusted_rand_score(planted, result.labels[result.best]) > 0.99
    for k, labels, inertia, score in zip(
        result.ks, result.labels, result.inertias, result.silhouettes, strict=True
    ):
        assert score == pytest.approx(silhouette_score(points, labels), abs=1e-5)
        own = sum(
            ((points[labels == c] - points[labels == c].mean(0)) ** 2).sum() for c in range(k)
        )
        assert inertia == pytest.approx(own, rel=1e-4)
        assert inertia < 1.01 * KMeans(k, random_state=0).fit(points).inertia_
        assert (np.diff(np.bincount(labels)) <= 0).all()
    np.testing.assert_array_equal(sweep(points, range(4, 13), device=device).labels, result.labels)


@pytest.mark.parametrize("device", DEVICES)
def test_equal_points_and_lone_points_score_as_in_scikit_learn(device):
    random = np.random.default_rng(1)
    distinct = random.normal(size=(12, 300)).astype(np.float32)
    points = np.repeat(distinct, [40, 30, 20, 9, 5, 2, 1, 1, 1, 1, 1, 1], axis=0)
    result = sweep(points, device=device)
    assert result.ks == tuple(range(4, 13))
    expected = [silhouette_score(points.astype(float), labels) for labels in result.labels]
    np.testing.assert_allclose(result.silhouettes, expected, atol=1e-5)


@pytest.mark.parametrize(("points", "k"), [(np.eye(1), 1), (np.eye(3), 2), (np.ones((9, 2)), 1)])
def test_too_few_points_lower_k(points, k):
    result = sweep(points)
    assert result.ks == (k,) and result.labels.max() == k - 1
    assert np.isfinite(result.silhouettes).all()
