"""What the solver needs of w, whether it is written by features or by points."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.design import OutOfScaleError
from playground.learning.svm.state import State
from playground.learning.work import Work

MOST_NOISE = 1e-4
"""With more rounding than this in y, the picture cannot be trusted."""


class NotSeparableError(ArithmeticError):
    """A hard margin has no solution."""


@dataclass
class Proposal:
    """Where a Newton step would end."""

    weights: Floats
    sums: Floats
    bias: float
    band_signed: Floats


class Space(ABC):
    diagonal: Floats
    """k(xₙ, xₙ)."""

    def __init__(self, state: State) -> None:
        self.state = state

    @abstractmethod
    def column(self, row: int) -> Floats:
        """k(x_row, xₙ) for every n."""

    @abstractmethod
    def weights_of(self, signed: Floats) -> Floats:
        """w = Σ aₙφ(xₙ)."""

    @abstractmethod
    def sums_of(self, weights: Floats) -> Work[Floats]:
        """w·φ(xₙ) for every n."""

    @abstractmethod
    def propose(
        self, signed: Floats, band: Ints, residuals: Floats, softness: float
    ) -> Work[Proposal]:
        """Change `signed` by Δ on the `band` alone, so that Σa = 0 and, there, t − y = εΔ.

        `residuals` are the band's t − y at the present w.
        """

    @abstractmethod
    def is_stationary(self) -> bool:
        """Whether w = Σ aₙφ(xₙ) and Σa = 0, to rounding."""

    @abstractmethod
    def noise(self) -> float:
        """The rounding error to expect in y near the margin."""

    @abstractmethod
    def tidy(self, tolerance: float) -> None:
        """Clear the rounding from a solved w."""

    def check(self) -> None:
        """Give up if the numbers have grown past all meaning."""
        if self.noise() > MOST_NOISE:
            # With a hard margin ‖w‖² = Σα, so any margin is too thin to tell from none.
            raise NotSeparableError if np.isinf(self.state.C) else OutOfScaleError

    def refresh(self) -> Work[None]:
        """Work out the state's sums afresh."""
        self.state.sums = yield from self.sums_of(self.state.weights)
        self.state.drift = 0.0
