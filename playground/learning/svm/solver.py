"""The solver's state: where it starts, when it has converged, and how it ends.

`smo.py`, `newton.py` and `path.py` take the steps, and `routes.py` chooses among them.
"""

from functools import lru_cache

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.design import OutOfScaleError
from playground.learning.fit import Status
from playground.learning.svm.matrices import CACHED_VALUES, EPSILON, Matrix, matrix_of, warm_start
from playground.learning.svm.problem import NO_FLAGS, Each, Problem, Solution, balanced
from playground.learning.work import Work

TOLERANCE = 1e-10
"""How far y may miss the KKT conditions, unless rounding alone is more."""
LEAST_INFLUENCE = 1e-11
"""A y that varies less than this is lost beside the targets of ±1."""


class Solver:
    matrix: Matrix
    influence: float
    """Roughly the most by which one point can change y, up to 1."""

    def __init__(self, shown: Solution) -> None:
        self.solution = shown
        """The best answer so far, which can be looked at during any pause. It may belong to an
        earlier problem, or to some of the points.
        """

    # Starts

    def start(self, start: Solution, matrix: Matrix) -> None:
        self.influence, self.matrix = _influence(matrix), matrix
        self.cached_row = lru_cache(2 * CACHED_VALUES // len(matrix.problem) + 2)(matrix.row)
        """For SMO, which returns to many rows of K, and needs 64 MB."""
        self.solution = start.changed(working=NO_FLAGS, status=Status.RUNNING, is_exact=True)

    def start_cold(self, problem: Problem) -> None:
        self.start(Solution.zero(problem), matrix_of(problem))

    def start_warm(self, problem: Problem, old: Solution, rows: Ints | None = None) -> Work[None]:
        """From the y(x) of `old`, which Newton steps can go on from."""
        self.start(*(yield from warm_start(problem, old, rows)))

    def start_from_alpha(self, matrix: Matrix, signed: Floats) -> Work[None]:
        """From a guess at a, and the y(x) that it gives, which SMO can go on from too."""
        zero = Solution.zero(matrix.problem)
        self.start((yield from matrix.with_signed(zero, balanced(signed))), matrix)

    def make_feasible(self, problem: Problem) -> Work[None]:
        """Turn a warm start on `problem` into one from its α."""
        start = yield from self.matrix.with_signed(self.solution, balanced(self.solution.signed))
        self.start(start.without_padding(problem).changed(smoothing=0.0), matrix_of(problem))
        self.matrix.known = self.solution

    # Convergence

    def tolerance(self, rounding: Each) -> Each:
        return np.maximum(TOLERANCE * self.influence, 8 * rounding)

    def has_converged(self) -> Work[Each]:
        now, matrix = self.solution, self.matrix
        matrix.check(now)
        is_optimal = now.violation <= self.tolerance(matrix.rounding(now))
        if np.count_nonzero(is_optimal):
            is_optimal &= matrix.is_consistent(now) & (yield from self.is_free_of_drift())
        return is_optimal

    def is_free_of_drift(self) -> Work[Each]:
        """Whether a solution that seems optimal is so, whatever rounding its sums have gathered."""
        now, matrix = self.solution, self.matrix
        tolerance = self.tolerance(matrix.rounding(now))
        if (is_free := now.drift <= 10 * tolerance).all():
            return is_free
        matrix.known = Solution.zero(now.problem)  # so that the sums are worked out afresh
        self.solution = yield from matrix.with_weights(now, now.weights)
        return self.solution.violation <= tolerance

    def finished(self, problem: Problem) -> Solution:
        """With each α that rounding has left beside a bound put onto it, and with the best w₀."""
        self.matrix.check(self.solution)
        now, largest = self.solution, np.abs(self.solution.signed).max(axis=0)
        tolerance = self.tolerance(self.matrix.rounding(now))
        harmless = 10 * TOLERANCE * np.minimum(self.influence / self.matrix.size, largest)
        signed = now.problem.snapped(now.signed, np.maximum(alpha_rounding(now.signed), harmless))
        now = self.matrix.cleaned(now.changed(signed=signed), tolerance).without_padding(problem)
        least, greatest = now.bias_limits()  # any free vector makes them meet, as in Bishop (7.37)
        bias = (least.max(axis=0) + greatest.min(axis=0)) / 2
        bias = bias * (abs(bias) > tolerance) + 0.0  # never −0
        return now.changed(
            bias=bias, smoothing=0.0, status=Status.CONVERGED, influence=self.influence
        )


def alpha_rounding(signed: Floats) -> Each:
    """The rounding error to expect in an α."""
    return 8 * EPSILON * np.abs(signed).sum(axis=0)


def _influence(matrix: Matrix) -> float:
    problem, farthest = matrix.problem, matrix.diagonal.argmax(axis=0)
    row = matrix.row(farthest)
    variation = float((row.max(axis=0) - row.min(axis=0)).min())
    if not problem.kernel.is_definite:  # the farthest point's row may be saturated alone
        variation += float(np.ptp(matrix.row(int(matrix.diagonal.argmin()))))
    influence = variation * problem.largest_bound if variation > 1e-13 * matrix.size else 0.0
    if influence > LEAST_INFLUENCE:
        return min(influence, 1.0)
    # Points that the kernel cannot tell apart are no matter of scale, if they are truly alike.
    if problem.kernel.sees_as_one(problem.points):
        return 1.0
    raise OutOfScaleError
