"""Pair steps (sequential minimal optimisation): improve two α at a time, keeping Σαt = 0."""

from functools import lru_cache

import numpy as np

from playground.learning.svm.precision import NotSeparableError, Precision
from playground.learning.svm.state import Work

CACHED_VALUES = 4_000_000


def pair_steps(precision: Precision, limit: int) -> Work[bool]:
    """Take at most `limit` steps from a feasible α. True if they solve the problem."""
    space, state, lower, upper = precision.space, precision.state, precision.lower, precision.upper
    column = lru_cache(CACHED_VALUES // len(lower) + 2)(space.column)
    flat = 1e-12 * precision.kernel_size
    tolerance = precision.tolerance()
    for count in range(limit):
        least, greatest = state.bias_limits(lower, upper)
        rising = int(least.argmax())
        gains = np.maximum(least[rising] - greatest, 0)
        gap = gains.max()
        state.bias = float(least[rising] - gap / 2)
        if gap <= tolerance:
            return True
        # The partner is the one with which the dual would gain most.
        curvatures = np.maximum(space.diagonal + space.diagonal[rising] - 2 * column(rising), flat)
        falling = int((gains * gains / curvatures).argmax())
        signed = state.signed.copy()
        room = min(upper[rising] - signed[rising], signed[falling] - lower[falling])
        if curvatures[falling] > flat:
            room = min(room, gains[falling] / curvatures[falling])
        elif np.isinf(room):
            if state.kernel.is_definite:
                return False
            raise NotSeparableError
        signed[rising] = min(signed[rising] + room, upper[rising])
        signed[falling] = max(signed[falling] - room, lower[falling])
        state.signed, state.weights = signed, space.weights_of(signed)
        state.sums = state.sums + room * (column(rising) - column(falling))
        state.working = np.array([rising, falling])
        if count % 32 == 31:
            precision.check()
            tolerance = precision.tolerance()
        yield
    return False
