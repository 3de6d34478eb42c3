"""A start saves work, and changes nothing else."""

import copy
import math
from itertools import islice

import numpy as np
import pytest

from playground import SVM, LeastSquares, Sample
from playground.learning.svm import routes
from playground.learning.svm.problem import matching_rows
from tests.learning.svm.problems import (
    DEFINITE,
    SHAPES,
    assert_optimal,
    assert_same_answer,
    problem,
)


def edited(random, method, points, labels):
    points, labels, row = points.copy(), labels.copy(), random.integers(3, len(points))
    match random.integers(9):
        case 0:
            points[row] += random.normal(0, 0.3, 2)
        case 1:
            points[random.random(len(points)) < random.random()] += 0.02
        case 2:
            added = random.normal(points[row], 0.3, (random.choice([1, 15]), 2))
            points, labels = np.vstack([points, added]), np.append(labels, [0] * len(added))
        case 3:
            points, labels = np.delete(points, row, axis=0), np.delete(labels, row)
        case 4:
            labels[row] = labels[row - 1]
        case 5:
            method = method.changed(C=min(method.C * random.choice([0.3, 1.12]), 1e6))
        case 6:
            method = method.changed(C=random.choice([1e-3, 1, 1e3, 1e6, math.inf]))
        case 7:
            method = method.changed(gamma=method.gamma * 1.12)
        case 8:
            method = method.changed(standardise=not method.standardise)
    return method, points, labels


@pytest.mark.parametrize("kernel", DEFINITE)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("count", "classes"), [(16, 2), (45, 3), (330, 2)])
def test_warm_equals_cold_after_any_edits(kernel, shape, count, classes):
    random = np.random.default_rng([count, DEFINITE.index(kernel), SHAPES.index(shape)])
    points, labels = problem(shape, count, classes=classes)
    method = SVM(
        kernel=kernel, gamma=0.5, multiclass=str(random.choice(["one-vs-rest", "one-vs-one"]))
    )
    fit = method.fit(points, labels)
    for _ in range(10):
        method, points, labels = edited(random, method, points, labels)
        fit = method.fit(points, labels, start=fit)
        assert_same_answer(fit, method.fit(points, labels))
        if math.isfinite(method.C):
            assert_optimal(fit)


@pytest.mark.parametrize("kernel", DEFINITE)
def test_a_small_move_takes_few_steps_and_leaves_the_start_alone(kernel):
    points, labels = problem("overlapping", 800)
    start = SVM(kernel=kernel, C=100).fit(points, labels)
    before = copy.deepcopy(start.binary_fits[0].solution[1:])
    points[start.support[0]] += 0.01
    assert start.method.fit(points, labels, start=start).iteration <= 10
    np.testing.assert_equal(start.binary_fits[0].solution[1:], before)


@pytest.mark.parametrize("kernel", ["linear", "rbf", "exponential"])
def test_path_steps_alone_follow_a_point_that_is_moved_added_or_deleted(kernel, monkeypatch):
    points, labels = problem("overlapping", 200)
    start = SVM(kernel=kernel, C=3).fit(points, labels)
    row, moved = start.binary_fits[0].bounded.argmax(), points.copy()
    moved[row] += 0.6
    edits = [
        (moved, labels),
        (np.vstack([points, moved[row]]), np.append(labels, labels[row])),
        (np.delete(points, row, axis=0), np.delete(labels, row)),
    ]
    answers = [start.method.fit(*edit) for edit in edits]
    for other_steps in ("SMO", "active_set_steps", "LineSearch"):
        monkeypatch.setattr(routes, other_steps, None)
    for edit, answer in zip(edits, answers, strict=True):
        assert not np.allclose(answer.decision_function(points), start.decision_function(points))
        assert_same_answer(start.method.fit(*edit, start=start), answer)


@pytest.mark.parametrize("kernel", ["rbf", "exponential"])
@pytest.mark.parametrize("seed", range(3))
def test_a_point_put_on_top_of_another_still_gives_the_optimum(kernel, seed):
    """Such twins make a path step's direction huge, so even a tiny step backwards would show."""
    random = np.random.default_rng(seed)
    points, labels = problem("grid", 60, seed)
    fit = SVM(kernel=kernel, gamma=0.5, C=30).fit(points, labels)
    for _ in range(30):
        points = np.vstack([points, random.choice(points)])
        labels = np.append(labels, random.integers(2))
        fit = fit.method.fit(points, labels, start=fit)
        assert_optimal(fit)


def test_a_high_degree_uses_its_start_only_for_a_draft():
    points, labels = problem("overlapping", 200)
    method = SVM(kernel="poly", degree=8, C=1000)
    start = method.fit(points, labels)
    points[start.support[0]] += 0.05
    sample = Sample.of(points, labels)
    assert method.depends_on_start(sample)
    assert not method.changed(degree=3).depends_on_start(sample)

    cold, warm = method.fit(points, labels), method.fit(points, labels, start=start)
    *_, last_step = method.run(sample, start, draft=True)
    draft = last_step()
    np.testing.assert_array_equal(warm.alpha, cold.alpha)
    assert draft.status == "converged"
    assert draft.iteration < cold.iteration / 4
    np.testing.assert_allclose(draft.slack, cold.slack, atol=1e-4)


def test_any_fit_will_do_as_a_start():
    points, labels = problem("overlapping", 60)
    starts = [
        LeastSquares().fit(points, labels),
        SVM().fit(points, np.zeros(60)),
        SVM().fit(points, 1 - labels),
        SVM().fit(*problem("grid", 90, classes=3)),
        SVM(kernel="poly", degree=2).fit(points, labels),
        SVM(kernel="poly").fit(points * 100, labels),
    ]
    for method in (SVM(), SVM(kernel="poly")):
        for start in starts:
            assert_same_answer(method.fit(points, labels, start=start), method.fit(points, labels))


@pytest.mark.parametrize("method", [SVM(C=1000), SVM(gamma=10), SVM(kernel="poly")])
def test_a_fit_that_is_interrupted_all_through_a_drag_keeps_its_progress(method):
    points, labels = problem("overlapping", 1200)
    cold, fit = method.fit(points, labels), None
    for _ in range(cold.iteration):
        points = points.copy()
        points[0, 0] += 1e-4
        for step in islice(method.run(Sample.of(points, labels), fit), 8):
            fit = step()
        if fit.status == "converged":
            break
    assert_optimal(fit)


def test_rows_are_matched_once_each():
    old = np.array([(0, 0), (1, 1), (1, 1), (2, 2), (3, 3), (4, 4)], float)
    new = np.array([(3, 3), (1, 1), (9, 9), (0, 0), (0, 0), (8, 8), (4, 4)], float)
    assert matching_rows(old, new).tolist() == [4, 1, -1, 0, -1, -1, 5]


@pytest.mark.parametrize("seed", range(6))
def test_at_the_edge_of_precision_the_start_changes_nothing_at_all(seed):
    random = np.random.default_rng(seed)
    points, labels = random.integers(-5, 6, (30, 2)).astype(float), np.arange(30) % 2
    method = SVM(kernel="poly", degree=9, C=100)
    before = method.fit(points, labels)
    points[0] += 0.1
    warm, cold = method.fit(points, labels, start=before), method.fit(points, labels)
    assert (warm.status, warm.w0) == (cold.status, cold.w0)
