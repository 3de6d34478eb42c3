"""One legend for all the panes of a comparison. A single pane has its own."""

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsWidget, QWidget

from playground.scene.scene import Scene
from playground.ui.canvas.legend import Entries
from playground.ui.canvas.legend_strip import LegendStrip
from playground.ui.canvas.plot import CLOSING_KEYS, Plot
from playground.ui.look import Look

MARGIN = 6


class LegendAbovePanes(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.items = QGraphicsScene(self)
        self.items.addItem(root := QGraphicsWidget())
        self._strip, self._look = LegendStrip(root, is_cached=False), Look()
        self._plots: list[Plot] = []
        self.setAccessibleName("Legend")
        self.hide()

    def follow(self, plot: Plot) -> None:
        self._plots.append(plot)
        plot.legend_changed.connect(self.update)

    def take_room(self, scene: Scene, look: Look, room: QRect) -> QRect:
        """From the top. Returns what is left for the panes."""
        rows = self._strip.reserve(scene, look, room.size(), is_wanted=len(scene.methods) > 1)
        height, self._look = rows + MARGIN if rows else 0, look
        self.setGeometry(room.left(), room.top(), room.width(), height)
        self.setVisible(height > 0)
        return room.adjusted(0, height, 0, 0)

    @property
    def _entries(self) -> Entries:
        entries = (it for plot in self._plots if not plot.isHidden() for it in plot.legend_entries)
        return tuple(sorted(entries, key=lambda entry: entry[0] in CLOSING_KEYS))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._strip.write(self._entries, QPointF(self._look.px(10), self.height()))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._look.theme.paper)
            self.items.render(painter, QRectF(self.rect()), QRectF(self.rect()))
