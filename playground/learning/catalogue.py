"""Every method on offer, in the order of the method list. Register a new one here."""

from playground.learning.adaboost import AdaBoost
from playground.learning.external import External
from playground.learning.fisher import Fisher
from playground.learning.gaussian import GaussianDiscriminant
from playground.learning.glm import LogisticRegression, SigmoidGLM, TanhGLM
from playground.learning.hand_drawn import HandDrawn
from playground.learning.hand_set_scores import HandSetScores
from playground.learning.least_squares import LeastSquares
from playground.learning.method import Method
from playground.learning.neighbours import NearestNeighbours
from playground.learning.network import NeuralNetwork
from playground.learning.perceptron import Perceptron
from playground.learning.polynomial_basis import PolynomialBasis
from playground.learning.svm.method import SVM

GROUPS: dict[str, list[type[Method]]] = {
    "Core methods": [LeastSquares, TanhGLM, PolynomialBasis, SVM],
    "More linear discriminants": [Perceptron, Fisher, SigmoidGLM, HandDrawn, HandSetScores],
    "Probabilistic models": [LogisticRegression, GaussianDiscriminant],
    "Beyond a fixed basis": [NearestNeighbours, AdaBoost, NeuralNetwork],
}

METHODS = {kind.name: kind for kinds in GROUPS.values() for kind in kinds}

DEFAULT_METHOD: Method = SVM()
WELCOME_METHOD: Method = SVM(C=3.0, gamma=0.3)
"""On the first screen."""
LIFTING_METHOD: Method = LeastSquares()
"""Stands in when the points are lifted by a term, and the chosen method has no terms."""
COMPARISONS: dict[str, tuple[Method, ...]] = {
    "Least squares, tanh and SVM": (LeastSquares(), TanhGLM(), SVM(kernel="linear")),
    "Linear, polynomial, RBF and sigmoid kernels": (
        SVM(kernel="linear"),
        SVM(kernel="poly"),
        SVM(kernel="rbf"),
        SVM(kernel="sigmoid", gamma=0.1, coef0=-1.0),
    ),
}
"""The ready-made comparisons."""


def as_method(classifier: object) -> Method:
    """A method as it is, or a classifier with scikit-learn's interface made into one."""
    return classifier if isinstance(classifier, Method) else External(classifier)
