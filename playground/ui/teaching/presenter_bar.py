"""Along the bottom when presenting: the classes, the formula, the controls and the figures."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy

from playground.scene.lesson import Lesson, Step
from playground.ui.canvas.panes import Panes
from playground.ui.context import WindowContext
from playground.ui.panels.chips import Chips
from playground.ui.panels.method_form import MethodForm
from playground.ui.panels.readout import READABLE_INTERVAL_MS, figures_html, formula_html
from playground.ui.panels.widgets import row
from playground.ui.pen.button import PenButton
from playground.ui.solver_client import same_problem
from playground.ui.teaching.text_box import TextBox, fitting_zoom, new_document
from playground.ui.throttle import Throttle

COLUMNS = 3
LEAST_ZOOM = 0.85
"""Text that would have to shrink below this gets more room, once the mouse is released."""
FORMULA_HEIGHT, FIGURES_HEIGHT, CONTROL_HEIGHT = 54, 64, 50
"""What a lesson keeps free for two lines of formula, three figures, and a row of controls."""


class PresenterBar(QFrame):
    """It keeps one height through a lesson, and grows only if a fit's text could not be read."""

    measured = Signal()

    def __init__(self, context: WindowContext, panes: Panes) -> None:
        super().__init__()
        self.setObjectName("presenter-bar")
        self._context, self._problem = context, ""
        self._measured_for: str | None = None
        self._sized_for: object = None
        self._least_height = 0
        self.chips, self.form = Chips(context), MethodForm(context, COLUMNS)
        self.formula, self.figures = TextBox("Formula", True), TextBox("Figures", True)
        self.form.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._layout = QGridLayout(self)
        self._layout.addLayout(row(PenButton(context, panes), self.chips, self.formula), 0, 0)
        self._layout.setColumnStretch(0, 1)
        self._throttle = Throttle(self._refresh, READABLE_INTERVAL_MS, self)
        context.solver.outcome_changed.connect(self._throttle.soon)
        context.solver.state_changed.connect(self._throttle.now)
        context.appearance.changed.connect(self._throttle.now)
        context.editor.notice.connect(self._show_notice)
        context.editor.history_changed.connect(lambda: self._show_notice("", False))

    def show_step(self, lesson: Lesson | None, step: Step | None) -> None:
        """Outside a lesson it offers every control."""
        px, controls = self._context.look.px, step.controls if step else None
        heights = [_height_for(it.controls) for it in lesson.steps] if lesson else [0]
        if (sized_for := (lesson and lesson.title, heights, self._context.look)) != self._sized_for:
            self._sized_for, self._least_height = sized_for, px(max(heights))
        self._layout.setContentsMargins(px(12), px(4), px(12), px(4))
        self._layout.setHorizontalSpacing(px(14))
        are_few = controls is not None and _are_few(controls)
        for widget in (self.form, self.figures):
            self._layout.removeWidget(widget)
        self._layout.addWidget(self.form, 1, 0, 1, 1 if are_few else 2)
        self._layout.addWidget(self.figures, 0, 1, 2 if are_few else 1, 1)
        self.form.setVisible(self.form.limit_to(controls) > 0)
        self._measured_for = None
        self.setFixedHeight(self._least_height or self.height())
        self._throttle.now()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _show_notice(self, text: str, is_problem: bool) -> None:
        self._problem = text if is_problem else ""
        self._throttle.now()

    def _refresh(self) -> None:
        solver, look = self._context.solver, self._context.look
        if not self.isVisible() or solver.outcome is None:
            return
        formula = formula_html(solver.outcome, look, most_terms=6)
        figures = figures_html(solver.outcome, look, solver.chosen_figures)
        scene, is_weighted = self._context.editor.scene, solver.outcome.fit.sample.is_weighted
        chips = 222 if len(scene.class_names) < 3 else 250
        self.chips.setFixedWidth(look.px(chips + 100 * is_weighted))
        is_due = self._measured_for != scene.method.name or self._is_cramped(formula, figures)
        if is_due and same_problem(solver.outcome.scene, scene):
            self._make_room(formula, figures)
            self._measured_for = scene.method.name if solver.outcome.has_model else None
        if solver.is_concealed:
            formula, figures = "What do you expect?", ""
        if self._problem:
            formula = f'<span style="color: {look.theme.alarm}">{escape(self._problem)}</span>'
        for box, html in ((self.formula, formula), (self.figures, figures)):
            box.show_document(self._document(html), look)
            box.setEnabled(not (solver.is_stale or solver.outcome.is_unfinished))

    def _is_cramped(self, formula: str, figures: str) -> bool:
        return not self._context.editor.in_gesture and any(
            fitting_zoom(self._document(html), box.size()) < LEAST_ZOOM
            for box, html in ((self.formula, formula), (self.figures, figures))
        )

    def _make_room(self, formula: str, figures: str) -> None:
        px, table = self._context.look.px, self._document(figures).size()
        self.figures.setFixedWidth(max(round(table.width()) + px(12), px(230)))
        zoom = 1.02 * LEAST_ZOOM if self._least_height else 1
        self.figures.setMinimumHeight(round(zoom * max(table.height(), px(63))))
        self._layout.activate()
        lines = self._document(formula)
        lines.setTextWidth(self.formula.width())
        self.formula.setMinimumHeight(round(zoom * min(max(lines.size().height(), px(44)), px(88))))
        height = max(self._layout.totalMinimumSize().height(), self._least_height)
        self._least_height = self._least_height and height
        self.setFixedHeight(height)
        self.measured.emit()

    def _document(self, html: str) -> QTextDocument:
        document = new_document(self._context.look, 13)
        # A cell that may not wrap would be cut off, unnoticed by the box.
        document.setDefaultStyleSheet("nobr { white-space: normal }")
        document.setHtml(html)
        return document


def _are_few(controls: Sequence[str]) -> bool:
    """A few controls fit beside the figures. More need the whole width."""
    return len(controls) <= COLUMNS and "method" not in controls


def _height_for(controls: Sequence[str]) -> int:
    rows = -(-len(controls) // COLUMNS)
    top = FORMULA_HEIGHT if controls and _are_few(controls) else FIGURES_HEIGHT
    return top + rows * CONTROL_HEIGHT + 10
