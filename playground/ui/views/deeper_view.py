"""What the deeper views share. A closed view costs nothing, and an open one works off-thread."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSlider,
    QToolButton,
    QWidget,
)

from playground.engine.charts.drawing import Drawing
from playground.engine.outcome import Outcome
from playground.engine.tint import Palette
from playground.engine.worker import Job
from playground.learning.arrays import Ints
from playground.ui.background import Background
from playground.ui.canvas.tools import Pointer
from playground.ui.context import WindowContext
from playground.ui.throttle import Throttle
from playground.ui.views.chart import LEAST_WIDTH, Chart
from playground.ui.widgets import column, row, set_in_a_row

NARROWEST_IN_A_ROW = 215


def in_one_step(function: Callable[..., object], *arguments: object) -> Job:
    """For work that is too quick to need a pause."""
    yield function(*arguments)


class DeeperView(QWidget):
    interval_ms = 40
    """The least time between two refreshes."""
    waits_for_drags = False
    """Slow side work stands still while the main picture is being edited."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self.context, self.editor = context, context.editor
        self.outcome: Outcome | None = None
        self.background = Background(
            self, context.solver.background if self.waits_for_drags else None
        )
        self.background.result.connect(self._receive)
        self.background.failed.connect(self._fail)
        self._throttle = Throttle(self._start, self.interval_ms, self)

    def work(self, outcome: Outcome) -> Job | None:
        """A job for the view's thread, which must touch no widget. None if nothing has changed."""
        raise NotImplementedError

    def present(self, result: Any) -> None:
        raise NotImplementedError

    def follow(self, outcome: Outcome | None) -> None:
        """None puts the view to rest."""
        self.outcome = outcome
        if outcome is None:
            self.background.cancel()
        else:
            self._throttle.soon()

    def follow_selection(self) -> None:
        self.follow(self.outcome)

    def match(self, shown: Self) -> None:
        """An export draws a second copy of a view. Take over what `shown` has outside the scene."""

    def prepare_for_paper(self) -> None:
        """Hide what can only be clicked."""
        for kind in (QPushButton, QToolButton, QComboBox, QSlider, QProgressBar):
            for control in self.findChildren(kind):
                control.hide()

    @property
    def is_busy(self) -> bool:
        return self.background.is_busy or self._throttle.is_pending

    def _start(self) -> None:
        if self.outcome and (job := self.work(self.outcome)):
            self.background.submit(job)

    def _receive(self, result: Any) -> None:
        if self.outcome:
            self.present(result)

    def _fail(self, cause: str) -> None:
        self.editor.complain(f"This view could not be brought up to date ({cause}).")


class Charts(QWidget):
    """Side by side or one above the other, whichever suits the room."""

    def __init__(self, context: WindowContext, *names: str, aspect: float = 1.25) -> None:
        """`aspect` is the width, for a height of 1, at which one of them looks best."""
        super().__init__()
        self._aspect = aspect
        self._context, self.each = context, [Chart(name, context.for_screen) for name in names]
        self._layout = row(*self.each, spacing=0)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setProperty("role", "paper")
        for place, chart in enumerate(self.each):
            self._layout.setStretch(place, 1)
            if place:
                chart.hide()  # until there is a drawing for it

    def show_drawings(self, drawings: Sequence[Drawing]) -> None:
        if len(drawings) != self._count:
            for place, chart in enumerate(self.each):
                chart.setVisible(place < len(drawings))
            self._arrange()
        for chart, drawing in zip(self.each, drawings, strict=False):
            chart.selection = self._context.editor.selection
            chart.show_drawing(drawing, self._context.look)

    def minimumSizeHint(self) -> QSize:
        """The layout's own would keep them side by side, once they were."""
        heights = [0, *(it.minimumSizeHint().height() for it in self.each if not it.isHidden())]
        return QSize(LEAST_WIDTH, (max if self._fit_in_a_row else sum)(heights))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    @property
    def _count(self) -> int:
        return sum(not chart.isHidden() for chart in self.each)

    @property
    def _fit_in_a_row(self) -> bool:
        return self.width() >= self._count * self._context.look.px(NARROWEST_IN_A_ROW)

    def _arrange(self) -> None:
        in_a_row = self._fit_in_a_row and self.width() > self._aspect * self.height()
        set_in_a_row(self._layout, in_a_row)
        width = self.width() / max(self._count, 1) if in_a_row else self.width()
        for chart in self.each:
            chart.setMaximumHeight(max(round(1.25 * width), chart.sizeHint().height()))
        self.updateGeometry()


class ChartView(DeeperView):
    """A view that is only charts. Clicking a point in one selects it."""

    names: tuple[str, ...]

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.charts = Charts(context, *self.names)
        self.setLayout(column(self.charts))
        for chart in self.charts.each:
            chart.clicked.connect(lambda pointer, chart=chart: self.click(chart, pointer))

    def drawings(self, outcome: Outcome, selection: Ints, palette: Palette) -> list[Drawing]:
        """Called on the view's thread."""
        raise NotImplementedError

    def work(self, outcome: Outcome) -> Job:
        return in_one_step(self.drawings, outcome, self.editor.selection, self.context.look.palette)

    def present(self, result: list[Drawing]) -> None:
        self.charts.show_drawings(result)

    def click(self, chart: Chart, pointer: Pointer) -> None:
        self.editor.select(pointer.nearest(chart.drawing.points))
