"""Events with the values that Qt's code for each system gives them."""

import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from playground.ui.canvas import scrolling
from tests.user import PLAIN

Phase, CTRL = Qt.ScrollPhase, Qt.KeyboardModifier.ControlModifier


def wheel(angle, pixels=(0, 0), phase=Phase.NoScrollPhase, modifiers=PLAIN, at=(200, 200)):
    at, no_button = QPointF(*at), Qt.MouseButton.NoButton
    return QWheelEvent(at, at, QPoint(*pixels), QPoint(*angle), no_button, modifiers, phase, False)


@pytest.mark.parametrize(
    ("system", "events", "pans"),
    [
        ("darwin", [wheel((0, 120), (0, 60), Phase.ScrollUpdate)], True),
        ("darwin", [wheel((0, 120), (0, 2)), wheel((0, 14), (0, 7))], False),
        ("win32", [wheel((0, 7)), wheel((0, 120)), wheel((-30, 0))], True),
        ("win32", [wheel((0, 120)), wheel((0, -240)), wheel((0, 15))], False),
        ("win32", [wheel((0, 7), modifiers=CTRL)], False),
        ("linux", [wheel((0, 120), (0, 120))], False),
    ],
    ids=["mac-fingers", "mac-wheels", "fingers", "wheels", "windows-pinch", "x11-wheel"],
)
def test_fingers_are_told_from_wheels(system, events, pans, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(scrolling.time, "monotonic", lambda: 0)
    reader = scrolling.Scrolling()
    assert {reader.pans(it) for it in events} == {pans}
    monkeypatch.setattr(scrolling.time, "monotonic", lambda: 1)
    assert not reader.pans(wheel((0, 120)))


def test_a_flick_pans_a_pinch_and_a_wheel_zoom_and_a_control_click_erases_nothing(user):
    viewport, point = user.canvas.viewport(), user.window.points[0]

    def zoom_by(*events):
        before = user.scene.view
        for event in events:
            QApplication.sendEvent(viewport, event)
        user.settle()
        return (before.right - before.left) / (user.scene.view.right - user.scene.view.left)

    start = user.pixel(point)
    phases = [Phase.ScrollUpdate] * 5 + [Phase.ScrollMomentum] * 5
    assert zoom_by(*(wheel((6, -8), (3, -4), it) for it in phases)) == pytest.approx(1)
    assert np.allclose((user.pixel(point) - start).toTuple(), (30, -40), atol=1)
    assert zoom_by(*(wheel((0, 24), (0, 12), it, CTRL) for it in phases)) == pytest.approx(1.2)
    assert zoom_by(wheel((0, -120))) == pytest.approx(1 / 1.2)

    at, kind = QPointF(user.pixel(point)), Qt.NativeGestureType.ZoomNativeGesture
    device = QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(kind, device, 2, at, at, at, 0.25, QPointF())
    assert zoom_by(pinch) == pytest.approx(1.25)

    count, right = len(user.window.points), Qt.MouseButton.RightButton
    user.click(point, button=right, modifier=Qt.KeyboardModifier.MetaModifier)
    assert len(user.window.points) == count
    user.click(point, button=right)
    assert len(user.window.points) < count
