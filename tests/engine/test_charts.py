"""Each number that a deeper view shows, against an independent calculation."""

import math

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel

from playground import SVM, LeastSquares, LogisticRegression, TanhGLM
from playground.engine.charts.gram import gram_chart
from playground.engine.charts.losses import loss_charts
from playground.engine.charts.profile import profile_chart
from playground.engine.charts.searches import best_setting, sweep_chart, sweeping
from playground.engine.charts.space import space_of
from playground.engine.charts.training import run_of
from playground.engine.explainers.catalogue import explain
from playground.engine.marks import Label
from playground.engine.numbers import number
from playground.engine.point_table import point_columns
from playground.learning.hand_drawn import HandDrawn
from playground.learning.method import last
from playground.learning.work import finished
from playground.scene import edits
from tests.engine.test_overlays import DIAGONAL, EXERCISE
from tests.pictures import PALETTE, generated, picture_of, plain, scene_of

NOTHING = np.empty(0, int)


def outcome_of(scene):
    return picture_of(scene).outcome


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.0, "0"),
        (-1.23456, "−1.235"),
        (12345.6, "12346"),
        (1e6, "10⁶"),
        (2.5e-7, "2.5×10⁻⁷"),
        (math.inf, "∞"),
    ],
)
def test_numbers_are_written_as_people_write_them(value, text):
    assert number(value) == text


def test_the_formula_and_figures_of_the_five_point_exercise():
    outcome = outcome_of(scene_of(*EXERCISE))
    assert [plain(line) for line in explain(outcome).formula()] == ["y(x) = x1 − 1"]
    assert {name: plain(value) for name, value in explain(outcome).figures()} == {
        "Training error": "20.0% (1/5)",
        "Support vectors": "5 (2 free)",
        "Margin 1/‖w‖": "1",
    }


def test_a_kernel_shows_both_gamma_and_sigma_and_a_sigmoid_shows_no_margin():
    assert (
        plain(explain(outcome_of(generated("moons", 20, SVM(gamma=2)))).formula()[-1]) == "σ = 0.5"
    )
    figures = explain(outcome_of(generated("moons", 20, SVM(kernel="sigmoid")))).figures()
    assert not [name for name, _ in figures if "Margin" in name]


def test_a_hand_drawn_line_stands_beside_the_optima():
    outcome = outcome_of(scene_of(*DIAGONAL[:2], HandDrawn(1, 0, -2.5)))
    values = [plain(value) for _, value in explain(outcome).figures()]
    assert values == ["0.0% (0/3)", "0 wrong", "0.375", "0", "0.5", "1.414"]


def test_the_point_table_of_the_five_point_exercise():
    outcome = outcome_of(scene_of(*EXERCISE))
    columns = finished(point_columns(outcome))
    assert columns["t"].tolist() == [-1, -1, -1, 1, 1]
    assert columns["y(x)"] == pytest.approx([-1, -1, 2, 1, 1])
    assert columns["α"] == pytest.approx([0.5, 0.5, 1, 1, 1])
    assert columns["ξ (loss)"].round(12).tolist() == [0, 0, 3, 0, 0]
    kinds = explain(outcome).column_words["kind"]
    assert [kinds[int(it)] for it in columns["kind"][1:3]] == [
        "free, on the margin",
        "bounded, ξ > 1",
    ]


def test_the_point_table_of_a_glm_with_test_points():
    scene = edits.with_share_held_out(generated("gaussians", 40, TanhGLM()), 0.3)
    outcome = outcome_of(scene)
    columns, (w0, *w) = finished(point_columns(outcome)), outcome.fit.weights[0]
    y, t = np.tanh(scene.points.xy @ w + w0), 1 - 2 * scene.points.classes
    assert columns["y(x)"] == pytest.approx(y)
    expected = np.where(scene.points.is_test, np.nan, (y - t) ** 2 / 2)
    assert columns["loss"] == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("method", "name", "curve"),
    [
        (LeastSquares(), "squared", lambda z: (z - 1) ** 2 / 2),
        (TanhGLM(), "tanh-squared", lambda z: (np.tanh(z) - 1) ** 2 / 2),
        (LogisticRegression(), "logistic", lambda z: np.log1p(np.exp(-z))),
        (SVM(class_weight={"C₁": 3}), "hinge", lambda z: np.maximum(1 - z, 0)),
    ],
)
def test_points_sit_on_their_methods_loss_curve(method, name, curve):
    chart = loss_charts(outcome_of(generated("gaussians", 50, method)), NOTHING)[-1]
    (line,) = [it for it in chart.marks if it.label == name]
    for z, loss in (chart.points.xy.T, line.xy.T):
        assert loss == pytest.approx(curve(z), abs=1e-8)


def test_the_gram_matrix_is_sorted_by_class():
    points = np.array([(0, 0), (1, 0), (0.5, 1), (2, 0)])
    chart = gram_chart(outcome_of(scene_of(points, [1, 0, 1, 0], SVM(gamma=0.5))), NOTHING, PALETTE)
    expected = rbf_kernel(points[[1, 3, 0, 2]], gamma=0.5).ravel()
    assert [float(text) for *_, text in chart.texts] == pytest.approx(expected, rel=5e-3)


def test_the_profile_of_a_cubic_marks_its_roots():
    method = LeastSquares(terms=("x1", "x1^2", "x1^3"))
    outcome = outcome_of(scene_of([(-3, 0), (-1, 0), (1, 0), (3, 0)], [0, 1, 0, 1], method))
    roots = [it.xy[0] for it in profile_chart(outcome, NOTHING).marks if isinstance(it, Label)]
    assert roots == pytest.approx([-math.sqrt(7), 0, math.sqrt(7)], abs=1e-5)


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize(("generator", "lift"), [("rings", "x1^2+x2^2"), ("xor", "x1*x2")])
def test_the_plane_separates_the_lifted_points_and_its_cut_is_on_it(generator, lift, standardise):
    method = LeastSquares(terms=("x1", "x2", lift), standardise=standardise)
    outcome = outcome_of(generated(generator, 80, method))
    space = space_of(outcome, NOTHING)
    heights = np.column_stack([space.points.xy, space.heights]) @ space.plane[:3] + space.plane[3]
    assert heights == pytest.approx(outcome.fit.training_outputs[0], abs=1e-9)
    assert np.nanmax(np.abs(space.cut @ space.plane[:3] + space.plane[3])) < 0.01
    assert space.plane_corners @ space.plane[:3] == pytest.approx(-space.plane[3])


def test_a_recording_is_the_solvers_own_steps_and_primal_meets_dual():
    scene = generated("gaussians", 30, SVM(kernel="linear"))
    run = finished(run_of(scene.method, scene.sample))
    steps = list(scene.method.steps(scene.points.xy, -scene.points.classes))
    primal, dual = run.curves["primal"][:, 1], run.curves["dual"][:, 1]
    assert dual == pytest.approx([step.dual for step in steps])
    assert dual[0] == 0
    assert primal[-1] == pytest.approx(dual[-1])


@pytest.mark.parametrize("method", [SVM("linear"), SVM("poly"), SVM(C=np.inf)])
def test_the_optimum_stays_between_the_charted_dual_and_primal(method):
    scene = generated("moons", 80, method)
    curves = finished(run_of(method, scene.sample)).curves
    primal, dual = curves["primal"][:, 1], curves["dual"][:, 1]
    assert np.nanmin(primal) == pytest.approx(dual[-1])
    assert (np.nanmin(dual), np.nanmax(dual)) == pytest.approx((0, primal[-1]))


def test_a_hard_margins_charted_primal_is_that_of_the_boundary_drawn():
    """That is 1 / 2d², where d is the distance from the boundary to the nearest point."""
    scene = generated("blobs", 40, SVM("linear", np.inf), noise=1.5)
    run = finished(run_of(scene.method, scene.sample))
    x, t = scene.points.xy, 1 - 2 * scene.points.classes
    lines = [fit.weights[0] for fit in run.fits[1:]]
    nearest = np.array([(t * (x @ w + w0)).min() / np.hypot(*w) for w0, *w in lines])
    expected = np.where(nearest > 0, 0.5 / nearest**2, np.nan)
    assert np.nanmax(expected) > 1.1 * expected[-1]
    assert run.curves["primal"][:, 1] == pytest.approx([np.nan, *expected], nan_ok=True)


def test_a_sweep_gives_the_errors_of_ordinary_fits():
    scene = edits.with_fresh_test_points(generated("moons", 60, LeastSquares(), noise=2))
    sweep, test = last(filter(None, sweeping(scene, "degree"))), scene.points.test
    fits = [LeastSquares(degree).fit_sample(scene.sample) for degree in range(1, 11)]
    assert sweep.training == pytest.approx([fit.training_error for fit in fits])
    assert sweep.test == pytest.approx(
        [np.mean(fit.decide(test.xy) != test.classes) for fit in fits]
    )


@pytest.mark.parametrize("rate", [0.01, 5, 60])
def test_both_solvers_paths_stay_on_the_error_surface(rate):
    scene = generated("gaussians", 20, TanhGLM(solver="gradient-descent", rate=rate))
    run = finished(run_of(scene.method, scene.sample))
    surface = finished(explain(outcome_of(scene)).error_surface(run, PALETTE))
    assert all(map(surface.drawing.view.contains, (*surface.path, *surface.rival_path)))


def test_an_error_axis_has_no_room_for_a_negative_tick_and_the_best_setting_is_named():
    scene = generated("blobs", 20, SVM("linear"))
    sweep = last(filter(None, sweeping(scene, "C")))
    view = sweep_chart(sweep, scene.method).view
    assert -0.04 * view.top < view.bottom <= 0
    assert best_setting(sweep.search, scene.method) == "Best: 0.0% at C = 0.1"
