"""What the window reads from a fit, finished or not."""

import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground import SVM
from tests.learning.svm.problems import DEFINITE, gram, problem

KERNELS = [*DEFINITE, "sigmoid"]


@pytest.mark.parametrize("kernel", DEFINITE)
def test_the_animation_grows_from_one_pair_until_primal_and_dual_meet(kernel):
    points, labels = problem("overlapping", 40)
    *running, last = fits = list(SVM(kernel=kernel).steps(points, labels))
    assert {fit.status for fit in running} == {"running"}
    assert sorted(fits[1].binary_fits[0].working) == fits[1].support.tolist()
    assert [len(fit.support) for fit in fits[:2]] == [0, 2]
    assert (np.diff([fit.dual for fit in fits[:10]]) > 0).all()
    assert all(fit.dual <= last.dual + 1e-8 <= fit.primal + 2e-8 for fit in fits)
    assert last.primal == pytest.approx(last.dual)
    assert np.array_equal(last.alpha, last.method.fit(points, labels).alpha)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("scheme", ["one-vs-rest", "one-vs-one"])
def test_every_step_is_a_usable_fit(kernel, scheme):
    points, labels = problem("overlapping", 600, classes=3)
    for fit in list(SVM(kernel=kernel, C=100, multiclass=scheme).steps(points, labels))[::7]:
        outputs = fit.outputs(points)
        assert np.isfinite([fit.objective, *outputs.flat]).all()
        for machine, output in zip(fit.binary_fits, outputs, strict=True):
            assert_allclose(machine.values, output[machine.rows], atol=1e-6)
            assert abs(machine.alpha @ machine.targets) <= 1e-12 * machine.alpha.sum()
            assert set(machine.working) <= set(machine.rows)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("gamma", [0.5, 200])
def test_the_grid_agrees_with_the_points(kernel, gamma):
    method = SVM(kernel=kernel, gamma=gamma, standardise=True, multiclass="one-vs-one")
    fit = method.fit(*problem("overlapping", 300, classes=3))
    xs, ys = np.linspace(-4, 4, 70), np.linspace(0, 2, 50)
    nodes = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    assert_allclose(fit.model.on_grid(xs, ys).reshape(3, -1), fit.outputs(nodes), atol=1e-9)


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_terms_add_up_to_the_output(kernel):
    points, labels = problem("overlapping", 30, classes=3)
    fit = SVM(kernel=kernel, standardise=True, multiclass="one-vs-one").fit(points, labels)
    total = sum(fit.term(2, row)(points)[0] for row in range(30)) + fit.binary_fits[2].bias
    assert_allclose(total, fit.training_outputs[2], atol=1e-8)
    assert_allclose(fit.kernel(points, points[:4]), gram(fit.method, points, points[:4]))


def test_every_step_of_a_hard_margin_is_feasible():
    for fit in SVM("linear", np.inf).steps([(1, 3), (3, 3), (2, 1)], [1, 1, -1]):
        assert fit.alpha @ [1, 1, -1] == pytest.approx(0, abs=1e-12)


def test_fitting_does_not_import_scipy():
    code = (
        "import sys; from playground import SVM; SVM().fit([(0, 0), (1, 1)], [0, 1]);"
        "sys.exit('scipy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
