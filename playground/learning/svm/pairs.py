"""Pair steps (sequential minimal optimisation): improve two α at a time, keeping Σαt = 0."""

from functools import lru_cache

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.svm.kernels import KEPT_VALUES
from playground.learning.svm.precision import Precision
from playground.learning.svm.space import NotSeparableError
from playground.learning.svm.state import Work

WATCHED_POINTS = 300
"""A problem this small pauses after each step, so that the steps can be animated."""
ROUND_LIMIT = 100


def pair_steps(precision: Precision, limit: int, tolerance: float = 0.0) -> Work[bool]:
    """Take at most `limit` steps from a feasible α. True if the KKT gap falls to `tolerance`."""
    space, state, lower, upper = precision.space, precision.state, precision.lower, precision.upper
    count, flat = len(lower), 1e-12 * precision.kernel_size
    column = lru_cache(KEPT_VALUES // count + 2)(space.column)

    @lru_cache(KEPT_VALUES // count + 2)
    def closeness(row: int) -> Floats:
        """1 / ‖φ(x_row) − φ(xₙ)‖. It only ranks partners, so single precision will do."""
        squares = (space.diagonal - 2 * column(row)) / precision.kernel_size
        squares = squares.astype(np.float32) + float(space.diagonal[row] / precision.kernel_size)
        return 1 / np.sqrt(np.maximum(squares, 1e-12, out=squares))

    signed, limits = state.signed.copy(), np.array(state.bias_limits(lower, upper))
    least, greatest = limits
    stride = 1 if count <= WATCHED_POINTS else 600_000 // (count + 2000) + 1
    steps, solved = 0, False
    while steps < limit and not solved:
        if steps % 32 == 0 or stride > 1:
            space.check()
            enough = max(tolerance, precision.tolerance())
        for _ in range(min(stride, limit - steps)):
            # One α most wants to rise. Its partner is the one with which the dual gains most.
            rising = int(least.argmax())
            gains = least[rising] - greatest
            if solved := gains[gains.argmax()] <= enough:
                break
            falling = int((gains * closeness(rising)).argmax())
            difference = column(rising) - column(falling)
            curvature = difference[rising] - difference[falling]
            move = min(upper[rising] - signed[rising], signed[falling] - lower[falling])
            if curvature > flat:
                move = min(move, gains[falling] / curvature)
            elif move == np.inf:
                if state.kernel.is_definite:
                    return False
                raise NotSeparableError
            difference *= move
            limits -= difference
            for row, change, wanted in (
                (rising, move, least[rising]),
                (falling, -move, greatest[falling]),
            ):
                signed[row] = value = min(max(signed[row] + change, lower[row]), upper[row])
                least[row] = wanted if value < upper[row] else -np.inf
                greatest[row] = wanted if value > lower[row] else np.inf
            steps += 1
        state.signed = signed.copy()
        state.weights = space.weights_of(state.signed)
        state.sums = state.targets - np.where(signed < upper, least, greatest)
        state.bias = float(least.max() + greatest.min()) / 2
        if not solved:
            state.working = np.array([rising, falling])
            yield
    space.check()
    return solved


def pairs_to_the_end(precision: Precision) -> Work[bool]:
    """For problems that Newton steps cannot take on: not convex, or too large."""
    count = len(precision.lower)
    for _ in range(ROUND_LIMIT):
        if (yield from pair_steps(precision, count + 50)):
            return True
        yield from _free_steps(precision)
    return False


def _free_steps(precision: Precision) -> Work[None]:
    """Pair steps zigzag along a narrow valley. Move all the free α at once, to its end."""
    space, state, lower, upper = precision.space, precision.state, precision.lower, precision.upper
    free = ((state.signed > lower) & (state.signed < upper)).nonzero()[0]
    if not 2 < len(free) <= min(200, KEPT_VALUES // len(lower)):
        return
    columns = np.array([space.column(row) for row in free])
    while len(free) > 2:
        centring = np.eye(len(free)) - 1 / len(free)  # keeps Σa = 0
        table, slope = columns[:, free], centring @ (state.targets - state.sums)[free]
        bends, axes = np.linalg.eigh(centring @ table @ centring)
        # Newton's direction, but uphill even where the dual bends the wrong way.
        way = centring @ axes @ (slope @ axes / (np.abs(bends) + 1e-13 * precision.kernel_size))
        way -= way.mean()
        if not way.all():
            return
        ends = np.where(way > 0, upper[free], lower[free])
        rooms, bend = (ends - state.signed[free]) / way, way @ table @ way
        move = min(rooms.min(), slope @ way / bend if bend > 0 else np.inf)
        if np.isinf(move):
            raise NotSeparableError
        blocked, signed = rooms <= move, state.signed.copy()
        signed[free] = np.where(blocked, ends, signed[free] + move * way)
        state.signed, state.weights, state.working = signed, space.weights_of(signed), free
        state.sums = state.sums + move * way @ columns
        yield
        if not blocked.any():
            return
        free, columns = free[~blocked], columns[~blocked]
