"""The perceptron: its latest update on the plot, and the count beside its bound."""

import math

import numpy as np

from playground.engine.contouring import Regions
from playground.engine.explainers import bumps, script, working
from playground.engine.explainers.explainer import Explainer, KeyFigure
from playground.engine.explainers.formula import Equation
from playground.engine.explainers.layer_geometry import is_crowded
from playground.engine.explainers.perceptron_working import PerceptronWorking
from playground.engine.marks import Badge, Badges, Contours, Key, Label, Lines, Note, Stroke
from playground.engine.numbers import number
from playground.engine.overlays.layer import PICTURE, Layer, LayerContext, Marks
from playground.engine.viewport import Viewport
from playground.learning.arrays import Floats
from playground.learning.mistakes import ROUNDING
from playground.learning.perceptron import Perceptron, PerceptronFit

EDGE, SHORTEST_ARROW = 40, 45
"""In pixels."""
MOST_OUTPUTS, UPDATE_OVERHEAD = 5e7, 3000
"""A script works out so many y in about a second. Each update costs as much as 3,000 more."""


def _update(context: LayerContext) -> Marks:
    """The point that was wrong, the boundary before it was put right, and what happened to w."""
    outcome, fit = context.outcome, context.outcome.fit
    assert isinstance(fit, PerceptronFit)
    update, code = fit.update, fit.sample.codes[fit.update.row]
    if not update.number:
        return
    before = update.w - fit.added
    is_hurried = outcome.is_draft and is_crowded(outcome)
    if before[:, 1:].any() and not is_hurried:
        earlier = fit.own_basis.discriminant(before, fit.sample.scaling)
        yield Contours(earlier, Regions(fit.rule), Stroke.DOTTED)
    yield Badges(outcome.ids[[update.row]], Badge.WORKING)
    yield Key(Stroke.DOTTED, "Old boundary")
    yield Key(Badge.WORKING, "Its mistake")
    if not fit.gave_up:  # the status says more
        note = f"Update {update.number:,}"
        if outcome.class_count > 2:
            note += (
                f": {outcome.name(code)} gains, {outcome.name(int(update.signs.argmin()))} loses"
            )
        yield Note(note)
    if fit.own_basis.terms == ("x1", "x2"):
        output = code if outcome.class_count > 2 else 0
        arrows = _arrows(context, before[output, 1:], update.w[output, 1:], code)
        # The legend keeps its entries, or the plot would jump when a drag begins.
        yield from (mark for mark in arrows if isinstance(mark, Key) or not is_hurried)


def _arrows(context: LayerContext, before: Floats, after: Floats, code: int) -> Marks:
    """As in Bishop's figure 4.7: the old w, the vector added to its tip, and the new w."""
    outcome, view, scaling = context.outcome, context.viewport, context.outcome.fit.sample.scaling
    if not (before.any() or after.any()):
        return
    is_in_view = view.shows(view.to_pixels(scaling.centre), beyond=-2 * EDGE)
    base = scaling.centre if is_in_view else view.centre
    # In pixels, and at right angles to the boundary even if the axes are not equal.
    tips = np.array([before, after]) / scaling.spread * np.sign(view.pixel)
    tips *= np.abs(view.pixel / view.pixel[0]) / view.pixel[0]
    scale = _scale_that_fits(view.to_pixels(base), tips, view)
    old, new = base + scale * tips * view.pixel
    two = outcome.class_count == 2
    if before.any():
        yield Lines(np.array([base, old]), Stroke.THIN_ARROW)
    if (old != new).any():
        yield Lines(np.array([old, new]), Stroke.ARROW, outcome.classes[code])
        yield Label((old + new) / 2, "−ηx" if two and code else "+ηx", Stroke.OUTLINE)
    if after.any():
        yield Lines(np.array([base, new]), Stroke.ARROW)
        yield Label(new, "w" if two else f"w of {outcome.name(code)}")
    is_true = scale == 1 and np.isclose(view.pixel[0], -view.pixel[1], 1e-6, 0)
    yield Key(Stroke.THIN_ARROW, "Old w")
    yield Key(Stroke.ARROW, "New w" if is_true else "New w, not to scale")


def _scale_that_fits(base: Floats, tips: Floats, view: Viewport) -> float:
    """1 if the arrows can be seen so, and otherwise a power of 2, which seldom changes."""
    longest = np.hypot(*tips.T).max()
    scale = 2.0 ** max(np.ceil(np.log2(SHORTEST_ARROW / longest)), 0)
    while scale * longest > SHORTEST_ARROW and not view.shows(base + scale * tips, -EDGE).all():
        scale /= 2
    return float(scale)


class PerceptronExplainer(Explainer):
    methods = (Perceptron,)
    layers = bumps.LAYERS | {
        "update": Layer(
            "The latest update", PICTURE, lambda it: isinstance(it.fit, PerceptronFit), _update
        )
    }
    method: Perceptron
    fit: PerceptronFit

    def definitions(self, is_brief: bool) -> list[Equation]:
        return bumps.definitions(self.fit.basis, is_brief)

    def with_own_figures(self, errors: list[KeyFigure]) -> list[KeyFigure]:
        fit, bound = self.fit, self.fit.bound
        figures = [*errors, ("Updates", f"<b>{fit.iteration:,}</b>")]
        if fit.update.number != fit.iteration:
            figures.append(("&nbsp; the best, shown", f"{fit.update.number:,}"))
        unknown = "…" if self.outcome.is_draft else "unknown"
        limit = unknown if bound is None else "none" if math.isinf(bound) else number(bound)
        return [*figures, ("Bound (<i>R</i>/<i>m</i>)²", limit)]

    def measures(self) -> dict[str, float | None]:
        return {"updates": self.fit.iteration, "terms": len(self.fit.own_basis.terms)}

    def working(self) -> working.WorkingLines:
        return PerceptronWorking(self.outcome, self.fit).lines()

    def script(self) -> str:
        fit, method = self.fit, self.method
        if fit.iteration * (UPDATE_OVERHEAD + fit.sample.membership.size) > MOST_OUTPUTS:
            reason = f"Its {fit.iteration:,} updates would take too long to make again."
            return script.with_stated_weights(self.outcome, reason)
        solver = script.filled(_SCRIPT, rate=method.rate, most=fit.iteration, rounding=ROUNDING)
        solver += _BEST * fit.gave_up
        units = script.own_units(self.outcome)
        return script.assembled(self.outcome, units, script.with_basis(fit.own_basis, solver))


_SCRIPT = """\
W = np.zeros((membership.shape[1], X.shape[1]))
sizes, own = np.abs(X).max(axis=0), classes[:, None] == np.arange(len(names))


def mistakes(W):
    y, zero = X @ W.T, $rounding * (np.abs(W) @ sizes).max()  # 0, but for rounding
    y = np.column_stack([y, 0 * y]) if len(names) == 2 else y
    rivals = np.where(own, -np.inf, y)
    best = rivals.max(axis=1)
    return np.flatnonzero(y[own] - best <= zero), rivals >= best[:, None] - zero


n, seen = -1, []
while True:
    wrong, best_rivals = mistakes(W)
    seen.append((len(wrong), W))
    if len(wrong) == 0 or len(seen) > $most:
        break
    n = wrong[(wrong > n).argmax()]  # the next one, or the first again
    signs = np.eye(len(names))[classes[n]] - np.eye(len(names))[best_rivals[n].argmax()]
    W = W + $rate * np.outer(signs[: len(W)], X[n])
print("updates:", len(seen) - 1)
"""

_BEST = "_, W = min(seen, key=lambda it: it[0])  # it never settled\n"
