"""The error function of a generalised linear model, and the ways to minimise it.

Newton's method is in Bishop 4.3.3, and gradient descent in 5.2.4.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.fit import Status
from playground.learning.losses import SmoothLoss

NEWTON_LIMIT = 2000
DESCENT_LIMIT, DRAFT_LIMIT = 2000, 60
NO_CURVATURE = 1e-40
"""A point whose loss curves less than this adds nothing to the Hessian."""
NO_ERROR = 1e-12
"""With separable points and no ridge, E only tends to 0, as ‖w‖ grows for ever."""

Progress = Iterator[tuple[Floats, Status]]


@dataclass(frozen=True, eq=False)
class ErrorFunction:
    """E(w) = Σₙ cₙ loss(wᵀφₙ, tₙ) + ½‖wR‖², for (J, M) weights w, with a row for each output."""

    loss: SmoothLoss
    features: Floats
    """(M, N): φₙ."""
    targets: Floats
    """(J, N): tₙ."""
    point_weights: Floats
    """(N,): cₙ."""
    ridge_root: Floats
    """(M, terms): R, such that the ridge is ½‖wR‖²."""

    def __call__(self, w: Floats) -> float:
        losses = self.loss.values(w @ self.features, self.targets)
        return float(self.point_weights @ losses + 0.5 * np.square(w @ self.ridge_root).sum())

    def gradient(self, w: Floats) -> Floats:
        slopes = self.loss.slopes(w @ self.features, self.targets)
        return slopes @ self._weighted_features.T + w @ self._ridge

    def hessian(self, w: Floats) -> Floats:
        """(JM, JM), with a block for each pair of outputs."""
        blocks, diagonal = np.zeros((*w.shape, *w.shape)), np.tile(self._ridge, (len(w), 1, 1))
        for j, k, curvatures in self.loss.curvatures(w @ self.features, self.targets):
            block = self._scatter(self.point_weights * curvatures)
            diagonal[j] += block
            if j != k:
                diagonal[k] += block
                blocks[j, :, k] = blocks[k, :, j] = -block
        blocks[range(len(w)), :, range(len(w))] = diagonal
        return blocks.reshape(w.size, w.size)

    def _scatter(self, h: Floats) -> Floats:
        """Σₙ hₙφₙφₙᵀ. Under steep weights only the few points near a boundary count."""
        (near,) = np.nonzero(np.abs(h) > NO_CURVATURE)
        if 2 * len(near) > len(h):  # picking them out would cost more than it saves
            return (self.features * h) @ self.features.T
        phi = self._feature_rows.take(near, axis=0)
        return phi.T @ (phi * h[near, None])

    @cached_property
    def _feature_rows(self) -> Floats:
        return np.ascontiguousarray(self.features.T)

    @cached_property
    def _weighted_features(self) -> Floats:
        return self.features * self.point_weights

    @cached_property
    def _ridge(self) -> Floats:
        return self.ridge_root @ self.ridge_root.T

    def zero_or(self, start: Floats | None, handicap: float = 1) -> Floats:
        """The start, unless E there is over `handicap` times E at w = 0."""
        zero = np.zeros((len(self.targets), len(self.features)))
        return start if start is not None and self(start) < handicap * self(zero) else zero


def newton(error: ErrorFunction, start: Floats | None) -> Progress:
    """For a convex E: w ← w − sH⁻¹∇E, where a line search finds the length s."""
    w = error.zero_or(start, handicap=1000)  # one point that has moved can cost that much
    value, gradient = error(w), error.gradient(w)
    for _ in range(NEWTON_LIMIT):
        yield w, Status.RUNNING
        # Where saturated points are wrong, E slopes without curving, and the step has no end.
        longest = 100 * np.linalg.norm(w) + 1e9
        step = _newton_step(error.hessian(w), gradient, np.linalg.norm(gradient) / longest)
        if len(w) > 1:
            step -= step.mean(axis=0)  # the softmax ignores what all outputs share
        rounding = 1e-16 * (error.point_weights.sum() + value * np.abs(w).max())
        gain = float(np.vdot(gradient, step))
        is_last = gain < 1e-13 * value + rounding or value < NO_ERROR
        if is_last or not (lower := _line_search(error, w, step, value, gain)):
            yield w - step if error(w - step) < value + 9 * rounding else w, Status.CONVERGED
            return
        w, value, gradient = lower
    yield w, Status.ITERATION_LIMIT


def _line_search(
    error: ErrorFunction, w: Floats, step: Floats, value: float, slope: float
) -> tuple[Floats, float, Floats] | None:
    """A point near the lowest on the line w − s·step, with E and ∇E. None if none is lower than w.

    Newton's s = 1 is too long where a saturated point comes into play, and too short where one
    drops out. So s is doubled or bisected until E has lost most of its `slope` at w.
    """
    too_short, s, too_long, level = 0.0, 1.0, 64.0, slope / 4
    while True:
        trial = w - s * step
        gradient = error.gradient(trial)
        slope = float(np.vdot(gradient, step))
        is_pinned = too_long - too_short <= 1e-9 * too_long
        if (abs(slope) < level or is_pinned) and (trial_value := error(trial)) < value:
            return trial, trial_value, gradient
        if is_pinned:
            return None
        too_short, too_long = (s, too_long) if slope > level else (too_short, s)
        s = min(2 * s, (too_short + too_long) / 2)


def _newton_step(hessian: Floats, gradient: Floats, least_curvature: float = 0.0) -> Floats:
    """H⁻¹∇E. H may be singular, so its diagonal is raised until it has a Cholesky factor."""
    from scipy.linalg.blas import dtrsv  # solves a triangular system

    damping = 1e-13 * np.abs(hessian.diagonal()) + least_curvature + NO_CURVATURE
    while np.isfinite(damping).all():
        np.fill_diagonal(hessian, hessian.diagonal() + damping)
        try:
            upper = np.linalg.cholesky(hessian.T).T  # transposed, as LAPACK stores its matrices
        except np.linalg.LinAlgError:
            damping *= 10
        else:
            return dtrsv(upper, dtrsv(upper, gradient.ravel(), trans=1)).reshape(gradient.shape)
    return np.full_like(gradient, np.nan)  # H has overflowed


def damped_newton(error: ErrorFunction, start: Floats | None) -> Progress:
    """For any E that is a sum over the outputs. Each is minimised by itself, all in step."""
    parts = [replace(error, targets=row[None]) for row in error.targets]
    starts = [None] * len(parts) if start is None else start[:, None]
    solvers = dict(enumerate(map(_damped_newton, parts, starts)))
    latest = [next(solver) for solver in solvers.values()]
    while solvers:
        rows, statuses = zip(*latest, strict=True)
        yield np.vstack(rows), Status.of_all(statuses)
        for place, solver in list(solvers.items()):
            if (state := next(solver, None)) is None:
                del solvers[place]
            else:
                latest[place] = state


def _damped_newton(error: ErrorFunction, start: Floats | None) -> Progress:
    """Solve (|H| + damping·I) step = −gradient, damping more where that fails.

    This is a trust-region method. Taking the size of each curvature turns a saddle into a slope.
    """
    w = error.zero_or(start)
    value, damping = error(w), 1e-9 if w.any() else 1e-3
    for _ in range(NEWTON_LIMIT):
        curvatures, axes = np.linalg.eigh(error.hessian(w))
        curvatures = np.abs(curvatures)
        slopes = error.gradient(w).ravel() @ axes
        flat = 1e-13 * curvatures.max() + 1e-300
        if value < NO_ERROR or (slopes**2 / (curvatures + flat)).sum() < 1e-20 * value:
            break
        yield w, Status.RUNNING
        while True:
            step = slopes / (curvatures + damping + flat)
            trial = w - (axes @ step).reshape(w.shape)
            trial_value = error(trial)
            expected = slopes @ step - 0.5 * curvatures @ step**2
            if expected < 1e-14 * value:  # too small a gain for the values of E to judge
                yield trial, Status.CONVERGED
                return
            achieved = (value - trial_value) / expected
            damping = damping / 5 if achieved > 0.5 else max(damping, flat) * 4
            if achieved > 0.01:
                w, value = trial, trial_value
                break
    else:
        yield w, Status.ITERATION_LIMIT
        return
    yield w, Status.CONVERGED


def gradient_descent(error: ErrorFunction, start: Floats, rate: float, is_draft: bool) -> Progress:
    """w ← w − η ∇E / N. Dividing by N lets one learning rate suit any number of points."""
    count = error.targets.shape[1]
    w, status = start, Status.RUNNING if is_draft else Status.ITERATION_LIMIT
    longest = 1e100 / max(1, np.abs(error.features).max())  # for w, or a would soon overflow
    for _ in range(DRAFT_LIMIT if is_draft else DESCENT_LIMIT):
        with np.errstate(all="ignore"):
            gradient = error.gradient(w) / count
            following = w - rate * gradient
            sound = np.vdot(following, following) ** 0.5 < longest
        if not sound:
            status = Status.DIVERGED
            break
        if np.abs(gradient).max() < 1e-8 and _is_minimum(error, w):
            status = Status.CONVERGED
            break
        yield w, Status.RUNNING
        w = following
    yield w, status


def _is_minimum(error: ErrorFunction, w: Floats) -> bool:
    """A saturated start is flat too, and so is E in the weight of a tiny feature."""
    if np.abs(w @ error.features).min() > 8:  # the derivatives are only rounding
        return False
    step = _newton_step(error.hessian(w), error.gradient(w))
    return bool(np.abs(step @ error.features).max() < 1e-4)
