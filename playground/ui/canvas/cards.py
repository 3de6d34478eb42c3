"""Short texts that float over the plot."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPen

from playground.ui.canvas.surface import Surface
from playground.ui.look import translucent


def paint_card(surface: Surface, box: QRectF, border: str | None = None) -> None:
    theme, corner = surface.look.theme, surface.look.px(6)
    surface.painter.setPen(QPen(QColor(border or theme.border), 1))
    surface.painter.setBrush(translucent(theme.paper, 0.9))
    surface.painter.drawRoundedRect(box, corner, corner)


def paint_text_card(
    surface: Surface,
    text: str,
    top: float,
    side: float,
    size: float = 12,
    colour: str | None = None,
) -> QRectF:
    """`side` is 0 for the left edge, ½ for the middle and 1 for the right. The text is plain."""
    look, painter, room = surface.look, surface.painter, surface.viewport.width - 16
    font, flags = look.font(size), Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignCenter
    across, down = look.px(0.7 * size), look.px(0.3 * size)
    limit = QRectF(0, 0, min(room - 2 * across, look.px(48 * size)), 0)
    words = QFontMetricsF(font).boundingRect(limit, flags, text).adjusted(-1, 0, 1, 0)
    box = QRectF(words.adjusted(-across, -down, across, down).toAlignedRect())
    box.moveTopLeft(QPointF(round(8 + side * (room - box.width())) + 0.5, round(top) + 0.5))
    words.moveCenter(box.center())
    paint_card(surface, box, colour)
    painter.setFont(font)
    painter.setPen(colour or look.theme.ink)
    painter.drawText(words, flags, text)
    return box
