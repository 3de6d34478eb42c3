"""The room above a pane that holds its legend."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QSize

from playground.engine.marks import Key, Mark
from playground.scene.scene import DEFAULT_LAYERS, Scene
from playground.ui.canvas.legend import ROW_HEIGHT, Entry, Legend, row_count
from playground.ui.canvas.symbols import Symbol
from playground.ui.look import Look

ZOOMS = 1.0, 0.93, 0.86, 0.8
"""A legend that is too long for its room shrinks this far, and then loses its last entries."""
_USUAL_TEXTS = "Boundary", "Margin", "Free vector", "Bounded (α = C)", "Misclassified"
_SIDE_MARGIN = 10


class LegendStrip:
    """Its height depends on the scene and not on the fit, so a new fit never rescales the plot."""

    def __init__(self, plot: pg.PlotItem, for_screen: bool) -> None:
        self._plot, self._legend = plot, Legend()
        self._legend.setParentItem(plot)
        if for_screen:
            self._legend.setCacheMode(Legend.CacheMode.DeviceCoordinateCache)
        self._look, self._width, self._rows = Look(), 0, 0
        self._written: object = None

    def reserve(self, scene: Scene, look: Look, pane: QSize) -> int:
        """Returns the height that it needs."""
        self._look, self._width = look, pane.width() - 2 * _SIDE_MARGIN
        if "legend" not in scene.layers or len(scene.methods) > 1:
            self._rows = int("legend" in scene.layers)
        else:
            texts = [*_USUAL_TEXTS, *["One more layer"] * len(scene.layers - DEFAULT_LAYERS)]
            texts += [f"{name} region" for name in scene.class_names] * look.theme.is_hatched
            entries = self._of_points(scene, range(len(scene.class_names)))
            entries += tuple((None, text) for text in texts)
            wanted = row_count(entries, Look(look.theme), self._width / (ZOOMS[2] * look.scale))
            self._rows = min(wanted, max(pane.height() // (4 * look.px(ROW_HEIGHT)), 1))
        return look.px(ROW_HEIGHT * self._rows)

    @property
    def is_shown(self) -> bool:
        return self._rows > 0

    def write(self, scene: Scene, pane: int, marks: Sequence[Mark], notes: Sequence[str]) -> None:
        """`notes` come first. Of several panes, only the first one names the classes."""
        entries: tuple[Entry, ...] = tuple((None, text) for text in notes)
        if pane == 0:
            entries += self._of_points(scene, np.flatnonzero(scene.points.counts).tolist())
        entries += tuple((mark, mark.text) for mark in marks if isinstance(mark, Key))
        box = self._plot.getViewBox().geometry()
        if (state := (entries, self._look, self._width, self._rows, box)) == self._written:
            return
        self._written = state
        self._legend.setVisible(self.is_shown and bool(entries))
        if self._legend.isVisible():
            self._fill(tuple(dict.fromkeys(entries)))
            size = self._legend.geometry().size() * self._legend.scale()
            left = min(box.left(), _SIDE_MARGIN + self._width - size.width())
            self._legend.setPos(round(left), round(box.top() - size.height() - 2))

    def _fill(self, entries: tuple[Entry, ...]) -> None:
        plain, room = Look(self._look.theme), self._width / self._look.scale
        shortened = ((*entries[:count], (None, "…")) for count in range(len(entries) - 1, -1, -1))
        choices = [*((entries, zoom) for zoom in ZOOMS), *((it, ZOOMS[-1]) for it in shortened)]
        kept, zoom = next(
            (kept, zoom)
            for kept, zoom in choices
            if row_count(kept, plain, room / zoom) <= self._rows / zoom
        )
        self._legend.fill(kept, plain, room / zoom)
        self._legend.setScale(zoom * self._look.scale)

    def _of_points(self, scene: Scene, places: Sequence[int]) -> tuple[Entry, ...]:
        plain = Look(self._look.theme)
        entries = [(Symbol(place, 4.5, plain), scene.class_names[place]) for place in places]
        if scene.points.is_test.any():
            entries.append((Symbol(0, 5, plain, hollow=True), "Test point"))
        return tuple(entries)
