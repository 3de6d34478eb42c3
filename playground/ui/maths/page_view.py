"""Shows a worked solution, and scrolls it."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from playground.engine.explainers.working import Heading, Working
from playground.ui.context import WindowContext
from playground.ui.maths.boxes import Box, grouped, paint
from playground.ui.maths.page import page

MARGIN, NARROWEST, WIDEST = 0.7, 20, 44
"""In ems. The type shrinks in a dock that would be narrower."""

Bookmark = tuple[str, float]
"""A section's title, and how many ems of it are above the top of the view."""


class PageView(QAbstractScrollArea):
    """Clicking a point's row in a matrix or a table selects the point."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self._context = context
        self.working, self.box = Working([]), Box()
        self.sections: dict[str, float] = {}
        """Where each starts, in ems, by its title."""
        self.bookmark: Bookmark = "", 0
        """What is read stays in place, while the lines above it grow and shrink in a drag."""
        self._is_placing = False
        self.setAccessibleName("The working")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().valueChanged.connect(self._follow_scroll_bar)

    @property
    def em(self) -> float:
        return min(15.5 * self._context.look.scale, max(self.viewport().width(), 1) / NARROWEST)

    def show_working(self, working: Working) -> None:
        self.working = working
        self.box = page(working, min(self.viewport().width() / self.em, WIDEST) - 2 * MARGIN)
        self.sections = {
            line.plain: y
            for line, (_, y, _) in zip(working.lines, self.box.parts, strict=True)
            if isinstance(line, Heading)
        }
        if not self._context.for_screen:  # a figure begins at the section, and grows to hold it
            start = self.sections.get(self.bookmark[0], 0)
            self.box = grouped([(x, y - start, it) for x, y, it in self.box.parts if y >= start])
            self.sections = {}
        self.turn_to(self.bookmark)

    def turn_to(self, bookmark: Bookmark) -> None:
        bar, em, height = self.verticalScrollBar(), self.em, self.viewport().height()
        self.bookmark, self._is_placing = bookmark, True
        title, offset = bookmark
        last_start = max(self.sections.values(), default=0)  # any section can come to the top
        bar.setRange(0, round(max((self.box.height + MARGIN) * em - height, last_start * em)))
        bar.setPageStep(height)
        bar.setSingleStep(round(1.5 * em))
        bar.setValue(round((self.sections[title] + offset) * em) if title in self.sections else 0)
        self._is_placing = False
        self.viewport().update()

    def _follow_scroll_bar(self, pixels: int) -> None:
        if self.sections and not self._is_placing:
            begun = [it for it, start in self.sections.items() if start * self.em <= pixels + 1]
            title = begun[-1] if begun else next(iter(self.sections))
            self.bookmark = title, pixels / self.em - self.sections[title]

    def rows(self) -> Iterator[tuple[int, QRectF]]:
        """Each row in sight that belongs to a point: the point's id, and where the row is."""
        em, area = self.em, self._in_sight()
        for x, y, scale, box in self.box.placed(area):
            if box.point is not None:
                corner = (QPointF(x, y - scale * box.ascent) - area.topLeft()) * em
                size = scale * em * box.width, scale * em * box.height
                yield box.point, QRectF(corner.x(), corner.y(), *size)

    def _in_sight(self) -> QRectF:
        em, viewport = self.em, self.viewport()
        top = self.verticalScrollBar().value() / em - 0.3
        return QRectF(-MARGIN, top, viewport.width() / em, viewport.height() / em)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_working(self.working)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if clicked := [point for point, place in self.rows() if place.contains(event.position())]:
            self._context.editor.select(clicked)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, selection = self._context.look.theme, self._context.editor.selection
        area, box = self._in_sight(), self.box
        if not self._context.for_screen:  # paper cannot scroll, so it has no line cut in two
            whole = [
                (x, y, it)
                for x, y, it in box.parts
                if area.top() <= y - it.ascent and y + it.descent <= area.bottom()
            ]
            box = replace(box, parts=whole or box.parts)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(theme.paper))
            for point, place in self.rows() if len(selection) else ():
                if point in selection:
                    painter.fillRect(place, QColor(theme.chosen))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.ink)
            painter.scale(self.em, self.em)
            painter.translate(-area.topLeft())
            paint(painter, box, area)
