"""Discriminant Playground: see how classifiers divide the plane."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from playground import qt_binding

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from playground.learning.adaboost import AdaBoost
    from playground.learning.class_weights import WeightedMethod
    from playground.learning.discriminant import Discriminant
    from playground.learning.fisher import Fisher
    from playground.learning.fit import Fit, Status
    from playground.learning.gaussian import GaussianDiscriminant
    from playground.learning.glm import LogisticRegression, SigmoidGLM, TanhGLM
    from playground.learning.least_squares import LeastSquares
    from playground.learning.method import Method
    from playground.learning.neighbours import NearestNeighbours
    from playground.learning.network import NeuralNetwork
    from playground.learning.parameters import Choice, Number, Switch, Whole, parameter
    from playground.learning.perceptron import Perceptron
    from playground.learning.polynomial import Polynomial
    from playground.learning.sample import Sample
    from playground.learning.svm.kernels import Kernel
    from playground.learning.svm.method import SVM
    from playground.ui.window import MainWindow

__all__ = [
    "SVM",
    "AdaBoost",
    "Choice",
    "Discriminant",
    "Fisher",
    "Fit",
    "GaussianDiscriminant",
    "Kernel",
    "LeastSquares",
    "LogisticRegression",
    "Method",
    "NearestNeighbours",
    "NeuralNetwork",
    "Number",
    "Perceptron",
    "Polynomial",
    "Sample",
    "SigmoidGLM",
    "Status",
    "Switch",
    "TanhGLM",
    "WeightedMethod",
    "Whole",
    "open_window",
    "parameter",
]

_PARTS = {
    "class_weights": ("WeightedMethod",),
    "discriminant": ("Discriminant",),
    "fit": ("Fit", "Status"),
    "method": ("Method",),
    "parameters": ("Choice", "Number", "Switch", "Whole", "parameter"),
    "polynomial": ("Polynomial",),
    "sample": ("Sample",),
    "svm.kernels": ("Kernel",),
}
"""What a method of one's own is made of, by its module. The catalogue has the methods."""


qt_binding.offer_to_ipython()


def __getattr__(name: str) -> Any:
    """The methods load on first use, so that the command can set NumPy up before it loads."""
    if name not in __all__:
        raise AttributeError(f"module 'playground' has no attribute {name!r}")
    module = next((it for it, names in _PARTS.items() if name in names), "catalogue")
    return getattr(import_module(f"playground.learning.{module}"), name)


def __dir__() -> list[str]:
    return __all__


def open_window(
    points: "ArrayLike | None" = None, labels: "ArrayLike | None" = None, method: Any = None
) -> "MainWindow":
    """Show the main window and return it, without blocking.

    `method` is one of this package's methods, or any scikit-learn classifier.
    """
    qt_binding.require_pyside()
    from playground.ui.system import why_qt_cannot_start  # Qt loads only when a window is wanted

    if cause := why_qt_cannot_start():
        raise RuntimeError(cause)
    from playground.ui.application import show_points

    return show_points(points, labels, method)
