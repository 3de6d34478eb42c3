"""The pen draws, writes and points, and leaves the points and the fit alone."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from playground import SVM
from playground.cli import main
from playground.scene import edits
from playground.scene.annotations import Annotation
from playground.scene.points import SceneError
from playground.scene.saving.decoding import decode
from playground.scene.saving.encoding import encode
from playground.scene.scene import Scene


@pytest.fixture
def user(open_user):
    return open_user([(-2, -2), (2, 2)], [0, 1], SVM(kernel="linear"))


def is_inked(user, xy):
    return user.colours([xy])[0] == QColor(user.window.context.look.theme.alarm)


def write(user, xy, text):
    user.click(xy)
    QTest.keyClicks(QApplication.focusWidget(), text)


def test_marks_stay_in_plot_units_and_ask_nothing_of_the_solver(user):
    frame, points = user.solver.frame, user.scene.points
    user.key("W")
    user.drag((0, 1), (2, 1))
    user.key("A")
    user.drag((0, -1), (2, -1))
    user.key("O")
    user.click((1, 0))
    user.drag((2, 2), (1, 2))
    user.settle()
    assert user.solver.frame is frame
    assert user.scene.points is points
    line, arrow = user.scene.annotations
    assert np.array(arrow.points) == pytest.approx(np.array([(0, -1), (2, -1)]), abs=0.02)
    assert is_inked(user, (1, line.points[0][1]))
    assert not is_inked(user, (1, 0))
    user.scroll((1, 0), 1)
    user.settle()
    assert is_inked(user, (1, line.points[0][1]))
    user.key("Ctrl+Z")
    assert user.scene.annotations == (line,)
    assert not is_inked(user, (1, arrow.points[0][1]))


def test_an_eraser_that_meets_a_mark_first_spares_the_points(user):
    user.key("W")
    user.drag((1, 1), (1, 2))
    user.click((2, 2), button=Qt.MouseButton.RightButton)
    user.key("E")
    user.drag((0, 2), (2, 2))
    assert (len(user.scene.points), len(user.scene.annotations)) == (2, 0)
    user.key("Ctrl+Z")
    user.drag((2, 2), (0, 2))
    assert (len(user.scene.points), len(user.scene.annotations)) == (1, 1)


def test_text_is_typed_while_presenting_and_exported_as_text(user, tmp_path):
    user.key("F5")
    user.settle()
    user.key("T")
    write(user, (-2, 1), "b c <i>&$w_0$")
    user.key("Return")
    write(user, (-1.9, 1), " never mind")
    assert user.scene.annotations[0].text.endswith("mind")
    user.key("Esc")
    user.drag((-1.9, 1), (-0.9, 1))
    user.key("Return")
    (text,) = user.scene.annotations
    assert text.text == "b c <i>&$w_0$"
    assert text.points[0] == pytest.approx((-1, 1), abs=0.05)
    assert len(user.scene.points) == 2
    user.key("Esc")
    assert user.window.panes.tool == "point"
    assert user.window.presenter.is_on

    user.key("Esc")
    user.save_as(saved := tmp_path / "marked.json")
    assert decode(saved.read_bytes()).annotations == (text,)
    svg = tmp_path / "marked.svg"
    assert main(["render", str(saved), "-o", str(svg)]) == 0
    elements = list(ElementTree.parse(svg).iter())
    assert "b c <i>&" in [it.text for it in elements]
    assert not [it for it in elements if it.tag.endswith("image") or "w_0" in (it.text or "")]


def test_marks_follow_their_pane():
    marks = tuple(Annotation("text", ((0, 0),), str(pane), pane) for pane in range(3))
    scene = Scene(methods=(SVM(),) * 3, active_pane=1, annotations=marks)
    closed, kept = edits.without_active_pane(scene), edits.with_only_active_pane(scene)
    assert [(it.text, it.pane) for it in closed.annotations] == [("0", 0), ("2", 1)]
    assert [(it.text, it.pane) for it in kept.annotations] == [("1", 0)]


@pytest.mark.parametrize(
    "mark",
    [
        {"kind": "arrow", "points": [[0, 0]]},
        {"kind": "line", "points": [[0, 0], [1e308, 0]]},
        {"kind": "text", "points": [[0, 0]], "text": "x" * 301},
        {"kind": "text", "points": [[0, 0]], "pane": 1},
    ],
)
def test_a_malformed_mark_is_refused(mark):
    with pytest.raises(SceneError, match="pen"):
        decode(json.dumps(json.loads(encode(Scene())) | {"marks": [mark]}).encode())
