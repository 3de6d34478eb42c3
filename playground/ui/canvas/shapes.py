"""A marker shape for each of the twenty classes, about one unit in radius."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QPainterPath


def _star(radii: list[float], repeats: int, turn: float = 0) -> np.ndarray:
    """Corners as complex numbers, the first one pointing up unless turned."""
    count = len(radii) * repeats
    angles = np.radians(turn - 90 + 360 * np.arange(count) / count)
    return np.tile(radii, repeats) * np.exp(1j * angles)


def _plus(arm: float, half_width: float) -> np.ndarray:
    side = 1j * half_width
    return np.outer(1j ** np.arange(4), [arm - side, arm + side, half_width + side]).ravel()


_TRIANGLE = _star([1.3], 3) + 0.12j
_HOURGLASS = np.array([-0.95 - 1j, 0.95 - 1j, 0.25, 0.95 + 1j, -0.95 + 1j, -0.25])
_DOME = 1.2 * np.exp(-1j * np.linspace(0, np.pi, 13)) + 0.5j
_BAR = np.array([-1.25 - 0.5j, 1.25 - 0.5j, 1.25 + 0.5j, -1.25 + 0.5j])

_CORNERS = [
    None,  # the circle
    _star([1.24], 4, 45),
    _TRIANGLE,
    _star([1.25], 4),
    -_TRIANGLE,
    _plus(1.15, 0.42),
    _star([1.4, 0.65], 5),
    _star([1.12], 5),
    1j * _TRIANGLE,
    -1j * _TRIANGLE,
    _star([1.45, 0.55], 4),
    _HOURGLASS,
    _DOME,
    _star([1.1], 6, 30),
    1j * _HOURGLASS,
    _star([1.3, 0.72], 6),
    -_DOME,
    _BAR,
    _star([1.45, 0.5], 3),
    1j * _BAR,
]


CIRCLE = QPainterPath()
CIRCLE.addEllipse(-1, -1, 2, 2)
DASHED_CIRCLE = QPainterPath()  # in SVG, Qt gets the dashes of a symbol's pen wrong
for _degrees in range(0, 360, 45):
    DASHED_CIRCLE.arcMoveTo(-1, -1, 2, 2, -_degrees)
    DASHED_CIRCLE.arcTo(-1, -1, 2, 2, -_degrees, -30)
OPEN_CROSS = QPainterPath()  # its middle is left out, so that the marker shows
for _arm in 1j ** (np.arange(4) + 0.5):
    OPEN_CROSS.moveTo(0.48 * _arm.real, 0.48 * _arm.imag)
    OPEN_CROSS.lineTo(_arm.real, _arm.imag)


def class_shape(place: int) -> QPainterPath:
    return CIRCLE if (corners := _CORNERS[place]) is None else _polygon(corners)


def _polygon(corners: np.ndarray) -> QPainterPath:
    path = pg.arrayToQPath(corners.real, corners.imag)
    path.closeSubpath()
    return path
