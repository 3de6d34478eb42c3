"""ROC and precision-recall, where one drags the threshold or lets costs pick it."""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent

from playground.engine.charts.drawing import Drawing
from playground.engine.charts.roc import Curves, curves_of
from playground.engine.decision_text import has_own_decision, score_letter
from playground.engine.numbers import number
from playground.engine.outcome import Outcome
from playground.engine.worker import Job
from playground.learning.wording import counted
from playground.ui.canvas.tools import Pointer
from playground.ui.context import WindowContext
from playground.ui.number_control import NumberField
from playground.ui.threshold_notice import reset_button
from playground.ui.views.deeper_view import Charts, DeeperView
from playground.ui.widgets import TextLine, button, column, label, row, set_in_a_row

EQUAL_COSTS = (1.0, 1.0)
WIDTH_FOR_ONE_ROW = 600


class ROCView(DeeperView):
    interval_ms = 20

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.curves: Curves | None = None
        self._dragged: int | None = None
        """Which chart."""
        self.charts = Charts(context, "ROC curve", "Precision and recall", aspect=1)
        for index, chart in enumerate(self.charts.each):
            chart.clicked.connect(partial(self._begin_drag, index))
            chart.viewport().installEventFilter(self)
            chart.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        self.threshold = self._field("Threshold", self._type_threshold)
        self.costs = [
            self._field(name, partial(self._type_cost, code))
            for code, name in enumerate(["Cost of a miss", "Cost of a false alarm"])
        ]
        self.tally = TextLine("Errors")
        self.reset = reset_button(self.editor)
        self.best = button(
            "Best",
            lambda: self._use_costs(self._costs),
            "Let the costs pick the threshold: by Bayes' rule if the method has probabilities, "
            "and otherwise for the least cost on the training points.",
        )
        self._rows = row(
            row(label("Threshold"), self.threshold, self.best, self.reset, None),
            row(label("Cost: miss"), self.costs[0], label("false alarm"), self.costs[1], None),
        )
        footer = column(self._rows, self.tally, spacing=4, margin=8)
        self.setLayout(layout := column(self.charts, footer, spacing=0))
        layout.setStretch(0, 1)
        self.editor.interrupted.connect(self._drop_drag)

    def work(self, outcome: Outcome) -> Job:
        def job() -> Iterator[tuple[Curves, list[Drawing]] | None]:
            curves = yield from curves_of(outcome)
            yield curves, curves.drawings

        return job()

    def present(self, result: tuple[Curves, list[Drawing]]) -> None:
        self.curves, drawings = result
        self.charts.show_drawings(drawings)
        outcome, look = self.curves.outcome, self.context.look
        first, second = outcome.name(0), outcome.name(1)
        for field, help in (
            (self.threshold, f"{first} is chosen where {score_letter(outcome)} is above this."),
            (self.costs[0], f"c₁, the cost of taking {first} for {second}."),
            (self.costs[1], f"c₂, the cost of taking {second} for {first}."),
        ):
            field.setToolTip(f"<p>{escape(help)}</p>")
        self.threshold.setFixedWidth(look.px(64))
        self.threshold.show_value(outcome.fit.decision_threshold)
        for field, cost in zip(self.costs, outcome.method.costs or EQUAL_COSTS, strict=True):
            field.setFixedWidth(look.px(46))
            field.show_value(cost)
        self.reset.setEnabled(has_own_decision(outcome))
        self.tally.show_text(_tally(self.curves), look.theme.muted)

    def resizeEvent(self, event: QResizeEvent) -> None:
        set_in_a_row(self._rows, self.width() >= self.context.look.px(WIDTH_FOR_ONE_ROW))

    # Dragging

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._dragged is not None and isinstance(event, QMouseEvent):
            self._drag_to(self.charts.each[self._dragged].pixel_at(event.position()))
            if event.type() == QEvent.Type.MouseButtonRelease:
                self._drop_drag()
                self.editor.commit()
        return False

    def _begin_drag(self, chart: int, pointer: Pointer) -> None:
        self.editor.commit()
        self._dragged = chart
        self._drag_to(pointer.pixel)

    def _drop_drag(self) -> None:
        self._dragged = None

    def _drag_to(self, pixel: np.ndarray) -> None:
        scene, curves = self.editor.scene, self.curves
        if curves is None or self._dragged is None:
            return
        if curves.outcome.method.without_decision != scene.method.without_decision:
            return  # these curves are of the method before
        cuts, viewport = curves.training.clear_cuts, self.charts.each[self._dragged].shown
        gaps = viewport.to_pixels(curves.places[self._dragged][cuts]) - pixel
        threshold = curves.training.threshold_of(int(cuts[np.hypot(*gaps.T).argmin()]))
        method = scene.method.changed(decision_threshold=self._stored(threshold))
        if method != scene.method:
            self.editor.preview("Move Threshold", scene.with_method(method))

    def _stored(self, threshold: float) -> float | None:
        """0 is the method's own, and needs saying only to overrule costs."""
        return threshold if threshold or self.editor.scene.method.costs else None

    # Typing

    @property
    def _costs(self) -> tuple[float, float]:
        return self.editor.scene.method.costs or EQUAL_COSTS

    def _field(self, name: str, use: Callable[[float], None]) -> NumberField:
        field = NumberField(name, use, digits=4)
        field.refused.connect(lambda why: self.editor.complain(why[:1].upper() + why[1:]))
        return field

    def _type_threshold(self, threshold: float) -> None:
        self.editor.change_parameters("Move Threshold", decision_threshold=self._stored(threshold))

    def _type_cost(self, code: int, cost: float) -> None:
        self._use_costs((cost, self._costs[1]) if code == 0 else (self._costs[0], cost))

    def _use_costs(self, costs: tuple[float, float]) -> None:
        self.editor.change_parameters("Use Costs", costs=costs, decision_threshold=None)


def _tally(curves: Curves) -> str:
    roc, cut, costs = curves.training, curves.cut, curves.outcome.method.costs
    text = f"{roc.misses[cut]:,} missed, {counted(roc.false_alarms[cut], 'false alarm')}"
    if costs:
        text += f", cost {number(roc.costs(*costs)[cut])}"
    return text
