"""Polynomials that are orthonormal over the training points, by Arnoldi's method.

On a thin band of points the monomials are all but dependent, and rounding hides the difference.
Here each polynomial is x₁ or x₂ times an earlier one, less its overlaps with all before it. So the
small differences are taken one degree at a time, and none is lost.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from playground.learning.arrays import Floats
from playground.learning.discriminant import Discriminant
from playground.learning.polynomial import Polynomial, exponents
from playground.learning.scaling import Scaling


class _Recurrence(NamedTuple):
    """The next polynomial is (x[axis] × the `parent` − overlaps · all before it) / length."""

    axis: int
    parent: int
    overlaps: Floats
    length: float


def _evaluated(steps: list[_Recurrence], points: Floats) -> Floats:
    values = np.ones((1 + len(steps), len(points)))
    for rank, (axis, parent, overlaps, length) in enumerate(steps, 1):
        values[rank] = (points[:, axis] * values[parent] - overlaps @ values[:rank]) / length
    return values


@dataclass(frozen=True, eq=False)
class OrthogonalPolynomials:
    degree: int
    steps: list[_Recurrence]
    values: Floats
    """(rank, N), at the training points. The first is the constant 1."""

    @classmethod
    def over(cls, points: Floats, degree: int, tolerance: float) -> Self:
        """One that adds less than `tolerance` to those before it is left out."""
        powers, count = exponents(degree), len(points)
        values = np.ones((len(powers), count))
        steps, places = list[_Recurrence](), {(0, 0): 0}
        for a, b in powers[1:]:
            axis, parent = (0, places.get((a - 1, b))) if a else (1, places.get((a, b - 1)))
            if parent is None or (b and (a, b - 1) not in places):
                continue  # a multiple of one that was left out
            rank = len(places)
            new, overlaps = points[:, axis] * values[parent], np.zeros(rank)
            for _ in range(2):  # the second pass removes the rounding of the first
                overlap = values[:rank] @ new / count
                new, overlaps = new - overlap @ values[:rank], overlaps + overlap
            if (length := float(np.sqrt(new @ new / count))) > tolerance:
                values[rank], places[a, b] = new / length, rank
                steps.append(_Recurrence(axis, parent, overlaps, length))
        return cls(degree, steps, values[: len(places)])

    @classmethod
    def along_a_line(cls, points: Floats, degree: int, tolerance: float) -> Self | None:
        """x₁ᵃdᵇ, where d is the distance above the points' line, in units of the largest.

        They are only roughly orthogonal. But few points are enough for them, and no high power of
        d is mixed into a low one, which could not be taken out again far from the line.
        None if the points miss the line by less than `tolerance`.
        """
        line = np.column_stack([np.ones(len(points)), points[:, 0]])
        height_and_slope = np.linalg.lstsq(line, points[:, 1])[0]
        thickness = float(np.abs(points[:, 1] - line @ height_and_slope).max())
        if thickness < tolerance:
            return None
        steps, place = list[_Recurrence](), exponents(degree).index
        for a, b in exponents(degree)[1:]:
            overlaps = np.zeros(place((a, b)))
            if a:
                steps.append(_Recurrence(0, place((a - 1, b)), overlaps, 1.0))
            else:
                overlaps[[place((0, b - 1)), place((1, b - 1))]] = height_and_slope
                steps.append(_Recurrence(1, place((0, b - 1)), overlaps, thickness))
        return cls(degree, steps, _evaluated(steps, points))

    @cached_property
    def coefficients(self) -> Floats:
        """(rank, monomials)."""
        return self.coefficients_as(np.asarray)

    def coefficients_as(self, numbers: Callable[[ArrayLike], Any]) -> Floats:
        """Worked out in the kind of number that `numbers` makes of floats."""
        tables = numbers(np.zeros((len(self.values), self.degree + 1, self.degree + 1)))
        tables[0, 0, 0] += 1
        a, b = np.transpose(exponents(self.degree))
        for rank, (axis, parent, overlaps, length) in enumerate(self.steps, 1):
            raised = np.roll(tables[parent], 1, axis)[a, b]
            rest = raised - numbers(overlaps) @ tables[:rank, a, b]
            tables[rank, a, b] = rest / numbers(length)
        return tables[:, a, b]

    def __call__(self, points: Floats) -> Floats:
        """(M, 2) → (rank, M)."""
        return _evaluated(self.steps, points)

    def discriminant(self, weights: Floats, units: Scaling) -> "OrthogonalSum":
        return OrthogonalSum(
            self.degree, weights @ self.coefficients, units, polynomials=self, weights=weights
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class OrthogonalSum(Polynomial):
    """Its coefficients are only for printing. In y they would cancel to nothing but rounding."""

    polynomials: OrthogonalPolynomials
    weights: Floats

    def __call__(self, points: Floats) -> Floats:
        return self.weights @ self.polynomials(self.units(np.asarray(points, float)))

    on_grid = Discriminant.on_grid
    grid_cost = Discriminant.grid_cost

    @property
    def point_cost(self) -> float:
        return super().point_cost + 0.15 * self.weights.shape[1] ** 2
