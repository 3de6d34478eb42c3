"""Generalised linear models (Bishop 4.3; logistic regression is 4.3.2 and 4.3.4).

    y(x) = g(a), with the activation a = wᵀφ(x) + w₀
    E(w) = Σₙ cₙ loss(aₙ, tₙ) + ½λ‖w‖²

The three models differ only in g and the loss. E has no closed-form minimum, so they iterate.
Classes are decided on a and not on y, because saturated outputs tie.
"""

from dataclasses import KW_ONLY, dataclass

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.design import Design
from playground.learning.fit import Fit, Status
from playground.learning.losses import CrossEntropy, SigmoidSquared, TanhSquared
from playground.learning.optimisers import (
    ErrorFunction,
    Progress,
    damped_newton,
    gradient_descent,
    newton,
)
from playground.learning.parameters import Choice, Number, Numbers, parameter
from playground.learning.sample import Sample
from playground.learning.weight_space import RIDGE, WeightSpaceFit, WeightSpaceMethod

NEWTON_ERROR = 1e-8
"""How far from the minimum Newton's method may leave a weight."""

SOLVER = Choice(
    "Solver",
    "Damped Newton steps start from w = 0. Gradient descent is there to be watched.",
    {"newton": "Damped Newton", "gradient-descent": "Gradient descent"},
    applies=lambda method: method.iterates,
    in_panel=False,
)
RATE = Number(
    "Rate η",
    "The learning rate: each step is w ← w − η ∇E / N.",
    1e-3,
    1e3,
    log=True,
    gets_squared=True,
    applies=lambda method: method.descends,
    depends_on_scale=True,
)
INITIAL = Numbers(
    "Start",
    "Where gradient descent starts: w₀, w₁, w₂, … Weights left out start at 0.",
    applies=lambda method: method.descends,
    depends_on_scale=True,
    in_panel=False,
)


@dataclass(frozen=True)
class GLM(WeightSpaceMethod):
    solver_parameter = "solver"

    ridge: float = parameter(1e-3, RIDGE)
    _: KW_ONLY
    solver: str = parameter("newton", SOLVER)
    rate: float = parameter(0.5, RATE)
    initial: tuple[float, ...] = parameter((), INITIAL)

    @property
    def iterates(self) -> bool:
        return True

    @property
    def descends(self) -> bool:
        return self.iterates and self.solver == "gradient-descent"

    def depends_on_start(self, sample: Sample) -> bool:
        """Even a convex E may be flat, to the last digit, where classes are well apart."""
        return self.iterates

    @property
    def accuracy(self) -> float:
        return 0.0 if self.descends else NEWTON_ERROR if self.iterates else super().accuracy

    def design(self, sample: Sample) -> Design:
        """Plain descent acts on the weights themselves."""
        if self.descends:
            return Design.plain(sample, self.feature_map(sample), self.ridge)
        return super().design(sample)

    def minimise(self, design: Design, targets: Floats, start: Floats | None) -> Progress:
        phi, c = design.features, design.sample.weights
        error = ErrorFunction(self.loss, phi, targets, c, design.ridge_root)
        if not self.descends:
            return (newton if self.loss.is_convex else damped_newton)(error, start)
        first = np.tile(self.starting_weights(len(phi)), (len(targets), 1))
        return gradient_descent(
            error, first if start is None else start, self.rate, start is not None
        )

    def warm_start(self, design: Design, start: Fit | None) -> Floats | None:
        """Descent has a draft only while the points move. Another rate is there to be watched."""
        if not self.descends:
            return super().warm_start(design, start)
        if not isinstance(start, WeightSpaceFit) or start.status == Status.DIVERGED:
            return None
        shape = len(design.sample.membership), len(design.features)
        is_same = start.method == self and start.own_weights.shape == shape
        return start.own_weights if is_same else None

    def starting_weights(self, size: int) -> list[float]:
        return [*self.initial, *[0.0] * size][:size]

    def remedies(self, fit: Fit) -> list[str]:
        if fit.status == Status.DIVERGED:
            at_once = fit.model is None and any(self.initial)
            return ["start from smaller weights" if at_once else "lower the learning rate"]
        if fit.status == Status.ITERATION_LIMIT:
            return [
                "change the learning rate or the start" if self.descends else "raise the ridge λ"
            ]
        return super().remedies(fit)


@dataclass(frozen=True)
class TanhGLM(GLM):
    name = "tanh-glm"
    title = "tanh-GLM"
    summary = "Least squares through tanh, which stops points that are too correct from pulling."
    loss = TanhSquared()


@dataclass(frozen=True)
class SigmoidGLM(GLM):
    name = "sigmoid-glm"
    title = "Sigmoid GLM"
    summary = "Least squares through the logistic sigmoid, with targets 0 and 1."
    loss = SigmoidSquared()


@dataclass(frozen=True)
class LogisticRegression(GLM):
    name = "logistic-regression"
    title = "Logistic regression"
    summary = "Maximises the likelihood of the labels, so its outputs are probabilities."
    loss = CrossEntropy()
