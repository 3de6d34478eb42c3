"""Error against one parameter, and over the C × γ plane. Both fill in as they are worked out."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playground.engine.charts.drawing import (
    ColourKey,
    Drawing,
    Ticks,
    mixed,
    span_from_zero,
    view_of,
)
from playground.engine.marks import Label, Lines, Mark, Stroke
from playground.engine.numbers import number, percent
from playground.engine.tint import Palette
from playground.learning.arrays import Floats
from playground.learning.method import Method
from playground.learning.parameters import Number
from playground.learning.sample import Sample
from playground.learning.validation import FOLDS, Search, error_on, stratified_folds
from playground.learning.work import fitting
from playground.scene.scene import Scene

_HINT = "click to adopt"


@dataclass(frozen=True, eq=False)
class Sweep:
    search: Search
    training: Floats
    test: Floats


def searching(scene: Scene, *names: str) -> Iterator[Search | None]:
    search = Search.over(scene.method, scene.sample, *names)
    yield search
    yield from search.run(scene.sample, stratified_folds(scene.sample.codes))


def sweeping(scene: Scene, name: str) -> Iterator[Sweep | None]:
    test = scene.points.test
    unseen = Sample(test.xy, test.classes, scene.class_labels)
    errors, fit = np.empty((2, 0)), None
    for search in searching(scene, name):
        if search is None:
            yield None
            continue
        if search.done:
            method = scene.method.changed(**search.setting([search.done - 1]))
            fit = yield from fitting(method, scene.sample, fit)
            tested = (yield from error_on(fit, unseen)) if len(test) else np.nan
            trained = np.nan if fit.training_error is None else fit.training_error
            errors = np.column_stack([errors, (trained, tested)])
        yield Sweep(search, *errors)


def _position(search: Search, name: str, method: Method) -> float:
    """Where the method's current value lies among the grid's, which are one apart. Or NaN."""
    declared, values = method.parameters()[name], np.array(search.grid[name])
    value = max(getattr(method, name), 1e-300) if _is_log(declared) else getattr(method, name)
    scale = np.log if _is_log(declared) else np.positive
    return float(np.interp(scale(value), scale(values), np.arange(len(values)), np.nan, np.nan))


def _is_log(declared: object) -> bool:
    return isinstance(declared, Number) and declared.log


def _ticks(search: Search, name: str) -> Ticks:
    return tuple((float(place), number(value, 2)) for place, value in enumerate(search.grid[name]))


def sweep_chart(sweep: Sweep, method: Method) -> Drawing:
    search = sweep.search
    (name,) = search.grid
    series = (
        ("training", sweep.training, Stroke.DOTTED),
        (f"{FOLDS}-fold validation", search.errors[: search.done], Stroke.BOUNDARY),
        ("test", sweep.test, Stroke.TRUTH),
    )
    up = span_from_zero(100 * np.concatenate([errors for _, errors, _ in series]), 10)
    here = _position(search, name, method)
    marks: list[Mark] = []
    for label, errors, stroke in series:
        if label != "test" or not np.isnan(errors).all():
            line = np.column_stack([np.arange(len(errors)), 100 * errors])
            marks.append(Lines(line, stroke, label=label))
    marks.append(Lines(np.column_stack([[here, here], up]), Stroke.GUIDE, label="in use"))
    if search.best is not None:
        best = search.errors[search.best]
        marks.append(
            Label(np.array([*search.best, 100 * best]), f"best: {percent(best)}", dot=True)
        )
    titles = method.parameters()[name].label, "error (%)"
    view = view_of((-0.4, search.errors.size - 0.6), up)
    return Drawing(view, titles, tuple(marks), ticks=(_ticks(search, name), ()), hint=_HINT)


def heat_map(search: Search, method: Method, palette: Palette) -> Drawing:
    (up, across), errors = search.grid, search.errors
    known = ~np.isnan(errors)
    low, high = (errors[known].min(), errors[known].max()) if known.any() else (0, 0)
    key = _error_key(100 * low, 100 * high, palette)
    image = key.pixels(100 * np.where(known, errors, high)[::-1])
    texts = tuple(
        (
            float(column),
            float(row),
            f"{100 * errors[row, column]:.{1 if low < 0.1 and high < 0.1 else 0}f}",
        )
        for row, column in np.argwhere(known)
    )
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * 0.46
    here = [_position(search, name, method) for name in (across, up)]
    marks: list[Mark] = [Lines(square + here, Stroke.BOUNDARY, label="in use")]
    best = (np.nan, np.nan) if search.best is None else search.best[::-1]
    marks.append(Lines(square + best, Stroke.TRUTH, label="best"))
    labels = {name: method.parameters()[name].label for name in search.grid}
    return Drawing(
        view_of((-0.5, errors.shape[1] - 0.5), (-0.5, errors.shape[0] - 0.5)),
        (labels[across], labels[up]),
        tuple(marks),
        image=image,
        texts=texts,
        ticks=(_ticks(search, across), _ticks(search, up)),
        colour_key=key,
        hint=_HINT,
    )


def _error_key(low: float, high: float, palette: Palette) -> ColourKey:
    """Half of the colour goes to the best quarter, whose settings are the ones being told apart."""
    stops = {
        error: mixed(palette.background, palette.classes[2], depth)
        for error, depth in ((high, 0.0), (low + (high - low) / 4, 0.37), (low, 0.75))
    }
    return ColourKey(f"{FOLDS}-fold error (%)", tuple(sorted(stops.items())))


def best_setting(search: Search, method: Method) -> str:
    """Such as "Best: 3.3% at C = 10, γ = 0.5"."""
    assert search.best is not None
    values = ", ".join(
        f"{method.parameters()[name].label} = {number(value, 3)}"
        for name, value in reversed(search.setting(search.best).items())
    )
    return f"Best: {percent(search.errors[search.best])} at {values}"
