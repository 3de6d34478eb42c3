"""Rich text in a box that keeps its size, so that nothing around it moves when the text changes."""

from PySide6.QtCore import QSize
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextDocument,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.ui.look import Look

_ZOOMS = [0.93**step for step in range(20)]


def new_document(look: Look, size: int) -> QTextDocument:
    document = QTextDocument()
    document.setDefaultFont(look.font(size))
    document.setDocumentMargin(0)
    return document


def fitting_zoom(document: QTextDocument, room: QSize) -> float:
    """Lay `document` out for the largest zoom, up to 1, at which all of it fits."""
    for zoom in _ZOOMS:
        document.setTextWidth(room.width() / zoom)
        needed = document.size() * zoom
        if needed.height() <= room.height() + 1 and needed.width() <= room.width() + 1:
            break
    return zoom


def paint_document(painter: QPainter, document: QTextDocument, zoom: float, look: Look) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Text, look.theme.ink)
    context.palette = palette
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.scale(zoom, zoom)
    document.documentLayout().draw(painter, context)


class TextBox(QWidget):
    """Text that is too long for it shrinks, and is never cut off."""

    def __init__(self, name: str, centred: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.document, self._look, self._centred = QTextDocument(), Look(), centred

    def show_document(self, document: QTextDocument, look: Look) -> None:
        self.document, self._look = document, look
        self.setAccessibleDescription(document.toPlainText())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        zoom = fitting_zoom(self.document, self.size())
        spare = self.height() - zoom * self.document.size().height()
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.45)
            painter.translate(0, round(spare / 2) * self._centred)
            paint_document(painter, self.document, zoom, self._look)
