"""Painting widgets as text, lines and shapes, where `QWidget.render` alone would give pixels."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter, QPicture, QRegion
from PySide6.QtWidgets import QWidget

from playground.ui.canvas.graph import Graph


def paint_widget(widget: QWidget, painter: QPainter) -> Iterator[tuple[QWidget, float]]:
    """With all that is in it. It yields often: the widget reached, and how much of that is done."""
    painter.save()
    try:
        painter.setClipRect(widget.rect(), Qt.ClipOperation.IntersectClip)
        if isinstance(widget, Graph):
            yield from ((widget, share) for share in widget.paint_items(painter))
            return
        # Qt would give a PDF a picture of the widget, but not of a recording of it.
        with QPainter(recording := QPicture()) as recorder:
            widget.render(recorder, QPoint(), QRegion(), QWidget.RenderFlag(0))
        painter.drawPicture(0, 0, recording)
        yield widget, 0.0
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
