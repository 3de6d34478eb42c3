"""A deeper view as part of an offscreen figure. Any view will do, just as it is."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QRect, QSize, Qt
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from playground.engine.outcome import Outcome
from playground.engine.worker import Job
from playground.learning.work import Work
from playground.scene.points import SceneError
from playground.ui.canvas.graph import Graph
from playground.ui.context import WindowContext
from playground.ui.document import Document
from playground.ui.files.export_task import ExportSteps
from playground.ui.files.offscreen_figure import OffscreenFigure
from playground.ui.views.catalogue import VIEWS
from playground.ui.views.deeper_view import DeeperView
from playground.ui.widgets import column, label

ZOOMS = (1.0, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52, 0.44)
LEAST_ZOOM_FOR_HEIGHT = 0.68
LAYOUT_LEVELS = 4
"""Qt settles one level of nested layouts in each round of events."""
_ON_PAPER = """
QWidget {{ background: {paper}; }}
QCheckBox::indicator, QCheckBox::indicator:checked {{
    width: 0; border: none; background: none; image: none;
}}
"""


class OffscreenView(QWidget):
    """A second copy of the view, with a context of its own, so that it can have any look."""

    def __init__(
        self, figure: OffscreenFigure, name: str, place: QRect, shown: DeeperView | None = None
    ) -> None:
        super().__init__()
        self._figure, self._kind, self._room, look = figure, VIEWS[name], place.size(), figure.look
        context = WindowContext.of(Document(figure.drawn_scene), self)
        context = replace(context, for_screen=False)
        context.appearance.look = look
        context.editor.select(figure.selection)
        self.view = self._kind.create(context)
        if shown:
            self.view.match(shown)
        self._cut_mark = label("(The rest does not fit.)")
        self._cut_mark.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._cut_mark.hide()
        self.setStyleSheet(look.style_sheet + _ON_PAPER.format(paper=look.theme.paper))
        self.setLayout(column(self.view, self._cut_mark, spacing=0))
        figure.add(self, place)

    @property
    def is_cut(self) -> bool:
        return self._cut_mark.isVisible()

    def fill(self, outcome: Outcome) -> ExportSteps[None]:
        if not self._kind.applies(outcome):
            raise SceneError(f"{self._kind.title} needs {self._kind.needs}.")
        self.view.outcome = outcome
        if job := self.view.work(outcome):
            self.view.present((yield partial(_last_result, job)))
        self.prepare_for_paper()

    def prepare_for_paper(self) -> None:
        self.view.prepare_for_paper()
        for area in self._scrolling_parts():
            area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def fit_width(self, largest: float = 1.0) -> float:
        """It shrinks until its width fits. Returns its zoom."""
        zooms = (it for it in ZOOMS if it <= largest)
        return next((it for it in zooms if self._lack_at(it).width() <= 0), ZOOMS[-1])

    def make_fit(self, tallest: int = 0) -> int:
        """It shrinks until its width fits, and grows to at most `tallest`. Returns its height.

        What is still too tall shrinks a little more, and is cut if that is not enough.
        """
        zoom = self.fit_width()
        if (lack := self._lack_at(zoom).height()) > 0 and tallest > self._room.height():
            self._room.setHeight(min(self._room.height() + round(zoom * lack) + 4, tallest))
        smaller = [it for it in ZOOMS if zoom >= it >= LEAST_ZOOM_FOR_HEIGHT] or [zoom]
        if all(self._lack_at(it).height() > 0 for it in smaller):
            # The mark does not shrink with the view, or nobody would notice it.
            size = round(self._figure.look.px(12) / smaller[-1])
            self._cut_mark.setStyleSheet(f"font-size: {size}px")
            self._cut_mark.show()
            self._lack_at(smaller[-1])
        return self._room.height()

    def _lack_at(self, zoom: float) -> QSize:
        """Lay it out for `zoom`, and say how much of it is then out of sight."""
        self._figure.parts[self] = zoom
        self.resize(self._room / zoom)
        for _ in range(LAYOUT_LEVELS):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        lack = self.minimumSizeHint() - self.size()
        for area in self._scrolling_parts():
            across, down = area.horizontalScrollBar(), area.verticalScrollBar()
            lack = lack.expandedTo(QSize(across.maximum(), down.maximum()))
        return lack

    def _scrolling_parts(self) -> list[QAbstractScrollArea]:
        areas = self.view.findChildren(QAbstractScrollArea)
        return [it for it in areas if it.isVisible() and not isinstance(it, Graph)]


def _last_result(job: Job) -> Work[Any]:
    result = None
    for item in job:
        result = result if item is None else item
        yield
    return result
