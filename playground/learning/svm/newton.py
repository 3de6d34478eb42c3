"""Newton steps, which move many α at once and end on the exact solution.

The hinge loss has a corner, which Newton's method cannot use. So each *round* softens it: it solves
the dual with an added cost ½ε‖a − anchor‖², where the anchor is the last round's a (the proximal
method of multipliers). Then each point simply asks for

    a = anchor + (t − y) / ε, clipped to its bounds,

and the primal is smooth. The points that need no clipping form the *band* about the margin. If the
band stays the same, one linear system gives the answer; if not, a line search finds how far to go.
As ε shrinks and the anchor stops moving, the added cost vanishes and the band is the free vectors.
"""

import numpy as np

from playground.learning.arrays import Flags, Floats
from playground.learning.fit import Status
from playground.learning.svm.precision import Precision
from playground.learning.svm.spaces import KernelSpace, norm_squared
from playground.learning.svm.state import Work

STEP_LIMIT = 5000
SHRINK = 8.0
LEAP = 1e4
COLD = 1.0


class Newton:
    def __init__(self, precision: Precision) -> None:
        self.precision, self.space, self.state = precision, precision.space, precision.state
        self.lower, self.upper = precision.lower, precision.upper
        self.steps = 0

    def solve(self, rough: bool = False, trust_band: bool = False) -> Work[None]:
        """`rough` stops after one round. `trust_band` starts from the free vectors of `signed`."""
        state, precision = self.state, self.precision
        state.softness = state.softness or COLD / min(state.C, 1e3 / precision.kernel_size)
        while self.steps < STEP_LIMIT:
            before = self.steps
            yield from self._round(trust_band)
            precision.check()
            if rough:
                return
            tolerance = precision.tolerance()
            if precision.violation() <= tolerance and self.steps < STEP_LIMIT:
                if state.drift <= 10 * tolerance:
                    return precision.settle()
                yield from self._refresh()
            easy = self.steps - before == 1 and trust_band
            floor = 100 * self.space.noise() / (np.abs(state.signed).max() or 1.0)
            state.softness = max(state.softness / (LEAP if easy else SHRINK), floor)
            trust_band = True
        state.status = Status.ITERATION_LIMIT

    def _refresh(self) -> Work[None]:
        self.state.sums = yield from self.space.sums_of(self.state.weights)
        self.state.drift = 0.0
        if isinstance(self.space, KernelSpace):
            self.space.known = None

    def _round(self, trust_band: bool) -> Work[None]:
        """Solve the softened problem."""
        state, lower, upper = self.state, self.lower, self.upper
        anchor, softness = state.signed, state.softness
        asked = (
            anchor if trust_band else anchor + (state.targets - state.sums - state.bias) / softness
        )
        while self.steps < STEP_LIMIT:
            self.steps += 1
            signed = np.minimum(np.maximum(asked, lower), upper)
            in_band = (asked > lower) & (asked < upper)
            band = np.flatnonzero(in_band)
            slop = self.precision.slop(signed)
            if not len(band) and abs(signed.sum()) > slop:
                asked = self._balance(asked)
                continue
            residuals = state.targets[band] - state.sums[band] - state.bias
            residuals -= softness * (signed[band] - anchor[band])
            goal = yield from self.space.propose(signed, band, residuals, softness)
            goal_asked = anchor + (state.targets - goal.sums - goal.bias) / softness
            goal_asked[band] = signed[band] = goal.band_signed
            clipped = np.minimum(np.maximum(goal_asked, lower), upper)
            # A point that misses the margin only by rounding has not really left its bound.
            miss = np.abs(clipped - signed)
            crossing = np.flatnonzero(miss > slop)
            crossing = crossing[
                in_band[crossing] | (miss[crossing] * softness > 2 * self.space.noise())
            ]
            share = 1.0
            if len(crossing) and not trust_band:
                curvature = norm_squared(
                    state.kernel, goal.weights - state.weights, goal.sums - state.sums
                )
                move = goal_asked[band] - asked[band]
                curvature = max(curvature, 0) / softness + move @ move
                share = _line_search(
                    asked[crossing],
                    goal_asked[crossing],
                    lower[crossing],
                    upper[crossing],
                    in_band[crossing],
                    curvature,
                    -curvature,
                )
            if share == 1:
                state.weights, state.sums, state.bias, asked = (
                    goal.weights,
                    goal.sums,
                    goal.bias,
                    goal_asked,
                )
            else:
                state.weights = state.weights + share * (goal.weights - state.weights)
                state.sums = state.sums + share * (goal.sums - state.sums)
                state.bias += share * (goal.bias - state.bias)
                asked = asked + share * (goal_asked - asked)
            state.signed = np.minimum(np.maximum(asked if len(crossing) else signed, lower), upper)
            state.working, trust_band = band, False
            yield
            if not len(crossing):
                return

    def _balance(self, asked: Floats) -> Floats:
        """With an empty band the primal is linear in w₀. Slide w₀ until Σa = 0."""
        state, lower, upper = self.state, self.lower, self.upper
        excess = np.clip(asked, lower, upper).sum()
        shift = -np.sign(excess) * 2 * np.abs(asked).max()
        nobody = np.zeros(len(asked), bool)
        shift *= _line_search(asked, asked + shift, lower, upper, nobody, 0.0, excess * shift)
        state.bias -= shift * state.softness
        return asked + shift


def _line_search(
    start: Floats,
    end: Floats,
    lower: Floats,
    upper: Floats,
    in_band: Flags,
    curvature: float,
    slope: float,
) -> float:
    """The share of the way from `start` to `end` at which the softened primal is least.

    Along the way it is piecewise quadratic: a point adds to the curvature while it is in the band.
    """
    move = end - start
    edges = np.array([lower - start, upper - start]) / move
    enters, leaves = edges.min(axis=0), edges.max(axis=0)
    shares = np.concatenate(
        [
            [0.0],
            np.where(in_band | (leaves <= 0), 1, enters),
            np.where(leaves <= 0, 1, leaves),
            [1.0],
        ]
    )
    changes = np.concatenate([[curvature], move * move, -move * move, [0.0]])
    order = np.argsort(np.minimum(shares, 1, out=shares), kind="stable")
    shares, curvatures = shares[order], np.maximum(np.cumsum(changes[order])[:-1], 0)
    slopes = slope + np.cumsum(curvatures * (shares[1:] - shares[:-1]))
    last = int(np.searchsorted(slopes, 0))
    if last == len(slopes) or not curvatures[last]:
        return 1.0
    before = slopes[last - 1] if last else slope
    return float(shares[last] - before / curvatures[last])
