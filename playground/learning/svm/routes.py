"""Which steps a problem takes, and every threshold that decides it.

Every route ends on the same optimum, to the tolerance, and returns whether it got there.
"""

import math
from functools import partial

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.design import OutOfScaleError
from playground.learning.fit import Status
from playground.learning.sample import Sample
from playground.learning.svm.kernels import Kernel, PolynomialKernel
from playground.learning.svm.matrices import CACHED_VALUES, matrix_of
from playground.learning.svm.newton import LineSearch, active_set_steps, non_convex_steps
from playground.learning.svm.newton_system import NoNewtonStepError
from playground.learning.svm.path import follow_path
from playground.learning.svm.problem import (
    NotSeparableError,
    Problem,
    Solution,
    as_complex,
    matching_rows,
)
from playground.learning.svm.smo import SMO
from playground.learning.svm.solver import TOLERANCE, Solver, alpha_rounding
from playground.learning.svm.stack import Stack, StackedMatrix, StackedSMO
from playground.learning.work import Work

# By size
SMALL = 300
"""Up to this many points, a fit opens with SMO steps that pause one by one, for the animation."""
OPENING_STEPS = 20
"""The most of those steps. More would be slower than Newton steps."""
MEDIUM = 2500
"""Up to this many, damped steps are quicker than SMO from afar too, unless the kernel is narrow."""
HUGE = 20_000
"""With more, SMO would show a poor picture for seconds, so a sample is solved first."""
GROWTH = 3
"""Each sample of `_coarse_to_fine` has this many times the points of the last."""

# Stacks
FEWEST_STACKED = 3
"""Two problems are quicker one after the other."""
LARGEST_STACKED = 800
"""In points. A larger problem is as quick alone."""
MOST_EDITED = 0.05
"""The share of the points that an *edit* may move or add."""
HIGHEST_STACKED_DEGREE = 3
"""Standardising makes an edit move every point. Above this degree a stack is still no help."""
STACK_POINTS = 20_000
"""With more in one stack, its arrays would not fit in the processor's cache."""
STACK_SMO_STEPS = 48
"""Problems that need more have many support vectors, which damped steps find sooner."""
STACK_ROW_VALUES = 25_000
"""Free vectors times points. A larger problem is quicker alone, where its rows of K are cached."""
STACK_STEPS = 20
"""Damped steps. The few problems that need more are cycling, and go on alone."""

# SMO
HANDOVER = 0.03
"""The KKT violation at which SMO hands over to Newton steps."""
LONG_RUN = 1.0
"""In *passes*, each an SMO step for each point. After this SMO zigzags, and hands over anyway."""
SHORT_RUN = 0.015
"""Enough from a good start, or where there are few support vectors."""
OVER_RELAXATION = 1.3
"""Steps this much too long zigzag less, which saves up to a sixth of them with a narrow kernel."""
MOST_PASSES = 100
"""Where SMO must finish alone, it gives up after this many."""
MOST_NON_CONVEX = 200
"""The most free vectors for `non_convex_steps`, each of which finds their eigenvectors."""

# A crowded margin. Newton steps would have to take in the whole crowd, and would be most of the
# cost. So SMO stops at a looser tolerance instead.
LARGE = 1000
"""Up to this many points, a problem is always solved exactly."""
CROWD_FREE, CROWD_SHARE = 400, 0.5
"""Crowded: more free vectors than this, or more than this share of the points on the margin."""
MANY_CELLS = 150
"""A kernel is *narrow* if the points occupy this many cells of its width, for about as many vectors
will be free. Otherwise those that SMO has left free are only on their way to a large C.
"""
EARLY_CROWD_WIDTH = 0.01
"""Before SMO has converged, a point this close to the margin is likely to end on it."""
LOOSE_TOLERANCE = 1e-3
"""LIBSVM's."""
CROWDED_PASSES = 10
"""If SMO needs more, C is large and Newton steps are quicker after all."""

# Few bounded vectors. y may then be a plateau at ±1 under a whole class, all of which is active.
FEW_BOUNDED = 30
ADMITTED_AT_ONCE = 60
"""By `_worst_first`, with a quarter of those admitted so far."""
CELL_WIDTH = 0.4
"""In kernel widths. It admits one point from each cell, which speaks for its neighbours."""

# Warm starts
SHORT_PATH = 250
"""The most new points times free vectors for path steps, whose number grows with both."""
SMALL_SHIFT = 0.05
"""In standard deviations. After a mean shift of all the points by less, α is still a good guess."""
PRECISE = 1e-8
"""If the rounding in Σ aₙφ(xₙ) cannot change y by more, w may be taken from that sum."""
DELICATE = 1e11
"""If a polynomial kernel's size times C is more, so few digits are left that a start could change
the rings. A warm start then gives only the drafts of a drag.
"""

# The width of the first active set, in y. A narrow one needs few rounds, but grows point by point.
COLD_WIDTH, ADMISSION_WIDTH, WARM_WIDTH = 0.25, 0.1, 1e-4


def solve(solver: Solver, problem: Problem) -> Work[None]:
    """Solve one of a fit's problems: from the solver's solution, if it has one that helps."""
    if problem.is_hard_margin and _has_one_place_in_both_classes(problem):
        raise NotSeparableError
    is_warm = np.count_nonzero(solver.solution.signed) > 0
    try:
        if is_warm and (yield from _attempt(solver, problem, _warm(solver, problem))):
            return
    except (ArithmeticError, np.linalg.LinAlgError):
        pass  # the start may be to blame, and it must never change the answer
    if not (yield from _attempt(solver, problem, _cold(solver, problem))):
        if problem.multinomials is not None and solver.matrix.size > 1e16:
            raise OutOfScaleError  # it is rounding that has kept the steps from settling
        solver.solution = solver.solution.changed(status=Status.ITERATION_LIMIT)


def _attempt(solver: Solver, problem: Problem, route: Work[bool]) -> Work[bool]:
    try:
        converged = yield from route
    except NoNewtonStepError:
        yield from solver.start_warm(problem, solver.solution)
        yield from solver.make_feasible(problem)
        converged = yield from _smo(solver, MOST_PASSES, LOOSE_TOLERANCE)
        solver.solution = solver.solution.changed(is_exact=False)
    if converged:
        solver.solution = solver.finished(problem)
    return converged


def _cold(solver: Solver, problem: Problem) -> Work[bool]:
    is_small, is_convex = len(problem) <= SMALL, problem.kernel.is_definite
    if is_convex and not is_small and not _suits_smo(problem):
        return (yield from _coarse_to_fine(solver, problem, None))
    solver.start_cold(problem)
    if is_small:
        yield from SMO(solver).run(OPENING_STEPS, between_pauses=1)
    if not is_convex:
        return (yield from _smo_non_convex(solver))
    if problem.multinomials is not None:
        return (yield from _cold_line_search(solver).solve())
    if is_small:
        return (yield from _newton(solver))
    return (yield from _from_afar(solver, problem))


def _warm(solver: Solver, problem: Problem) -> Work[bool]:
    old = solver.solution
    rows = matching_rows(old.problem.points, problem.points)
    old_count = np.count_nonzero(old.problem.targets)  # without padding
    in_place = np.count_nonzero(rows >= 0) >= max(old_count, len(old.problem) - old_count) / 2
    if not in_place:
        if not _is_small_shift(old.problem, problem):
            return False
        rows = np.minimum(np.arange(len(problem)), len(old.problem) - 1)
    has_same_terms = in_place and old.problem.kernel == problem.kernel
    if problem.kernel.is_definite and (has_same_terms or problem.multinomials is not None):
        yield from solver.start_warm(problem, old, rows)
        return (yield from _repair(solver, problem, old, int((rows < 0).sum())))
    # The old y(x) is no start for this problem, but its α are still a good guess.
    yield from solver.start_from_alpha(matrix_of(problem), old.carried_to(problem, rows)[0])
    if not problem.kernel.is_definite:
        return (yield from _smo_non_convex(solver))
    return (yield from _from_alpha_of(solver, problem, old))


def _repair(solver: Solver, problem: Problem, old: Solution, new_count: int) -> Work[bool]:
    """Go on from the y(x) of `old`, which has not seen `new_count` of the points.

    Try the cheapest remedies first.
    """
    has_features = problem.multinomials is not None
    if np.count_nonzero(old.problem.targets) < len(problem) / 2:
        return not _suits_smo(problem) and (yield from _coarse_to_fine(solver, problem, old))
    if old.smoothing:  # it was interrupted among its Newton steps
        is_damped = not has_features and len(problem) <= MEDIUM
        return (yield from _newton(solver) if is_damped else LineSearch(solver).solve())
    if (yield from _is_optimal(solver)):
        return True
    if not has_features and (old.status is not Status.CONVERGED or _is_crowded(solver)):
        yield from solver.make_feasible(problem)
        return (yield from _from_alpha_of(solver, problem, old))
    known = solver.matrix.known
    if _suits_path(solver.solution, old, new_count):
        if not (yield from follow_path(solver)):
            return (yield from _newton(solver))
        if (yield from _is_optimal(solver)):
            return True
    if (yield from active_set_steps(solver, is_damped=False)):
        return True
    solver.matrix.known = known  # those steps may have thrown a far, and gathered much rounding
    return (yield from _newton(solver))


def _is_optimal(solver: Solver) -> Work[bool]:
    """Where features may cancel, it takes a Newton step to measure their rounding."""
    now, matrix = solver.solution, solver.matrix
    if now.problem.multinomials is not None and matrix.size * alpha_rounding(now.signed) > PRECISE:
        return False
    return matrix.is_consistent(now) and (yield from solver.has_converged())


def _suits_path(start: Solution, old: Solution, new_count: int) -> bool:
    problem, free = start.problem, int(start.free.sum())
    if problem.multinomials is None and problem.largest_bound != old.problem.largest_bound:
        return False  # another C changes the roles of most of the free vectors
    return 0 < max(new_count, 1) * free <= SHORT_PATH and free * len(problem) <= CACHED_VALUES


def is_delicate(kernel: PolynomialKernel, points: Floats, bound: float) -> bool:
    size = kernel.diagonal(points - kernel.origin_for(points)).max()
    return not size * (1e4 if bound == math.inf else bound) <= DELICATE


def is_edit(old: Sample, new: Sample, kernel: Kernel) -> bool:
    """Whether problems are quicker one by one, where each goes on from its y, than in a stack."""
    is_high_degree = isinstance(kernel, PolynomialKernel) and kernel.degree > HIGHEST_STACKED_DEGREE
    before, after = (it.points if is_high_degree else it.inputs for it in (old, new))
    return int((matching_rows(before, after) < 0).sum()) <= max(MOST_EDITED * len(after), 1)


def stacks(problems: dict[int, Problem]) -> list[list[int]]:
    """The keys of those problems that are best solved in step, in groups of similar size."""
    groups: list[list[int]] = [[]]
    for key, problem in sorted(problems.items(), key=lambda item: len(item[1])):
        if len(problem) <= LARGEST_STACKED and problem.kernel.stacks and problem.kernel.is_definite:
            if len(problem) * (len(groups[-1]) + 1) > STACK_POINTS:
                groups.append([])
            groups[-1].append(key)
    return [group for group in groups if len(group) >= FEWEST_STACKED]


def solve_stack(solver: Solver, stack: Stack, olds: list[Solution]) -> Work[list[Solution]]:
    """A solution for each problem. Any that has not converged is a start for `solve`."""
    try:
        pairs = zip(olds, stack.problems, strict=True)
        guesses = stack.of([old.carried_to(problem)[0] for old, problem in pairs])
        yield from solver.start_from_alpha(StackedMatrix(stack.problem), guesses)
        is_warm = guesses.any(axis=0).all() and all(it.status is Status.CONVERGED for it in olds)
        steps = math.ceil((SHORT_RUN if is_warm else LONG_RUN) * len(guesses))
        yield from StackedSMO(solver).run(min(steps, STACK_SMO_STEPS), 8, HANDOVER)
        yield from active_set_steps(solver, is_damped=True, until=partial(_outgrows_stack, solver))
        is_solved = yield from solver.has_converged()
    except (ArithmeticError, np.linalg.LinAlgError):
        return olds  # one at a time, it will be clear which is to blame
    if stack.problems[0].multinomials is not None:
        # Where terms cancel, a problem needs the precision that its features give it alone.
        is_solved &= 8 * solver.matrix.rounding(solver.solution) <= TOLERANCE
        is_solved &= np.ptp(solver.solution.sums, axis=0) > 0.05 * solver.influence
    solved = stack.solutions(solver.finished(stack.problem))
    starts = solved if is_solved.all() else stack.solutions(solver.solution)
    return [solved[n] if is_solved[n] else starts[n] for n in range(len(olds))]


def _outgrows_stack(solver: Solver, step: int) -> bool:
    free = solver.solution.free
    return step == STACK_STEPS or free.sum(axis=0).mean() * len(free) > STACK_ROW_VALUES


def _from_afar(solver: Solver, problem: Problem) -> Work[bool]:
    """From any feasible α. If damped steps cycle or meet a crowd, SMO takes over."""
    if len(problem) <= MEDIUM and not _is_narrow(problem):
        yield from _smo(solver, SHORT_RUN, HANDOVER)
        steps = active_set_steps(solver, is_damped=True, until=lambda _: _is_crowded(solver))
        if (yield from steps):
            return True
        yield from solver.make_feasible(problem)
    return (yield from _smo_then_newton(solver, LONG_RUN))


def _from_alpha_of(solver: Solver, problem: Problem, old: Solution) -> Work[bool]:
    """The solver has been started from the α of `old`, which is close only if it had converged."""
    if old.status is Status.CONVERGED:
        return _smo_then_newton(solver, SHORT_RUN)
    return _from_afar(solver, problem)


def _smo_then_newton(solver: Solver, passes: float) -> Work[bool]:
    """SMO comes close, and Newton steps make it exact."""
    yield from _smo(solver, passes, HANDOVER)
    if _is_crowded(solver, EARLY_CROWD_WIDTH):
        is_close = yield from _smo(solver, CROWDED_PASSES, LOOSE_TOLERANCE)
        if is_close and _is_crowded(solver):
            solver.solution = solver.solution.changed(is_exact=False)
            return True
    solver.cached_row.cache_clear()  # Newton steps need the memory for a cache of their own
    return (yield from _newton(solver))


def _newton(solver: Solver) -> Work[bool]:
    """Damped steps do not suit features, which leave only a few vectors free."""
    width = WARM_WIDTH
    if solver.solution.problem.multinomials is None:
        if (yield from active_set_steps(solver, is_damped=True)):
            return True
        width = min(max(solver.solution.violation, WARM_WIDTH), COLD_WIDTH)
    return (yield from LineSearch(solver).with_width(width).solve())


def _smo(solver: Solver, passes: float, close_enough: float = 0.0) -> Work[bool]:
    count = len(solver.solution.problem)
    between_pauses = min(600_000 // (count + 2000), int(passes * count)) + 1  # a few milliseconds
    relaxation = OVER_RELAXATION if solver.solution.problem.kernel.is_definite else 1.0
    return SMO(solver, relaxation).run(int(passes * count), between_pauses, close_enough)


def _smo_non_convex(solver: Solver) -> Work[bool]:
    """Every step raises the dual, so this ends on a local optimum, which depends on the start."""
    count = len(solver.solution.problem)
    for _ in range(MOST_PASSES):
        if (yield from _smo(solver, 1 + 50 / count)):
            return True
        free = solver.solution.free.nonzero()[0]
        if 2 < len(free) <= min(MOST_NON_CONVEX, CACHED_VALUES // count):
            yield from non_convex_steps(solver, free)  # where SMO would zigzag
    return False


def _coarse_to_fine(solver: Solver, problem: Problem, old: Solution | None) -> Work[bool]:
    """One round on each of ever larger samples of the points, beginning at the size of `old`."""
    reached = np.count_nonzero(old.problem.targets) if old else 0
    for rows in [rows for rows in _samples(problem) if len(rows) >= 0.9 * reached]:
        sample = problem.subset(rows)
        if old is None:
            solver.start_cold(sample)
            search = _cold_line_search(solver)
        elif problem.is_hard_margin or _has_few_bounded(old, problem):
            return (yield from _worst_first(solver, problem, old))
        else:
            yield from solver.start_warm(sample, old)
            is_resumed = old.smoothing and len(sample) <= GROWTH / 2 * len(old.problem)
            search = LineSearch(solver) if is_resumed else _next_line_search(solver, old)
        if len(sample) < len(problem):
            yield from search.round()
            old = solver.solution
    return (yield from search.solve())


def _worst_first(solver: Solver, problem: Problem, old: Solution) -> Work[bool]:
    """Where every point that violates the margin would be active, admit them a few at a time.

    If a hard margin cannot separate those admitted, then nor can it all the points.
    """
    kernel, count = problem.kernel, len(problem)
    admitted = np.zeros(count, bool)
    while True:
        yield from solver.start_warm(problem, old)
        now = solver.solution
        slack = problem.targets * now.residuals[:count]
        admitted |= now.signed[:count] != 0
        violators = (~admitted & (slack > 1e-6)).nonzero()[0]
        if not len(violators):
            return (yield from LineSearch(solver).with_width(1e-6).solve())
        violators = violators[np.argsort(-slack[violators])]
        if kernel.width and not kernel.is_rough:
            cells = as_complex(np.floor(problem.points[violators] / (CELL_WIDTH * kernel.width)))
            violators = violators[np.sort(np.unique(cells, return_index=True)[1])]
        admitted[violators[: ADMITTED_AT_ONCE + admitted.sum() // 4]] = True
        yield from solver.start_warm(problem.subset(admitted.nonzero()[0]), now)
        if not (yield from LineSearch(solver).with_width(ADMISSION_WIDTH).solve()):
            return False
        old = solver.solution


def _cold_line_search(solver: Solver) -> LineSearch:
    likely_alpha = min(solver.solution.problem.largest_bound, 1e3 / solver.matrix.size)
    return LineSearch(solver).with_smoothing(COLD_WIDTH / likely_alpha)


def _next_line_search(solver: Solver, old: Solution) -> LineSearch:
    """With an ε at which the active set, and so the cost of a step, is no larger than in `old`."""
    slack = solver.solution.problem.targets * solver.solution.residuals
    slack, size = np.sort(slack[slack > 0]), int(0.45 * np.count_nonzero(old.free)) + 15
    search = LineSearch(solver).with_width(slack[size] if len(slack) > size else 1.0)
    search.anchor = np.zeros(len(search.anchor))  # the new points have no α to keep
    return search.with_smoothing(min(solver.solution.smoothing, old.smoothing or np.inf))


def _samples(problem: Problem) -> list[Ints]:
    """Nested sets of rows, smallest first, each with its share of both classes."""
    samples = [np.arange(len(problem))]
    while len(rows := samples[0]) > SMALL / 2:
        classes = (rows[problem.targets[rows] == target] for target in (1, -1))
        samples.insert(0, np.sort(np.concatenate([members[::GROWTH] for members in classes])))
    return samples


def _suits_smo(problem: Problem) -> bool:
    if problem.is_hard_margin:
        return _is_narrow(problem, cells=min(len(problem), 2000) // 4)
    return problem.multinomials is None and (len(problem) <= HUGE or _is_narrow(problem))


def _is_narrow(problem: Problem, cells: int = MANY_CELLS) -> bool:
    kernel, some = problem.kernel, problem.points[:: len(problem) // 2000 + 1]
    if kernel.is_rough or kernel.width is None:
        return kernel.is_rough
    return len(np.unique(as_complex(np.floor(some / (2**0.5 * kernel.width))))) > cells


def _is_crowded(solver: Solver, width: float = LOOSE_TOLERANCE) -> bool:
    now, count = solver.solution, len(solver.solution.problem)
    if count <= LARGE:
        return False
    if np.count_nonzero(np.abs(now.residuals) < width * solver.influence) > CROWD_SHARE * count:
        return True
    return int(now.free.sum()) > CROWD_FREE and _is_narrow(now.problem)


def _has_few_bounded(old: Solution, problem: Problem) -> bool:
    return problem.multinomials is None and old.bounded.mean() * len(problem) < FEW_BOUNDED


def _is_small_shift(old: Problem, new: Problem) -> bool:
    """As when the points are standardised again after an edit."""
    shared = min(len(old), len(new))
    shift = np.abs(old.points[:shared] - new.points[:shared]).mean()
    is_as_many = abs(len(new) - len(old)) < 0.1 * shared
    return is_as_many and bool(shift < SMALL_SHIFT * new.points[:, 0].std())


def _has_one_place_in_both_classes(problem: Problem) -> bool:
    places = as_complex(problem.points)
    return len(np.intersect1d(places[problem.targets > 0], places[problem.targets < 0])) > 0
