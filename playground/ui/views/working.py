"""The calculation behind the fit, as a worked solution."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QCheckBox, QFrame

from playground.engine.explainers.catalogue import working_of
from playground.engine.explainers.working import Working
from playground.engine.outcome import Outcome
from playground.engine.worker import Job
from playground.ui.context import WindowContext
from playground.ui.maths.boxes import Box, paint
from playground.ui.maths.page import page
from playground.ui.panels.widgets import button, column, row
from playground.ui.properties import configured
from playground.ui.views.view import DeeperView

MARGIN, NARROWEST, WIDEST = 0.8, 19, 44
"""In ems. The type shrinks in a dock that would be narrower."""


class Page(QAbstractScrollArea):
    """Clicking a point's row in a matrix or a table selects the point."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self._context = context
        self.working, self.box = Working([]), Box()
        self.setAccessibleName("The working")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    @property
    def em(self) -> float:
        return min(15.5 * self._context.look.scale, max(self.viewport().width(), 1) / NARROWEST)

    def show_working(self, working: Working) -> None:
        self.working, em, viewport = working, self.em, self.viewport()
        self.box = page(working, min(viewport.width() / em, WIDEST) - 2 * MARGIN)
        bar = self.verticalScrollBar()
        bar.setRange(0, round((self.box.height + 2 * MARGIN) * em) - viewport.height())
        bar.setPageStep(viewport.height())
        bar.setSingleStep(round(1.5 * em))
        viewport.update()

    def rows(self) -> Iterator[tuple[int, QRectF]]:
        """Each row in sight that belongs to a point: the point's id, and where the row is."""
        for x, y, scale, box in self.box.placed(self._in_sight()):
            if box.point is not None:
                corner = QPointF(x, y - scale * box.ascent) - self._in_sight().topLeft()
                size = scale * self.em * box.width, scale * self.em * box.height
                yield box.point, QRectF(corner.x() * self.em, corner.y() * self.em, *size)

    def _in_sight(self) -> QRectF:
        em, viewport = self.em, self.viewport()
        top = self.verticalScrollBar().value() / em - MARGIN
        return QRectF(-MARGIN, top, viewport.width() / em, viewport.height() / em)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_working(self.working)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if clicked := [point for point, place in self.rows() if place.contains(event.position())]:
            self._context.editor.select(clicked)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, selection = self._context.look.theme, self._context.editor.selection
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(theme.paper))
            for point, place in self.rows() if len(selection) else ():
                if point in selection:
                    painter.fillRect(place, QColor(theme.chosen))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.ink)
            painter.scale(self.em, self.em)
            painter.translate(-self._in_sight().topLeft())
            paint(painter, self.box, self._in_sight())


class WorkingView(DeeperView):
    interval_ms = 150

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.page = Page(context)
        self.fractions = configured(
            QCheckBox("Fractions"),
            toolTip="Write a number as a fraction where a small one is exact.",
        )
        self.fractions.clicked.connect(self._choose_numbers)
        self._latex = button("Copy LaTeX", lambda: self._copy(Working.as_latex, "LaTeX"))
        self._text = button("Copy Text", self.copy)
        controls = row(self.fractions, None, self._latex, self._text, margin=4)
        self.setLayout(column(self.page, controls, spacing=0))

    def work(self, outcome: Outcome) -> Job:
        fractions = self.editor.scene.choices.get("numbers") != "decimals"
        self.fractions.setChecked(fractions)

        def job() -> Iterator[Working]:
            yield working_of(outcome, fractions)

        return job()

    def present(self, result: Working) -> None:
        self.page.show_working(result)

    def follow_selection(self) -> None:
        self.page.viewport().update()

    def prepare_for_paper(self) -> None:
        super().prepare_for_paper()
        self.fractions.hide()
        self.page.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def copy(self) -> None:
        self._copy(Working.as_text, "text")

    def _copy(self, write: Callable[[Working], str], form: str) -> None:
        QGuiApplication.clipboard().setText(write(self.page.working))
        self.editor.say(f"Copied the working as {form}.")

    def _choose_numbers(self, fractions: bool) -> None:
        choice = {"numbers": "fractions" if fractions else "decimals"}
        self.editor.adjust(choices={**self.editor.scene.choices, **choice})
        self.follow(self.outcome)
