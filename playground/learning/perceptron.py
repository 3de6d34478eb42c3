"""The perceptron (Bishop 4.1.7).

From w = 0, visit the points in order, again and again. Wherever tₙwᵀφₙ ≤ 0,

    w ← w + η tₙφₙ

With K classes, ηφₙ is added to the true class's w and taken from the winner's. On separable
points there are at most (R/m)² updates, where R is the longest φ and m the widest margin.
On any others they never end, so training stops and keeps the best w that it saw.
"""

import math
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.basis import FeatureMap
from playground.learning.basis_method import BasisFit, BasisMethod
from playground.learning.design import Design, OutOfScaleError
from playground.learning.fit import Fit, Remark, Status
from playground.learning.method import STANDARDISE, LazyFit
from playground.learning.mistakes import Mistakes
from playground.learning.parameters import Number, parameter, step_limit
from playground.learning.sample import Sample
from playground.learning.separation import widest_margin
from playground.learning.work import Work, while_working

MOST_UPDATES, MOST_IF_INSEPARABLE = 50_000, 1000
MOST_WEIGHTS, MOST_WEIGHTS_IN_A_DRAFT = 250, 20
"""With more, the search for the widest margin would take too long."""

RATE = Number(
    "Rate η",
    "Each update adds η t φ(x), so η only scales w.",
    0.01,
    10,
    log=True,
    gets_squared=True,
    is_tunable=False,
)


class Update(NamedTuple):
    number: int
    row: int
    """Of the point that was wrong."""
    signs: Floats
    """(J,): +1 for the w that gains ηφₙ, and −1 for the one that loses it."""
    w: Floats
    """(J, M): the weights afterwards."""
    is_last: bool
    """They get every point right."""


@dataclass(frozen=True)
class Perceptron(BasisMethod):
    name = "perceptron"
    title = "Perceptron"
    summary = "Corrects one mistake at a time. Step through the updates to watch it."
    step_name = "update"
    listed_first = ("rate", "stop_after")
    iterates = True

    rate: float = parameter(1.0, RATE)
    _: KW_ONLY
    stop_after: float = step_limit("update", high=50, most=MOST_UPDATES)

    def depends_on_start(self, sample: Sample) -> bool:
        return True  # it always starts from w = 0, but a draft stops sooner

    def updates(self, phi: Floats, codes: Ints, outputs: int) -> Iterator[Update]:
        """The start, and then each update."""
        mistakes = Mistakes(phi, codes)
        w, n, signs = np.zeros((outputs, len(phi))), -1, np.zeros(outputs)
        for number in count():
            mistake = mistakes.next_after(n, w)
            yield Update(number, n, signs, w, is_last=mistake is None)
            if mistake is None:
                return
            n, signs = mistake
            w = w + signs[:, None] * (self.rate * phi[:, n])

    def solve(self, sample: Sample, start: Fit | None) -> Iterator[LazyFit]:
        basis, outputs, is_draft = self.feature_map(sample), len(sample.membership), bool(start)
        search = _margin(sample, basis, MOST_WEIGHTS_IN_A_DRAFT if is_draft else MOST_WEIGHTS)
        try:
            margin = yield from while_working(search, lambda: Fit(self, sample, Status.RUNNING))
        except OutOfScaleError:
            yield lambda: Fit(self, sample, Status.OUT_OF_SCALE)
            return
        phi = basis(sample.inputs)
        longest = float(np.linalg.norm(phi, axis=0).max()) * (2**0.5 if outputs > 1 else 1)

        def fit(status: Status, made: int, shown: Update) -> Fit:
            return PerceptronFit(
                self,
                sample,
                status,
                basis.discriminant(shown.w, sample.scaling),
                made,
                own_basis=basis,
                own_weights=shown.w,
                update=shown,
                longest=longest,
                widest_margin=margin,
            )

        limit, ending = self._limit(sample, margin == 0, is_draft)
        seen: list[Update] = []
        for update in self.updates(phi, sample.codes, outputs):
            made = update.number
            if update.is_last or made == self.stop_after:
                status = Status.CONVERGED if update.is_last else Status.PAUSED
                yield partial(fit, status, made, update)
                return
            so_far = partial(fit, Status.RUNNING, made, update)
            seen.append(update)
            if made == limit or len(seen) > MOST_IF_INSEPARABLE:  # only the best need be kept
                counting = Mistakes(phi, sample.codes).fewest([it.w for it in seen])
                seen = [seen[(yield from while_working(counting, so_far))]]
            if made == limit:
                yield partial(fit, ending, made, seen[0])
                return
            yield so_far

    def _limit(self, sample: Sample, is_inseparable: bool, is_draft: bool) -> tuple[int, Status]:
        """When to give up, and what to say then."""
        in_a_frame = 500 if sample.membership.size <= 200 else 60
        if is_inseparable and self.stop_after == math.inf:
            return in_a_frame if is_draft else MOST_IF_INSEPARABLE, Status.NOT_SEPARABLE
        if is_draft:
            return in_a_frame, Status.RUNNING
        return MOST_UPDATES, Status.ITERATION_LIMIT

    @property
    def caption(self) -> str:
        return ", ".join(filter(None, [self.title, self.basis_caption]))

    def remedies(self, fit: Fit) -> list[str]:
        return [STANDARDISE] if fit.status == Status.ITERATION_LIMIT else super().remedies(fit)


def _margin(sample: Sample, basis: FeatureMap, most_weights: int) -> Work[float | None]:
    """m, which is 0 if the points cannot be separated, and None if it is not known."""
    # Whether they can does not depend on the units, so that is asked in safe ones.
    safe, outputs = Design.well_conditioned(sample, basis, 0.0).features, len(sample.membership)
    if outputs * (1 + len(basis.terms)) > most_weights:
        return None
    if (yield from widest_margin(safe, sample.codes, outputs)) == 0:
        return 0.0
    return (yield from widest_margin(basis(sample.inputs), sample.codes, outputs)) or None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PerceptronFit(BasisFit):
    """`iteration` counts the updates that were made."""

    update: Update
    """The one that gave these weights. Where training gave up, it is the best and not the last."""
    longest: float
    """R. With K classes an update changes two w, which makes it √2 times the longest φ."""
    widest_margin: float | None
    """m. It is 0 if the points cannot be separated, and None if it could not be found."""

    @property
    def gave_up(self) -> bool:
        return self.status in (Status.NOT_SEPARABLE, Status.ITERATION_LIMIT)

    @property
    def added(self) -> Floats:
        """(J, M): what `update` added to the weights."""
        phi = self.own_basis(self.sample.inputs[[self.update.row]])[:, 0]
        return self.method.rate * self.update.signs[:, None] * phi

    @property
    def bound(self) -> float | None:
        """(R/m)²."""
        if self.widest_margin is None:
            return None
        return (self.longest / self.widest_margin) ** 2 if self.widest_margin else math.inf

    @property
    def trouble(self) -> str:
        if self.status == Status.PAUSED and not self.iteration:
            return "No boundary yet: training starts from w = 0."
        best = f"The best of {self.iteration:,} updates is kept."
        if self.status == Status.NOT_SEPARABLE:
            return f"Not separable, so it never settles. {best}"
        if self.status == Status.ITERATION_LIMIT:
            known = "Separable, but not settled yet." if self.widest_margin else "Not settled yet."
            return f"{known} {best}"
        return ""

    @property
    def remark(self) -> Remark | None:
        if self.status != Status.PAUSED:
            return None
        return Remark(f"Paused after update {self.iteration:,}.")
