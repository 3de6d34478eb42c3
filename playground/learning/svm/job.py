"""One two-class problem on its way through the solver's stages."""

from dataclasses import replace

from playground.learning.svm.precision import Precision
from playground.learning.svm.space import Space
from playground.learning.svm.starts import space_of
from playground.learning.svm.state import State


class Job:
    def __init__(self, cold: State, shown: State | None, opening_steps: int) -> None:
        self.cold = cold
        """The problem, with α = 0. It is never changed."""
        self.state = shown or cold
        """The best answer so far. It can be looked at during any pause."""
        self.opening_steps = opening_steps
        """How many pair steps a small problem takes for the sake of the animation."""
        self.precision: Precision | None = None

    def enter(self, space: Space | None = None) -> Precision:
        """Go on from the state of `space`, or else from α = 0."""
        self.precision = Precision(space or space_of(replace(self.cold)))
        self.state = self.precision.state
        return self.precision
