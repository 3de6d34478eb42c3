"""The key to a plot or a chart."""

import html
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from playground.engine.marks import Badge, Key, Stroke
from playground.engine.outcome import Outcome
from playground.engine.overlays.catalogue import is_shown
from playground.ui.canvas.items import paint_card
from playground.ui.canvas.labels import elided
from playground.ui.canvas.stack import ItemStack
from playground.ui.canvas.strokes import pen_for
from playground.ui.canvas.symbols import Symbol
from playground.ui.look import Look, Theme, translucent

Entry = tuple[Symbol | Stroke | None, str]
"""A symbol is given at scale 1, because the legend is scaled as a whole."""
ENTRY_PADDING = 33
"""An entry's width, without its text."""


def entries_for(
    outcome: Outcome, theme: Theme, concealed: bool, crowded: bool
) -> tuple[Entry, ...]:
    scene, look = outcome.scene, Look(theme)
    entries: list[Entry] = [
        (Symbol(place, 4.5, look), scene.class_names[place])
        for place in np.flatnonzero(scene.points.counts).tolist()
    ]
    if len(scene.points.test):
        entries.append((Symbol(0, 5, look, hollow=True), "Test point"))
    if concealed:
        return tuple(entries)
    if is_shown("margins", outcome):
        whose = f": {outcome.output_title}" if outcome.class_count > 2 else ""
        entries.append((Stroke.MARGIN, f"Margin{whose}"))
    badges = [Badge.FREE, Badge.BOUNDED] if is_shown("support-vectors", outcome) else []
    badges += [Badge.WRONG] if is_shown("errors", outcome) else []
    bound = "= weight × C" if outcome.fit.sample.is_weighted else "= C"
    entries += [(Symbol(badge, 3.5, look), badge.value.replace("= C", bound)) for badge in badges]
    if crowded and badges:
        entries.append((None, "Zoom in to see every mark"))
    return tuple(entries)


def entry_of(key: Key, theme: Theme) -> Entry:
    sample = key.sample
    return Symbol(sample, 3.5, Look(theme)) if isinstance(sample, Badge) else sample, key.text


def add_legend(stack: ItemStack, entries: tuple[Entry, ...], across: float, down: float) -> QRectF:
    """`across` and `down` place it, from 0 for the left or top edge to 1 for the other."""
    legend, view, scale = stack.add(Legend, cached=True), stack.viewport, stack.look.scale
    legend.fill(entries, Look(stack.look.theme), (view.width - 12) / scale)
    legend.setScale(scale)
    size = legend.geometry().size() * scale
    spare = view.width - 12 - size.width(), view.height - 12 - size.height()
    legend.setPos(round(6 + across * spare[0]), round(6 + down * spare[1]))
    return QRectF(legend.pos(), size)


class Legend(pg.LegendItem):
    def __init__(self) -> None:
        super().__init__(horSpacing=0, labelTextSize="11px")
        self.setFlag(self.GraphicsItemFlag.ItemIgnoresTransformations, False)  # exports scale it
        self.layout.setContentsMargins(5, 2, 4, 2)
        self._filled_with: object = None

    def fill(self, entries: tuple[Entry, ...], look: Look, room: float) -> None:
        """In as many columns as fit the width `room`."""
        if (entries, look, room) == self._filled_with:
            return
        self._filled_with, theme, font = (entries, look, room), look.theme, look.font(11)
        texts = [
            elided(text, font, 260 if isinstance(key, Stroke) else 170) for key, text in entries
        ]
        widths = [ENTRY_PADDING + QFontMetricsF(font).horizontalAdvance(text) for text in texts]
        self.clear()
        self.setColumnCount(_column_count(widths, room - 6))
        self.setPen(theme.border, cosmetic=False)
        self.setBrush(translucent(theme.paper, 0.9))
        for (key, _), text in zip(entries, texts, strict=True):
            self.opts["labelTextColor"] = theme.muted if key is None else theme.ink
            self.addItem(_sample(key, look), html.escape(text))
        for column in range(1, self.layout.columnCount(), 2):
            self.layout.setColumnSpacing(column, 5)
        self.layout.activate()
        self.resize(self.layout.preferredSize())

        for sample, label in self.items:
            label.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
            for item in (sample, label.item):
                item.setCacheMode(self.cacheMode())

    def paint(self, painter: QPainter, *others: Any) -> None:
        paint_card(painter, self.boundingRect(), self.pen(), self.brush(), 6)


def _sample(key: Symbol | Stroke | None, look: Look) -> pg.GraphicsObject:
    if isinstance(key, Symbol):
        return pg.ScatterPlotItem(antialias=True, **key.style._asdict())
    return pg.PlotCurveItem(antialias=True, pen=pen_for(key, look) if key else None)


def _column_count(widths: list[float], room: float) -> int:
    for count in range(len(widths), 1, -1):
        if sum(max(widths[column::count]) for column in range(count)) <= room:
            return count
    return 1
