"""A shift and stretch of each axis."""

from dataclasses import dataclass

import numpy as np

from playground.learning.arrays import Floats


@dataclass(frozen=True, eq=False)
class Scaling:
    """u = (x − centre) / spread, axis by axis."""

    centre: Floats
    spread: Floats

    @classmethod
    def standardising(cls, points: Floats) -> "Scaling":
        """Mean 0 and standard deviation 1. An axis on which nothing varies is only shifted."""
        columns = np.ascontiguousarray(points.T)
        varies = columns.max(axis=1) > columns.min(axis=1)
        centre = np.where(varies, columns.mean(axis=1), columns[:, 0])
        return cls(centre, np.where(varies, columns.std(axis=1), 1.0))

    def __call__(self, points: Floats) -> Floats:
        return points if self is PLOT_UNITS else (points - self.centre) / self.spread

    def along(self, axis: int, values: Floats) -> Floats:
        return (values - self.centre[axis]) / self.spread[axis]


PLOT_UNITS = Scaling(np.zeros(2), np.ones(2))
