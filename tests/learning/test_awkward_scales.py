"""A fit that says "converged" is right, however the points are scaled, shifted or lined up."""

import numpy as np
import pytest

from playground import GaussianDiscriminant, LeastSquares, LogisticRegression, SigmoidGLM, TanhGLM
from tests.learning import exact

YEARS = np.arange(1990.0, 2021)
DECADES = np.where(YEARS // 10 % 2, 1.0, -1.0)


def awkward(seed):
    """Powers of 2 and whole offsets keep a line exactly straight."""
    random = np.random.default_rng(seed)
    count = random.choice([5, 12, 40])
    steps = random.integers(-15, 16, (count, 1))
    points = [
        random.normal(0, 8, (count, 2)),
        steps * [1, random.choice([0, 1, -3])] + [0, 1],
        4 * random.integers(-2, 3, (count, 2)),
    ][seed % 3]
    offset = random.choice([0, 16, 200, 2000]) * np.array([1, random.choice([0, 1, -0.5])])
    points = (points + offset) * 2.0 ** random.choice([-12, -3, 0, 5])
    targets = np.where(
        points[:, 0] + random.normal(0, points.std(axis=0)[0], count) > points[:, 0].mean(),
        1.0,
        -1.0,
    )
    targets[:2] = 1, -1
    return random, points, targets


def check_least_squares(points, targets, degree, ridge, probes):
    fit = LeastSquares(degree, ridge).fit(points, targets)
    y, w = exact.ridge_regression(points, targets, degree, ridge, np.vstack([points, probes]))
    assert fit.status == "converged"
    assert fit.decision_function(points) == pytest.approx(y[: len(points)], abs=1e-5)
    assert fit.decision_function(probes) == pytest.approx(y[len(points) :], rel=1e-4, abs=1e-5)
    assert [fit.w0, *fit.w] == pytest.approx(w, abs=1e-4 * np.abs(w).max() + 1e-12)


@pytest.mark.parametrize("seed", range(45))
def test_least_squares_matches_exact_arithmetic(seed):
    random, points, targets = awkward(seed)
    degree, ridge = random.choice([1, 2, 3, 4, 6]), random.choice([0, 1e-6, 1e-3, 1, 1e3])
    probes = random.uniform(points.min(axis=0), points.max(axis=0), (5, 2))
    check_least_squares(points, targets, int(degree), ridge, probes)


@pytest.mark.parametrize("ridge", [0, 1e-3, 1])
@pytest.mark.parametrize("other", [YEARS, 2 * YEARS, YEARS - 1980], ids=["same", "twice", "age"])
def test_degree_six_on_collinear_years(other, ridge):
    points = np.column_stack([YEARS, other])
    check_least_squares(points, DECADES, 6, ridge, points[:2] + 0.5)


@pytest.mark.parametrize(("count", "scale", "offset"), [(12, 1, 1e6), (5, 1e-3, 0)])
def test_degree_ten_with_a_ridge(count, scale, offset):
    points = np.random.default_rng(0).normal(offset, scale, (count + 3, 2))
    check_least_squares(points[3:], np.resize([1.0, -1.0], count), 10, 1e-3, points[:3])


@pytest.mark.parametrize("thickness", [1e-2, 1e-4, 1e-7])
@pytest.mark.parametrize("is_curved", [False, True])
def test_a_thin_band_without_a_ridge(thickness, is_curved):
    random = np.random.default_rng(0)
    along, across = random.uniform(-2, 2, 63), random.normal(0, thickness, 63)
    points = np.column_stack([along, 0.7 * along + across])
    if is_curved:
        points = np.column_stack([np.cos(along), np.sin(along)]) * (1 + across[:, None])
    check_least_squares(points[3:], np.sign(np.sin(3 * along[3:])), 6, 0, points[:3])


def test_a_far_outlier_is_fitted_rightly_or_named_as_out_of_scale():
    points, statuses = np.random.default_rng(0).normal(size=(60, 2)), set()
    targets = np.sign(np.sin(3 * points[:, 0]))
    for distance in (30, 60, 100, 200, 1000):
        points[0] = distance
        fit = LeastSquares(6).fit(points, targets)
        statuses.add(fit.status)
        if fit.status == "converged":
            y, _ = exact.ridge_regression(points, targets, 6, 0, points)
            assert fit.decision_function(points) == pytest.approx(y, abs=1e-3)
    assert statuses == {"converged", "out of scale"}


def band_of_years(count, thickness):
    years = np.linspace(1990, 2020, count)
    points = np.column_stack([years, 2 * years + 1])
    points[:, 1] += np.random.default_rng(count).normal(0, thickness, count)
    return points, np.where(years // 10 % 2, 1.0, -1.0)


@pytest.mark.parametrize(
    ("count", "thickness", "degree", "ridge"),
    [
        (31, 0, 2, 1e-3),
        (31, 0, 3, 1e-3),
        (31, 1e-6, 6, 1e-3),
        (20, 1e-2, 6, 1),
        (60, 1e-3, 6, 1e-3),
        (31, 1, 10, 1e-3),
        (60, 1e-2, 5, 0),
        (20, 0.2, 6, 0),
    ],
)
def test_a_thin_band_far_from_the_origin(count, thickness, degree, ridge):
    points, targets = band_of_years(count, thickness)
    probes = points[:8] + np.geomspace(1e-3, 30, 8)[:, None] * [1, -1]
    check_least_squares(points, targets, degree, ridge, probes)


def test_the_smallest_weights_where_an_axis_varies_in_its_last_digits():
    points = np.random.default_rng(0).normal((5e5, 4e5), (9, 4e-6), (28, 2))
    check_least_squares(points[3:], np.resize([1.0, -1.0], 25), 6, 0, points[:3])


@pytest.mark.parametrize("kind", [TanhGLM, LogisticRegression])
def test_a_glm_on_a_thin_band_far_from_the_origin(kind):
    check_newton_step(kind(6, class_weight={1: 3}), *band_of_years(40, 1e-2))


@pytest.mark.parametrize("kind", [LeastSquares, TanhGLM, LogisticRegression])
def test_an_answer_that_floats_cannot_hold_names_the_scale(kind):
    points, targets = band_of_years(31, 0)
    assert kind(6, 1e-3).fit(points, targets).status == "out of scale"
    assert kind(6, 1e-3, standardise=True).fit(points, targets).status == "converged"


def test_on_that_line_the_last_digit_of_a_year_changes_the_exact_answer():
    points, targets = band_of_years(31, 0)
    rounded = np.nextafter(points, np.random.default_rng(0).choice([0, 1e9], points.shape))
    y, other = (exact.ridge_regression(it, targets, 6, 1e-3, it)[0] for it in (points, rounded))
    assert np.abs(y - other).max() > 0.1


def check_newton_step(method, points, targets):
    fit = method.fit(points, targets)
    a = fit.training_outputs
    h = np.maximum(np.abs(next(fit.loss.curvatures(a, fit.targets))[2]), 1e-6)
    aims, weights = (a - fit.loss.slopes(a, fit.targets) / h)[0], h * fit.sample.weights
    stepped, _ = exact.ridge_regression(points, aims, method.degree, method.ridge, points, weights)
    assert fit.status == "converged"
    assert fit.activated(stepped[None]) == pytest.approx(fit.activated(a), abs=1e-5)


@pytest.mark.parametrize("kind", [TanhGLM, SigmoidGLM, LogisticRegression])
@pytest.mark.parametrize("seed", range(12))
def test_an_exact_newton_step_leaves_a_glm_where_it_is(kind, seed):
    random, points, targets = awkward(seed)
    degree, ridge = int(random.choice([1, 2, 3, 4])), random.choice([1e-3, 1, 1e3])
    check_newton_step(kind(degree, ridge), points, targets)


@pytest.mark.parametrize("seed", range(0, 30, 3))
def test_the_gaussian_discriminant_matches_exact_arithmetic(seed):
    random, points, _ = awkward(seed)
    points = np.vstack([points, random.normal(points.mean(axis=0), points.std(axis=0), (5, 2))])
    labels = np.arange(len(points)) % 2
    low, high = (exact.log_joint(points[labels == k], points) for k in (0, 1))
    fit = GaussianDiscriminant("separate").fit(points, labels)
    assert fit.decision_function(points) == pytest.approx(high - low, rel=1e-8, abs=1e-8)


@pytest.mark.parametrize("kind", [TanhGLM, LogisticRegression])
@pytest.mark.parametrize("start", [(1e308,), (0, 1e308, -1e308), (0, 1e200)])
def test_gradient_descent_from_a_start_that_overflows(kind, start):
    fit = kind(solver="gradient-descent", initial=start).fit(np.c_[YEARS, YEARS], DECADES)
    assert (fit.status, fit.model) == ("diverged", None)
    assert fit.method.remedies(fit) == ["start from smaller weights"]


def test_a_faint_gradient_on_tiny_coordinates_is_not_a_minimum():
    points = 1e-9 * np.array([[-2, 1], [-1, -1], [1, 1], [2, -1], [-1, 0], [1, 0]])
    fit = TanhGLM(ridge=0, solver="gradient-descent").fit(points, [0, 0, 1, 1, 1, 0])
    assert fit.status == "iteration limit"


def test_a_weak_ridge_keeps_the_faint_directions_of_a_band():
    random = np.random.default_rng(0)
    along, probes = random.uniform(-4, 4, 60), random.uniform(-3, 3, (20, 2))
    points = np.column_stack([along, along / 2 + random.normal(0, 0.01, 60)])
    check_least_squares(points, np.sign(np.sin(2 * along)), 8, 1e-6, probes)
