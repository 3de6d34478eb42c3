"""A slice through the SVM's dual, and the machine that any α on it would give."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from playground.engine.charts.dual import DualSlice, DualTrial
from playground.engine.explainers.working import point_numbers
from playground.engine.outcome import Outcome
from playground.learning.arrays import Floats, Ints
from playground.learning.fit import Status
from playground.learning.svm.expansion import discriminant_of
from playground.learning.svm.fit import BinaryFit, SVMFit
from playground.learning.svm.matrices import matrix_of
from playground.learning.svm.problem import Problem, Solution
from playground.learning.work import Work

MOST_OFFERED = 40
MOST_POINTS_FOR_PATH = 100
"""Among many classes, the path of one machine is found by training all of them again."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class TrialFit(SVMFit):
    @property
    def stage(self) -> str:
        return "the boundary that the marker's α give. Peak goes back to the optimum"


def dual_slice(outcome: Outcome, fit: SVMFit, wanted: Sequence[int]) -> Work[DualSlice]:
    """Through the points with the `wanted` numbers, or else the three that matter most."""
    output, binary = outcome.output, fit.binary_fits[outcome.output]
    numbers, t = point_numbers(outcome)[binary.rows], binary.targets
    by_interest = np.lexsort([np.abs(t * binary.values - 1), ~binary.free, binary.alpha == 0])
    three = np.array([row for n in dict.fromkeys(wanted) for row in np.flatnonzero(numbers == n)])
    if len(three) != 3:
        three = _usual_three(binary, by_interest)
    offered = np.union1d(by_interest[:MOST_OFFERED], three)
    x = fit.sample.inputs[binary.rows[three]]

    path = []
    if len(binary.rows) == 3 and len(fit.points) <= MOST_POINTS_FOR_PATH:
        for step in fit.method.run(fit.sample):
            if isinstance(reached := step(), SVMFit):
                path.append(reached.binary_fits[output].alpha[three[:2]])
            yield
    return DualSlice(
        tuple(numbers[three].tolist()),
        numbers[offered].tolist(),
        fit.points[binary.rows[three[:2]]],
        t[three],
        binary.bounds[three],
        DualTrial(binary.alpha[three], fit, binary.primal, binary.dual),
        1 - (t * binary.values)[three],
        np.outer(t[three], t[three]) * fit.kernel(x, x),
        float(binary.alpha.max()) or 1.0,
        np.reshape(path, (-1, 2)),
        lambda alpha: _trial(fit, output, three, alpha),
    )


def _usual_three(binary: BinaryFit, by_interest: Ints) -> Ints:
    """Two of one class and then one of the other, so that all three can grow together."""
    first, second = (by_interest[binary.targets[by_interest] == t] for t in (1, -1))
    rank = np.argsort(by_interest)
    if len(first) == 1 or (len(second) > 1 and rank[second[1]] < rank[first[1]]):
        first, second = second, first
    return np.array([*sorted(first[:2]), second[0]])


def _trial(fit: SVMFit, output: int, three: Ints, chosen: Floats) -> Work[DualTrial]:
    binary = fit.binary_fits[output]
    problem, alpha = binary.problem, binary.alpha.copy()
    alpha[three] = chosen
    solution = yield from matrix_of(problem).with_signed(
        Solution.zero(problem), alpha * problem.targets
    )
    bias = _bias_of_least_primal(problem, solution.sums)
    solution = solution.changed(bias=bias, working=np.isin(np.arange(len(alpha)), three))
    binary_fits = list(fit.binary_fits)
    binary_fits[output] = tried = replace(binary, solution=solution)
    model = discriminant_of([it.solution for it in binary_fits], fit.sample.scaling)
    values = {it.name: getattr(fit, it.name) for it in fields(fit)}
    values |= {"status": Status.RUNNING, "model": model, "binary_fits": tuple(binary_fits)}
    dual = float(alpha.sum() - tried.norm_squared / 2)
    return DualTrial(chosen, TrialFit(**values), tried.feasible_primal, dual)


def _bias_of_least_primal(problem: Problem, sums: Floats) -> float:
    t, bounds = problem.targets, problem.bounds
    if problem.is_hard_margin:  # midway between the classes, where w needs the least stretching
        return -float(sums[t > 0].min() + sums[t < 0].max()) / 2
    # The slope of Σ Cₙξₙ in w₀ rises by Cₙ where point n crosses its margin.
    crossings = t - sums
    order = np.argsort(crossings)
    slopes = np.cumsum(bounds[order]) - bounds[t > 0].sum()
    level = 1e-12 * bounds.sum()
    first, last = np.searchsorted(slopes, [-level, level]).clip(max=len(t) - 1)
    return float(crossings[order[[first, last]]].mean())
