"""Above each of several panes: its method and its errors."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from playground.engine.numbers import percent
from playground.engine.outcome import Outcome
from playground.learning.method import Method
from playground.ui.look import Look


class Heading(pg.GraphicsObject):
    HEIGHT = 40

    def __init__(self, parent: QGraphicsItem) -> None:
        super().__init__()
        self._box, self._look = QRectF(), Look()
        self.title = self.errors = self._colour = ""
        self.setParentItem(parent)

    def describe(
        self, box: QRectF, method: Method, outcome: Outcome | None, active: bool, look: Look
    ) -> None:
        colour = look.theme.accent if active else look.theme.ink
        wanted = box, look, method.caption, _errors(outcome), colour
        if wanted != (self._box, self._look, self.title, self.errors, self._colour):
            self.prepareGeometryChange()
            self._box, self._look, self.title, self.errors, self._colour = wanted
            self.update()

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        look, line = self._look, self._box.adjusted(0, self._look.px(5), 0, 0)
        lines = (self.title, True, self._colour), (self.errors, False, look.theme.muted)
        for text, bold, colour in lines if self._box.height() else ():
            font = look.font(12, bold)
            painter.setFont(font)
            painter.setPen(colour)
            painter.drawText(
                line,
                QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, line.width()),
            )
            line.translate(0, look.px(16))


def _errors(outcome: Outcome | None) -> str:
    if outcome is None or outcome.misclassified is None:
        return ""
    text, wrong = (
        f"Training error {percent(outcome.misclassified.mean())}",
        outcome.test_misclassified,
    )
    return text if wrong is None else f"{text}, test {percent(wrong.mean())}"
