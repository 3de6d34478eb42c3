"""Plain sentences on how a fit went, what to do about it, and what it says at a point."""

from dataclasses import dataclass

import numpy as np

from playground.engine.numbers import counted, number
from playground.engine.outcome import Outcome
from playground.learning.arrays import Floats
from playground.learning.fit import Status
from playground.learning.gaussian import GaussianFit
from playground.learning.glm import GLM
from playground.learning.hand_drawn import HandDrawn
from playground.learning.svm.fit import SVMFit
from playground.learning.weight_space import WeightSpaceFit


@dataclass(frozen=True)
class Verdict:
    text: str
    urgent: bool = False
    """The picture is missing or not to be trusted, so the sentence goes on the plot too."""


def verdict(outcome: Outcome) -> Verdict:
    if problem := _problem(outcome):
        return Verdict(problem, urgent=True)
    if outcome.fit.status == Status.RUNNING:
        doing = "Showing" if outcome.is_replay else "Still fitting:"
        return Verdict(f"{doing} step {outcome.fit.iteration:,}.")
    return Verdict(_remark(outcome) or _summary(outcome))


def _problem(outcome: Outcome) -> str:
    fit = outcome.fit
    if outcome.failure:
        return f"This fit failed ({outcome.failure}). Change a point or a parameter to try again."
    match fit.status:
        case Status.NEEDS_TWO_CLASSES if outcome.class_count == 0:
            return "No points yet. Click on the plot to add some, or pick a data set."
        case Status.NEEDS_TWO_CLASSES if outcome.class_count == 1:
            return "Only one class so far. Pick another class in the toolbar and add its points."
        case Status.NEEDS_TWO_CLASSES:
            return "One line can only divide two classes. Choose another method, or erase a class."
        case Status.NOT_SEPARABLE if outcome.has_contradiction:
            return "Not separable: two classes share a point. Move it, or turn off the hard margin."
        case Status.NOT_SEPARABLE:
            return "Not separable. Turn off the hard margin, move a point, or try another kernel."
        case Status.OUT_OF_SCALE:
            remedy = (
                "Use a smaller degree, γ or C" if fit.method.standardise else "Tick Standardise"
            )
            return f"The numbers overflow at this scale. {remedy}."
        case Status.DIVERGED:
            return (
                f"Gradient descent diverged, and stopped at step {fit.iteration:,}, "
                "the last finite one. Lower the learning rate."
            )
        case Status.ITERATION_LIMIT:
            return f"Stopped at the iteration limit. {_advice(outcome)}"
        case Status.CONVERGED if fit.is_constant and isinstance(fit.method, HandDrawn):
            return "No boundary: w = 0. Give w₁ or w₂ another value."
        case Status.CONVERGED if fit.is_constant:
            if outcome.has_contradiction:
                return "No boundary: two classes share a point, and cancel out. Drag them apart."
            return (
                "No boundary: the best w is 0, so y is the same everywhere. "
                "Move a point, or try a higher degree or another kernel."
            )
    return ""


def _advice(outcome: Outcome) -> str:
    method = outcome.fit.method
    if isinstance(method, GLM):
        if method.solver == "gradient-descent":
            return "Change the learning rate or the start."
        return "Raise the ridge λ."
    return "Lower C, or tick Standardise."


def _remark(outcome: Outcome) -> str:
    fit = outcome.fit
    if outcome.has_contradiction:
        return "Two classes share a point, so one of them must be wrong. Drag them apart."
    if outcome.is_collinear and len(fit.points) > 2:
        return "All points lie on one line, so they say nothing about the rest. Add one off it."
    if isinstance(fit, WeightSpaceFit):
        size = fit.own_weights.shape[1]
        if fit.rank < size and fit.method.ridge == 0:
            return (
                f"Rank {fit.rank} of {size}: many weights fit equally well, and these are the "
                "smallest. Add points to pin them down."
            )
        if isinstance(fit.method, GLM) and fit.method.ridge == 0 and fit.objective < 1e-9:
            return "With λ = 0, ‖w‖ could grow for ever on these points. Raise λ for one answer."
    if isinstance(fit, GaussianFit) and fit.singular:
        return "A class has no width, so its Gaussian is a thin spike. Give it more points."
    if isinstance(fit, SVMFit) and not fit.has_margin:
        return (
            "This kernel is not positive semi-definite: the optimum is local, from a fixed start."
        )
    return ""


def _summary(outcome: Outcome) -> str:
    wrong, count = int(outcome.fit.misclassified.sum()), len(outcome.ids)
    if wrong == 0:
        return f"All {count:,} training points are classified correctly."
    return f"{wrong:,} of {counted(count, 'training point')} misclassified."


def probe(outcome: Outcome, xy: Floats) -> str:
    """The scores and the class at one position."""
    fit = outcome.fit
    with np.errstate(all="ignore"):
        outputs = fit.outputs(xy[None])
    if not np.isfinite(outputs).all():
        return "y overflows here"
    if outcome.class_count == 2:
        scores = f"y = {number(outputs[0, 0])}"
        if isinstance(fit.method, GLM):
            activated = fit.method.loss.activate(outputs)[0, 0]
            scores = f"a = {number(outputs[0, 0])}, y = {number(activated)}"
    else:
        ranking = np.argsort(-fit.rule.scores(outputs)[:, 0], kind="stable")[:3]
        values = (fit.rule.votes(outputs) if fit.rule.pairwise else outputs)[:, 0]
        letter = "a" if isinstance(fit.method, GLM) else "votes" if fit.rule.pairwise else "y"
        scores = f"{letter}: " + ", ".join(
            f"{outcome.name(code)} {number(values[code], 3)}" for code in ranking
        )
    return f"{scores}  →  {outcome.name(fit.rule.winners(outputs)[0])}"
