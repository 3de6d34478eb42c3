"""The calculation behind a fit, line by line, for checking against one done by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from playground.engine.formulas import term_html
from playground.engine.numbers import number
from playground.engine.outcome import Outcome
from playground.learning.arrays import Floats, Ints
from playground.learning.gaussian import GaussianFit
from playground.learning.least_squares import LeastSquares
from playground.learning.polynomial import monomials
from playground.learning.svm.fit import SVMFit
from playground.learning.weight_space import WeightSpaceFit

MOST_ROWS, MOST_COLUMNS, DIGITS = 12, 7, 5


@dataclass(frozen=True, eq=False)
class Line:
    """A fixed formula in LaTeX, and the numbers that it comes to."""

    formula: str
    values: Floats
    """A number, or a matrix."""
    note: str = ""
    """Rich text, like the column headings."""
    columns: Sequence[str] = ()
    ids: Ints | None = None
    """The point of each row."""

    def cells(self) -> list[list[str]]:
        """Abridged, with dots where rows or columns are left out."""
        matrix = np.atleast_2d(self.values)
        rows = [[number(v, DIGITS) for v in row[:MOST_COLUMNS]] for row in matrix[:MOST_ROWS]]
        rows = [[*row, "…"] for row in rows] if matrix.shape[1] > MOST_COLUMNS else rows
        return [*rows, ["⋮"] * len(rows[0])] if len(matrix) > MOST_ROWS else rows


def working(outcome: Outcome) -> tuple[str, list[Line]]:
    """A sentence on the setting, and the lines."""
    fit, notes = outcome.fit, []
    if isinstance(fit, GaussianFit):
        return "Maximum-likelihood estimates, in plot units.", _gaussian(outcome, fit)
    if fit.method.standardise:
        notes.append("All in standardised units.")
    if isinstance(fit, SVMFit):
        notes.insert(0, f"{escape(outcome.output_title)}; the first has <i>t</i> = +1.")
        return " ".join(notes), _svm(outcome, fit)
    assert isinstance(fit, WeightSpaceFit)
    if outcome.class_count == 2:
        notes.insert(0, f"{escape(outcome.name(0))} has <i>t</i> = +1.")
    return " ".join(notes), _weight_space(outcome, fit)


def _sum(left: Floats, right: Floats) -> Floats:
    """left @ right, where what cancels to rounding is 0."""
    total = left @ right
    return np.where(np.abs(total) > 1e-11 * (np.abs(left) @ np.abs(right)), total, 0.0)


def _weight_space(outcome: Outcome, fit: WeightSpaceFit) -> list[Line]:
    basis, ridge = fit.method.basis, fit.method.ridge
    x = monomials(fit.sample.inputs, basis.degree).T @ basis.to_monomials
    t, size = fit.targets.T, x.shape[1]
    terms = ["1", *map(term_html, basis.terms)]
    names = [escape(outcome.name(k)[:12]) for k in range(t.shape[1])] if t.shape[1] > 1 else []
    rank = f"rank {fit.rank} of {size}"
    lines = [
        Line(r"\mathbf{X}", x, f"{len(x):,} × {size}, {rank}", terms, outcome.ids),
        Line(r"\mathbf{T}", t, "", names, outcome.ids),
    ]
    solution = r"\mathbf{W}"
    if isinstance(fit.method, LeastSquares):
        lines.append(Line(r"\mathbf{X}^\top\mathbf{X}", _sum(x.T, x)))
        lines.append(Line(r"\mathbf{X}^\top\mathbf{T}", _sum(x.T, t)))
        solution += (
            r" = (\mathbf{X}^\top\mathbf{X} + \lambda\mathbf{I}_0)^{-1}\mathbf{X}^\top\mathbf{T}"
            if ridge
            else r" = \mathbf{X}^\dagger\mathbf{T}"
        )
    note = "I₀ is the identity with 0 for w₀" if "I}_0" in solution else "w₀ first"
    lines.append(Line(solution, fit.own_weights.T, note, names))
    lines.append(Line(r"\sum_n \mathrm{loss}_n", np.round(fit.losses.sum(), 20)))
    if ridge:
        penalty = ridge / 2 * np.square(fit.own_weights[:, 1:]).sum()
        lines.append(Line(r"\frac{1}{2}\lambda\|\mathbf{w}\|^2", penalty))
    return lines


def _svm(outcome: Outcome, fit: SVMFit) -> list[Line]:
    machine = fit.machines[outcome.output]
    support = np.flatnonzero(machine.alpha)
    rows, alpha, t = machine.rows[support], machine.alpha[support], machine.targets[support]
    x, free = fit.sample.inputs[rows], machine.free[support]
    slack = np.where(machine.slack[support] > 1e-9, machine.slack[support], 0)
    headings = [term_html("x1"), term_html("x2"), "<i>t</i>", "<i>α</i>", "<i>ξ</i>"]
    table = np.column_stack([x, t, alpha, slack])
    count = f"{len(rows):,} support vectors"
    listing = Line(r"\alpha_n > 0", table, count, headings, outcome.ids[rows])
    lines = [Line(r"\sum_n \alpha_n t_n", _sum(alpha, t))]
    if getattr(fit.method, "kernel", "") == "linear":
        lines.append(
            Line(r"\mathbf{w} = \sum_n \alpha_n t_n \mathbf{x}_n", _sum(alpha * t, x)[None])
        )
    if free.any():
        shown = np.flatnonzero(free)[: MOST_ROWS + 1]
        each = t[shown] - fit.kernel(x[shown], x) @ (alpha * t)
        formula = r"t_s - \sum_n \alpha_n t_n k(\mathbf{x}_n, \mathbf{x}_s)"
        note = "w₀ from each free vector"
        lines.append(Line(formula, each.round(10)[:, None], note, ids=outcome.ids[rows[shown]]))
    note = "" if free.any() else "no vector is free, so the middle of the allowed interval"
    lines.append(Line("w_0", np.array(machine.bias), note))
    half_norm = machine.norm_squared / 2
    lines.append(Line(r"\frac{1}{2}\|\mathbf{w}\|^2", np.array(half_norm)))
    price = getattr(fit.method, "C", np.inf)
    if np.isfinite(price):
        lines.append(
            Line(r"C\sum_n \xi_n", np.array(price * machine.slack[machine.slack > 1e-9].sum()))
        )
    both = np.array([[machine.primal, machine.dual]])
    return [*lines, Line(r"\mathrm{objective}", both, columns=["primal", "dual"]), listing]


def _gaussian(outcome: Outcome, fit: GaussianFit) -> list[Line]:
    lines = []
    for code in outcome.focus:
        name = escape(outcome.name(code))
        lines += [
            Line("p(C_k)", np.array(fit.priors[code]), name),
            Line(r"\mu_k", fit.means[code][None]),
            Line(r"\Sigma_k", fit.covariances[code]),
        ]
    return lines
