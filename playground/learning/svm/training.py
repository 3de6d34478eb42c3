"""Split K classes into two-class problems, and run a solver on each."""

from collections.abc import Iterator
from copy import copy
from typing import TYPE_CHECKING

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.decision import Rule
from playground.learning.design import OutOfScaleError
from playground.learning.fit import Fit, Status
from playground.learning.method import Step
from playground.learning.sample import Sample
from playground.learning.svm.fit import SVMFit, discriminant_of
from playground.learning.svm.machine import Machine
from playground.learning.svm.precision import NotSeparableError
from playground.learning.svm.solver import Solver
from playground.learning.svm.starts import cold_start
from playground.learning.svm.state import State, Work

if TYPE_CHECKING:
    from playground.learning.svm.method import SVM

PAIR_STEPS = 100


class Training:
    def __init__(self, method: "SVM", sample: Sample, start: Fit | None) -> None:
        self.method, self.sample, self.start = method, sample, start
        self.kernel = method.kernel_function
        self.pairwise = method.multiclass == "one-vs-one" and sample.class_count > 2
        self.solvers: list[tuple[Ints, Solver]] = []
        self.iteration = 0

    def steps(self) -> Iterator[Step]:
        work = self._work()
        try:
            while _advance(work):
                self.iteration += 1
                yield lambda: self._fit(Status.RUNNING)
        except NotSeparableError:
            yield lambda: Fit(self.method, self.sample, Status.NOT_SEPARABLE)
        except (OutOfScaleError, FloatingPointError, np.linalg.LinAlgError):
            yield lambda: Fit(self.method, self.sample, Status.OUT_OF_SCALE)
        else:
            self.iteration += 1
            yield lambda: self._fit(Status.of_all(s.state.status for _, s in self.solvers))

    def _work(self) -> Work[None]:
        earlier, problems = self._earlier_states(), list(self._problems())
        for name, (rows, targets) in zip(_names(self.sample, self.pairwise), problems, strict=True):
            points = self.sample.inputs[rows] if self.pairwise else self.sample.inputs
            cold = cold_start(self.kernel, self.method.C, points, targets)
            self.solvers.append(
                (rows, Solver(cold, earlier.get(name), PAIR_STEPS // len(problems)))
            )
        for _, solver in self.solvers:
            yield from solver.solve()

    def _problems(self) -> Iterator[tuple[Ints, Floats]]:
        """The rows and targets of each machine."""
        codes = self.sample.codes
        if self.pairwise:
            for first, second in Rule(self.sample.class_count).pairs:
                rows = np.flatnonzero((codes == first) | (codes == second))
                yield rows, np.where(codes[rows] == first, 1.0, -1.0)
        else:
            rows = np.arange(len(codes))
            for members in self.sample.membership:
                yield rows, np.where(members, 1.0, -1.0)

    def _earlier_states(self) -> dict[tuple, State]:
        if not isinstance(self.start, SVMFit):
            return {}
        names = _names(self.start.sample, self.start.pairwise)
        return {name: m.state for name, m in zip(names, self.start.machines, strict=True)}

    def _fit(self, status: Status) -> SVMFit:
        machines = tuple(
            Machine(rows, s.cold.points, s.cold.targets, s.cold.C, copy(s.state))
            for rows, s in self.solvers
        )
        model = discriminant_of(machines, self.sample.scaling)
        return SVMFit(
            self.method,
            self.sample,
            status,
            model,
            self.iteration,
            kernel=self.kernel,
            machines=machines,
            pairwise=self.pairwise,
        )


def _names(sample: Sample, pairwise: bool) -> list[tuple]:
    """Each machine's labels, by which it is known again when other classes come or go."""
    labels = sample.labels.tolist()
    if pairwise or len(labels) == 2:
        return [(labels[first], labels[second]) for first, second in Rule(len(labels)).pairs]
    return [(label,) for label in labels]


def _advance(work: Work[None]) -> bool:
    """Run to the next pause, if there is one. Overflow raises rather than warns."""
    with np.errstate(all="raise", under="ignore"):
        return next(work, False) is None
