"""Posteriors, and the rule that turns two classes' y into a choice, in words."""

import numpy as np

from playground.engine.notation import notated
from playground.engine.numbers import number
from playground.engine.outcome import Outcome
from playground.learning.arrays import Floats

MOST_POSTERIORS = 3
_UNBROKEN = "\N{NO-BREAK SPACE}>\N{NO-BREAK SPACE}"


def posterior_text(outcome: Outcome, outputs: Floats) -> str:
    """At one position: C₁'s of two classes, or those of the likeliest among many."""
    values = outcome.fit.posterior(outputs)[:, 0]
    if outcome.class_count == 2:
        shown = _probability(values[0])
        return f"p({outcome.name(0)}|x) {shown if shown[0] in '<>' else f'= {shown}'}"
    first, *others = np.argsort(-values, kind="stable")[:MOST_POSTERIORS]
    likely = [first, *(code for code in others if values[code] >= 0.0005)]
    return "p: " + ", ".join(
        f"{outcome.name(code)} {_probability(values[code])}" for code in likely
    )


def _probability(value: float) -> str:
    """Never rounded to certainty."""
    if 0 < value < 0.0005:
        return "< 0.001"
    return "> 0.999" if 0.9995 <= value < 1 else f"{value:.3f}"


def score_letter(outcome: Outcome) -> str:
    """The threshold is on the output before any activation function."""
    return "a" if outcome.fit.activation else notated("y")


def has_own_decision(outcome: Outcome) -> bool:
    """Whether the user has set a threshold or costs, and they are in force."""
    method = outcome.method
    is_set = method.decision_threshold is not None or method.costs is not None
    return is_set and outcome.has_model and outcome.class_count == 2


def _posterior_at_threshold(outcome: Outcome) -> str:
    """The same threshold as a probability, if there are any."""
    fit = outcome.fit
    if not fit.has_probabilities:
        return ""
    value = float(fit.posterior(np.array([[fit.decision_threshold]]))[0, 0])
    return f"p({outcome.name(0)}|x) > {number(value, 3 if value < 0.999 else 9)}"


def rule_text(outcome: Outcome) -> str:
    """Such as: Costs 5 : 1 choose ill where y > −0.4."""
    method, threshold = outcome.method, number(outcome.fit.decision_threshold, 3)
    condition = _posterior_at_threshold(outcome) or f"{score_letter(outcome)} > {threshold}"
    cause = "Threshold moved:" if outcome.fit.decision_threshold else "Threshold:"
    if method.costs and method.decision_threshold is None:
        cause = f"Costs {number(method.costs[0])} : {number(method.costs[1])} choose"
    return f"{cause} {outcome.name(0)} where {condition.replace(' > ', _UNBROKEN)}"
