import math

import numpy as np
import pytest
from scipy.stats import norm

from playground import SVM, GaussianDiscriminant, LeastSquares
from playground.engine.bayes import bayes_discriminant
from playground.engine.marks import Badge, Badges, Stroke
from playground.engine.overlays.geometry import perpendicular
from playground.scene import edits
from playground.scene.generators import Recipe
from tests.pictures import generated, picture_of, scene_of, texts_of, vertices_of

# w = (1, 0) and w₀ = −1, with α = ½, ½, 1, 1, 1. The point (3, 1) has ξ = 3.
EXERCISE = [(0, 0), (0, 2), (3, 1), (2, 0), (2, 2)], [1, 1, 1, 0, 0], SVM(kernel="linear")
# w = (½, ½) and w₀ = −2.
DIAGONAL = [(3, 3), (4, 3), (1, 1)], [0, 0, 1], SVM(kernel="linear", C=math.inf)


def badged(picture, badge):
    (group,) = (it for it in picture.marks if isinstance(it, Badges) and it.badge == badge)
    return picture.outcome.rows(group.ids).tolist(), group.sizes


def test_rings_tell_free_from_bounded_and_are_sized_by_alpha():
    picture = picture_of(scene_of(*EXERCISE, "alpha"))
    assert badged(picture, Badge.FREE)[0] == [0, 1]
    assert badged(picture, Badge.FREE)[1] ** 2 == pytest.approx([0.5, 0.5])
    assert badged(picture, Badge.BOUNDED)[0] == [2, 3, 4]
    assert badged(picture, Badge.WRONG)[0] == [2]


def test_geometry_is_measured_in_plot_units():
    picture = picture_of(scene_of(*DIAGONAL, "normal", "offset", "ruler"))
    assert texts_of(picture) == ["w = (0.5, 0.5)", "−w₀/‖w‖ = 2.83", "2/‖w‖ = 2.83"]
    base, tip = vertices_of(picture, Stroke.ARROW)
    origin, nearest, low, high = vertices_of(picture, Stroke.MEASURE)
    assert [base.sum(), *(tip - base)] == pytest.approx([4, 0.5, 0.5])
    assert [*origin, *nearest, low.sum(), high.sum()] == pytest.approx([0, 0, 2, 2, 2, 6])
    line, label = perpendicular(picture.outcome, np.array([0.0, 2.0]))
    assert line.xy[1] == pytest.approx([1, 3])
    assert label.text == "y(x)/‖w‖ = −1.41"


def test_a_slack_segment_ends_on_the_points_own_margin():
    picture = picture_of(scene_of(*EXERCISE, "slack"))
    assert vertices_of(picture, Stroke.OUTLINE).ravel() == pytest.approx([3, 1, 0, 1])
    assert texts_of(picture) == ["ξ = 3"]


def test_level_lines_lie_at_the_values_on_their_labels():
    picture = picture_of(scene_of(*EXERCISE, "levels"))
    labelled = [it for it in picture.marks if getattr(it, "label", "")]
    assert len(labelled) == 8
    for line in labelled:
        assert line.xy[:, 0] - 1 == pytest.approx(float(line.label[4:].replace("−", "-")))


@pytest.mark.parametrize(("case", "answer"), [(DIAGONAL, "yes"), (EXERCISE, "no")])
def test_the_separability_badge(case, answer):
    assert texts_of(picture_of(scene_of(*case, "hulls"))) == [f"Linearly separable: {answer}"]


def test_ellipses_lie_at_one_and_two_standard_deviations():
    scene = generated("moons", 60, GaussianDiscriminant("separate"))
    own = scene.points.xy[scene.points.classes == 0]
    offsets = vertices_of(picture_of(scene), Stroke.OUTLINE)[:362] - own.mean(axis=0)
    distances = (offsets @ np.linalg.inv(np.cov(own.T, bias=True)) * offsets).sum(axis=1)
    assert set(distances.round(8)) == {1, 4}


def test_pairwise_lines_and_hatching_follow_the_scores():
    method = SVM(kernel="linear", multiclass="one-vs-rest")
    picture = picture_of(generated("three-in-a-row", 60, method, "pairwise", "ambiguity"))
    fit = picture.outcome.fit
    scores = np.sort(fit.decision_function(vertices_of(picture, Stroke.DOTTED)))
    assert np.diff(scores).min(axis=1) == pytest.approx(0, abs=1e-9)
    strokes = [it.xy for it in picture.marks if getattr(it, "stroke", None) == Stroke.HATCH][1]
    is_long = np.abs(strokes[0::3] - strokes[1::3])[:, 0] > 10 * picture.viewport.pixel[0]
    middles = (strokes[0::3] + strokes[1::3])[is_long] / 2  # a short one may only graze the edge
    assert len(middles) > 20
    assert ((fit.decision_function(middles) > 0).sum(axis=1) != 1).all()


def test_one_score_draws_the_selected_classs_own_zero():
    method = SVM(multiclass="one-vs-rest")
    scene = generated("three-in-a-row", 60, method, "one-score").changed(inspected=(2,))
    picture = picture_of(scene)
    scores = picture.outcome.fit.decision_function(vertices_of(picture, Stroke.BOUNDARY))
    assert scores[:, 2] == pytest.approx(0, abs=1e-3)


def test_the_selected_vectors_term():
    scene = scene_of([(0, 0), (9, 0)], [0, 1], SVM(gamma=1, C=math.inf), "term")
    picture = picture_of(scene, selection=scene.points.ids[:1])
    heights = np.exp(-np.square(vertices_of(picture, Stroke.OUTLINE)).sum(axis=1))
    assert set(heights.round(2)) == {0.1, 0.3, 0.5, 0.7, 0.9}


def test_the_bayes_boundary_and_error_of_two_gaussians():
    picture = picture_of(generated("gaussians", 20, LeastSquares(), "bayes"))
    assert vertices_of(picture, Stroke.TRUTH) @ (1, -0.4) == pytest.approx(0, abs=1e-9)
    assert texts_of(picture) == [f"Bayes error: {norm.cdf(-np.hypot(1, 0.4) / 0.9):.1%}"]


def test_the_bayes_error_of_moons_matches_a_large_sample():
    recipe = Recipe("moons", 20_000, 2)
    truth, points = bayes_discriminant(recipe), recipe.points()
    assert np.mean((truth(points.xy)[0] < 0) != points.classes) == pytest.approx(
        truth.error, abs=0.007
    )


def test_a_ghost_keeps_the_old_boundary():
    pinned = edits.with_boundary_pinned(scene_of([(0, 0), (2, 0)], [0, 1], SVM(kernel="linear")))
    picture = picture_of(pinned.changed(points=pinned.points.moved(pinned.points.ids[1:], (4, 0))))
    assert vertices_of(picture, Stroke.PINNED)[:, 0] == pytest.approx(1)
    assert vertices_of(picture, Stroke.BOUNDARY)[:, 0] == pytest.approx(2)


def test_resampling_draws_twenty_different_boundaries():
    picture = picture_of(generated("gaussians", 40, LeastSquares(), "resamples"))
    starts = {
        tuple(it.xy[0]) for it in picture.marks if getattr(it, "stroke", None) == Stroke.FAINT
    }
    assert len(starts) == 20
