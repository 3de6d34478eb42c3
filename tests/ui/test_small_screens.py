"""The window, its views and its dialogs fit whatever screen they are on."""

import numpy as np
import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication

from playground import SVM, LeastSquares, open_window
from playground.engine.charts.drawing import ColourKey, Drawing, view_of
from playground.ui.look import Look
from playground.ui.views.arrangement import Need, arrangement
from playground.ui.views.chart import Chart
from tests.legibility import faults, faults_when_drawn, words_in
from tests.user import wait_until

CHART, TABLE = Need(QSize(310, 300), QSize(310, 300)), Need(QSize(660, 300), QSize(660, 300))
TALL_CHART = Need(QSize(310, 300), QSize(310, 350))


@pytest.fixture
def chart(qtbot):
    chart = Chart("Chart")
    chart.show()
    yield chart
    chart.deleteLater()


def is_on_screen(window):
    """With room for a title bar, which the tests' platform does not draw."""
    title = 0 if window.windowType() == Qt.WindowType.Popup else 30
    return window.screen().availableGeometry().contains(window.geometry().adjusted(0, -title, 0, 0))


@pytest.mark.parametrize(
    ("needs", "room", "is_beside", "places"),
    [
        ([CHART] * 50, (720, 590), True, 1),
        ([CHART] * 50, (1616, 950), True, 3),
        ([CHART, TABLE], (720, 590), False, 1),
        ([TALL_CHART] * 9 + [TABLE], (720, 590), True, 1),
        ([CHART, TABLE], (1062, 650), False, 2),
        ([CHART, TABLE], (1616, 950), True, 2),
    ],
)
def test_views_that_do_not_fit_become_tabs(needs, room, is_beside, places):
    plan = arrangement(needs, QSize(*room))
    assert (plan.is_beside, len(plan.lengths)) == (is_beside, places)
    assert room[0] - plan.depth > 400 if is_beside else room[1] - plan.depth > 300


def test_views_become_tabs_when_the_window_shrinks(open_user):
    user = open_user(size=(1800, 1000))
    for name in ("gram", "loss"):
        user.open_view(name)
    assert not user.window.workspace.tabifiedDockWidgets(user.window.workspace.docks["gram"])
    user.window.resize(1024, 680)
    user.settle()
    workspace = user.window.workspace
    assert workspace.tabifiedDockWidgets(workspace.docks["gram"]) == [workspace.docks["loss"]]
    assert user.window.panes.width() >= 400


def test_the_roc_charts_stand_side_by_side_when_presenting(open_user):
    user = open_user()
    user.key("F5")
    user.settle()
    for size in ((1024, 768), (1280, 720), (1366, 768), (1440, 900)):
        user.window.setGeometry(0, 0, *size)
        user.settle()
        user.window.workspace.show_only(("roc",), arrange=True)
        user.settle()
        charts = user.window.workspace.views["roc"].charts.each
        assert charts[0].y() == charts[1].y()
        assert faults(user.window.workspace) == []
        for chart in charts:
            assert 0.7 < chart.shown.width / chart.shown.height < 1.4
            assert chart.shown.to_pixels((0, 1)).min() > chart.look.px(6)  # room for the dot


def test_the_plot_shrinks_and_stays_whole_between_the_lesson_editor_and_the_panel(open_user):
    user = open_user(size=(790, 700))
    user.open_view("confusion")
    user.window.lesson_editor.show()
    user.settle()
    plot = user.canvas.viewport()
    assert plot.visibleRegion().boundingRect() == plot.rect()


def test_the_window_starts_within_the_screen_and_remembers_being_maximised(use):
    window = open_window()
    room = window.screen().availableSize()
    assert window.width() < room.width()
    assert window.height() < room.height() - 30
    user = use(window)
    window.showMaximized()
    user.key("F5")
    window.close()
    later = open_window()
    assert (later.isMaximized(), later.isFullScreen()) == (True, False)
    use(later)


def test_dialogs_and_popups_fit_and_can_be_read(open_user):
    user = open_user(size=(1024, 680))
    user.window.player.play_built_in("dual")
    for entry in ("Data Sets", "Lessons", "Picture as PDF", "Export Lesson as PDF"):
        user.window.move(user.window.screen().geometry().center())  # partly off the screen
        user.entry(entry).trigger()
        shown = QApplication.activePopupWidget() or user.dialog()
        wait_until(lambda: True)
        assert (entry, is_on_screen(shown), faults(shown)) == (entry, True, [])
        shown.close()
    user.window.player.leave()
    user.choose("Add This as a Step")
    assert faults_when_drawn(user) == []


def test_charts_scroll_rather_than_shrink_on_a_dense_screen(open_user):
    user = open_user(size=(952, 496))  # 1920 by 1080 at scale 2
    user.window.player.play_built_in("gradient-descent")
    user.settle()
    assert faults_when_drawn(user) == []


def test_long_names_and_large_counts_are_whole(open_user):
    points = [(n % 50, n // 50 + 0.001) for n in range(2000)]
    names = [("Chinstrap", "Adelie", "Gentoo")[n % 3] for n in range(2000)]
    user = open_user(points, names, LeastSquares(), size=(1024, 680))
    user.editor.adjust(axis_titles=("flipper_length_mm", "bill_length_mm"))
    for name in ("table", "confusion"):
        user.window.workspace.show_only((name,), arrange=True)
        assert faults_when_drawn(user) == []


@pytest.mark.parametrize("size", [(230, 160), (310, 260), (900, 160)])
@pytest.mark.parametrize("ends", [(-0.3, 7.4), (0.9, 1.1), (-3, 160), (1e6, 1e6 + 1), (0, 2e-7)])
def test_an_axis_has_several_ticks_that_keep_apart(chart, size, ends):
    chart.resize(*size)
    wait_until(lambda: True)
    chart.show_drawing(Drawing(view_of(ends, ends), ("x", "y")), Look())
    assert [it for it in faults(chart) if not it.endswith("pixels")] == []


def test_a_colour_key_gives_its_values_and_colours_the_image(chart):
    key = ColourKey("error", ((-2, 0xFF0000), (0, 0xFFFFFF), (8, 0x0000FF)))
    image = key.pixels(np.array([[-2, 0, 4]]))
    assert image.tolist() == [[0xFFFF0000, 0xFFFFFFFF, 0xFF8080FF]]
    view = view_of((10, 40), (10, 40))
    chart.show_drawing(Drawing(view, ("", ""), image=image, colour_key=key), Look())
    assert {"error", "−2", "0", "8"} <= set(words_in(chart))


def test_the_dual_the_probe_and_the_lesson_editor_have_room(open_user):
    points = [(0, 0), (2, 0), (1, 2), (-1, 0), (3, 0), (1, 3)]
    names = ["Iris-setosa", "Iris-versicolor", "Iris-virginica"] * 2
    user = open_user(points, names, SVM("linear"), size=(1024, 740))
    user.move((1, 1))
    probe = user.window.status.probe
    wait_until(probe.text)
    assert probe.width() >= probe.text_width > 450

    user.key("I")
    user.settle()
    assert not [it for it in faults(user.window) if "Inspect" in it]
    user.open_view("working")
    assert user.open_view("dual").chart.shown.height > 250
    notation = user.window.lesson_editor.show().notation
    user.settle()
    assert notation.width() >= notation.sizeHint().width()
