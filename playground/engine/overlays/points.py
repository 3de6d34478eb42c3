"""Overlays that single out points: support vectors and mistakes."""

import numpy as np

from playground.engine.marks import Badge, Badges, Contours, Note, Stroke
from playground.engine.numbers import number
from playground.engine.overlays.layer import Context, Marks
from playground.engine.readings import Levels
from playground.learning.svm.fit import SVMFit


def support_vectors(context: Context) -> Marks:
    outcome, machine = context.outcome, context.outcome.machine
    assert machine is not None
    by_size = "alpha" in outcome.scene.layers
    for badge, chosen in ((Badge.BOUNDED, machine.bounded), (Badge.FREE, machine.free)):
        sizes = np.sqrt(machine.alpha[chosen] / (machine.alpha.max() or 1)) if by_size else None
        yield Badges(outcome.ids[machine.rows[chosen]], badge, sizes)
    if outcome.is_replay:
        yield Badges(outcome.ids[machine.working], Badge.WORKING)


def errors(context: Context) -> Marks:
    outcome = context.outcome
    wrong = [
        outcome.ids[:0] if outcome.misclassified is None else outcome.ids[outcome.misclassified]
    ]
    if outcome.test_misclassified is not None:
        wrong.append(outcome.scene.points.test.ids[outcome.test_misclassified])
    yield Badges(np.concatenate(wrong), Badge.WRONG)


def kernel_term(context: Context) -> Marks:
    """Level lines of the selected support vector's own share of y."""
    outcome, fit, machine = context.outcome, context.outcome.fit, context.outcome.machine
    assert isinstance(fit, SVMFit)
    assert machine is not None
    chosen = np.intersect1d(outcome.rows(context.selection), machine.rows[machine.alpha > 0])
    if not len(chosen):
        yield Note("Click a ringed point to see its term αt·k(xₙ, x)")
        return
    row = int(chosen[0])
    term = fit.term(outcome.output, row)
    peak = float(term(fit.points[row : row + 1])[0, 0])
    owner = int(outcome.classes[fit.sample.codes[row]])
    for share in (0.1, 0.3, 0.5, 0.7, 0.9) if peak else ():
        label = number(share * peak, 2) if share in (0.1, 0.5) else ""
        yield Contours(term, Levels((share * peak,)), Stroke.OUTLINE, owner, label)
    yield Note(f"αt·k(xₙ, x) is {number(peak, 3)} at the selected point")
