"""A pyqtgraph plot whose inside is painted in pixels. The panes and every chart build on it."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from playground.engine.viewport import Viewport
from playground.learning.arrays import Floats
from playground.scene.view import View
from playground.ui.canvas.axes import Axis, tick_text
from playground.ui.canvas.surface import Surface
from playground.ui.look import Look


class Graph(pg.PlotWidget):
    """Qt's transforms lose their precision in a deep zoom, so `shown` does the mapping."""

    viewport_changed = Signal()

    def __init__(self, parent: QWidget | None = None, for_screen: bool = True) -> None:
        axes = {side: Axis(side) for side in ("left", "bottom")}
        super().__init__(parent, axisItems=axes, enableMenu=False)
        self.across, self.up = axes["bottom"], axes["left"]
        self.look, self.shown = Look(), Viewport.of(View(), 1, 1)
        self._view = View()
        self._dressed_for: object = None
        self.box: pg.ViewBox = self.getPlotItem().getViewBox()
        self.box.setMouseEnabled(False, False)
        self.box.disableAutoRange()
        self.getPlotItem().hideButtons()
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setAcceptDrops(False)  # the window takes them
        for axis in axes.values() if for_screen else ():
            axis.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self._inside = _Inside(self)
        self.headroom = 0
        """Pixels kept free above the plot, for a heading."""
        self.box.sigResized.connect(self._place)

    def paint_inside(self, surface: Surface) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        self._inside.update()

    def frame_view(self, view: View, titles: tuple[str, str], look: Look, room: float = 0) -> None:
        """`room` is for the left axis's labels, where they are not plain numbers."""
        if (look, titles, room, self.headroom) != self._dressed_for:
            self._dressed_for, self.look = (look, titles, room, self.headroom), look
            self.setBackground(look.theme.paper)
            self.across.dress(look, titles[0])
            self.up.dress(look, titles[1])
            self.across.setHeight(look.px(30) + 8)
            self.getPlotItem().layout.setContentsMargins(
                look.px(4), self.headroom or 10, 10, look.px(3)
            )
        elif view == self._view:
            return
        self._view = view
        self.up.setWidth(round(room or _label_room(view, look)) + look.px(16) + 8)
        self.getPlotItem().layout.activate()
        self._place()

    def pixel_at(self, position: QPointF) -> Floats:
        inside = position - self.box.scenePos()
        return np.array([inside.x(), inside.y()])

    def _place(self) -> None:
        shown = Viewport.of(self._view, self.box.width(), self.box.height())
        if shown != self.shown:
            self._inside.prepareGeometryChange()
            self.shown, self._inside.bounds = shown, QRectF(0, 0, shown.width, shown.height)
            self.box.setRange(None, (shown.left, shown.right), (shown.bottom, shown.top), padding=0)
            self.viewport_changed.emit()


class _Inside(pg.GraphicsObject):
    def __init__(self, graph: Graph) -> None:
        super().__init__()
        self._graph, self.bounds = graph, QRectF()
        self.setParentItem(graph.box)

    def boundingRect(self) -> QRectF:
        return self.bounds

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        graph, ratio = self._graph, widget.devicePixelRatioF() if widget else None
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        graph.paint_inside(Surface(painter, graph.shown, graph.look, ratio))


def _label_room(view: View, look: Look) -> int:
    """From the view, not from the ticks, which would make the plot twitch during a pan."""
    spacing = 10 ** math.floor(math.log10((view.top - view.bottom) / 5))
    reach = max(abs(view.bottom), abs(view.top))
    longest = tick_text(-(reach // spacing // 10 * 10 + 7) * spacing, spacing)
    text = max(QFontMetricsF(look.font(11)).horizontalAdvance(longest), look.px(24))
    return math.ceil(text / 8) * 8
