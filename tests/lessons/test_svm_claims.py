"""What the captions of the second course say is true. There is one test for each lesson."""

import numpy as np
from pytest import approx  # noqa: PT013
from sklearn.svm import SVC

from playground.engine.bayes import bayes_discriminant
from playground.engine.charts.searches import searching
from tests.lessons.steps import (
    disagreement,
    erased,
    errors,
    final,
    fit,
    grid,
    moved,
    scenes,
    solutions,
    unseen_error,
    weights,
    y,
)


def test_widest_margin():
    drawn, street, pair, hulls = scenes("widest-margin")
    assert 0 < fit(drawn).margin < 0.2
    assert (fit(street).targets * fit(street).training_outputs).min() == approx(1)
    assert fit(solutions("widest-margin")[1]).margin < fit(street).margin
    assert weights(pair) == approx([-1, 1, 0])
    assert fit(pair).margin == approx(1)
    # The gap runs from the corner (−½, −½) to the middle of the edge from (0, 2) to (2, 0).
    assert 2 * fit(hulls).margin == approx(np.hypot(1.5, 1.5))


def test_support_vectors():
    held, _, losing, outliers = scenes("support-vectors")
    assert held.points.xy[fit(held).support].tolist() == [[0, 2], [2, 0], [-0.5, -0.5]]
    assert weights(moved(held, (2, 2), (1.1, 1.1))) == approx(weights(held))
    whole = fit(losing)
    for row, xy in enumerate(losing.points.xy):
        without = fit(erased(losing, xy))
        if row in whole.support:
            assert without.margin > whole.margin + 1e-3
        else:
            assert without.weights == approx(whole.weights)
    assert (errors(outliers, 0), errors(outliers, 1)) == (2, 0)
    assert not fit(outliers, 1).alpha[outliers.points.xy[:, 0] > 5].any()
    assert weights(solutions("support-vectors")[3], 1) == approx(weights(outliers, 1))


def test_lagrangian():
    roomy, two, idle = scenes("lagrangian")
    least, apart, pushing = solutions("lagrangian")

    def leads(scene):
        return fit(scene).targets[0] * fit(scene).training_outputs[0]

    assert leads(roomy).min() == 3
    assert weights(least) == approx(weights(idle))
    assert fit(two).alpha == approx([0.5, 0.5])
    assert (fit(two).dual, *weights(two)[1:]) == approx((2 * 0.5 - 2 * 0.5**2, 1, 0))
    assert fit(apart).alpha == approx([2 / 4**2] * 2)
    assert (fit(idle).alpha[1], leads(idle)[1]) == approx((0, 2.5))
    assert fit(pushing).alpha[1] > 0
    for scene in (idle, pushing):
        alpha, t, x = fit(scene).alpha, fit(scene).targets[0], scene.points.xy
        assert alpha * (leads(scene) - 1) == approx([0] * 4, abs=1e-9)
        assert (alpha @ t, *(alpha * t @ x)) == approx((0, *weights(scene)[1:]), abs=1e-9)
        assert fit(scene).primal == approx(alpha.sum() - alpha * t @ x @ x.T @ (alpha * t) / 2)


def test_dual():
    multipliers, made, bias, climb, gap, fence = scenes("dual")
    assert multipliers.points.xy.tolist() == [[3, 3], [4, 3], [1, 1]]
    assert fit(multipliers).alpha == approx([0.25, 0, 0.25])
    pushes = fit(made).alpha * fit(made).targets[0]
    assert pushes.sum() == approx(0)
    assert pushes @ made.points.xy == approx([0.5, 0.5])
    assert weights(bias) == approx([-2, 0.5, 0.5])
    dragged = fit(solutions("dual")[2])
    assert dragged.training_outputs[0] == approx(dragged.targets[0])
    assert (fit(climb).primal, fit(climb).dual) == approx((0.25, 0.25))
    assert fit(gap).alpha == approx([0.25, 0.25, 0.5])
    assert (fit(gap).primal, fit(gap).dual) == approx((0.5, 0.5))
    assert fit(fence).alpha == approx([0.2, 0.2, 0.4])
    assert fit(solutions("dual")[5]).alpha == approx(fit(gap).alpha)


def test_slack():
    hard, paid, price, cap = scenes("slack")
    assert fit(hard).status == "not separable"
    assert y(fit(paid), (3, 1)) == approx([2])
    assert fit(paid).slack[-1] == approx(3)
    for across in (2.5, 1.6, 0.8, 0.3):
        dragged = fit(moved(paid, (3, 1), (across, 1)))
        assert dragged.misclassified[-1] == (dragged.slack[-1] > 1)
    cheap, dear = fit(price, 0), fit(price, 1)
    assert cheap.margin > 3 * dear.margin
    assert len(cheap.support) > len(dear.support)
    _, pulled_left, nudged, _ = solutions("slack")
    assert errors(pulled_left) == 0 < fit(pulled_left).slack[-1] < 1
    calm, caring = (disagreement(fit(price, it), fit(nudged, it), grid()) for it in (0, 1))
    assert caring > 2 * calm
    capped = fit(cap)
    assert capped.alpha[capped.slack > 0] == approx([1, 1])
    assert cap.points.xy[capped.misclassified].tolist() == [[-0.3, 0.2]]
    leads = capped.targets[0] * capped.training_outputs[0]
    assert leads[capped.alpha == 0].min() >= 1
    assert leads[(capped.alpha > 0) & (capped.alpha < 1)] == approx(1)


def test_kernel_trick():
    mapped, kernel, xor, by_hand, beside, gram = scenes("kernel-trick")
    x = kernel.points.xy[:, 0]
    assert mapped.points.xy == approx(np.column_stack([x, x * x]))
    assert y(fit(mapped), (-3, 2.5), (3, 2.5)) == approx([0, 0], abs=1e-6)
    assert (fit(mapped).margin, fit(kernel).margin) == approx((1.5, 1.5))
    x = np.linspace(-3, 3, 13)
    along_line = y(fit(kernel), *np.column_stack([x, 0 * x]))
    assert along_line == approx(y(fit(mapped), *np.column_stack([x, x * x])), abs=1e-6)

    def features(points):
        (a, b), root = points.T, np.sqrt(2)
        return np.column_stack([a**0, root * a, root * b, a * a, root * a * b, b * b])

    assert fit(xor).alpha == approx([1 / 8] * 4)
    assert y(fit(xor), *grid()) == approx(grid().prod(axis=1))
    for scene in (xor, solutions("kernel-trick")[2]):
        explicit = SVC(kernel="linear", C=1e6, tol=1e-9)
        explicit.fit(features(scene.points.xy), 1 - scene.points.classes)
        expected = explicit.decision_function(features(grid()))
        assert y(fit(scene), *grid()) == approx(expected, abs=1e-4)
    five = fit(by_hand)
    w = five.alpha * five.targets[0] @ five.kernel.features(by_hand.points.xy)
    assert w == approx([0, 0, 0, 0.5**0.5, 0])
    assert [it.kernel for it in beside.methods] == ["features", "poly"]
    for scene in (beside, solutions("kernel-trick")[4]):
        assert y(fit(scene, 0), *grid()) == approx(y(fit(scene, 1), *grid()))
        assert fit(scene, 0).alpha == approx(fit(scene, 1).alpha)
    assert len(gram.points) == 40


def test_kernels():
    polynomial, rbf, exponential, sigmoid, together = scenes("kernels")
    assert abs(y(fit(polynomial), (50, 0))) > 100 * abs(fit(polynomial).training_outputs).max()
    for mark in solutions("kernels")[0].annotations:
        assert mark.text == f"$y = {y(fit(polynomial), *mark.points)[0]:.0f}$"
    assert errors(rbf) == 0
    assert y(fit(rbf), (30, 30)) == approx(fit(rbf).biases)

    def kinks(result):
        nudge = np.array([1e-4, 0])
        around = [y(result, it - nudge, it, it + nudge) for it in result.points[result.support]]
        return np.abs(np.diff(around, 2)) / nudge[0]

    assert kinks(fit(exponential)).min() > 0.1
    assert kinks(fit(exponential, kernel="rbf")).max() < 0.01
    assert (sigmoid.method.gamma, sigmoid.method.coef0, fit(sigmoid).margin) == (2, 1, None)
    assert errors(sigmoid) > errors(sigmoid, kernel="linear")
    first, *others = (fit(together, pane) for pane in range(4))
    assert max(disagreement(first, it, together.points.xy) for it in others) <= 0.1
    assert max(disagreement(first, it, grid(6)) for it in others) > 0.2


def test_tuning():
    reach, stubborn, curve, search, best = scenes("tuning")
    assert disagreement(fit(reach), fit(reach, kernel="linear"), grid()) < 0.05
    assert len(fit(reach, gamma=100).support) == len(reach.points)
    assert errors(stubborn) == 0
    assert unseen_error(stubborn) > 2 * unseen_error(stubborn, C=1)
    swept = final(searching(curve, "gamma"))
    assert swept.errors.min() < min(swept.errors[0], swept.errors[-1])
    _, _, lowest, best_cell, _ = solutions("tuning")
    assert swept.setting(swept.best) == {"gamma": lowest.method.gamma}
    assert best_cell.method == best.method
    found = final(searching(search, "gamma", "C"))
    assert found.setting(found.best) == {"gamma": best.method.gamma, "C": best.method.C}
    assert bayes_discriminant(best.recipe).error == approx(0.06, abs=0.005)
    assert unseen_error(best) == approx(0.09)
