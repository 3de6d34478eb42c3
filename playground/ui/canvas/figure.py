"""Paints a pane's picture, for the screen and for every export."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPen

from playground.engine.marks import Area, Badge, Badges, Lines, Mark, Note
from playground.engine.picture import Picture
from playground.learning.arrays import Ints
from playground.scene.scene import Scene
from playground.ui.canvas.cards import paint_text_card
from playground.ui.canvas.legend import Legend, LegendPainter, entries_for
from playground.ui.canvas.markers import Markers
from playground.ui.canvas.strokes import Labeller, paint_area, paint_lines
from playground.ui.canvas.surface import Surface
from playground.ui.look import translucent

MOST_POINTS_OVER_LINES = 500
"""More would bury the boundary, so it goes on top of them."""


class Figure:
    """The points come from the scene, which may be ahead of the picture."""

    def __init__(self) -> None:
        self.scene, self.pane = Scene(), 0
        self.picture: Picture | None = None
        self.selection: Ints = np.empty(0, np.intp)
        self.is_stale = self.is_concealed = False
        self.hint = ""
        self.extra_marks: list[Mark] = []
        self.markers = Markers()
        self._legend = LegendPainter()

    def paint(self, surface: Surface) -> None:
        painter, scene = surface.painter, self.scene
        picture = None if self.is_concealed else self.picture
        marks = [*picture.marks, *self.extra_marks] if picture else []

        painter.setOpacity(0.35 if self.is_stale else 1.0)
        if picture and picture.tint is not None:
            _paint_tint(surface, picture)
        for area in (mark for mark in marks if isinstance(mark, Area)):
            paint_area(surface, area)
        _paint_axes_through_origin(surface)
        painter.setOpacity(1.0)
        is_dense = len(scene.points) > MOST_POINTS_OVER_LINES
        for paint in (self._paint_lines, self._paint_points)[:: -1 if is_dense else 1]:
            paint(surface, marks)

        labeller = Labeller(
            surface,
            [*self._paint_legend(surface), *self._paint_cards(surface, marks)],
            scene.points.xy,
        )
        labeller.write_all(marks)

    def _paint_lines(self, surface: Surface, marks: list[Mark]) -> None:
        is_unfinished = self.picture and self.picture.outcome.is_unfinished
        surface.painter.setOpacity(0.35 if self.is_stale else 0.5 if is_unfinished else 1.0)
        for lines in (mark for mark in marks if isinstance(mark, Lines)):
            paint_lines(surface, lines)
        surface.painter.setOpacity(1.0)

    def _paint_points(self, surface: Surface, marks: list[Mark]) -> None:
        points = self.scene.points
        self.markers.paint(surface, points, visible="points" in self.scene.layers)
        badges = [mark for mark in marks if isinstance(mark, Badges) and not self.is_stale]
        for group in [*badges, Badges(self.selection, Badge.SELECTED)]:
            self.markers.paint_badges(surface, points, group)

    def _paint_legend(self, surface: Surface) -> list[QRectF]:
        view = surface.viewport
        if self.picture is None or "legend" not in self.scene.layers:
            return []
        entries = entries_for(
            self.picture.outcome, surface.look, self.is_concealed, self.markers.is_crowded
        )
        if len(self.scene.methods) > 1:  # side by side, small panes have no room for a full key
            classes = tuple(it for it in entries if isinstance(getattr(it[0], "kind", None), int))
            is_roomy = view.width > surface.look.px(480)
            entries = classes * (self.pane == 0) + entries[len(classes) :] * is_roomy
        if not entries:
            return []
        legend = Legend(entries, surface.look, view.width - 20)
        return [self._legend.paint(surface, legend, across=0, down=1)]

    def _paint_cards(self, surface: Surface, marks: list[Mark]) -> list[QRectF]:
        theme = surface.look.theme
        picture = None if self.is_concealed else self.picture
        cards: list[tuple[str, float, float, str | None]] = []
        if self.is_stale or (picture and (picture.outcome.is_unfinished or picture.is_rough)):
            fitting = picture and picture.outcome.is_unfinished and not self.is_stale
            progress = picture.verdict.text if picture and fitting else "Working…"
            cards.append((progress, 1, 12, theme.muted))
        elif picture and picture.verdict.urgent:
            cards.append((picture.verdict.text, 0.5, 12 if picture.outcome.has_model else 14, None))
        elif self.hint:
            cards.append((self.hint, 0.5, 13, None))
        cards += [(mark.text, 1, 12, None) for mark in marks if isinstance(mark, Note)]
        boxes: list[QRectF] = []
        for text, side, size, colour in cards:
            top = boxes[-1].bottom() + 4 if boxes else 8
            boxes.append(paint_text_card(surface, text, top, side, size, colour))
        return boxes


def _paint_tint(surface: Surface, picture: Picture) -> None:
    """Placed by plot units, so that it keeps up with a pan before its successor arrives."""
    assert picture.tint is not None
    made_for, (rows, columns) = picture.viewport, picture.tint.shape
    corners = [(made_for.left, made_for.top), (made_for.right, made_for.bottom)]
    first, last = surface.viewport.to_pixels(corners)
    half_cell = (last - first) / (columns - 1, rows - 1) / 2
    if np.abs([first, last]).max() > 30_000:
        return
    image = QImage(picture.tint.data, columns, rows, QImage.Format.Format_RGB32)
    target = QRectF(QPointF(*(first - half_cell)), QPointF(*(last + half_cell)))
    painter = surface.painter
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, bool(half_cell[0] > 0.6))
    painter.drawImage(target, image)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _paint_axes_through_origin(surface: Surface) -> None:
    view, painter = surface.viewport, surface.painter
    x, y = np.floor(view.to_pixels((0, 0))) + 0.5
    painter.setPen(QPen(translucent(surface.look.theme.ink, 0.09), 1))
    if 0 < x < view.width:
        painter.drawLine(QLineF(x, 0, x, view.height))
    if 0 < y < view.height:
        painter.drawLine(QLineF(0, y, view.width, y))
