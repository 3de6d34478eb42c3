"""Axes that stay readable at any offset, zoom and length."""

import html
import math
from collections.abc import Iterator
from itertools import count, pairwise
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from playground.engine.charts.drawing import Ticks
from playground.engine.numbers import number
from playground.ui.look import Look

OVERHANG = 10
"""How far a label may reach past the end of its axis, in pixels."""
SMALLEST_TYPE = 8


class Axis(pg.AxisItem):
    """pyqtgraph spaces ticks without measuring their labels, so they are chosen here."""

    def __init__(self, orientation: str) -> None:
        self._look, self._title, self._hint = Look(), "", ""
        self._written: object = None
        self.title_width, self._title_end = 0.0, math.inf
        self._given: Ticks = ()
        self._are_names = self._are_turned = False
        self._texts: dict[float, str] = {}
        super().__init__(orientation, maxTickLength=4)
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTextLevel=0, tickAlpha=255, hideOverlappingLabels=OVERHANG)

    def apply_style(self, look: Look, title: str) -> None:
        self._look, self._title = look, title[:80]
        self.title_width = QFontMetricsF(look.font(12)).horizontalAdvance(self._title)
        self.setPen(look.theme.border, cosmetic=False)  # SVG viewers drop cosmetic lines
        self.setTickPen(look.theme.muted, cosmetic=False)
        self.setTextPen(look.theme.muted)
        self.setTickFont(look.font(11))
        self.resizeEvent()

    def show_hint(self, hint: str) -> None:
        """After the title, if there is room."""
        if hint != self._hint:
            self._hint = hint
            self.resizeEvent()

    def end_title_by(self, x: float) -> None:
        """To leave room on its right. `x` counts from the widget's left edge."""
        if x != self._title_end:
            self._title_end = x
            self.resizeEvent()

    def use_ticks(self, ticks: Ticks, are_names: bool = False, turned: bool = False) -> None:
        """In place of plain numbers. Names get smaller type before any is left out."""
        if (ticks, are_names, turned) != (self._given, self._are_names, self._are_turned):
            self._given, self._are_names, self._are_turned = ticks, are_names, turned
            self.picture = None
            self.update()

    def resizeEvent(self, event: Any = None) -> None:
        text, font = self._fitting_title()
        if (text, font, self._look) != self._written:
            self._written = text, font, self._look
            style = {"color": self._look.theme.muted, "font-size": f"{font.pixelSize()}px"}
            self.setLabel(html.escape(text) or None, **style)
        super().resizeEvent(event)  # which centres the title
        furthest = self._title_end - self.x() - self.label.boundingRect().width()
        self.label.setX(min(self.label.x(), furthest))

    def _fitting_title(self) -> tuple[str, QFont]:
        room, look = min(self._length + 2 * OVERHANG, self._title_end - 6), self._look
        hinted = [(f"{self._title} ({self._hint})", 12)] if self._hint else []
        for text, size in [*hinted, (self._title, 12), (self._title, 11), (self._title, 10)]:
            if QFontMetricsF(font := look.font(size)).horizontalAdvance(text) <= room:
                return text, font
        return QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room), font

    @property
    def _length(self) -> float:
        return self.size().width() if self.orientation == "bottom" else self.size().height()

    # The ticks

    def fitting_ticks(self) -> Ticks:
        """The closest that do not crowd one another, and at least two."""
        low, high = self.range
        if not (high > low and self._length > 0):
            return ()
        ticks = self._inside(self._given)
        if self._are_names:
            return self._fitting_names(ticks)
        self.style["tickFont"] = self._look.font(11)
        is_across = self.orientation == "bottom"
        if self._given:
            choices: Iterator[Ticks] = (ticks[::stride] for stride in count(1))
        else:
            # Longer axes have more ticks, but farther apart.
            apart = min(3.2 * math.sqrt(self._length), self._length / 3)
            choices = map(self._inside, _round_ticks(low, high, apart / self._length))
        closer: Ticks = ()
        for choice in choices:
            if len(choice) < 2:
                break
            if self._are_apart(closer := choice, self._look.px(9 if is_across else 2)):
                return choice
        if not (closer or self._given):
            closer = self._inside(next(_round_ticks(low, high, share=0.1)))
        ends = closer[:: max(len(closer) - 1, 1)]
        return ends if ends and self._are_apart(ends, 0) else choice or ends[:1]

    def _fitting_names(self, ticks: Ticks) -> Ticks:
        for size in range(11, SMALLEST_TYPE - 1, -1):
            self.style["tickFont"] = self._look.font(size)
            if self._are_apart(ticks, 0):
                break
        kept: Ticks = ()
        for tick in ticks:
            kept += (tick,) * self._are_apart((*kept[-1:], tick), 0)
        return kept

    def _inside(self, ticks: Ticks) -> Ticks:
        low, high = self.range
        return tuple(
            (value, text)
            for value, text in ticks
            if low <= value <= high
            and self._reach(text) - OVERHANG
            <= min(self._pixel(value), self._length - self._pixel(value))
        )

    def _are_apart(self, ticks: Ticks, gap: float) -> bool:
        return all(
            abs(self._pixel(second) - self._pixel(first))
            >= self._reach(first_text) + self._reach(second_text) + gap
            for (first, first_text), (second, second_text) in pairwise(ticks)
        )

    def _pixel(self, value: float) -> float:
        low, high = self.range
        return (value - low) / (high - low) * self._length

    def _reach(self, text: str) -> float:
        """Half of the label's extent along the axis."""
        metrics = QFontMetricsF(self.style["tickFont"] or self._look.font(11))
        is_along = self.orientation == "bottom" and not self._are_turned
        return (metrics.horizontalAdvance(text) + 1 if is_along else metrics.ascent()) / 2

    # What pyqtgraph asks

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[None, list[float]]]:
        self._texts = dict(self.fitting_ticks())
        return [(None, list(self._texts))]

    def tickStrings(self, values: list[float], scale: float, spacing: None) -> list[str]:
        return [] if self._are_turned else [self._texts[value] for value in values]

    def drawPicture(self, painter: QPainter, line: Any, ticks: Any, texts: Any) -> None:
        # Rounding error would put a tick at the very end of the axis on either of two pixels.
        ticks = [
            (pen, *(pg.Point(round(it.x(), 6), round(it.y(), 6)) for it in ends))
            for pen, *ends in ticks
        ]
        super().drawPicture(painter, line, ticks, texts)
        if self._are_turned:
            painter.rotate(-90)
            length = self.size().height()
            for value, text in self._texts.items():
                box = QRectF(-length - 7, self._pixel(value) - 50, length, 100)
                flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(box, flags, text)


def _round_ticks(low: float, high: float, share: float) -> Iterator[Ticks]:
    """At multiples of 1, 2, 5, 10, …, from the spacing nearest to that share of the range."""
    wanted = share * (high - low)
    for power in count(math.floor(math.log10(wanted)) - 1):
        for factor, following in ((1, 2), (2, 5), (5, 10)):
            spacing = factor * 10.0**power
            if math.sqrt(factor * following) * 10.0**power >= wanted:
                steps = range(math.ceil(low / spacing), math.floor(high / spacing) + 1)
                yield tuple((n * spacing, tick_text(n * spacing, spacing)) for n in steps)


def tick_text(value: float, spacing: float) -> str:
    """With enough digits to differ from the next tick."""
    if abs(value) < spacing / 20:
        return "0"
    digits = math.floor(math.log10(abs(value))) - math.floor(math.log10(spacing)) + 2
    return number(value, min(max(digits, 2), 16))
