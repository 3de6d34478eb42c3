"""The words on the plot explain every mark, and cover no point and no other word."""

from itertools import combinations, product

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from playground import SVM, GaussianDiscriminant, LeastSquares, TanhGLM
from playground.engine.marks import Key, Lines
from playground.learning.catalogue import COMPARISONS
from playground.scene import edits
from playground.scene.generators import Recipe
from playground.scene.visible_area import VisibleArea
from playground.ui.canvas.items import Scatter, TextCard
from playground.ui.canvas.point_labels import Words
from tests.legibility import faults, words_in
from tests.pictures import generated, picture_of
from tests.user import LEFT

# α = ½, ½, 1, 1, 1, and the point (3, 1) has ξ = 3.
EXERCISE = [(0, 0), (0, 2), (3, 1), (2, 0), (2, 2), (4, 2)], [0, 0, 0, 1, 1, 1], SVM("linear")


def shown(canvas, kind):
    return [it for it in canvas.scene().items() if isinstance(it, kind) and it.isVisible()]


def legend_of(user):
    panes = user.window.panes
    panes.grab()
    items = panes.legend.items if len(panes.canvases) > 1 else user.canvas.scene()
    rows = [it for it in items.items() if isinstance(it, pg.LegendItem) and it.isVisible()]
    rows.sort(key=lambda it: it.y())
    return [label.item.toPlainText() for row in rows for _, label in row.items]


def labels_of(user):
    (item,) = shown(user.canvas, Words)
    pixels = user.canvas.shown.to_pixels(user.scene.points.xy)
    for box, _ in item.words:
        assert (
            not (np.abs(pixels - box.center().toTuple()) < (box.size() / 2).toTuple()).all(1).any()
        )
    assert not any(a.intersects(b) for (a, _), (b, _) in combinations(item.words, 2))
    return {text: box for box, text in item.words}


def test_layers_are_ticked_in_one_visit_and_write_beside_each_point(open_user):
    user = open_user(*EXERCISE)
    menu = user.entry("Each point's number").associatedObjects()[0]
    menu.popup(user.window.mapToGlobal(QPoint(20, 20)))
    for name in ("Each point's number", "Each point's α"):
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(user.entry(name)).center())
    menu.setActiveAction(user.entry("Each point's ξ"))
    QTest.keyClick(menu, Qt.Key.Key_Space)
    assert menu.isVisible()
    assert user.entry("Each point's α").isChecked()
    QTest.keyClick(menu, Qt.Key.Key_Escape)
    user.focus()
    user.settle()
    labels = labels_of(user)
    assert sorted(labels) == [
        *("1: α = 0.5", "2: α = 0.5", "3: α = 1, ξ = 3", "4: α = 1", "5: α = 1", "6")
    ]
    for text, box in labels.items():
        point = user.canvas.shown.to_pixels(user.scene.points.xy[int(text[0]) - 1])
        assert box.adjusted(-14, -14, 14, 14).contains(QPointF(*point))
    user.choose("Ring size by α")
    user.settle()
    (scatter,) = shown(user.canvas, Scatter)
    rings = [it for it in scatter.points() if it.brush().style() == Qt.BrushStyle.NoBrush]
    for box, ring in product(labels_of(user).values(), rings):
        centre = ring.pos().toTuple()
        nearest = np.clip(centre, box.topLeft().toTuple(), box.bottomRight().toTuple())
        radius = ring.size() * ring.symbol().boundingRect().right()
        assert np.hypot(*(nearest - centre)) >= radius
    user.key("H")  # an exam's figure keeps the numbers, and gives nothing away
    assert sorted(labels_of(user)) == list("123456")


def test_among_many_points_labels_and_banners_cover_none(open_user):
    points = Recipe("moons", 3000, 2).points()
    user = open_user(points.xy, points.classes, LeastSquares(), size=(900, 620))
    user.editor.adjust(layers=user.scene.layers | {"numbers", "hulls"})
    user.settle()
    assert 20 < len(labels_of(user)) <= 200
    assert legend_of(user)[-1] == "Zoom in to see every mark"
    (card,) = shown(user.canvas, TextCard)
    assert not any(card.sceneBoundingRect().contains(user.pixel(xy)) for xy in points.xy)
    user.editor.adjust(view=VisibleArea(-1, 1, -0.7, 0.7))  # now there are points everywhere
    user.settle()
    (note,) = shown(user.canvas, TextCard)
    assert note.toPlainText() == "Linearly separable: no"
    assert note.sceneBoundingRect().top() >= user.canvas.box.geometry().bottom()


def test_a_new_fit_does_not_rescale_the_plot_and_panes_share_the_legend(open_user):
    user = open_user(*EXERCISE, size=(800, 620))
    before, whole = user.canvas.shown, legend_of(user)
    user.editor.apply("Change Method", user.scene.with_method(LeastSquares()))
    user.settle()
    user.click((0, 0))
    user.settle()
    assert (user.canvas.shown, legend_of(user)[-1]) == (before, "Selected")
    user.key("Esc")
    user.editor.apply("Compare", edits.with_comparison(user.scene, [*COMPARISONS.values()][1]))
    user.settle()
    assert legend_of(user) == whole


def test_four_small_panes_keep_every_key_and_every_note(open_user, tmp_path):
    points = Recipe("moons", 60, 1.3).points()
    user = open_user(points.xy, points.classes, size=(1024, 740))
    methods = SVM("linear", np.inf), LeastSquares(), GaussianDiscriminant(), SVM()
    user.editor.apply("Compare", user.scene.changed(methods=methods, active_pane=3))
    user.editor.adjust(layers=user.scene.layers | {"hulls"}, axis_titles=("Length", "Width"))
    user.open_view("confusion")
    for is_presenting in (False, True):
        if is_presenting:
            user.key("F5")
            user.settle()
            user.window.setGeometry(0, 0, 1024, 768)
            user.settle()
        canvases = user.window.panes.canvases
        keys = {mark.text for it in canvases for mark in it.picture.marks if isinstance(mark, Key)}
        assert set(legend_of(user)) == {"0", "1", *keys}
        assert min(min(it.shown.width, it.shown.height) for it in canvases) > 90
        words = [" ".join(words_in(it)) for it in canvases]
        assert "Not separable" in words[0]
        assert all("separable" in it and "Length" in it for it in words)
        assert [it for it in faults(user.window.panes) if "…" not in it] == []
    user.window.exports.save_picture(path := tmp_path / "panes.svg")
    user.settle()
    assert path.read_text(encoding="utf-8").count(">Free vector<") == 1


def test_a_long_legend_keeps_its_keys_and_says_what_it_leaves_out(open_user):
    names = [f"A long class name {n:02}" for n in range(12)]
    user = open_user([(n, n % 3) for n in range(12)], names, LeastSquares(), size=(1100, 720))
    user.choose("Add a Pane")
    user.settle()
    whole = legend_of(user)
    assert whole == [*names, "Boundary", "Misclassified"]
    user.window.resize(700, 480)
    user.settle()
    *short, last = legend_of(user)
    assert short[-2:] == whole[-2:]
    assert last == f"and {len(whole) - len(short)} more"


def test_every_line_has_its_key():
    for method, layers, words in (
        (GaussianDiscriminant(), ("resamples", "hulls", "pairwise"), "1 and 2 standard deviations"),
        (TanhGLM(), ("levels", "bayes"), "Level of the activation a for C₂ against the rest"),
        (SVM("linear"), ("slack",), "y = 0 for C₂ against C₃"),
    ):
        scene = generated("three-in-a-row", 15, method, *layers, noise=3)
        marks = picture_of(scene.changed(inspected=(1, 2))).marks
        keys = {mark.text: mark.sample for mark in marks if isinstance(mark, Key)}
        assert {mark.stroke for mark in marks if isinstance(mark, Lines)} <= set(keys.values())
        assert words in keys


def test_the_pointers_halo_goes_under_the_words(open_user):
    user = open_user(*EXERCISE)
    user.editor.adjust(layers=user.scene.layers | {"numbers", "distance"})
    user.window.presenter.set_on(True)
    user.settle()
    user.move((1.2, 1))
    halo = max(it.zValue() for it in shown(user.canvas, pg.ScatterPlotItem))
    words = shown(user.canvas, Words | TextCard)
    assert len(words) == 2
    assert all(it.zValue() > halo for it in words)


def test_enter_picks_a_data_tile_and_escape_returns_to_the_plot(user):
    user.key("D")
    tile = user.window.data_popup.generators["spirals"]
    tile.setFocus()
    QTest.keyClick(tile, Qt.Key.Key_Return)
    assert user.scene.recipe.generator == "spirals"
    QTest.keyClick(tile, Qt.Key.Key_Escape)
    user.focus()
    user.editor.select(user.scene.points.ids[:1])
    before, field = user.scene.method, user.control("C").field
    field.setFocus()
    QTest.keyClicks(field, "77")
    user.key("Esc")
    assert QApplication.focusWidget() is user.canvas
    assert (user.scene.method, len(user.editor.selection)) == (before, 1)
    user.key("Esc")
    assert not len(user.editor.selection)
