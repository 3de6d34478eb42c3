"""One scene has one α and one error count, however it was reached."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize

from playground import SVM
from tests.learning.svm.problems import assert_optimal, gram, problem

SQUARE = [(0, 1), (0, -1), (2, 1), (2, -1)], [-1, -1, 1, 1]


@pytest.mark.parametrize("kernel", ["linear", lambda a, b: a @ b.T])
def test_a_symmetric_scene_is_ringed_symmetrically(kernel):
    fit = SVM(kernel=kernel, C=math.inf).fit(*SQUARE)
    assert_allclose(fit.alpha, 1 / 4)
    assert fit.binary_fits[0].has_other_alphas


def test_bounds_can_leave_no_choice():
    fit = SVM(kernel="linear").fit([(0, 0), (0, 2), (3, 1), (2, 0), (2, 2)], [-1, -1, -1, 1, 1])
    assert_allclose(fit.alpha, [0.5, 0.5, 1, 1, 1])
    assert not fit.binary_fits[0].has_other_alphas


@pytest.mark.parametrize("kernel", ["linear", "rbf", "exponential", "sigmoid"])
def test_points_in_one_place_share_equally(kernel):
    method = SVM(kernel=kernel, C=100, coef0=0)
    alone = method.fit([(1, 0), (-1, 0)], [0, 1])
    fit = method.fit([(1, 0), (1, 0), (1, 0), (-1, 0)], [0, 0, 0, 1])
    assert_allclose(fit.alpha, alone.alpha[0] / np.array([3, 3, 3, 1]))
    assert [it.binary_fits[0].has_other_alphas for it in (alone, fit)] == [False, True]


def grid_scene(seed, classes):
    random = np.random.default_rng(seed)
    count = random.choice([5, 8, 14])
    method = SVM(
        kernel=str(random.choice(["linear", "linear", "poly", "rbf"])),
        degree=2,
        C=random.choice([0.1, 1, 100]),
        multiclass=str(random.choice(["one-vs-rest", "one-vs-one"])),
    )
    return method, 1.0 * random.integers(-2, 3, (count, 2)), np.arange(count) % classes


def test_no_optimal_alpha_has_a_smaller_norm():
    several = 0
    for seed in range(30):
        method, points, labels = grid_scene(seed, 2)
        fit, targets = method.fit(points, labels), 2 * labels - 1
        assert_optimal(fit)
        # An α is optimal if it has the same y, Σαt and Σα.
        kept = np.vstack([gram(method, points, points) * targets, targets, targets**2])
        _, lengths, basis = np.linalg.svd(kept, full_matrices=False)
        basis = basis[lengths > 1e-11 * lengths[0]]
        least = minimize(
            lambda alpha: alpha @ alpha,
            fit.alpha,
            bounds=[(0, method.C)] * len(points),
            constraints={"type": "eq", "fun": lambda it, b=basis, a=fit.alpha: b @ (it - a)},
            tol=1e-12,
        )
        assert_allclose(fit.alpha, least.x, atol=1e-5)
        several += fit.binary_fits[0].has_other_alphas
    assert several > 5


def test_a_drag_and_another_order_give_the_same_rings_and_errors():
    for seed in range(70):
        method, points, labels = grid_scene(seed, 2 + seed % 3)
        opened, moved = method.fit(points, labels), points.copy()
        moved[0] += 0.3
        dragged = method.fit(points, labels, start=method.fit(moved, labels))
        reversed_ = method.fit(points[::-1], labels[::-1])
        for first, second, third in zip(
            opened.binary_fits, dragged.binary_fits, reversed_.binary_fits, strict=True
        ):
            assert_allclose([second.alpha, third.alpha[::-1]], [first.alpha] * 2, rtol=1e-6)
        for others in (dragged.training_decisions, reversed_.training_decisions[::-1]):
            assert_array_equal(others, opened.training_decisions)
        assert_array_equal(dragged.decide(points), opened.training_decisions)


def test_a_three_way_tie_goes_to_the_first_class():
    points, labels = np.array([(-1.0, 1), (2, 1), (2, -2), (-2, -1), (0, 1)]), list("abccc")
    method = SVM(kernel="linear", multiclass="one-vs-rest")
    for row in range(5):
        moved = points.copy()
        moved[row] += 0.4
        fit = method.fit(points, labels, start=method.fit(moved, labels))
        assert fit.predict(points).tolist() == method.fit(points, labels).predict(points).tolist()


def test_a_tiny_y_is_no_tie_unless_it_comes_from_cancelling():
    fit = SVM(gamma=10).fit([(-1, 0.1), (1, 0.3)], [0, 1])
    assert fit.predict([(-4, 0), (4, 0)]).tolist() == [0, 1]
    assert fit.decision_function([(0.01, 0.1)]) == 0


@pytest.mark.parametrize("kernel", ["rbf", "exponential"])
def test_with_no_bias_the_nearer_point_wins_however_faint_its_term(kernel):
    fit = SVM(kernel=kernel, gamma=1000).fit([(-1, 0), (1, 0)], [0, 1])
    xs, ys = np.array([-90, -4, -0.01, 0.01, 4, 90]), np.array([0.0, 3])
    assert fit.w0 == 0
    assert fit.predict([(x, 3) for x in xs]).tolist() == [0, 0, 0, 1, 1, 1]
    assert_array_equal(np.sign(fit.model.on_grid(xs, ys)[0]), [np.sign(xs)] * 2)


def test_a_point_that_only_touches_the_margin_is_no_support_vector():
    points = [(0, -2), (0, 2), (0, 1), (2, 0), (0, 0), (0, -1), (2, 2), (1, -1), (-2, -1), (0, 1)]
    alpha = SVM("poly").fit(points, np.arange(10) % 4).binary_fits[3].alpha
    assert alpha.tolist() == [pytest.approx(1 / 302), 1, 0, pytest.approx(1 / 302), 1]


def test_a_huge_c_leaves_no_ring_of_rounding_after_a_point_is_added():
    points = [(-1, -3), (-3, 4), (-3, 2), (-1, -4), (-1, 3), (1, 3), (-2, -4), (-2, 2), (-1, -5)]
    labels = [0, 1, 1, 0, 1, 1, 0, 1, 1]
    for C in np.geomspace(1e4, 1e6, 30):
        method = SVM("linear", C)
        warm = method.fit(points, labels, start=method.fit(points[:-1], labels[:-1]))
        assert_array_equal(warm.support, method.fit(points, labels).support)


@pytest.mark.parametrize(("kernel", "C"), [("linear", 1000), ("poly", 1000), ("exponential", 1e6)])
def test_the_least_alpha_still_gives_y_under_a_large_c(kernel, C):
    for seed in range(25):
        shape = "duplicates" if kernel == "exponential" else "grid"
        assert_optimal(SVM(kernel, C, gamma=0.1).fit(*problem(shape, 200, seed, classes=3)))


def test_a_y_that_is_constant_but_for_rounding_has_the_same_rings_after_an_edit():
    method, labels = SVM("poly", C=0.001, degree=2), np.arange(20) < 5
    for seed in range(40):
        points = np.random.default_rng(seed).normal(200, 150, (20, 1)) * (1, 1)
        warm = method.fit(points[1:], labels[1:], start=method.fit(points, labels))
        assert_array_equal(warm.support, method.fit(points[1:], labels[1:]).support)
