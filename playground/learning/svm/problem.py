"""The dual problem of a two-class SVM (Bishop 7.1.1), and a solution to it.

Written with the signed multipliers aₙ = αₙtₙ and the kernel matrix K, it is

    maximise t·a − ½ aᵀKa,  with Σ aₙ = 0 and lowerₙ ≤ aₙ ≤ upperₙ.

Then w = Σ aₙφ(xₙ) and y(x) = w·φ(x) + w₀. The optimum is known by the Karush-Kuhn-Tucker (KKT)
conditions: every residual tₙ − y(xₙ) is 0, or else pushes aₙ against one of its bounds.

Sums and maxima are taken with `axis=0`, so that they also serve a stack of problems (`stack.py`).
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.learning.arrays import Flags, Floats, Ints
from playground.learning.fit import Status
from playground.learning.svm.kernels import Kernel, PolynomialKernel

CELLS_ACROSS = 1.4
"""Times the fourth root of the number of points, so 1,000 points make 8 × 8 cells."""
NO_ROWS = np.empty(0, np.intp)
NO_FLAGS = np.empty(0, bool)

Each = Any
"""A number or a flag, or for a stack an array of them, with one for each problem."""


class NotSeparableError(ArithmeticError):
    """A hard margin has no solution."""


@dataclass(frozen=True, eq=False)
class Problem:
    kernel: Kernel
    points: Floats
    targets: Floats
    """t, the linear term."""
    lower: Floats
    upper: Floats

    @classmethod
    def of(cls, kernel: Kernel, points: Floats, targets: Floats, bounds: Floats) -> "Problem":
        """The problem with tₙ = ±1 and 0 ≤ αₙ ≤ boundsₙ."""
        ends = bounds * targets
        return cls(kernel, points, targets, np.minimum(ends, 0), np.maximum(ends, 0))

    def __len__(self) -> int:
        return len(self.targets)

    @cached_property
    def bounds(self) -> Floats:
        """Cₙ, the most that αₙ may be."""
        return self.upper - self.lower

    @cached_property
    def ends(self) -> Floats:
        """Cₙtₙ: the a of a bounded vector."""
        return self.lower + self.upper

    @cached_property
    def largest_bound(self) -> float:
        """The most that any α can be. It cannot outweigh the whole of the other class."""
        return float(min(self.bounds.max(), self.upper.sum(), -self.lower.sum()))

    @property
    def is_hard_margin(self) -> bool:
        return self.largest_bound == np.inf

    @cached_property
    def multinomials(self) -> Floats | None:
        """None, unless w is kept as the coefficients of a short list of monomials."""
        if isinstance(self.kernel, PolynomialKernel) and self.targets.ndim == 1:
            return self.kernel.multinomials
        return None

    @cached_property
    def origin(self) -> Floats:
        """Where features measure x from."""
        return self.kernel.origin_for(self.points)

    @cached_property
    def cells(self) -> Ints:
        """(cells, size): the points, dealt into strips and then into equal cells of neighbours.

        For a stack, the entries count through the points of each problem in turn.
        """
        count, side = len(self), round(CELLS_ACROSS * len(self) ** 0.25)
        size = math.ceil(count / side**2)
        across, up = self.points.T.reshape(2, -1, count)
        places = np.arange(side**2 * size) * count // (side**2 * size)  # some points come twice
        order = across.argsort()[:, places] + count * np.arange(len(across))[:, None]
        strips = order.reshape(-1, side * size)
        return np.take_along_axis(strips, up.take(strips).argsort(), axis=1).reshape(-1, size)

    def equals(self, other: "Problem") -> bool:
        return self.kernel == other.kernel and all(map(np.array_equal, self._arrays, other._arrays))

    def subset(self, rows: Ints) -> "Problem":
        return Problem(self.kernel, *(array[rows] for array in self._arrays))

    def padded(self, points: Floats) -> "Problem":
        """The same problem, followed by `points` whose target and bounds are 0."""
        zeros = np.zeros(len(points))
        extra = points, zeros, zeros, zeros
        return Problem(self.kernel, *map(np.concatenate, zip(self._arrays, extra, strict=True)))

    @property
    def _arrays(self) -> tuple[Floats, ...]:
        return self.points, self.targets, self.lower, self.upper

    def clipped(self, signed: Floats) -> Floats:
        return np.minimum(np.maximum(signed, self.lower), self.upper)

    def snapped(self, signed: Floats, within: Each) -> Floats:
        """Each a that is `within` this of a bound, put on it."""
        nearest = np.where(signed - self.lower < self.upper - signed, self.lower, self.upper)
        return np.where(np.abs(signed - nearest) <= within, nearest, signed)

    def is_free(self, signed: Floats) -> Flags:
        return (signed > self.lower) & (signed < self.upper)


class Solution(NamedTuple):
    """How far a problem has got. It is the optimum once `status` is CONVERGED."""

    problem: Problem
    signed: Floats
    """a, always within its bounds."""
    weights: Floats
    """w: a coefficient for each monomial if the kernel has them, or else β, in w = Σ βₙφ(xₙ).
    Newton steps move w and a separately, so the two need only agree at the optimum.
    """
    sums: Floats
    """w·φ(xₙ) at each point."""
    bias: Each = 0.0
    drift: Each = 0.0
    """The rounding that `sums` has gathered by being updated rather than worked out afresh."""
    smoothing: Each = 0.0
    """The ε that Newton steps are using, or 0."""
    working: Flags = NO_FLAGS
    """The points that the latest step worked on."""
    status: Status = Status.RUNNING
    is_exact: bool = True
    """False if it has converged only to the looser tolerance of a large problem."""
    influence: float = 0.0
    """`Solver.influence`, once it is solved. The error in y is in proportion to it."""

    @classmethod
    def zero(cls, problem: Problem) -> "Solution":
        zeros, multinomials = np.zeros_like(problem.targets), problem.multinomials
        weights = zeros if multinomials is None else np.zeros(len(multinomials))
        return cls(problem, zeros, weights, zeros)

    def changed(self, **values: Any) -> "Solution":
        return self._replace(**values)

    @property
    def residuals(self) -> Floats:
        """tₙ − y(xₙ)."""
        return self.problem.targets - self.sums - self.bias

    @property
    def free(self) -> Flags:
        return self.problem.is_free(self.signed)

    @property
    def bounded(self) -> Flags:
        return (self.signed != 0) & ~self.free

    @property
    def norm_squared(self) -> float:
        """‖w‖². It can be negative for a kernel that is not positive semi-definite."""
        multinomials = self.problem.multinomials
        if multinomials is None:
            return float(self.weights @ self.sums)
        used = multinomials != 0
        return float(self.weights[used] @ (self.weights[used] / multinomials[used]))

    def bias_limits(self) -> tuple[Floats, Floats]:
        """The least and the greatest w₀ that the KKT conditions allow at each point."""
        problem = self.problem
        exact = problem.targets - self.sums  # the w₀ that would put the point on the margin
        return (
            np.where(self.signed < problem.upper, exact, -np.inf),
            np.where(self.signed > problem.lower, exact, np.inf),
        )

    @property
    def violation(self) -> Each:
        """By how much the KKT conditions are missed, with the best w₀."""
        least, greatest = self.bias_limits()
        return least.max(axis=0) - greatest.min(axis=0)

    def bias_about(self, origin: Floats) -> float:
        """w₀, if x is measured from `origin`."""
        if self.problem.multinomials is None:
            return self.bias
        terms = self.weights[1:3] * (origin - self.problem.origin)
        bias = self.bias + float(terms.sum())
        return bias if abs(bias) > 1e-13 * np.abs(terms).sum() else 0.0

    def without_padding(self, problem: Problem) -> "Solution":
        """Cut back to the `problem` that was padded. w must no longer use the padding."""
        kept = slice(len(problem))
        weights = self.weights[kept] if problem.multinomials is None else self.weights
        signed, sums = self.signed[kept], self.sums[kept]
        return self.changed(
            problem=problem, signed=signed, weights=weights, sums=sums, working=NO_FLAGS
        )

    def carried_to(self, problem: Problem, rows: Ints | None = None) -> tuple[Floats, float]:
        """This a as a guess for `problem`, and the factor by which a change of C has scaled it.

        `rows` are the `matching_rows`, if known. A point keeps its a only if it keeps its class.
        """
        old, signed, ends = self.problem, self.signed, self.problem.ends
        if np.array_equal(ends, problem.ends):  # at most the points have moved
            return signed, 1.0
        if not np.array_equal(old.targets, problem.targets):
            rows = matching_rows(old.points, problem.points) if rows is None else rows
            is_kept = (rows >= 0) & (old.targets[rows] == problem.targets)
            signed, ends = signed[rows] * is_kept, ends[rows]
        bounded = (signed == ends) & (signed != 0)
        if problem.is_hard_margin or not bounded.any():
            return problem.clipped(signed), 1.0
        factor = problem.largest_bound / old.largest_bound
        return np.where(bounded, problem.ends, problem.clipped(factor * signed)), factor


def balanced(signed: Floats) -> Floats:
    """The heavier class's α shrunk, so that Σa = 0."""
    up, down = np.maximum(signed, 0).sum(axis=0), -np.minimum(signed, 0).sum(axis=0)
    excess = np.abs(up - down) / np.maximum(np.maximum(up, down), 1e-300)
    return signed * (1 - ((signed > 0) == (up > down)) * excess * (excess > 1e-14))


def as_complex(points: Floats) -> NDArray[np.complex128]:
    """Each point as one number, which NumPy can compare and sort."""
    return np.ascontiguousarray(points).view(complex)[:, 0]


def matching_rows(old: Floats, new: Floats) -> Ints:
    """For each new point, an old row in the same place, or −1. No old row is used twice."""
    before, after = as_complex(old), as_complex(new)
    rows, unused = np.full(len(after), -1), np.ones(len(before), bool)
    shared = min(len(before), len(after))
    # Most edits leave a point as far as it was from the first row, or from the last.
    same = (before[:shared] == after[:shared]).nonzero()[0]
    rows[same], unused[same] = same, False
    if len(same) < shared - 1:
        same = (before[-shared:] == after[-shared:]) & unused[-shared:] & (rows[-shared:] < 0)
        same = same.nonzero()[0] - shared
        rows[same], unused[same] = same + len(before), False
        sought, offered = (rows < 0).nonzero()[0], unused.nonzero()[0]
        if len(sought) and len(offered):
            # One real number for each point is much quicker to sort.
            keys = [it.real + np.pi * it.imag for it in (after[sought], before[offered])]
            _, found, where = np.intersect1d(keys[0], keys[1], return_indices=True)
            sought, offered = sought[found], offered[where]
            rows[sought] = np.where(after[sought] == before[offered], offered, -1)
    return rows
