"""The linear algebra of a problem's kernel matrix K, which is never held whole.

`KernelMatrix` needs only the kernel's values. `FeatureMatrix` is for linear and polynomial kernels,
where K = ΦᵀDΦ for a short list of monomials Φ, which is quicker and more precise.
"""

from abc import ABC, abstractmethod

import numpy as np

from playground.learning.arrays import Flags, Floats, Ints
from playground.learning.design import OutOfScaleError
from playground.learning.polynomial import monomials
from playground.learning.svm.kernels import PolynomialKernel, tiles
from playground.learning.svm.newton_system import LARGEST_DENSE_SYSTEM, solve_banded, solve_dense
from playground.learning.svm.problem import (
    NO_ROWS,
    Each,
    NotSeparableError,
    Problem,
    Solution,
    matching_rows,
)
from playground.learning.work import Work, slices

EPSILON = float(np.finfo(float).eps)
MOST_ROUNDING = 1e-4
"""With more rounding than this in y, the picture cannot be trusted."""
CONSISTENCY = 1e-12
"""Σ aₙφ(xₙ) may miss w by this share of what it would be if nothing cancelled."""
CACHED_VALUES = 4_000_000
"""Kernel values that one cache may keep: 32 MB."""
TILES_BETWEEN_PAUSES = 75


class Matrix(ABC):
    diagonal: Floats
    size: float
    """About the largest |k|."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.known = Solution.zero(problem)
        """A w and its sums. Later sums may be found by updating these."""

    @abstractmethod
    def row(self, index: Each) -> Floats:
        """k(x_index, xₙ) for every n."""

    @abstractmethod
    def rows(self, indices: Ints) -> Floats:
        """`row` for each of them."""

    @abstractmethod
    def weights_of(self, signed: Floats) -> Floats:
        """w = Σ aₙφ(xₙ)."""

    @abstractmethod
    def with_weights(self, now: Solution, weights: Floats) -> Work[Solution]:
        """`now` with another w, and its sums."""

    def with_signed(self, now: Solution, signed: Floats) -> Work[Solution]:
        """`now` with another a, and the w that it gives."""
        return self.with_weights(now.changed(signed=signed), self.weights_of(signed))

    @abstractmethod
    def newton_step(self, now: Solution, is_active: Flags, anchor: Floats) -> Work[Solution]:
        """Change a on the active points alone, so that Σa = 0 and, there, t − y = ε(a − anchor).

        The result's a may be out of bounds.
        """

    @abstractmethod
    def is_consistent(self, now: Solution) -> Each:
        """Whether w = Σ aₙφ(xₙ) and Σa = 0, to rounding."""

    @abstractmethod
    def rounding(self, now: Solution) -> Each:
        """The rounding error to expect in y near the margin."""

    @abstractmethod
    def cleaned(self, now: Solution, tolerance: Each) -> Solution:
        """A solved w, with whatever is only rounding set to 0."""

    def check(self, now: Solution) -> None:
        """Give up if the numbers have grown past all meaning."""
        if np.count_nonzero(self.rounding(now) > MOST_ROUNDING):
            # With a hard margin ‖w‖² = Σα, so any margin is too thin to tell from none.
            raise NotSeparableError if self.problem.is_hard_margin else OutOfScaleError


def matrix_of(problem: Problem) -> Matrix:
    if isinstance(problem.kernel, PolynomialKernel):
        return FeatureMatrix(problem, problem.kernel)
    return KernelMatrix(problem)


def warm_start(problem: Problem, old: Solution, rows: Ints | None) -> Work[tuple[Solution, Matrix]]:
    """`old`'s y(x) and α as a start for `problem`. `rows` are the `matching_rows`, if known."""
    rows = matching_rows(old.problem.points, problem.points) if rows is None else rows
    signed, factor = old.carried_to(problem, rows)
    start = old.changed(problem=problem, signed=signed, bias=old.bias_about(problem.origin))
    if problem.multinomials is not None:
        matrix = matrix_of(problem)
        weights = old.weights * (problem.multinomials != 0)
        return (yield from matrix.with_weights(start, weights)), matrix
    # A support vector that has moved or gone stays as padding, to carry its term until α is 0.
    gone = old.weights != 0
    vectors = gone.nonzero()[0]
    gone[rows[rows >= 0]] = False
    if gone.any():
        problem, rows = problem.padded(old.problem.points[gone]), np.append(rows, gone.nonzero()[0])
        signed = np.append(signed, np.zeros(len(rows) - len(signed)))
    new, weights, sums = (rows < 0).nonzero()[0], old.weights[rows], old.sums[rows]
    weights[new] = 0
    for part in slices(len(new), problem.kernel.nanoseconds * (len(vectors) + 1)):
        if part.start:
            yield
        centres, points = old.problem.points[vectors], problem.points[new[part]]
        sums[new[part]] = problem.kernel.sums(old.weights[vectors], centres, points)
    start = start.changed(problem=problem, signed=signed, weights=weights, sums=sums)
    matrix = KernelMatrix(problem)
    matrix.known = start.changed(weights=factor * weights, sums=factor * sums)
    return start, matrix


class KernelMatrix(Matrix):
    """w is written as β, so the sums are Kβ."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        kernel, points = problem.kernel, problem.points
        self.block = kernel.blocks(points, points, problem.largest_bound)
        self.diagonal = kernel.diagonal(points)
        # Only a positive semi-definite kernel is sure to be largest on its diagonal.
        sizes = self.diagonal if kernel.is_definite else np.abs([self.diagonal, self.row(0)])
        self.size = float(sizes.max()) or 1.0
        self._cache, self._cached = np.empty((0, len(problem))), NO_ROWS
        """Rows of K, and which they are."""

    def row(self, index: Each) -> Floats:
        return self.block(slice(index, index + 1), slice(None))[0]

    def rows(self, indices: Ints) -> Floats:
        return self.block(indices, slice(None))

    def weights_of(self, signed: Floats) -> Floats:
        return signed

    def with_weights(self, now: Solution, weights: Floats) -> Work[Solution]:
        """Each β differs from the last in few places, and only those cost anything."""
        known = self.known
        change = weights - known.weights
        drift = known.drift + EPSILON * self.size * np.abs(change).sum(axis=0)
        sums = known.sums + (yield from self._times(change))
        self.known = now.changed(weights=weights, sums=sums, drift=drift)
        return self.known

    def newton_step(self, now: Solution, is_active: Flags, anchor: Floats) -> Work[Solution]:
        weights = np.where(is_active, self.known.weights, now.signed)  # the active will change
        now = yield from self.with_weights(now, weights)
        if np.count_nonzero(is_active):
            wanted = now.residuals - now.smoothing * (weights - anchor)
            total = -weights.sum(axis=0)
            change, shift = yield from self._solve(is_active, now.smoothing, wanted, total)
            now = yield from self.with_weights(now.changed(bias=now.bias + shift), weights + change)
        return now.changed(signed=now.weights, working=is_active)

    def _times(self, change: Floats) -> Work[Floats]:
        """K times `change`, which is mostly 0 and may be overwritten."""
        product = np.zeros(len(change))
        cached = change[self._cached]
        if count := np.count_nonzero(cached):
            places = cached.nonzero()[0] if 3 * count < len(cached) else slice(len(cached))
            product += cached[places] @ self._cache[places]
            change[self._cached] = 0
        rows = (change != 0).nonzero()[0]
        for number, tile in enumerate(tiles(len(rows), len(change)), 1):
            product += change[rows[tile]] @ self.block(rows[tile], slice(None))
            if number % TILES_BETWEEN_PAUSES == 0:
                yield
        return product

    def _solve(
        self, is_active: Flags, smoothing: Each, wanted: Floats, total: Each
    ) -> Work[tuple[Floats, Each]]:
        """Δ and b, where (K + εI) Δ + b = wanted and ΣΔ = total, on the active points."""
        active, change = is_active.nonzero()[0], np.zeros(len(wanted))
        self._cache_rows(active)
        if len(active) > LARGEST_DENSE_SYSTEM:
            change[active], shift = yield from solve_banded(
                self.problem, self.block, active, smoothing, wanted[active], total
            )
            return change, shift
        if len(active) == len(self._cached):  # to copy a value is much quicker than to work it out
            active, values = self._cached, self._cache[: len(active), self._cached]
        else:
            values = self.block(active, active)
        change[active], shift = solve_dense(values, smoothing, wanted[active], total)
        return change, shift

    def _cache_rows(self, active: Ints) -> None:
        """Most points stay active from step to step. New ones take the places of those gone."""
        count = len(self.problem)
        active = active[: (room := CACHED_VALUES // count)]
        if len(active) > len(self._cache):
            self._cache, self._cached = np.empty((min(2 * len(active), room), count)), NO_ROWS
        missing = np.zeros(count, bool)
        missing[active] = True
        rows, before = np.full(len(active), -1), self._cached[: len(active)]
        rows[: len(before)] = np.where(missing[before], before, -1)
        missing[before] = False
        places = (rows < 0).nonzero()[0]
        rows[places] = missing.nonzero()[0]
        for tile in tiles(len(places), count):
            self._cache[places[tile]] = self.block(rows[places[tile]], slice(None))
        self._cached = rows

    def is_consistent(self, now: Solution) -> Each:
        misfit = np.abs(now.signed - now.weights).max(axis=0) + abs(now.signed.sum(axis=0))
        return misfit <= CONSISTENCY * np.abs(now.signed).sum(axis=0)

    def rounding(self, now: Solution) -> Each:
        return EPSILON * (1 + self.size * np.abs(now.weights).sum(axis=0))

    def cleaned(self, now: Solution, tolerance: Each) -> Solution:
        drift = now.drift + self.size * np.abs(now.signed - now.weights).sum(axis=0)
        is_kept = np.abs(now.sums).max(axis=0) > tolerance  # or every term has a twin to cancel it
        return now.changed(weights=now.signed * is_kept, sums=now.sums * is_kept, drift=drift)


class FeatureMatrix(Matrix):
    """w is written as the coefficient of each monomial.

    On unscaled data Σ aₙφ(xₙ) can cancel to mere rounding, so Newton steps never take w from it.
    """

    def __init__(self, problem: Problem, kernel: PolynomialKernel) -> None:
        super().__init__(problem)
        centred = np.subtract(problem.points.T, problem.origin[:, None], order="C").T
        self.features = monomials(centred, kernel.degree)
        self.multinomials = kernel.multinomials.copy()
        self.multinomials[0] = 0  # Σa = 0 cancels the constant, and w₀ stands in for it
        self.diagonal = np.einsum("j,jn,jn->n", self.multinomials, self.features, self.features)
        self.size = float(np.abs(self.diagonal).max()) or 1.0
        self._terms = np.concatenate([[0], self.multinomials.nonzero()[0]])
        """The constant, for w₀, and then the monomials that the kernel uses."""
        self._penalties = np.concatenate([[0], 1 / self.multinomials[self._terms[1:]]])
        """‖w‖² is the sum of penalty × coefficient² over the terms."""
        self._sizes = np.maximum(self.features.max(axis=1), -self.features.min(axis=1))
        self._active_sizes = self._sizes
        """Far from the margin a high power may be huge, but its rounding does no harm there."""
        self._sensitivity: Floats | None = None
        """S, where the latest step would change (w₀, w) by S Sᵀ times any error in Σ aₙφ(xₙ)."""

    def row(self, index: int) -> Floats:
        return (self.multinomials * self.features[:, index]) @ self.features

    def rows(self, indices: Ints) -> Floats:
        return (self.multinomials * self.features[:, indices].T) @ self.features

    def weights_of(self, signed: Floats) -> Floats:
        return self.multinomials * (self.features @ signed)

    def with_weights(self, now: Solution, weights: Floats) -> Work[Solution]:
        yield from ()
        return now.changed(weights=weights, sums=weights @ self.features)

    def newton_step(self, now: Solution, is_active: Flags, anchor: Floats) -> Work[Solution]:
        terms, penalties, smoothing = self._terms, self._penalties, now.smoothing
        active, signed = is_active.nonzero()[0], now.signed
        if not len(active):
            self._sensitivity = np.diag(self.multinomials[terms] ** 0.5)
            return (yield from self.with_signed(now.changed(working=is_active), signed))
        residuals = self.problem.targets[active] - now.sums[active] - now.bias
        residuals -= smoothing * (signed[active] - anchor[active])
        # A small ridge regression. QR keeps the precision that its normal equations would lose.
        features = self.features[:, active]
        design, misfit = features[terms].T, self._misfit(signed, now.weights)
        q, r = np.linalg.qr(np.concatenate([design, np.diag((smoothing * penalties) ** 0.5)]))
        inverse, q = np.linalg.inv(r), q[: len(active)]
        self._active_sizes = np.abs(features).max(axis=1)
        self._sensitivity = smoothing**0.5 * inverse
        fitted = residuals @ q
        change, shift = inverse @ fitted, (residuals - q @ fitted) / smoothing
        for _ in range(2):  # the second pass removes the rounding that 1/ε has magnified
            unmet = (misfit + shift @ design - penalties * change) @ inverse
            change += (smoothing * inverse) @ unmet  # in this order it does not underflow
            shift -= q @ unmet
        weights, signed = now.weights.copy(), signed.copy()
        weights[terms[1:]] += change[1:]
        signed[active] += shift
        goal = now.changed(signed=signed, bias=now.bias + change[0], working=is_active)
        return (yield from self.with_weights(goal, weights))

    def _misfit(self, signed: Floats, weights: Floats) -> Floats:
        """Σa, and then by how much Σ aₙφ(xₙ) differs from w."""
        return (self.features @ signed)[self._terms] - self._penalties * weights[self._terms]

    def _is_negligible(self, totals: Floats, signed: Floats, share: float) -> bool:
        """Whether `totals` are under a share of what Σ aₙφ(xₙ) would be if nothing cancelled."""
        sizes = np.abs(signed).sum() * self._sizes[self._terms]
        return bool((np.abs(totals) <= share * sizes).all())

    def is_consistent(self, now: Solution) -> bool:
        return self._is_negligible(self._misfit(now.signed, now.weights), now.signed, CONSISTENCY)

    def rounding(self, now: Solution) -> float:
        weights = np.abs(now.weights)
        if not self.problem.kernel.is_definite:  # SMO does take w from Σ aₙφ(xₙ)
            weights = np.abs(now.signed).sum() * np.abs(self.multinomials) * self._sizes
        return EPSILON * (1 + float(weights @ self._active_sizes))

    def check(self, now: Solution) -> None:
        if self.problem.is_hard_margin and self.problem.kernel.is_definite:
            # The α pick a point in each class's convex hull. If the two coincide, the hulls meet.
            apart = (self.features @ now.signed)[self._terms]
            if now.signed.any() and self._is_negligible(apart, now.signed, 1e-11):
                raise NotSeparableError
            if self.rounding(now) > MOST_ROUNDING:
                raise OutOfScaleError
        super().check(now)

    def cleaned(self, now: Solution, tolerance: float) -> Solution:
        if self._sensitivity is not None:
            # Where the free vectors do not pin w down, it rests on a sum that may have cancelled.
            errors = EPSILON * (np.abs(self.features) @ np.abs(now.signed))
            doubts = np.abs(self._sensitivity @ self._sensitivity.T) @ errors[self._terms]
            allowed = 10 * MOST_ROUNDING * (1 + np.abs(now.sums).max())
            if doubts @ self._sizes[self._terms] > allowed:
                raise OutOfScaleError
        weights = np.where(np.abs(now.weights) * self._sizes <= 10 * tolerance, 0.0, now.weights)
        return now.changed(weights=weights, sums=weights @ self.features)
