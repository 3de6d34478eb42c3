"""The formula with its current numbers, and the key figures."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from playground.engine.explainers.catalogue import explain
from playground.engine.explainers.explainer import MOST_TERMS
from playground.engine.explainers.key_figures import chosen_figures
from playground.engine.outcome import Outcome
from playground.ui.context import WindowContext
from playground.ui.look import Look
from playground.ui.panels.rich_label import RichLabel
from playground.ui.throttle import Throttle
from playground.ui.widgets import column

MATH_FONTS = "'Cambria', 'STIX Two Text', 'Noto Serif', 'DejaVu Serif', serif"
READABLE_INTERVAL_MS = 100
"""Nobody reads numbers that change faster, and laying them out would slow the drag."""


def formula_html(outcome: Outcome, look: Look, most_terms: int = MOST_TERMS) -> str:
    margins = f"{look.px(3)}px 0 0 {look.px(2)}px"  # an italic y may lean out to the left
    style = f"margin: {margins}; font-family: {MATH_FONTS}; font-size: {look.px(14)}px"
    return "".join(
        f'<div style="{style}">{line}</div>' for line in explain(outcome).formula(most_terms)
    )


def figures_html(outcome: Outcome, look: Look, chosen: tuple[str, ...] | None = None) -> str:
    rows = "".join(
        f'<tr><td style="color: {look.theme.muted}; padding-right: 8px">{name}</td>'
        f'<td align="right">{value}</td></tr>'
        for name, value in chosen_figures(explain(outcome).figures(), chosen)
    )
    return rows and f'<table width="100%" cellspacing="0" cellpadding="2">{rows}</table>'


class Readout(QWidget):
    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self._context = context
        self.formula, self.figures = RichLabel("Formula"), RichLabel("Figures")
        self.formula.setProperty("role", "card")
        self.formula.setMargin(8)
        self.setLayout(column(self.formula, self.figures, spacing=8))
        self._throttle = Throttle(self._refresh, READABLE_INTERVAL_MS, self)
        context.solver.outcome_changed.connect(self._throttle.soon)
        context.solver.state_changed.connect(self._throttle.now)
        context.appearance.changed.connect(self._throttle.now)
        context.solver.frame_arrived.connect(self._catch_up)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _catch_up(self) -> None:
        if self._throttle.is_pending and self._context.solver.is_settled:
            self._throttle.now()

    def _refresh(self) -> None:
        solver, look = self._context.solver, self._context.look
        if not self.isVisible() or solver.outcome is None:
            return
        if solver.is_concealed:
            formula, figures = "What do you expect?", ""
        else:
            formula, figures = (
                formula_html(solver.outcome, look),
                figures_html(solver.outcome, look, solver.chosen_figures),
            )
        self.formula.setText(formula or "No formula yet")
        self.figures.setText(figures)
        self.setEnabled(bool(formula) and not (solver.is_stale or solver.outcome.is_unfinished))
