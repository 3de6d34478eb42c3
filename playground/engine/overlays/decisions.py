"""Overlays about probabilities, and about a threshold that has been moved."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.engine.contouring import Levels, Outputs, Zones
from playground.engine.decision_text import has_own_decision, rule_text, score_letter
from playground.engine.marks import Contours, Key, Note, Stroke
from playground.engine.overlays.layer import LayerContext, Marks
from playground.learning.arrays import Floats

TWO_CLASS_LEVELS = (0.1, 0.25, 0.75, 0.9)
MANY_CLASS_LEVELS = (0.75, 0.9)


def moved_threshold(context: LayerContext) -> Marks:
    """The rule in force, and the line that the method itself would draw."""
    outcome, fit = context.outcome, context.outcome.fit
    if has_own_decision(outcome):
        yield Note(rule_text(outcome))
    if fit.model and fit.decision_threshold and not fit.is_constant:
        label = "p = 0.5" if fit.has_probabilities else f"{score_letter(outcome)} = 0"
        yield Contours(fit.model, Levels((0,)), Stroke.DOTTED, label=label)


@dataclass(frozen=True)
class _WinnersPosterior(Levels):
    posterior: Callable[[Floats], Floats] = np.positive

    def zones_and_values(self, outputs: Outputs) -> tuple[Zones, Floats]:
        largest = self.posterior(outputs.values).max(axis=0, keepdims=True)
        return super().zones_and_values(Outputs(largest))


def posterior_contours(context: LayerContext) -> Marks:
    outcome, fit = context.outcome, context.outcome.fit
    assert fit.model is not None
    is_pair = outcome.class_count == 2
    # A vote of 3 in 4 is 0.75 over a whole area. Just below that level lies the area's edge.
    nudge = 1e-6 if fit.model.is_piecewise_constant else 0
    for p in TWO_CLASS_LEVELS if is_pair else MANY_CLASS_LEVELS:
        level = p - np.copysign(nudge, p - 0.5)
        if is_pair:
            contouring = Levels((fit.output_at_odds(level / (1 - level)),))
        else:
            contouring = _WinnersPosterior((level,), posterior=fit.posterior)
        yield Contours(fit.model, contouring, Stroke.GUIDE, label=f"{p:g}")
    yield Key(Stroke.GUIDE, f"p({outcome.name(0)}|x)" if is_pair else "Largest posterior")
