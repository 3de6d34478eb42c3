"""Generalised linear models, y = g(wᵀφ(x) + w₀). They have no closed form, so they iterate.

Classes are decided on the activations before g, because saturated outputs tie.
"""

from dataclasses import KW_ONLY, dataclass

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.design import Design
from playground.learning.fit import Status
from playground.learning.losses import CrossEntropy, SigmoidSquared, TanhSquared
from playground.learning.method import in_lockstep
from playground.learning.optimisers import Progress, Surface, damped_newton, gradient_descent
from playground.learning.parameters import Choice, Number, Numbers, parameter
from playground.learning.weight_space import RIDGE, WeightSpaceMethod

RESIDUE = 1e-8


def _descends(method: "GLM") -> bool:
    return method.solver == "gradient-descent"


SOLVER = Choice(
    "Solver",
    "Damped Newton steps always start from w = 0. Gradient descent is there to be watched.",
    {"newton": "Damped Newton", "gradient-descent": "Gradient descent"},
    in_panel=False,
)
RATE = Number(
    "Rate η",
    "The learning rate: each step is w ← w − η ∇E / N.",
    1e-3,
    1e3,
    log=True,
    applies=_descends,
)
INITIAL = Numbers(
    "Start",
    "Where gradient descent starts: w₀, w₁, w₂, … Weights left out start at 0.",
    applies=_descends,
    in_panel=False,
)


@dataclass(frozen=True)
class GLM(WeightSpaceMethod):
    ridge: float = parameter(1e-3, RIDGE)
    _: KW_ONLY
    solver: str = parameter("newton", SOLVER)
    rate: float = parameter(0.5, RATE)
    initial: tuple[float, ...] = parameter((), INITIAL)

    def minimise(self, design: Design, targets: Floats) -> Progress:
        if _descends(self):
            yield from self._descend(design, targets)
            return
        # The loss is not convex. Always starting from 0 gives one scene one picture.
        groups = [targets] if self.loss.couples_outputs else np.split(targets, len(targets))
        solvers = [
            damped_newton(Surface(self.loss, design.features, group, design.penalty))
            for group in groups
        ]
        for states in in_lockstep(solvers):
            weights, statuses = zip(*states, strict=True)
            local = np.vstack(weights) @ design.to_local
            # A weight that symmetry makes 0 should read 0, and not as the solver's last error.
            yield np.where(np.abs(local) > RESIDUE, local, 0.0), Status.of_all(statuses)

    def _descend(self, design: Design, targets: Floats) -> Progress:
        """Plain descent acts on the weights themselves, however badly they are scaled."""
        size = len(design.local_to_weights)
        to_local = np.linalg.inv(design.local_to_weights).T
        penalty = np.diag([0.0] + [self.ridge] * (size - 1))
        surface = Surface(self.loss, to_local @ design.local_features, targets, penalty)
        start = np.tile([*self.initial, *np.zeros(size)][:size], (len(targets), 1))
        for weights, status in gradient_descent(surface, start, self.rate):
            yield weights @ to_local, status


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
