"""The linear system of a Newton step in kernel form: (K + εI) Δ + b = wanted, with ΣΔ = total."""

from typing import NamedTuple

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.svm.table import Table
from playground.learning.work import Work

SMALL, SOLVED_AT_ONCE = 100, 460
PRODUCTS_BETWEEN_PAUSES = 100_000_000
FLOOR = 1e-30
"""Added to K, it changes nothing but keeps slow denormal numbers out of the factors."""


class Panel(NamedTuple):
    """Some columns of L: a triangle on the diagonal, kept as its inverse, and what is below it."""

    own: slice
    lower: slice
    inverse: Floats
    below: Floats


class BandTooLargeError(MemoryError):
    """The system would take more memory than a fit may."""


def most_values(point_count: int) -> int:
    """The size that a factor may reach: 64 MB, or 320 MB at 100,000 points."""
    return max(8_000_000, 400 * point_count)


def solve_band(
    table: Table, band: Ints, softness: float, wanted: Floats, total: float
) -> Work[tuple[Floats, float]]:
    """Δ and b."""
    size = len(band)
    if size > SOLVED_AT_ONCE:
        return (yield from _by_panels(table, band, softness, wanted, total))

    def matrix() -> Floats:
        values = table.part(band, band)
        values += FLOOR
        values.flat[:: size + 1] += softness
        return values

    if size > SMALL:
        from scipy.linalg.lapack import dposv  # Cholesky: twice as fast, but slow to load

        _, both, failed = dposv(matrix().T, np.array([wanted, np.ones(size)]).T, 1, True, True)
        if not failed:
            bias = (both[:, 0].sum() - total) / both[:, 1].sum()
            change = both[:, 0] - bias * both[:, 1]
            return change + (total - change.sum()) / size, bias
    system = np.ones((size + 1, size + 1))
    system[:size, :size], system[size, size] = matrix(), 0
    solution = np.linalg.solve(system, np.concatenate([wanted, [total]]))
    return solution[:size], solution[size]


def _by_panels(
    table: Table, band: Ints, softness: float, wanted: Floats, total: float
) -> Work[tuple[Floats, float]]:
    """A large band means a narrow kernel, so most of K is 0 and need not be formed."""
    size = len(band)
    points = table.points[band]
    along = points[:, points.std(axis=0).argmax()]
    order = along.argsort()
    ends = np.searchsorted(along[order], along[order] + table.kernel.reach, side="right")
    if (ends - np.arange(size)).sum() > most_values(len(table.points)):
        raise BandTooLargeError
    panels = yield from _cholesky(table, band[order], softness, ends)
    sides = np.column_stack([wanted[order], np.ones(size)])
    for own, lower, inverse, below in panels:
        sides[own] = inverse @ sides[own]
        sides[lower] -= below @ sides[own]
    bias = (sides[:, 0] @ sides[:, 1] - total) / (sides[:, 1] @ sides[:, 1])
    change = sides[:, 0] - bias * sides[:, 1]
    for own, lower, inverse, below in reversed(panels):
        change[own] = (change[own] - change[lower] @ below) @ inverse
    change += (total - change.sum()) / size  # rounding
    return change[order.argsort()], bias


def _cholesky(table: Table, rows: Ints, softness: float, ends: Ints) -> Work[list[Panel]]:
    """L, where LLᵀ = K + εI.

    The rows are sorted across the plane, so column n of K, and of L, is 0 from `ends[n]` on.
    """
    panels: list[Panel] = []
    width, work = (32 if (ends - np.arange(len(rows))).mean() < 400 else 96), 0
    for top in range(0, len(rows), width):
        own = slice(top, min(top + width, len(rows)))
        lower, count = slice(own.stop, ends[own.stop - 1]), own.stop - top
        values = table.part(rows[top : lower.stop], rows[own]) + FLOOR
        values.flat[: count * count : count + 1] += softness
        for earlier in reversed(panels):
            if not len(overlap := earlier.below[top - earlier.lower.start :]):
                break
            values[: len(overlap), : len(overlap)] -= overlap @ overlap[:count].T
            work += overlap.size * count
        square, rest = np.linalg.cholesky(values[:count]), values[count:]
        inverse = np.linalg.inv(square)
        below = rest @ inverse.T
        below += (rest - below @ square.T) @ inverse.T  # an inverse alone loses too much precision
        panels.append(Panel(own, lower, inverse, below))
        if (work := work + 300 * values.size) > PRODUCTS_BETWEEN_PAUSES:
            work = 0
            yield
    return panels
