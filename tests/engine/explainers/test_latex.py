import re
import shutil
import subprocess

import numpy as np
import pytest

from playground import SVM, GaussianDiscriminant, LeastSquares, TanhGLM
from playground.engine.explainers.catalogue import explain
from playground.engine.maths.latex_text import latex_text
from playground.engine.outcome import Outcome
from playground.scene.generators import Recipe
from playground.scene.points import Points, SceneError
from playground.scene.scene import Scene

AS_PYTHON = [
    (r" \\\\\n&\\quad", ""),
    (r" \\times 10\^\{(-?\d+)\}", r"e\1"),
    (r"\^\{?(-?\d+)\}?", r"**\1"),
    (r"\\,|(?<=\d) (?=x)", "*"),
    (r"\\frac\{(.*?)\}\{(.*?)\}", r"(\1)/\2"),
    (r"\\mathbf\{[xu]\}'", "p"),
    (r"\\mathbf\{[xu]\}", "q"),
    (r"\\\|(.*?)\\\|", r"norm(\1)"),
    (r"\^\{\\mathrm\{T\}\}", "@"),
    (r"\\left|\\right|\\", ""),
]


def evaluated(latex, point):
    """Every output at the point, from nothing but the printed formulas."""
    for pattern, replacement in AS_PYTHON:
        latex = re.sub(pattern, replacement, latex)
    lines = dict(re.findall(r"^(.*) &= (.*?) ?$", latex, re.MULTILINE))
    names = {"exp": np.exp, "tanh": np.tanh, "norm": np.linalg.norm}

    def units(x):
        return np.array(eval(lines.get("q", "x_1, x_2"), {"x_1": x[0], "x_2": x[1]}))

    def kernel(p, q):
        return eval(lines["k(q, p)"], names | {"p": units(p), "q": units(q)})

    values = {"x_1": point[0], "x_2": point[1], "q": point, "k": kernel}
    return [eval(body, values) for head, body in lines.items() if head.endswith("(q)")]


def written(points, method, names=("A", "B", "C")):
    scene = Scene(points, names, (method,))
    fit = method.fit_sample(scene.sample)
    return explain(Outcome(scene, fit)).latex(), fit


def test_a_line():
    points = Points.of([[10, 1], [10, -1], [12, 1], [12, -1]], [1, 1, 0, 0])
    assert written(points, LeastSquares(standardise=True), ("C₁", "50% <b>_x"))[0].splitlines() == [
        r"\begin{aligned}",
        r"y(\mathbf{x}) &= x_1 - 11 \\",
        r"& \text{C}_{1} \text{ where } y(\mathbf{x}) > 0, \text{ otherwise } "
        r"\text{50\% \textless{}b\textgreater{}\_x}",
        r"\end{aligned}",
    ]


@pytest.mark.parametrize(
    "method",
    [
        LeastSquares(3),
        LeastSquares(terms=("x2", "x1^2+x2^2")),
        TanhGLM(2),
        GaussianDiscriminant("separate"),
        SVM("poly", degree=2),
        SVM("linear", multiclass="one-vs-one"),
        SVM("rbf", gamma=0.5),
        SVM("exponential", multiclass="one-vs-one"),
        SVM("sigmoid", coef0=-1),
    ],
    ids=lambda method: method.caption,
)
@pytest.mark.parametrize("generator", ["moons", "three-in-a-row"])
@pytest.mark.parametrize(("stretch", "shift"), [(1, 0), (1e-6, 0), (10, 2000)])
def test_the_printed_formula_reproduces_the_outputs(method, generator, stretch, shift):
    points = Recipe(generator, 15, noise=2).points()
    points = Points.of(stretch * points.xy + shift, points.classes)
    latex, fit = written(points, method.changed(standardise=stretch != 1))
    printed = np.transpose([evaluated(latex, point) for point in points.xy[:4]])
    assert printed == pytest.approx(fit.outputs(points.xy[:4]), abs=3e-3)


def test_a_long_expansion_is_abridged():
    latex, fit = written(Recipe("gaussians", 200).points(), SVM())
    assert f"({len(fit.support)} support vectors in all)" in latex
    assert len(latex) < 1000


def test_without_a_fit_there_is_a_reason():
    with pytest.raises(SceneError, match="needs two classes"):
        written(Points(), SVM())


NAMES = {
    "ω₁": r"{\omega}_{1}",
    "≥50K": r"{\geq}\text{50K}",
    'a"b': r"\text{a\texttt{\char34}b}",
    "año": r"\text{a\~{n}o}",
    "x₁²": r"{\text{x}_{1}}^{2}",
    "好\x07": r"\text{[U+597D][U+0007]}",
}


@pytest.mark.parametrize(("name", "latex"), NAMES.items())
def test_a_name_is_written_with_what_pdflatex_knows(name, latex):
    assert latex_text(name) == latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_pdflatex_compiles_any_name(tmp_path):
    every = ["".join(map(chr, range(first, first + 16))) for first in range(0, 0x2300, 16)]
    formulas = [written(Recipe("three-in-a-row", 9).points(), SVM(), tuple(NAMES))[0]]
    formulas += [f"y_{{{latex_text(name)}}}" for name in [*NAMES, *every]]
    body = "\n\n".join(f"${formula}$" for formula in formulas)
    source = rf"\documentclass{{article}}\usepackage{{amsmath}}\begin{{document}}{body}"
    (tmp_path / "names.tex").write_text(source + r"\end{document}", encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "names.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout[-600:]
