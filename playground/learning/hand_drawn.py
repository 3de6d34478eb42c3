"""A line that the user chooses, to be measured against the ones that the methods find."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.fit import Fit, Status
from playground.learning.losses import Squared
from playground.learning.method import Method, Step
from playground.learning.parameters import Number, Switch, parameter
from playground.learning.polynomial import Polynomial
from playground.learning.sample import Sample


@dataclass(frozen=True)
class HandDrawn(Method):
    name = "line"
    title = "Draw it yourself"
    summary = "Drag the line by its handles, or type its weights, and try to beat the optimum."

    w1: float = parameter(1.0, Number("w₁", "The weight of x₁.", -5, 5))
    w2: float = parameter(0.0, Number("w₂", "The weight of x₂.", -5, 5))
    w0: float = parameter(0.0, Number("w₀", "The bias.", -10, 10))
    _: KW_ONLY
    standardise: bool = parameter(False, Switch("Standardise", "", applies=lambda method: False))

    def solve(self, sample: Sample, start: Fit | None) -> Iterator[Step]:
        if sample.class_count > 2:
            yield lambda: Fit(self, sample, Status.NEEDS_TWO_CLASSES)
            return
        line = Polynomial(1, np.array([[self.w0, self.w1, self.w2]]))
        yield lambda: HandDrawnFit(self, sample, Status.CONVERGED, line)

    def through(self, first: Floats, second: Floats) -> "HandDrawn":
        """The line through two points, with ‖w‖ kept and C₁ on the right going from the first."""
        along = second - first
        size = np.hypot(self.w1, self.w2) or 1.0
        w = size * np.array([along[1], -along[0]]) / np.hypot(*along)
        return replace(self, w1=w[0], w2=w[1], w0=-w @ first)


@dataclass(frozen=True, eq=False, repr=False)
class HandDrawnFit(Fit):
    method: HandDrawn

    @property
    def losses(self) -> Floats:
        return Squared().values(self.training_outputs, self.targets)

    @property
    def objective(self) -> float:
        return float(self.losses.sum())

    @property
    def margin(self) -> float | None:
        """The distance to the nearest point, if every point is on its own side."""
        if self.is_constant or self.misclassified.any():
            return None
        return float(np.abs(self.training_outputs).min() / np.hypot(self.method.w1, self.method.w2))
