import errno
import json
import math
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground import SVM, LeastSquares, TanhGLM
from playground.learning.catalogue import METHODS
from playground.scene.generators import Recipe
from playground.scene.lesson import Goal
from playground.scene.points import Points, SceneError
from playground.scene.saving.decoding import decode
from playground.scene.saving.encoding import encode
from playground.scene.saving.files import open_file, save
from playground.scene.scene import Scene
from playground.scene.visible_area import VisibleArea

SAVED = Path(__file__).parent / "saved"
VERSION_1 = (SAVED / "scene-version-1.json").read_bytes()


@pytest.mark.parametrize(
    ("fields", "inspected"),
    [
        ({}, ()),
        ({"layers": ["slack"]}, (0, 1)),
        ({"active_class": 2, "rival_class": 0}, (2, 0)),
        ({"active_class": 2, "inspected": []}, ()),
        ({"inspected": [1]}, (1,)),
        ({"inspected": [0, 3]}, ()),
    ],
)
def test_the_inspected_classes_are_kept_and_once_were_the_last_two_picked(fields, inspected):
    record = {"format": "discriminant-playground-scene", "version": 2, "classes": list("abc")}
    scene = decode(json.dumps(record | {"methods": [{"name": "svm"}]} | fields).encode())
    assert scene.inspected == decode(encode(scene)).inspected == inspected


def test_a_version_1_scene_opens_whole():
    scene = open_file(SAVED / "scene-version-1.json")
    assert scene.methods == (
        SVM(kernel="linear", multiclass="one-vs-rest"),
        TanhGLM(2, 0.01, standardise=True, terms=("x1", "x1*x2")),
        SVM(C=math.inf, gamma=0.5, multiclass="one-vs-rest"),
    )
    assert scene.class_names == ("pass", "fail", "unused")
    assert (scene.active_pane, scene.active_class, scene.inspected) == (0, 1, (1, 0))
    assert (scene.view, scene.axis_titles) == (VisibleArea(-1, 4, -1, 3, False), ("hours", "sleep"))
    assert (scene.recipe, scene.choices) == (Recipe("blobs", 6, 0.5, 7), {"sweep": "C"})
    assert "slack" in scene.layers
    assert scene.points.test.xy.tolist() == [[0.5, 0.25]]
    assert [(it.label, it.method, len(it.points)) for it in scene.pins] == [
        ("before", LeastSquares(), 2)
    ]
    assert scene.method.fit_sample(scene.sample).weights[0] == pytest.approx([-1, 1, 0])


def test_a_version_1_lesson_opens_whole():
    lesson = open_file(SAVED / "lesson-version-1.json")
    first, second = lesson.steps
    assert (lesson.title, lesson.course, first.views, first.controls) == (
        "Two points",
        "Examples",
        ("table",),
        ("C",),
    )
    assert second.scene.points.xy.tolist() == [[0, 0], [2, 0]]
    assert second.challenge.goals == (Goal("margin", at_least=2),)


@pytest.mark.parametrize("kind", METHODS.values())
def test_a_round_trip_is_exact(kind):
    xy = np.random.default_rng(0).normal(size=(50, 2)) * (1e-9, 1e9)
    scene = Scene(Points.of(xy, np.arange(50) % 3), ("=1+1", "<b>x", 'a"b'), (kind(),))
    again = decode(encode(scene))
    assert (again.points.xy == xy).all()
    assert (again.methods, again.class_names) == (scene.methods, scene.class_names)
    assert encode(again) == encode(scene)


def edited(**values):
    return json.dumps(json.loads(VERSION_1) | values).encode()


def test_names_typed_in_another_case_are_understood():
    scene = decode(edited(methods=[{"name": " SVM", "kernel": "Linear", "C": "Inf"}]))
    assert scene.method == SVM("linear", math.inf, multiclass="one-vs-rest")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (VERSION_1[:-40], "truncated"),
        (VERSION_1.decode().encode("utf-16"), "it is not UTF-8 text"),
        (b'{"type": "FeatureCollection"}', "not a Discriminant Playground scene"),
        (edited(version=3), "format version 3"),
        (edited(points=[[0, "x", 0]]), r"points\[0\]\[1\]"),
        (edited(points=[[0, 0, 5]]), "class beyond"),
        (edited(methods=[{"name": "svm", "C": -1}], active_pane=0), "C must be greater"),
        (edited(methods=[{"name": "forest"}]), "no method named 'forest'"),
        (edited(view={"left": 1, "right": 1}), "view"),
        (edited(recipe={"size": 10**12}), "impossible size"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(SceneError, match=cause):
        decode(content)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.integers(0, len(VERSION_1)),
    st.integers(0, 6),
    st.sampled_from([b"", b"-", b"[]", b"null", b"1e999", b"99", b"\xff", b'""']),
)
def test_any_damage_gives_a_scene_or_one_plain_line(place, length, filler):
    try:
        result = decode(VERSION_1[:place] + filler + VERSION_1[place + length :])
    except SceneError as error:
        result = str(error)
    assert isinstance(result, Scene) or len(result.splitlines()) == 1


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "work.json"
    path.write_bytes(VERSION_1)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SceneError, match="No space left"):
        save(Scene(), path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == VERSION_1


def test_a_scene_never_replaces_a_data_file(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text("x,y,label\n1,2,a\n")
    with pytest.raises(SceneError, match="not a scene"):
        save(Scene(), path)
    assert path.read_text() == "x,y,label\n1,2,a\n"


def test_a_version_1_svm_that_does_not_say_is_one_against_the_rest():
    pinned = [{"label": "", "method": {"name": "SVM"}, "points": []}]
    scene = decode(edited(methods=[{"name": "svm"}], ghosts=pinned))
    assert scene.method.multiclass == scene.pins[0].method.multiclass == "one-vs-rest"


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(*[st.floats(-1e150, 1e150)] * 2), min_size=1, max_size=3))
def test_any_points_that_can_be_plotted_are_saved_with_their_view(points):
    scene = Scene(Points.of(points, 0), view=VisibleArea.around(np.array(points)))
    again = decode(encode(scene))
    assert scene.view.is_drawable
    assert (again.view, again.points.xy.tolist()) == (scene.view, scene.points.xy.tolist())


@pytest.mark.parametrize("size", [1e101, 1e-120])
def test_a_version_1_scene_opens_whatever_the_size_of_its_view(size):
    view = {"left": -size, "right": size, "bottom": -size, "top": size}
    scene = decode(edited(view=view, points=[[0, 0, 0], [size / 2, size / 2, 1]]))
    assert scene.view.is_drawable
    assert scene.view.left < 0 < size / 2 < scene.view.right


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("text", "ends"),
    [("-3 -0.8 3 1e2", ((-3, -0.8), (3, 100))), ("1 2", None), ("nan 0 1 1", None)],
)
def test_a_profile_line_that_was_saved_as_a_string_opens(version, text, ends):
    scene = decode(edited(version=version, choices={"sweep": "C", "profile": text}))
    assert (scene.profile, scene.choices) == (ends, {"sweep": "C"})
    assert decode(encode(scene)).profile == ends


@pytest.mark.parametrize(("text", "spot"), [("0, -1.5", (0, -1.5)), ("1", None), ("inf, 0", None)])
def test_a_query_that_was_saved_as_a_string_opens(text, spot):
    scene = decode(edited(choices={"query": text}))
    assert (scene.query, scene.choices) == (spot, {})
    assert decode(encode(scene)).query == spot
