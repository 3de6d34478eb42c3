"""The linear system of a Newton step in kernel form: (K + εI) Δ + b = wanted, with ΣΔ = total."""

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.svm.kernels import Table
from playground.learning.svm.state import Work

SOLVED_AT_ONCE = 450
PANEL = 96


class BandTooLargeError(MemoryError):
    """The system would take more memory than a fit may."""


def solve_band(
    table: Table, band: Ints, softness: float, wanted: Floats, total: float
) -> Work[tuple[Floats, float]]:
    """Δ and b."""
    size = len(band)
    if size <= SOLVED_AT_ONCE:
        system = np.ones((size + 1, size + 1))
        system[:size, :size] = table.part(band, band)
        system.flat[:: size + 2] += softness
        system[size, size] = 0
        solution = np.linalg.solve(system, np.concatenate([wanted, [total]]))
        return solution[:size], solution[size]

    points = table.points[band]
    along = points[:, points.std(axis=0).argmax()]
    order = along.argsort()
    ends = np.searchsorted(along[order], along[order] + table.kernel.reach, side="right")
    if (ends - np.arange(size)).sum() > max(8_000_000, 400 * len(table.points)):
        raise BandTooLargeError
    panels = yield from _cholesky(table, band[order], softness, ends)
    sides = np.column_stack([wanted[order], np.ones(size)])
    for top, panel in panels.items():
        square, below = np.split(panel, [PANEL])
        sides[top : top + PANEL] = solved = np.linalg.solve(square, sides[top : top + PANEL])
        sides[top + PANEL : top + len(panel)] -= below @ solved
    yield
    bias = (sides[:, 0] @ sides[:, 1] - total) / (sides[:, 1] @ sides[:, 1])
    change = sides[:, 0] - bias * sides[:, 1]
    for top, panel in reversed(panels.items()):
        square, below = np.split(panel, [PANEL])
        rest = change[top : top + PANEL] - change[top + PANEL : top + len(panel)] @ below
        change[top : top + PANEL] = np.linalg.solve(square.T, rest)
    change += (total - change.sum()) / size  # rounding
    return change[order.argsort()], bias


def _cholesky(table: Table, rows: Ints, softness: float, ends: Ints) -> Work[dict[int, Floats]]:
    """L, where LLᵀ = K + εI, as panels of columns, each from the diagonal down.

    The rows are sorted across the plane, so column n of K, and of L, is 0 from `ends[n]` on.
    """
    panels: dict[int, Floats] = {}
    for top in range(0, len(rows), PANEL):
        columns = rows[top : top + PANEL]
        width = len(columns)
        panel = table.part(rows[top : ends[top + width - 1]], columns)
        panel[range(width), range(width)] += softness
        for earlier_top, earlier in panels.items():
            if len(overlap := earlier[top - earlier_top :]):
                panel[: len(overlap), : len(overlap)] -= overlap @ overlap[:width].T
        panel[:width] = np.linalg.cholesky(panel[:width])
        panel[width:] = np.linalg.solve(panel[:width], panel[width:].T).T
        panel[np.abs(panel) < 1e-60] = 0  # or their products would be denormal, and slow
        panels[top] = panel
        yield
    return panels
