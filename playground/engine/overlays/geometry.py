"""The geometry of y(x) = wᵀx + w₀, in plot units."""

import numpy as np

from playground.engine.contouring import Levels
from playground.engine.marks import Contours, Key, Label, Lines, Mark, Stroke
from playground.engine.notation import notated
from playground.engine.numbers import number
from playground.engine.outcome import Outcome
from playground.engine.overlays.layer import LayerContext, Marks
from playground.engine.viewport import Viewport
from playground.learning.arrays import Floats


def line_of(outcome: Outcome) -> tuple[Floats, float, float]:
    """w, w₀ and ‖w‖."""
    assert outcome.line is not None
    w, w0 = outcome.line
    return w, w0, float(np.hypot(*w))


def foot(w: Floats, w0: float, point: Floats) -> Floats:
    """The point of the line that is nearest to `point`."""
    return point - (w @ point + w0) * w / (w @ w)


def on_line(outcome: Outcome, viewport: Viewport, along: float) -> Floats:
    """A place on the line, that share of the view away from its middle."""
    w, w0, size = line_of(outcome)
    sideways = np.array([-w[1], w[0]]) / size
    return foot(w, w0, viewport.centre) + along * viewport.spans.min() * sideways


def normal(context: LayerContext) -> Marks:
    w, _, _ = line_of(context.outcome)
    base = on_line(context.outcome, context.viewport, 0.2)
    pixels = np.hypot(*(w / context.viewport.pixel))
    shown = np.clip(pixels, 30, max(30, 0.4 * context.viewport.height))
    tip = base + w * shown / pixels
    yield Lines(np.array([base, tip]), Stroke.ARROW)
    note = "" if shown == pixels else " (not to scale)"
    yield Label(tip, f"w = ({number(w[0], 3)}, {number(w[1], 3)}){note}")


def offset(context: LayerContext) -> Marks:
    w, w0, size = line_of(context.outcome)
    nearest = foot(w, w0, np.zeros(2))
    yield Lines(np.array([np.zeros(2), nearest]), Stroke.MEASURE)
    yield Label(nearest / 2, f"−w₀/‖w‖ = {number(-w0 / size, 3)}")


def perpendicular(outcome: Outcome, cursor: Floats | None) -> list[Mark]:
    if cursor is None:
        return []
    w, w0, size = line_of(outcome)
    nearest = foot(w, w0, cursor)
    return [
        Lines(np.array([cursor, nearest]), Stroke.MEASURE),
        Label(
            (cursor + nearest) / 2,
            notated("y(x)/‖w‖ = ") + number(float(w @ cursor + w0) / size, 3),
        ),
    ]


def level_lines(context: LayerContext) -> Marks:
    """At round values of y, spaced to suit the range that y takes over the points."""
    outcome, model = context.outcome, context.outcome.fit.model
    assert model is not None
    points = outcome.fit.points
    reach = np.abs(model(points[:: 1 + len(points) // 200])[outcome.output]).max()
    if reach < 1e-12:
        return
    decade = 10 ** np.floor(np.log10(reach / 4))
    spacing = next(decade * step for step in (1, 2, 5, 10) if 4 * decade * step >= reach)
    symbol = "a" if outcome.fit.activation else notated("y")
    for multiple in (-4, -3, -2, -1, 1, 2, 3, 4):
        level = float(multiple * spacing)
        contouring = Levels((level,), outcome.output)
        yield Contours(model, contouring, Stroke.GUIDE, label=f"{symbol} = {number(level)}")
    what = "the activation a" if outcome.fit.activation else symbol
    whose = f" for {outcome.output_title}" if outcome.class_count > 2 else ""
    yield Key(Stroke.GUIDE, f"Level of {what}{whose}")
