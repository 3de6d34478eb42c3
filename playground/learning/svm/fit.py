"""What the support vector machine returns."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from playground.learning.arrays import Flags, Floats, Ints
from playground.learning.decision import Rule
from playground.learning.discriminant import Discriminant
from playground.learning.fit import Fit, Remark, Status
from playground.learning.losses import Hinge, Loss
from playground.learning.scaling import PLOT_UNITS
from playground.learning.svm.expansion import KernelExpansion, discriminant_of
from playground.learning.svm.kernels import Kernel
from playground.learning.svm.least_norm import OptimalAlphas
from playground.learning.svm.matrices import matrix_of
from playground.learning.svm.problem import (
    Problem,
    Solution,
    balanced,
    matching_rows,
)
from playground.learning.svm.routes import LOOSE_TOLERANCE
from playground.learning.work import finished

OUTPUTS_AT_A_TIME = 500_000
TIE = 1e-8
"""Values of y closer than this are equal: the solver's own error depends on where it started."""


@dataclass(frozen=True, eq=False, repr=False)
class BinaryFit:
    """One two-class SVM. Arrays have an entry for each of `rows`. Units are the method's."""

    rows: Ints
    """The rows of the sample that it trains on."""
    problem: Problem
    solution: Solution
    """Until it is solved, this may belong to some of the points, or to an earlier problem."""

    @property
    def targets(self) -> Floats:
        return self.problem.targets

    @property
    def bounds(self) -> Floats:
        """Cₙ, the most that each α may be: C times the point's weight."""
        return self.problem.bounds

    @property
    def is_solved(self) -> bool:
        return self.solution.status is Status.CONVERGED and self.solution.problem is self.problem

    @cached_property
    def _solution_rows(self) -> Ints:
        """Where each point is in the solution, or −1."""
        if self.solution.problem is self.problem:
            return np.arange(len(self.rows))
        return matching_rows(self.solution.problem.points, self.problem.points)

    @cached_property
    def tie(self) -> float:
        """`TIE`, or less in proportion if y is too weak to vary by 1."""
        return TIE * min(max(float(np.ptp(self.solution.sums)), self.solution.influence), 1.0)

    @cached_property
    def _optimal_alphas(self) -> OptimalAlphas:
        return OptimalAlphas(self.solution, self.tie)

    @cached_property
    def alpha(self) -> Floats:
        """Where several are optimal, the one of least Σα²."""
        if self.is_solved:
            return np.abs(self._optimal_alphas.least)
        rows = self._solution_rows
        signed = self.problem.clipped(self.solution.signed[rows] * (rows >= 0))
        return np.abs(balanced(signed))  # a Newton step that overshoots a bound leaves Σαt ≠ 0

    @property
    def has_other_alphas(self) -> bool:
        """Whether another α is known to be just as good."""
        return self.is_solved and self._optimal_alphas.are_many

    @property
    def free(self) -> Flags:
        return (self.alpha > 0) & (self.alpha < self.bounds)

    @property
    def bounded(self) -> Flags:
        return self.alpha == self.bounds

    @property
    def working(self) -> Ints:
        """The rows of the sample that the latest step worked on."""
        return self.rows[np.isin(self._solution_rows, np.flatnonzero(self.solution.working))]

    @cached_property
    def values(self) -> Floats:
        """y."""
        values = self.solution.sums[self._solution_rows] + self.solution.bias
        if len(unknown := np.flatnonzero(self._solution_rows < 0)):
            model = discriminant_of([self.solution], PLOT_UNITS)
            values[unknown] = model(self.problem.points[unknown])[0]
        values[np.abs(values) <= self.tie] = 0
        return values

    @cached_property
    def slack(self) -> Floats:
        """ξ. Once solved, only a bounded vector has any: the rest is rounding."""
        slack = np.maximum(1 - self.targets * self.values, 0)
        if self.is_solved:
            slack[~self.solution.bounded | (slack <= self.tie)] = 0
        return slack

    @property
    def bias(self) -> float:
        """w₀."""
        return self.solution.bias_about(np.zeros(2))

    @property
    def norm_squared(self) -> float:
        return self.solution.norm_squared

    @property
    def margin(self) -> float | None:
        """1/‖w‖, where that is a length."""
        is_length = self.problem.kernel.is_definite and self.norm_squared > 0
        return self.norm_squared**-0.5 if is_length else None

    @property
    def penalty(self) -> float:
        """Σ Cₙξₙ. A hard margin has none."""
        return 0.0 if self.problem.is_hard_margin else float(self.bounds @ self.slack)

    @property
    def primal(self) -> float:
        """½‖w‖² + Σ Cₙξₙ, Bishop (7.21)."""
        return self.norm_squared / 2 + self.penalty

    @property
    def feasible_primal(self) -> float:
        """With y stretched until the least ty is 1, as a hard margin asks. ∞ if it cannot be."""
        if self.is_solved or not self.problem.is_hard_margin:
            return self.primal
        nearest = float((self.targets * self.values).min())
        return self.primal / nearest**2 if nearest > 0 else np.inf

    @cached_property
    def dual(self) -> float:
        """Σ α − ½ ΣΣ αα′tt′k, Bishop (7.32)."""
        feasible = self.solution
        if not self.is_solved:  # the solver's w may not yet be the one that α gives
            zero, signed = Solution.zero(self.problem), self.alpha * self.targets
            feasible = finished(matrix_of(self.problem).with_signed(zero, signed))
        return float(np.abs(feasible.signed).sum()) - feasible.norm_squared / 2


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SVMFit(Fit):
    kernel: Kernel
    binary_fits: tuple[BinaryFit, ...]
    """One for each output."""
    pairwise: bool
    loss: Loss = field(default_factory=Hinge)

    # For two classes

    @property
    def alpha(self) -> Floats | None:
        return self.binary_fits[0].alpha if len(self.binary_fits) == 1 else None

    @property
    def slack(self) -> Floats | None:
        return self.binary_fits[0].slack if len(self.binary_fits) == 1 else None

    @property
    def margin(self) -> float | None:
        return self.binary_fits[0].margin if len(self.binary_fits) == 1 else None

    @property
    def primal(self) -> float | None:
        return self.binary_fits[0].primal if len(self.binary_fits) == 1 else None

    @property
    def dual(self) -> float | None:
        return self.binary_fits[0].dual if len(self.binary_fits) == 1 else None

    @property
    def losses(self) -> Floats | None:
        return self.slack

    # For any number

    @cached_property
    def rule(self) -> Rule:
        tie = max(it.tie for it in self.binary_fits)
        return Rule(self.sample.class_count, self.pairwise, tie, self.decision_threshold)

    @property
    def kernel_function(self) -> Kernel:
        return self.kernel

    @property
    def is_continuous(self) -> bool:
        return not self.pairwise

    @property
    def remark(self) -> Remark | None:
        if not all(binary.solution.is_exact for binary in self.binary_fits):
            return Remark(f"The margin is crowded, so y is solved only to {LOOSE_TOLERANCE:g}.")
        if self.kernel.is_definite:
            return None
        return Remark(
            "This kernel is not positive semi-definite: the optimum is local, from a fixed start."
        )

    @property
    def progress(self) -> dict[str, float]:
        """Bounds on the optimum. A Newton step's dual can fall far below the 0 of α = 0."""
        primal = sum(it.feasible_primal for it in self.binary_fits)
        dual = sum(it.dual for it in self.binary_fits)
        return {
            "primal": primal if primal < np.inf else np.nan,
            "dual": dual if dual >= 0 else np.nan,
        }

    @property
    def objective(self) -> float:
        return sum(binary.primal for binary in self.binary_fits)

    @property
    def biases(self) -> Floats | None:
        return self.model.biases if isinstance(self.model, KernelExpansion) else super().biases

    @property
    def is_constant(self) -> bool:
        if isinstance(self.model, KernelExpansion):
            return not self.model.coefficients.any()
        return super().is_constant

    @property
    def targets(self) -> Floats:
        """(J, N), with 0 where an output does not train on a point."""
        targets = np.zeros((len(self.binary_fits), len(self.points)))
        for row, binary in zip(targets, self.binary_fits, strict=True):
            row[binary.rows] = binary.targets
        return targets

    @cached_property
    def support(self) -> Ints:
        """The rows with α > 0 in any binary."""
        supports = np.zeros(len(self.points), bool)
        for binary in self.binary_fits:
            supports[binary.rows[binary.alpha > 0]] = True
        return np.flatnonzero(supports)

    def outputs(self, points: Floats) -> Floats:
        """A y that is 0 but for the solver's error is exactly 0."""
        outputs = super().outputs(points)
        is_zero = np.abs(outputs) <= [[binary.tie] for binary in self.binary_fits]
        if isinstance(self.model, KernelExpansion) and (rows := is_zero.any(axis=0)).any():
            # Far from a narrow kernel's centres y is tiny, but has lost nothing by cancelling.
            is_zero[:, rows] &= np.abs(outputs[:, rows]) <= TIE * self.model.sizes(points[rows])
        outputs[is_zero] = 0
        return outputs

    @cached_property
    def training_outputs(self) -> Floats:
        if self.pairwise:
            return self.outputs(self.points)
        return np.array([binary.values for binary in self.binary_fits])

    @cached_property
    def training_decisions(self) -> Ints:
        if not self.pairwise:
            return self.rule.winners(self.training_outputs)
        # A point that wins all its own class's contests has won the vote, whatever the others say.
        doubtful = np.zeros(len(self.points), bool)
        for binary in self.binary_fits:
            doubtful[binary.rows[binary.targets * binary.values <= 0]] = True
        decisions, rows = self.sample.codes.copy(), np.flatnonzero(doubtful)
        for part in np.array_split(
            rows, len(rows) * len(self.binary_fits) // OUTPUTS_AT_A_TIME + 1
        ):
            decisions[part] = self.decide(self.points[part])
        return decisions

    def term(self, output: int, row: int) -> Discriminant:
        """αt·k(x_row, ·): what one row of the sample adds to one output."""
        binary = self.binary_fits[output]
        signed = (binary.alpha * binary.targets)[binary.rows == row].sum()
        centre = self.sample.inputs[row : row + 1]
        return KernelExpansion(
            self.kernel, centre, np.array([[signed]]), np.zeros(1), self.sample.scaling
        )
