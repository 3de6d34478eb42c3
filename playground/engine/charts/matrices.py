"""The confusion matrix and the Gram matrix."""

import numpy as np

from playground.engine.charts.drawing import (
    ColourKey,
    Drawing,
    Ticks,
    blend,
    mixed,
    some_rows,
    view_of,
)
from playground.engine.marks import Lines, Mark, Note, Stroke
from playground.engine.notation import notated
from playground.engine.numbers import number
from playground.engine.outcome import Outcome
from playground.engine.polylines import segments
from playground.engine.tint import Palette
from playground.learning.arrays import Floats, Ints
from playground.scene.points import Points

GRAM_SIZE = 200


def confusion_charts(outcome: Outcome, palette: Palette) -> list[Drawing]:
    points = outcome.scene.points
    decided = outcome.classes[outcome.fit.training_decisions]
    charts = [_confusion(outcome, points.training, decided, "training", palette)]
    if outcome.test_decisions is not None:
        charts.append(_confusion(outcome, points.test, outcome.test_decisions, "test", palette))
    return charts


def _confusion(
    outcome: Outcome, points: Points, decided: Ints, kind: str, palette: Palette
) -> Drawing:
    present = np.flatnonzero(outcome.scene.points.counts)
    size = len(present)
    cells = size * np.searchsorted(present, points.classes) + np.searchsorted(present, decided)
    counts = np.bincount(cells, minlength=size * size).reshape(size, size)
    shares = 0.6 * np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
    image = np.array(
        [blend(palette.background, palette.classes[c], shares[k]) for k, c in enumerate(present)]
    )
    texts = tuple(
        (column + 0.5, -row - 0.5, f"{counts[row, column]:,}")
        for row, column in np.ndindex(size, size)
        if counts[row, column] or size < 6
    )
    ticks = _class_ticks(outcome, present, np.arange(size) + 0.5)
    titles = f"predicted class ({kind} points)", "true class"
    view = view_of((0, size), (-size, 0))
    return Drawing(view, titles, image=image, texts=texts, ticks=ticks, ticks_are_names=True)


def _class_ticks(outcome: Outcome, classes: Ints, places: np.ndarray) -> tuple[Ticks, Ticks]:
    names = [outcome.scene.class_names[place] for place in classes]
    return tuple(zip(places, names, strict=True)), tuple(zip(-places, names, strict=True))


def gram_rows(outcome: Outcome, selection: Ints) -> Ints:
    """The sample's rows that the matrix shows: by class, and within a class by x₁."""
    rows, sample = some_rows(outcome, selection, GRAM_SIZE), outcome.fit.sample
    return rows[np.lexsort((sample.points[rows, 0], sample.codes[rows]))]


def gram_chart(outcome: Outcome, selection: Ints, palette: Palette) -> Drawing:
    fit, rows = outcome.fit, gram_rows(outcome, selection)
    assert fit.kernel_function is not None
    gram, size = fit.kernel_function(fit.sample.inputs[rows], fit.sample.inputs[rows]), len(rows)
    key = _gram_key(gram, palette, 0.6 if size <= 8 else 1)  # paler under numbers
    codes, starts, counts = np.unique(fit.sample.codes[rows], return_index=True, return_counts=True)
    chosen = np.flatnonzero(np.isin(outcome.ids[rows], selection[:20]))
    marks: list[Mark] = [
        Lines(_crosses(starts[1:], size), Stroke.OUTLINE),
        Lines(_crosses(chosen + 0.5, size), Stroke.DOTTED, label="selected" if len(chosen) else ""),
    ]
    if size < len(outcome.ids):
        marks.append(Note(f"{size} of {len(outcome.ids):,} points"))
    texts = tuple(
        (column + 0.5, -row - 0.5, number(float(gram[row, column]), 3))
        for row, column in (np.ndindex(size, size) if size <= 8 else ())
    )
    return Drawing(
        view_of((0, size), (-size, 0)),
        ("point m, by class", "point n"),
        tuple(marks),
        image=key.pixels(gram),
        texts=texts,
        ticks=_class_ticks(outcome, outcome.classes[codes], starts + counts / 2),
        ticks_are_names=True,
        colour_key=key,
    )


def _gram_key(gram: Floats, palette: Palette, depth: float) -> ColourKey:
    """Blank at zero, with one colour for positive values and another for negative ones."""
    largest = np.abs(gram).max() or 1
    values = sorted({min(float(gram.min()), 0.0), 0.0, max(float(gram.max()), 0.0)})
    inks = (palette.classes[6 if value > 0 else 4] for value in values)
    stops = tuple(
        (value, mixed(palette.background, ink, depth * abs(value) / largest))
        for value, ink in zip(values, inks, strict=True)
    )
    return ColourKey(notated("k(xₙ, xₘ)"), stops)


def _crosses(places: np.ndarray, size: int) -> Floats:
    zeros = np.zeros(len(places))
    starts = np.column_stack([np.append(places, zeros), -np.append(zeros, places)])
    return segments(starts, starts + np.repeat([(0, -size), (size, 0)], len(places), axis=0))
