"""pyqtgraph's items, set up to work in a plot's own pixels.

The times quoted are for a plot of 1600 by 1000 pixels, where a drag frame takes 8 to 15 ms.
"""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPaintEngine, QPainter, QPen, QTextOption

from playground.engine.polylines import NO_POINTS, dashes
from playground.engine.tint import Pixels
from playground.engine.viewport import Viewport
from playground.learning.arrays import Floats
from playground.ui.canvas.symbols import Style

VERTICES_AT_A_TIME = 100

Spots = list[tuple[Style, Floats]]
"""Each style with its positions, from the bottom to the top."""


class WholePlotItem:
    """Takes the whole plot as its bounds, which saves measuring its data for every frame."""

    _plot_rect, _for_screen = QRectF(), True

    def cover(self, viewport: Viewport, for_screen: bool) -> None:
        if (rect := QRectF(0, 0, viewport.width, viewport.height)) != self._plot_rect:
            self.prepareGeometryChange()  # type: ignore[attr-defined]
            self._plot_rect, self._for_screen = rect, for_screen

    def boundingRect(self) -> QRectF:
        return self._plot_rect

    viewRect = boundingRect

    def pixelVectors(self, direction: Any = None) -> tuple[pg.Point, pg.Point]:
        """Its units are pixels, which pyqtgraph would work out afresh for every paint."""
        return pg.Point(1, 0), pg.Point(0, 1)

    def viewTransformChanged(self) -> None:
        """The bounds stay as they are. pyqtgraph would paint each step of a pan once more."""


class Image(pg.ImageItem):
    def __init__(self) -> None:
        super().__init__(axisOrder="row-major", autoLevels=False)
        self._is_smooth = False
        self._format = QImage.Format.Format_RGB32

    def set_pixels(self, pixels: Pixels, rect: QRectF, smooth: bool, opaque: bool = True) -> None:
        self._is_smooth = smooth
        self._format = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32
        self.setImage(np.ascontiguousarray(pixels)[..., None].view(np.uint8))
        if rect != self.mapRectToParent(self.boundingRect()):
            self.setRect(rect)

    def render(self) -> None:
        """Our bytes are in Qt's own order, which it scales 0.7 ms sooner than pyqtgraph's RGBA."""
        super().render()
        self.qimage = pg.functions.ndarray_to_qimage(self.image, self._format)

    def paint(self, painter: QPainter, *others: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._is_smooth)
        super().paint(painter, *others)


class Curve(WholePlotItem, pg.PlotCurveItem):
    """Qt fills pixels in a time that grows with the square of the lines in one path.

    As one path, a boundary of 2,000 vertices takes 20 ms and 3,000 slack segments take 2 s, or 30 s
    in a large PNG. So separate strokes use pyqtgraph's segment mode. That leaves seams in a curve,
    which is therefore painted here, a part at a time. A draft accepts the seams, and is painted
    nearly four times sooner.
    """

    def __init__(self) -> None:
        super().__init__(antialias=True, fillLevel="enclosed")
        self._is_painted_in_parts = False
        self._given: object = None

    def set_path(
        self, pixels: Floats, pen: QPen | None, fill: QColor | None = None, is_draft: bool = False
    ) -> None:
        if (given := (pixels.tobytes(), pen, fill, is_draft)) == self._given:
            return
        self._given = given
        is_long = fill is None and len(pixels) > VERTICES_AT_A_TIME
        connect, are_separate = "finite", bool(np.isnan(pixels[2::3, 0]).all())
        # Qt's own dashes would make a drag frame a tenth slower.
        if pen and pen.dashPattern() and is_long and self._for_screen:
            pixels = dashes(pixels, pen.widthF() * np.array(pen.dashPattern()), not is_draft)
            pen = QPen(pen.color(), pen.widthF(), c=pen.capStyle())
            connect, are_separate = "pairs", True
        elif pen and is_draft and pen.color().alpha() == 255 and not pen.dashPattern():
            are_separate = True
        self._is_painted_in_parts = is_long and not are_separate
        self.setSegmentedLineMode("on" if are_separate else "off")
        self.setData(*pixels.T, connect=connect, pen=pen, brush=fill)

    def paint(self, painter: QPainter, *others: Any) -> None:
        fills_pixels = painter.paintEngine().type() == QPaintEngine.Type.Raster
        if not (self._is_painted_in_parts and fills_pixels):
            super().paint(painter, *others)
            return
        (x, y), pen = self.getData(), QPen(self.opts["pen"])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for first in range(0, len(x), VERTICES_AT_A_TIME):
            part = slice(first, first + VERTICES_AT_A_TIME + 1)
            path = pg.arrayToQPath(x[part], y[part], connect="finite")
            painter.strokePath(path, pen)
            if pen.dashPattern():
                pen.setDashOffset(pen.dashOffset() + path.length() / pen.widthF())


class Scatter(WholePlotItem, pg.ScatterPlotItem):
    """Copies of cached images on the screen, and exact shapes in an export."""

    _styles_given: object = None

    def set_spots(self, spots: Spots) -> None:
        # pyqtgraph looks up the style of every spot, which takes 3 ms for 2,000. So it is given one
        # spot of each style, and those are repeated.
        styles = [style for style, _ in spots], self.fragmentAtlas.devicePixelRatio()
        if styles != self._styles_given:
            self.setData([{"pos": (0, 0), **style._asdict()} for style, _ in spots])
            self._styles_given, self._one_of_each = styles, self.data
        self.data: np.ndarray = self._one_of_each.repeat([len(pixels) for _, pixels in spots])
        self.data["x"], self.data["y"] = np.concatenate([NO_POINTS, *(it for _, it in spots)]).T
        self.update()

    def paint(self, painter: QPainter, option: Any, widget: Any = None) -> None:
        if not self._for_screen:
            self.setExportMode(True, {"resolutionScale": painter.transform().m11()})
        # Qt names no widget when it paints into a cache, and the screen's resolution comes from it.
        super().paint(painter, option, self.getViewWidget())


class TextCard(pg.TextItem):
    """Plain text, on a card with round corners if it has a fill."""

    def __init__(self) -> None:
        self._written: object = None
        self._padding = 0.0
        super().__init__()
        self.textItem.document().setDefaultTextOption(QTextOption(Qt.AlignmentFlag.AlignCenter))

    def write(
        self, text: str, font: QFont, colour: QColor | str, margin: int = 0, room: float = 1e6
    ) -> QRectF:
        """Wraps at the width `room`. Returns the size of the card."""
        if (text, font, colour, margin, room) != self._written:
            self._written = text, font, colour, margin, room
            self.prepareGeometryChange()
            self._padding = margin + 1 if margin else 0
            self.textItem.document().setDocumentMargin(margin)
            if font != self.textItem.font():
                self.setFont(font)
            self.setText(text, colour)
            self.setTextWidth(room - 2 * self._padding)
            self.setTextWidth(np.ceil(self.textItem.document().idealWidth()))
        return self.boundingRect()

    def place(self, box: QRectF, fill: QColor | None = None, border: str | None = None) -> None:
        self.fill, self.border = pg.mkBrush(fill), pg.mkPen(border, cosmetic=False)
        self.setPos(QPointF(round(box.left()) + self._padding, round(box.top())))
        self.update()

    def boundingRect(self) -> QRectF:
        return super().boundingRect().adjusted(-self._padding, 0, self._padding, 0)

    def paint(self, painter: QPainter, *others: Any) -> None:
        if self._padding:
            paint_card(painter, self.boundingRect(), self.border, self.fill, self._padding + 1)


def paint_card(painter: QPainter, box: QRectF, pen: QPen, brush: Any, radius: float) -> None:
    """pyqtgraph's text and legend have only square corners."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen)
    painter.setBrush(brush)
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
