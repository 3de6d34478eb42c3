"""k(x, x′), and sums of many such terms. Points here are in the units that the method sees."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.polynomial import exponents

TILE = 40_000
"""Kernel values computed at a time: few enough to stay in the processor's cache."""
LOWEST_EXPONENT = -600.0
"""Not far below this, exp gives denormal numbers, which are a hundred times slower."""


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

    @cached_property
    def multinomials(self) -> Floats:
        """A polynomial kernel is Σⱼ dⱼ mⱼ(x) mⱼ(x′) over the monomials m. These are the dⱼ."""
        a, b = np.transpose(exponents(self.degree))
        counts = [comb(self.degree, i + j) * comb(i + j, i) for i, j in exponents(self.degree)]
        return counts * self.gamma ** (a + b) * self.coef0 ** (self.degree - a - b)

    def sums(self, coefficients: Floats, centres: Floats, points: Floats) -> Floats:
        """(…, n), (n, 2), (m, 2) → (…, m): Σₙ cₙ k(xₙ, x), without ever holding the n × m table."""
        totals = np.zeros((*coefficients.shape[:-1], len(points)))
        if not (len(centres) and len(points)):
            return totals
        tile = self._tiles(coefficients, centres, points)
        width = min(len(points), 4000)
        height = TILE // width
        for left in range(0, len(points), width):
            columns = slice(left, left + width)
            for top in range(0, len(centres), height):
                rows = slice(top, top + height)
                totals[..., columns] += coefficients[..., rows] @ tile(rows, columns)
        return totals

    def _tiles(
        self, coefficients: Floats, centres: Floats, points: Floats
    ) -> Callable[[slice, slice], Floats]:
        if self.name == "rbf" and len(centres) > 4:
            # −‖a − b‖² = 2a·b − ‖a‖² − ‖b‖² is one matrix product, but its terms cancel.
            origin = centres.sum(axis=0) / len(centres)
            left, right = self._lifted(centres, origin), self._lifted(points, origin)
            reach = -min(left[2].min(), right[2].min())
            if reach < 60 or reach < 1e5 / (1 + np.abs(coefficients).max()):
                left = (left[[0, 1, 3, 2]] * [[2], [2], [1], [1]]).T
                exp = decay if -4 * reach < LOWEST_EXPONENT else lambda table: np.exp(table, table)
                return lambda rows, columns: exp(left[rows] @ right[:, columns])
        return lambda rows, columns: self(centres[rows], points[columns])

    def _lifted(self, points: Floats, origin: Floats) -> Floats:
        """(4, n): u₁, u₂, −‖u‖² and 1, where u = √γ (x − origin)."""
        table = np.ones((4, len(points)))
        table[0], table[1] = points[:, 0] - origin[0], points[:, 1] - origin[1]
        table[:2] *= self.gamma**0.5
        table[2] = -np.square(table[0]) - np.square(table[1])
        return table


def decay(table: Floats) -> Floats:
    """exp, in place."""
    return np.exp(np.maximum(table, LOWEST_EXPONENT, out=table), out=table)
