"""A network with one hidden layer (Bishop 5.1): logistic regression on a basis that is learnt.

    zⱼ(x) = tanh(uⱼᵀx + uⱼ₀),    a(x) = wᵀz(x) + w₀,    p(C₁|x) = σ(a)

K classes have an a each, and the softmax. Training minimises the cross-entropy plus ½λ times the
squares of all weights but the biases. That has many local minima, so `seed` fixes where it starts.
"""

import math
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from functools import partial

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.class_weights import WeightedMethod
from playground.learning.discriminant import Discriminant
from playground.learning.fit import Fit, Remark, Status
from playground.learning.method import STANDARDISE, LazyFit
from playground.learning.network_training import LOSS, NetworkError, levenberg_marquardt, with_ones
from playground.learning.parameters import Whole, parameter, step_limit
from playground.learning.sample import Sample
from playground.learning.scaling import PLOT_UNITS, Scaling
from playground.learning.weight_space import RIDGE
from playground.learning.wording import counted

MOST_STEPS, MOST_IN_A_DRAFT = 2000, 3

HIDDEN = Whole("Hidden units", "How many tanh units make up the basis.", 1, 12, most=32)
SEED = Whole("Seed", "Picks the random first weights.", 0, 20, most=2**31 - 1, is_tunable=False)


@dataclass(frozen=True, eq=False)
class Network(Discriminant):
    first: Floats
    """(H, 3): uⱼ₀ and uⱼ, for points in `units`."""
    second: Floats
    """(J, 1 + H): w₀ and w."""
    units: Scaling

    def __call__(self, points: Floats) -> Floats:
        z = np.tanh(self.first @ with_ones(self.units(points).T))
        return self.second @ with_ones(z)

    def first_in(self, units: Scaling = PLOT_UNITS) -> Floats:
        """(H, 3): the same hidden units, for points in other units."""
        biases = self.first @ [1, *self.units(units.centre)]
        return np.column_stack([biases, self.first[:, 1:] * (units.spread / self.units.spread)])

    @property
    def point_cost(self) -> float:
        return 25 + 8 * len(self.first) + 0.3 * self.second.size


@dataclass(frozen=True)
class NeuralNetwork(WeightedMethod):
    name = "neural-network"
    title = "Neural network"
    summary = "Logistic regression on a basis of tanh units, whose lines are learnt too."
    iterates = True

    hidden: int = parameter(4, HIDDEN)
    ridge: float = parameter(1e-3, RIDGE)
    seed: int = parameter(0, SEED)
    _: KW_ONLY
    stop_after: float = step_limit("step", high=100, most=MOST_STEPS)

    def depends_on_start(self, sample: Sample) -> bool:
        return True

    def solve(self, sample: Sample, start: Fit | None) -> Iterator[LazyFit]:
        # Training goes best in standard units. The ridge still acts in the method's own.
        units = Scaling.standardising(sample.points)
        stretch = np.maximum(units.spread / sample.scaling.spread, 1e-9)
        first_ridge = np.tile([0, *self.ridge / stretch**2], (self.hidden, 1))
        second_ridge = np.tile([0] + [self.ridge] * self.hidden, (len(sample.membership), 1))
        error = NetworkError(
            with_ones(units(sample.points).T),
            LOSS.targets(sample.membership),
            sample.weights,
            np.append(first_ridge, second_ridge),
        )

        def fit(status: Status, step: int, w: Floats) -> Fit:
            model, ridge_term = Network(*error.layers(w), units), error.penalty(w)
            return NetworkFit(self, sample, status, model, step, loss=LOSS, ridge_term=ridge_term)

        earlier = self._earlier_weights(start, sample, units)
        first_weights = self.first_weights(sample) if earlier is None else earlier
        pause = self.stop_after if earlier is None else MOST_IN_A_DRAFT
        step = -1
        for state in levenberg_marquardt(error, first_weights):
            if state:
                step, (w, is_minimum) = step + 1, state
            if is_minimum or step in (pause, MOST_STEPS):
                stopped = Status.PAUSED if step == pause else Status.ITERATION_LIMIT
                yield partial(fit, Status.CONVERGED if is_minimum else stopped, step, w)
                return
            yield partial(fit, Status.RUNNING, step, w)

    def first_weights(self, sample: Sample) -> Floats:
        """Lines through the points at random, each with a small say in the output."""
        random = np.random.default_rng(self.seed)
        first = random.normal(size=(self.hidden, 3))
        return np.append(first, random.normal(0, 0.3, (len(sample.membership), 1 + self.hidden)))

    def _earlier_weights(self, start: Fit | None, sample: Sample, units: Scaling) -> Floats | None:
        """For a draft, which goes on from the frame before if that has the same network."""
        if not (start and isinstance(start.model, Network) and self.stop_after == math.inf):
            return None
        is_same = self.changed(ridge=start.method.ridge) == start.method
        if not (is_same and np.array_equal(start.sample.labels, sample.labels)):
            return None
        return np.append(start.model.first_in(units), start.model.second)

    @property
    def caption(self) -> str:
        units = counted(self.hidden, "unit")
        return ", ".join(filter(None, ["Network", units, self.weighting]))

    def remedies(self, fit: Fit) -> list[str]:
        if fit.status == Status.ITERATION_LIMIT:
            return ["raise the ridge λ", STANDARDISE]
        if fit.status == Status.CONVERGED:
            return ["lower the ridge λ", "try another seed", STANDARDISE]
        return []


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class NetworkFit(Fit):
    ridge_term: float

    is_continuous = True

    @property
    def penalty(self) -> float:
        return self.ridge_term

    @property
    def is_constant(self) -> bool:
        assert isinstance(self.model, Network)
        varies, counts = self.model.first[:, 1:].any(axis=1), self.model.second[:, 1:].any(axis=0)
        return not (varies & counts).any()

    @property
    def remark(self) -> Remark | None:
        if self.status != Status.PAUSED or self.iteration != self.method.stop_after:
            return None
        return Remark(f"Paused after step {self.iteration:,}.")
