"""The SVM's y(x), as a sum of kernels round its support vectors."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.discriminant import Discriminant
from playground.learning.polynomial import Polynomial
from playground.learning.scaling import Scaling
from playground.learning.svm.kernels import DecayingKernel, FunctionKernel, Kernel, PolynomialKernel
from playground.learning.svm.problem import Solution, as_complex

FAINT = 1e-15
"""A y this small may owe its sign to terms that are left out elsewhere."""
_SPREAD_POINTS = np.indices((4, 4)).reshape(2, -1).T / 3


@dataclass(frozen=True, eq=False)
class KernelExpansion(Discriminant):
    """y(x) = Σ αₙtₙ k(xₙ, x) + w₀, Bishop (7.13)."""

    kernel: Kernel
    centres: Floats
    """(n, 2), in `units`."""
    coefficients: Floats
    """(J, n)."""
    biases: Floats
    units: Scaling

    def __call__(self, points: Floats) -> Floats:
        inputs = self.units(points).astype(self.centres.dtype, copy=False)
        sums = self.kernel.sums(self.coefficients, self.centres, inputs)
        sums += self.biases[:, None]
        return self._with_faint_signs(sums, lambda: points)

    def for_draft(self, across: tuple[float, float], up: tuple[float, float]) -> Discriminant:
        """Single precision is twice as quick. A deep zoom or a large C needs more digits."""
        is_quick = self.coefficients.size < (500 if self.kernel.factorises else 50)
        has_faint_signs = not self.biases.all()
        if is_quick or has_faint_signs or isinstance(self.kernel, FunctionKernel):
            return self
        centres, coefficients = (it.astype("float32") for it in (self.centres, self.coefficients))
        quick = replace(self, centres=centres, coefficients=coefficients)
        first, last = np.transpose([across, up])
        points = first + _SPREAD_POINTS * (last - first)
        exact = self(points)
        errors = np.abs(quick(points) - exact).max(axis=1)
        return quick if (errors < 1e-4 * np.ptp(exact, axis=1)).all() else self

    def _with_faint_signs(self, outputs: Floats, points: Callable[[], Floats]) -> Floats:
        """If w₀ = 0 even the faintest term decides the class, and it may have been lost."""
        if not isinstance(self.kernel, DecayingKernel):
            return outputs
        for output in np.flatnonzero(self.biases == 0):
            used, faint = self.coefficients[output] != 0, np.abs(outputs[output]) < FAINT
            if used.any() and faint.any():
                outputs[output, faint] = self.kernel.faint_sums(
                    self.coefficients[output, used], self.centres[used], self.units(points()[faint])
                )
        return outputs

    def sizes(self, points: Floats) -> Floats:
        """What |y| would be if no term cancelled another."""
        terms = replace(self, coefficients=np.abs(self.coefficients), biases=np.abs(self.biases))
        return np.abs(terms(points))

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """With a factor in x₁ times a factor in x₂, a grid is a matrix product."""
        if not self.kernel.factorises:
            return super().on_grid(xs, ys)
        axes = self.units.along(0, xs), self.units.along(1, ys)
        grids = np.empty((len(self.biases), len(ys), len(xs)), self.centres.dtype)
        grids[:] = self.biases[:, None, None]
        nearest = np.clip(self.centres, [a.min() for a in axes], [a.max() for a in axes])
        in_reach = np.flatnonzero(np.hypot(*(self.centres - nearest).T) < 1.5 * self.kernel.reach)
        # Few centres at a time stay in the processor's cache, but each part visits every output.
        at_a_time = 512 * min(len(grids), 4)
        for first in range(0, len(in_reach), at_a_time):
            chosen = in_reach[first : first + at_a_time]
            across, up = (self._factors(self.centres[chosen, i], axes[i]) for i in (0, 1))
            for grid, coefficients in zip(grids, self.coefficients[:, chosen], strict=True):
                used = slice(None) if len(grids) == 1 else coefficients.nonzero()[0]
                grid += (up[used].T * coefficients[used]) @ across[used]
        return self._with_faint_signs(grids, lambda: np.stack(np.meshgrid(xs, ys), axis=-1))

    def _factors(self, centres: Floats, nodes: Floats) -> Floats:
        factors = self.kernel(centres[:, None], nodes[:, None].astype(centres.dtype))
        least = np.finfo(centres.dtype).tiny ** 0.35  # so that no product is denormal, and slow
        return factors.clip(least, 1, out=factors)

    @property
    def point_cost(self) -> float:
        double = self.kernel.nanoseconds * len(self.centres) + 0.05 * self.coefficients.size
        return 20 + double * self.centres.itemsize / 8

    def grid_cost(self, columns: int, rows: int) -> float:
        if not self.kernel.factorises:
            return super().grid_cost(columns, rows)
        per_node = 2 * len(self.biases) + 0.03 * int(np.count_nonzero(self.coefficients))
        return 4 * len(self.centres) * (columns + rows) + per_node * columns * rows


def discriminant_of(solutions: list[Solution], units: Scaling) -> Discriminant:
    """One output for each solution."""
    problem = solutions[0].problem
    kernel, centre = problem.kernel, units.centre + problem.origin * units.spread
    biases = np.array([solution.bias_about(units(centre)) for solution in solutions])
    if isinstance(kernel, PolynomialKernel):
        coefficients = np.array([solution.weights for solution in solutions])
        coefficients[:, 0] = biases
        return Polynomial(kernel.degree, coefficients, Scaling(centre, units.spread))
    used = [(it, np.flatnonzero(it.weights != 0)) for it in solutions]
    centres = np.concatenate([it.problem.points[rows] for it, rows in used])
    weights = np.concatenate([it.weights[rows] for it, rows in used])
    if len(solutions) == 1:
        return KernelExpansion(kernel, centres, weights[None], biases, units)
    # Outputs share many support vectors, and each place needs its kernel values only once.
    _, firsts, columns = np.unique(as_complex(centres), return_index=True, return_inverse=True)
    coefficients = np.zeros((len(solutions), len(firsts)))
    outputs = np.repeat(np.arange(len(solutions)), [len(rows) for _, rows in used])
    np.add.at(coefficients, (outputs, columns), weights)
    return KernelExpansion(kernel, centres[firsts], coefficients, biases, units)
