"""Where a plot is being painted: the screen, which wants speed, or a file, which wants shapes."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap

from playground.engine.viewport import Viewport
from playground.learning.arrays import Floats
from playground.ui.canvas.symbols import Symbol
from playground.ui.look import Look


@dataclass(frozen=True)
class Surface:
    painter: QPainter
    viewport: Viewport
    look: Look
    ratio: float | None
    """Device pixels to a pixel on screen. None for a file."""

    def place(self, symbol: Symbol, pixels: Floats) -> None:
        pixels = pixels[self.viewport.shows(pixels, beyond=symbol.reach)]
        if self.ratio is None:
            symbol.draw_at(self.painter, pixels)
        else:
            symbol.stamp_at(self.painter, pixels, self.ratio)

    def recorded(self, width: float, height: float, paint: Callable[["Surface"], None]) -> QPixmap:
        """What `paint` draws, on a transparent sheet that can be shown again and again."""
        assert self.ratio is not None
        sheet = QPixmap(math.ceil(width * self.ratio), math.ceil(height * self.ratio))
        sheet.setDevicePixelRatio(self.ratio)
        sheet.fill(Qt.GlobalColor.transparent)
        with QPainter(sheet) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint(Surface(painter, self.viewport, self.look, self.ratio))
        return sheet
