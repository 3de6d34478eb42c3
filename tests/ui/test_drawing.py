"""How plots and charts are drawn, and which clicks they answer."""

from itertools import product

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest

from playground import SVM, LeastSquares
from playground.scene.generators import Recipe
from playground.scene.visible_area import VisibleArea
from tests.user import LEFT

OTHER_BUTTONS = Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton


def test_only_the_left_button_acts_in_a_chart(open_user):
    points = Recipe("moons", 10).points()
    user = open_user(points.xy, points.classes, SVM("poly", degree=1))
    cube = user.open_view("space").cube
    user.window.workspace.set_open("heat-map", True)
    view = user.window.workspace.views["heat-map"]
    user.settle()
    heat_map, azimuth, scene = view.charts.each[0], cube.azimuth, user.scene
    pixel = user.pixel(cube.projected_points(cube.space).xy[0], cube)
    for button in OTHER_BUTTONS:
        user.click((6, 2), heat_map, button)
        QTest.mouseClick(cube.viewport(), button, pos=pixel)
        user.drag_in(cube.viewport(), pixel, pixel * 0.5, button)
    assert (user.scene.method, len(user.editor.selection)) == (scene.method, 0)
    assert cube.azimuth == azimuth
    user.click((6, 2), heat_map)
    assert user.scene.method != scene.method


@pytest.mark.parametrize("clickable", [False, True])
def test_an_axis_title_can_be_clicked(user, clickable):
    clicks, canvas = [], user.canvas
    user.window.panes.axis_title_clicked.connect(lambda axis, _: clicks.append(axis))
    user.window.panes.set_axis_titles_clickable(clickable)
    for axis in (canvas.up, canvas.across):
        title = axis.label.sceneBoundingRect().center().toPoint()
        user.move_in(canvas.viewport(), title)
        assert (
            canvas.viewport().cursor().shape() == Qt.CursorShape.PointingHandCursor
        ) == clickable
        QTest.mouseClick(canvas.viewport(), LEFT, pos=title)
    assert clicks == [1, 0] * clickable


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits()).reshape(image.height(), -1, 4)[..., :3].astype(int)


def shown(graph, kind):
    return [it for it in graph.scene().items() if isinstance(it, kind) and it.isVisible()]


def test_the_picture_is_made_of_pyqtgraph_items_that_are_used_again(user):
    canvas, points = user.canvas, user.scene.points
    user.click(points.xy[0])  # which adds "Selected" to the legend
    before = set(canvas.scene().items())
    user.drag(points.xy[0], (0, 2))
    user.key("Ctrl+Z")
    user.settle()
    assert len(set(canvas.scene().items()) - before) <= 2  # at most a card that said "Working…"
    (regions,), (scatter,) = shown(canvas, pg.ImageItem), shown(canvas, pg.ScatterPlotItem)
    assert regions.width() >= canvas.shown.width
    spots = set(zip(*scatter.getData(), strict=True))
    assert spots == set(map(tuple, canvas.shown.to_pixels(points.xy)))
    assert len(shown(canvas, pg.PlotCurveItem)) == 3  # the axes, the margins and the boundary
    (legend,) = shown(canvas, pg.LegendItem)
    assert [label.text for _, label in legend.items][:4] == ["C₁", "C₂", "Boundary", "Margin"]


@pytest.mark.parametrize(
    ("generator", "method", "layer"),
    [("three-in-a-row", LeastSquares(), "ambiguity"), ("moons", SVM("linear"), "slack")],
)
def test_no_layer_takes_qts_slow_ways_to_draw_lines(
    open_user, monkeypatch, tmp_path, generator, method, layer
):
    """They are many crossing lines in one path, a very long path, and an uneven scale."""
    points = Recipe(generator, 300, 2).points()
    user = open_user(points.xy, points.classes, method)
    paths, segments = [], []

    def watch(name, note):
        draw = getattr(QPainter, name)
        monkeypatch.setattr(QPainter, name, lambda *given: (note(*given), draw(*given)))

    watch("drawPath", lambda painter, path: paths.append(path))
    watch("strokePath", lambda painter, path, pen: paths.append(path))
    watch("drawLines", lambda painter, *lines: segments.append(painter.transform()))
    user.editor.adjust(layers=user.scene.layers - {"errors"} | {layer})
    user.settle()
    user.window.exports.save_picture(tmp_path / "uneven.png", QSize(1001, 707))
    user.settle()
    assert max(path.elementCount() for path in paths) <= 110
    assert max(len(path.toSubpathPolygons()) for path in paths) <= 10
    assert any(scale.m11() != 1 for scale in segments)
    assert all(scale.m11() == scale.m22() for scale in segments)


@pytest.mark.parametrize("count", [900, 13_000])
def test_cached_points_follow_every_edit(open_user, count):
    points = Recipe("moons", count).points()
    user = open_user(points.xy, points.classes, LeastSquares(), size=(760, 520))
    user.editor.adjust(layers=frozenset({"points"}))
    view = user.scene.view
    first, second, third = (np.array([view.left + 0.3 + step, view.top - 0.3]) for step in range(3))

    def class_near(xy):
        """A dot is only two pixels wide."""
        around = [xy + user.canvas.shown.pixel * step for step in product((-1, 1), repeat=2)]
        darkest = np.argmin([colour.lightness() for colour in user.colours(around)])
        return user.tinted_class(around[darkest])

    def classes():
        user.settle()
        return [class_near(xy) for xy in (first, second, third)]

    user.click(first)
    assert classes() == [0, None, None]
    user.drag(first, second)
    assert classes() == [None, 0, None]
    user.drag(points.xy[0], third)
    moved = user.scene.points.classes[user.scene.points.rows(user.editor.selection)[0]]
    user.editor.select([])
    assert classes() == [None, 0, moved]
    user.click(second, button=Qt.MouseButton.RightButton)
    assert classes() == [None, None, moved]
    points = user.scene.points
    user.editor.apply("Swap", user.scene.changed(points=points.relabelled(points.ids, 1 - moved)))
    assert classes() == [None, None, 1 - moved]
    user.editor.adjust(view=view.shifted(np.array([1.0, 0])))
    user.settle()
    assert [class_near(second), class_near(third)] == [None, 1 - moved]


@pytest.mark.parametrize("suffix", [None, ".png", ".svg"])
def test_a_deep_zoom_far_from_the_origin_is_exact_to_the_pixel(open_user, tmp_path, suffix):
    user = open_user([(1000, 500), (1002, 500)], [0, 1], SVM("linear", C=100), size=(760, 520))
    span, point = 1e-7, np.array([1001 + 2e-8, 500])
    held_out = user.scene.points.added(point, 1, is_test=True)
    view = VisibleArea(1001 - span / 3, 1001 + span, 500 - span / 2, 500 + span / 2)
    layers = frozenset({"points", "boundary"})
    user.editor.apply("Zoom", user.scene.changed(points=held_out, view=view, layers=layers))
    fit, image = user.settle(), user.window.panes.grab().toImage()
    if suffix:
        user.window.exports.save_picture(path := tmp_path / f"zoom{suffix}")
        user.settle()
        with QPainter(image) as painter:
            if suffix == ".svg":
                QSvgRenderer(str(path)).render(painter)
            else:
                painter.drawImage(0, 0, QImage(str(path)))
    ink, corner = 255 - pixels_of(image).min(axis=2), user.canvas.box.scenePos().toTuple()
    for xy in ((-fit.w0 / fit.w[0], 500), point):
        x, y = user.canvas.shown.to_pixels(xy) + corner
        columns = np.arange(-15, 15) + int(x)
        weights = ink[int(y) - 15 : int(y) + 15, columns].sum(axis=0)
        assert np.average(columns + 0.5, weights=weights) == pytest.approx(x, abs=0.55)


def test_a_legend_with_many_long_names_stays_above_the_plot(open_user):
    names = [f"<b>species number {number}</b>" for number in range(20)]
    user = open_user([(n, n % 3) for n in range(20)], names, LeastSquares(), size=(900, 620))
    labels = [label for it in shown(user.canvas, pg.LegendItem) for _, label in it.items]
    boxes, above = [it.sceneBoundingRect() for it in labels], user.canvas.sceneRect()
    above.setBottom(user.canvas.box.geometry().top())
    assert all(above.contains(box) for box in boxes)
    assert all(sum(box.contains(other.center()) for other in boxes) == 1 for box in boxes)
    assert set(names) <= {label.item.toPlainText() for label in labels}


def test_a_bounded_vectors_ring_keeps_its_dashes_in_svg(open_user, tmp_path):
    user = open_user([(0, 0), (2, 0)], [0, 1], SVM("linear", C=0.01), size=(760, 520))
    user.editor.adjust(layers=frozenset({"support-vectors"}))
    user.window.exports.save_picture(path := tmp_path / "rings.svg")
    user.settle()
    image = QImage(user.canvas.size() * 4, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        QSvgRenderer(str(path)).render(painter)
    x, y = user.canvas.shown.to_pixels((2, 0)) + user.canvas.box.scenePos().toTuple()
    ring = 4 * (x + 1j * y + 1.85 * 5.5 * np.exp(1j * np.linspace(0.1, 0.1 + 2 * np.pi, 97)))
    is_inked = pixels_of(image)[ring.imag.astype(int), ring.real.astype(int), 0] < 190
    assert np.count_nonzero(np.diff(is_inked)) == 16


def test_the_axes_follow_a_pan_and_a_script_may_set_their_range(user):
    user.drag((0, 0), (1, 1), modifier=Qt.KeyboardModifier.AltModifier)
    user.settle()
    shown = user.canvas.shown
    assert shown.centre == pytest.approx((-1, -1), abs=0.05)
    assert user.canvas.across.range == pytest.approx([shown.left, shown.right])
    user.canvas.setXRange(10, 40, padding=0)
    user.settle()
    assert (user.canvas.shown.left, user.canvas.shown.right) == pytest.approx((10, 40))
    assert user.canvas.up.range == pytest.approx([user.canvas.shown.bottom, user.canvas.shown.top])
