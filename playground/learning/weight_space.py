"""What the methods that minimise Σ loss + ½λ‖w‖² over y = g(wᵀφ(x) + w₀) share."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial
from typing import ClassVar

from playground.learning.arrays import Floats
from playground.learning.basis import MAX_DEGREE, Basis, Terms
from playground.learning.design import Design, OutOfScaleError
from playground.learning.fit import Fit, Status
from playground.learning.losses import Loss
from playground.learning.method import Method, Step
from playground.learning.parameters import Number, Whole, parameter
from playground.learning.sample import Sample

DEGREE = Whole(
    "Degree",
    "Use every term x₁ᵃx₂ᵇ with a + b up to this. Degree 1 gives straight lines.",
    1,
    MAX_DEGREE,
    applies=lambda method: not method.terms,
)
RIDGE = Number(
    "Ridge λ",
    "Adds ½λ‖w‖², which keeps the weights small. It never acts on w₀.",
    1e-6,
    1e3,
    log=True,
    zero=True,
)
TERMS = Terms("Terms", "Use only these terms of the basis.", in_panel=False)


@dataclass(frozen=True)
class WeightSpaceMethod(Method):
    loss: ClassVar[Loss]

    degree: int = parameter(1, DEGREE)
    ridge: float = parameter(0.0, RIDGE)
    _: KW_ONLY
    terms: tuple[str, ...] = parameter((), TERMS)

    @property
    def basis(self) -> Basis:
        return Basis(self.terms) if self.terms else Basis.of_degree(self.degree)

    @property
    def caption(self) -> str:
        if self.terms:
            return f"{self.title}, chosen terms"
        return self.title if self.degree == 1 else f"{self.title}, degree {self.degree}"

    def solve(self, sample: Sample, start: Fit | None) -> Iterator[Step]:
        try:
            design = Design.of(sample, self.basis, self.ridge)
        except OutOfScaleError:
            yield lambda: Fit(self, sample, Status.OUT_OF_SCALE)
            return

        def fit(iteration: int, local: Floats, status: Status) -> Fit:
            model, own = design.polynomial(local), design.weights(local)
            return WeightSpaceFit(
                self, sample, status, model, iteration, rank=design.rank, own_weights=own
            )

        states = self.minimise(design, self.loss.targets(sample.membership))
        for iteration, state in enumerate(states):
            yield partial(fit, iteration, *state)

    @abstractmethod
    def minimise(self, design: Design, targets: Floats) -> Iterator[tuple[Floats, Status]]:
        """Yield the (J, 1 + terms) weights in the design's units, after each iteration."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WeightSpaceFit(Fit):
    method: WeightSpaceMethod = field(kw_only=False)
    rank: int
    """Of X, which has a column for the constant and one for each term."""
    own_weights: Floats
    """(J, 1 + terms) in the units that the method saw, which is where the ridge acts."""

    @property
    def basis(self) -> Basis | None:
        # Chosen terms of standardised inputs expand into other terms in plot units.
        return super().basis if self.method.standardise else self.method.basis

    @cached_property
    def weights(self) -> Floats | None:
        if self.method.terms and not self.method.standardise:
            return self.own_weights
        return super().weights

    @property
    def targets(self) -> Floats:
        return self.method.loss.targets(self.sample.membership)

    @cached_property
    def losses(self) -> Floats:
        return self.method.loss.values(self.training_outputs, self.targets)

    @property
    def objective(self) -> float:
        shrunk = self.own_weights[:, 1:] * self.method.ridge**0.5
        return float(self.losses.sum() + 0.5 * (shrunk * shrunk).sum())
