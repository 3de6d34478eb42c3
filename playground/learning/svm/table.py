"""The kernel's values between many points, and weighted sums of them."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from playground.learning.arrays import Floats, Ints

if TYPE_CHECKING:
    from playground.learning.svm.kernels import Kernel

TILE = 40_000
"""Kernel values computed at a time: few enough to stay in the processor's cache."""
KEPT_VALUES = 4_000_000
"""Kernel values that one stage of the solver may keep for later."""
LOWEST_EXPONENT = -600.0
"""Not far below this, exp gives denormal numbers, which are a hundred times slower."""
_PAIRING = np.array([[2.0, 0, 0, 0], [0, 2, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]])


class Table:
    """k(centre, point) for every pair, worked out a part at a time and never held whole."""

    def __init__(
        self, kernel: "Kernel", centres: Floats, points: Floats, weight: float, local: bool = True
    ) -> None:
        """`weight` is the most by which a value will be multiplied, and so its rounding too.
        `local` lets sums leave out values that are 0 to rounding.
        """
        self.kernel, self.centres, self.points = kernel, centres, points
        self.weight, self.local = weight, local
        self.factors: tuple[Floats, Floats] | None = None
        if kernel.name == "rbf" and min(len(centres), len(points)) > 4:
            # −‖a − b‖² = 2a·b − ‖a‖² − ‖b‖² is one matrix product, but its terms cancel.
            origin = centres[:: len(centres) // 16 + 1].mean(axis=0)
            right = self._lifted(points, origin)
            left = right if centres is points else self._lifted(centres, origin)
            self.extent = -min(left[2].min(), right[2].min())
            if self.extent < max(60, 1e5 / (1 + weight)):
                self.factors = (_PAIRING @ left).T, right

    def _lifted(self, points: Floats, origin: Floats) -> Floats:
        """(4, n): u₁, u₂, −‖u‖² and 1, where u = √γ (x − origin)."""
        table = np.ones((4, len(points)))
        table[0], table[1] = points[:, 0] - origin[0], points[:, 1] - origin[1]
        table[:2] *= self.kernel.gamma**0.5
        table[2] = -np.square(table[0]) - np.square(table[1])
        return table

    def part(self, rows: Ints | slice, columns: Ints | slice = slice(None)) -> Floats:
        if self.factors is None:
            return self.kernel(self.centres[rows], self.points[columns])
        table = self.factors[0][rows] @ self.factors[1][:, columns]
        return decay(table) if -4 * self.extent < LOWEST_EXPONENT else np.exp(table, out=table)

    def sums(self, coefficients: Floats, rows: Ints | None = None) -> Floats:
        """(…, rows) → (…, points): the sum of `rows`, or of all, each times its coefficient."""
        rows = np.arange(len(self.centres)) if rows is None else rows
        if self.local and len(rows) * len(self.points) > 5 * TILE and self._sorted:
            return self._near_sums(coefficients, rows, *self._sorted)
        totals = np.zeros((*coefficients.shape[:-1], len(self.points)))
        self._add(totals, coefficients, rows, 0, len(self.points))
        return totals

    def _add(self, totals: Floats, coefficients: Floats, rows: Ints, start: int, stop: int) -> None:
        for left in range(start, stop, 4000):
            columns = slice(left, min(left + 4000, stop))
            height = TILE // (columns.stop - left)
            for top in range(0, len(rows), height):
                some = slice(top, top + height)
                totals[..., columns] += coefficients[..., some] @ self.part(rows[some], columns)

    @cached_property
    def _sorted(self) -> "tuple[Table, Ints] | None":
        """This table with its points in order of x₁, if many are out of each other's reach."""
        across = self.points[:, 0]
        if not self.kernel.is_radial or 4 * self.kernel.reach > np.ptp(across):
            return None
        order = across.argsort()
        return Table(self.kernel, self.centres, self.points[order], self.weight), order

    def _near_sums(self, coefficients: Floats, rows: Ints, table: "Table", order: Ints) -> Floats:
        totals = np.zeros((*coefficients.shape[:-1], len(order)))
        across, by_place = table.points[:, 0].copy(), self.centres[rows, 0].argsort()
        for top in range(0, len(rows), 16):
            some = by_place[top : top + 16]
            ends = self.centres[rows[some[[0, -1]]], 0] + [-self.kernel.reach, self.kernel.reach]
            start, stop = across.searchsorted(ends[0]), across.searchsorted(ends[1], "right")
            table._add(totals, coefficients[..., some], rows[some], int(start), int(stop))
        totals[..., order] = totals.copy()
        return totals


def decay(table: Floats) -> Floats:
    """exp, in place."""
    return np.exp(np.maximum(table, LOWEST_EXPONENT, out=table), out=table)
