"""For problems that Newton steps cannot take on: those that are not convex, or are too large."""

import numpy as np

from playground.learning.svm.pairs import pair_steps
from playground.learning.svm.precision import Precision
from playground.learning.svm.space import NotSeparableError
from playground.learning.svm.table import KEPT_VALUES
from playground.learning.work import Work

ROUND_LIMIT = 100


def pairs_to_the_end(precision: Precision) -> Work[bool]:
    """Every step raises the dual, so this ends on a local optimum, and always the same one."""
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
    columns = np.array([space.column(row) for row in free.tolist()])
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
