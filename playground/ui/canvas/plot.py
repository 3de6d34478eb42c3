"""A pane as it looks. `Canvas` adds the mouse to it, and exports use it bare."""

import math

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtWidgets import QWidget

from playground.scene.scene import Scene
from playground.ui.canvas.figure import Figure
from playground.ui.canvas.graph import Graph
from playground.ui.canvas.heading import Heading
from playground.ui.canvas.surface import Surface
from playground.ui.look import Look


class Plot(Graph):
    def __init__(self, parent: QWidget | None = None, for_screen: bool = True) -> None:
        super().__init__(parent, for_screen)
        self.figure, self._for_screen = Figure(), for_screen
        self.heading = Heading(self.getPlotItem())

    def show_scene(self, scene: Scene, pane: int, look: Look) -> None:
        self.figure.scene, self.figure.pane = scene, pane
        self.headroom = look.px(Heading.HEIGHT) if len(scene.methods) > 1 else 0
        self.frame_view(scene.view, scene.axis_titles, look)

    def redraw(self) -> None:
        super().redraw()
        figure = self.figure
        if figure.pane < len(figure.scene.methods):
            box = QRectF(self.box.x(), 0, self.box.width(), self.headroom)
            known = figure.picture and not (figure.is_stale or figure.is_concealed)
            outcome = figure.picture.outcome if figure.picture and known else None
            active = self._for_screen and figure.pane == figure.scene.active_pane
            self.heading.describe(
                box, figure.scene.methods[figure.pane], outcome, active, self.look
            )

    def paint_inside(self, surface: Surface) -> None:
        self.figure.paint(surface)


def pane_rectangles(count: int, size: QSize) -> list[QRect]:
    """In whichever grid gives each pane the most room for a 4 by 3 view."""
    shapes = [(math.ceil(count / columns), columns) for columns in range(1, count + 1)]
    cells = {columns: (size.width() // columns, size.height() // rows) for rows, columns in shapes}
    columns = max(cells, key=lambda it: min(cells[it][0] / 4, cells[it][1] / 3))
    width, height = cells[columns]
    return [QRect(n % columns * width, n // columns * height, width, height) for n in range(count)]
