"""Polynomials in x₁ and x₂: the discriminant of every method that has explicit weights."""

from dataclasses import dataclass
from functools import cache
from math import comb

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.discriminant import Discriminant
from playground.learning.scaling import PLOT_UNITS, Scaling


@cache
def exponents(degree: int) -> tuple[tuple[int, int], ...]:
    """(a, b) for every x₁ᵃx₂ᵇ with a + b ≤ degree, in the order 1, x₁, x₂, x₁², x₁x₂, x₂², …"""
    return tuple((total - b, b) for total in range(degree + 1) for b in range(total + 1))


def powers(values: Floats, degree: int) -> Floats:
    """(M,) → (degree + 1, M): 1, v, v², …"""
    table = np.ones((degree + 1, len(values)), values.dtype)
    for power in range(degree):
        np.multiply(table[power], values, out=table[power + 1])
    return table


def monomials(points: Floats, degree: int) -> Floats:
    """(M, 2) → (terms, M), in the order of `exponents`."""
    first, second = powers(points[:, 0], degree), powers(points[:, 1], degree)
    table = np.empty((len(exponents(degree)), len(points)), points.dtype)
    for total in range(degree + 1):
        rows = table[total * (total + 1) // 2 :][: total + 1]  # those with a + b = total
        np.multiply(first[total::-1], second[: total + 1], out=rows)
    return table


def change_of_units(degree: int, source: Scaling, target: Scaling) -> Floats:
    """The matrix that turns coefficients in `source` units into the same polynomial in `target`'s.

    On each axis u = stretch·v + shift, and uⁿ expands by the binomial theorem.
    """
    stretch = powers(target.spread / source.spread, degree)
    shift = powers((target.centre - source.centre) / source.spread, degree)
    k, n = np.indices((degree + 1, degree + 1))
    per_axis = _binomials(degree)[:, :, None] * stretch[k] * shift[np.maximum(n - k, 0)]
    a, b = np.transpose(exponents(degree))
    return per_axis[a[:, None], a, 0] * per_axis[b[:, None], b, 1]


@cache
def _binomials(degree: int) -> Ints:
    return np.array([[comb(n, k) for n in range(degree + 1)] for k in range(degree + 1)])


@dataclass(frozen=True, eq=False)
class Polynomial(Discriminant):
    """Kept in units near the data, as plot-unit coefficients can cancel to nothing but noise."""

    degree: int
    coefficients: Floats
    """(J, terms), in the order of `exponents`."""
    units: Scaling = PLOT_UNITS

    def __call__(self, points: Floats) -> Floats:
        return self.coefficients @ monomials(self.units(np.asarray(points, float)), self.degree)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        table = np.zeros((len(self.coefficients), self.degree + 1, self.degree + 1))
        a, b = np.transpose(exponents(self.degree))
        table[:, b, a] = self.coefficients
        across = powers(self.units.along(0, xs), self.degree)
        up = powers(self.units.along(1, ys), self.degree)
        return up.T @ table @ across

    @property
    def point_cost(self) -> float:
        return 10 + 2 * self.coefficients.shape[1] + 0.1 * self.coefficients.size

    def grid_cost(self, columns: int, rows: int) -> float:
        return len(self.coefficients) * columns * rows

    @property
    def is_constant(self) -> bool:
        return not self.coefficients[:, 1:].any()

    def in_units(self, units: Scaling = PLOT_UNITS) -> Floats:
        """(J, terms): the coefficients as they are printed."""
        change = change_of_units(self.degree, self.units, units).T
        converted = self.coefficients @ change
        # A coefficient that is only the residue of a cancellation is 0, not 1e-17.
        noise = 1e-14 * (np.abs(self.coefficients) @ np.abs(change))
        return np.where(np.abs(converted) > noise, converted, 0.0)
