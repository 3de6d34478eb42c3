import math

import numpy as np
import pytest
from scipy.spatial import KDTree

from playground import SVM, GaussianDiscriminant, LeastSquares, TanhGLM
from playground.engine.frame_pipeline import Frame, FramePipeline
from playground.engine.marks import Badge, Badges, Stroke
from playground.engine.polylines import dashes
from playground.scene.generators import Recipe
from playground.scene.visible_area import VisibleArea
from tests.pictures import generated, lines_of, picture_of, request_for, scene_of, vertices_of

XOR = [(1, 1), (-1, -1), (1, -1), (-1, 1)], [0, 0, 1, 1]
HALF_PIXEL = 0.5 * np.exp(2j * np.pi * np.arange(16) / 16)


def along(picture, stroke, per_segment=9):
    """Pixels all along the drawn lines, not only at their vertices."""
    pixels = picture.viewport.to_pixels(lines_of(picture, stroke))
    between = np.linspace(pixels[:-1], pixels[1:], per_segment).reshape(-1, 2)
    return between[~np.isnan(between[:, 0])]


def changes_within_half_a_pixel(picture, pixels, zone_of):
    ring = pixels[:, None] + np.column_stack([HALF_PIXEL.real, HALF_PIXEL.imag])
    zones = zone_of(picture.viewport.to_plot(ring.reshape(-1, 2))).reshape(len(pixels), -1)
    return zones.min(axis=1) != zones.max(axis=1)


CASES = {
    "line": generated("gaussians", 60, SVM(kernel="linear")),
    "degree 10": generated("moons", 200, LeastSquares(10), noise=2),
    "tanh": generated("spirals", 150, TanhGLM(5)),
    "rbf": generated("moons", 300, SVM(gamma=30, C=10), noise=2),
    "exponential": generated("rings", 120, SVM(kernel="exponential"), noise=2),
    "sigmoid": generated("moons", 80, SVM(kernel="sigmoid", gamma=2)),
    "three lines": generated("three-in-a-row", 60, LeastSquares()),
    "three conics": generated("three-in-a-row", 60, GaussianDiscriminant("separate"), noise=3),
    "one-vs-rest": generated("three-in-a-row", 90, SVM(multiclass="one-vs-rest"), noise=3),
    "one-vs-one": generated("three-in-a-row", 90, SVM(multiclass="one-vs-one"), noise=3),
    "a vote of many": scene_of(
        np.random.default_rng(0).uniform(-2, 2, (36, 2)),
        np.arange(36) % 9,
        SVM(C=9, multiclass="one-vs-one"),
    ),
}


@pytest.mark.parametrize("scene", CASES.values(), ids=CASES)
def test_the_boundary_is_within_half_a_pixel_and_complete(scene):
    picture = picture_of(scene)
    fit, drawn = picture.outcome.fit, along(picture, Stroke.BOUNDARY)
    assert changes_within_half_a_pixel(picture, drawn, fit.decide).all()

    grid = np.stack(np.meshgrid(np.arange(0.3, 600, 2), np.arange(0.7, 400, 2)), axis=-1)
    decided = fit.decide(picture.viewport.to_plot(grid.reshape(-1, 2))).reshape(grid.shape[:2])
    crossings = grid[:, :-1][decided[:, 1:] != decided[:, :-1]]
    assert KDTree(drawn).query(crossings)[0].max() < 3


@pytest.mark.parametrize("name", ["line", "rbf", "exponential", "one-vs-one"])
def test_the_margins_of_one_machine_are_within_half_a_pixel(name):
    picture = picture_of(CASES[name].changed(inspected=(1, 2)))
    outcome, drawn = picture.outcome, along(picture, Stroke.MARGIN)

    def zone_of(points):
        return np.digitize(outcome.fit.outputs(points)[outcome.output], [-1, 1])

    # Where y barely peaks above 1 at a point, its loop is a pixel or two wide, under the marker.
    drawn = drawn[KDTree(picture.viewport.to_pixels(outcome.fit.points)).query(drawn)[0] > 2]
    assert len(drawn)
    assert changes_within_half_a_pixel(picture, drawn, zone_of).all()
    zero = vertices_of(picture, Stroke.INSPECTED)
    assert (len(zero) > 0) == (outcome.class_count > 2)
    assert outcome.fit.outputs(zero)[-1] == pytest.approx(0, abs=1e-3)


def test_each_pair_has_margins_only_beside_the_boundary_that_it_forms():
    # In a row, the outer classes never meet. Their machine's margins would slant through x₁ = ±3.
    points = [(-3, 0.5), (-1, 0.5), (1, -0.5), (3, -0.5)]
    picture = picture_of(scene_of(points, [0, 1, 1, 2], SVM(kernel="linear", C=math.inf)))
    assert set(vertices_of(picture, Stroke.MARGIN)[:, 0].round(6)) == {-3, -1, 1, 3}


@pytest.mark.parametrize("name", ["one-vs-one", "one-vs-rest", "a vote of many"])
def test_many_margins_belong_to_the_leading_classes_and_every_vector_is_ringed(name):
    picture = picture_of(CASES[name])
    fit, drawn = picture.outcome.fit, vertices_of(picture, Stroke.MARGIN)
    outputs, leaders = fit.outputs(drawn).T, np.argsort(-fit.decision_function(drawn))[:, :2]
    heights = outputs.max(axis=1)
    if fit.rule.pairwise:
        machines = [fit.rule.pairs.index(tuple(sorted(pair))) for pair in leaders]
        heights = np.abs(outputs[np.arange(len(drawn)), machines])
    assert len(drawn) > 100
    assert heights == pytest.approx(1, abs=0.01)
    rings = (it for it in picture.marks if isinstance(it, Badges) and it.badge != Badge.WRONG)
    ringed = np.sort(np.concatenate([it.ids for it in rings]))
    assert ringed.tolist() == picture.outcome.ids[fit.support].tolist()


@pytest.mark.parametrize("zoom", [1e3, 1e6])
def test_the_boundary_stays_exact_in_a_deep_zoom(zoom):
    scene = CASES["rbf"]
    for factor in (zoom**0.5, zoom**0.5):
        scene = scene.changed(
            view=scene.view.zoomed(factor, vertices_of(picture_of(scene), Stroke.BOUNDARY)[9])
        )
    picture = picture_of(scene)
    drawn = along(picture, Stroke.BOUNDARY)
    assert len(drawn) > 100
    assert changes_within_half_a_pixel(picture, drawn, picture.outcome.fit.decide).all()


@pytest.mark.parametrize("kernel", ["rbf", "exponential"])
@pytest.mark.parametrize("zoom", [1, 0.1, 1e-3])
def test_an_island_round_a_single_point_is_never_lost(kernel, zoom):
    crowd = np.random.default_rng(0).uniform(-3, 3, (400, 2))
    lone = np.array([3.977, 0.313])
    scene = scene_of([lone, *crowd], [0] + [1] * 400, SVM(kernel=kernel, gamma=1000, C=100))
    picture = picture_of(scene.changed(view=VisibleArea().zoomed(zoom, np.zeros(2))))
    offsets = picture.viewport.to_pixels(
        vertices_of(picture, Stroke.BOUNDARY)
    ) - picture.viewport.to_pixels(lone)
    assert picture.outcome.fit.decide(lone[None]) == 0
    assert len(offsets)
    assert np.hypot(*offsets.T).max() < 3


def test_two_points_give_vertical_lines_at_0_1_and_2():
    picture = picture_of(scene_of([(0, 0), (2, 0)], [1, 0], SVM(kernel="linear", C=math.inf)))
    assert vertices_of(picture, Stroke.BOUNDARY)[:, 0] == pytest.approx(1)
    assert set(vertices_of(picture, Stroke.MARGIN)[:, 0].round(9)) == {0, 2}


@pytest.mark.parametrize("method", [LeastSquares(), TanhGLM(), SVM(kernel="linear", C=1e10)])
def test_no_contour_is_traced_through_rounding_noise(method):
    picture = picture_of(scene_of(np.add(XOR[0], (0.1, 0.7)), XOR[1], method))
    assert picture.status.text.startswith("No boundary")
    assert not len(vertices_of(picture, Stroke.BOUNDARY))
    assert (picture.tint == 0xFFFFFFFF).all()


def test_underflow_far_from_a_narrow_kernel_draws_no_false_boundary():
    picture = picture_of(scene_of([(-0.5, 0), (0.5, 0)], [0, 1], SVM(gamma=200)))
    assert vertices_of(picture, Stroke.BOUNDARY)[:, 0] == pytest.approx(0, abs=0.01)


def draft_of(scene):
    pipeline = FramePipeline(starts=[scene.method.fit_sample(scene.sample)])
    pictures = (frame.active for frame in pipeline.frames(request_for(scene)) if frame)
    return next(it for it in pictures if it.is_draft and not it.outcome.is_unfinished)


@pytest.mark.parametrize("name", ["degree 10", "rbf", "exponential", "three conics", "one-vs-one"])
def test_a_drafts_boundary_lies_close_to_the_settled_one(name):
    draft, settled = draft_of(CASES[name]), picture_of(CASES[name])
    gaps = KDTree(along(settled, Stroke.BOUNDARY)).query(along(draft, Stroke.BOUNDARY))[0]
    assert not draft.is_rough
    assert np.percentile(gaps, 90) < 1


@pytest.mark.parametrize("method", [SVM("exponential"), SVM(C=0.01)], ids=["exponential", "rbf"])
@pytest.mark.parametrize(("offset", "zoom"), [(0, 1), (0, 1e5), (1e6, 1)])
def test_a_draft_uses_single_precision_only_where_it_does_not_show(offset, zoom, method):
    points = Recipe("moons", 600, 2).points()
    scene = scene_of(points.xy + offset, points.classes, method)
    scene = scene.changed(view=VisibleArea.around(points.xy + offset))
    for factor in (zoom**0.5, zoom**0.5):
        on_boundary = vertices_of(picture_of(scene), Stroke.BOUNDARY)[9]
        scene = scene.changed(view=scene.view.zoomed(factor, on_boundary))
    draft = draft_of(scene)
    drawn = draft.viewport.to_pixels(vertices_of(draft, Stroke.BOUNDARY))
    assert changes_within_half_a_pixel(draft, drawn, draft.outcome.fit.decide).mean() > 0.8


@pytest.mark.parametrize("may_bend", [True, False])
def test_dashes_keep_their_length_and_never_cross_a_gap(may_bend):
    xs = np.arange(0.0, 104, 4)
    lower, upper = (np.column_stack([xs, np.full(len(xs), y)]) for y in (0.0, 50.0))
    line = np.vstack([lower, [(np.nan, np.nan)], upper])
    starts, ends = dashes(line, np.array([7.0, 5.0]), may_bend).reshape(-1, 2, 2).swapaxes(0, 1)
    np.testing.assert_allclose(starts[:, 1], ends[:, 1], atol=1e-6)
    assert (ends - starts)[:, 0].sum() == pytest.approx(17 * 7, abs=1e-3)  # 200 pixels of line
    if not may_bend:
        assert len(starts) == 18  # the gap cuts one dash in two


def test_a_pan_reuses_the_fit():
    pipeline, scene = FramePipeline(), CASES["rbf"]

    def final_fit(scene):
        frames = [it for it in pipeline.frames(request_for(scene)) if isinstance(it, Frame)]
        return frames[-1].active.outcome.fit

    assert final_fit(scene) is final_fit(scene.changed(view=VisibleArea(0, 1, 0, 1)))


def test_two_classes_that_never_meet_have_no_margin():
    random, classes = np.random.default_rng(2027), np.arange(500) % 6
    centres = np.column_stack(
        [2.2 * np.cos(classes * np.pi / 3), 1.3 * np.sin(classes * np.pi / 3)]
    )
    shapes = random.normal(0.5 * np.eye(2), 0.3, (6, 2, 2))
    points = centres + (shapes[classes] @ random.normal(size=(500, 2, 1)))[..., 0]
    picture = picture_of(scene_of(points, classes, SVM(), view=VisibleArea.around(points)))

    def leaders_along(stroke):
        scores = picture.outcome.fit.decision_function(vertices_of(picture, stroke))
        return set(map(frozenset, np.argsort(-scores)[:, :2].tolist()))

    assert leaders_along(Stroke.MARGIN) <= leaders_along(Stroke.BOUNDARY)
