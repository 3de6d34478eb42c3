"""When a solution counts as exact, and when floating point cannot give one."""

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.design import OutOfScaleError
from playground.learning.fit import Status
from playground.learning.svm.spaces import FeatureSpace, Space
from playground.learning.svm.state import NO_ROWS, ROUNDING

TOLERANCE = 1e-10
"""How far y may miss the KKT conditions, unless rounding alone is more."""
MOST_NOISE = 1e-4
"""With more rounding than this in y, the picture cannot be trusted."""
FAINTEST = 1e-11
"""A y that varies less than this is lost beside the targets of ±1."""


class NotSeparableError(ArithmeticError):
    """A hard margin has no solution."""


class Precision:
    def __init__(self, space: Space) -> None:
        self.space, self.state = space, space.state
        self.lower, self.upper = self.state.bounds()
        self.kernel_size = float(np.abs(space.diagonal).max()) or 1.0
        self.strength = self._strength()
        """Roughly the most by which y can vary, up to 1."""

    def _strength(self) -> float:
        state = self.state
        ends = state.points[:: max(len(state.points) // 4, 1)][:5]
        if state.kernel.name == "rbf" and state.C >= 1e-3:
            # The usual case, where a glance at a few points is enough.
            if state.kernel.gamma * state.C * np.square(ends - ends[0]).max() > 1:
                return 1.0
        variation = float(np.ptp(self.space.column(int(self.space.diagonal.argmax()))))
        if (state.points[:, 0] == state.points[0, 0]).all() and not np.ptp(state.points[:, 1]):
            return 1.0
        if variation < 1e-13 * self.kernel_size or variation * state.C < FAINTEST:
            if state.kernel.is_definite and state.kernel.coef0 + state.kernel.is_radial + (
                state.kernel.degree == 1
            ):
                raise OutOfScaleError
            return 1.0
        return min(variation * state.C, 1.0)

    def tolerance(self) -> float:
        return max(TOLERANCE * self.strength, 8 * self.space.noise())

    def slop(self, signed: Floats) -> float:
        """The rounding error to expect in an α."""
        return 8 * ROUNDING * float(np.abs(signed).sum())

    def violation(self) -> float:
        least, greatest = self.state.bias_limits(self.lower, self.upper)
        return float(least.max() - greatest.min())

    def check(self) -> None:
        """Give up if the α have grown past all meaning. Call only while Σa = 0."""
        state, space = self.state, self.space
        hard = np.isinf(state.C)
        if hard and isinstance(space, FeatureSpace):
            # The α pick a point in each class's convex hull. Here, the two coincide.
            gap = np.abs(space.features @ state.signed)
            if (
                gap <= 1e-11 * np.abs(state.signed).sum() * space.sizes
            ).all() and state.signed.any():
                raise NotSeparableError
        if space.noise() > MOST_NOISE:
            raise (
                NotSeparableError
                if hard and not isinstance(space, FeatureSpace)
                else OutOfScaleError
            )

    def settle(self) -> None:
        """Finish: put each α that rounding has left beside a bound onto it, and choose w₀."""
        state, tolerance = self.state, self.tolerance()
        near = max(
            self.slop(state.signed),
            10 * TOLERANCE * min(self.strength / self.kernel_size, np.abs(state.signed).max()),
        )
        alpha = np.abs(state.signed)
        alpha[alpha <= near] = 0
        alpha[alpha >= state.C - near] = state.C
        state.signed = alpha * state.targets
        if isinstance(self.space, FeatureSpace):
            faint = np.abs(state.weights) * self.space.sizes <= 10 * tolerance
            state.weights = np.where(faint, 0.0, state.weights)
            state.sums = state.weights @ self.space.features
        else:
            state.drift += float(np.abs(state.signed - state.weights).sum())
            state.weights = state.signed
        free = np.flatnonzero((alpha > 0) & (alpha < state.C))
        if len(free):
            bias = (state.targets[free] - state.sums[free]).sum() / len(free)
        else:
            least, greatest = state.bias_limits(self.lower, self.upper)
            bias = (least.max() + greatest.min()) / 2
        state.bias = float(bias) if abs(bias) > tolerance else 0.0
        state.working, state.status = NO_ROWS, Status.CONVERGED
