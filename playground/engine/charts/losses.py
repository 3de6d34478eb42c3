"""What each point costs: its residual against the target, and its place on the loss curve."""

import numpy as np

from playground.engine.charts.drawing import Drawing, dots, some_rows, span, span_from_zero, view_of
from playground.engine.marks import Lines, Mark, Stroke
from playground.engine.notation import notated
from playground.engine.outcome import Outcome
from playground.engine.polylines import segments
from playground.learning.arrays import Ints
from playground.learning.losses import CrossEntropy, Hinge, Loss, SmoothLoss, Squared, TanhSquared

MOST_RESIDUALS = 300
_FOR_COMPARISON = {
    Squared(): Stroke.MARGIN,
    TanhSquared(): Stroke.TRUTH,
    CrossEntropy(): Stroke.DOTTED,
    Hinge(): Stroke.GUIDE,
}


def loss_charts(outcome: Outcome, selection: Ints) -> list[Drawing]:
    """For two classes."""
    loss = outcome.fit.loss
    assert loss is not None
    curves = _loss_curves(outcome, some_rows(outcome, selection), loss)
    if not isinstance(loss, SmoothLoss):  # it does not aim y at the target
        return [curves]
    return [_residuals(outcome, some_rows(outcome, selection, MOST_RESIDUALS), loss), curves]


def _residuals(outcome: Outcome, rows: Ints, loss: Loss) -> Drawing:
    a, targets = outcome.fit.training_outputs[0, rows], outcome.fit.targets[0, rows]
    across, y = span(a, -2, 2), loss.activate(a[None])[0]
    grid = np.linspace(*across, 200)
    points = dots(outcome, rows, a, targets)
    marks: list[Mark] = []
    for owner in outcome.classes:
        own = points.classes == owner
        ends = np.column_stack([a[own], y[own]])
        marks.append(Lines(segments(points.xy[own], ends), Stroke.GUIDE, owner))
    curve = np.column_stack([grid, loss.activate(grid[None])[0]])
    marks.append(Lines(curve, Stroke.BOUNDARY, label=notated("y = g(a)")))
    up = span(np.append(y, targets), 1.1, targets.min() - 0.1)
    return Drawing(
        view_of(across, up), ("activation a", notated("target t, and y")), tuple(marks), points
    )


def _loss_curves(outcome: Outcome, rows: Ints, own: Loss) -> Drawing:
    fit = outcome.fit
    assert fit.losses is not None
    z = np.where(fit.sample.codes[rows] == 0, 1, -1) * fit.training_outputs[0, rows]
    across, up = span(z, -2, 3), span_from_zero(fit.losses[rows], 2.5)
    grid = np.union1d(np.linspace(*across, 160), np.linspace(-2, 3, 51))
    strokes = {loss: stroke for loss, stroke in _FOR_COMPARISON.items() if loss.name != own.name}
    positive = np.ones((1, len(grid)))
    marks = tuple(
        Lines(np.column_stack([grid, loss.values(grid[None], positive)]), stroke, label=loss.name)
        for loss, stroke in (strokes | {own: Stroke.BOUNDARY}).items()
    )
    titles = (
        notated("t·a" if fit.activation else "t·y") + "  (wrong below 0)",
        "loss, unweighted" if fit.sample.is_weighted else "loss",
    )
    return Drawing(view_of(across, up), titles, marks, dots(outcome, rows, z, fit.losses[rows]))
