"""What the goals of a challenge can measure."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

import numpy as np

from playground.engine.explainers.catalogue import explain
from playground.engine.outcome import Outcome
from playground.learning.fit import Status
from playground.scene.points import Points

Place = tuple[float, ...]
Label = tuple[int, bool]
"""A point's class, and whether it is a test point."""


@dataclass(frozen=True)
class Measure:
    title: str
    of: Callable[[Outcome, Points], float | None]
    """From the outcome and the points that the step began with. None where it has no meaning."""


def _errors(outcome: Outcome, start: Points) -> float | None:
    return None if outcome.misclassified is None else int(outcome.misclassified.sum())


def _first_class_errors(outcome: Outcome, start: Points) -> float | None:
    wrong = outcome.misclassified
    return None if wrong is None else int(wrong[outcome.fit.sample.codes == 0].sum())


def _cost(outcome: Outcome, start: Points) -> float | None:
    wrong, costs = outcome.misclassified, outcome.method.costs
    if wrong is None or costs is None or outcome.class_count != 2:
        return None
    return float(np.take(costs, outcome.fit.sample.codes[wrong]).sum())


def _test_error(outcome: Outcome, start: Points) -> float | None:
    wrong = outcome.test_misclassified
    return None if wrong is None else float(wrong.mean())


class Edits(NamedTuple):
    """How many points have had each done to them. Holding one out counts as relabelling it."""

    moved: int = 0
    added: int = 0
    erased: int = 0
    relabelled: int = 0


def edits(start: Points, now: Points) -> Edits:
    """By place and class, so that a step gives the same counts when it is opened again."""
    if now is start:
        return Edits()
    before, after = _labelled_places(start), _labelled_places(now)
    gone, new = list((before - after).elements()), list((after - before).elements())
    relabelled = Counter(xy for xy, _ in gone) & Counter(xy for xy, _ in new)
    erased, added = (_labels_apart_from(relabelled, it) for it in (gone, new))
    moved = (erased & added).total()  # one of each, in one class, is a move
    return Edits(moved, added.total() - moved, erased.total() - moved, relabelled.total())


def points_changed(start: Points, now: Points) -> int:
    return sum(edits(start, now))


def _labelled_places(points: Points) -> Counter[tuple[Place, Label]]:
    labels = zip(points.classes.tolist(), points.is_test.tolist(), strict=True)
    return Counter(zip(map(tuple, points.xy.tolist()), labels, strict=True))


def _labels_apart_from(places: Counter[Place], points: list[tuple[Place, Label]]) -> Counter[Label]:
    """The labels of `points`, leaving out as many in each place as `places` has there."""
    left, labels = places.copy(), Counter[Label]()
    for place, label in points:
        left[place] -= 1
        labels[label] += left[place] < 0
    return labels


def _edited(kind: str) -> Callable[[Outcome, Points], float | None]:
    return lambda outcome, start: getattr(edits(start, outcome.scene.points), kind)


def _of_family(name: str) -> Callable[[Outcome, Points], float | None]:
    return lambda outcome, _: explain(outcome).measures().get(name)


def _of_line(measure: Callable[[float, float], float]) -> Callable[[Outcome, Points], float | None]:
    return lambda it, _: it.line and measure(float(np.hypot(*it.line[0])), it.line[1])


MEASURES = {
    "errors": Measure("Misclassified points", _errors),
    "first-class-errors": Measure("Misclassified points of the first class", _first_class_errors),
    "cost": Measure("Cost of the training errors", _cost),
    "test-error": Measure("Test error (0 to 1)", _test_error),
    "points": Measure("Training points", lambda it, _: len(it.ids)),
    "points-changed": Measure(
        "Points changed in any way", lambda it, start: points_changed(start, it.scene.points)
    ),
    "points-moved": Measure("Points moved", _edited("moved")),
    "points-added": Measure("Points added", _edited("added")),
    "points-erased": Measure("Points erased", _edited("erased")),
    "separable": Measure(
        "Linearly separable (0 or 1)", lambda it, _: it.is_separable if it.class_count > 1 else None
    ),
    "support-vectors": Measure("Support vectors", _of_family("support-vectors")),
    "margin": Measure("Margin", _of_family("margin")),
    "objective": Measure("Objective", lambda it, _: it.fit.objective),
    "rank": Measure("Rank of X", _of_family("rank")),
    "terms": Measure("Basis terms", _of_family("terms")),
    "updates": Measure("Updates of the perceptron", _of_family("updates")),
    "separation": Measure("Fisher's J(w)", _of_family("separation")),
    "norm": Measure("‖w‖ of a line", _of_line(lambda size, w0: size)),
    "offset": Measure("Offset of a line, −w₀/‖w‖", _of_line(lambda size, w0: -w0 / size)),
    "converged": Measure("Converged (0 or 1)", lambda it, _: it.fit.status == Status.CONVERGED),
}


def measured(name: str, outcome: Outcome, start: Points) -> float | None:
    if name in MEASURES:
        return MEASURES[name].of(outcome, start)
    value = getattr(outcome.method, name) if name in outcome.method.parameters() else None
    return float(value) if isinstance(value, Real) else None
