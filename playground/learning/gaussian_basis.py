"""Gaussian basis functions (Bishop 3.1 and 4.3.1).

    φⱼ(x) = exp(−‖x − μⱼ‖² / 2s²)

The centres μⱼ lie on a grid over the points, and are numbered row by row from the bottom left.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.basis import FeatureMap
from playground.learning.discriminant import Discriminant
from playground.learning.scaling import Scaling


@dataclass(frozen=True, eq=False)
class GaussianBasis(FeatureMap):
    columns: Floats
    rows: Floats
    """The values of x₁, and of x₂, that the centres have."""
    spacing: Floats
    widths: Floats
    """The grid's larger step, and s. Each is (2,), as a change of units may stretch one axis."""

    @classmethod
    def over(cls, points: Floats, count: int, width: float) -> "GaussianBasis":
        """`count` centres along each axis that varies. s is `width` times the larger spacing."""
        columns, rows = (np.unique(np.linspace(x.min(), x.max(), count)) for x in points.T)
        spacing = max(np.ptp(columns), np.ptp(rows)) / (count - 1) or 1.0
        return cls(columns, rows, np.full(2, spacing), np.full(2, width * spacing))

    def in_plot_units(self, units: Scaling) -> "GaussianBasis":
        """The same bumps, where these are for points in `units`."""
        (left, bottom), (across, up) = units.centre, units.spread
        columns, rows = left + across * self.columns, bottom + up * self.rows
        return GaussianBasis(columns, rows, self.spacing * units.spread, self.widths * units.spread)

    @cached_property
    def centres(self) -> Floats:
        return np.stack(np.meshgrid(self.columns, self.rows), axis=-1).reshape(-1, 2)

    @cached_property
    def terms(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(f"phi{j + 1}" for j in range(len(self.centres)))

    def __call__(self, points: Floats) -> Floats:
        across, up = self.factors(*points.T)
        bumps = (up[:, None] * across).reshape(len(self.terms), len(points))
        return np.vstack([np.ones(len(points)), bumps])

    def factors(self, x1: Floats, x2: Floats) -> list[Floats]:
        """A bump is a Gaussian in x₁ times one in x₂, and a row of bumps shares the second."""
        with np.errstate(over="ignore"):
            return [
                np.exp(-0.5 * np.square((x - mu[:, None]) / s))
                for x, mu, s in zip((x1, x2), (self.columns, self.rows), self.widths, strict=True)
            ]

    def discriminant(self, weights: Floats, units: Scaling) -> "SumOfBumps":
        return SumOfBumps(self.in_plot_units(units), weights)

    def largest(self, points: Floats) -> Floats:
        return np.ones(1 + len(self.terms))


@dataclass(frozen=True, eq=False)
class SumOfBumps(Discriminant):
    """y(x) = Σⱼ wⱼφⱼ(x) + w₀."""

    basis: GaussianBasis
    weights: Floats
    """(J, 1 + bumps), with w₀ first."""

    def __call__(self, points: Floats) -> Floats:
        return self.weights @ self.basis(points)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        across, up = self.basis.factors(xs, ys)
        table = self.weights[:, 1:].reshape(-1, len(up), len(across))
        return up.T @ table @ across + self.weights[:, :1, None]

    @property
    def point_cost(self) -> float:
        return 60 + 6 * self.weights.shape[1] + 0.1 * self.weights.size

    def grid_cost(self, columns: int, rows: int) -> float:
        return 2 * len(self.weights) * columns * rows
