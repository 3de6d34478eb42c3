import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from playground import SVM, LeastSquares
from playground.engine.marks import Stroke
from tests.pictures import vertices_of
from tests.user import LEFT


def test_a_line_up_shares_points_and_view_and_each_pane_has_its_method(open_user):
    user = open_user(method=LeastSquares())
    user.choose("Least squares, tanh and SVM")
    user.settle()
    first, second, third = user.window.panes.canvases
    for _ in range(2):  # the first click selects the pane
        user.click((0.5, 2.5), second)
    user.scroll((0, 0), 2)
    user.pick("Method", "gaussian")
    user.settle()
    outcomes = [picture.outcome for picture in user.solver.frame.pictures]
    assert [len(it.fit.points) for it in outcomes] == [81] * 3
    assert [it.method.name for it in outcomes] == ["least-squares", "gaussian", "svm"]
    assert first.shown == second.shown == third.shown
    assert third.heading.title.toPlainText() == "Linear SVM, C = 1"
    assert (
        third.heading.errors.toPlainText() == f"Training error {outcomes[2].fit.training_error:.1%}"
    )
    assert user.tinted_class((-3, 1.5), third) == outcomes[2].fit.decide(np.array([(-3, 1.5)]))
    user.choose("Keep Only This Pane")
    assert user.settle().method.name == "gaussian"
    assert not second.isVisible()


def test_a_pinned_boundary_stays_behind(open_user):
    user = open_user([(0, 0), (2, 0)], [0, 1], SVM(kernel="linear", C=100))
    user.key("G")
    user.drag((2, 0), (1, 0))
    user.settle()
    assert vertices_of(user.solver.frame.active, Stroke.PINNED)[:, 0] == pytest.approx(1)
    assert vertices_of(user.solver.frame.active, Stroke.BOUNDARY)[:, 0] == pytest.approx(
        0.5, abs=0.01
    )


def test_held_out_points_look_different_and_get_their_own_error(user):
    before = user.colours(user.scene.points.xy)
    user.choose("Hold Out 30% for Testing")
    fit, points = user.settle(), user.scene.points
    assert len(fit.points) == len(user.window.points) == 56
    after, row = user.colours(points.xy), points.test.xy[:, 1].argmax()
    assert after[points.rows(points.test.ids)[row]] != before[points.rows(points.test.ids)[row]]
    wrong = (fit.decide(points.test.xy) != points.test.classes).sum()
    assert f"({wrong}/24)" in user.window.side_panel.readout.figures.text()


KERNELS = "Linear, polynomial, RBF and sigmoid kernels"


@pytest.mark.parametrize("tool", ["P", "S", "E", "V"])
def test_the_click_that_selects_a_pane_edits_nothing(user, tool):
    user.choose(KERNELS)
    user.key(tool)
    user.settle()
    points, canvases = user.scene.points, user.window.panes.canvases
    for pane, xy in enumerate([(4, 2.5), points.xy[0]]):
        user.click(xy, canvases[pane])
        assert user.scene.active_pane == pane
    QTest.mouseClick(canvases[3].viewport(), LEFT, pos=QPoint(80, 12))  # on its heading
    assert user.scene.active_pane == 3
    assert user.scene.points is points


def test_a_point_is_dragged_in_a_pane_that_was_not_selected(user):
    user.choose(KERNELS)
    user.settle()
    canvas = user.window.panes.canvases[0]
    start, end = (user.pixel(xy, canvas) for xy in (user.window.points[0], (4, 2.5)))
    user.drag_in(canvas.viewport(), start, end)
    assert user.window.points[0] == pytest.approx((4, 2.5), abs=0.1)
    assert len(user.window.points) == 80


@pytest.mark.parametrize(
    ("tuned", "kernels"),
    [
        (SVM(C=7, gamma=0.2), ["linear", "poly", "rbf", "sigmoid"]),
        (LeastSquares(degree=4), ["linear", "poly", "rbf", None]),
    ],
)
def test_a_line_up_keeps_the_tuned_method_as_a_pane(open_user, tuned, kernels):
    user = open_user(method=tuned)
    for title in ("Least squares, tanh and SVM", KERNELS):
        user.choose(title)
        assert user.settle().method == tuned
    assert [getattr(it, "kernel", None) for it in user.scene.methods] == kernels
