"""The polynomial basis is a feature map, not a solver. This entry lends it to one."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass

from playground.learning.fit import Fit
from playground.learning.glm import TanhGLM
from playground.learning.least_squares import LeastSquares
from playground.learning.method import Method, Step
from playground.learning.parameters import Choice, parameter
from playground.learning.sample import Sample
from playground.learning.weight_space import DEGREE, RIDGE, TERMS, WeightSpaceMethod

_FITTERS: dict[str, type[WeightSpaceMethod]] = {kind.name: kind for kind in (LeastSquares, TanhGLM)}


@dataclass(frozen=True)
class PolynomialBasis(Method):
    name = "polynomial"
    title = "Polynomial basis"
    summary = "A linear method on powers of x₁ and x₂, so the boundary can curve."

    degree: int = parameter(3, DEGREE)
    fitted_by: str = parameter(
        LeastSquares.name,
        Choice(
            "Fitted by",
            "The method that finds the weights of the terms.",
            {name: kind.title for name, kind in _FITTERS.items()},
        ),
    )
    ridge: float = parameter(1e-3, RIDGE)
    _: KW_ONLY
    terms: tuple[str, ...] = parameter((), TERMS)

    @property
    def fitter(self) -> WeightSpaceMethod:
        kind = _FITTERS[self.fitted_by]
        return kind(self.degree, self.ridge, terms=self.terms, standardise=self.standardise)

    @property
    def caption(self) -> str:
        return self.fitter.caption

    def solve(self, sample: Sample, start: Fit | None) -> Iterator[Step]:
        return self.fitter.solve(sample, start)
