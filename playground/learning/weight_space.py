"""What least squares and the generalised linear models share (Bishop 4.1 and 4.3).

    y(x) = g(wᵀφ(x) + w₀)        E(w) = Σₙ cₙ loss(xₙ, tₙ) + ½λ‖w‖²

A subclass chooses the loss, which brings its g, and says how to minimise E.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.basis_method import DEGREE, BasisFit, BasisMethod
from playground.learning.class_weights import WeightedMethod
from playground.learning.design import NOISE, Design, OutOfScaleError
from playground.learning.fit import Fit, Remark, Status
from playground.learning.losses import SmoothLoss
from playground.learning.method import LazyFit
from playground.learning.optimisers import Progress
from playground.learning.parameters import Number, parameter
from playground.learning.sample import Sample

RIDGE = Number(
    "Ridge λ",
    "Adds ½λ‖w‖², which keeps the weights small. It never acts on w₀.",
    1e-6,
    1e3,
    log=True,
    zero=True,
    depends_on_scale=True,
)


@dataclass(frozen=True)
class WeightSpaceMethod(BasisMethod, WeightedMethod):
    degree: int = parameter(1, DEGREE)  # again, to be the first positional argument
    ridge: float = parameter(0.0, RIDGE)

    @property
    @abstractmethod
    def loss(self) -> SmoothLoss: ...

    @abstractmethod
    def minimise(self, design: Design, targets: Floats, start: Floats | None) -> Progress:
        """Yield the (J, r) weights of the design's features, after each iteration."""

    def design(self, sample: Sample) -> Design:
        return Design.well_conditioned(sample, self.feature_map(sample), self.ridge)

    @property
    def accuracy(self) -> float:
        """A term that adds less than this to y is only the solver's error."""
        return NOISE

    def solve(self, sample: Sample, start: Fit | None) -> Iterator[LazyFit]:
        try:
            design = self.design(sample)
        except OutOfScaleError:
            yield lambda: Fit(self, sample, Status.OUT_OF_SCALE)
            return

        def fit(iteration: int, u: Floats, status: Status) -> Fit:
            if status == Status.DIVERGED and iteration == 0:
                return Fit(self, sample, status)
            return WeightSpaceFit(
                self,
                sample,
                status,
                design.discriminant(u, self.accuracy),
                iteration,
                loss=self.loss,
                ridge=self.ridge,
                rank=design.rank,
                own_basis=design.basis,
                own_weights=design.weights(u, self.accuracy),
            )

        targets = self.loss.targets(sample.membership)
        states = self.minimise(design, targets, self.warm_start(design, start))
        for iteration, state in enumerate(states):
            yield partial(fit, iteration, *state)

    def warm_start(self, design: Design, start: Fit | None) -> Floats | None:
        """The earlier fit in this design's coordinates, if it is of the same kind."""
        if not (self.depends_on_start(design.sample) and isinstance(start, WeightSpaceFit)):
            return None
        same_model = start.own_basis.terms == design.basis.terms and start.loss is self.loss
        if not (same_model and np.array_equal(start.sample.labels, design.sample.labels)):
            return None
        with np.errstate(all="ignore"):  # the points may now be far from where it was fitted
            return design.nearest(start.outputs(design.sample.points), start.own_weights)

    @property
    def caption(self) -> str:
        return self.caption_under(self.title)

    def caption_under(self, title: str) -> str:
        return ", ".join(filter(None, [title, self.basis_caption, self.weighting]))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WeightSpaceFit(BasisFit):
    loss: SmoothLoss
    ridge: float
    rank: int
    """Of X, which has a column for the constant and one for each term."""

    @property
    def penalty(self) -> float:
        """½λ‖w‖²."""
        return self._penalty_on(self.own_weights)

    def _penalty_on(self, weights: Floats) -> float:
        return float(0.5 * np.square(self.ridge**0.5 * weights[:, 1:]).sum())

    def objective_over(self, output: int, terms: list[int]) -> Callable[[Floats], float]:
        """E as a function of some of one output's weights, with the rest held where they are."""
        features, targets = self.own_basis(self.sample.inputs)[terms], self.targets

        def objective(w: Floats) -> float:
            weights, a = self.own_weights.copy(), self.training_outputs.copy()
            a[output] += (w - weights[output, terms]) @ features
            weights[output, terms] = w
            loss = float(self.sample.weights @ self.loss.values(a, targets))
            return loss + self._penalty_on(weights)

        return objective

    @property
    def lacks_rank(self) -> bool:
        return self.rank < self.own_weights.shape[1]

    @property
    def remark(self) -> Remark | None:
        if self.ridge == 0 and self.lacks_rank:
            return Remark(
                f"Rank {self.rank} of {self.own_weights.shape[1]}: many weights fit equally "
                "well, and these are the smallest.",
                "Add points to pin them down.",
            )
        if self.ridge == 0 and self.activation and (self.objective or 0) < 1e-9:
            return Remark(
                "With λ = 0, ‖w‖ could grow for ever on these points. Raise λ for one answer."
            )
        return None
