import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from playground import GaussianDiscriminant
from playground.scene.generators import Recipe


def data(generator):
    points = Recipe(generator, 100, 1.4).points()
    return points.xy[7:] * (3, 0.5) + 10, points.classes[7:]


@pytest.mark.parametrize("generator", ["moons", "three-in-a-row"])
def test_a_shared_covariance_matches_scikit_learn(generator):
    points, labels = data(generator)
    ours = GaussianDiscriminant().fit(points, labels).decision_function(points)
    theirs = LinearDiscriminantAnalysis(solver="lsqr").fit(points, labels).decision_function(points)
    if ours.ndim == 2:  # scores matter only up to a part that all classes share
        ours, theirs = ours - ours[:, :1], theirs - theirs[:, :1]
    assert ours == pytest.approx(theirs, abs=1e-7)


def test_separate_covariances_give_log_density_plus_log_prior():
    (points, labels), priors = data("three-in-a-row"), (0.2, 0.5, 0.3)
    groups = [points[labels == label] for label in range(3)]
    densities = [multivariate_normal(it.mean(axis=0), np.cov(it.T, bias=True)) for it in groups]
    expected = np.transpose([it.logpdf(points) for it in densities]) + np.log(priors)
    fit = GaussianDiscriminant("separate", priors).fit(points, labels)
    assert fit.decision_function(points) == pytest.approx(expected)


def test_priors_follow_the_sorted_labels_and_move_only_the_bias():
    points, labels = data("moons")
    even = GaussianDiscriminant(priors=(1, 1)).fit(points, labels)
    tilted = GaussianDiscriminant(priors=(0.1, 0.9)).fit(points, labels)
    assert tilted.w == pytest.approx(even.w)
    assert tilted.w0 - even.w0 == pytest.approx(np.log(9))


@pytest.mark.parametrize("covariance", ["shared", "separate"])
def test_one_point_a_class_gives_the_bisector(covariance):
    fit = GaussianDiscriminant(covariance).fit([(0, 0), (2, 0)], [0, 1])
    assert fit.singular
    assert fit.predict([(0.9, 1), (1.1, -1)]).tolist() == [0, 1]
