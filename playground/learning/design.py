"""The design matrix X of a weight-space method, in coordinates where solving is safe.

Powers of raw coordinates make X hopelessly ill-conditioned, and collinear points make it singular.
So the solvers work on a combination u of the weights, chosen so that the columns of [√C X; √λ I]
become orthonormal, where C holds the points' weights. The problem and its answer are unchanged.
This file is all numerical care: the methods can be understood without it.
"""

from dataclasses import dataclass
from decimal import localcontext

import numpy as np

from playground.learning.arrays import Flags, Floats, zero_below
from playground.learning.basis import FeatureMap, PowerBasis
from playground.learning.decimal_algebra import back_substitution, decimals, gram_schmidt
from playground.learning.discriminant import Discriminant
from playground.learning.orthogonal import OrthogonalPolynomials
from playground.learning.polynomial import change_of_units
from playground.learning.sample import Sample
from playground.learning.scaling import Scaling

RANK_TOLERANCE = 1e-12
RANK_TOLERANCE_WITH_RIDGE = 1e-15
"""A weak ridge may not rule a faint direction out, so then it must not just be dropped."""
LEAST_THICKNESS = 1e-10
"""Points that miss a line or curve by less than this share of their spread lie on it."""
MOST_ERROR = 1e-3
"""In y, where rounding cannot be avoided."""
NOISE = 1e-13
"""Targets are of size 1, so a term that adds less than this to y is rounding."""
LARGEST_CANCELLATION = 1e9
"""Where sums may cancel by more than this, the 16 digits of a float are too few."""


class OutOfScaleError(ArithmeticError):
    """The problem as posed cannot be solved in floating point."""


@dataclass(frozen=True, eq=False)
class Design:
    sample: Sample
    basis: FeatureMap
    ridge: float
    units: Scaling
    """Units in which the points fill the square from −1 to 1."""
    features: Floats
    """(r, N): y at the training points is u @ features."""
    to_local: Floats
    """(r, 1 + terms): u @ to_local are the weights of the terms in `units`."""
    to_weights: Floats
    """(r, 1 + terms): u @ to_weights is (w₀, w), in the units that the method sees."""
    rank: int
    orthogonal: OrthogonalPolynomials | None = None
    """Where the terms in `units` are still too alike, `to_local` gives the weights of these."""

    @classmethod
    def plain(cls, sample: Sample, basis: FeatureMap, ridge: float) -> "Design":
        """u is w itself, however badly that is scaled."""
        units = _local_units(sample, basis)
        _, to_local = _changes(basis, units, sample.scaling)
        rank = _rank(_triangle(basis(units(sample.points))))
        features, same = basis(sample.inputs), np.eye(len(to_local))
        return cls(sample, basis, ridge, units, features, to_local.T, same, rank)

    @classmethod
    def well_conditioned(cls, sample: Sample, basis: FeatureMap, ridge: float) -> "Design":
        units = _local_units(sample, basis)
        local = basis(units(sample.points))
        to_weights, to_local = _changes(basis, units, sample.scaling)
        triangle = _triangle(local)
        rank = _rank(triangle)  # that of X itself, however light a point is
        orthogonal = None
        if not ridge and rank < min(local.shape):
            try:
                kept_features = _row_space(triangle) @ local
                orthogonal = _orthogonal_if_needed(sample, basis, units, kept_features)
            except OutOfScaleError:
                if design := cls._on_a_thin_band(sample, basis, ridge, units):
                    return design
                raise

        if orthogonal:
            summands = np.abs(to_weights) @ np.abs(orthogonal.coefficients.T)
            local, to_weights = orthogonal.values, to_weights @ orthogonal.coefficients.T
            triangle, rank = _triangle(local), len(local)
            cancellation = summands.max() / np.abs(to_weights).max()
        else:
            cancellation = _cancellation_in_norm(to_weights, to_local, ridge, rank, len(local.T))
        weighted = _triangle(local * np.sqrt(sample.weights)) if sample.is_weighted else triangle
        if cancellation < LARGEST_CANCELLATION:
            directions, weights = np.eye(len(local)), to_weights.T
            if rank < len(local):
                directions, weights = _smallest_weights(triangle, to_local, has_ridge=ridge > 0)
            directions, weights = _orthonormal(directions, weights, weighted, ridge)
        else:
            kept = _rank(triangle, RANK_TOLERANCE_WITH_RIDGE) if ridge else rank
            directions, weights = _in_decimals(
                sample, basis, ridge, units, weighted, kept, orthogonal
            )
            cancellation_in_y = (np.abs(directions) @ np.abs(weighted).max(axis=0)).max()
            is_doubtful = cancellation_in_y > LARGEST_CANCELLATION or kept < min(local.shape)
            if is_doubtful and (design := cls._on_a_thin_band(sample, basis, ridge, units)):
                return design
            if cancellation_in_y > 10 / RANK_TOLERANCE:
                raise OutOfScaleError
        features = directions @ local
        return cls(sample, basis, ridge, units, features, directions, weights, rank, orthogonal)

    @classmethod
    def _on_a_thin_band(
        cls, sample: Sample, basis: FeatureMap, ridge: float, units: Scaling
    ) -> "Design | None":
        """Where y may be too steep for the terms in any units. None if this is no cure."""
        if not (isinstance(basis, PowerBasis) and basis.is_complete):
            return None
        points = units(sample.points)
        band = OrthogonalPolynomials.along_a_line(points, basis.degree, LEAST_THICKNESS)
        if band is None:
            return None
        local = band.values
        rank = min(len(local), len(np.unique(points, axis=0)))
        if _rank(_triangle(local), 1e-14) < rank:  # they lie on a curve
            return None
        weighted = _triangle(local * np.sqrt(sample.weights))
        directions, weights = _in_decimals(sample, basis, ridge, units, weighted, rank, band)
        nudged = directions @ band(np.nextafter(points, [2, -2]))
        features = directions @ local
        if np.abs(nudged - features).max() * np.sqrt(sample.weights.max()) > MOST_ERROR:
            return None
        return cls(sample, basis, ridge, units, features, directions, weights, rank, band)

    @property
    def ridge_root(self) -> Floats:
        """(r, terms): u @ ridge_root is √λ w, without w₀."""
        return np.sqrt(self.ridge) * self.to_weights[:, 1:]

    def nearest(self, outputs: Floats, weights: Floats) -> Floats:
        """The u of a discriminant with these (J, N) outputs and (J, 1 + terms) weights."""
        from_ridge = self.ridge * weights[:, 1:] @ self.to_weights[:, 1:].T
        return (outputs * self.sample.weights) @ self.features.T + from_ridge

    # A weight that symmetry makes 0 should read 0, and not as the solver's last `error`.

    def discriminant(self, u: Floats, error: float) -> Discriminant:
        local = u @ self.to_local
        if self.orthogonal:  # off the band these are so large that the least weight counts
            return self.orthogonal.discriminant(local, self.units)
        return self.basis.discriminant(_cleaned(local, np.abs(local), error), self.units)

    def weights(self, u: Floats, error: float) -> Floats:
        weights = u @ self.to_weights
        largest_terms = self.basis.largest(self.sample.inputs)
        return _cleaned(weights, np.abs(weights) * largest_terms, error)


def _cleaned(weights: Floats, shares_of_y: Floats, error: float) -> Floats:
    noise = error and max(NOISE, error * min(1, shares_of_y.max()))
    return np.where(shares_of_y < noise, 0.0, weights)


def _local_units(sample: Sample, basis: FeatureMap) -> Scaling:
    if not isinstance(basis, PowerBasis):  # only powers grow out of hand
        return sample.scaling
    columns = np.ascontiguousarray(sample.points.T)
    low, high = columns.min(axis=1), columns.max(axis=1)
    if basis.is_complete:
        return Scaling((low + high) / 2, np.where(high > low, (high - low) / 2, 1.0))
    # With terms missing, moving the origin or stretching one axis would change the model.
    reach = np.abs(sample.inputs).max() or 1.0
    return Scaling(sample.scaling.centre, sample.scaling.spread * reach)


def _changes(basis: FeatureMap, one: Scaling, other: Scaling) -> list[Floats]:
    """From the weights of the terms in one set of units to those in the other, and back."""
    if not isinstance(basis, PowerBasis):
        return [np.eye(1 + len(basis.terms))] * 2
    with np.errstate(all="ignore"):
        changes = [change_of_units(basis.degree, *pair) for pair in ((one, other), (other, one))]
        if not all(np.abs(change).max() < 1e140 for change in changes):
            raise OutOfScaleError
    if basis.is_complete:
        return changes
    return [np.diag(it.diagonal()[basis.to_monomials.argmax(axis=0)]) for it in changes]


def _cancellation_in_norm(
    to_weights: Floats, to_local: Floats, ridge: float, rank: int, point_count: int
) -> float:
    """‖w‖ is taken in the method's units, which may be far from the local ones."""
    if rank == len(to_local):  # then only a ridge asks for it
        return float((np.abs(to_weights) @ np.abs(to_local)).max()) if ridge else 1.0
    worst = float(np.abs(to_weights).max() * np.abs(to_local).max())
    return worst / 1e3 if rank == point_count else worst  # there is no exact dependence to keep


def _triangle(features: Floats) -> Floats:
    """R in X = QR. It has the singular values of X, at a fraction of its size."""
    return np.asarray(np.linalg.qr(features.T, mode="r"))


def _rank(matrix: Floats, tolerance: float = RANK_TOLERANCE) -> int:
    values = np.asarray(np.linalg.svd(matrix, compute_uv=False), float)
    return int(_are_above_rounding(values, tolerance).sum())


def _row_space(matrix: Floats, tolerance: float = RANK_TOLERANCE) -> Floats:
    """Orthonormal rows that span what is more than rounding in a part of R."""
    _, values, rows = np.linalg.svd(matrix, full_matrices=False)
    return rows[_are_above_rounding(values, tolerance)]


def _are_above_rounding(singular_values: Floats, tolerance: float) -> Flags:
    return singular_values > tolerance * max(singular_values.max(initial=0), 1)


def _orthogonal_if_needed(
    sample: Sample, basis: FeatureMap, units: Scaling, kept: Floats
) -> OrthogonalPolynomials | None:
    """X seems short of rank. Is it so, or has rounding hidden all but the `kept` features?"""
    if not (isinstance(basis, PowerBasis) and basis.is_complete):
        return None
    points = units(sample.points)
    orthogonal = OrthogonalPolynomials.over(points, basis.degree, LEAST_THICKNESS)
    values, targets = orthogonal.values, sample.membership.astype(float)
    if len(values) <= len(kept):
        return None
    if len(values) > len(basis.terms) and np.abs(orthogonal(points) - values).max() < MOST_ERROR:
        return orthogonal
    # Neither the smallest weights nor y can be found, which is harmless only if y is not changed.
    seen = np.linalg.qr(kept.T)[0]
    lost = targets @ values.T @ values / len(points) - targets @ seen @ seen.T
    if np.abs(lost).max() > MOST_ERROR:
        raise OutOfScaleError
    return None


def _smallest_weights(triangle: Floats, to_local: Floats, has_ridge: bool) -> tuple[Floats, Floats]:
    """Of all weights that give the same y at the points, the smallest are sums of X's rows.

    Returns a basis for those, as local weights and as the method's.
    """
    first = int(has_ridge)  # which spares w₀
    tolerance = RANK_TOLERANCE_WITH_RIDGE if has_ridge else RANK_TOLERANCE
    rows = _row_space(triangle[first:, first:], tolerance)
    spanning = (zero_below(rows, NOISE) @ to_local[first:, first:]).T
    # The terms may differ greatly in size. With the largest first, QR is accurate for them all.
    order = np.argsort(-np.abs(spanning).max(axis=1, initial=0), kind="stable")
    weights = np.zeros((len(rows) + first, len(to_local)))
    weights[:first, 0] = 1
    weights[first:, first + order] = np.linalg.qr(spanning[order])[0].T
    directions = weights @ to_local.T
    weights[first:, :first] -= directions[first:, :first]  # a spared w₀ has its own direction
    directions[first:, :first] = 0
    sizes = np.abs(directions).max(axis=1, keepdims=True)
    return directions / sizes, weights / sizes


def _orthonormal(
    directions: Floats, weights: Floats, triangle: Floats, ridge: float
) -> tuple[Floats, Floats]:
    """The combinations of these rows that [√C X; √λ I] maps to orthonormal vectors."""
    matrix = np.vstack([triangle @ directions.T, np.sqrt(ridge) * weights[:, 1:].T])
    lengths = np.maximum(np.linalg.norm(matrix, axis=0), 1.0)
    _, values, rows = np.linalg.svd(matrix / lengths, full_matrices=False)
    combinations = rows / lengths / values[:, None]
    return combinations @ directions, combinations @ weights


def _in_decimals(
    sample: Sample,
    basis: FeatureMap,
    ridge: float,
    units: Scaling,
    triangle: Floats,
    rank: int,
    orthogonal: OrthogonalPolynomials | None = None,
) -> tuple[Floats, Floats]:
    """What `_smallest_weights` and `_orthonormal` give, slowly, with as many digits as it needs."""
    changes = _changes(basis, units, sample.scaling)
    if orthogonal:
        changes += [orthogonal.coefficients] * 2  # there and back
    lost_digits = sum(np.log10(np.abs(it).max()) for it in changes)
    with localcontext(prec=40 + int(lost_digits * (2 if rank < len(changes[0]) else 1))):
        local, own = (Scaling(*decimals([it.centre, it.spread])) for it in (units, sample.scaling))
        to_weights, to_local = _changes(basis, local, own)
        if orthogonal:
            to_monomials = orthogonal.coefficients_as(decimals).T
            to_weights = to_weights @ to_monomials
            if rank < len(to_local):  # only then is it used
                to_local = back_substitution(to_monomials, to_local)
        directions, weights = np.eye(len(to_local), dtype=object), to_weights.T
        data = decimals(triangle.T)
        if rank < len(to_local):
            from scipy.linalg import qr

            features = (orthogonal or basis)(units(sample.points))
            independent = qr(features, mode="r", pivoting=True)[1][:rank]
            weights = basis(own(decimals(sample.points[independent]))).T
            if ridge:  # w₀ is free, so only the differences between rows count
                weights = np.vstack([directions[0], weights[1:] - weights[0]])
            directions = weights @ to_local.T
            data = directions @ data
        counted = np.hstack([data, decimals(ridge).sqrt() * weights[:, 1:]])
        combined = gram_schmidt(counted, np.hstack([directions, weights]))
    directions, weights = np.hsplit(combined.astype(float), 2)
    return directions, weights
