"""The support vector machine: its multipliers, its margin and its kernel."""

import numpy as np

from playground.engine.explainers import latex, rich_text
from playground.engine.explainers.explainer import MOST_TERMS, Explainer, KeyFigure
from playground.engine.explainers.rich_text import GLUE, X
from playground.engine.explainers.svm_layers import LAYERS, selected_binary_fit
from playground.engine.explainers.svm_script import svm_script
from playground.engine.explainers.working import MOST_ROWS, Statement, Working, by_class, product
from playground.engine.numbers import number
from playground.engine.outcome import Outcome
from playground.learning.arrays import Floats, Ints
from playground.learning.svm.fit import SVMFit
from playground.learning.svm.kernels import LinearKernel, Notation
from playground.learning.svm.method import SVM

MOST_VECTORS, ABRIDGED_TO = 40, 6
"""In LaTeX, a longer kernel expansion is abridged."""
_WORDS = {"kind": ("α = 0", "free, on the margin", "bounded, ξ ≤ 1", "bounded, ξ > 1")}


class SVMExplainer(Explainer):
    methods = (SVM,)
    layers = LAYERS
    column_words = _WORDS
    has_working = True
    method: SVM
    fit: SVMFit

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome)
        self.binary = selected_binary_fit(outcome)

    def formula(self, most_terms: int = MOST_TERMS) -> list[str]:
        if self.fit.weights is not None:
            return super().formula(most_terms) + self._kernel_lines()
        kernel = f"<i>k</i>({X}<sub><i>n</i></sub>,&#8239;{X})"
        expansion = f"Σ&#8239;<i>α<sub>n</sub>t<sub>n</sub></i>&#8239;{kernel}"
        body = rich_text.signed_sum([(1, expansion), (self.binary.bias, "")])
        return [rich_text.equation(self.outcome, self.outcome.output, body), *self._kernel_lines()]

    def _kernel_lines(self) -> list[str]:
        kernel, u = self.fit.kernel, "<b>u</b>" if self.method.standardise else X
        if isinstance(kernel, LinearKernel):
            return []
        distance = f"‖{u}{GLUE}−{GLUE}{u}′‖"
        notation = Notation(
            f"{u}·{u}′", distance, "{}<sup>{}</sup>", "{}({})", rich_text.signed_sum
        )
        formula = kernel.formula(notation) or f"your function of {u} and {u}′"
        notes = [f"<i>σ</i> = {number(kernel.width, 3)}"] if kernel.width else []
        notes += [f"{u} is {X} standardised"] if self.method.standardise else []
        return [f"<i>k</i> = {formula}", *([", ".join(notes)] if notes else [])]

    def with_own_figures(self, errors: list[KeyFigure]) -> list[KeyFigure]:
        binary, line = self.binary, self.outcome.line
        count = f"{np.count_nonzero(binary.alpha):,} ({np.count_nonzero(binary.free):,} free)"
        figures = [*errors, ("Support vectors", count)]
        if self.outcome.class_count > 2:
            in_all = "All support vectors", f"{len(self.fit.support):,}"
            if not self.outcome.is_inspecting:
                return [*errors, in_all, ("Machines", f"{len(self.fit.binary_fits)}")]
            figures = [*errors, in_all, ("For this machine", count)]
        if binary.margin is None:
            return figures
        if line is not None:  # in plot units, like the ruler, even when standardised
            return [*figures, ("Margin 1/‖w‖", number(1 / np.hypot(*line[0])))]
        return [*figures, ("Margin in feature space", number(binary.margin))]

    def measures(self) -> dict[str, float | None]:
        count = int(np.count_nonzero(self.binary.alpha))
        return {"support-vectors": count, "margin": self.binary.margin}

    def point_columns(self) -> tuple[Ints, dict[str, Floats]]:
        it = self.binary
        kinds = np.select([it.free, it.bounded & (it.slack > 1), it.bounded], [1.0, 3.0, 2.0])
        return it.rows, {"α": it.alpha, "ξ (loss)": it.slack, "kind": kinds}

    def working(self) -> Working:
        outcome, fit, binary = self.outcome, self.fit, self.binary
        support, is_weighted = np.flatnonzero(binary.alpha), fit.sample.is_weighted
        rows, alpha, t = binary.rows[support], binary.alpha[support], binary.targets[support]
        x, free = fit.sample.inputs[rows], binary.free[support]
        statements = [Statement(r"\sum_n \alpha_n t_n", product(alpha, t))]
        if isinstance(fit.kernel, LinearKernel):
            formula = r"\mathbf{w} = \sum_n \alpha_n t_n \mathbf{x}_n"
            statements.append(Statement(formula, product(alpha * t, x)[None]))
        if free.any():
            shown = np.flatnonzero(free)[: MOST_ROWS + 1]
            each = (t[shown] - fit.kernel(x[shown], x) @ (alpha * t)).round(10)[:, None]
            formula = r"t_s - \sum_n \alpha_n t_n k(\mathbf{x}_n, \mathbf{x}_s)"
            note = "w₀ from each free vector"
            statements.append(Statement(formula, each, note, ids=outcome.ids[rows[shown]]))
        note = "" if free.any() else "no vector is free, so the middle of the allowed interval"
        statements.append(Statement("w_0", binary.bias, note))
        statements.append(Statement(r"\frac{1}{2}\|\mathbf{w}\|^2", binary.norm_squared / 2))
        table = {"x₁": x[:, 0], "x₂": x[:, 1], "t": t, "α": alpha, "ξ": binary.slack[support]}
        if np.isfinite(self.method.C):
            statements.append(Statement(rf"C\sum_n {'c_n ' * is_weighted}\xi_n", binary.penalty))
        if np.isfinite(self.method.C) and is_weighted:
            bounds, note = self.method.C * fit.sample.class_weights, "each class's bound on α"
            statements.insert(0, by_class(outcome, "c_k C", bounds, note))
        both = np.array([[binary.primal, binary.dual]])
        statements.append(Statement(r"\mathrm{objective}", both, columns=["primal", "dual"]))
        listing, count = np.column_stack([*table.values()]), f"{len(rows):,} support vectors"
        statements.append(Statement(r"\alpha_n > 0", listing, count, [*table], outcome.ids[rows]))
        if binary.has_other_alphas:
            note = "α is not unique; this is the least"
            statements.append(Statement(r"\sum_n \alpha_n^2", float(alpha @ alpha), note))
        setting = [f"{outcome.output_title}; the first has t = +1."]
        setting += ["All in standardised units."] if self.method.standardise else []
        return Working(" ".join(setting), statements)

    def latex(self) -> str:
        """Each Σ αt k(xₙ, x) + w₀, and the lines that define k."""
        fit, sums = self.fit, []
        if fit.weights is not None:
            return super().latex()
        digits = self._latex_digits()
        for binary in fit.binary_fits:
            support = np.flatnonzero(binary.alpha)
            terms = [(binary.bias, "")]
            for place in support[: None if len(support) <= MOST_VECTORS else ABRIDGED_TO]:
                x, y = (latex.number(it, digits) for it in fit.points[binary.rows[place]])
                kernel = rf"k\bigl(({x}, {y}), \mathbf{{x}}\bigr)"
                terms.append((binary.alpha[place] * binary.targets[place], kernel))
            rest = rf"&\quad + \cdots \quad \text{{({len(support)} support vectors in all)}}"
            is_abridged = len(support) > MOST_VECTORS
            sums.append(latex.signed_sum(terms, digits) + f" \\\\\n{rest}" * is_abridged)
        return latex.aligned(self.outcome, sums, self._kernel_latex(digits))

    def _latex_digits(self) -> int:
        fit, first, scaling = self.fit, self.fit.binary_fits[0], self.fit.sample.scaling
        some = np.flatnonzero(first.alpha)[:MOST_VECTORS]
        signed, centres = (first.alpha * first.targets)[some], fit.points[first.rows[some]]

        def outputs(digits: int) -> Floats:
            places = scaling(latex.rounded(centres, digits))
            values = fit.kernel(places, scaling(latex.some_of(fit.points)))
            return latex.rounded(signed, digits) @ values

        return max(6, latex.enough_digits(outputs)) if len(some) else 6

    def _kernel_latex(self, digits: int) -> list[str]:
        u = r"\mathbf{u}" if self.method.standardise else r"\mathbf{x}"
        distance = rf"\lVert {u}' - {u} \rVert"
        notation = Notation(rf"{u}' \cdot {u}", distance, "{}^{{{}}}", r"\{}({})", latex.signed_sum)
        formula = self.fit.kernel.formula(notation) or rf"\text{{your function of }} {u}', {u}"
        lines = [rf"k(\mathbf{{x}}', \mathbf{{x}}) &= {formula}"]
        if self.method.standardise:
            scaling, axes = self.fit.sample.scaling, []
            for axis, centre, spread in zip((1, 2), scaling.centre, scaling.spread, strict=True):
                shifted = latex.signed_sum([(1, f"x_{axis}"), (-centre, "")], digits)
                axes.append(rf"\frac{{{shifted}}}{{{latex.number(spread, digits)}}}")
            lines.append(rf"{u} &= \left({axes[0]}, {axes[1]}\right)")
        return lines

    def script(self) -> str:
        return svm_script(self.outcome, self.method, self.fit)
