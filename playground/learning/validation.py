"""How well a method does on points that it has not seen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from playground.learning.arrays import Flags, Floats, Ints
from playground.learning.fit import Fit, Status
from playground.learning.method import Method
from playground.learning.parameters import Number, Whole
from playground.learning.sample import Sample
from playground.learning.work import Work, deciding, fitting

FOLDS = 5


def stratified_folds(classes: Ints, count: int = FOLDS, seed: int = 0) -> Ints:
    """A fold for each point, dealt out so that every fold has its share of every class."""
    folds = np.empty(len(classes), np.intp)
    folds[_shuffled_by_class(classes, seed)] = np.arange(len(classes)) % count
    return folds


def held_out(classes: Ints, share: float, seed: int = 0) -> Flags:
    """That share of each class, always leaving it one point to train on."""
    order, chosen = _shuffled_by_class(classes, seed), np.zeros(len(classes), bool)
    for members in np.split(order, np.flatnonzero(np.diff(classes[order])) + 1):
        chosen[members[: min(round(share * len(members)), len(members) - 1)]] = True
    return chosen


def _shuffled_by_class(classes: Ints, seed: int) -> Ints:
    return np.lexsort((np.random.default_rng(seed).random(len(classes)), classes))


def bootstrap(sample: Sample, seed: int) -> Sample:
    """As many points again, drawn with replacement."""
    count = len(sample.codes)
    return sample.subset(np.sort(np.random.default_rng(seed).integers(count, size=count)))


def error_on(fit: Fit, unseen: Sample) -> Work[float]:
    """NaN where the method found no discriminant."""
    if fit.model is None and fit.sample.class_count != 1:
        return np.nan
    codes = yield from deciding(fit, unseen.points)
    return float(np.mean(fit.sample.labels[codes] != unseen.labels[unseen.codes]))


def error_of_fold(
    method: Method, training: Sample, unseen: Sample, start: Fit | None
) -> Work[tuple[Fit, float]]:
    """The fold is standardised by its own training points, inside `fitting`."""
    fit = yield from fitting(method, training, start)
    error = yield from error_on(fit, unseen)
    return fit, np.nan if fit.status == Status.DIVERGED else error


def sweepable(method: Method) -> list[str]:
    """The numeric parameters that matter to this method."""
    return [
        name
        for name, declared in method.parameters().items()
        if isinstance(declared, Number | Whole) and declared.is_tunable and declared.applies(method)
    ]


def search_values(method: Method, sample: Sample, name: str, count: int = 10) -> list[float]:
    declared = method.parameters()[name]
    if isinstance(declared, Whole):
        return list(range(declared.low, declared.high + 1))
    assert isinstance(declared, Number)
    low, high = method.search_range(name, sample)
    spaced = np.geomspace(low, high, count) if declared.log else np.linspace(low, high, count)
    return [float(f"{value:.3g}") for value in spaced]


@dataclass(frozen=True, eq=False)
class Search:
    """Cross-validated errors on a grid. Neighbours along the last parameter warm-start."""

    method: Method
    grid: dict[str, Sequence[float]]
    errors: Floats
    """One axis for each parameter. NaN where unfinished, or where a fold had no answer."""
    done: int = 0

    @classmethod
    def over(cls, method: Method, sample: Sample, *names: str) -> "Search":
        grid: dict[str, Sequence[float]] = {
            name: search_values(method, sample, name) for name in names
        }
        return cls(method, grid, np.full([len(values) for values in grid.values()], np.nan))

    def setting(self, place: Sequence[int]) -> dict[str, float]:
        return {name: self.grid[name][i] for name, i in zip(self.grid, place, strict=True)}

    @property
    def best(self) -> tuple[int, ...] | None:
        """Of equals, the one with the smallest last parameter, such as C."""
        if np.isnan(self.errors).all():
            return None
        first = np.nanargmin(self.errors.T.round(12))
        return tuple(int(i) for i in np.unravel_index(first, self.errors.shape, order="F"))

    def run(self, sample: Sample, folds: Ints) -> Iterator["Search | None"]:
        """Yield the search so far after each setting, and None at each pause between."""
        splits = [(sample.subset(folds != k), sample.subset(folds == k)) for k in np.unique(folds)]
        errors = self.errors.copy()
        starts: list[Fit | None] = [None] * len(splits)
        for done, place in enumerate(np.ndindex(errors.shape), start=1):
            method, fold_errors = self.method.changed(**self.setting(place)), []
            for k, (training, unseen) in enumerate(splits):
                start = starts[k] if place and place[-1] else None
                starts[k], error = yield from error_of_fold(method, training, unseen, start)
                fold_errors.append(error)
            errors[place] = np.mean(fold_errors)
            yield Search(self.method, self.grid, errors.copy(), done)
