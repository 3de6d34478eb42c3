"""Every way through the solver ends on the optimum."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.multiclass import OneVsRestClassifier

from playground import SVM, Sample
from playground.learning.svm import matrices, newton, newton_system, routes
from tests.learning.svm.problems import (
    DEFINITE,
    SHAPES,
    assert_optimal,
    assert_same_answer,
    gram,
    peer,
    problem,
)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("kernel", DEFINITE)
@pytest.mark.parametrize("shape", SHAPES)
def test_no_worse_than_scikit_learn(kernel, shape):
    for seed, C in enumerate(10.0 ** np.arange(-3, 7)):
        points, labels = problem(shape, (12, 70, 400)[seed % 3], seed)
        method = SVM(kernel=kernel, C=C, gamma=0.5)
        fit = method.fit(points, labels)
        assert_optimal(fit)
        rival = peer(method, max_iter=10_000).fit(points, labels)
        signed, vectors = rival.dual_coef_[0], points[rival.support_]
        dual = np.abs(signed).sum() - signed @ gram(method, vectors, vectors) @ signed / 2
        assert fit.dual >= dual - 1e-7 * abs(dual)
        assert fit.primal == pytest.approx(fit.dual, rel=1e-6)


@pytest.mark.parametrize(
    "method",
    [
        SVM(),
        SVM(C=1000),
        SVM(gamma=10, C=1e4),
        SVM(kernel="poly", degree=10),
        SVM(kernel="poly", coef0=0),
    ],
    ids=lambda method: method.caption,
)
def test_larger_problems(method):
    assert_optimal(method.fit(*problem("overlapping", 1500)))


@pytest.mark.parametrize(
    ("method", "count", "classes"),
    [
        (SVM(gamma=30), 1500, 2),
        (SVM(gamma=1000), 1500, 2),
        (SVM(kernel="exponential", C=math.inf), 1500, 2),
        (SVM(gamma=0.3, multiclass="one-vs-rest"), 2600, 8),
    ],
)
def test_a_crowded_margin_is_solved_to_a_looser_tolerance_and_says_so(method, count, classes):
    points, labels = problem("overlapping", count, classes=classes)
    fit = method.fit(points, labels)
    points = points.copy()
    points[fit.support[0]] += 0.1
    for each in (fit, method.fit(points, labels, start=fit)):
        assert_optimal(each, tolerance=1e-3)
        assert "0.001" in each.remark.text


@pytest.mark.parametrize(("method", "count"), [(SVM(gamma=300), 1000), (SVM(), 4000)])
def test_other_problems_stay_exact(method, count):
    points, labels = problem("overlapping", count + 1)
    start = method.fit(points, labels)
    kept = np.arange(count + 1) != start.support[0]
    fit = method.fit(points[kept], labels[kept], start=start)
    assert_optimal(fit)
    assert fit.remark is None


def test_smo_finishes_when_the_newton_system_is_too_large(monkeypatch):
    monkeypatch.setattr(newton_system, "largest_factor", lambda count: 0)
    monkeypatch.setattr(matrices, "LARGEST_DENSE_SYSTEM", 250)
    points, labels = problem("overlapping", 700)
    fit = SVM(kernel="exponential", C=10).fit(points, labels)
    assert fit.binary_fits[0].free.sum() > matrices.LARGEST_DENSE_SYSTEM
    assert_optimal(fit, tolerance=1e-3)
    points[fit.support[0]] += 0.1
    assert_optimal(fit.method.fit(points, labels, start=fit), tolerance=1e-3)


@pytest.mark.parametrize(("classes", "C"), [(2, 1), (2, 100), (4, 10)])
def test_a_narrow_kernel_leaves_out_only_what_is_lost_in_rounding(classes, C):
    points, labels = problem("overlapping", 300, classes=classes)
    fit = SVM(gamma=30, C=C).fit(points, labels)
    assert_optimal(fit, tolerance=1e-9)
    for machine, output in zip(fit.binary_fits, fit.outputs(points), strict=True):
        terms = gram(fit.method, points[machine.rows], points)
        exact = (machine.alpha * machine.targets) @ terms + machine.bias
        assert_allclose(output, exact, rtol=0, atol=1e-11 * C)


def test_the_iteration_limit_keeps_its_model(monkeypatch):
    monkeypatch.setattr(newton, "STEP_LIMIT", 2)
    monkeypatch.setattr(newton, "ACTIVE_SET_LIMIT", 2)
    fit = SVM(C=1000).fit(*problem("overlapping", 200))
    assert fit.status == "iteration limit"
    assert fit.training_error < 0.5


@pytest.mark.parametrize("kernel", DEFINITE)
@pytest.mark.parametrize("count", [40, 1000])
def test_hard_margin(kernel, count):
    fit = SVM(kernel=kernel, C=math.inf).fit(*problem("apart", count))
    assert_optimal(fit)
    assert not fit.slack.any()


@pytest.mark.parametrize(
    "options",
    [{"kernel": "linear"}, {"kernel": "poly"}, {"kernel": "poly", "coef0": 0}, {"gamma": 0.1}],
)
def test_overlapping_classes_are_not_separable(options):
    assert SVM(C=math.inf, **options).fit(*problem("overlapping", 1000)).status == "not separable"


@pytest.mark.parametrize(
    "method",
    [
        SVM(kernel="sigmoid", gamma=2),
        SVM(kernel="sigmoid", gamma=0.01, coef0=-1, C=1e5),
        SVM(kernel="poly", coef0=-1),
    ],
)
def test_indefinite_kernels_always_reach_the_same_local_optimum(method):
    points, labels = problem("overlapping", 150)
    fit = method.fit(points, labels)
    assert_optimal(fit)
    assert fit.margin is None
    warm = method.fit(points, labels, start=method.fit(points[5:], labels[5:]))
    assert np.array_equal(warm.alpha, fit.alpha)
    points[fit.support[0]] += 0.01
    *_, draft = method.run(Sample.of(points, labels), fit, draft=True)
    assert_optimal(draft())
    assert draft().iteration < fit.iteration / 2


@pytest.mark.parametrize("kernel", DEFINITE)
@pytest.mark.parametrize("scheme", ["one-vs-rest", "one-vs-one"])
def test_many_classes_match_scikit_learn(kernel, scheme):
    points, labels = problem("overlapping", 120, classes=4)
    method = SVM(kernel=kernel, gamma=0.5, multiclass=scheme)
    fit, rival = method.fit(points, labels), peer(method, tol=1e-7)
    rival = OneVsRestClassifier(rival) if scheme == "one-vs-rest" else rival
    expected = rival.fit(points, labels).decision_function(points)
    assert_optimal(fit)
    assert_allclose(fit.decision_function(points), expected, atol=5e-3)
    assert np.array_equal(fit.training_decisions, fit.decide(points))
    assert (fit.alpha, fit.slack, fit.margin, fit.primal, fit.dual) == (None,) * 5


@pytest.mark.parametrize("kernel", ["linear", "rbf", "exponential"])
def test_an_offset_changes_nothing(kernel):
    points, labels = problem("overlapping", 400)
    near, far = (SVM(kernel=kernel).fit(points + offset, labels) for offset in (0, 1e6))
    assert_allclose(far.decision_function(points + 1e6), near.decision_function(points), atol=1e-6)


@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_a_hard_margin_scales_with_the_points(scale):
    points, labels = problem("apart", 50)
    unit, scaled = (SVM(kernel="linear", C=math.inf).fit(points * s, labels) for s in (1, scale))
    assert scaled.margin == pytest.approx(unit.margin * scale)


@pytest.mark.parametrize(
    ("method", "scale", "offset"),
    [
        (SVM(), 1e-9, 0),
        (SVM(kernel="linear"), 1e-9, 0),
        (SVM(kernel="poly", degree=10), 1e40, 0),
        (SVM(kernel="poly"), 1, 1e6),
        (SVM(kernel="sigmoid"), 1e9, 0),
    ],
)
def test_lost_precision_is_named_and_standardising_cures_it(method, scale, offset):
    points, labels = problem("overlapping", 100)
    fit = method.fit(points * scale + offset, labels)
    assert (fit.status, fit.model) == ("out of scale", None)
    assert_optimal(method.changed(standardise=True).fit(points * scale + offset, labels))


@pytest.mark.parametrize("offset", [1e50, 1e90, 1e101])
def test_a_huge_offset_leaves_only_the_linear_terms(offset):
    points, labels = [(0, 0), (0.3, 2), (-1, 1), (2, 1), (3, 0), (2.5, 3)], [0, 0, 0, 1, 1, 1]
    fit = SVM("poly", coef0=offset).fit(points, labels)
    assert fit.status == "converged"
    line = SVM("linear", math.inf).fit(points, labels)
    assert_allclose(fit.training_outputs, line.training_outputs)


@pytest.mark.parametrize(("count", "classes"), [(700, 2), (1200, 4)])
def test_a_fit_that_is_interrupted_at_any_step_is_a_start_for_an_edit(count, classes):
    points, labels = problem("overlapping", count, classes=classes)
    moved = points + 0.1 * (np.arange(count) == 5)[:, None]
    cold = SVM(C=10).fit(moved, labels)
    starts = list(SVM(C=10).steps(points, labels))
    for start in starts[:: len(starts) // 6]:
        assert_same_answer(SVM(C=10).fit(moved, labels, start=start), cold)


def test_cells_hold_every_point_and_only_neighbours():
    points = np.stack(np.meshgrid(range(32), range(32)), axis=-1).reshape(-1, 2).astype(float)
    points = np.random.default_rng(0).permutation(points)
    cells = SVM().fit(points, points[:, 0] > 15).binary_fits[0].problem.cells
    assert sorted(cells.flat) == list(range(1024))
    assert (np.ptp(points[cells], axis=1) == 3).all()


@pytest.mark.parametrize("kernel", DEFINITE)
def test_one_point_against_thousands(kernel):
    points, _ = problem("overlapping", 2001)
    assert_optimal(SVM(kernel=kernel).fit(points, np.arange(2001) == 7), tolerance=1e-3)


@pytest.mark.parametrize("kernel", DEFINITE)
@pytest.mark.parametrize("C", [0.01, 30])
def test_problems_solved_in_step_end_as_they_would_alone(kernel, C):
    points, labels = problem("overlapping", 150, classes=6)
    labels[::7] = 0  # so that the problems differ in size
    method = SVM(kernel=kernel, C=C, class_weight={1: 3})
    fit = method.fit(points, labels)
    assert_optimal(fit)
    steps_alone = 0
    for machine in fit.binary_fits:
        weights = {int(it): 3 if it == 1 else 1 for it in labels[machine.rows]}
        alone = method.changed(class_weight=weights).fit(points[machine.rows], labels[machine.rows])
        assert_allclose(machine.values, -alone.binary_fits[0].values, atol=1e-7)
        assert_allclose(machine.alpha, alone.alpha, atol=1e-6 * C)
        steps_alone += alone.iteration
    assert fit.iteration < steps_alone / 2


@pytest.mark.parametrize("shape", ["overlapping", "apart"])
def test_a_huge_problem_is_solved_on_samples_first(shape, monkeypatch):
    monkeypatch.setattr(routes, "HUGE", 500)
    assert_optimal(SVM(C=10).fit(*problem(shape, 900)))
