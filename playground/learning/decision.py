"""The one rule that turns outputs into a class: for regions, the probe, errors and exports."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.learning.arrays import Floats, Ints


class Ranking(NamedTuple):
    """Among more than two classes, how things stand at each place."""

    winners: Ints
    leads: Floats
    """How clearly the winner wins. It falls to 0 at the boundary."""
    rivals: Ints
    """In a vote, the class that comes second. Otherwise the winner again."""
    heights: Floats
    """The y that speaks for the winner: its own, or that of its contest with the rival."""


@dataclass(frozen=True)
class Rule:
    """The largest score wins. Outputs have shape (J, …), and the results keep the (…)."""

    class_count: int
    pairwise: bool = False
    """One output for each of `pairs`, positive for the pair's first class."""
    tie: float = 0.0
    """Scores this close are equal, as the solver that found them is no more precise."""
    threshold: float = 0.0
    """Two classes: C₁ wins where y is above this."""

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(self.class_count), 2))

    def scores(self, outputs: Floats) -> Floats:
        """(K, …). Pairwise outputs vote, and their sum, squeezed into ±⅓, breaks ties."""
        if self.class_count == 2:
            return np.concatenate([outputs, -outputs])
        if not self.pairwise:
            return outputs
        totals = np.tensordot(_contests(self.class_count).sides, outputs, 1)
        totals /= 3 * np.abs(totals) + 3
        totals += self.votes(outputs)
        return totals

    def votes(self, outputs: Floats) -> NDArray[np.int16]:
        """(K, …): how many pairwise contests each class wins."""
        votes = np.zeros((self.class_count, *outputs.shape[1:]), np.int16)
        wins = (outputs > 0).view(np.int8)
        for code in range(self.class_count - 1):
            later_count = self.class_count - 1 - code
            against_later, wins = wins[:later_count], wins[later_count:]
            votes[code] += against_later.sum(axis=0, dtype=np.int16)
            votes[code + 1 :] += 1 - against_later
        return votes

    def winners(self, outputs: Floats) -> Ints:
        if self.class_count == 2:
            return (outputs[0] <= with_tie(self.threshold, self.tie)).astype(np.intp)
        return _best(self.scores(outputs), self.tie)[0]

    def winners_and_leads(self, outputs: Floats) -> tuple[Ints, Floats]:
        """The lead is how clearly the winner wins. It falls to 0 at the boundary."""
        if self.class_count == 2:
            return self.winners(outputs), np.abs(outputs[0] - self.threshold)
        return self.ranking(outputs)[:2]

    def ranking(self, outputs: Floats) -> Ranking:
        shape, outputs = outputs.shape[1:], outputs.reshape(len(outputs), -1)
        places = np.arange(outputs.shape[1])
        scores = self.scores(outputs) if self.pairwise else outputs.copy()
        winners, best = _best(scores, self.tie)
        scores[winners, places] = -np.inf
        if self.pairwise:
            rivals, second = _best(scores, self.tie)
            contests, leads = _contests(self.class_count), best - second
            # Votes jump at a boundary, but the winner's closest contest passes smoothly through 0.
            own = outputs.take(len(places) * contests.of_class.take(winners, axis=1) + places)
            closest = np.abs(own, out=own).min(axis=0)
            leads = np.where(leads < 1 / 3, np.minimum(closest, 3 * leads), closest)
            heights = outputs[contests.between[winners, rivals], places] * np.sign(rivals - winners)
        else:
            leads, rivals, heights = best - scores.max(axis=0), winners, best
        return Ranking._make(it.reshape(shape) for it in (winners, leads, rivals, heights))


def with_tie(threshold: float, tie: float) -> float:
    """What y must pass. A y that ties with 0 is given as exactly 0, so 0 needs no allowance."""
    return threshold + tie if threshold else 0.0


class _Contests(NamedTuple):
    """Tables of which of the J pairwise outputs belong to which of the K classes."""

    sides: Floats
    """(K, J): 1 for a pair's first class, −1 for its second, and 0 for the others."""
    of_class: Ints
    """(K − 1, K): each column lists the outputs in which that class takes part."""
    between: Ints
    """(K, K): the output of two classes."""


@cache
def _contests(class_count: int) -> _Contests:
    firsts, seconds = np.triu_indices(class_count, 1)
    sides = np.eye(class_count)[:, firsts] - np.eye(class_count)[:, seconds]
    between = np.zeros((class_count, class_count), np.intp)
    between[firsts, seconds] = between[seconds, firsts] = np.arange(len(firsts))
    sides = sides.astype(np.float32)  # so that a draft's single precision is kept
    return _Contests(sides, np.array([np.flatnonzero(row) for row in sides]).T.copy(), between)


def _best(scores: Floats, tie: float) -> tuple[Ints, Floats]:
    """The best row and its score. The earlier row wins a tie, even one blurred by rounding, so
    that two classes with the same discriminant do not fight over every pixel.
    """
    best = scores.max(axis=0)
    is_good_enough = scores >= best - 1e-13 * np.abs(best) - tie
    # The first True, several times sooner than argmax finds it along this axis.
    countdown = np.arange(len(scores), 0, -1, dtype=np.int16).reshape(-1, *[1] * best.ndim)
    from_the_end = (is_good_enough * countdown).max(axis=0).astype(np.intp)
    return np.where(from_the_end, len(scores) - from_the_end, 0), best
