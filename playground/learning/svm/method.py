"""The support vector machine: minimise ½‖w‖² + C Σ ξₙ, with tₙy(xₙ) ≥ 1 − ξₙ and ξₙ ≥ 0."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from playground.learning.fit import Fit
from playground.learning.method import Method, Step
from playground.learning.parameters import Choice, Number, Whole, parameter
from playground.learning.sample import Sample
from playground.learning.svm.kernels import Kernel
from playground.learning.svm.training import Training

KERNEL_TITLES = {
    "linear": "Linear",
    "poly": "Polynomial",
    "rbf": "RBF (Gaussian)",
    "exponential": "Exponential",
    "sigmoid": "Sigmoid",
}


@dataclass(frozen=True)
class SVM(Method):
    name = "svm"
    title = "Support vector machine"
    summary = "Finds the widest margin. Only the ringed points hold it in place."

    kernel: str = parameter(
        "rbf", Choice("Kernel", "How alike two points are taken to be.", KERNEL_TITLES)
    )
    C: float = parameter(
        1.0,
        Number(
            "C",
            "The price of a point inside the margin. A small C gives a wide, forgiving margin.",
            1e-3,
            1e6,
            log=True,
            infinity="Hard margin",
        ),
    )
    gamma: float = parameter(
        1.0,
        Number(
            "γ",
            "The kernel's scale. A large γ lets the boundary bend more sharply.",
            1e-3,
            1e3,
            log=True,
            applies=lambda svm: svm.kernel != "linear",
        ),
    )
    degree: int = parameter(
        3,
        Whole(
            "Degree", "The power d in the kernel.", 1, 10, applies=lambda svm: svm.kernel == "poly"
        ),
    )
    coef0: float = parameter(
        1.0,
        Number(
            "Offset c",
            "The constant c in the kernel.",
            -5,
            5,
            applies=lambda svm: svm.kernel in ("poly", "sigmoid"),
        ),
    )
    multiclass: str = parameter(
        "one-vs-rest",
        Choice(
            "Classes",
            "Train one machine for each class, or one for each pair and let them vote.",
            {"one-vs-rest": "One against the rest", "one-vs-one": "One against one"},
            many_classes_only=True,
        ),
    )

    @property
    def caption(self) -> str:
        parts = [f"{KERNEL_TITLES[self.kernel].split()[0]} SVM"]
        if self.kernel == "poly":
            parts.append(f"d = {self.degree}")
        elif self.kernel != "linear":
            parts.append(f"γ = {self.gamma:.3g}")
        parts.append("hard margin" if math.isinf(self.C) else f"C = {self.C:.3g}")
        return ", ".join(parts)

    @property
    def kernel_function(self) -> Kernel:
        """The kernel, with only the parameters that apply to it."""
        declared = self.parameters()
        names = [name for name in ("gamma", "degree", "coef0") if declared[name].applies(self)]
        return Kernel(self.kernel, **{name: getattr(self, name) for name in names})

    def solve(self, sample: Sample, start: Fit | None) -> Iterator[Step]:
        return Training(self, sample, start).steps()
