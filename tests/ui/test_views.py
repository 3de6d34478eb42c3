import threading
from itertools import islice

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from playground import SVM, LeastSquares, TanhGLM
from playground.engine.charts.searches import searching
from playground.engine.marks import Badge, Stroke
from playground.scene.generators import Recipe
from playground.ui.views.catalogue import VIEWS
from tests.pictures import vertices_of
from tests.user import LEFT, wait_until

EXERCISE = [(0, 0), (0, 2), (3, 1), (2, 0), (2, 2)], [-1, -1, -1, 1, 1], SVM(kernel="linear")


def generated(open_user, generator, size, method):
    points = Recipe(generator, size).points()
    return open_user(points.xy, 1 - points.classes, method, size=(1400, 800))


def cells(model, row):
    return [model.index(row, column).data() for column in range(model.columnCount())]


def test_views_are_offered_only_where_they_apply(open_user):
    user = open_user(*EXERCISE[:2], LeastSquares())
    assert not user.choose("Gram Matrix")
    assert not user.choose("Slack segments")
    terms = user.open_view("terms")
    user.pick("Method", "svm")
    user.settle()
    assert not terms.isVisible()
    assert "needs a method with" in user.window.workspace.docks["terms"].placeholder.text()


def test_a_closed_view_does_no_work_and_reopens_in_its_place(open_user):
    user = open_user(*EXERCISE)
    view, workspace = user.open_view("loss"), user.window.workspace
    workspace.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, workspace.docks["loss"])
    user.choose(VIEWS["loss"].title)
    drawing = view.charts.each[0].drawing
    user.click((1, 1))
    user.settle()
    assert view.charts.each[0].drawing is drawing
    user.window.close()
    later = open_user(*EXERCISE)
    later.open_view("loss")
    workspace = later.window.workspace
    assert workspace.dockWidgetArea(workspace.docks["loss"]) == Qt.DockWidgetArea.LeftDockWidgetArea


def test_views_that_come_and_go_leave_nothing_behind(user):
    workspace, counts = user.window.workspace, []
    for names in (("table", "working"), ("terms", "table"), ("working", "terms", "table")) * 2:
        workspace.show_only(names, arrange=True)
        user.editor.switch_to(user.editor.history)  # as a lesson's next step does
        user.settle()
        counts.append(len(workspace.findChildren(QWidget)))
    assert counts[-1] == min(counts)
    model = user.open_view("table").model
    first, again = (model.index(0, 2).data(Qt.ItemDataRole.DecorationRole) for _ in range(2))
    assert first.cacheKey() == again.cacheKey()  # Qt would keep a copy of each new icon


def test_an_exercise_is_typed_into_the_table(open_user):
    user = open_user([(0, 0)], ["minus"], SVM(kernel="linear", C=100))
    view = user.open_view("table")
    user.push(view.add_button)
    for text in ("2", "0,0", "plus"):
        QTest.keyClicks(QApplication.focusWidget(), text)
        QTest.keyClick(
            QApplication.focusWidget(), Qt.Key.Key_Tab if text != "plus" else Qt.Key.Key_Return
        )
        user.settle()
    assert cells(view.model, 1) == [
        "2",
        "0",
        "plus",
        "plus",
        "−1",
        "−1",
        "0.5",
        "0",
        "free, on the margin",
    ]


def test_typing_a_digit_on_a_cell_edits_it_and_picks_no_class(open_user):
    user = open_user(*EXERCISE)
    view = user.open_view("table")
    QTest.mouseClick(
        view.table.viewport(), LEFT, pos=view.table.visualRect(view.model.index(0, 1)).center()
    )
    QTest.keyClick(view.table, "2")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    user.settle()
    assert (user.window.points[0].tolist(), user.scene.active_class) == ([0, 2], 0)


def test_a_cell_left_open_behind_a_tab_may_outlive_its_point(open_user):
    user = open_user(*EXERCISE)
    view, workspace = user.open_view("table"), user.window.workspace
    user.open_view("working")
    workspace.tabifyDockWidget(workspace.docks["table"], workspace.docks["working"])
    workspace.docks["working"].raise_()
    user.choose("Clear")
    assert not view.model.setData(view.model.index(0, 2), "1")
    assert len(user.window.points) == 0


def test_the_table_sorts_copies_and_shares_its_selection(open_user):
    user = open_user(*EXERCISE)
    view = user.open_view("table")
    header = view.table.horizontalHeader()
    for _ in range(2):
        QTest.mouseClick(
            header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(7) + 20, 8)
        )
    assert cells(view.model, 0) == ["3", "1", "-1", "1", "−1", "2", "1", "3", "bounded, ξ > 1"]
    user.click((2, 2))
    (row,) = view.table.selectionModel().selectedRows()
    assert cells(view.model, row.row())[:2] == ["2", "2"]
    QTest.mouseClick(
        view.table.viewport(), LEFT, pos=view.table.visualRect(view.model.index(0, 4)).center()
    )
    assert user.editor.selection.tolist() == [user.scene.points.ids[2]]
    user.key("Ctrl+C")
    wait_until(lambda: user.status == "Copied 1 row.")
    header, line = QGuiApplication.clipboard().text().splitlines()
    assert [float(it) for it in line.split("\t")[:8]] == pytest.approx([3, 1, -1, 1, -1, 2, 1, 3])
    points = user.window.points.tolist()
    user.key("Ctrl+V")
    assert user.window.points.tolist() == [*points, [3, 1]]


def test_a_chart_follows_a_drag_and_selects_the_point_that_is_clicked(open_user):
    user = open_user(*EXERCISE[:2], LeastSquares())
    chart = user.open_view("loss").charts.each[0]
    user.press((3, 1))
    QTest.mouseMove(user.canvas.viewport(), user.pixel((1, 1.5)))
    fit = user.settle()
    assert chart.drawing.points.xy[:, 0] == pytest.approx(fit.decision_function(fit.points))
    user.release((1, 1.5))
    user.click(chart.drawing.points.xy[3], chart)
    assert user.editor.selection.tolist() == [user.scene.points.ids[3]]


def test_ticking_one_term_solves_xor(open_user):
    user = generated(open_user, "xor", 40, LeastSquares())
    boxes = user.open_view("terms").boxes
    for term in ("x1*x2", "x1", "x2"):
        user.push(boxes[term])
        fit = user.settle()
    assert (fit.method.terms, fit.training_error) == (("x1*x2",), 0)
    assert f"{fit.w[0]:.4g}" in boxes["x1*x2"].text()


def test_rings_rise_into_3d_where_they_can_be_turned(open_user, monkeypatch):
    monkeypatch.setattr("playground.ui.views.space.RISE_MS", 1_000_000)
    user = generated(open_user, "rings", 60, SVM(kernel="linear"))
    view = user.open_view("space")
    user.push(view.lifts["x1^2+x2^2"])
    assert user.settle().training_error == 0
    assert view.cube.rise < 1
    view.rising.setCurrentTime(view.rising.duration())
    before = view.cube.grab().toImage()
    user.drag_in(view.cube.viewport(), QPoint(50, 50), QPoint(120, 70))
    assert view.cube.grab().toImage() != before
    pixel = view.cube.shown.to_pixels(view.cube.projected_points(view.cube.space).xy[7])
    QTest.mouseClick(view.cube.viewport(), LEFT, pos=QPoint(*pixel.round().astype(int).tolist()))
    assert user.editor.selection.tolist() == [user.scene.points.ids[7]]


def test_the_profile_line_is_dragged_on_the_plot(open_user):
    user = open_user([(0, -1), (0, 1), (2, -1), (2, 1)], [0, 1, 0, 1], LeastSquares())
    chart = user.open_view("profile").charts.each[0]
    user.drag((1, 0), (1, 0.5))
    user.settle()
    assert vertices_of(chart.drawing, Stroke.BOUNDARY)[:, 1] == pytest.approx(0.5, abs=0.02)


def test_training_is_stepped_played_and_dropped_by_an_edit(open_user):
    user = generated(open_user, "gaussians", 20, SVM(kernel="linear"))
    answer, view = user.window.fit, user.open_view("training")
    user.push(view.buttons["next"])
    assert not user.settle().alpha.any()
    user.push(view.buttons["next"])
    assert user.settle().alpha.any()
    assert any(
        getattr(it, "badge", None) == Badge.WORKING and len(it.ids)
        for it in user.solver.frame.active.marks
    )
    view.scrubber.setValue(view.scrubber.maximum() - 1)
    user.push(view.buttons["play"])
    wait_until(lambda: not view.buttons["play"].isChecked())
    assert user.settle() is answer
    user.push(view.buttons["previous"])
    user.click((0.123, 1.9))
    assert user.settle().status == "converged"


def test_gradient_descent_starts_where_the_surface_is_clicked_and_sticks_when_saturated(open_user):
    user = generated(open_user, "blobs", 20, TanhGLM())
    view = user.open_view("training")
    user.click((0.3, 0.2), view.charts.each[1])
    user.settle()
    assert view.recording.run.fits[0].w == pytest.approx([0.3, 0.2], abs=0.05)
    user.pick("Start", "saturated")
    assert user.settle().training_error > 0.9
    assert "iteration limit" in user.status


def test_clicking_the_curve_or_the_heat_map_adopts_that_setting(open_user):
    user = generated(open_user, "moons", 30, LeastSquares())
    user.click((4, 5), user.open_view("curve").charts.each[0])
    assert user.scene.method.degree == 5
    user.choose(VIEWS["curve"].title)
    user.pick("Method", "svm")
    user.settle()
    view = user.open_view("heat-map")
    search = view.search
    user.click((6, 2), view.charts.each[0])
    user.settle()
    assert (user.scene.method.C, user.scene.method.gamma) == (100, 0.01)
    assert view.search is search
    assert not np.isnan(search.errors).any()


def test_a_search_can_be_stopped_and_restarted(open_user, monkeypatch):
    is_held, may_go_on = threading.Event(), threading.Event()

    def held_after_its_first_result(*arguments):
        results = filter(None, searching(*arguments))
        yield from islice(results, 2)
        is_held.set()
        may_go_on.wait(60)
        yield from results

    monkeypatch.setattr("playground.ui.views.searches.searching", held_after_its_first_result)
    user = generated(open_user, "moons", 30, SVM())
    unstarted = VIEWS["curve"].create(user.window.context)
    unstarted.stop.click()  # as one may, before a step's first picture has come
    assert not unstarted.is_busy
    unstarted.deleteLater()
    user.choose(VIEWS["heat-map"].title)
    view = user.window.workspace.views["heat-map"]
    wait_until(lambda: is_held.is_set() and view.search and view.search.done)
    user.push(view.stop)
    may_go_on.set()  # so one more result is made after Stop
    user.settle()
    assert (view.search.done, view.stop.text()) == (1, "Restart")
    user.push(view.stop)
    user.settle()
    assert view.search.done == 100
