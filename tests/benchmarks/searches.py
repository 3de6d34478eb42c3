"""The cross-validated C × γ grid, and the methods that are not SVMs, from Python."""

import time
import timeit
from dataclasses import replace

import numpy as np
from scipy.optimize import least_squares
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from playground import SVM, LeastSquares, TanhGLM
from playground.learning.method import last
from playground.learning.sample import Sample
from playground.learning.validation import Search, stratified_folds
from playground.scene.generators import Recipe
from tests.benchmarks.table import Row


class TanhClassifier(ClassifierMixin, BaseEstimator):
    """scikit-learn has no tanh-GLM, so this is SciPy's trust-region solver in its clothes."""

    def fit(self, design, labels):
        targets, shrink = 2.0 * labels - 1, np.sqrt(1e-3) * np.eye(design.shape[1])[1:]
        result = least_squares(
            lambda w: np.append(np.tanh(design @ w) - targets, shrink @ w),
            np.zeros(design.shape[1]),
            lambda w: np.vstack([design * (1 - np.tanh(design @ w) ** 2)[:, None], shrink]),
            x_scale="jac",
        )
        self.classes_, self.coef_, self.cost_ = np.array([0, 1]), result.x, result.cost
        return self

    def decision_function(self, design):
        return design @ self.coef_


def _seconds(work):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def _grid_row(title, sample, search, goal=None):
    folds = stratified_folds(sample.codes)
    search, ours = _seconds(lambda: last(filter(None, search.run(sample, folds))))
    peer = GridSearchCV(SVC(), search.grid, cv=PredefinedSplit(folds), refit=False)
    peer, theirs = _seconds(lambda: peer.fit(sample.points, sample.codes))
    assert search.errors.min() <= 1 - peer.best_score_ + 0.002
    return Row(f"10 × 10 grid, 5 folds, 1,000 points, one core each: {title}", ours, theirs, goal)


def measure():
    points = Recipe("moons", 1000, 2, seed=13).points()
    sample = Sample.of(points.xy, points.classes)
    search = Search.over(SVM(), sample, "gamma", "C")
    yield _grid_row("the heat map's own ranges", sample, search, 3)
    narrow = dict.fromkeys(search.grid, np.logspace(-2, 2.5, 10).tolist())
    yield _grid_row("γ and C from 0.01 to 316", sample, replace(search, grid=narrow))
    for count in (20, 2000, 20_000):
        yield from _weight_space_rows(Recipe("moons", count, 2, seed=14).points())


def _weight_space_rows(points):
    xy, targets = points.xy, 2.0 * points.classes - 1

    def peer_squares():
        design = PolynomialFeatures(10).fit_transform(xy)
        return (
            np.square(LinearRegression().fit(design, targets).predict(design) - targets).sum() / 2
        )

    def peer_tanh():
        return TanhClassifier().fit(PolynomialFeatures(3).fit_transform(xy), points.classes).cost_

    for title, method, peer in (
        ("Least squares, degree 10", LeastSquares(10), peer_squares),
        ("tanh-GLM, degree 3 (peer: SciPy)", TanhGLM(3), peer_tanh),
    ):
        # The tanh loss has local minima, so the two solvers need not end in the same one.
        assert method.fit(xy, targets).objective <= 1.02 * peer() + 1e-9
        ours = min(timeit.repeat(lambda method=method: method.fit(xy, targets), number=1, repeat=3))
        yield Row(
            f"{title}, {len(xy):,} points", ours, min(timeit.repeat(peer, number=1, repeat=3))
        )
