"""A linear method on the powers of x₁ and x₂ (Bishop 4.3.1).

    y(x) = g(wᵀφ(x) + w₀), where φ(x) holds every x₁ᵃx₂ᵇ with 0 < a + b ≤ m

The basis is a feature map and not a solver, so this entry lends it to one.
"""

from dataclasses import KW_ONLY, dataclass

from playground.learning.arrays import Floats
from playground.learning.basis_method import DEGREE
from playground.learning.design import Design
from playground.learning.glm import GLM, TanhGLM
from playground.learning.least_squares import LeastSquares
from playground.learning.losses import SmoothLoss
from playground.learning.optimisers import Progress
from playground.learning.parameters import Choice, parameter
from playground.learning.weight_space import WeightSpaceMethod

_FITTERS: dict[str, WeightSpaceMethod] = {it.name: it for it in (LeastSquares(), TanhGLM())}


@dataclass(frozen=True)
class PolynomialBasis(GLM):
    name = "polynomial"
    title = "Polynomial basis"
    summary = "A linear method on powers of x₁ and x₂, so the boundary can curve."

    degree: int = parameter(3, DEGREE)
    fitted_by: str = parameter(
        LeastSquares.name,
        Choice(
            "Fitted by",
            "The method that finds the weights of the terms.",
            {name: fitter.title for name, fitter in _FITTERS.items()},
        ),
    )
    _: KW_ONLY
    basis: str = parameter(
        "polynomial",
        Choice("Basis", "", {"polynomial": "Polynomial"}, applies=lambda method: False),
    )

    @property
    def loss(self) -> SmoothLoss:
        return _FITTERS[self.fitted_by].loss

    @property
    def iterates(self) -> bool:
        return _FITTERS[self.fitted_by].iterates

    def minimise(self, design: Design, targets: Floats, start: Floats | None) -> Progress:
        if self.iterates:
            return super().minimise(design, targets, start)
        return LeastSquares().minimise(design, targets, start)  # the design holds the ridge

    @property
    def caption(self) -> str:
        return self.caption_under(_FITTERS[self.fitted_by].title)
