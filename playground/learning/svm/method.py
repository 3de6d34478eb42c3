"""The support vector machine (Bishop 7.1), with y(x) = wᵀφ(x) + w₀:

    minimise ½‖w‖² + Σ Cₙξₙ,  with tₙy(xₙ) ≥ 1 − ξₙ and ξₙ ≥ 0.

Cₙ is C times the point's weight. K classes make several such two-class problems (Bishop 7.1.3).
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.class_weights import WeightedMethod
from playground.learning.decision import Rule
from playground.learning.fit import Fit, Status
from playground.learning.method import STANDARDISE, LazyFit
from playground.learning.parameters import Choice, Number, Whole, parameter
from playground.learning.sample import Sample
from playground.learning.svm import routes
from playground.learning.svm.expansion import discriminant_of
from playground.learning.svm.fit import BinaryFit, SVMFit
from playground.learning.svm.kernels import (
    KERNELS,
    PLUGIN_KERNELS,
    FunctionKernel,
    Kernel,
    KernelFunction,
    PolynomialKernel,
)
from playground.learning.svm.problem import NotSeparableError, Problem, Solution
from playground.learning.svm.solver import Solver
from playground.learning.svm.stack import Stack
from playground.learning.work import Work

KERNEL_TITLES = {name: kind.title for name, kind in KERNELS.items()}


class _NameOrFunction(Choice):
    def checked(self, name: str, value: Any) -> Any:
        if callable(value):
            return value
        return PLUGIN_KERNELS.get(super().checked(name, value), value)


def _kernel_has(name: str) -> Callable[["SVM"], bool]:
    return lambda svm: name in svm.kernel_function.parameters


@dataclass(frozen=True)
class SVM(WeightedMethod):
    name = "svm"
    title = "Support vector machine"
    summary = "Finds the widest margin. Only the ringed points hold it in place."

    kernel: str | KernelFunction = parameter(
        "rbf", _NameOrFunction("Kernel", "How alike two points are taken to be.", KERNEL_TITLES)
    )
    C: float = parameter(
        1.0,
        Number(
            "C",
            "The price of a point inside the margin. A small C gives a wide, forgiving margin.",
            1e-3,
            1e6,
            log=True,
            infinity="Hard margin",
            infinity_help="No point may lie inside the margin: C = ∞.",
            depends_on_scale=True,
        ),
    )
    gamma: float = parameter(
        1.0,
        Number(
            "γ",
            "The kernel's scale. A large γ lets the boundary bend more sharply.",
            1e-3,
            1e3,
            log=True,
            applies=_kernel_has("gamma"),
            depends_on_scale=True,
        ),
    )
    degree: int = parameter(
        3,
        Whole("Degree", "The power d in the kernel.", 1, 10, applies=_kernel_has("degree")),
    )
    coef0: float = parameter(
        1.0,
        Number(
            "Offset c",
            "The constant c in the kernel.",
            -5,
            5,
            applies=_kernel_has("coef0"),
            depends_on_scale=True,
        ),
    )
    multiclass: str = parameter(
        "one-vs-one",
        Choice(
            "Classes",
            "Train one machine for each pair of classes and let them vote, or one for each class.",
            {"one-vs-one": "One against one", "one-vs-rest": "One against the rest"},
            many_classes_only=True,
        ),
    )

    @property
    def caption(self) -> str:
        kernel = self.kernel_function
        parts = [f"{self.kernel.name} SVM" if hasattr(self.kernel, "name") else kernel.caption]
        if "degree" in kernel.parameters:
            parts.append(f"d = {self.degree}")
        elif "gamma" in kernel.parameters:
            parts.append(f"γ = {self.gamma:.3g}")
        parts.append("hard margin" if math.isinf(self.C) else f"C = {self.C:.3g}")
        return ", ".join(filter(None, [*parts, self.weighting]))

    @cached_property
    def kernel_function(self) -> Kernel:
        if callable(self.kernel):
            used = getattr(self.kernel, "uses", ())
            return FunctionKernel(self.kernel, {name: getattr(self, name) for name in used})
        kind = KERNELS[self.kernel]
        return kind(**{it.name: getattr(self, it.name) for it in fields(kind) if it.init})

    def solve(self, sample: Sample, start: Fit | None) -> Iterator[LazyFit]:
        training = _Training(self, sample)
        work = training.work(start)
        try:
            while _advance(work):
                yield lambda: training.fit(Status.RUNNING)
                training.iteration += 1
        except NotSeparableError:
            yield lambda: Fit(self, sample, Status.NOT_SEPARABLE)
        except (ArithmeticError, np.linalg.LinAlgError):
            yield lambda: Fit(self, sample, Status.OUT_OF_SCALE)
        else:
            status = Status.of_all(binary.solution.status for binary in training.binary_fits)
            yield lambda: training.fit(status)

    @property
    def iterates(self) -> bool:
        return True

    def depends_on_start(self, sample: Sample) -> bool:
        kernel = self.kernel_function
        if isinstance(kernel, PolynomialKernel) and kernel.is_definite and sample.class_count > 1:
            with np.errstate(all="ignore"):
                sample = self.prepared(sample)
                return routes.is_delicate(kernel, sample.inputs, self.C * sample.weights.max())
        return not kernel.is_definite

    def remedies(self, fit: Fit) -> list[str]:
        match fit.status:
            case Status.NOT_SEPARABLE:
                return ["turn off the hard margin", "try another kernel"]
            case Status.ITERATION_LIMIT:
                return ["lower C", STANDARDISE]
            case Status.OUT_OF_SCALE:
                names = {"degree": "the degree", "gamma": "γ"}
                used = self.kernel_function.parameters
                return [*(f"lower {names[it]}" for it in names if it in used), "lower C"]
        return ["try another kernel"]

    def values_for(self, points: Floats, is_ordinary: bool) -> dict[str, float]:
        kernel = self.kernel_function
        if not kernel.saturates and (self.standardise or is_ordinary):
            return {}
        return kernel.suited_to(None if self.standardise else points)

    def shares_scale_with(self, other: Self) -> bool:
        return self.kernel_function.saturates == other.kernel_function.saturates

    def search_range(self, name: str, sample: Sample) -> tuple[float, float]:
        """Ten values make half decades. γ's lie round the one that makes k as wide as the data."""
        if name == "C":
            return 0.1, 10**3.5
        if name != "gamma":
            return super().search_range(name, sample)
        size = 2.0 if self.standardise or not len(sample.codes) else sample.points.var(axis=0).sum()
        gamma = self.kernel_function.gamma_for(size) if 1e-200 < size < 1e200 else 1.0
        decade = 10.0 ** round(math.log10(gamma))
        return 0.01 * decade, 10**2.5 * decade


class _Training:
    """Solves one problem or one stack at a time, so that only one has its caches in memory."""

    def __init__(self, method: SVM, sample: Sample) -> None:
        self.method, self.sample, self.iteration = method, sample, 0
        self.pairwise = method.multiclass == "one-vs-one" and sample.class_count > 2
        self.binary_fits: list[BinaryFit] = []
        self.at_work: Callable[[], dict[int, Solution]] = dict
        """Gives the latest solutions of the outputs that are being solved."""

    def work(self, start: Fit | None) -> Work[None]:
        kernel = self.method.kernel_function.checked_on(self.sample.inputs)
        earlier = {}
        if isinstance(start, SVMFit) and kernel.resembles(start.kernel):
            labels = _labels_of_outputs(start.sample, start.pairwise)
            earlier = dict(zip(labels, start.binary_fits, strict=True))
        olds = [earlier.get(key) for key in _labels_of_outputs(self.sample, self.pairwise)]
        for (rows, targets), old in zip(self._splits(), olds, strict=True):
            points, weights = self.sample.inputs.take(rows, axis=0), self.sample.weights[rows]
            problem = Problem.of(kernel, points, targets, self.method.C * weights)
            if old and old.is_solved and old.problem.equals(problem):
                is_same = np.array_equal(old.rows, rows)  # then what it has worked out is kept
                self.binary_fits.append(old if is_same else replace(old, rows=rows))
            else:
                shown = old.solution if old else Solution.zero(problem)
                self.binary_fits.append(BinaryFit(rows, problem, shown))
        if not earlier:
            yield  # the animation begins at α = 0
        stacks = routes.stacks(self._unsolved())
        if stacks and not self._is_edit_of(start):
            for outputs in stacks:
                yield from self._solve_in_step(outputs)
        for output in self._unsolved():
            yield from self._solve_alone(output)

    def _is_edit_of(self, start: Fit | None) -> bool:
        if start is None or start.method != self.method:
            return False
        return routes.is_edit(start.sample, self.sample, self.method.kernel_function)

    def _unsolved(self) -> dict[int, Problem]:
        return {n: it.problem for n, it in enumerate(self.binary_fits) if not it.is_solved}

    def _solve_in_step(self, outputs: list[int]) -> Work[None]:
        stack = Stack([self.binary_fits[output].problem for output in outputs])
        olds = [self.binary_fits[output].solution for output in outputs]
        solver = Solver(Solution.zero(stack.problem))
        self.at_work = lambda: dict(zip(outputs, stack.solutions(solver.solution), strict=True))
        solutions = yield from routes.solve_stack(solver, stack, olds)
        self.binary_fits = self._with(dict(zip(outputs, solutions, strict=True)))
        self.at_work = dict

    def _solve_alone(self, output: int) -> Work[None]:
        solver = Solver(self.binary_fits[output].solution)
        self.at_work = lambda: {output: solver.solution}
        yield from routes.solve(solver, self.binary_fits[output].problem)
        self.binary_fits, self.at_work = self._with(self.at_work()), dict

    def _with(self, solutions: dict[int, Solution]) -> list[BinaryFit]:
        binary_fits = list(self.binary_fits)
        for output, solution in solutions.items():
            old = binary_fits[output]
            binary_fits[output] = BinaryFit(old.rows, old.problem, solution)
        return binary_fits

    def _splits(self) -> Iterator[tuple[Ints, Floats]]:
        """The rows that each output trains on, and their targets."""
        membership = self.sample.membership
        if self.pairwise:
            for first, second in Rule(len(membership)).pairs:
                rows = (membership[first] | membership[second]).nonzero()[0]
                yield rows, 2.0 * membership[first][rows] - 1
        else:
            for inside in membership:
                yield np.arange(len(inside)), 2.0 * inside - 1

    def fit(self, status: Status) -> SVMFit:
        binary_fits = self._with(self.at_work())
        return SVMFit(
            self.method,
            self.sample,
            status,
            discriminant_of([binary.solution for binary in binary_fits], self.sample.scaling),
            self.iteration,
            kernel=binary_fits[0].problem.kernel,
            binary_fits=tuple(binary_fits),
            pairwise=self.pairwise,
        )


def _labels_of_outputs(sample: Sample, pairwise: bool) -> list[tuple]:
    """By these an output is known again when other classes come or go."""
    labels = sample.labels.tolist()
    if pairwise or len(labels) == 2:
        return [(labels[first], labels[second]) for first, second in Rule(len(labels)).pairs]
    return [(label,) for label in labels]


def _advance(work: Work[None]) -> bool:
    """Run to the next pause, if there is one. Overflow raises rather than warns."""
    with np.errstate(all="raise", under="ignore"):
        return next(work, False) is None
