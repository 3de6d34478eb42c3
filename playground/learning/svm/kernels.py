"""k(x, x′), and sums of many such terms. Points here are in the units that the method sees."""

from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.polynomial import exponents

TILE = 40_000
"""Kernel values computed at a time: few enough to stay in the processor's cache."""
KEPT_VALUES = 4_000_000
"""Kernel values that one stage of the solver may keep for later."""
LOWEST_EXPONENT = -600.0
"""Not far below this, exp gives denormal numbers, which are a hundred times slower."""
_PAIRING = np.array([[2.0, 0, 0, 0], [0, 2, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]])


@dataclass(frozen=True)
class Kernel:
    name: str
    gamma: float = 1.0
    degree: int = 1
    coef0: float = 0.0

    def __call__(self, first: Floats, second: Floats) -> Floats:
        """(n, 2), (m, 2) → (n, m)."""
        if self.is_radial:
            table = np.square(first[:, :1] - second[:, 0].copy())
            up = first[:, 1:] - second[:, 1].copy()
            table += np.square(up, out=up)
            if self.name == "exponential":
                np.sqrt(table, out=table)
            table *= -self.gamma
            return decay(table)
        table = (self.gamma * first) @ second.T
        table += self.coef0
        return np.tanh(table, out=table) if self.name == "sigmoid" else table**self.degree

    @property
    def is_radial(self) -> bool:
        return self.name in ("rbf", "exponential")

    @property
    def is_polynomial(self) -> bool:
        return self.name in ("linear", "poly")

    @property
    def is_definite(self) -> bool:
        """Positive semi-definite: a true inner product, so that the problem is convex."""
        return self.name != "sigmoid" and self.coef0 >= 0

    @property
    def reach(self) -> float:
        """The distance beyond which a radial kernel is 0, to rounding."""
        return (37 / self.gamma) ** (0.5 if self.name == "rbf" else 1)

    @cached_property
    def multinomials(self) -> Floats:
        """A polynomial kernel is Σⱼ dⱼ mⱼ(x) mⱼ(x′) over the monomials m. These are the dⱼ."""
        a, b = np.transpose(exponents(self.degree))
        counts = [comb(self.degree, i + j) * comb(i + j, i) for i, j in exponents(self.degree)]
        return counts * self.gamma ** (a + b) * self.coef0 ** (self.degree - a - b)

    def norm_squared(self, weights: Floats, sums: Floats) -> float:
        """‖w‖², from a state's `weights` and `sums`."""
        if not self.is_polynomial:
            return float(weights @ sums)
        used = self.multinomials != 0
        return float(weights[used] @ (weights[used] / self.multinomials[used]))

    def sums(self, coefficients: Floats, centres: Floats, points: Floats) -> Floats:
        """(…, n), (n, 2), (m, 2) → (…, m): Σₙ cₙ k(xₙ, x)."""
        if not (len(centres) and len(points)):
            return np.zeros((*coefficients.shape[:-1], len(points)))
        return Table(self, centres, points, np.abs(coefficients).max()).sums(coefficients)


class Table:
    """k(centre, point) for every pair, worked out a part at a time and never held whole."""

    def __init__(self, kernel: Kernel, centres: Floats, points: Floats, weight: float) -> None:
        """`weight` is the most by which a value will be multiplied, and so its rounding too."""
        self.kernel, self.centres, self.points = kernel, centres, points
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
        """The sum of `rows`, or of all rows, each times its coefficient."""
        count = len(self.points)
        totals = np.zeros((*coefficients.shape[:-1], count))
        width = min(count, 4000)
        height = TILE // width
        for top in range(0, coefficients.shape[-1], height):
            some = slice(top, top + height)
            for left in range(0, count, width):
                columns = slice(left, left + width)
                tile = self.part(some if rows is None else rows[some], columns)
                totals[..., columns] += coefficients[..., some] @ tile
        return totals


def decay(table: Floats) -> Floats:
    """exp, in place."""
    return np.exp(np.maximum(table, LOWEST_EXPONENT, out=table), out=table)
