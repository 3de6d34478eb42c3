"""The key to a plot or a chart."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPixmap

from playground.engine.marks import Badge, Stroke
from playground.engine.outcome import Outcome
from playground.engine.overlays.catalogue import is_shown
from playground.ui.canvas.cards import paint_card
from playground.ui.canvas.strokes import pen_for
from playground.ui.canvas.surface import Surface
from playground.ui.canvas.symbols import Symbol
from playground.ui.look import Look

Entry = tuple[Symbol | Stroke | None, str]


def entries_for(outcome: Outcome, look: Look, concealed: bool, crowded: bool) -> tuple[Entry, ...]:
    scene, radius = outcome.scene, 4 * look.scale
    entries: list[Entry] = [
        (Symbol(place, radius + 0.5, look), scene.class_names[place])
        for place in np.flatnonzero(scene.points.counts).tolist()
    ]
    if len(scene.points.test):
        entries.append((Symbol(0, radius + 1, look, hollow=True), "Test point"))
    if concealed:
        return tuple(entries)
    if is_shown("margins", outcome):
        whose = f": {outcome.output_title}" if outcome.class_count > 2 else ""
        entries.append((Stroke.MARGIN, f"Margin{whose}"))
    badges = [Badge.FREE, Badge.BOUNDED] if is_shown("support-vectors", outcome) else []
    badges += [Badge.WRONG] if is_shown("errors", outcome) else []
    entries += [(Symbol(badge, radius - 0.5, look), badge.value) for badge in badges]
    if crowded and badges:
        entries.append((None, "Zoom in to see every mark"))
    return tuple(entries)


@dataclass(frozen=True)
class Legend:
    entries: tuple[Entry, ...]
    look: Look
    room: float
    """Entries wrap to stay within this width."""

    @cached_property
    def _places(self) -> list[tuple[QRectF, str]]:
        px, metrics = self.look.px, QFontMetricsF(self.look.font(11))
        x, y, places = px(6), px(3), list[tuple[QRectF, str]]()
        for key, text in self.entries:
            longest = px(260 if isinstance(key, Stroke) else 170)
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, longest)
            width = px(31) + metrics.horizontalAdvance(text)
            if places and x + width > self.room:
                x, y = px(6), y + px(19)
            places.append((QRectF(x, y, width, px(19)), text))
            x += round(width)
        return places

    @cached_property
    def box(self) -> QRectF:
        right = max(place.right() for place, _ in self._places)
        return QRectF(0, 0, right + 2, self._places[-1][0].bottom() + self.look.px(3))

    def paint(self, surface: Surface) -> None:
        painter, px = surface.painter, self.look.px
        paint_card(surface, self.box.adjusted(0.5, 0.5, -0.5, -0.5))
        painter.setFont(self.look.font(11))
        for (key, _), (place, text) in zip(self.entries, self._places, strict=True):
            centre = QPointF(place.left() + px(9), place.center().y())
            if isinstance(key, Symbol):
                key.draw_at(painter, np.array([[centre.x(), centre.y()]]))
            elif key is not None:
                painter.setPen(pen_for(key, self.look))
                painter.drawLine(QLineF(centre - QPointF(px(9), 0), centre + QPointF(px(9), 0)))
            painter.setPen(self.look.theme.ink if key is not None else self.look.theme.muted)
            painter.drawText(place.adjusted(px(22), 0, 9, 0), Qt.AlignmentFlag.AlignVCenter, text)


class LegendPainter:
    """Keeps the last legend as a picture, because text is slow to lay out."""

    def __init__(self) -> None:
        self._kept: tuple[Legend, float | None, QPixmap | None] | None = None

    def paint(self, surface: Surface, legend: Legend, across: float, down: float) -> QRectF:
        """`across` and `down` place it, from 0 for the left or top edge to 1 for the other."""
        if self._kept is None or self._kept[:2] != (legend, surface.ratio):
            size = legend.box.width(), legend.box.height()
            sheet = surface.recorded(*size, legend.paint) if surface.ratio else None
            self._kept = legend, surface.ratio, sheet
        (legend, _, sheet), view, painter = self._kept, surface.viewport, surface.painter
        spare = view.width - 12 - legend.box.width(), view.height - 12 - legend.box.height()
        corner = QPointF(round(6 + across * spare[0]), round(6 + down * spare[1]))
        if sheet:
            painter.drawPixmap(corner, sheet)
        else:
            painter.translate(corner)
            legend.paint(surface)
            painter.translate(-corner)
        return legend.box.translated(corner)
