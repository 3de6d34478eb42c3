"""A worked solution that is too long for its place in a handout runs on in columns."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from playground.engine.explainers.working import Heading, Statement, Working
from playground.ui.files.offscreen_figure import OffscreenFigure
from playground.ui.maths.boxes import Box, paint, stacked
from playground.ui.maths.page import page

TYPE_SIZE = 13
LINE_GAP, COLUMN_GAP = 0.55, 2.5
"""In ems, as every length of a box is."""


@dataclass(frozen=True)
class WorkingExcerpt:
    """A working from one of its lines to its end."""

    working: Working
    first: int

    @classmethod
    def from_section(cls, working: Working, title: str) -> "WorkingExcerpt":
        titles = [it.plain if isinstance(it, Heading) else None for it in working.lines]
        return cls(working, titles.index(title) if title in titles else 0)


def add_working(
    figure: OffscreenFigure, excerpt: WorkingExcerpt, room: QRect, columns: int
) -> WorkingExcerpt | None:
    """As many whole lines as there is room for. Returns the rest."""
    em, working, first = figure.look.px(TYPE_SIZE), excerpt.working, excerpt.first
    pitch, height = (room.width() / em + COLUMN_GAP) / columns, room.height() / em
    lines = [box for _, _, box in page(working, pitch - COLUMN_GAP).parts]
    for place in range(columns):
        stop = first + 1
        while stop < len(lines) and stacked(lines[first : stop + 1], LINE_GAP).height <= height:
            stop += 1
        while first + 1 < stop < len(lines) and not isinstance(working.lines[stop - 1], Statement):
            stop -= 1  # a heading or a sentence stays with the formula that it leads to
        if columns == 1 and stop < len(lines) and isinstance(working.lines[stop - 1], Heading):
            return excerpt  # beside a plot, there may be no room for anything below it
        box = stacked(lines[first:stop], LINE_GAP)
        column = WorkingColumn(box, min(em, room.height() / box.height), figure.look.theme.ink)
        figure.add(column, room.adjusted(round(place * pitch * em), 0, 0, 0))
        if (first := stop) == len(lines):
            return None
    return WorkingExcerpt(working, first)


class WorkingColumn(QWidget):
    def __init__(self, box: Box, em: float, colour: str) -> None:
        super().__init__()
        self.box, self.em, self._colour = box, em, colour

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self._colour)
            painter.scale(self.em, self.em)
            paint(painter, self.box, QRectF(0, 0, self.box.width, self.box.height))
