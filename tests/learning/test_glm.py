import numpy as np
import pytest
from scipy.optimize import least_squares
from scipy.special import expit
from sklearn import linear_model
from sklearn.preprocessing import PolynomialFeatures

from playground import LogisticRegression, SigmoidGLM, TanhGLM
from playground.learning.sample import Sample
from playground.scene.generators import Recipe


def data(generator="gaussians", size=120, noise=1.0, seed=0):
    points = Recipe(generator, size, noise, seed).points()
    return points.xy, points.classes


@pytest.mark.parametrize(("kind", "g", "low"), [(TanhGLM, np.tanh, -1), (SigmoidGLM, expit, 0)])
def test_reaches_the_minimum_that_scipy_finds(kind, g, low):
    points, labels = data()
    targets = np.where(labels == 1, 1, low)

    def residuals(w):
        return np.append(g(w[0] + points @ w[1:]) - targets, np.sqrt(0.1) * w[1:])

    peer = least_squares(residuals, np.zeros(3), xtol=1e-14, ftol=1e-14, gtol=1e-14)
    fit = kind(ridge=0.1).fit(points, labels)
    assert [fit.w0, *fit.w] == pytest.approx(peer.x, abs=1e-5)
    assert fit.objective == pytest.approx(peer.cost)


@pytest.mark.parametrize("seed", range(12))
def test_the_gradient_vanishes_for_every_output(seed):
    generator = ["moons", "xor", "three-in-a-row"][seed % 3]
    (points, labels), degree = data(generator, 90, 1.5, seed), 1 + seed % 5
    fit = TanhGLM(degree).fit(points, labels)
    design = PolynomialFeatures(degree).fit_transform(points)
    y = np.tanh(fit.weights @ design.T)
    gradient = ((y - fit.targets) * (1 - y * y)) @ design
    gradient[:, 1:] += 1e-3 * fit.weights[:, 1:]
    assert fit.status == "converged"
    assert np.abs(gradient / np.linalg.norm(design, axis=0)).max() < 1e-7


@pytest.mark.parametrize("generator", ["gaussians", "three-in-a-row"])
@pytest.mark.parametrize("degree", [1, 2])
def test_logistic_regression_matches_scikit_learn(generator, degree):
    points, labels = data(generator, noise=1.6)
    design = PolynomialFeatures(degree, include_bias=False).fit_transform(points)
    peer = linear_model.LogisticRegression(tol=1e-10, solver="newton-cg")
    peer.set_params(**({"alpha": 0.5} if "alpha" in peer.get_params() else {"C": 2}))
    peer.fit(design, labels)
    ours = LogisticRegression(degree, 0.5).fit(points, labels).decision_function(points)
    assert ours == pytest.approx(peer.decision_function(design), abs=1e-5)


def test_separable_points_without_a_ridge_end_with_finite_weights():
    fit = TanhGLM(ridge=0).fit(*data("blobs", noise=0.5))
    assert fit.status == "converged"
    assert fit.training_error == 0
    assert np.isfinite(fit.w).all()


def test_steps_start_at_zero_descend_and_end_on_the_fit():
    steps = list(TanhGLM(2).steps(*data("moons")))
    assert not steps[0].weights.any()
    assert (np.diff([step.objective for step in steps]) < 1e-9).all()
    assert [step.status for step in steps] == ["running"] * (len(steps) - 1) + ["converged"]
    assert steps[-1].w == pytest.approx(TanhGLM(2).fit(*data("moons")).w)


def test_gradient_descent_takes_the_textbook_step_and_ends_on_the_ordinary_fit():
    points, labels = data()
    method = TanhGLM(ridge=2.0, solver="gradient-descent", rate=1.0, initial=(0.1, 0.2, -0.3))
    steps = list(method.steps(points, labels))
    w, design = np.array([0.1, 0.2, -0.3]), np.column_stack([np.ones(120), points])
    y = np.tanh(design @ w)
    gradient = design.T @ ((y - (2 * labels - 1)) * (1 - y * y)) + 2 * w * [0, 1, 1]
    assert steps[1].weights[0] == pytest.approx(w - gradient / 120)
    assert steps[-1].status == "converged"
    assert steps[-1].w == pytest.approx(TanhGLM(ridge=2.0).fit(points, labels).w, abs=1e-5)


@pytest.mark.parametrize("kind", [TanhGLM, SigmoidGLM, LogisticRegression])
def test_gradient_descent_on_three_classes_ends_on_the_ordinary_fit(kind):
    points, labels = data("three-in-a-row", 30, 4)
    fit = kind(ridge=3.0, solver="gradient-descent", rate=0.3).fit(points / 2, labels)
    assert fit.objective == pytest.approx(kind(ridge=3.0).fit(points / 2, labels).objective)


def test_a_diverging_rate_stops_at_its_last_finite_step():
    fit = TanhGLM(ridge=1.0, solver="gradient-descent", rate=1000).fit(*data())
    assert fit.status == "diverged"
    assert np.isfinite([*fit.w, fit.objective]).all()


def test_a_saturated_start_sticks_and_is_not_called_converged():
    fit = TanhGLM(solver="gradient-descent", initial=(0, -40, 17)).fit(*data("blobs"))
    assert fit.status == "iteration limit"
    assert fit.training_error == 1


def test_a_draft_of_gradient_descent_is_short_and_never_the_answer():
    random, labels = np.random.default_rng(0), np.arange(40) % 2
    points = random.normal(labels[:, None], size=(40, 2))
    method = TanhGLM(solver="gradient-descent")
    before, moved = method.fit(points, labels), np.vstack([(1.5, -1), points[1:]])
    answer = method.fit(moved, labels)
    *_, draft = (step() for step in method.run(answer.sample, before, draft=True))
    assert draft.iteration <= 60 < answer.iteration
    assert np.abs(draft.w - answer.w).max() < 0.1 * np.abs(before.w - answer.w).max()
    assert method.fit(moved, labels, start=before).w.tolist() == answer.w.tolist()
    slower = method.changed(rate=0.01)
    *_, retuned = (step() for step in slower.run(before.sample, before, draft=True))
    assert retuned.w.tolist() == slower.fit(points, labels).w.tolist()


def test_every_frame_of_a_drag_is_the_optimum_of_logistic_regression():
    method, labels = LogisticRegression(6), np.arange(240) % 6
    centres = 1.5 * np.column_stack([np.cos(labels * np.pi / 3), np.sin(labels * np.pi / 3)])
    points = centres + np.random.default_rng(6).normal(0, 0.7, (240, 2))
    plot = np.random.default_rng(0).uniform((-5, -4), (5, 4), (2000, 2))
    frame = method.fit(points, labels)
    for position in np.linspace((3, 2.2), (1.5, 1.4), 6):
        points[0] = position
        *_, last = method.run(Sample.of(points, labels), frame, draft=True)
        frame, answer = last(), method.fit(points, labels)
        assert frame.status == "converged"
        assert frame.iteration < answer.iteration
        assert frame.objective == pytest.approx(answer.objective, rel=1e-11)
        assert np.array_equal(frame.predict(plot), answer.predict(plot))
