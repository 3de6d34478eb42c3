"""For linear and polynomial kernels, w is the coefficient of each monomial.

On unscaled data Σ aₙφ(xₙ) can cancel to nothing but rounding, so Newton steps never take w from it.
"""

from functools import cached_property

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.design import OutOfScaleError
from playground.learning.polynomial import monomials
from playground.learning.svm.space import MOST_NOISE, NotSeparableError, Proposal, Space
from playground.learning.svm.state import ROUNDING, State
from playground.learning.work import Work


class FeatureSpace(Space):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.features = monomials(
            np.subtract(state.points.T, state.origin[:, None], order="C").T, state.kernel.degree
        )
        self.multinomials = state.kernel.multinomials.copy()
        self.multinomials[0] = 0  # Σa = 0 cancels the constant, and w₀ stands in for it
        self.diagonal = np.einsum("j,jn,jn->n", self.multinomials, self.features, self.features)
        self.sizes = np.maximum(self.features.max(axis=1), -self.features.min(axis=1))
        self.band_sizes = self.sizes
        """Far from the margin a high power may be huge, but its rounding does no harm there."""
        self.response: Floats | None = None
        """S, where the latest step would change (w₀, w) by S Sᵀ times any error in Σ aₙφ(xₙ)."""

    @cached_property
    def terms(self) -> Ints:
        """The monomials that the kernel uses, after the constant for w₀."""
        return np.concatenate([[0], self.multinomials.nonzero()[0]])

    @cached_property
    def prices(self) -> Floats:
        """‖w‖² is the sum of price × coefficient² over `terms`."""
        return np.concatenate([[0], 1 / self.multinomials[self.terms[1:]]])

    def column(self, row: int) -> Floats:
        return (self.multinomials * self.features[:, row]) @ self.features

    def weights_of(self, signed: Floats) -> Floats:
        return self.multinomials * (self.features @ signed)

    def sums_of(self, weights: Floats) -> Work[Floats]:
        yield from ()
        return weights @ self.features

    def propose(
        self, signed: Floats, band: Ints, residuals: Floats, softness: float
    ) -> Work[Proposal]:
        state, terms, prices = self.state, self.terms, self.prices
        if not len(band):
            self.response = np.diag(self.multinomials[terms] ** 0.5)
            weights = self.weights_of(signed)
            return Proposal(weights, (yield from self.sums_of(weights)), state.bias, residuals)
        # A small least-squares problem. QR keeps the precision that its normal equations lose.
        features = self.features[:, band]
        design, pull = features[terms].T, self._pull(signed)
        q, r = np.linalg.qr(np.concatenate([design, np.diag((softness * prices) ** 0.5)]))
        inverse, q = np.linalg.inv(r), q[: len(band)]
        self.band_sizes, self.response = np.abs(features).max(axis=1), softness**0.5 * inverse
        fitted = residuals @ q
        change, shift = inverse @ fitted, (residuals - q @ fitted) / softness
        for _ in range(2):  # the second pass removes the rounding that 1/ε has magnified
            unmet = (pull + shift @ design - prices * change) @ inverse
            change += softness * (inverse @ unmet)
            shift -= q @ unmet
        weights = state.weights.copy()
        weights[terms[1:]] += change[1:]
        sums = yield from self.sums_of(weights)
        return Proposal(weights, sums, state.bias + change[0], signed[band] + shift)

    def _pull(self, signed: Floats) -> Floats:
        """Σa, and then by how much Σ aₙφ(xₙ) differs from w."""
        return (self.features @ signed)[self.terms] - self.prices * self.state.weights[self.terms]

    def _pull_sizes(self) -> Floats:
        return np.abs(self.state.signed).sum() * self.sizes[self.terms]

    def is_stationary(self) -> bool:
        return bool((np.abs(self._pull(self.state.signed)) <= 1e-12 * self._pull_sizes()).all())

    def noise(self) -> float:
        weights = np.abs(self.state.weights)
        if not self.state.kernel.is_definite:  # pair steps do take w from Σ aₙφ(xₙ)
            weights = np.abs(self.state.signed).sum() * np.abs(self.multinomials) * self.sizes
        return ROUNDING * (1 + float(weights @ self.band_sizes))

    def check(self) -> None:
        state = self.state
        if not state.kernel.is_definite:
            return super().check()
        if np.isinf(state.C) and state.signed.any():
            # The α pick a point in each class's convex hull. If the two coincide, the hulls meet.
            apart = np.abs(self.features @ state.signed)[self.terms]
            if (apart <= 1e-11 * self._pull_sizes()).all():
                raise NotSeparableError
        if self.noise() > MOST_NOISE:
            raise OutOfScaleError
        return None

    def tidy(self, tolerance: float) -> None:
        state = self.state
        if self.response is not None:
            # Where the free vectors do not pin w down, it rests on a sum that may have cancelled.
            vectors = state.signed.nonzero()[0]
            errors = ROUNDING * (np.abs(self.features[:, vectors]) @ np.abs(state.signed[vectors]))
            doubts = np.abs(self.response @ self.response.T) @ errors[self.terms]
            if doubts @ self.sizes[self.terms] > 10 * MOST_NOISE * (1 + np.abs(state.sums).max()):
                raise OutOfScaleError
        faint = np.abs(state.weights) * self.sizes <= 10 * tolerance
        state.weights = np.where(faint, 0.0, state.weights)
        state.sums = state.weights @ self.features
