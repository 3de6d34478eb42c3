"""A fit together with the scene that it belongs to."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.learning.arrays import Flags, Floats, Ints
from playground.learning.fit import Fit, Status
from playground.learning.hulls import class_hulls, separable
from playground.learning.method import Method
from playground.learning.polynomial import Polynomial
from playground.scene.scene import Scene


@dataclass(frozen=True, eq=False)
class Outcome:
    """Every number and mark shown for a pane comes from here, so they cannot disagree."""

    scene: Scene
    fit: Fit
    test_decisions: Ints | None = None
    """The class chosen for each test point, once that is known."""
    rivals: tuple[Fit, ...] = ()
    """The fits of the method's `rivals`."""
    failure: str = ""
    """What went wrong, if the solver raised."""
    is_replay: bool = False
    """A step of training that was asked for, not a fit that is still under way."""
    is_draft: bool = False
    """Fitted from the frame before, during a gesture. The answer at rest may differ."""
    reference: tuple[int, Fit] | None = None
    """For a plugin's method: the pane with a built-in one to check it against, and its fit."""

    @property
    def method(self) -> Method:
        return self.fit.method

    @property
    def has_model(self) -> bool:
        return self.fit.model is not None

    @property
    def is_unfinished(self) -> bool:
        return self.fit.status == Status.RUNNING and not self.is_replay

    @property
    def is_final(self) -> bool:
        return self.fit.status != Status.RUNNING and not self.is_draft

    @cached_property
    def classes(self) -> Ints:
        """The scene's class for each of the fit's codes."""
        return self.scene.fitted_classes

    @property
    def class_count(self) -> int:
        return self.fit.sample.class_count

    def name(self, code: int) -> str:
        return self.scene.class_names[self.classes[code]]

    @property
    def ids(self) -> Ints:
        """The id of each row of the fit's sample."""
        return self.scene.points.training.ids

    def rows(self, ids: Ints) -> Ints:
        return self.scene.points.training.rows(ids)

    @cached_property
    def misclassified(self) -> Flags | None:
        """None while a large fit is under way, when counting would only hold it up."""
        model = self.fit.model
        if model is None or (self.is_unfinished and model.point_cost * len(self.ids) > 1e7):
            return None
        return self.fit.misclassified

    @property
    def test_misclassified(self) -> Flags | None:
        if self.test_decisions is None:
            return None
        return self.test_decisions != self.scene.points.test.classes

    @cached_property
    def is_inspecting(self) -> bool:
        """Whether one of several outputs was chosen, and its classes have points."""
        wanted = self.scene.inspected
        return self.class_count > 2 and bool(wanted) and wanted[0] in self.classes

    @property
    def shows_one_output(self) -> bool:
        """Whether the plot is about `output` alone, rather than about all of them together."""
        return self.class_count == 2 or self.is_inspecting or "one-score" in self.scene.layers

    @cached_property
    def focus(self) -> tuple[int, int]:
        """The codes of the inspected class and of its rival, or else the first two."""
        present = self.classes.tolist()
        chosen = [present.index(it) for it in self.scene.inspected if it in present]
        first, second = list(dict.fromkeys([*chosen, 0, 1]))[:2]
        return first, second

    @cached_property
    def output(self) -> int:
        """Which of the fit's outputs is inspected. Where none is, views of one show the first."""
        if self.class_count == 2:
            return 0
        if self.fit.rule.pairwise:
            return self.fit.rule.pairs.index((min(self.focus), max(self.focus)))
        return self.focus[0]

    @property
    def sides(self) -> tuple[int, int | None]:
        """The codes that that output sets apart, positive first. None stands for the rest."""
        if self.class_count == 2 or self.fit.rule.pairwise:
            return self.fit.rule.pairs[self.output]
        return self.output, None

    @property
    def output_title(self) -> str:
        return self._title_of(*self.sides)

    def _title_of(self, first: int, second: int | None = None) -> str:
        return f"{self.name(first)} against {'the rest' if second is None else self.name(second)}"

    @cached_property
    def inspections(self) -> dict[tuple[int, ...], str]:
        """Among many classes: the `Scene.inspected` that picks each output, with its title."""
        if self.class_count < 3 or not self.has_model:
            return {}
        rule, classes = self.fit.rule, self.classes.tolist()
        groups = rule.pairs if rule.pairwise else [(code,) for code in range(self.class_count)]
        return {tuple(classes[it] for it in codes): self._title_of(*codes) for codes in groups}

    @property
    def inspected(self) -> tuple[int, ...]:
        """Which of `inspections` is in force, or () for none."""
        codes = self.sides if self.is_inspecting else ()
        return tuple(int(self.classes[code]) for code in codes if code is not None)

    @cached_property
    def line(self) -> tuple[Floats, float] | None:
        """(w, w₀) in plot units, where that output's zero is one straight line."""
        if not isinstance(self.fit.model, Polynomial) or self.fit.model.degree > 1:
            return None
        row = self.fit.model.in_units()[self.output]
        return (row[1:], float(row[0])) if row[1:].any() else None

    @cached_property
    def hulls(self) -> list[Floats]:
        return class_hulls(self.fit.sample)

    @cached_property
    def is_separable(self) -> bool:
        return separable(self.hulls)

    @cached_property
    def has_contradiction(self) -> bool:
        """Two classes share one position."""
        points, codes = self.fit.points, self.fit.sample.codes
        if np.diff(np.sort(points[:, 0])).all():
            return False
        order = np.lexsort(points.T)
        same_place = ~np.diff(points[order], axis=0).any(axis=1)
        return bool((same_place & (np.diff(codes[order]) != 0)).any())

    @cached_property
    def is_collinear(self) -> bool:
        x, y = (self.fit.points - self.fit.points[0]).T
        far = np.argmax(np.abs(x) + np.abs(y))
        one, other = x * y[far], y * x[far]
        return bool(np.abs(one - other).max() <= 1e-12 * np.abs(one).max())
