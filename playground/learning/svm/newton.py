"""Newton steps, which move many α at once and end on the exact solution.

The hinge loss has a corner, which Newton's method cannot use. So each *round* softens it: it solves
the dual with an added cost ½ε‖a − anchor‖², where the anchor is the last round's a (the proximal
method of multipliers). Then each point simply asks for

    a = anchor + (t − y) / ε, clipped to its bounds,

and the primal is smooth. The points that need no clipping form the *band* about the margin. If the
band stays the same, one linear system gives the answer; if not, a line search finds how far to go.
As ε shrinks and the anchor stops moving, the added cost vanishes and the band is the free vectors.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.learning.arrays import Flags, Floats, Ints
from playground.learning.svm.line_search import best_share
from playground.learning.svm.precision import Precision
from playground.learning.svm.space import Proposal
from playground.learning.svm.state import NO_ROWS
from playground.learning.work import Work

STEP_LIMIT = 5000
SHRINK = 4.0
"""ε is divided by this after each round."""


@dataclass
class Trial:
    """A full Newton step, not yet taken."""

    goal: Proposal
    asked: Floats
    signed: Floats
    crossing: Ints
    """The points that would enter or leave the band on the way."""


class Newton:
    def __init__(self, precision: Precision) -> None:
        self.precision, self.space, self.state = precision, precision.space, precision.state
        self.lower, self.upper = precision.lower, precision.upper
        self.anchor, self.steps = self.state.signed, 0
        self.first_crossing = 0
        """How many points the latest `swap` found crossing at first: how far there is to go."""

    def with_width(self, width: float) -> Self:
        """Choose ε so that the band reaches about this far from the margin, in y."""
        state = self.state
        largest = np.abs(state.signed).max() or min(state.C, 1 / self.precision.kernel_size)
        state.softness = max(width, 100 * self.space.noise()) / largest
        return self

    def widened(self) -> Self:
        """Choose an ε that suits a start far from the answer."""
        self.state.softness = 0.25 / min(self.state.C, 1e3 / self.precision.kernel_size)
        return self

    def solve(self, guess: bool = False) -> Work[bool]:
        """Rounds until the problem is solved or the steps run out. `guess` opens with `swap`."""
        return (yield from self._round(guess)) and (yield from self.conclude())

    def conclude(self) -> Work[bool]:
        """After a finished round, more of them with ever smaller ε."""
        calm = False
        while not (yield from self.precision.is_solved()):
            if self.steps >= STEP_LIMIT:
                return False
            width = self.state.softness * np.abs(self.state.signed).max()
            if calm and (yield from self.with_width(0).swap()):
                continue  # the band had all but stopped changing, so ε could go straight to 0
            if not (yield from self.with_width(width / SHRINK)._round(guess=True)):
                return False
            calm = self.first_crossing <= 3 + len(self.state.working) / 50
        return True

    def _round(self, guess: bool) -> Work[bool]:
        # A smaller ε would empty the band, unless a first step brings its points nearer the margin.
        return (guess and (yield from self.swap(keep_first=True))) or (yield from self.descend())

    def swap(self, keep_first: bool = False, patience: float = 0.3) -> Work[bool]:
        """Try a round by guessing: the band is the free vectors, and whoever crosses swaps over.

        Near the answer this is the quickest way. It is given up if the crossings do not dwindle,
        or outnumber the band by more than `patience`.
        """
        signed = self.anchor = self.state.signed
        in_band = (signed > self.lower) & (signed < self.upper)
        fewest, setbacks = np.inf, 0
        while setbacks < 2 + 2 * int(patience) and (
            trial := (yield from self._try(signed, in_band))
        ):
            count, is_first = len(trial.crossing), fewest == np.inf
            if is_first:
                self.first_crossing = count
            if count == 0 or (keep_first and is_first):
                self._take(trial)
            yield
            if count == 0:
                return True
            if count > 4 + patience * len(self.state.working):
                break
            setbacks += count >= fewest
            fewest, signed = min(fewest, count), trial.signed
            in_band[trial.crossing] ^= True
        return False

    def descend(self, limit: int = STEP_LIMIT) -> Work[bool]:
        """A round by line searches, each of which lowers the softened primal. It cannot fail."""
        state, lower, upper = self.state, self.lower, self.upper
        asked = self.anchor + (state.targets - state.sums - state.bias) / state.softness
        on_edge = NO_ROWS
        for _ in range(min(limit, STEP_LIMIT - self.steps)):
            in_band = (asked > lower) & (asked < upper)
            in_band[on_edge] = True
            trial = yield from self._try(self._clipped(asked), in_band)
            if trial is None:
                asked, on_edge = self._balanced(asked), NO_ROWS
                continue
            goal, rows = trial.goal, trial.crossing
            if not len(rows):
                self._take(trial)
                yield
                return True
            turn, rise = goal.weights - state.weights, goal.sums - state.sums
            move = trial.asked - asked
            curvature = max(state.kernel.norm_squared(turn, rise), 0) / state.softness
            curvature += np.square(move[state.working]).sum()
            edges = np.array([lower[rows], upper[rows]]) - asked[rows]
            share = best_share(edges, move[rows], -curvature, curvature)
            state.weights, state.sums = state.weights + share * turn, state.sums + share * rise
            state.bias += share * (goal.bias - state.bias)
            asked = asked + share * move
            state.signed = self._clipped(asked)
            # A step too short for floating point must still admit the point that stopped it.
            on_edge = rows[(state.signed[rows] == asked[rows]) & ~in_band[rows]]
            yield
        return False

    def _try(self, signed: Floats, in_band: Flags) -> Work[Trial | None]:
        """None if there is no band, and so nothing to make Σa = 0 with."""
        state, softness, band = self.state, self.state.softness, in_band.nonzero()[0]
        self.steps += 1
        slop = self.precision.slop(signed)
        if not len(band) and abs(signed.sum()) > slop:
            return None
        residuals = state.targets[band] - state.sums[band] - state.bias
        residuals -= softness * (signed[band] - self.anchor[band])
        goal = yield from self.space.propose(signed, band, residuals, softness)
        asked = self.anchor + (state.targets - goal.sums - goal.bias) / softness
        signed = signed.copy()
        asked[band] = signed[band] = goal.band_signed
        miss = np.abs(self._clipped(asked) - signed)
        rows = (miss > slop).nonzero()[0]
        # A point that misses the margin only by rounding has not really left its bound.
        rows = rows[in_band[rows] | (miss[rows] * softness > 2 * self.space.noise())]
        state.working = band
        return Trial(goal, asked, self._clipped(signed), rows)

    def _take(self, trial: Trial) -> None:
        state, goal = self.state, trial.goal
        state.weights, state.sums, state.bias = goal.weights, goal.sums, goal.bias
        state.signed = trial.signed

    def _balanced(self, asked: Floats) -> Floats:
        """With an empty band the primal is linear in w₀. Slide w₀ until Σa = 0."""
        excess = self._clipped(asked).sum()
        shift = -np.sign(excess) * 2 * np.abs(asked).max()
        edges = np.array([self.lower, self.upper]) - asked
        shift *= best_share(edges, np.full(len(asked), shift), excess * shift, 0.0)
        self.state.bias -= shift * self.state.softness
        return asked + shift

    def _clipped(self, asked: Floats) -> Floats:
        return np.minimum(np.maximum(asked, self.lower), self.upper)
