"""What each point costs: its residual against the target, and its place on the loss curve."""

from collections.abc import Callable

import numpy as np

from playground.engine.charts.drawing import Drawing, dots, some_rows, span, view_of
from playground.engine.marks import Lines, Mark, Stroke
from playground.engine.outcome import Outcome
from playground.engine.polylines import segments
from playground.learning.arrays import Floats, Ints
from playground.learning.losses import CrossEntropy, Loss, SigmoidSquared, Squared, TanhSquared
from playground.learning.weight_space import WeightSpaceFit

MOST_RESIDUALS = 300
_STROKES = {
    "squared": Stroke.MARGIN,
    "tanh-squared": Stroke.TRUTH,
    "logistic": Stroke.DOTTED,
    "hinge": Stroke.GUIDE,
}
_NAMES = {
    Squared: "squared",
    TanhSquared: "tanh-squared",
    CrossEntropy: "logistic",
    SigmoidSquared: "sigmoid-squared",
}


def _of_positive_point(loss: Loss) -> Callable[[Floats], Floats]:
    return lambda z: loss.values(z[None], np.ones((1, len(z))))


CURVES = {name: _of_positive_point(kind()) for kind, name in _NAMES.items()} | {  # type: ignore[abstract]
    "hinge": lambda z: np.maximum(0, 1 - z)
}
"""Each loss as a function of t·a, with t = ±1."""


def loss_charts(outcome: Outcome, selection: Ints) -> list[Drawing]:
    """For two classes."""
    fit = outcome.fit
    if outcome.machine is not None:
        return [_loss_curves(outcome, some_rows(outcome, selection), "hinge")]
    loss = fit.method.loss if isinstance(fit, WeightSpaceFit) else Squared()
    return [
        _residuals(outcome, some_rows(outcome, selection, MOST_RESIDUALS), loss),
        _loss_curves(outcome, some_rows(outcome, selection), _NAMES[type(loss)]),
    ]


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
    marks.append(Lines(curve, Stroke.BOUNDARY, label="y = g(a)"))
    up = span(np.append(y, targets), 1.1, targets.min() - 0.1)
    return Drawing(view_of(across, up), ("activation a", "target t, and y"), tuple(marks), points)


def _loss_curves(outcome: Outcome, rows: Ints, active: str) -> Drawing:
    fit = outcome.fit
    assert fit.losses is not None
    z = np.where(fit.sample.codes[rows] == 0, 1, -1) * fit.training_outputs[0, rows]
    across, up = span(z, -2, 3), span(fit.losses[rows], 0, 2.5)
    grid = np.union1d(np.linspace(*across, 160), np.linspace(-2, 3, 51))
    marks = tuple(
        Lines(
            np.column_stack([grid, curve(grid)]),
            Stroke.BOUNDARY if name == active else _STROKES[name],
            label=name,
        )
        for name, curve in CURVES.items()
        if name == active or name in _STROKES
    )
    title = "t·y" if active in ("squared", "hinge") else "t·a"
    points = dots(outcome, rows, z, fit.losses[rows])
    return Drawing(view_of(across, up), (f"{title}  (wrong below 0)", "loss"), marks, points)
