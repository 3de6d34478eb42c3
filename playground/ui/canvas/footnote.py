"""Below a plot: the notes that would have covered a point wherever they went inside it."""

import math
from collections.abc import Sequence

from playground.ui.canvas.axes import Axis
from playground.ui.canvas.items import TextCard
from playground.ui.canvas.labels import elided
from playground.ui.look import Look

GAP = 8


class Footnote:
    """It is at the right end of the line that has the axis title, which moves aside for it."""

    def __init__(self, axis: Axis) -> None:
        self._axis, self._card = axis, TextCard()
        self._card.setParentItem(axis.parentItem())
        self._card.hide()
        self._written: object = None

    def write(self, notes: Sequence[str], look: Look) -> None:
        line, title_width = self._axis.geometry(), self._axis.title_width
        if (state := (notes, look, line, title_width)) == self._written:
            return
        self._written, font = state, look.font(11)
        self._card.setVisible(bool(notes))
        room = max(line.right() - title_width - 2 * GAP, 0.6 * line.right())
        box = self._card.write(elided("  ·  ".join(notes), font, room), font, look.theme.ink)
        box.moveBottomRight(line.bottomRight())
        self._card.place(box)
        self._axis.end_title_by(box.left() - GAP if notes else math.inf)
