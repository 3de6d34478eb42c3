"""Kernels: k(x, x′) = φ(x)ᵀφ(x′), an inner product of features φ (Bishop 6.2).

A kernel needs only its values. The rest of `Kernel` describes it, or offers a shortcut; leaving
a shortcut out is slower, but never wrong. Points are in the units that the method sees.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property, reduce
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.learning.arrays import Floats, Ints
from playground.learning.plugin_error import PluginError
from playground.learning.polynomial import exponents, monomials

KernelFunction = Callable[[Floats, Floats], ArrayLike]
Blocks = Callable[[Any, Any], Floats]
"""Gives the rows and columns of a kernel matrix that two indices into the points choose."""

_LIFTED_PRODUCT = np.array([[2.0, 0, 0, 0], [0, 2, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]])


class Syntax(NamedTuple):
    """How rich text, LaTeX or Python writes the parts of a formula."""

    product: str
    """x·x′"""
    distance: str
    """‖x − x′‖"""
    power: str
    """A format for a base and its exponent."""
    call: str
    """A format for a function's name and its argument."""
    sum: Callable[[list[tuple[float, str]]], str]
    """Writes (weight, symbol) pairs as a sum. A constant has the symbol ""."""


@dataclass(frozen=True, eq=False)
class Kernel(ABC):
    """The fields of a subclass are the parameters of `SVM` that it uses."""

    name: ClassVar[str]
    title: ClassVar[str]
    in_scikit_learn: ClassVar[bool] = False
    """Whether `SVC` has it, with the same name and parameters."""
    ignores_origin: ClassVar[bool] = False
    """Whether moving all the points together only moves the SVM's boundary with them."""
    saturates: ClassVar[bool] = False
    """Whether it is flat at the parameters that suit the other kernels."""
    is_strictly_definite: ClassVar[bool] = False
    """Whether points in different places always have independent features."""
    factorises: ClassVar[bool] = False
    """Whether it is k(x₁, x₁′) k(x₂, x₂′), and can be called on one coordinate."""
    stacks: ClassVar[bool] = False
    """Whether it can be called on stacks of points: (…, n, 2), (…, m, 2) → (…, n, m)."""
    nanoseconds: ClassVar[float] = 10.0
    """The rough cost of one value."""

    @abstractmethod
    def __call__(self, first: Floats, second: Floats) -> Floats:
        """(n, 2), (m, 2) → (n, m)."""

    def formula(self, syntax: Syntax) -> str | None:
        """k(x, x′) written out, where it is known."""
        return None

    @property
    def parameters(self) -> dict[str, Any]:
        return {it.name: getattr(self, it.name) for it in fields(self) if it.init}

    @property
    def caption(self) -> str:
        """A few words for an SVM with this kernel."""
        return f"{self.title.split()[0]} SVM"

    @property
    def is_definite(self) -> bool:
        """Positive semi-definite: a true inner product, so that the SVM's problem is convex."""
        return True

    @property
    def is_rough(self) -> bool:
        """Whether it peaks so sharply at x = x′ that no point can stand in for its neighbours."""
        return False

    @property
    def width(self) -> float | None:
        """σ, for a kernel that falls with distance."""
        return None

    @property
    def reach(self) -> float:
        """The distance beyond which it is 0, to rounding."""
        return math.inf

    def diagonal(self, points: Floats) -> Floats:
        """k(xₙ, xₙ)."""
        parts = np.array_split(points, len(points) // 64 + 1)
        return np.concatenate([self(part, part).diagonal() for part in parts])

    def checked_on(self, points: Floats) -> "Kernel":
        """This kernel, with what it can only learn from the training points."""
        return self

    def resembles(self, other: "Kernel") -> bool:
        """Whether a solution with the `other` kernel is a useful start."""
        widths = self.width or 1.0, other.width or 1.0
        return type(self) is type(other) and max(widths) < 1.5 * min(widths)

    def origin_for(self, points: Floats) -> Floats:
        """Where its features measure x from."""
        return np.zeros(2)

    def sees_as_one(self, points: Floats) -> bool:
        """Whether the points all have the same features."""
        return bool((points == points[0]).all())

    def gamma_for(self, squared_length: float) -> float:
        """The γ at which the kernel changes over about this length."""
        return 1 / squared_length

    def suited_to(self, points: Floats | None) -> dict[str, float]:
        """Starting parameters for points of this scale. None stands for standardised points."""
        size = 1.0
        if points is not None:
            size = float((points.var(axis=0) if self.ignores_origin else np.square(points)).mean())
        return {"gamma": self.gamma_for(size if size > 1e-300 else 1.0)}

    def blocks(self, first: Floats, second: Floats, weight: float) -> Blocks:
        """`weight` is the most by which a value will be multiplied, and so its rounding too."""
        return lambda rows, columns: self(first[rows], second[columns])

    def sums(self, coefficients: Floats, centres: Floats, points: Floats) -> Floats:
        """(…, n), (n, 2), (m, 2) → (…, m): Σₙ cₙ k(xₙ, x), a tile of the matrix at a time."""
        totals = np.zeros((*coefficients.shape[:-1], len(points)), points.dtype)
        if len(centres) and len(points):
            block = self.blocks(centres, points, np.abs(coefficients).max())
            # Each tile adds to every output, so with many outputs it needs many centres.
            height = min(10 * len(np.atleast_2d(coefficients)), 250)
            for columns in tiles(len(points), height):
                for rows in tiles(len(centres), len(points[columns])):
                    totals[..., columns] += coefficients[..., rows] @ block(rows, columns)
        return totals


@dataclass(frozen=True)
class PolynomialKernel(Kernel):
    name = "poly"
    title = "Polynomial"
    in_scikit_learn = True
    stacks = True

    gamma: float
    degree: int
    coef0: float

    def __call__(self, first: Floats, second: Floats) -> Floats:
        base = self.gamma * first @ second.mT
        base += self.coef0
        return reduce(np.multiply, [base] * self.degree)  # `**` is slow on negative numbers

    def diagonal(self, points: Floats) -> Floats:
        return (self.gamma * np.square(points).sum(axis=1) + self.coef0) ** self.degree

    def formula(self, syntax: Syntax) -> str:
        base = syntax.sum([(self.gamma, syntax.product), (self.coef0, "")])
        return syntax.power.format(f"({base})", self.degree)

    @property
    def is_definite(self) -> bool:
        return self.coef0 >= 0

    def resembles(self, other: Kernel) -> bool:
        return isinstance(other, PolynomialKernel) and np.array_equal(
            self.multinomials != 0, other.multinomials != 0
        )

    def origin_for(self, points: Floats) -> Floats:
        """A line may choose, and so keep far-off data precise."""
        if self.degree > 1:
            return super().origin_for(points)
        return np.array([(column.min() + column.max()) / 2 for column in points.T])

    def sees_as_one(self, points: Floats) -> bool:
        is_even = self.coef0 == 0 and self.degree % 2 == 0
        opposite = is_even & np.isclose(points, -points[0], 1e-13, 0).all(axis=-1)
        return super().sees_as_one(points[~opposite | (points == points[0]).all(axis=-1)])

    @cached_property
    def multinomials(self) -> Floats:
        """Multiplied out, k is Σⱼ dⱼ mⱼ(x) mⱼ(x′) over the monomials m. These are the dⱼ."""
        totals, counts = _degrees_and_counts(self.degree)
        return counts * self.gamma**totals * self.coef0 ** (self.degree - totals)


@cache
def _degrees_and_counts(degree: int) -> tuple[Ints, Floats]:
    """Each monomial's degree, and its multinomial coefficient in (x₁ + x₂ + 1)ᵈ."""
    counts = [math.comb(degree, a + b) * math.comb(a + b, a) for a, b in exponents(degree)]
    return np.sum(exponents(degree), axis=1), np.array(counts, float)


@dataclass(frozen=True)
class LinearKernel(PolynomialKernel):
    name = "linear"
    title = "Linear"
    ignores_origin = True

    gamma: float = field(default=1.0, init=False)
    degree: int = field(default=1, init=False)
    coef0: float = field(default=0.0, init=False)

    def formula(self, syntax: Syntax) -> str:
        return syntax.product


@dataclass(frozen=True)
class ExplicitFeatures(PolynomialKernel):
    """No trick: the points are mapped to φ(x), and the product is the plain one (Bishop 6.12).

    φ is the monomials up to the degree, with the weights that make φ(x)ᵀφ(x′) = (x·x′ + 1)ᵈ − 1.
    The constant is left to w₀, so degree 2 gives (√2 x₁, √2 x₂, x₁², √2 x₁x₂, x₂²).
    """

    name = "features"
    title = "Explicit features"
    in_scikit_learn = False

    gamma: float = field(default=1.0, init=False)
    coef0: float = field(default=1.0, init=False)

    def features(self, points: Floats) -> Floats:
        """(…, 2) → (…, terms): φ(x)."""
        terms = monomials(points.reshape(-1, 2), self.degree).T
        shape = *points.shape[:-1], len(self.multinomials)
        return (np.sqrt(self.multinomials) * terms).reshape(shape)[..., 1:]

    def __call__(self, first: Floats, second: Floats) -> Floats:
        return self.features(first) @ self.features(second).mT

    def diagonal(self, points: Floats) -> Floats:
        return np.square(self.features(points)).sum(axis=-1)

    def formula(self, syntax: Syntax) -> str:
        return syntax.sum([(1, super().formula(syntax)), (-1, "")])

    @property
    def caption(self) -> str:
        return f"Linear SVM on {len(self.multinomials) - 1} features"

    @cached_property
    def multinomials(self) -> Floats:
        return np.append(0.0, _degrees_and_counts(self.degree)[1][1:])


@dataclass(frozen=True)
class DecayingKernel(Kernel):
    """The exponential of something that falls from 0 with distance."""

    ignores_origin = True
    is_strictly_definite = True
    stacks = True

    gamma: float

    @abstractmethod
    def exponents(self, first: Floats, second: Floats) -> Floats:
        """ln k."""

    def __call__(self, first: Floats, second: Floats) -> Floats:
        return _exp(self.exponents(first, second))

    def diagonal(self, points: Floats) -> Floats:
        return np.ones(len(points))

    def faint_sums(self, coefficients: Floats, centres: Floats, points: Floats) -> Floats:
        """`sums`, with the right sign however far away the points are.

        Where every k is under exp(−200), they are all scaled up until one is not.
        """
        totals = np.empty(len(points))
        for tile in tiles(len(points), len(centres)):
            logs = self.exponents(centres, points[tile])
            totals[tile] = coefficients @ _exp(logs - np.minimum(logs.max(axis=0) + 200, 0))
        return totals


@dataclass(frozen=True)
class RBFKernel(DecayingKernel):
    name = "rbf"
    title = "RBF (Gaussian)"
    in_scikit_learn = True
    factorises = True
    nanoseconds = 1.5

    def exponents(self, first: Floats, second: Floats) -> Floats:
        return -self.gamma * _squared_distances(first, second)

    def formula(self, syntax: Syntax) -> str:
        square = syntax.power.format(syntax.distance, 2)
        return syntax.call.format("exp", syntax.sum([(-self.gamma, square)]))

    @property
    def width(self) -> float:
        return (2 * self.gamma) ** -0.5

    @property
    def reach(self) -> float:
        return (37 / self.gamma) ** 0.5  # exp(−37) is 1e-16

    def blocks(self, first: Floats, second: Floats, weight: float) -> Blocks:
        """−‖u − v‖² = 2u·v − ‖u‖² − ‖v‖² is one matrix product, unless its terms would cancel."""
        if min(first.size, second.size) <= 8:
            return super().blocks(first, second, weight)
        some = first[..., :: first.shape[-2] // 16 + 1, :]
        origin = some.sum(axis=-2, keepdims=True) / some.shape[-2]
        right = self._lifted(second, origin)
        left = right if first is second else self._lifted(first, origin)
        extent = -min(left[..., 2].min(), right[..., 2].min())
        if not extent < max(60, 1e5 / (1 + weight)):
            return super().blocks(first, second, weight)
        left = left @ _LIFTED_PRODUCT
        if extent > 150 and first.dtype == np.float64:  # most of the points are out of reach
            negligible = -40 - math.log1p(weight)
            return lambda rows, columns: _sparse_exp(left[rows] @ right[columns].mT, negligible)
        return lambda rows, columns: _exp(left[rows] @ right[columns].mT, lowest=-4 * extent)

    def _lifted(self, points: Floats, origin: Floats) -> Floats:
        """(…, n, 4): u₁, u₂, −‖u‖² and 1, where u = √γ (x − origin)."""
        lifted = np.ones((*points.shape[:-2], 4, points.shape[-2]))
        u = np.subtract(points.mT, origin.mT, out=lifted[..., :2, :])
        u *= self.gamma**0.5
        lifted[..., 2, :] = -np.square(u[..., 0, :]) - np.square(u[..., 1, :])
        return lifted.mT


@dataclass(frozen=True)
class ExponentialKernel(DecayingKernel):
    name = "exponential"
    title = "Exponential"
    nanoseconds = 3.5

    def exponents(self, first: Floats, second: Floats) -> Floats:
        squares = _squared_distances(first, second)
        return np.multiply(np.sqrt(squares, out=squares), -self.gamma, out=squares)

    def formula(self, syntax: Syntax) -> str:
        return syntax.call.format("exp", syntax.sum([(-self.gamma, syntax.distance)]))

    @property
    def is_rough(self) -> bool:
        return True

    @property
    def width(self) -> float:
        return 1 / self.gamma

    @property
    def reach(self) -> float:
        return 37 / self.gamma

    def gamma_for(self, squared_length: float) -> float:
        return squared_length**-0.5


@dataclass(frozen=True)
class SigmoidKernel(Kernel):
    name = "sigmoid"
    title = "Sigmoid"
    in_scikit_learn = True
    saturates = True
    nanoseconds = 2.5

    gamma: float
    coef0: float

    def __call__(self, first: Floats, second: Floats) -> Floats:
        arguments = self.gamma * first @ second.T
        arguments += self.coef0
        return np.tanh(arguments, out=arguments)

    def diagonal(self, points: Floats) -> Floats:
        return np.tanh(self.gamma * np.square(points).sum(axis=1) + self.coef0)

    def formula(self, syntax: Syntax) -> str:
        argument = syntax.sum([(self.gamma, syntax.product), (self.coef0, "")])
        return syntax.call.format("tanh", argument)

    @property
    def is_definite(self) -> bool:
        return False

    def checked_on(self, points: Floats) -> Kernel:
        if self.gamma * np.square(points).sum(axis=1).max() > 5e9:
            raise FloatingPointError("x·x′ is mostly rounding wherever tanh is not flat")
        return self

    def suited_to(self, points: Floats | None) -> dict[str, float]:
        """With c < 0 and a small γ it is nearly positive semi-definite, and far from saturation."""
        return {"gamma": 0.1 * super().suited_to(points)["gamma"], "coef0": -1.0}


@dataclass(frozen=True, eq=False)
class FunctionKernel(Kernel):
    """The user's own. No two are equal, as a function may read variables that have changed."""

    name = "function"
    title = "Custom function"

    function: Callable[..., ArrayLike]
    values: dict[str, Any] = field(default_factory=dict)
    """The SVM's parameters that a plugin's function takes, such as gamma."""
    eigenvalues: Floats = field(default_factory=lambda: np.empty(0))
    """In rising order, of its matrix on some of the training points, once they are known."""

    def __call__(self, first: Floats, second: Floats) -> Floats:
        with np.errstate(all="ignore"):
            given = self.function(first.copy(), second.copy(), **self.values)
            values = np.array(given, float, order="C")
        if values.shape != (len(first), len(second)):
            raise PluginError(
                f"kernel(a, b) must have shape (len(a), len(b)) = {len(first), len(second)}, "
                f"not {values.shape}"
            )
        return values

    @property
    def parameters(self) -> dict[str, Any]:
        return self.values

    @property
    def is_definite(self) -> bool:
        return bool(len(self.eigenvalues) and self.eigenvalues[0] >= -1e-13 * self.eigenvalues[-1])

    @property
    def is_rough(self) -> bool:
        return bool((self.eigenvalues > 1e-4 * self.eigenvalues[-1]).mean() > 0.6)

    def resembles(self, other: Kernel) -> bool:
        return isinstance(other, FunctionKernel) and self.function is other.function

    def checked_on(self, points: Floats) -> Kernel:
        some = points[np.random.default_rng(0).permutation(len(points))[:300]]
        matrix = self(some, some)
        if not np.isfinite(matrix).all():
            raise PluginError("kernel(a, b) must be finite, but it gave NaN or infinity")
        if np.abs(matrix - matrix.T).max() > 1e-6 * np.abs(matrix).max():
            raise PluginError("kernel(a, b) must be symmetric: k(x, x′) = k(x′, x)")
        return replace(self, eigenvalues=np.linalg.eigvalsh(matrix).astype(float))


@dataclass(frozen=True, eq=False)
class PluginKernel:
    """A plugin's kernel function, with the name by which lists and files know it."""

    name: str
    source: str
    function: Callable[..., ArrayLike]
    uses: tuple[str, ...] = ()
    """The SVM's parameters that it takes by name."""

    def __call__(self, first: Floats, second: Floats, **values: Any) -> ArrayLike:
        return self.function(first, second, **values)


PLUGIN_KERNELS: dict[str, PluginKernel] = {}
"""Those of the plugin that is loaded."""

KERNELS: dict[str, type[Kernel]] = {
    kind.name: kind
    for kind in (
        LinearKernel,
        PolynomialKernel,
        RBFKernel,
        ExponentialKernel,
        SigmoidKernel,
        ExplicitFeatures,
    )
}


def tiles(count: int, length: int) -> Iterator[slice]:
    """Cut `count` rows of this `length` into runs that fit in the processor's cache."""
    height = 40_000 // length or 1
    return (slice(top, top + height) for top in range(0, count, height))


def _squared_distances(first: Floats, second: Floats) -> Floats:
    across = first[..., :1] - second[..., None, :, 0].copy()
    squares = np.square(across, out=across)
    if first.shape[-1] == 2:
        up = first[..., 1:] - second[..., None, :, 1].copy()
        squares += np.square(up, out=up)
    return squares


def _exp(exponents: Floats, lowest: float = -math.inf) -> Floats:
    """In place. Not far below the floor lie the denormal numbers, which are 100 times slower."""
    floor = -600.0 if exponents.dtype == np.float64 else -70.0
    if lowest < floor:
        exponents.clip(floor, math.inf, out=exponents)
    return np.exp(exponents, out=exponents)


def _sparse_exp(exponents: Floats, negligible: float) -> Floats:
    """In place, with 0 wherever the exponent is `negligible` or less."""
    flat = exponents.reshape(-1)
    kept = (flat > negligible).nonzero()[0]
    values = np.exp(flat[kept])
    flat.fill(0)
    flat[kept] = values
    return flat.reshape(exponents.shape)
