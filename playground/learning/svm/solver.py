"""The stages that take one two-class problem from its start to its solution."""

import numpy as np

from playground.learning.fit import Status
from playground.learning.svm import starts
from playground.learning.svm.newton import Newton
from playground.learning.svm.pairs import pair_steps
from playground.learning.svm.precision import Precision
from playground.learning.svm.spaces import Space
from playground.learning.svm.starts import cold_start, matching_rows, warm_start
from playground.learning.svm.state import State, Work

SMALL = 300
GROWTH = 4
UP = 0.5


class Solver:
    """`state` can be looked at during any pause."""

    def __init__(self, cold: State, old: State | None, pair_limit: int) -> None:
        self.cold, self.old, self.pair_limit = cold, old, pair_limit
        if old is not None and (old.kernel != cold.kernel or not cold.kernel.is_definite):
            self.old = None
        self.state = self.old or cold

    def solve(self) -> Work[None]:
        cold, old = self.cold, self.old
        if not cold.kernel.is_definite:
            precision = Precision(Space.of(cold))
            if (yield from pair_steps(precision, 100_000)):
                precision.settle()
            else:
                cold.status = Status.ITERATION_LIMIT
            return
        if old is not None:
            space = yield from warm_start(cold, old, matching_rows(old.points, cold.points))
            self.state = state = space.state
            if state.signed.any():
                state.softness = starts.WARM / np.abs(state.signed).max()
            yield from Newton(Precision(space)).solve()
        elif len(cold.points) <= SMALL:
            precision = Precision(Space.of(cold))
            yield from pair_steps(precision, self.pair_limit)
            yield from Newton(precision).solve()
        else:
            yield from self._coarse_to_fine(cold)

    def _coarse_to_fine(self, cold: State, rough: bool = False) -> Work[None]:
        count = len(cold.points)
        if count <= SMALL / 2:
            space = Space.of(cold)
        else:
            rows = np.sort(
                np.concatenate([np.flatnonzero(cold.targets == t)[::GROWTH] for t in (1, -1)])
            )
            part = cold_start(cold.kernel, cold.C * GROWTH, cold.points[rows], cold.targets[rows])
            yield from self._coarse_to_fine(part, rough=True)
            where = np.full(count, -1)
            where[rows] = np.arange(len(rows))
            space = yield from warm_start(cold, part := self.state, where)
            space.state.signed = cold.signed
            space.state.softness = part.softness * GROWTH * UP
        self.state = space.state
        yield from Newton(Precision(space)).solve(rough)
