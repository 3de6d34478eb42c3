"""Newton steps, which move many multipliers at once and end on the exact solution.

If the free vectors were known, one linear system would give the answer: t − y = 0 on them, and
Σa = 0. A step solves that system for a guess at them, the *active set*. So that a poor guess cannot
throw a far, it adds the cost ½ε‖a − anchor‖², where the *anchor* is an earlier a.

`active_set_steps` just guess again after each step. They are quick, but may not settle.
`LineSearch` is slower, and always gets there.
"""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from playground.learning.arrays import Flags, Floats, Ints
from playground.learning.svm.matrices import MOST_ROUNDING
from playground.learning.svm.problem import NO_ROWS, Each, NotSeparableError, Solution
from playground.learning.svm.solver import Solver, alpha_rounding
from playground.learning.work import Work

STEP_LIMIT = 5000
ACTIVE_SET_LIMIT = 70
DAMPING = 0.08
SETBACK, DAMPING_GROWTH = 3, 1.5
"""Each time a step multiplies the error by more than this, the damping grows. That ends cycles."""
LEAST_PULL = 0.1
"""The share of the error that a point needs to join. Its neighbours often cure a smaller pull."""
SHRINK = 10.0
"""ε is divided by this after each round of line searches."""


def active_set_steps(
    solver: Solver, is_damped: bool, until: Callable[[int], bool] = lambda step: False
) -> Work[bool]:
    """A point leaves the active set when it overshoots a bound, and joins when its residual pulls
    it away from one. Each step is anchored where the last one ended.

    If `is_damped`, ε is in proportion to the error, as in the Levenberg-Marquardt method, and only
    the strongest pull each way joins from each cell of neighbours. Otherwise ε is all but 0. That
    needs only a step or two in a drag, but is given up if it does not settle.
    `until` is asked after each step, with its number, whether to give up.
    """
    now, matrix = solver.solution, solver.matrix
    largest, was_active = _largest_alpha(solver), now.free
    damping, fewest, setbacks = _Damping(solver), np.inf, 0
    for step in range(ACTIVE_SET_LIMIT):
        rounding = matrix.rounding(now)
        now, is_active, error = _guess_again(now, was_active, rounding, is_damped)
        if step:
            is_solved = error <= solver.tolerance(rounding) / 2
            if np.count_nonzero(is_solved):
                is_solved &= matrix.is_consistent(now)
                if is_solved.all():
                    solver.solution = now
                    return (yield from solver.is_free_of_drift()).all()
                is_active &= ~is_solved
            if not np.count_nonzero(is_active) or np.count_nonzero(rounding > MOST_ROUNDING):
                return False  # nothing is left to make Σa = 0 with, or a has run away
            if is_damped:
                solver.solution = now
            if until(step):
                return False
            yield

        crossings, was_active = (is_active != was_active).sum(axis=0), is_active
        smoothing = 100 * rounding / largest
        if is_damped:
            largest = np.maximum(largest, np.abs(now.signed).max(axis=0))
            smoothing += damping.next(now, error, crossings) / _typical_room(now, largest)
        elif step:
            fewest, setbacks = min(fewest, crossings), setbacks + (crossings >= fewest)
            if setbacks == 2 or crossings > 4 + np.count_nonzero(is_active) / 2:
                return False
        now = yield from matrix.newton_step(now.changed(smoothing=smoothing), is_active, now.signed)
    return False


def _guess_again(
    now: Solution, was_active: Flags, rounding: Each, is_damped: bool
) -> tuple[Solution, Flags, Each]:
    """`now` with a back within its bounds, the next active set, and the error in y."""
    problem, residuals = now.problem, now.residuals
    signed = problem.clipped(now.signed)
    overshoots = np.abs(now.signed - signed)
    pulls = np.maximum(residuals * (signed < problem.upper), -residuals * (signed > problem.lower))
    error = pulls.max(axis=0) + now.smoothing * overshoots.max(axis=0)
    joins = ~was_active & (pulls > np.maximum(2 * rounding, is_damped * LEAST_PULL * error))
    if is_damped:
        joins &= _extremes(residuals * joins, problem.cells)
    return now.changed(signed=signed), (was_active & (overshoots == 0)) | joins, error


class _Damping:
    """How large a residual it takes, in each step, to move a free a to its bound."""

    def __init__(self, solver: Solver) -> None:
        self.kernel_size = solver.matrix.size
        self.share: Each = DAMPING
        self.last_error: Each = None

    def next(self, now: Solution, error: Each, crossings: Each) -> Each:
        if self.last_error is None:  # an edit may have changed a, and y does not show it yet
            unseen = self.kernel_size * np.abs(now.signed - now.weights).max(axis=0)
            self.last_error = np.inf
            return self.share * (error + unseen / 10)
        self.share *= np.where(error > SETBACK * self.last_error, DAMPING_GROWTH, 1)
        self.last_error = error
        return self.share * np.where(crossings, error, error / 10)  # less once the set has settled


def _extremes(values: Floats, cells: Ints) -> Flags:
    """The highest and the lowest of each cell."""
    in_cells, each = values.T.take(cells), np.arange(len(cells))
    flags = np.zeros(values.size, bool)
    flags[cells[each, in_cells.argmax(axis=1)]] = True
    flags[cells[each, in_cells.argmin(axis=1)]] = True
    return flags.reshape(values.T.shape).T


def _largest_alpha(solver: Solver) -> Each:
    """Or a likely one, if all are still 0."""
    now = solver.solution
    largest = np.abs(now.signed).max(axis=0)
    return largest + (largest == 0) * min(now.problem.largest_bound, 1 / solver.matrix.size)


def _typical_room(now: Solution, largest: Each) -> Each:
    """About how far a free a is from its nearer bound."""
    rooms = np.minimum(now.signed - now.problem.lower, now.problem.upper - now.signed)
    return (rooms.sum(axis=0) + largest / 4) / ((rooms > 0).sum(axis=0) + 1)


class Trial(NamedTuple):
    """A full Newton step, not yet taken."""

    goal: Solution
    unclipped: Floats
    """anchor + (t − y) / ε at the goal."""
    crossing: Ints
    """The points that would enter or leave the active set on the way."""


class LineSearch:
    """The proximal method of multipliers. Within a *round* ε and the anchor are fixed, which
    smooths the corner of the hinge loss. The KKT conditions then become simply

        a = anchor + (t − y) / ε, clipped to its bounds,

    and the active set is the points that need no clipping. If a step would change that set, a line
    search finds how far to go. From round to round ε shrinks, and the anchor stops moving.
    """

    def __init__(self, solver: Solver) -> None:
        self.solver, self.matrix, self.problem = solver, solver.matrix, solver.solution.problem
        self.anchor, self.steps = solver.solution.signed, 0

    def with_smoothing(self, smoothing: float) -> Self:
        self.solver.solution = self.solver.solution.changed(smoothing=smoothing)
        return self

    def with_width(self, width: float) -> Self:
        """Choose ε so that the active set reaches about this far from the margin, in y."""
        width = max(width, 100 * self.matrix.rounding(self.solver.solution))
        return self.with_smoothing(width / _largest_alpha(self.solver))

    def solve(self) -> Work[bool]:
        """Rounds until the problem is solved or the steps run out."""
        solver, is_steady = self.solver, False
        is_going = yield from self.round()
        while is_going and self.steps < STEP_LIMIT:
            if (yield from solver.has_converged()):
                return True
            if is_steady and (yield from active_set_steps(solver, is_damped=False)):
                return True
            now = solver.solution
            self.anchor = now.signed
            self.with_width(now.smoothing * np.abs(now.signed).max() / SHRINK)
            # A smaller ε would empty the active set, unless a full step first narrows it.
            if trial := (yield from self._trial(now.signed, now.free)):
                solver.solution = trial.goal
                is_steady = len(trial.crossing) <= 3 + int(now.free.sum()) / 50
                yield
            if trial is None or len(trial.crossing):
                is_going = yield from self.round()
        return False

    def round(self) -> Work[bool]:
        """Every step lowers the smoothed primal, so that a round cannot cycle."""
        solver, problem = self.solver, self.problem
        unclipped = self.anchor + solver.solution.residuals / solver.solution.smoothing
        on_edge = NO_ROWS
        for _ in range(STEP_LIMIT - self.steps):
            is_active = problem.is_free(unclipped)
            is_active[on_edge] = True
            trial = yield from self._trial(problem.clipped(unclipped), is_active)
            if trial is None:
                unclipped, on_edge = self._shift_bias(unclipped), NO_ROWS
                continue
            now, goal, rows = solver.solution, trial.goal, trial.crossing
            if not len(rows):
                solver.solution = goal
                yield
                return True
            step = now.changed(weights=goal.weights - now.weights, sums=goal.sums - now.sums)
            move = trial.unclipped - unclipped
            curvature = max(step.norm_squared, 0) / now.smoothing
            curvature += np.square(move[goal.working]).sum()
            edges = np.array([problem.lower[rows], problem.upper[rows]]) - unclipped[rows]
            length = step_length(edges, move[rows], -curvature, curvature)
            unclipped = unclipped + length * move
            solver.solution = now = goal.changed(
                signed=problem.clipped(unclipped),
                weights=now.weights + length * step.weights,
                sums=now.sums + length * step.sums,
                bias=now.bias + length * (goal.bias - now.bias),
            )
            # A step too short for floating point must still admit the point that stopped it.
            on_edge = rows[(now.signed[rows] == unclipped[rows]) & ~is_active[rows]]
            yield
        return False

    def _trial(self, signed: Floats, is_active: Flags) -> Work[Trial | None]:
        """None if no point is active, so that there is nothing to make Σa = 0 with."""
        now, problem = self.solver.solution, self.problem
        self.steps += 1
        rounding = alpha_rounding(signed)
        if not is_active.any() and abs(signed.sum()) > rounding:
            return None
        now = now.changed(signed=signed)
        goal = yield from self.matrix.newton_step(now, is_active, self.anchor)
        unclipped = np.where(is_active, goal.signed, self.anchor + goal.residuals / now.smoothing)
        clipped = problem.clipped(goal.signed)
        rows = (np.abs(problem.clipped(unclipped) - goal.signed) > rounding).nonzero()[0]
        # A point that misses the margin only by rounding has not really left its bound.
        miss = np.abs(unclipped[rows] - goal.signed[rows]) * now.smoothing
        rows = rows[is_active[rows] | (miss > 2 * self.matrix.rounding(now))]
        return Trial(goal.changed(signed=clipped), unclipped, rows)

    def _shift_bias(self, unclipped: Floats) -> Floats:
        """With no point active the primal is linear in w₀. Slide w₀ until Σa = 0."""
        now, excess = self.solver.solution, self.problem.clipped(unclipped).sum()
        shift = -np.sign(excess) * 2 * np.abs(unclipped).max()
        edges = np.array([self.problem.lower, self.problem.upper]) - unclipped
        shift *= step_length(edges, np.full(len(unclipped), shift), excess * shift, 0.0)
        self.solver.solution = now.changed(bias=now.bias - shift * now.smoothing)
        return unclipped + shift


def step_length(edges: Floats, moves: Floats, slope: float, curvature: float) -> float:
    """The share of a step, from 0 to 1, at which the smoothed primal is least.

    Over the step each unclipped a changes by its entry in `moves`. The point is active while that
    change lies between its two `edges`, and adds move² to the curvature meanwhile. So the slope is
    piecewise linear. `slope` and `curvature` are those at the start.
    """
    times = np.minimum(edges / np.where(moves, moves, 1e-100), 1)
    enters, leaves = np.minimum(*times), np.maximum(*times)
    enters[(enters < 0) | (leaves <= 0)] = 1
    leaves[leaves <= 0] = 1
    times, squares = np.concatenate([[0.0], enters, leaves, [1.0]]), moves * moves
    order = times.argsort(kind="stable")
    changes = np.concatenate([[curvature], squares, -squares, [0.0]])[order]
    times, curvatures = times[order], np.maximum(changes.cumsum()[:-1], 0)
    slopes = slope + (curvatures * (times[1:] - times[:-1])).cumsum()
    piece = int(slopes.searchsorted(0))
    if piece == len(slopes) or not curvatures[piece]:
        return 1.0
    return float(times[piece] - (slopes[piece - 1] if piece else slope) / curvatures[piece])


def non_convex_steps(solver: Solver, free: Ints) -> Work[None]:
    """Move the `free` multipliers together until one meets a bound, and then the others again.

    These steps always raise the dual, so they are safe for any kernel.
    """
    matrix, problem = solver.matrix, solver.solution.problem
    rows = np.array([solver.cached_row(index) for index in free.tolist()])
    while len(free) > 2:
        now, centring = solver.solution, np.eye(len(free)) - 1 / len(free)  # keeps Σa = 0
        hessian, gradient = rows[:, free], centring @ now.residuals[free]
        curvatures, axes = np.linalg.eigh(centring @ hessian @ centring)
        # Newton's direction, but uphill even where the dual curves the wrong way.
        direction = axes @ (gradient @ axes / (np.abs(curvatures) + 1e-13 * matrix.size))
        direction = centring @ direction
        direction -= direction.mean()  # rounding
        if not direction.all():
            return
        ends = np.where(direction > 0, problem.upper[free], problem.lower[free])
        rooms, curvature = (ends - now.signed[free]) / direction, direction @ hessian @ direction
        length = min(rooms.min(), gradient @ direction / curvature if curvature > 0 else np.inf)
        if np.isinf(length):
            raise NotSeparableError
        blocked, signed = rooms <= length, now.signed.copy()
        signed[free] = np.where(blocked, ends, signed[free] + length * direction)
        sums = now.sums + length * direction @ rows
        solver.solution = now.changed(
            signed=signed, weights=matrix.weights_of(signed), sums=sums, working=now.free
        )
        yield
        if not blocked.any():
            return
        free, rows = free[~blocked], rows[~blocked]
