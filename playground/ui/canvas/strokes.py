"""How each kind of line, and the label on it, looks."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
import shiboken6
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from playground.engine.marks import Area, Label, Lines, Mark, Stroke
from playground.engine.polylines import NO_POINTS, clipped, dashes
from playground.learning.arrays import Floats
from playground.ui.canvas.surface import Surface
from playground.ui.look import Look, translucent

VERTICES_AT_A_TIME = 100
"""Qt takes ten times as long over one long path as over its pieces."""


@dataclass(frozen=True)
class _Style:
    colour: str
    """A field of the theme."""
    width: float
    opacity: float = 1.0
    dashes: tuple[float, ...] = ()


_STYLES = {
    Stroke.BOUNDARY: _Style("ink", 2.2),
    Stroke.MARGIN: _Style("ink", 1.3, 0.7, (5, 4)),
    Stroke.GUIDE: _Style("muted", 1.0, 0.75),
    Stroke.DOTTED: _Style("ink", 1.3, 0.7, (1.5, 2.5)),
    Stroke.MEASURE: _Style("measure", 1.8),
    Stroke.ARROW: _Style("measure", 2.4),
    Stroke.OUTLINE: _Style("ink", 1.6, 0.9),
    Stroke.GHOST: _Style("muted", 2.4, 0.65, (3.5, 1.5, 1, 1.5)),
    Stroke.TRUTH: _Style("measure", 2.0, 0.9, (4, 2)),
    Stroke.FAINT: _Style("ink", 1.0, 0.3),
    Stroke.HATCH: _Style("ink", 1.0, 0.4),
}


def pen_for(stroke: Stroke, look: Look, owner: int | None = None) -> QPen:
    style = _STYLES[stroke]
    colour = getattr(look.theme, style.colour) if owner is None else look.class_colour(owner)
    cap = Qt.PenCapStyle.FlatCap if style.dashes else Qt.PenCapStyle.SquareCap
    pen = QPen(translucent(colour, style.opacity), style.width * look.scale, c=cap)
    if style.dashes:
        pen.setDashPattern(list(style.dashes))
    return pen


def path_through(pixels: Floats) -> QPainterPath:
    return pg.arrayToQPath(pixels[:, 0], pixels[:, 1], connect="finite")


def paint_area(surface: Surface, area: Area) -> None:
    outline = path_through(surface.viewport.to_pixels(area.outline))
    surface.painter.fillPath(outline, QColor.fromRgba(area.argb))


def paint_lines(surface: Surface, lines: Lines) -> None:
    view, painter = surface.viewport, surface.painter
    pixels = view.to_pixels(lines.xy)
    pen = pen_for(lines.stroke, surface.look, lines.owner)
    if lines.stroke in (Stroke.ARROW, Stroke.MEASURE):
        pixels = _with_ends(surface, pixels, lines.stroke, pen)
    pixels = clipped(pixels, view.width, view.height)
    if surface.ratio is None or len(pixels) <= VERTICES_AT_A_TIME:
        painter.strokePath(path_through(pixels), pen)
    elif pen.dashPattern():
        _paint_pieces(painter, dashes(pixels, pen.widthF() * np.array(pen.dashPattern())), pen)
    elif pen.widthF() * surface.ratio < 2:
        pieces = np.hstack([pixels[:-1], pixels[1:]])
        _paint_pieces(painter, pieces[~np.isnan(pieces.sum(axis=1))], pen)
    else:
        for first in range(0, len(pixels), VERTICES_AT_A_TIME):
            painter.strokePath(path_through(pixels[first : first + VERTICES_AT_A_TIME + 1]), pen)


def _paint_pieces(painter: QPainter, pieces: Floats, pen: QPen) -> None:
    painter.setPen(QPen(pen.color(), pen.widthF(), c=Qt.PenCapStyle.FlatCap))
    if len(pieces):
        painter.drawLines(shiboken6.wrapInstance(pieces.ctypes.data, QLineF), len(pieces))  # type: ignore[call-overload]


def _with_ends(surface: Surface, pixels: Floats, stroke: Stroke, pen: QPen) -> Floats:
    """An arrow gets its head, and a measure a tick at each end."""
    start, end = pixels[:, 0] + 1j * pixels[:, 1]
    along = surface.look.scale * (end - start) / (abs(end - start) or 1)
    if stroke == Stroke.MEASURE:
        ticks = [tip + side * along for tip in (start, end) for side in (np.nan, 5j, -5j)]
        corners = np.array([start, end, *ticks])
    else:
        corners = np.array([start, end - 10 * along])
        if surface.viewport.shows(pixels[1], beyond=50):
            head, tips = QPainterPath(), end - along * np.array([0, 14 + 5.5j, 14 - 5.5j])
            head.addPolygon(QPolygonF([QPointF(tip.real, tip.imag) for tip in tips]))
            surface.painter.fillPath(head, pen.color())
    return np.column_stack([corners.real, corners.imag])


class Labeller:
    """Writes small labels for one paint, keeping each clear of the points and the ones before."""

    def __init__(self, surface: Surface, taken: list[QRectF], points: Floats = NO_POINTS) -> None:
        self._surface, self._taken = surface, taken
        # Among a crowd of points there is no clear place to look for.
        self._points = surface.viewport.to_pixels(points if len(points) <= 300 else NO_POINTS)
        self._font = surface.look.font(12)
        self._metrics = QFontMetricsF(self._font)
        self._room = QRectF(2, 2, surface.viewport.width - 4, surface.viewport.height - 4)

    def write_all(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            if isinstance(mark, Label):
                self._beside(mark)
            elif isinstance(mark, Lines) and mark.label:
                self._along(mark)

    def _beside(self, label: Label) -> None:
        surface = self._surface
        pixel, colour = (
            surface.viewport.to_pixels(label.xy),
            pen_for(label.stroke, surface.look).color(),
        )
        if not surface.viewport.shows(pixel):
            return
        if label.dot:
            surface.painter.setPen(QColor(surface.look.theme.paper))
            surface.painter.setBrush(colour)
            surface.painter.drawEllipse(QPointF(*pixel), surface.look.px(5), surface.look.px(5))
        box = self._box(label.text)
        reach = np.array([box.width() / 2 + 8, box.height() / 2 + 5])
        sides = [(1, -1), (1, 1), (-1, -1), (-1, 1), (1, 0), (-1, 0), (0, -2), (0, 2)]
        self._write(pixel + reach * sides, label.text, colour)

    def _along(self, lines: Lines) -> None:
        view = self._surface.viewport
        pixels = view.to_pixels(lines.xy)
        pixels = pixels[view.shows(pixels, beyond=-12)]
        if len(pixels):
            shares = np.array([0.12, 0.88, 0.25, 0.75, 0.05, 0.95, 0.4, 0.6, 0.5])
            colour = pen_for(lines.stroke, self._surface.look, lines.owner).color()
            self._write(pixels[(shares * len(pixels)).astype(int)], lines.label, colour)

    def _box(self, text: str) -> QRectF:
        return QRectF(0, 0, self._metrics.horizontalAdvance(text) + 10, self._metrics.height() + 2)

    def _write(self, centres: Floats, text: str, colour: QColor) -> None:
        text = self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, self._room.width() * 0.7)
        box, room, painter = self._box(text), self._room, self._surface.painter
        for x, y in [*centres.tolist(), centres[0].tolist()]:
            box.moveCenter(QPointF(x, y))
            box.moveLeft(max(room.left(), min(box.left(), room.right() - box.width())))
            box.moveTop(max(room.top(), min(box.top(), room.bottom() - box.height())))
            reach = np.array(box.size().toTuple()) / 2 + self._surface.look.px(6)
            covers = (np.abs(self._points - box.center().toTuple()) < reach).all(axis=1).any()
            if not covers and not any(box.intersects(other) for other in self._taken):
                break
        self._taken.append(box)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(translucent(self._surface.look.theme.paper, 0.85))
        painter.drawRoundedRect(box, 4, 4)
        painter.setFont(self._font)
        painter.setPen(translucent(colour, 1))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
