"""Every method on offer, in the order of the method list. Register a new one here."""

from playground.learning.gaussian import GaussianDiscriminant
from playground.learning.glm import LogisticRegression, SigmoidGLM, TanhGLM
from playground.learning.hand_drawn import HandDrawn
from playground.learning.least_squares import LeastSquares
from playground.learning.method import Method
from playground.learning.polynomial_basis import PolynomialBasis
from playground.learning.svm.method import SVM

_KINDS: list[type[Method]] = [
    LeastSquares,
    TanhGLM,
    PolynomialBasis,
    SVM,
    SigmoidGLM,
    LogisticRegression,
    GaussianDiscriminant,
    HandDrawn,
]

METHODS = {kind.name: kind for kind in _KINDS}
