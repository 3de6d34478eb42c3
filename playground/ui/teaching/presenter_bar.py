"""Along the bottom when presenting: the classes, the formula, the controls and the figures."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy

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


class PresenterBar(QFrame):
    """It is measured on the first fit of a step or method. After that the plot holds still."""

    measured = Signal()

    def __init__(self, context: WindowContext, panes: Panes) -> None:
        super().__init__()
        self.setObjectName("presenter-bar")
        self._context, self._problem = context, ""
        self._measured_for: str | None = None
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

    def offer(self, controls: Sequence[str] | None) -> None:
        """None offers every control."""
        px = self._context.look.px
        self._layout.setContentsMargins(px(12), px(4), px(12), px(4))
        self._layout.setHorizontalSpacing(px(14))
        # A few controls fit beside the figures. More need the whole width.
        are_few = controls is not None and len(controls) <= COLUMNS and "method" not in controls
        for widget in (self.form, self.figures):
            self._layout.removeWidget(widget)
        self._layout.addWidget(self.form, 1, 0, 1, 1 if are_few else 2)
        self._layout.addWidget(self.figures, 0, 1, 2 if are_few else 1, 1)
        self.form.setVisible(self.form.limit_to(controls) > 0)
        self._measured_for = None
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
        figures = figures_html(solver.outcome, look)
        scene, is_weighted = self._context.editor.scene, solver.outcome.fit.sample.is_weighted
        chips = 222 if len(scene.class_names) < 3 else 250
        self.chips.setFixedWidth(look.px(chips + 100 * is_weighted))
        is_due = self._measured_for != scene.method.name or self._is_cramped(formula, figures)
        if is_due and same_problem(solver.outcome.scene, scene):
            self._make_room(formula, figures)
            self._measured_for = scene.method.name if figures else None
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
        self.figures.setFixedHeight(max(round(table.height()), px(63)))
        self._layout.activate()
        lines = self._document(formula)
        lines.setTextWidth(self.formula.width())
        self.formula.setMinimumHeight(min(max(round(lines.size().height()), px(44)), px(88)))
        self.measured.emit()

    def _document(self, html: str) -> QTextDocument:
        document = new_document(self._context.look, 13)
        # A cell that may not wrap would be cut off, unnoticed by the box.
        document.setDefaultStyleSheet("nobr { white-space: normal }")
        document.setHtml(html)
        return document
