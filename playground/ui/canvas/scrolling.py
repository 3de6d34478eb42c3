"""Telling two fingers on a trackpad, which pan, from a mouse wheel, which zooms."""

import math
import sys
import time

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent

from playground.learning.arrays import Floats

NOTCH = 120
"""One click of a wheel, in Qt's eighths of a degree."""
FINEST_WHEEL_STEP = NOTCH // 8
ZOOM_A_NOTCH = 1.2
PIXELS_A_NOTCH = 60
PAUSE_SECONDS = 0.3
"""Events that are closer together belong to one movement."""


class Scrolling:
    """Only macOS and Wayland tell the two apart, by giving a trackpad's events a phase.

    Windows says nothing, and Qt's device type calls every mouse a trackpad under XWayland. There
    the sizes decide: a wheel turns in even steps, and fingers move by any amount.
    """

    def __init__(self) -> None:
        self._fingers_seen_at = -math.inf

    def pans(self, event: QWheelEvent) -> bool:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False  # which is also how Windows reports a pinch
        if event.phase() != Qt.ScrollPhase.NoScrollPhase or event.angleDelta().x():
            return True
        if sys.platform == "darwin":
            return False
        now = time.monotonic()
        is_uneven = event.angleDelta().y() % FINEST_WHEEL_STEP
        if is_uneven or now - self._fingers_seen_at < PAUSE_SECONDS:
            self._fingers_seen_at = now
            return True
        return False


def travel(event: QWheelEvent) -> Floats:
    """In pixels. Those that X11 reports depend on the driver, and come without a phase."""
    if event.phase() != Qt.ScrollPhase.NoScrollPhase and not event.pixelDelta().isNull():
        return np.array(event.pixelDelta().toTuple(), float)
    return np.array(event.angleDelta().toTuple()) * PIXELS_A_NOTCH / NOTCH


def zoom_factor(event: QWheelEvent) -> float:
    """A zoom ends when the fingers lift, although the system lets a flick run on."""
    if event.phase() == Qt.ScrollPhase.ScrollMomentum:
        return 1.0
    return ZOOM_A_NOTCH ** (event.angleDelta().y() / NOTCH)
