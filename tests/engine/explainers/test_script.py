import math
import re
import subprocess
import sys

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from playground import (
    SVM,
    GaussianDiscriminant,
    LeastSquares,
    LogisticRegression,
    Perceptron,
    SigmoidGLM,
    TanhGLM,
)
from playground.engine.explainers.catalogue import explain
from playground.engine.outcome import Outcome
from playground.learning.catalogue import METHODS
from playground.learning.external import External
from playground.learning.hand_drawn import HandDrawn
from playground.learning.polynomial_basis import PolynomialBasis
from playground.scene.generators import Recipe
from playground.scene.points import Points, SceneError
from playground.scene.scene import Scene, default_class_names
from tests.engine.explainers.random_scenes import disagreement, random_course_method, random_scene

DESCENT = {"solver": "gradient-descent", "rate": 0.1}
WEIGHTED = {"class_weight": {"C₁": 4, "C₂": 0.3}}
CASES = [
    *(kind() for kind in METHODS.values() if kind is not SVM),
    *(
        SVM(kernel, C=2, gamma=0.5, degree=2, coef0=0.3)
        for kernel in SVM.parameters()["kernel"].titles
    ),
    SVM(C=math.inf, gamma=5),
    SVM(multiclass="one-vs-one"),
    SVM("sigmoid", multiclass="one-vs-one"),
    LeastSquares(5),
    LeastSquares(ridge=2, terms=("x1", "x1^2+x2^2")),
    PolynomialBasis(2, 0.1, "tanh-glm"),
    LogisticRegression(2, 0.1),
    TanhGLM(initial=(1, -1), **DESCENT),
    SigmoidGLM(**DESCENT),
    LogisticRegression(**DESCENT),
    GaussianDiscriminant("separate", (1, 3)),
    GaussianDiscriminant("shared", (1, 3, 9)),
    HandDrawn(1, 2, -0.5),
    SVM("poly", gamma=0.5, degree=2, coef0=-0.5),
    PolynomialBasis(2, 0.1, "tanh-glm", **DESCENT),
    LeastSquares(**WEIGHTED),
    LeastSquares(2, 3, **WEIGHTED),
    LeastSquares(terms=("x1", "x1^2", "x2^2", "x1^2+x2^2"), **WEIGHTED),
    TanhGLM(**WEIGHTED),
    SigmoidGLM(**DESCENT, **WEIGHTED),
    LogisticRegression(ridge=1, **WEIGHTED),
    SVM("exponential", multiclass="one-vs-rest", **WEIGHTED),
    SVM("linear", multiclass="one-vs-one", **WEIGHTED),
]
PROBES = np.random.default_rng(0).uniform(-3, 3, (200, 2))


def scene_of(method, generator="moons"):
    points = Recipe(generator, 45, noise=2).points()
    return Scene(points, default_class_names(points.classes.max() + 1), (method,))


def as_python(scene):
    return explain(Outcome(scene, scene.method.fit_sample(scene.sample))).script()


def run(code):
    variables = {}
    exec(code, variables)
    return variables


def check_reproduced(scene, probes, capsys):
    fit = scene.method.fit_sample(scene.sample)
    script = run(as_python(scene))
    ours, theirs = fit.outputs(probes), script["discriminant"](probes).T
    if isinstance(scene.method, LogisticRegression) and len(ours) > 1:
        ours, theirs = ours - ours[0], theirs - theirs[0]  # the softmax ignores a common shift
    assert theirs == pytest.approx(ours, abs=1e-3 * np.abs(ours).max())
    assert (script["predict"](probes) == fit.decide(probes)).all()
    assert capsys.readouterr().out.endswith(f"training error: {fit.training_error}\n")


@pytest.mark.parametrize("method", CASES, ids=lambda method: method.caption)
@pytest.mark.parametrize(
    ("generator", "standardise"), [("moons", False), ("moons", True), ("three-in-a-row", True)]
)
def test_the_script_reproduces_the_fit(method, generator, standardise, capsys):
    generator = "moons" if isinstance(method, HandDrawn) else generator
    check_reproduced(scene_of(method.changed(standardise=standardise), generator), PROBES, capsys)


@pytest.mark.parametrize("method", [LeastSquares(8), LogisticRegression(2), SVM("linear", 0.01)])
def test_raw_data_in_the_hundreds(method, capsys):
    points = Recipe("moons", 120, noise=2).points()
    scene = Scene(Points.of(100 * points.xy + 500, points.classes), methods=(method,))
    check_reproduced(scene, scene.points.xy, capsys)


def test_scipy_finds_the_same_minimum_from_zero():
    scene = scene_of(TanhGLM())
    code = re.sub(r"starts = .*", "starts = np.zeros((1, 3))", as_python(scene))
    assert run(code)["W"] == pytest.approx(scene.method.fit_sample(scene.sample).weights, rel=1e-3)


def test_collinear_points_get_the_smallest_weights():
    scene = Scene(
        Points.of([[0, 0], [1, 1], [2, 2], [3, 3]], [1, 1, 0, 0]), methods=(LeastSquares(),)
    )
    assert run(as_python(scene))["W"][0] == pytest.approx([-1.2, 0.4, 0.4])


@pytest.mark.parametrize("method", [LeastSquares(), SVM("linear", math.inf)])
def test_weights_are_printed_in_plot_units(method, capsys):
    points = Points.of([[10, 1], [10, -1], [12, 1], [12, -1]], [1, 1, 0, 0])
    run(as_python(Scene(points, methods=(method.changed(standardise=True),))))
    printed = [float(text) for text in re.findall(r" (-?\d+\.\d\S*)", capsys.readouterr().out)]
    assert sorted(printed) == pytest.approx([-11, 0, 0, 1], abs=1e-5)


def test_it_runs_by_itself_whatever_the_classes_are_named(tmp_path):
    names = ("a\"b'] # $rows", "=1+1\nimport é")
    code = as_python(scene_of(GaussianDiscriminant()).changed(class_names=names))
    assert tuple(run(code)["names"]) == names
    (tmp_path / "fit.py").write_text(code, "ascii")
    done = subprocess.run([sys.executable, tmp_path / "fit.py"], capture_output=True, text=True)
    assert (done.stderr, "training error" in done.stdout) == ("", True)


@pytest.mark.parametrize(
    ("method", "cause"),
    [
        (External(KNeighborsClassifier()), "KNeighborsClassifier cannot be written"),
        (SVM("linear", math.inf), "not separable"),
    ],
)
def test_what_cannot_be_written_is_refused(method, cause):
    with pytest.raises(SceneError, match=cause):
        as_python(scene_of(method))


# Hard for a second solver: large multipliers, ties, chaos, no minimum, no free vector.
TROUBLED_SEEDS = [13, 15, 38, 50, 82, 101, 125, 141, 205, 258, 286, 624, 686, 818, 1133]


@pytest.mark.parametrize("seed", [*TROUBLED_SEEDS, *range(2000, 2045)])
def test_the_script_agrees_with_any_scene(seed):
    scene = random_scene(seed)
    fit = scene.method.fit_sample(scene.sample)
    if fit.model is None:
        with pytest.raises(SceneError):
            as_python(scene)
    else:
        assert disagreement(explain(Outcome(scene, fit)).script(), fit) < 0.005


@pytest.mark.parametrize("seed", range(25))
def test_the_script_agrees_with_any_scene_of_the_other_methods(seed):
    scene = random_scene(seed, random_course_method)
    fit = scene.method.fit_sample(scene.sample)
    assert disagreement(explain(Outcome(scene, fit)).script(), fit) < 0.005


def test_a_perceptron_that_trained_for_long_is_restated():
    points = Points.of([[200, 200], [201, 200], [200, 201]], [0, 1, 1])
    scene = Scene(points, methods=(Perceptron(stop_after=20_000),))
    fit = scene.method.fit_sample(scene.sample)
    code = explain(Outcome(scene, fit)).script()
    assert "20,000 updates would take too long" in code
    assert disagreement(code, fit) == 0


@pytest.mark.parametrize("method", [SVM(), SVM("linear"), LogisticRegression(2), LeastSquares(3)])
@pytest.mark.parametrize("generator", ["moons", "three-in-a-row"])
def test_an_ordinary_scene_is_fitted_again_and_not_restated(method, generator):
    assert ".fit(" in as_python(scene_of(method, generator))


def test_the_script_agrees_on_a_band_too_thin_for_plain_powers():
    along, across = np.random.default_rng(0).normal(0, (1, 1e-3), (80, 2)).T
    points = Points.of(
        np.column_stack([along, along + across]), (np.sin(3 * along) > 0).astype(int)
    )
    scene, script = Scene(points, default_class_names(2), (LeastSquares(7),)), {}
    fit = scene.method.fit_sample(scene.sample)
    exec(explain(Outcome(scene, fit)).script(), script)
    assert pytest.approx(fit.training_outputs, abs=1e-6) == script["discriminant"](fit.points).T
