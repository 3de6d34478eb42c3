"""Of all the optimal α, the one of least Σα². It is unique, and symmetric where the points are.

Every optimal α gives the same y, so only the points on the margin have any choice. Their a may
change in any way that keeps Σ aₙ and Σ aₙφ(xₙ), which is to say that it keeps Aa for some matrix A.
"""

from functools import cached_property

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.polynomial import monomials
from playground.learning.svm.kernels import PolynomialKernel
from playground.learning.svm.matrices import CONSISTENCY
from playground.learning.svm.newton import step_length
from playground.learning.svm.problem import Problem, Solution, as_complex
from playground.learning.svm.solver import alpha_rounding

MOST_POINTS = 500
"""With more than this on the margin, α stays as the solver left it."""


class OptimalAlphas:
    """All the optimal a, as known from one of them."""

    def __init__(self, solution: Solution, tolerance: float) -> None:
        """A point is on the margin if y misses its target by no more than `tolerance`."""
        self.solution, problem = solution, solution.problem
        rows = np.flatnonzero(solution.free | (np.abs(solution.residuals) <= tolerance))
        rows = rows if len(rows) <= MOST_POINTS else rows[:0]
        features = _features(problem, rows)
        if features is None:
            rows, features = _sharing_places(problem, rows)
        self.rows, self.known = rows, solution.signed[rows]
        self.constraints = _orthonormal(features) if len(rows) else features
        """A."""
        self.tolerance = tolerance

    @cached_property
    def rounding(self) -> Floats:
        """For each a, a change too small to matter to y, or to be told from the solver's error."""
        problem, signed = self.solution.problem, self.solution.signed
        lengths = np.abs(problem.kernel.diagonal(problem.points - problem.origin)) ** 0.5
        own = lengths[self.rows]
        largest_k = np.maximum(own * own.max(), 1e-300)  # by Cauchy-Schwarz
        harmless = np.minimum(self.tolerance / largest_k, 1e-9 * np.abs(signed).max())
        rounding = np.maximum(harmless, 10 * alpha_rounding(signed))
        if problem.multinomials is None:
            return rounding
        # w is kept apart from a, which is less precise. A long φ(x) pins w down with a tiny α.
        return np.maximum(rounding, 2 * CONSISTENCY * (np.abs(signed) @ (1 + lengths)) / (1 + own))

    @cached_property
    def least(self) -> Floats:
        signed = self.solution.signed.copy()
        signed[self.rows] = self._nearest(np.zeros(len(self.rows)))
        return signed

    @cached_property
    def are_many(self) -> bool:
        """If the bounds leave any room, the nearest a differs for two far-apart goals."""
        way = np.sin(np.arange(1.0, len(self.rows) + 1) ** 2)  # no special direction
        way *= np.abs(self.solution.signed).max()
        apart = self._nearest(self.known + way) - self._nearest(self.known - way)
        return bool(apart.any() and (np.abs(apart) > 100 * self.rounding).any())

    def _nearest(self, goal: Floats) -> Floats:
        """It is goal + Aᵀλ, clipped to the bounds. Newton's method finds the λ that keeps Aa."""
        constraints, unclipped = self.constraints, goal
        if not len(goal):
            return self.known
        margin = self.solution.problem.subset(self.rows)
        if len(constraints) >= len(goal):
            return margin.snapped(self.known, self.rounding)
        exact, error = 2 * alpha_rounding(self.solution.signed), np.inf
        close_enough = CONSISTENCY * np.abs(self.solution.signed).sum()  # if the steps stall
        for _ in range(200):
            signed, free = margin.clipped(unclipped), margin.is_free(unclipped)
            misfit = constraints @ (self.known - signed)
            error, last_error = np.abs(misfit).max(), error
            if error <= exact or last_error / 2 < error <= close_enough:
                return margin.snapped(signed, self.rounding)
            hessian = constraints[:, free] @ constraints[:, free].T
            step = np.linalg.solve(hessian + 1e-7 * np.eye(len(hessian)), misfit)
            move, edges = step @ constraints, np.array([margin.lower, margin.upper]) - unclipped
            slope, curvature = -float(misfit @ step), float(move[free] @ move[free])
            unclipped = unclipped + step_length(edges, move, slope, curvature) * move
        return self.known


def _features(problem: Problem, rows: Ints) -> Floats | None:
    """A column for each of `rows`. The columns depend on each other just as the φ(xₙ) do."""
    kernel, points = problem.kernel, problem.points[rows]
    if isinstance(kernel, PolynomialKernel):
        return monomials(points - problem.origin, kernel.degree)[kernel.multinomials != 0]
    if kernel.is_definite and not kernel.is_strictly_definite and len(rows):
        return kernel(np.vstack([points, problem.points[:MOST_POINTS]]), points)
    return None


def _sharing_places(problem: Problem, rows: Ints) -> tuple[Ints, Floats]:
    """Where features are independent, only these rows can trade. Each shared place is a feature."""
    places = as_complex(problem.points[rows])
    if len(set(places.tolist())) == len(rows):
        return rows[:0], np.empty((0, 0))
    distinct, counts = np.unique(places, return_counts=True)
    features = places == distinct[counts > 1, None]
    return rows[features.any(axis=0)], features[:, features.any(axis=0)]


def _orthonormal(features: Floats) -> Floats:
    """A basis for the rows of `features` and a row of ones."""
    rows = np.vstack([np.ones(features.shape[1]), features])
    sizes = np.abs(rows).max(axis=1, keepdims=True, initial=1e-300)
    _, lengths, basis = np.linalg.svd(rows / sizes, full_matrices=False)
    return basis[lengths > 1e-13 * lengths[0]]
