"""Pair steps (sequential minimal optimisation): improve two α at a time, keeping Σαt = 0."""

from functools import lru_cache

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.svm.precision import Precision
from playground.learning.svm.space import NotSeparableError
from playground.learning.svm.table import KEPT_VALUES
from playground.learning.work import Work

WATCHED_POINTS = 300
"""A problem this small pauses after each step, so that the steps can be animated."""


def pair_steps(precision: Precision, limit: int, handover: bool = False) -> Work[bool]:
    """Take at most `limit` steps from a feasible α. True if they reach the solution or,
    with `handover`, the point from which Newton steps will be quicker.
    """
    space, state, lower, upper = precision.space, precision.state, precision.lower, precision.upper
    count, flat = len(lower), 1e-12 * precision.kernel_size
    halves, column = space.diagonal / 2, lru_cache(KEPT_VALUES // count + 2)(space.column)

    @lru_cache(KEPT_VALUES // count + 2)
    def distances(row: int) -> Floats:
        """‖φ(x_row) − φ(xₙ)‖ / √2."""
        squares = halves - column(row)
        squares += halves[row]
        return np.sqrt(np.maximum(squares, flat, out=squares), out=squares)

    signed, limits = state.signed.copy(), np.array(state.bias_limits(lower, upper))
    least, greatest = limits
    stride = 1 if count <= WATCHED_POINTS else 600_000 // (count + 2000) + 1
    steps, solved = 0, False
    while steps < limit and not solved:
        if steps % 32 == 0 or stride > 1:
            space.check()
            enough = precision.tolerance()
        if handover:
            # A Newton step costs more with every free vector, so it pays to come closer first.
            free = np.count_nonzero(least == greatest)
            close = float(np.clip(0.03 * (100 / (free + 1)) ** 2.5, 1e-4, 0.03))
            if steps < count / 3:  # so few cost less than the Newton steps that they may save
                close = min(close, 1e-3)
            enough = max(close * precision.strength, enough)
        for _ in range(min(stride, limit - steps)):
            # One α most wants to rise. Its partner is the one with which the dual gains most.
            rising = int(least.argmax())
            gains = least[rising] - greatest
            if solved := gains[gains.argmax()] <= enough:
                break
            falling = int((gains / distances(rising)).argmax())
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
