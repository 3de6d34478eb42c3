"""Markers and the badges that go on them. On screen each is drawn once and then stamped."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shiboken6
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap, QTransform

from playground.engine.marks import Badge
from playground.learning.arrays import Floats
from playground.ui.canvas.shapes import class_shape
from playground.ui.look import Look, translucent


@dataclass(frozen=True)
class Symbol:
    kind: int | Badge
    """A class, or a badge."""
    radius: float
    """Of the marker, in pixels. A badge fits round a marker of that size."""
    look: Look
    hollow: bool = False
    """A test point."""

    @property
    def reach(self) -> float:
        return 1.5 * self.radius + 1.5 if isinstance(self.kind, int) else 2.6 * self.radius + 4

    def draw(self, painter: QPainter) -> None:
        """Centred on the painter's origin."""
        if isinstance(self.kind, Badge):
            self._draw_badge(painter, self.kind)
            return
        colour, paper = self.look.class_colour(self.kind), QColor(self.look.theme.paper)
        size = self.radius * (0.75 if self.hollow else 1)
        if self.hollow:
            painter.setPen(QPen(colour, max(1.0, 0.26 * self.radius)))
            painter.setBrush(translucent(paper, 0.7))
        else:
            painter.setPen(QPen(colour.darker(170), max(0.6, 0.18 * self.radius)))
            painter.setBrush(colour)
        painter.drawPath(QTransform.fromScale(size, size).map(class_shape(self.kind)))

    def _draw_badge(self, painter: QPainter, badge: Badge) -> None:
        theme, weight = self.look.theme, max(0.7, min(self.radius / 5.5, self.look.scale))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if badge == Badge.WRONG:
            arm = 1.05 * self.radius
            cross = [QLineF(-arm, -arm, arm, arm), QLineF(-arm, arm, arm, -arm)]
            for colour, width in ((translucent(theme.paper, 0.75), 3.2), (QColor(theme.ink), 1.6)):
                painter.setPen(QPen(colour, width * weight, c=Qt.PenCapStyle.RoundCap))
                painter.drawLines(cross)
            return
        ring = 1.85 * self.radius
        if badge == Badge.FREE:
            painter.setPen(QPen(QColor(theme.ink), 1.8 * weight))
        elif badge == Badge.BOUNDED:
            pen = QPen(translucent(theme.ink, 0.62), 1.1 * weight, c=Qt.PenCapStyle.FlatCap)
            dash = 2 * math.pi * ring / 8 / pen.widthF()
            pen.setDashPattern([0.68 * dash, 0.32 * dash])
            painter.setPen(pen)
        else:
            colour = QColor(theme.accent if badge == Badge.SELECTED else theme.measure)
            painter.setPen(QPen(colour, 2 * weight))
            painter.setBrush(translucent(colour, 0.22))
            ring = 2.5 * self.radius
        painter.drawEllipse(QPointF(), ring, ring)

    def icon(self) -> QIcon:
        return QIcon(_sprite(self, 3.0))

    def draw_at(self, painter: QPainter, pixels: Floats) -> None:
        """As shapes, for files."""
        origin = painter.transform()
        for x, y in pixels.tolist():
            painter.setTransform(QTransform.fromTranslate(x, y) * origin)
            self.draw(painter)
        painter.setTransform(origin)

    def stamp_at(self, painter: QPainter, pixels: Floats, ratio: float) -> None:
        """As copies of one sprite, on whole device pixels, for speed."""
        if not len(pixels):
            return
        sprite = _sprite(self, ratio)
        size = sprite.width()
        # The fields of QPainter::PixmapFragment, so that one call stamps them all.
        fragments = np.empty((len(pixels), 10))
        fragments[:, :2] = np.rint(pixels * ratio) / ratio
        fragments[:, 2:] = 0, 0, size, size, 1 / ratio, 1 / ratio, 0, 1
        first = shiboken6.wrapInstance(fragments.ctypes.data, QPainter.PixmapFragment)
        painter.drawPixmapFragments(first, len(pixels), sprite)  # type: ignore[arg-type]


@lru_cache(maxsize=256)
def _sprite(symbol: Symbol, ratio: float) -> QPixmap:
    half = math.ceil(symbol.reach * ratio)
    sprite = QPixmap(2 * half, 2 * half)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(half, half)
        painter.scale(ratio, ratio)
        symbol.draw(painter)
    return sprite


def marker_radius(count: int, look: Look, area: float = 800_000) -> float:
    """Markers shrink as they crowd, in half-pixel steps so that sprites can be shared."""
    roomy = 0.062 * math.sqrt(area / max(count, 1)) + 1.4 * look.scale
    return round(2 * min(max(roomy, 2.0), 5.5 * look.scale)) / 2
