"""The one rule that turns outputs into a class: for regions, the probe, errors and exports."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from playground.learning.arrays import Floats, Ints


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
        totals = np.zeros((self.class_count, *outputs.shape[1:]))
        for output, (first, second) in zip(outputs, self.pairs, strict=True):
            totals[first] += output
            totals[second] -= output
        return self.votes(outputs) + totals / (3 * (np.abs(totals) + 1))

    def votes(self, outputs: Floats) -> Ints:
        """(K, …): how many pairwise contests each class wins."""
        votes = np.zeros((self.class_count, *outputs.shape[1:]), np.int8)
        for wins, (first, second) in zip(outputs > 0, self.pairs, strict=True):
            votes[first] += wins
            votes[second] += ~wins
        return votes.astype(np.intp)

    def winners(self, outputs: Floats) -> Ints:
        if self.class_count == 2:
            return (outputs[0] <= self.threshold).astype(np.intp)
        return _top_two(self.scores(outputs), self.tie)[0]

    def winners_and_leads(self, outputs: Floats) -> tuple[Ints, Floats]:
        """The lead is how clearly the winner wins. It falls to 0 at the boundary."""
        if self.class_count == 2:
            return self.winners(outputs), np.abs(outputs[0] - self.threshold)
        winners, leads = _top_two(self.scores(outputs), self.tie)
        if self.pairwise:
            # Votes jump at a boundary, but the winner's closest contest passes smoothly through 0.
            closest = np.full((self.class_count, *leads.shape), np.inf)
            for size, pair in zip(np.abs(outputs), self.pairs, strict=True):
                for code in pair:
                    np.minimum(closest[code], size, out=closest[code])
            contest = np.take_along_axis(closest, winners[None], axis=0)[0]
            leads = np.where(leads < 1 / 3, np.minimum(contest, 3 * leads), contest)
        return winners, leads


def _top_two(scores: Floats, tie: float) -> tuple[Ints, Floats]:
    """The best row and its lead over the next. The earlier row wins a tie, even one blurred by
    rounding, so that two classes with the same discriminant do not fight over every pixel.
    """
    best, second = scores[0].copy(), np.full(scores.shape[1:], -np.inf)
    for row in scores[1:]:
        np.maximum(second, np.minimum(best, row), out=second)
        np.maximum(best, row, out=best)
    good_enough = best - 1e-13 * np.abs(best) - tie
    winners = np.zeros(best.shape, np.intp)
    for code in range(len(scores) - 1, -1, -1):
        np.copyto(winners, code, where=scores[code] >= good_enough)
    return winners, best - second
