"""Sequential minimal optimisation, SMO (Bishop 7.1.1): improve two multipliers at a time.

Adding δ to aᵢ and taking it from aⱼ keeps Σa = 0. With the residuals r = t − y, the dual gains

    δ (rᵢ − rⱼ) − ½ δ² η,  where η = Kᵢᵢ − 2Kᵢⱼ + Kⱼⱼ = ‖φ(xᵢ) − φ(xⱼ)‖².

That is greatest at δ = (rᵢ − rⱼ) / η, where it is (rᵢ − rⱼ)² / 2η. As in LIBSVM, i has the largest
residual among the points that may rise, and j gains most with it (Fan, Chen and Lin, 2005).
"""

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.svm.problem import Each, NotSeparableError, Solution
from playground.learning.svm.solver import Solver
from playground.learning.work import Work


class SMO:
    """It starts from a solution with Σa = 0 and w = Σ aₙφ(xₙ), and every step keeps both true."""

    def __init__(self, solver: Solver, relaxation: float = 1.0) -> None:
        """Each δ is multiplied by `relaxation`. The dual still gains if that is under 2."""
        self.relaxation = relaxation
        self.solver, self.problem = solver, solver.solution.problem
        self.row = solver.cached_row
        self.halves, self.least_eta = solver.matrix.diagonal / 2, 1e-12 * solver.matrix.size
        self.signed = np.copy(solver.solution.signed)
        self.may_rise, self.may_fall = solver.solution.bias_limits()
        """r, taking w₀ as 0. One has −∞ where a cannot rise, the other +∞ where it cannot fall."""
        self.pair: list[Each] = []

    def step(self, tolerance: float) -> bool:
        """Take one step, unless the KKT conditions are met within `tolerance`."""
        a, lower, upper = self.signed, self.problem.lower, self.problem.upper
        i = int(self.may_rise.argmax())
        slopes, row = self.may_rise[i] - self.may_fall, self.row(i)
        j = int(self.gains(i, row, slopes).argmax())
        if not (slopes[j] > tolerance or slopes.max() > tolerance):
            return False

        change_in_y = row - self.row(j)  # for δ = 1
        eta = change_in_y[i] - change_in_y[j]
        delta = min(upper[i] - a[i], a[j] - lower[j])
        if eta > self.least_eta:
            delta = min(delta, self.relaxation * slopes[j] / eta)
        elif delta == np.inf:
            if self.problem.kernel.is_definite:
                return False  # η may be lost in rounding, so let Newton steps judge
            raise NotSeparableError

        change_in_y *= delta
        self.may_rise -= change_in_y
        self.may_fall -= change_in_y
        self._move(i, a[i] + delta, self.may_rise[i])
        self._move(j, a[j] - delta, self.may_fall[j])
        self.pair = [i, j]
        return True

    def gains(self, i: Each, row: Floats, slopes: Floats) -> Floats:
        """For each j, (rᵢ − rⱼ)² / ½η, with the sign of rᵢ − rⱼ. `row` is row i of K."""
        etas = self.halves - row
        etas += self.halves[i]
        gains = np.abs(slopes)
        gains *= slopes
        gains /= np.maximum(etas, self.least_eta, out=etas)
        return gains

    def _move(self, n: int, value: float, residual: float) -> None:
        lower, upper = self.problem.lower[n], self.problem.upper[n]
        self.signed[n] = lower if value < lower else upper if value > upper else value
        self.may_rise[n] = residual if value < upper else -np.inf
        self.may_fall[n] = residual if value > lower else np.inf

    def run(self, limit: int, between_pauses: int, close_enough: float = 0.0) -> Work[bool]:
        """Take about `limit` steps at most. True if they reach the solver's tolerance, or come
        `close_enough`.
        """
        solver, stopped = self.solver, False
        for steps in range(0, limit, between_pauses):
            if steps % 32 < between_pauses:
                solver.matrix.check(solver.solution)
                tolerance = solver.tolerance(solver.matrix.rounding(solver.solution)).max()
                tolerance = max(tolerance, close_enough * solver.influence)
            stopped = not all(self.step(tolerance) for _ in range(between_pauses))
            solver.solution = self._solution()
            if stopped:
                break
            yield
        solver.matrix.check(solver.solution)
        solver.matrix.known = solver.solution
        return stopped and self.is_within(tolerance)

    def is_within(self, tolerance: float) -> bool:
        return bool(self.may_rise.max() - self.may_fall.min() <= tolerance)

    def _solution(self) -> Solution:
        signed, working = np.copy(self.signed), np.zeros_like(self.signed, bool)
        for n in self.pair:
            working[n] = True
        residuals = np.where(signed < self.problem.upper, self.may_rise, self.may_fall)
        residuals[np.isinf(residuals)] = 0  # padding, which can neither rise nor fall
        return self.solver.solution.changed(
            signed=signed,
            weights=self.solver.matrix.weights_of(signed),
            sums=self.problem.targets - residuals,
            bias=(self.may_rise.max(axis=0) + self.may_fall.min(axis=0)) / 2,
            working=working,
        )
