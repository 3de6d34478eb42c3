"""What every method has in common: parameters, and a solver that runs step by step."""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, fields, replace
from functools import cache, partial
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from playground.learning.arrays import Floats, Labels
from playground.learning.fit import Fit, Status
from playground.learning.parameters import Costs, Number, Parameter, Switch, Threshold, parameter
from playground.learning.sample import Sample

T = TypeVar("T")

LazyFit = Callable[[], Fit]
"""Call it, before the solver moves on, for the fit so far. A step nobody looks at costs nothing."""

LARGEST_COORDINATE = 1e150
"""Beyond this even a squared distance overflows."""
MOST_DECADES = 120
"""How far from 1 a parameter that `gets_squared` may be. It leaves room for the coordinates."""

STANDARDISE = "tick Standardise"
"""A remedy that any method may offer. It is left unsaid when Standardise is on already."""

NEVER_STANDARDISED = Switch("Standardise", "", applies=lambda method: False)
"""Declares `standardise` for a method to which it means nothing."""

DECISION = ("decision_threshold", "costs")
"""The parameters that only say how to decide from y. They change nothing that is learnt."""


@dataclass(frozen=True)
class Method(ABC):
    """An immutable choice of classifier. A subclass declares its parameters and writes `solve`.

    Everything else has a default. The program asks a method and its fit what they can do, and
    never which method it is.
    """

    name: ClassVar[str]
    """In files and on the command line."""
    title: ClassVar[str]
    summary: ClassVar[str]
    step_name: ClassVar[str] = "step"
    """What one iteration is called."""
    listed_first: ClassVar[tuple[str, ...]] = ()
    """Parameters to show above the inherited ones."""
    solver_parameter: ClassVar[str] = ""
    """The name of a `Choice` between algorithms, which is offered while training is watched."""
    source: ClassVar[str] = ""
    """The name of the plugin file that it came from, if it is not built in."""

    _: KW_ONLY
    standardise: bool = parameter(
        False,
        Switch("Standardise", "Give each axis mean 0 and standard deviation 1 before fitting."),
    )
    decision_threshold: float | None = parameter(
        None,
        Threshold(
            "Threshold",
            "Two classes: choose the positive one where the score is above this, not above 0.",
            applies=lambda method: method.decision_threshold is not None,
            in_panel=False,
        ),
    )
    costs: tuple[float, float] | None = parameter(
        None,
        Costs(
            "Costs",
            "Of missing the positive class, and of missing the other. They pick the threshold.",
            applies=lambda method: method.costs is not None,
            in_panel=False,
        ),
    )

    def __post_init__(self) -> None:
        for name, declaration in self.parameters().items():
            object.__setattr__(self, name, declaration.checked(name, getattr(self, name)))

    @classmethod
    @cache
    def parameters(cls) -> dict[str, Parameter]:
        declared = [field for field in fields(cls) if "parameter" in field.metadata]
        shared = ["class_weight", "standardise", *DECISION]
        declared.sort(key=lambda field: shared.index(field.name) if field.name in shared else -1)
        declared.sort(key=lambda field: field.name not in cls.listed_first)
        return {field.name: field.metadata["parameter"] for field in declared}

    def changed(self, **values: Any) -> Self:
        return replace(self, **values)

    @property
    def caption(self) -> str:
        """A few words that tell this method from its neighbours in a comparison."""
        return self.title

    @abstractmethod
    def solve(self, sample: Sample, start: Fit | None) -> Iterator[LazyFit]:
        """Yield after each short stretch of work. The last step is the answer.

        `sample` has two classes or more. `start` is any earlier fit, of any method. It may save
        time. It must not change the answer, unless `depends_on_start` says that it can.
        """

    def depends_on_start(self, sample: Sample) -> bool:
        """Whether another start may lead to another answer, as where there are local optima.

        The answer is then the one from the method's own start, and `solve` is given an earlier
        fit only for a draft.
        """
        return False

    def prepared(self, sample: Sample) -> Sample:
        """The sample as `solve` gets it."""
        return sample.standardised() if self.standardise else sample

    def check_labels(self, labels: Labels) -> None:  # noqa: B027
        """Raise ValueError if a parameter speaks of classes that the caller does not have."""

    @property
    def iterates(self) -> bool:
        """Whether there is training to watch, even when a warm start needed no step."""
        return False

    def remedies(self, fit: Fit) -> list[str]:
        """What to change, best first, when `fit` has failed or has no boundary: "lower C"."""
        return []

    @property
    def rivals(self) -> tuple["Method", ...]:
        """Methods to fit to the same points, for this one's figures to be set against."""
        return ()

    @property
    def drawn_line(self) -> tuple[Floats, float] | None:
        """(w, w₀), if the user places the boundary and nothing is learnt."""
        return None

    def with_drawn_line(self, w: Floats, w0: float) -> Self:
        return self

    @property
    def chosen_terms(self) -> tuple[str, ...] | None:
        """The powers of x₁ and x₂ that were picked one by one. None if they cannot be."""
        return None

    def with_terms(self, terms: tuple[str, ...]) -> Self:
        """On a polynomial basis of just these. No terms means every term up to its degree."""
        return self

    def values_for(self, points: Floats, is_ordinary: bool) -> dict[str, float]:
        """Parameters to start from, where the defaults do not suit these points.

        Ordinary points lie near the origin and spread over a few units.
        """
        return {}

    def shares_scale_with(self, other: Self) -> bool:
        """Whether values that suit `other` suit this variant of the method too."""
        return True

    def search_range(self, name: str, sample: Sample) -> tuple[float, float]:
        """The values of a `Number` between which cross-validation looks."""
        declared = self.parameters()[name]
        assert isinstance(declared, Number)
        return declared.low, declared.high

    def far_from_one(self, decades: int) -> Iterator[tuple[Number, float]]:
        """The numbers in use that are above 10^decades in size, or below its inverse."""
        for name, declared in self.parameters().items():
            if isinstance(declared, Number) and (value := getattr(self, name)):
                is_far = decades < abs(math.log10(abs(value))) < math.inf
                if is_far and declared.applies(self):
                    yield declared, value

    @property
    def is_out_of_scale(self) -> bool:
        """Whether a parameter would make the numbers overflow, whatever the points are."""
        return any(declared.gets_squared for declared, _ in self.far_from_one(MOST_DECADES))

    def run(
        self, sample: Sample, start: Fit | None = None, draft: bool = False
    ) -> Iterator[LazyFit]:
        """The one path that fitting, cancelling, stepping and animation all take."""
        if sample.class_count < 2:
            yield lambda: Fit(self, sample, Status.NEEDS_TWO_CLASSES)
        elif self.is_out_of_scale or np.abs(sample.points).max() > LARGEST_COORDINATE:
            yield lambda: Fit(self, sample, Status.OUT_OF_SCALE)
        else:
            if start and not draft and self.depends_on_start(sample):
                start = None
            for step in self.solve(self.prepared(sample), start):
                yield partial(self.own_fit, step)

    def own_fit(self, step: LazyFit) -> Fit:
        """A method may hand its work to another, but the fit has this one's name and threshold."""
        fit = step()
        threshold = self._threshold_for(fit)
        if fit.method is self and fit.decision_threshold == threshold:
            return fit
        return replace(fit, method=self, decision_threshold=threshold)

    def _threshold_for(self, fit: Fit) -> float:
        if fit.model is None or fit.sample.class_count != 2:
            return 0.0
        if self.decision_threshold is not None:
            return self.decision_threshold
        return fit.cheapest_threshold(*self.costs) if self.costs else 0.0

    @property
    def without_decision(self) -> Self:
        """The same method, choosing C₁ where y > 0."""
        return self.changed(**dict.fromkeys(DECISION))

    def fit_sample(self, sample: Sample, start: Fit | None = None) -> Fit:
        return last(self.run(sample, start))()

    def fit(self, points: ArrayLike, labels: ArrayLike, start: Fit | None = None) -> Fit:
        """Fit (N, 2) points. An earlier fit as `start` is faster and gives the same answer."""
        return self.fit_sample(self._sample(points, labels), start)

    def steps(self, points: ArrayLike, labels: ArrayLike) -> Iterator[Fit]:
        """The fit after each iteration. The last one is what `fit` returns."""
        return (step() for step in self.run(self._sample(points, labels)))

    def as_estimator(self) -> Any:
        """A scikit-learn classifier with the same parameters. It needs scikit-learn."""
        from playground.learning.estimator import Estimator

        return Estimator(type(self), **{it.name: getattr(self, it.name) for it in fields(self)})

    def _sample(self, points: ArrayLike, labels: ArrayLike) -> Sample:
        sample = Sample.of(points, labels)
        self.check_labels(sample.labels)
        return sample


def last(items: Iterator[T]) -> T:
    return deque(items, maxlen=1)[0]
