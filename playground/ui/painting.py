"""Painting widgets as text, lines and shapes, where `QWidget.render` alone would give pixels."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QWidget

from playground.ui.canvas.graph import Graph


def paint_widget(widget: QWidget, painter: QPainter) -> Iterator[QWidget]:
    """With all that is in it. After each small part it yields the widget that it has reached."""
    painter.save()
    try:
        painter.setClipRect(widget.rect(), Qt.ClipOperation.IntersectClip)
        if isinstance(widget, Graph):
            painter.fillRect(widget.rect(), widget.look.theme.paper)
            yield from (widget for _ in widget.paint_items(painter))
            return
        widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag(0))
        yield widget
        for child in widget.children():
            if isinstance(child, QWidget) and _is_in_sight(child, widget):
                painter.translate(child.pos())
                yield from paint_widget(child, painter)
                painter.translate(-child.pos())
    finally:
        painter.restore()


def _is_in_sight(child: QWidget, parent: QWidget) -> bool:
    """Qt keeps a view that is behind a tab visible, but far outside its parent."""
    return child.isVisible() and not child.isWindow() and child.geometry().intersects(parent.rect())
