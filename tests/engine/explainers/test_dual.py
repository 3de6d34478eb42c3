"""The slice through the dual, against the textbook's formulas written out here."""

import math

import numpy as np
import pytest

from playground import SVM
from playground.engine.charts.dual import dual_chart
from playground.engine.explainers.catalogue import explain
from playground.learning.work import finished
from tests.engine.explainers.test_working import FIVE, HARD, MASKED, PAIR, THREE, outcome_of
from tests.pictures import PALETTE, generated, scene_of


def slice_of(scene, *wanted):
    return finished(explain(outcome_of(scene)).dual_slice(wanted))


def test_three_points_by_hand():
    dual = slice_of(scene_of(*THREE, HARD))
    assert dual.numbers == (1, 2, 3)
    assert [*dual.peak, dual.best.primal, dual.best.dual] == pytest.approx([0.25, 0, 0.25, 0.25])
    assert dual.path[[0, -1]] == pytest.approx(np.array([[0, 0], [0.25, 0]]))
    trial = finished(dual.trial_at(np.array([0, 0.1])))  # w = 0.1 (4, 3) − 0.1 (1, 1)
    assert trial.fit.weights[0] == pytest.approx([-1, 0.3, 0.2])
    assert (trial.dual, trial.primal) == pytest.approx((0.2 - 0.065, 0.065 / 0.5**2))
    assert finished(dual.trial_at(np.zeros(2))).primal == math.inf


def test_the_solvers_path_only_climbs_and_stays_in_sight():
    dual = slice_of(scene_of([(1, 3), (3, 3), (2, 1)], [0, 0, 1], HARD))
    assert len(np.unique(dual.path.round(6), axis=0)) > 3
    assert np.diff(dual.heights(dual.path)).min() > -1e-9
    assert dual.path.max() < dual.reach < 1


def test_the_feasible_region_is_the_box_cut_by_the_third_bound():
    dual = slice_of(scene_of(*THREE, SVM("linear", 0.1)))
    corners = {tuple(it) for it in dual.corners.round(9).tolist()}
    assert corners == {(0, 0), (0.1, 0), (0, 0.1)}
    assert dual.nearest_feasible(np.array([0.1, 0.08])) == pytest.approx([0.06, 0.04])
    drawing = dual_chart(dual, PALETTE)
    side = len(drawing.image)
    inside, outside = drawing.image[[side * 3 // 4, side // 4], [side // 4, side * 3 // 4]]
    assert inside != outside == 0xFF000000 | PALETTE.background


@pytest.mark.parametrize(
    ("scene", "wanted"),
    [
        (scene_of(*FIVE, SVM("linear")), ()),
        (scene_of(*FIVE, SVM("linear", 2, class_weight="balanced")), (4, 1, 5)),
        (scene_of(*FIVE, SVM("poly", math.inf, degree=2)), (1, 2, 3)),
        (scene_of(*MASKED, SVM("linear", 5), inspected=(1, 2)), (1, 1, 99)),
        (generated("moons", 40, SVM(standardise=True)), ()),
    ],
)
def test_the_hill_is_the_dual_and_the_gap_closes_only_at_its_peak(scene, wanted):
    outcome, dual = outcome_of(scene), slice_of(scene, *wanted)
    binary = outcome.fit.binary_fits[outcome.output]
    x, t = outcome.fit.sample.inputs[binary.rows], binary.targets
    assert set(dual.numbers) <= set(binary.rows + 1)
    for place in np.random.default_rng(0).uniform(-0.1, 1, (8, 2)) * dual.reach:
        place = dual.nearest_feasible(place)
        trial = finished(dual.trial_at(place))
        tried = trial.fit.binary_fits[outcome.output]
        assert set(tried.working + 1) == set(dual.numbers)
        signed = tried.alpha * t
        assert signed.sum() == pytest.approx(0, abs=1e-9)
        expected = tried.alpha.sum() - signed @ outcome.fit.kernel(x, x) @ signed / 2
        assert [trial.dual, dual.heights(place)] == pytest.approx([expected] * 2, abs=1e-7)
        assert trial.dual - 1e-9 <= dual.best.dual <= trial.primal + 1e-9
    assert finished(dual.trial_at(dual.peak)).primal == pytest.approx(dual.best.dual)


def test_it_needs_three_points_and_a_concave_dual():
    assert not explain(outcome_of(scene_of(*PAIR, HARD))).has_dual
    assert not explain(outcome_of(scene_of(*FIVE, SVM("sigmoid")))).has_dual
