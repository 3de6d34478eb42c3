"""Long calculations pause often, by yielding None, so that whoever runs them can give up."""

from collections.abc import Generator, Iterator
from typing import TypeVar

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.fit import Fit
from playground.learning.method import LazyFit, Method
from playground.learning.sample import Sample

T = TypeVar("T")
Work = Generator[None, None, T]

NANOSECONDS_BETWEEN_PAUSES = 5e6


def finished(work: Work[T]) -> T:
    """Run to the end without pausing."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            return stop.value


def while_working(work: Work[T], step: LazyFit) -> Generator[LazyFit, None, T]:
    """For a solver: `step` stands for the fit at each of the work's pauses."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            return stop.value
        yield step


def slices(count: int, nanoseconds_each: float) -> Iterator[slice]:
    """Cut `count` items into runs short enough to do between two pauses."""
    size = max(1, int(NANOSECONDS_BETWEEN_PAUSES / max(nanoseconds_each, 1)))
    return (slice(first, first + size) for first in range(0, count, size))


def fitting(method: Method, sample: Sample, start: Fit | None = None) -> Work[Fit]:
    for step in method.run(sample, start):  # noqa: B007
        yield
    return step()


def deciding(fit: Fit, points: Floats) -> Work[Ints]:
    codes = np.empty(len(points), np.intp)
    for part in slices(len(points), fit.model.point_cost if fit.model else 1):
        codes[part] = fit.decide(points[part])
        yield
    return codes
