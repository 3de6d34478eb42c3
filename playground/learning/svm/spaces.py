"""Two ways to write w: as one weight for each feature, or as one for each point."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.polynomial import monomials
from playground.learning.svm.kernels import Kernel
from playground.learning.svm.state import ROUNDING, State, Work

VALUES_BETWEEN_PAUSES = 3_000_000


@dataclass
class Proposal:
    """Where a Newton step would end."""

    weights: Floats
    sums: Floats
    bias: float
    band_signed: Floats


class Space(ABC):
    diagonal: Floats
    """k(xₙ, xₙ)."""
    largest_band: float

    def __init__(self, state: State) -> None:
        self.state = state

    @staticmethod
    def of(state: State) -> "Space":
        return FeatureSpace(state) if state.kernel.is_polynomial else KernelSpace(state)

    @abstractmethod
    def column(self, row: int) -> Floats:
        """k(x_row, xₙ) for every n."""

    @abstractmethod
    def weights_of(self, signed: Floats) -> Floats:
        """w = Σ aₙφ(xₙ)."""

    @abstractmethod
    def sums_of(self, weights: Floats) -> Work[Floats]:
        """w·φ(xₙ) for every n."""

    @abstractmethod
    def noise(self) -> float:
        """The rounding error to expect in y."""

    @abstractmethod
    def propose(
        self, signed: Floats, band: Ints, residuals: Floats, softness: float
    ) -> Work[Proposal]:
        """Change `signed` by Δ on the `band` alone, so that Σa = 0 and, there, t − y = εΔ.

        `residuals` are the band's t − y at the present w.
        """


def norm_squared(kernel: Kernel, weights: Floats, sums: Floats) -> float:
    """‖w‖²."""
    if not kernel.is_polynomial:
        return float(weights @ sums)
    used = kernel.multinomials != 0
    return float(weights[used] @ (weights[used] / kernel.multinomials[used]))


class FeatureSpace(Space):
    """For linear and polynomial kernels: w holds the coefficient of each monomial.

    Σ aₙφ(xₙ) can cancel to nothing but rounding on unscaled data, so y never depends on it.
    """

    largest_band = np.inf

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.features = monomials(state.points - state.origin, state.kernel.degree)
        self.multinomials = state.kernel.multinomials.copy()
        self.multinomials[0] = 0  # Σa = 0 cancels the constant; w₀ stands in for it
        self.diagonal = np.einsum("j,jn,jn->n", self.multinomials, self.features, self.features)

    def column(self, row: int) -> Floats:
        return (self.multinomials * self.features[:, row]) @ self.features

    def weights_of(self, signed: Floats) -> Floats:
        return self.multinomials * (self.features @ signed)

    def sums_of(self, weights: Floats) -> Work[Floats]:
        yield from ()
        return weights @ self.features

    @cached_property
    def sizes(self) -> Floats:
        return np.maximum(self.features.max(axis=1), -self.features.min(axis=1))

    def noise(self) -> float:
        return ROUNDING * (1 + float(np.abs(self.state.weights) @ self.sizes))

    @cached_property
    def _unknowns(self) -> tuple[Ints, Floats]:
        """The terms in use, w₀ first, and the price of each in ‖w‖²."""
        terms = np.flatnonzero(self.multinomials)
        return np.concatenate([[0], terms]), np.concatenate([[0], 1 / self.multinomials[terms]])

    def propose(
        self, signed: Floats, band: Ints, residuals: Floats, softness: float
    ) -> Work[Proposal]:
        state, (terms, prices) = self.state, self._unknowns
        if not len(band):
            weights = self.weights_of(signed)
            return Proposal(weights, (yield from self.sums_of(weights)), state.bias, residuals)
        # A small least-squares problem. QR keeps the precision that its normal equations lose.
        pull = (self.features @ signed)[terms] - prices * state.weights[terms]
        q, r = np.linalg.qr(
            np.vstack([self.features[:, band][terms].T, np.diag((softness * prices) ** 0.5)])
        )
        inverse, q = np.linalg.inv(r), q[: len(band)]
        pulled, fitted = pull @ inverse, residuals @ q
        change = inverse @ (softness * pulled + fitted)
        weights = state.weights.copy()
        weights[terms[1:]] += change[1:]
        band_signed = signed[band] + (residuals - q @ fitted) / softness - q @ pulled
        sums = yield from self.sums_of(weights)
        return Proposal(weights, sums, state.bias + change[0], band_signed)


class KernelSpace(Space):
    """For the other kernels: w = Σ βₙφ(xₙ) is held as β."""

    largest_band = 1200

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.kernel, self.points = state.kernel, state.points
        self.diagonal = np.ones(len(self.points))
        if not self.kernel.is_radial:
            lengths = np.square(self.points).sum(axis=1)
            self.diagonal = np.tanh(self.kernel.gamma * lengths + self.kernel.coef0)
        self.known: tuple[Floats, Floats] | None = None
        """The latest β and Kβ. The next β differs in few places, so only those cost anything."""

    def column(self, row: int) -> Floats:
        return self.kernel(self.points[row : row + 1], self.points)[0]

    def weights_of(self, signed: Floats) -> Floats:
        return signed

    def sums_of(self, weights: Floats) -> Work[Floats]:
        rows = np.flatnonzero(weights)
        return (yield from self.spread(weights[rows], self.points[rows], self.points))

    def spread(self, coefficients: Floats, centres: Floats, points: Floats) -> Work[Floats]:
        """`Kernel.sums`, with pauses."""
        count = max(VALUES_BETWEEN_PAUSES // max(len(points), 1), 1)
        totals = self.kernel.sums(coefficients[:count], centres[:count], points)
        for first in range(count, len(centres), count):
            yield
            part = slice(first, first + count)
            totals += self.kernel.sums(coefficients[part], centres[part], points)
        return totals

    def noise(self) -> float:
        return ROUNDING * (1 + float(np.abs(self.state.weights).sum()))

    def propose(
        self, signed: Floats, band: Ints, residuals: Floats, softness: float
    ) -> Work[Proposal]:
        state, size, centres = self.state, len(band), self.points[band]
        weights, sums = self.known or (state.weights, state.sums)
        proposed, bias = signed.copy(), state.bias
        if size:
            change = signed - weights
            rows = np.flatnonzero(change)
            moved = yield from self.spread(change[rows], self.points[rows], centres)
            system = np.ones((size + 1, size + 1))
            system[:size, :size] = self.kernel(centres, centres)
            system.flat[:: size + 2] += softness
            system[size, size] = 0
            wanted = residuals - (sums[band] - state.sums[band]) - moved
            solution = np.linalg.solve(system, np.concatenate([wanted, [-signed.sum()]]))
            proposed[band] += solution[:size]
            bias += solution[size]
        change = proposed - weights
        sums = sums + (yield from self.sums_of(change))
        state.drift += ROUNDING * float(np.abs(change).sum())
        self.known = proposed, sums
        return Proposal(proposed, sums, bias, proposed[band])
