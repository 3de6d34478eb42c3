"""Path steps, which follow the optimum through a small edit.

Imagine that the edit is made gradually. While the same vectors stay free, a and y change in
proportion to it. So head straight for the answer that those vectors would give, and stop at the
first point that meets the margin or a bound. That point joins or leaves the active set, which gives
the next step its direction. A step changes only one point's role, but it cannot overshoot.
"""

from typing import NamedTuple

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.svm.matrices import EPSILON, Matrix
from playground.learning.svm.newton_system import solve_dense
from playground.learning.svm.problem import Solution
from playground.learning.svm.solver import Solver
from playground.learning.work import Work

STEP_LIMIT = 80
"""Beyond about this many, Newton steps are quicker."""
STEPS_BETWEEN_PAUSES = 8


def follow_path(solver: Solver) -> Work[bool]:
    """From the y(x) that was optimal before the edit. If the way is too long, nothing changes."""
    before, matrix = solver.solution, solver.matrix
    after = yield from matrix.with_signed(before, before.signed)
    path = _Path(before, after, matrix)
    for step in range(1, STEP_LIMIT + 1):
        if not path.count:
            return False  # nothing is left to make Σa = 0 with
        direction = path.direction()
        joining, shares = path.crossings(direction)
        first = int(shares.argmin())
        if shares[first] >= 1:
            path.advance(direction, 1.0)
            matrix.known = end = path.solution()
            solver.solution = yield from matrix.with_weights(end, end.weights)
            return True
        path.advance(direction, shares[first])
        if first < path.count:
            path.leave(first, is_rising=direction.signed[first] > 0)
        else:
            path.join(joining[first - path.count])
        if step % STEPS_BETWEEN_PAUSES == 0:
            yield
    return False


class _Direction(NamedTuple):
    """The changes that would complete the edit, if the active set stayed as it is."""

    signed: Floats
    """On the active points."""
    bias: float
    y: Floats


class _Path:
    def __init__(self, before: Solution, after: Solution, matrix: Matrix) -> None:
        """Both have the first guess at a. `before` has the old y, and `after` the one a gives."""
        self.start, self.matrix, problem = after, matrix, after.problem
        self.signed, self.bias, self.drift = after.signed.copy(), after.bias, after.drift
        self.residuals = after.residuals
        """t − y for the present a, with the whole edit made."""
        self.sides = 1.0 * (self.signed == problem.upper) - (self.signed == problem.lower)
        """A point stays on its bound while its residual has this sign. 0 for an active point."""
        self.clearances = before.residuals * self.sides
        """How far each point is from the margin, with only as much of the edit as has been made."""
        self.noise = 2 * matrix.rounding(after)
        free = after.free.nonzero()[0]
        self.count = len(free)
        # The active points and their rows of K, with room for more.
        self._points = np.empty(self.count + STEP_LIMIT, np.intp)
        self._rows = np.empty((len(self._points), len(problem)))
        self._points[: self.count], self._rows[: self.count] = free, matrix.rows(free)

    @property
    def active(self) -> Ints:
        return self._points[: self.count]

    def direction(self) -> _Direction:
        rows, active = self._rows[: self.count], self.active
        # Too little to matter, unless the active points outnumber the features or share a place.
        smoothing = 1e-14 * self.matrix.diagonal[active]
        change, shift = solve_dense(
            rows[:, active], smoothing, self.residuals[active], -self.signed.sum()
        )
        return _Direction(change, shift, change @ rows + shift)

    def crossings(self, direction: _Direction) -> tuple[Ints, Floats]:
        """The points that would cross the margin. Then the share of the way at which each active
        point meets a bound, followed by that at which each of those meets the margin.
        """
        problem, active, change = self.start.problem, self.active, direction.signed
        ends = np.where(change > 0, problem.upper[active], problem.lower[active])
        to_bounds = (np.abs(ends - self.signed[active]) + 1e-150) / (np.abs(change) + 1e-150)
        at_end = (self.residuals - direction.y) * self.sides
        joining = (at_end < -self.noise).nonzero()[0]
        clearances = np.maximum(self.clearances[joining], 0)  # or rounding would lead backwards
        return joining, np.concatenate([to_bounds, clearances / (clearances - at_end[joining])])

    def advance(self, direction: _Direction, share: float) -> None:
        at_end = (self.residuals - direction.y) * self.sides
        self.clearances += share * (at_end - self.clearances)
        self.residuals -= share * direction.y
        self.signed[self.active] += share * direction.signed
        self.bias += share * direction.bias
        self.drift += EPSILON * self.matrix.size * share * np.abs(direction.signed).sum()

    def join(self, point: int) -> None:
        self._points[self.count], self._rows[self.count] = point, self.matrix.row(point)
        self.sides[point] = self.clearances[point] = 0
        self.count += 1

    def leave(self, place: int, is_rising: bool) -> None:
        problem, point, last = self.start.problem, self._points[place], self.count - 1
        self.signed[point] = problem.upper[point] if is_rising else problem.lower[point]
        self.sides[point] = 1 if is_rising else -1
        self._points[place], self._rows[place] = self._points[last], self._rows[last]
        self.count = last

    def solution(self) -> Solution:
        problem = self.start.problem
        signed, sums = problem.clipped(self.signed), problem.targets - self.residuals - self.bias
        weights = self.matrix.weights_of(signed)
        return self.start.changed(
            signed=signed, weights=weights, sums=sums, bias=self.bias, drift=self.drift
        )
