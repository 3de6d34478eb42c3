"""A plugin's classifier, as the rest of the program meets it.

The user's objects never get out. A stand-in holds the parameters, and goes through the guard for
each step of a fit and each value of y.
"""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, make_dataclass, replace
from functools import partial
from typing import Any, ClassVar

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.class_weights import WeightedMethod
from playground.learning.decision import Rule
from playground.learning.discriminant import Discriminant
from playground.learning.fit import Fit
from playground.learning.method import LazyFit, Method
from playground.learning.parameters import Parameter, parameter
from playground.learning.plugins.guard import Guard
from playground.learning.polynomial import Polynomial
from playground.learning.sample import Sample


@dataclass(frozen=True)
class PluginMethod(Method):
    guard: ClassVar[Guard]
    build: ClassVar[Callable[..., Method]]
    """Makes the user's method from the parameters' values."""

    def solve(self, sample: Sample, start: Fit | None) -> Iterator[LazyFit]:
        steps = self._own_steps(sample)
        while (step := self.guard(next, steps, None)) is not None:
            yield partial(self.guard, self._guarded_fit, step)

    def _own_steps(self, sample: Sample) -> Iterator[LazyFit]:
        method = type(self).build(**{name: getattr(self, name) for name in self.parameters()})
        step = None
        for step in method.solve(method.prepared(sample), None):
            if not callable(step):
                raise TypeError("solve must yield functions that return a Fit: yield lambda: fit")
            yield step
        if step is None:
            raise TypeError("solve must yield at least once")

    def _guarded_fit(self, step: LazyFit) -> Fit:
        own = step()
        if own.model is None:
            return Fit(self, own.sample, own.status, iteration=own.iteration)
        outputs = _checked_outputs(own, own.points)
        model = own.model
        if type(model) is not Polynomial:
            checked = partial(_checked_outputs, own)
            cost = _cost_of_a_point(checked, own.points)
            model = _GuardedModel(checked, self.guard, own.points, outputs, cost)
        has_our_loss = type(own.loss).__module__.startswith("playground.")
        return _PluginFit(
            self,
            own.sample,
            own.status,
            model,
            own.iteration,
            loss=own.loss if has_our_loss else None,
            own_rule=own.rule,
            with_probabilities=own if own.has_probabilities else None,
        )


def stand_in(
    guard: Guard,
    build: Callable[..., Method],
    declared: Mapping[str, tuple[Any, Parameter]],
    **words: str,
) -> type[Method]:
    """`declared` has each parameter's default too. `words` are the name, title and summary."""
    bases = (PluginMethod, WeightedMethod) if "class_weight" in declared else (PluginMethod,)
    own_fields = [
        (name, Any, parameter(default, declaration))
        for name, (default, declaration) in declared.items()
        if not any(hasattr(base, name) for base in bases)
    ]
    members = {"guard": guard, "build": build, "source": guard.path.name, **words}
    return make_dataclass("PluginMethod", own_fields, bases=bases, namespace=members, frozen=True)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _PluginFit(Fit[PluginMethod]):
    own_rule: Rule
    with_probabilities: Fit | None

    @property
    def rule(self) -> Rule:
        return replace(self.own_rule, threshold=self.decision_threshold)

    @property
    def has_probabilities(self) -> bool:
        return self.with_probabilities is not None

    def posterior(self, outputs: Floats) -> Floats:
        assert self.with_probabilities is not None
        return self.method.guard(self.with_probabilities.posterior, outputs)

    def output_at_odds(self, odds: float) -> float:
        assert self.with_probabilities is not None
        return self.method.guard(self.with_probabilities.output_at_odds, odds)


@dataclass(frozen=True, eq=False)
class _GuardedModel(Discriminant):
    model: Callable[[Floats], Floats]
    guard: Guard
    training_points: Floats
    training_outputs: Floats
    """Found with the fit. A fit caches them under a lock, where a loop would stop all threads."""
    nanoseconds: float

    def __call__(self, points: Floats) -> Floats:
        if points is self.training_points:
            return self.training_outputs
        return self.guard(self.model, points) if len(points) else self.training_outputs[:, :0]

    @property
    def point_cost(self) -> float:
        return self.nanoseconds


def _checked_outputs(fit: Fit, points: Floats) -> Floats:
    count = len(fit.rule.pairs if fit.rule.pairwise else fit.sample.membership)
    outputs = np.array(fit.outputs(points.copy()), float, ndmin=2)
    if outputs.shape != (count, len(points)):
        raise ValueError(f"y must have the shape {count, len(points)}, not {outputs.shape}")
    return outputs


def _cost_of_a_point(model: Callable[[Floats], Floats], points: Floats) -> float:
    """In nanoseconds, beyond the cost of a call. Slow code then gets a coarse picture first."""

    def timed(count: int) -> int:
        started = time.thread_time_ns()
        model(np.resize(points, (count, 2)))
        return time.thread_time_ns() - started

    call = timed(2)
    for count in (16, 128, 1024):
        if (extra := timed(count) - call) > 2e6:
            break
    return max(extra / count, 200)
