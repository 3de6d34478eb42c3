"""The linear system of a Newton step, for a kernel without a short list of features."""

from typing import NamedTuple

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.svm.kernels import Blocks
from playground.learning.svm.problem import Problem
from playground.learning.work import Work

SMALLEST_CHOLESKY = 100
"""SciPy's Cholesky is twice as fast as NumPy's LU, but small fits should not wait to load it."""
LARGEST_DENSE_SYSTEM = 700
"""SciPy cannot pause, and a larger system would hold up the window's thread for over 5 ms."""
PRODUCTS_BETWEEN_PAUSES = 100_000_000


class NoNewtonStepError(Exception):
    """The system is too large for memory, or is not positive definite."""


def largest_factor(point_count: int) -> int:
    """The values that a Cholesky factor may hold: 64 MB, or 320 MB at 100,000 points."""
    return max(8_000_000, 400 * point_count)


def solve_dense(
    values: Floats, smoothing: Floats | float, wanted: Floats, total: float
) -> tuple[Floats, float]:
    """Δ and b, where (K + εI) Δ + b = wanted and ΣΔ = total. It overwrites the `values` of K."""
    count, values = len(values), _smoothed(values, smoothing)
    if count >= SMALLEST_CHOLESKY:
        from scipy.linalg.lapack import dposv

        _, both, failed = dposv(values.T, _with_ones(wanted), lower=True)
        if not failed:
            return _combined(both, total)
    system, sides = np.empty((count + 1, count + 1)), np.empty(count + 1)
    system[count] = system[:, count] = 1
    system[:count, :count], system[count, count] = values, 0
    sides[:count], sides[count] = wanted, total
    solution = np.asarray(np.linalg.solve(system, sides), float)
    return solution[:count], solution[count]


def solve_banded(
    problem: Problem, block: Blocks, active: Ints, smoothing: float, wanted: Floats, total: float
) -> Work[tuple[Floats, float]]:
    """The same on many `active` points, whose part of K is never held whole."""
    both = yield from _solve_by_panels(problem, block, active, smoothing, _with_ones(wanted))
    return _combined(both, total)


def _smoothed(values: Floats, smoothing: Floats | float) -> Floats:
    """A part of K + εI, from a part of K whose rows begin with its columns."""
    width = values.shape[1]
    values += 1e-30 * values[0, 0]  # harmless, and keeps slow denormal numbers out of the factors
    values.flat[: width**2 : width + 1] += smoothing
    return values


def _with_ones(wanted: Floats) -> Floats:
    return np.array([wanted, np.ones(len(wanted))]).T


def _combined(both: Floats, total: float) -> tuple[Floats, float]:
    """Δ and b, from (K + εI)⁻¹ times `_with_ones`."""
    bias = (both[:, 0].sum() - total) / both[:, 1].sum()
    change = both[:, 0] - bias * both[:, 1]
    return change + (total - change.sum()) / len(both), bias  # the last term removes rounding


class _Panel(NamedTuple):
    """Some columns of L: a triangle on the diagonal, kept as its inverse, and what is below it."""

    own: slice
    lower: slice
    inverse: Floats
    below: Floats


def _solve_by_panels(
    problem: Problem, block: Blocks, active: Ints, smoothing: float, sides: Floats
) -> Work[Floats]:
    """(K + εI)⁻¹ sides, by way of K + εI = LLᵀ, a panel of columns at a time.

    With the points in order across the plane, column n of K, and so of L, is 0 from `ends[n]` on.
    """
    across = problem.points[active, problem.points[active].std(axis=0).argmax()]
    order = across.argsort()
    ends = across[order].searchsorted(across[order] + problem.kernel.reach, "right")
    rows, heights = active[order], ends - np.arange(len(ends))
    if heights.sum() > largest_factor(len(problem)):
        raise NoNewtonStepError
    panels: list[_Panel] = []
    width, work = (32 if heights.mean() < 400 else 96), 0
    for top in range(0, len(ends), width):
        own = slice(top, min(top + width, len(ends)))
        lower, count = slice(own.stop, ends[own.stop - 1]), own.stop - top
        values = _smoothed(block(rows[top : lower.stop], rows[own]), smoothing)
        for earlier in reversed(panels):
            if not len(overlap := earlier.below[top - earlier.lower.start :]):
                break
            values[: len(overlap), : len(overlap)] -= overlap @ overlap[:count].T
            work += overlap.size * count
        try:
            square, rest = np.linalg.cholesky(values[:count]), values[count:]
        except np.linalg.LinAlgError as error:
            raise NoNewtonStepError from error
        inverse = np.linalg.inv(square)
        below = rest @ inverse.T
        below += (rest - below @ square.T) @ inverse.T  # an inverse alone loses too much precision
        panels.append(_Panel(own, lower, inverse, below))
        if (work := work + 300 * values.size) > PRODUCTS_BETWEEN_PAUSES:
            work = 0
            yield
    solution = sides[order]
    for own, lower, inverse, below in panels:
        solution[own] = inverse @ solution[own]
        solution[lower] -= below @ solution[own]
    for own, lower, inverse, below in reversed(panels):
        solution[own] = inverse.T @ (solution[own] - below.T @ solution[lower])
    return solution[order.argsort()]
