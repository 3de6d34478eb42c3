"""The rows above a plot, or above several panes, that hold the legend."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QSize
from PySide6.QtWidgets import QGraphicsItem

from playground.engine.marks import Key, Mark
from playground.scene.edits import COMPARING_LAYERS
from playground.scene.scene import DEFAULT_LAYERS, Scene
from playground.ui.canvas.legend import ROW_HEIGHT, Entries, Legend, in_rows
from playground.ui.canvas.symbols import MarkerSymbol
from playground.ui.look import Look

ZOOMS = 1.0, 0.93, 0.87, 0.81
"""A legend that is too long for its room shrinks this far, and then says how much it leaves out."""
_USUAL_TEXTS = "Boundary", "Margin", "Free vector", "Bounded (α = C)", "Misclassified", "Selected"
_SIDE_MARGIN = 10


def entries_of(scene: Scene, marks: Sequence[Mark], look: Look) -> Entries:
    """For the points, and then for the keys among the `marks`."""
    entries = _of_points(scene, np.flatnonzero(scene.points.counts).tolist(), look)
    return entries + tuple((mark, mark.text) for mark in marks if isinstance(mark, Key))


class LegendStrip:
    """Its height depends on the scene and not on the fit, so a new fit never rescales the plot."""

    def __init__(self, parent: QGraphicsItem, is_cached: bool) -> None:
        self._parent, self._is_cached = parent, is_cached
        self._legends: list[Legend] = []
        """One for each row."""
        self._look, self._width, self._rows = Look(), 0, 0
        self._written: object = None

    def reserve(self, scene: Scene, look: Look, room: QSize, is_wanted: bool) -> int:
        """Returns the height that it needs, at the top of the `room`."""
        self._look, self._width = look, room.width() - 2 * _SIDE_MARGIN
        self._rows = 0
        if is_wanted and "legend" in scene.layers:
            extras = len(scene.layers - DEFAULT_LAYERS - COMPARING_LAYERS) + bool(scene.inspected)
            extras += len(scene.methods) // 2  # other methods have other marks
            texts = [*_USUAL_TEXTS, *["A text of the usual length"] * extras]
            texts += [f"{name} region" for name in scene.class_names] * look.theme.is_hatched
            entries = _of_points(scene, range(len(scene.class_names)), look)
            entries += tuple((None, text) for text in texts)
            wanted = len(in_rows(entries, Look(look.theme), self._width / (ZOOMS[1] * look.scale)))
            self._rows = max(min(wanted, room.height() // (4 * look.px(ROW_HEIGHT))), 1)
        return look.px(ROW_HEIGHT * self._rows)

    def write(self, entries: Entries, corner: QPointF) -> None:
        """The rows end just above the `corner`, and start further left if they must."""
        state = entries, corner, self._look, self._width, self._rows
        if state == self._written:
            return
        self._written = state
        rows, scale = self._fitted(tuple(dict.fromkeys(entries)))
        for legend in self._legends[len(rows) :]:
            legend.hide()
        legends = [self._legend(index) for index in range(len(rows))]
        for legend, row in zip(legends, rows, strict=True):
            legend.fill(row, Look(self._look.theme), self._width / (ZOOMS[-1] * self._look.scale))
            legend.setScale(scale)
        widest = scale * max((legend.geometry().width() for legend in legends), default=0)
        left = max(min(corner.x(), _SIDE_MARGIN + self._width - widest), 0)
        top = corner.y() - 2 - scale * ROW_HEIGHT * len(rows)
        for index, legend in enumerate(legends):
            legend.setPos(round(left), round(top + scale * ROW_HEIGHT * index))

    def _legend(self, index: int) -> Legend:
        if index == len(self._legends):
            self._legends.append(Legend())
            self._legends[index].setParentItem(self._parent)
            if self._is_cached:
                self._legends[index].setCacheMode(Legend.CacheMode.DeviceCoordinateCache)
        self._legends[index].show()
        return self._legends[index]

    def _fitted(self, entries: Entries) -> tuple[list[Entries], float]:
        """The rows, and the scale at which they fit."""

        def rows_without(count: int) -> list[Entries]:
            return in_rows(_abridged(entries, count), Look(self._look.theme), self._width / scale)

        for zoom in ZOOMS:
            scale, most = zoom * self._look.scale, int(self._rows / zoom)
            if len(rows := rows_without(0)) <= most:
                return rows, scale
        counts = range(len(entries) - 1)
        count = bisect_left(counts, True, key=lambda it: len(rows_without(it)) <= most)
        return rows_without(count)[:most], scale


def _of_points(scene: Scene, places: Sequence[int], look: Look) -> Entries:
    plain = Look(look.theme)
    entries = [(MarkerSymbol(place, 4.5, plain), scene.class_names[place]) for place in places]
    if scene.points.is_test.any():
        entries.append((MarkerSymbol(0, 5, plain, hollow=True), "Test point"))
    return tuple(entries)


def _abridged(entries: Entries, count: int) -> Entries:
    """Without so many. The later classes go first, because their chips explain them too."""
    if not count:
        return entries
    classes = [it for it in entries if isinstance(it[0], MarkerSymbol) and not it[0].hollow]
    others = [it for it in entries if it not in classes[2:]]
    left_out = [*others, *classes[2:]][-count:]
    return (*(it for it in entries if it not in left_out), (None, f"and {count} more"))
