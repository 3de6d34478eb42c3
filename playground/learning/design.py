"""The design matrix X of a weight-space method, in coordinates where solving is safe.

Powers of raw coordinates make X hopelessly ill-conditioned, and collinear points make it singular.
So the solvers work on a combination u of the weights, chosen so that the columns of [X; √λ I]
become orthonormal. The problem and its answer are unchanged.
"""

from dataclasses import dataclass

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.basis import Basis
from playground.learning.polynomial import Polynomial, change_of_units, monomials
from playground.learning.sample import Sample
from playground.learning.scaling import Scaling

RANK_TOLERANCE = 1e-12
NOISE = 1e-13
"""Targets are of size 1, so a term that adds less than this to y is rounding."""


class OutOfScaleError(ArithmeticError):
    """The problem as posed cannot be solved in floating point."""


@dataclass(frozen=True, eq=False)
class Design:
    basis: Basis
    units: Scaling
    """Units in which the points fill the square from −1 to 1."""
    local_features: Floats
    """(1 + terms, N): the basis at the training points, in those units."""
    features: Floats
    """(r, N): y at the training points is u @ features."""
    penalty: Floats
    """(r, r): λ‖w‖² is u @ penalty @ u."""
    to_local: Floats
    """(r, 1 + terms): u @ to_local are the weights of the terms in `units`."""
    local_to_weights: Floats
    """From those to (w₀, w) in the units that the method sees."""
    rank: int

    @classmethod
    def of(cls, sample: Sample, basis: Basis, ridge: float) -> "Design":
        units = _local_units(sample, basis)
        local = basis.to_monomials.T @ monomials(units(sample.points), basis.degree)
        to_weights = _local_to_weights(basis, units, sample.scaling, ridge)
        shrink = np.sqrt(ridge) * to_weights[1:]  # never w₀

        # R has the singular values of X, at a fraction of its size.
        triangle = np.asarray(np.linalg.qr(local.T, mode="r"))
        seen, unseen = _split_directions(triangle)
        rank = len(seen)
        if ridge > 0:
            seen, unseen = _split_directions(np.vstack([triangle, shrink]))
        if len(unseen):
            # The points say nothing along `unseen`: move along it to the smallest weights.
            penalised = to_weights[1:] if ridge > 0 else to_weights
            moves = np.linalg.lstsq(penalised @ unseen.T, penalised @ seen.T, rcond=1e-10)[0]
            seen = seen - moves.T @ unseen
        root = seen @ shrink.T
        return cls(basis, units, local, seen @ local, root @ root.T, seen, to_weights, rank)

    def polynomial(self, local: Floats) -> Polynomial:
        """The discriminant whose terms have the (J, 1 + terms) weights `local`."""
        coefficients = _cleaned(local) @ self.basis.to_monomials.T
        return Polynomial(self.basis.degree, coefficients, self.units)

    def weights(self, local: Floats) -> Floats:
        return _cleaned(local) @ self.local_to_weights.T


def _cleaned(local: Floats) -> Floats:
    return np.where(np.abs(local) > NOISE, local, 0.0)


def _local_units(sample: Sample, basis: Basis) -> Scaling:
    columns = np.ascontiguousarray(sample.points.T)
    low, high = columns.min(axis=1), columns.max(axis=1)
    if basis.is_complete:
        return Scaling((low + high) / 2, np.where(high > low, (high - low) / 2, 1.0))
    # With terms missing, moving the origin or stretching one axis would change the model.
    reach = np.abs(sample.inputs).max() or 1.0
    return Scaling(sample.scaling.centre, sample.scaling.spread * reach)


def _local_to_weights(basis: Basis, units: Scaling, method_units: Scaling, ridge: float) -> Floats:
    with np.errstate(all="ignore"):
        change = change_of_units(basis.degree, units, method_units)
        offset = np.abs((units.centre - method_units.centre) / units.spread).max()
        # The ridge acts on weights that cancel this badly, far from the origin.
        drowned = ridge > 0 and offset ** (basis.degree - 1) * RANK_TOLERANCE > 1
        overflows = not np.isfinite(max(ridge, 1) * np.square(change).sum())
    if drowned or overflows or not change.diagonal().all():
        raise OutOfScaleError
    if basis.is_complete:
        return change
    return np.diag(change.diagonal()[basis.to_monomials.argmax(axis=0)])


def _split_directions(matrix: Floats) -> tuple[Floats, Floats]:
    """Rows that `matrix` maps to orthonormal vectors, and rows that it maps to nothing."""
    # Only long columns are shortened: stretching a column of rounding noise would invent rank.
    lengths = np.maximum(np.linalg.norm(matrix, axis=0), 1.0)
    _, values, directions = np.linalg.svd(matrix / lengths)
    rank = int((values > RANK_TOLERANCE * values[0]).sum())
    directions = directions / lengths
    return directions[:rank] / values[:rank, None], directions[rank:]
