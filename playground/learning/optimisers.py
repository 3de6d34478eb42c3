"""Two ways down the error surface of a generalised linear model."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.fit import Status
from playground.learning.losses import Loss

NEWTON_LIMIT = 2000
DESCENT_LIMIT = 2000

Progress = Iterator[tuple[Floats, Status]]


@dataclass(frozen=True, eq=False)
class Surface:
    """E(u) = Σ loss(u @ features, targets) + ½ u @ penalty @ u, for (J, r) weights u."""

    loss: Loss
    features: Floats
    targets: Floats
    penalty: Floats

    def height(self, u: Floats) -> float:
        errors = self.loss.values(u @ self.features, self.targets)
        return float(errors.sum() + 0.5 * np.vdot(u @ self.penalty, u))

    def gradient(self, u: Floats) -> Floats:
        slopes, _ = self.loss.derivatives(u @ self.features, self.targets)
        return slopes @ self.features.T + u @ self.penalty

    def hessian(self, u: Floats) -> Floats:
        a = u @ self.features
        _, curvatures = self.loss.derivatives(a, self.targets)
        penalty = np.kron(np.eye(len(u)), self.penalty) if len(u) > 1 else self.penalty
        return self.loss.hessian(self.features, a, curvatures) + penalty


def damped_newton(surface: Surface) -> Progress:
    """From u = 0, solve (|H| + damping·I) step = −gradient, damping more where that fails.

    This is a trust-region method. Taking the size of each curvature turns a saddle into a slope.
    """
    u = np.zeros((len(surface.targets), len(surface.features)))
    height, damping = surface.height(u), 1e-3
    for _ in range(NEWTON_LIMIT):
        curvatures, axes = np.linalg.eigh(surface.hessian(u))
        curvatures = np.abs(curvatures)
        slopes = surface.gradient(u).ravel() @ axes
        flat = 1e-13 * curvatures.max() + 1e-300
        # With separable points and no ridge, the error only tends to 0 as ‖w‖ grows for ever.
        if height < 1e-12 or (slopes**2 / (curvatures + flat)).sum() < 1e-20 * height:
            break
        yield u, Status.RUNNING
        while True:
            step = slopes / (curvatures + damping + flat)
            trial = u - (axes @ step).reshape(u.shape)
            trial_height = surface.height(trial)
            expected = slopes @ step - 0.5 * curvatures @ step**2
            if expected < 1e-14 * height:  # too small a gain for the heights to judge
                yield trial, Status.CONVERGED
                return
            achieved = (height - trial_height) / expected
            damping = damping / 5 if achieved > 0.5 else max(damping, flat) * 4
            if achieved > 0.01:
                u, height = trial, trial_height
                break
    else:
        yield u, Status.ITERATION_LIMIT
        return
    yield u, Status.CONVERGED


def gradient_descent(surface: Surface, start: Floats, rate: float) -> Progress:
    """w ← w − η ∇E / N. Dividing by N lets one learning rate suit any number of points."""
    count = surface.targets.shape[1]
    w, status = start, Status.ITERATION_LIMIT
    for _ in range(DESCENT_LIMIT):
        with np.errstate(all="ignore"):
            gradient = surface.gradient(w) / count
            following = w - rate * gradient
            sound = np.abs(following @ surface.features).max() < 1e100
        if not sound:
            status = Status.DIVERGED
            break
        # A saturated start is flat too, but unlike a minimum it does not curve upwards.
        if np.abs(gradient).max() < 1e-8 and _remaining_step(surface, w) < 1e-4:
            status = Status.CONVERGED
            break
        yield w, Status.RUNNING
        w = following
    yield w, status


def _remaining_step(surface: Surface, w: Floats) -> float:
    hessian, gradient = surface.hessian(w), surface.gradient(w).ravel()
    activations = np.abs(w @ surface.features)
    if activations.min() > 8:  # every output is saturated, so the derivatives are only rounding
        return np.inf
    return float(np.abs(np.linalg.lstsq(hessian, gradient)[0]).max())
