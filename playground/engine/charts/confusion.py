"""The confusion matrix, with each class's recall beside it and its precision below."""

import numpy as np

from playground.engine.charts.drawing import Drawing, blend, view_of
from playground.engine.marks import Lines, Note, Stroke
from playground.engine.numbers import percent
from playground.engine.outcome import Outcome
from playground.engine.tint import Palette
from playground.learning.arrays import Ints
from playground.scene.points import Points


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
    right, true, chosen = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    with np.errstate(invalid="ignore"):  # NaN for a row or a column with no points
        recall, missed, precision = right / true, (true - right) / true, right / chosen

    depths = np.pad(0.6 * np.sqrt(counts / np.maximum(true, 1)[:, None]), (0, 1))
    inks = [*(palette.classes[owner] for owner in present), palette.background]
    image = np.array([blend(palette.background, *it) for it in zip(inks, depths, strict=True)])
    words = {
        (row, column): f"{counts[row, column]:,}"
        for row, column in np.ndindex(size, size)
        if counts[row, column] or size < 6
    }
    for place in range(size):
        words[place, size] = _rate(recall[place], size)
        words[size, place] = _rate(precision[place], size)
    names = [outcome.scene.class_names[place] for place in present]
    frame = Lines(np.array([(0, -size), (size, -size), (size, 0)], float), Stroke.GUIDE)
    return Drawing(
        view_of((0, size + 1), (-size - 1, 0)),
        (f"predicted class ({kind} points)", "true class"),
        (frame, Note(f"Balanced error {percent(np.nanmean(missed))}")),
        image=image,
        texts=tuple((column + 0.5, -row - 0.5, text) for (row, column), text in words.items()),
        ticks=(
            tuple((place + 0.5, name) for place, name in enumerate([*names, "recall"])),
            tuple((-place - 0.5, name) for place, name in enumerate([*names, "precision"])),
        ),
        ticks_are_names=True,
    )


def _rate(share: float, class_count: int) -> str:
    """Many classes leave no room for a decimal."""
    if np.isnan(share):
        return "–"
    return percent(share) if class_count < 5 else f"{share:.0%}"
