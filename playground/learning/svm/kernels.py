"""k(x, x′). Points here are in the units that the method sees."""

from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.polynomial import exponents
from playground.learning.svm.table import Table, decay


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

    def sums(
        self, coefficients: Floats, centres: Floats, points: Floats, local: bool = True
    ) -> Floats:
        """(…, n), (n, 2), (m, 2) → (…, m): Σₙ cₙ k(xₙ, x)."""
        if not (len(centres) and len(points)):
            return np.zeros((*coefficients.shape[:-1], len(points)))
        return Table(self, centres, points, np.abs(coefficients).max(), local).sums(coefficients)
