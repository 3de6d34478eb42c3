"""The words inside a plot: cards along its edges, and labels beside what they name."""

from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

from playground.engine.marks import Label, Lines, Mark, Note
from playground.engine.polylines import NO_POINTS
from playground.learning.arrays import Floats
from playground.ui.canvas.item_stack import ItemStack
from playground.ui.canvas.items import TextCard
from playground.ui.canvas.strokes import pen_for
from playground.ui.canvas.symbols import disc
from playground.ui.look import translucent

MOST_POINTS_TO_AVOID = 300
"""Among more there is no clear place to look for."""


class Labeller:
    """For one redraw. Keeps each label clear of the points, and of the words before it."""

    def __init__(
        self, stack: ItemStack, point_pixels: Floats = NO_POINTS, has_overflow: bool = False
    ) -> None:
        """With `has_overflow`, the caller has another place for cards that find no room."""
        self._stack, self._look, self._viewport = stack, stack.look, stack.viewport
        self._points = point_pixels if len(point_pixels) <= MOST_POINTS_TO_AVOID else NO_POINTS
        self._all_points, self._has_overflow = point_pixels, has_overflow
        self.taken: list[QRectF] = []
        self.overflow: list[str] = []
        """The texts of cards that would have covered a point wherever they went."""

    def add_card(self, text: str, side: float, size: float = 12, colour: str | None = None) -> None:
        """`side` is where it would rather be: 0 for the left, ½ for the middle, 1 for the right."""
        look, theme, room = self._look, self._look.theme, self._viewport.width - 16
        item, widest = self._stack.add(TextCard), min(room, look.px(50 * size))
        box = item.write(text, look.font(size), colour or theme.ink, look.px(0.36 * size), widest)
        places = [it for it in self._card_places(box, side) if not self._is_taken(it)]
        clear = next((it for it in places if not self._covers_a_point(it)), None)
        if clear is None and self._has_overflow:
            self._stack.take_back(item)
            self.overflow.append(text)
        else:
            place = clear or (places[0] if places else box)
            item.place(place, translucent(theme.paper, 0.9), colour or theme.border)
            self.taken.append(place)

    def _card_places(self, box: QRectF, side: float) -> Iterator[QRectF]:
        """Along the top, then along the bottom, and then further in. All are in sight."""
        spare = self._viewport.width - 16 - box.width(), self._viewport.height - 16 - box.height()
        depths = (box.height() + 4) * np.arange(3)
        for depth in depths[depths <= spare[1]]:
            for top in (depth, spare[1] - depth):
                for across in dict.fromkeys((side, 1, 0, 0.5)):
                    yield QRectF(QPointF(8 + across * spare[0], 8 + top), box.size())

    def _is_taken(self, box: QRectF) -> bool:
        return any(box.intersects(other) for other in self.taken)

    def _covers_a_point(self, box: QRectF) -> bool:
        reach = self._look.px(9)
        box = box.adjusted(-reach, -reach, reach, reach)
        # In a crowd, a few of the points already give the answer.
        return any(
            ((box.left() < x) & (x < box.right()) & (box.top() < y) & (y < box.bottom())).any()
            for x, y in (self._all_points[::100].T, self._all_points.T)
        )

    def add_words(self, marks: Sequence[Mark]) -> None:
        for note in (mark for mark in marks if isinstance(mark, Note)):
            self.add_card(note.text, side=1)
        for mark in marks:
            if isinstance(mark, Label):
                self._add_beside(mark)
            elif isinstance(mark, Lines) and mark.label:
                self._add_along(mark)

    def _add_beside(self, label: Label) -> None:
        look, pixel = self._look, self._viewport.to_pixels(label.xy)
        if not self._viewport.shows(pixel):
            return
        colour = pen_for(label.stroke, look).color().name()
        if label.dot:
            self._stack.add_spots([(disc(look.px(5), look.theme.paper, 1, colour), pixel[None])])
        if not label.text:
            return
        item, box = self._written(label.text, colour)
        reach = np.array([box.width() / 2 + 8, box.height() / 2 + 5])
        sides = [(1, -1), (1, 1), (-1, -1), (-1, 1), (1, 0), (-1, 0), (0, -2), (0, 2)]
        self._place(item, box, pixel + reach * sides)

    def _add_along(self, lines: Lines) -> None:
        pixels = self._viewport.to_pixels(lines.xy)
        pixels = pixels[self._viewport.shows(pixels, beyond=-12)]
        if len(pixels):
            shares = np.array([0.12, 0.88, 0.25, 0.75, 0.05, 0.95, 0.4, 0.6, 0.5])
            colour = pen_for(lines.stroke, self._look, lines.owner).color().name()
            item, box = self._written(lines.label, colour)
            self._place(item, box, pixels[(shares * len(pixels)).astype(int)])

    def _written(self, text: str, colour: str) -> tuple[TextCard, QRectF]:
        item, font = self._stack.add(TextCard), self._look.font(12)
        return item, item.write(elided(text, font, 0.7 * self._viewport.width), font, colour, 2)

    def _place(self, item: TextCard, box: QRectF, centres: Floats) -> None:
        """At the first of `centres` that is clear, or else at the very first."""
        half = np.array(box.size().toTuple()) / 2
        farthest = np.array([self._viewport.width, self._viewport.height]) - half - 2
        for centre in np.maximum(np.minimum([*centres, centres[0]], farthest), half + 2):
            box.moveCenter(QPointF(*centre))
            covers = (np.abs(self._points - centre) < half + self._look.px(6)).all(axis=1).any()
            if not covers and not self._is_taken(box):
                break
        item.place(box, translucent(self._look.theme.paper, 0.85))
        self.taken.append(box)


def elided(text: str, font: QFont, width: float) -> str:
    return QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width)
