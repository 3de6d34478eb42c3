"""The support vector machine worked out, from the primal to the margin (Bishop 7.1)."""

import math
from itertools import combinations_with_replacement

import numpy as np

from playground.engine.explainers.formula import Equation, X, plot_weights, polynomial
from playground.engine.explainers.working import (
    Heading,
    Lines,
    Statement,
    class_name,
    inputs,
    point_numbers,
    units,
)
from playground.engine.maths import tex
from playground.engine.maths.tex import HALF, matrix, number, product, times
from playground.engine.outcome import Outcome
from playground.learning.arrays import Floats, Ints
from playground.learning.basis import Basis
from playground.learning.decision import Rule
from playground.learning.polynomial import monomials
from playground.learning.svm.fit import BinaryFit, SVMFit
from playground.learning.svm.kernels import (
    ExplicitFeatures,
    Kernel,
    LinearKernel,
    Notation,
    PolynomialKernel,
)
from playground.learning.svm.method import SVM

W, NORM = r"\mathbf{w}", r"\|\mathbf{w}\|"
DUAL = r"\tilde{L}(\boldsymbol{\alpha})"
MOST_POINTS = 20
"""In the table of the KKT conditions. Of more, it shows a few of each kind."""
MOST_FEATURES = 9
MOST_WRITTEN_OUT = 5
"""The dual of so many points is written out term by term."""


def kernel_formula(kernel: Kernel, u: str = X) -> str:
    notation = Notation(
        rf"{u}^\top {u}'", rf"\|{u} - {u}'\|", "{}^{{{}}}", r"\{}({})", tex.signed_sum
    )
    return kernel.formula(notation) or rf"\text{{your function of }} {u} \text{{ and }} {u}'"


def feature_map(kernel: ExplicitFeatures, u: str = X) -> Equation:
    terms = [
        rf"\sqrt{{{weight:.0f}}} \," * bool(weight != 1) + tex.term(term)
        for weight, term in zip(
            kernel.multinomials[1:], Basis.of_degree(kernel.degree).terms, strict=True
        )
    ]
    shown = (r"\ldots" if j is None else terms[j] for j in tex.abridged(len(terms), MOST_FEATURES))
    return rf"\boldsymbol{{\phi}}({u})", tex.bracketed(", ".join(shown))


def bias_of(binary: BinaryFit) -> float:
    return binary.bias if abs(binary.bias) > binary.tie else 0.0


class SVMProblem:
    """What can be written before anything is solved."""

    def __init__(self, outcome: Outcome, method: SVM) -> None:
        self.outcome, self.method, self.sample = outcome, method, outcome.fit.sample
        self.kernel = method.kernel_function
        self.is_soft, self.is_linear = math.inf > method.C, isinstance(self.kernel, LinearKernel)
        self.is_weighted = self.is_soft and self.sample.is_weighted
        self.bound = "c_n C" if self.is_weighted else "C"
        self.penalty = rf" + C \sum_n {'c_n ' * self.is_weighted}\xi_n" * self.is_soft

    def feature(self, x: str) -> str:
        return x if self.is_linear else rf"\boldsymbol{{\phi}}({x})"

    def k(self, first: str, second: str) -> str:
        return rf"{first}^\top {second}" if self.is_linear else f"k({first}, {second})"

    def targets(self, sides: tuple[int, int | None]) -> Lines:
        outcome, (first, second) = self.outcome, sides
        if outcome.class_count > 2:
            yield "There is a machine for each " + (
                "class." if second is None else "pair of classes."
            )
        others = "the rest" if second is None else class_name(outcome, second)
        yield f"Here $t = +1$ for {class_name(outcome, first)} and $t = -1$ for {others}."
        yield from units(outcome)

    def primal(self, sides: tuple[int, int | None]) -> Lines:
        yield Heading("The primal problem")
        yield Statement(f"y({X})", rf"{W}^\top {self.feature(X)} + w_0")
        yield Statement(rf"\text{{minimise}} \quad {HALF} {NORM}^2{self.penalty}")
        slack = r" - \xi_n, \quad \xi_n \ge 0" * self.is_soft
        yield Statement(rf"\text{{subject to}} \quad t_n y({X}_n) \ge 1{slack}")
        if self.is_weighted:
            weights = ", ".join(
                f"${number(weight)}$ for {class_name(self.outcome, code)}"
                for code, weight in enumerate(self.sample.class_weights)
                if None in sides or code in sides
            )
            yield f"$C = {number(self.method.C)}$, and a point's weight $c_n$ is {weights}."
        elif self.is_soft:
            yield f"The price of slack is $C = {number(self.method.C)}$."

    def lagrangian(self) -> Lines:
        yield Heading("The Lagrangian")
        slack, multipliers = (r" + \xi_n", r" - \sum_n \mu_n \xi_n") if self.is_soft else ("", "")
        constraint = rf"\sum_n \alpha_n \left\{{t_n y({X}_n) - 1{slack}\right\}}"
        yield Statement("L", f"{HALF} {NORM}^2{self.penalty} - {constraint}{multipliers}")
        yield "Its derivatives are zero at the optimum."
        conditions = {
            W: rf"{W} = \sum_n \alpha_n t_n {self.feature(f'{X}_n')}",
            "w_0": r"\sum_n \alpha_n t_n = 0",
        } | ({r"\xi_n": rf"\mu_n = {self.bound} - \alpha_n"} if self.is_soft else {})
        for variable, result in conditions.items():
            yield Statement(rf"\frac{{\partial L}}{{\partial {variable}}} = 0 \Rightarrow {result}")

    def dual(self) -> Lines:
        yield Heading("The dual problem")
        yield r"With the rest put in terms of the multipliers $\alpha_n$, maximise"
        pairs = rf"\sum_n \sum_m \alpha_n \alpha_m t_n t_m {self.k(f'{X}_n', f'{X}_m')}"
        yield Statement(DUAL, rf"\sum_n \alpha_n - {HALF} {pairs}")
        box = rf"0 \le \alpha_n \le {self.bound}" if self.is_soft else r"\alpha_n \ge 0"
        yield Statement(rf"\text{{subject to}} \quad {box}, \quad \sum_n \alpha_n t_n = 0")
        if isinstance(self.kernel, ExplicitFeatures):
            yield Statement(*feature_map(self.kernel))
            other = f"{X}'"
            plain = rf"{self.feature(X)}^\top {self.feature(other)}"
            yield Statement(f"k({X}, {X}')", plain, kernel_formula(self.kernel))
        elif not self.is_linear:
            yield Statement(f"k({X}, {X}')", kernel_formula(self.kernel))
        if not self.kernel.is_definite:
            yield "This kernel is not positive semi-definite, so the maximum is only a local one."

    def why_not_separable(self) -> Lines:
        """Multipliers along which the dual rises for ever prove that the primal has no solution."""
        codes, count = self.sample.codes, self.sample.class_count
        is_pairwise = count == 2 or self.method.multiclass == "one-vs-one"
        machines: list[tuple[int, int | None]] = [(code, None) for code in range(count)]
        machines = [*Rule(count).pairs] if is_pairwise else machines
        for sides in machines:
            rows = np.flatnonzero((codes == sides[0]) | (codes == sides[1]) | (not is_pairwise))
            t = np.where(codes[rows] == sides[0], 1.0, -1.0)
            if (alpha := self._overlap(self.sample.inputs[rows], t)) is not None:
                break
        yield "These points are not separable, so a hard margin has no solution. This is why."
        if alpha is not None or count == 2:
            yield from self.targets(sides)
            yield from self.primal(sides)
            yield from self.dual()
        yield Heading("Why there is no solution")
        if alpha is None:
            yield "No weights meet all the constraints, and the dual rises without end."
        else:
            yield from self._proof(rows[alpha > 0], alpha[alpha > 0], t[alpha > 0])
        yield r"Turn off the hard margin: then $\alpha_n \le C$, and the dual has a peak."

    def _overlap(self, x: Floats, t: Floats) -> Floats | None:
        """α ≥ 0 that sum to 1 in each class, with Σ αₙtₙφ(xₙ) = 0."""
        from scipy.optimize import nnls  # slow to import

        if isinstance(self.kernel, PolynomialKernel):
            features = monomials(x, self.kernel.degree)[self.kernel.multinomials != 0]
        elif len(x) <= 300:
            features = self.kernel(x, x)
        else:
            return None
        if not np.isfinite(features).all():
            return None
        features = features - features.mean(axis=1, keepdims=True)
        features /= np.maximum(np.abs(features).max(axis=1, keepdims=True), 1e-300)
        wanted = np.concatenate([np.zeros(len(features)), [1, 1]])
        try:
            alpha, miss = nnls(np.vstack([features * t, t > 0, t < 0]), wanted)
        except RuntimeError:
            return None
        return np.where(alpha > 1e-10, alpha, 0.0) if miss < 1e-9 else None

    def _proof(self, rows: Ints, alpha: Floats, t: Floats) -> Lines:
        x, n = inputs(self.outcome)[rows], point_numbers(self.outcome)[rows]
        space = "" if self.is_linear else " in feature space"
        yield f"The convex hulls of the two sides meet{space}."
        yield "Take these multipliers, and 0 for any other point."
        columns = {"n": n, f"{X}_n": x, "t_n": t, r"\alpha_n": alpha}
        yield Statement(tex.table(columns, self.outcome.ids[rows]))
        yield Statement(r"\sum_n \alpha_n t_n", _sum_of_products(alpha, t), "0")
        put_in = _sum_of_vectors(alpha, t, x) if self.is_linear else ""
        formula = rf"\sum_n \alpha_n t_n {self.feature(f'{X}_n')}"
        yield Statement(formula, put_in, matrix([0, 0]) if self.is_linear else r"\mathbf{0}")
        yield (
            rf"So $\sum_n \alpha_n t_n y({X}_n) = 0$ whatever ${W}$ and $w_0$ are, while the "
            r"constraints ask for at least $\sum_n \alpha_n = 2$. And for any $b$,"
        )
        yield Statement(r"\tilde{L}(b \boldsymbol{\alpha})", r"b \sum_n \alpha_n", "2b")


class SVMWorking(SVMProblem):
    def __init__(self, outcome: Outcome, fit: SVMFit, binary: BinaryFit) -> None:
        super().__init__(outcome, fit.method)
        self.fit, self.binary = fit, binary
        self.points, self.ids = inputs(outcome)[binary.rows], outcome.ids[binary.rows]
        self.numbers = point_numbers(outcome)[binary.rows]
        self.support = np.flatnonzero(binary.alpha)
        self.alpha, self.t = binary.alpha[self.support], binary.targets[self.support]
        self.x = self.points[self.support]
        self.w = product(self.alpha * self.t, self.x)
        self.bias = bias_of(binary)

    def lines(self) -> Lines:
        yield Heading("The data")
        yield from self.targets(self.outcome.sides)
        data = {"n": self.numbers, f"{X}_n": self.points, "t_n": self.binary.targets}
        yield Statement(tex.table(data, self.ids, tex.abridged(len(self.ids), MOST_POINTS)))
        yield from self.primal(self.outcome.sides)
        yield from self.lagrangian()
        yield from self.dual()
        yield from self._dual_written_out()
        yield from self._kkt()
        yield from self._weights()
        if self.binary.is_solved:
            yield from self._bias()
        yield from self._discriminant()
        if self.binary.is_solved:
            yield from self._margin()

    def _dual_written_out(self) -> Lines:
        count, t = len(self.points), self.binary.targets
        if count > MOST_WRITTEN_OUT:
            return
        gram = product(self.points, self.points.T) if self.is_linear else self._gram(self.points)
        yield f"For these points, the values of ${self.k(f'{X}_n', f'{X}_m')}$ are"
        yield Statement(r"\mathbf{K}", matrix(gram, self.ids))
        alphas = [rf"\alpha_{{{n}}}" for n in self.numbers]
        terms = [(1.0, alpha) for alpha in alphas]
        for n, m in combinations_with_replacement(range(count), 2):
            if n == m:
                terms.append((-gram[n, n] / 2, f"{alphas[n]}^2"))
            else:
                terms.append((-t[n] * t[m] * gram[n, m], f"{alphas[n]} {alphas[m]}"))
        yield Statement(DUAL, tex.signed_sum(terms))

    def _gram(self, points: Floats) -> Floats:
        gram = self.kernel(points, points)
        return np.where(np.abs(gram) > 1e-12 * np.abs(gram).max(), gram, 0.0)

    def _kkt(self) -> Lines:
        binary = self.binary
        yield Heading("The KKT conditions")
        slack = r" + \xi_n" * self.is_soft
        condition = rf"\alpha_n \left\{{t_n y({X}_n) - 1{slack}\right\}} = 0"
        yield Statement(condition + r", \quad \mu_n \xi_n = 0" * self.is_soft)
        columns = {"n": self.numbers, "t_n": binary.targets, r"\alpha_n": binary.alpha}
        if self.is_soft:
            columns |= {r"\mu_n": binary.bounds - binary.alpha, r"\xi_n": binary.slack}
        columns[f"t_n y({X}_n)"] = binary.targets * binary.values
        yield Statement(tex.table(columns, self.ids, self._rows_shown()))
        if len(self.points) > MOST_POINTS:
            yield (
                f"Of {len(self.points):,} points, {len(self.support):,} are support vectors, and "
                f"{binary.free.sum():,} of those are free. The Point Table lists them all."
            )
        if not binary.is_solved:
            yield "These multipliers are not the optimum, so the conditions do not all hold."
        if binary.has_other_alphas:
            yield (
                r"Here $\boldsymbol{\alpha}$ is not unique, though $y$ is. "
                r"Of all that are optimal, this has the least $\sum_n \alpha_n^2$."
            )

    def _rows_shown(self) -> list[int | None]:
        binary, shown = self.binary, []
        if len(self.points) <= MOST_POINTS:
            return list(range(len(self.points)))
        for kind in (binary.free, binary.bounded, binary.alpha == 0):
            rows = np.flatnonzero(kind)
            shown += [*rows[:4].tolist(), *[None] * (len(rows) > 4)]
        return shown

    def _weights(self) -> Lines:
        yield Heading("The weights")
        yield r"Only the support vectors, which have $\alpha_n > 0$, add to the sums."
        balance = number(float(product(self.alpha, self.t)))
        yield Statement(r"\sum_n \alpha_n t_n", _sum_of_products(self.alpha, self.t), balance)
        if self.is_linear:
            put_in = _sum_of_vectors(self.alpha, self.t, self.x)
            yield Statement(W, rf"\sum_n \alpha_n t_n {X}_n", put_in, matrix(self.w))
        elif isinstance(self.kernel, ExplicitFeatures):
            features = self.kernel.features(self.x)
            formula = rf"\sum_n \alpha_n t_n {self.feature(f'{X}_n')}"
            put_in = _sum_of_vectors(self.alpha, self.t, features)
            yield Statement(W, formula, put_in, matrix(product(self.alpha * self.t, features)))

    def _bias(self) -> Lines:
        binary, free = self.binary, np.flatnonzero(self.binary.free)
        yield Heading("The bias")
        if not len(free):
            yield from self._bias_from_interval()
            return
        yield rf"A free support vector lies on the margin, where $y({X}_s) = t_s$."
        for s in free[:3] if self.is_linear else free[:1]:
            at, t = f"{X}_{{{self.numbers[s]}}}", binary.targets[s]
            if self.is_linear:
                formula, put_in = (
                    rf"{W}^\top {at}",
                    f"{matrix(self.w[None])}{matrix(self.points[s])}",
                )
            else:
                k = self.kernel(self.points[s : s + 1], self.x)[0]
                formula = rf"\sum_n \alpha_n t_n k({X}_n, {at})"
                put_in = f"[{_sum_of_products(self.alpha, self.t, k)}]"
            formula = f"t_{{{self.numbers[s]}}} - {formula}"
            yield Statement("w_0", formula, f"{number(t)} - {put_in}", number(self.bias))

    def _bias_from_interval(self) -> Lines:
        binary = self.binary
        on_margin = binary.targets - binary.values + self.bias  # the w₀ that would put it there
        on_margin = np.where(np.abs(on_margin) > 1e-9, on_margin, 0.0)
        is_floor = (binary.targets > 0) == (binary.alpha == 0)
        if is_floor.all() or not is_floor.any():
            yield Statement("w_0", number(self.bias))
            return
        low, high = on_margin[is_floor].max(), on_margin[~is_floor].min()
        yield (
            "No support vector is free, so the conditions only keep $w_0$ between "
            f"${number(low)}$ and ${number(high)}$. It is put in the middle."
        )
        yield Statement("w_0", f"{HALF} ({number(low)} + {tex.factor(high)})", number(self.bias))

    def _discriminant(self) -> Lines:
        fit, in_plot_units = self.fit, ""
        if fit.basis is not None:
            in_plot_units = polynomial(plot_weights(fit)[self.outcome.output], fit.basis, 14)
        if self.is_linear:
            formula = rf"{W}^\top {X} + w_0"
            put_in = tex.signed_sum([(self.w[0], "x_1"), (self.w[1], "x_2"), (self.bias, "")])
        else:
            formula, signed = rf"\sum_n \alpha_n t_n k({X}_n, {X}) + w_0", self.alpha * self.t
            terms = [
                (1.0, r"\cdots")
                if n is None
                else (signed[n], f"k({X}_{{{self.numbers[self.support[n]]}}}, {X})")
                for n in tex.abridged(len(signed), tex.MOST_SUMMED)
            ]
            put_in = tex.signed_sum([*terms, (self.bias, "")])
        is_scaled = self.method.standardise
        yield Statement(
            f"y({X})", formula, put_in, "" if is_scaled or self.is_linear else in_plot_units
        )
        if is_scaled and in_plot_units:
            yield "In the units of the plot, that is"
            yield Statement(f"y({X})", in_plot_units)

    def _margin(self) -> Lines:
        binary, size, total = self.binary, self.binary.norm_squared, float(self.alpha.sum())
        yield Heading("The margin" if self.kernel.is_definite else "The objective")
        if self.is_linear:
            yield Statement(f"{NORM}^2", " + ".join(map(tex.squared, self.w)), number(size))
        else:
            pairs = rf"\sum_n \sum_m \alpha_n \alpha_m t_n t_m k({X}_n, {X}_m)"
            yield Statement(f"{NORM}^2", pairs, number(size))
        if binary.margin is not None:
            space = "" if self.is_linear else " in feature space"
            yield f"The margin{space}, on each side of the boundary, is"
            put_in = rf"\frac{{1}}{{\sqrt{{{number(size)}}}}}"
            yield Statement(rf"\frac{{1}}{{{NORM}}}", put_in, number(binary.margin))
        elif self.kernel.is_definite:
            yield rf"With ${W} = \mathbf{{0}}$ there is no boundary, and so no margin."

        yield "At the optimum, the primal and the dual are equal."
        half_size = rf"{HALF} \cdot {tex.factor(size)}"
        put_in, slack = half_size, np.flatnonzero(binary.slack)
        if self.is_soft:
            costs = [self.sample.weights[binary.rows[slack]]] * self.is_weighted
            summed = _sum_of_products(*costs, binary.slack[slack])
            put_in += rf" + {number(self.method.C)} \cdot [{summed}]"
        yield Statement(f"{HALF} {NORM}^2{self.penalty}", put_in, number(binary.primal))
        formula = rf"\sum_n \alpha_n - {HALF} {NORM}^2"
        yield Statement(DUAL, formula, f"{number(total)} - {half_size}", number(binary.dual))


def _sum_of_products(*factors: Floats) -> str:
    return tex.sum_over(len(factors[0]), lambda n: times(*(values[n] for values in factors)))


def _sum_of_vectors(alpha: Floats, t: Floats, x: Floats) -> str:
    """Σ αₙtₙxₙ, with the sign of each t in front."""
    return tex.sum_over(len(x), lambda n: tex.signed_sum([(alpha[n] * t[n], matrix(x[n]))]))
