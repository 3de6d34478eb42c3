"""What a weight-space method pays for each point, as a function of its activation a = wᵀφ + w₀.

Activations and targets have shape (J, N).
"""

from abc import ABC, abstractmethod
from itertools import combinations

import numpy as np

from playground.learning.arrays import Flags, Floats


def sigmoid(a: Floats) -> Floats:
    return (1 + np.tanh(a / 2)) / 2


class Loss(ABC):
    couples_outputs = False
    """If not, each output can be fitted by itself."""

    def targets(self, membership: Flags) -> Floats:
        return membership.astype(float)

    @abstractmethod
    def activate(self, a: Floats) -> Floats:
        """y = g(a)."""

    def values(self, a: Floats, t: Floats) -> Floats:
        """(N,): the loss of each point."""
        return 0.5 * np.square(self.activate(a) - t).sum(axis=0)

    @abstractmethod
    def derivatives(self, a: Floats, t: Floats) -> tuple[Floats, Floats]:
        """The first and second derivative of the loss in each activation."""

    def hessian(self, features: Floats, a: Floats, curvatures: Floats) -> Floats:
        """Second derivatives in the weights, output by output."""
        outputs, size = len(a), len(features)
        blocks = np.zeros((outputs, size, outputs, size))
        for j in range(outputs):
            blocks[j, :, j] = (features * curvatures[j]) @ features.T
        if self.couples_outputs:  # the softmax: raising one probability lowers the others
            p = self.activate(a)
            for j, k in combinations(range(outputs), 2):
                blocks[j, :, k] = blocks[k, :, j] = (features * (-p[j] * p[k])) @ features.T
        return blocks.reshape(outputs * size, -1)


class Squared(Loss):
    """½ (a − t)², with ±1 targets for two classes and 1-of-K for more."""

    def targets(self, membership: Flags) -> Floats:
        return np.where(membership, 1.0, -1.0 if len(membership) == 1 else 0.0)

    def activate(self, a: Floats) -> Floats:
        return a

    def derivatives(self, a: Floats, t: Floats) -> tuple[Floats, Floats]:
        return a - t, np.ones_like(a)


class TanhSquared(Loss):
    """½ (tanh a − t)², with ±1 targets."""

    def targets(self, membership: Flags) -> Floats:
        return np.where(membership, 1.0, -1.0)

    def activate(self, a: Floats) -> Floats:
        return np.tanh(a)

    def derivatives(self, a: Floats, t: Floats) -> tuple[Floats, Floats]:
        y = np.tanh(a)
        slope = 1 - y * y
        return (y - t) * slope, slope * (slope - 2 * y * (y - t))


class SigmoidSquared(Loss):
    """½ (σ(a) − t)², with 0/1 targets."""

    def activate(self, a: Floats) -> Floats:
        return sigmoid(a)

    def derivatives(self, a: Floats, t: Floats) -> tuple[Floats, Floats]:
        y = sigmoid(a)
        slope = y * (1 - y)
        return (y - t) * slope, slope * (slope + (1 - 2 * y) * (y - t))


class CrossEntropy(Loss):
    """−ln p(the right class), where p is σ(a) for two classes and the softmax for more."""

    couples_outputs = True

    def activate(self, a: Floats) -> Floats:
        return sigmoid(a) if len(a) == 1 else np.exp(a - _log_sum_exp(a))

    def values(self, a: Floats, t: Floats) -> Floats:
        if len(a) == 1:
            return np.logaddexp(0, (1 - 2 * t[0]) * a[0])
        return _log_sum_exp(a) - (a * t).sum(axis=0)

    def derivatives(self, a: Floats, t: Floats) -> tuple[Floats, Floats]:
        p = self.activate(a)
        return p - t, p * (1 - p)


def _log_sum_exp(a: Floats) -> Floats:
    top = a.max(axis=0)
    return top + np.log(np.exp(a - top).sum(axis=0))
