"""Least squares: minimise ½ Σₙ Σₖ (yₖ(xₙ) − tₙₖ)² + ½λ‖w‖². Without the ridge, W = X†T."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.design import Design
from playground.learning.fit import Status
from playground.learning.losses import Squared
from playground.learning.weight_space import WeightSpaceMethod


@dataclass(frozen=True)
class LeastSquares(WeightSpaceMethod):
    name = "least-squares"
    title = "Least squares"
    summary = "Fits y to the class targets in one step. Outliers pull it about."
    loss = Squared()

    def minimise(self, design: Design, targets: Floats) -> Iterator[tuple[Floats, Status]]:
        # These are the normal equations, in coordinates where their matrix is the identity but
        # for rounding. XᵀX itself, which may be singular, is never formed.
        features = design.features
        solution = np.linalg.solve(features @ features.T + design.penalty, features @ targets.T)
        yield solution.T @ design.to_local, Status.CONVERGED
