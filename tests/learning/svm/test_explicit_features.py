"""A linear SVM on weighted monomials is the SVM with the polynomial kernel."""

import numpy as np
import pytest
from pytest import approx  # noqa: PT013
from sklearn.svm import SVC

from playground import SVM
from playground.engine.explainers.catalogue import explain, working_of
from playground.engine.outcome import Outcome
from playground.scene.generators import Recipe
from tests.arithmetic import checked_sides
from tests.pictures import generated, plain

PROBES = Recipe("checkerboard", 40).points().xy


def quadratic(points):
    (a, b), root = points.T, np.sqrt(2)
    return np.column_stack([root * a, root * b, a * a, root * a * b, b * b])


def test_it_is_a_linear_svm_on_the_five_features():
    points = Recipe("rings", 30, 2).points()
    method = SVM("features", degree=2)
    assert method.kernel_function.features(PROBES) == approx(quadratic(PROBES))
    peer = SVC(kernel="linear", tol=1e-9).fit(quadratic(points.xy), points.classes)
    ours = method.fit(points.xy, points.classes).decision_function(PROBES)
    assert ours == approx(peer.decision_function(quadratic(PROBES)), abs=1e-4)


@pytest.mark.parametrize("degree", [1, 2, 5])
@pytest.mark.parametrize("generator", ["moons", "three-in-a-row"])
def test_it_equals_the_polynomial_kernel(generator, degree):
    points = Recipe(generator, 30, 2).points()
    mapped, kernel = (
        SVM(name, degree=degree).fit(points.xy, points.classes) for name in ("features", "poly")
    )
    assert mapped.kernel(PROBES, PROBES) + 1 == approx(kernel.kernel(PROBES, PROBES), 1e-9, 1e-9)
    assert mapped.outputs(PROBES) == approx(kernel.outputs(PROBES), rel=1e-6, abs=1e-6)


@pytest.mark.parametrize("degree", [2, 6])
def test_it_is_explained_by_its_features(degree):
    scene = generated("rings", 8, SVM("features", degree=degree))
    outcome = Outcome(scene, scene.method.fit_sample(scene.sample))
    assert plain(explain(outcome).formula()[1]).startswith("φ(x) = (√")
    assert plain(explain(outcome).formula()[-1]).startswith("w = (") == (degree == 2)
    assert "w = Σₙ αₙtₙφ(xₙ) = " in working_of(outcome).as_text()
    assert checked_sides(working_of(outcome)) >= 3
    exec(explain(outcome).script(), script := {})
    assert (script["predict"](PROBES) == outcome.fit.decide(PROBES)).all()
