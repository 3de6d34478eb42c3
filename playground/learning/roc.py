"""What a two-class rule gets right and wrong at every threshold on y (Bishop 1.5).

C₁ is the positive class, and is chosen where y > threshold. A hit is a C₁ point that is chosen,
and a false alarm is a C₂ point that is.
"""

import math
from dataclasses import dataclass

import numpy as np

from playground.learning.arrays import Flags, Floats, Ints
from playground.learning.decision import with_tie


@dataclass(frozen=True, eq=False)
class ROC:
    """Cut number i chooses C₁ for the i highest `scores`: none at first, and in the end all."""

    scores: Floats
    """(S,): the distinct values of y, falling."""
    hits: Ints
    """(S + 1,), by cut."""
    false_alarms: Ints
    tie: float = 0.0
    """Values of y this close are one score, as the solver is no more precise."""

    @classmethod
    def of(cls, y: Floats, is_positive: Flags, tie: float = 0.0) -> "ROC":
        negated, places = np.unique(-y, return_inverse=True)
        is_distinct = np.diff(negated, prepend=-np.inf) > tie
        negated, places = negated[is_distinct], (is_distinct.cumsum() - 1)[places]
        hits, false_alarms = (
            np.bincount(places[members] + 1, minlength=len(negated) + 1).cumsum()
            for members in (is_positive, ~is_positive)
        )
        return cls(-negated, hits, false_alarms, tie)

    @property
    def misses(self) -> Ints:
        return self.hits[-1] - self.hits

    @property
    def recall(self) -> Floats:
        """The true positive rate."""
        return self.hits / self.hits[-1]

    @property
    def false_positive_rate(self) -> Floats:
        return self.false_alarms / self.false_alarms[-1]

    @property
    def precision(self) -> Floats:
        """1 where nothing is chosen, as is the custom."""
        chosen = self.hits + self.false_alarms
        return np.append(1.0, self.hits[1:] / chosen[1:])

    @property
    def area(self) -> float:
        """Under the ROC curve: the chance that a C₁ point scores above a C₂ point."""
        return float(np.trapezoid(self.recall, self.false_positive_rate))

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.recall) @ self.precision[1:])

    @property
    def clear_cuts(self) -> Ints:
        """Without those between scores that differ only by rounding, as on an SVM's margin."""
        is_clear = -np.diff(self.scores) > 1e-6 * np.abs(self.scores[1:])
        return np.flatnonzero(np.concatenate([[True], is_clear, [True]]))

    def cut_at(self, threshold: float) -> int:
        return int(np.count_nonzero(self.scores > with_tie(threshold, self.tie)))

    def threshold_of(self, cut: int) -> float:
        """0 if that makes this cut. Otherwise a round number midway between its two scores."""
        if cut == self.cut_at(0):
            return 0.0
        beyond = 0.1 * (np.ptp(self.scores) or np.abs(self.scores[0]) or 1.0)
        above = self.scores[cut - 1] if cut > 0 else self.scores[0] + beyond
        below = self.scores[cut] if cut < len(self.scores) else self.scores[-1] - beyond
        decimals = 1 - math.floor(math.log10(max(above - below, 1e-300)))
        middle = round(float(above + below) / 2, decimals)
        return middle if below <= middle < above else float(below)

    def costs(self, of_miss: float, of_false_alarm: float) -> Floats:
        """The total, by cut."""
        return of_miss * self.misses + of_false_alarm * self.false_alarms

    def cheapest_cut(self, of_miss: float, of_false_alarm: float) -> int:
        """Of equals, the nearest to y = 0."""
        costs = self.costs(of_miss, of_false_alarm)
        cheapest = np.flatnonzero(costs <= costs.min() * (1 + 1e-12))
        return int(cheapest[np.abs(cheapest - self.cut_at(0)).argmin()])
