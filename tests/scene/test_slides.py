"""A step's slide, picture and stages in the lesson file."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

from playground.engine.explainers.key_figures import chosen_figures, figure_names
from playground.scene import illustration
from playground.scene.points import SceneError
from playground.scene.saving.decoding import decode
from playground.scene.saving.encoding import encode
from playground.scene.saving.summary import summarise

SCENE = {"methods": [{"name": "svm"}]}
FIRST = {"title": "a", "scene": SCENE | {"points": [[0, 0, 0], [1, 1, 1]]}}


def lesson_of(*steps):
    header = {"format": "discriminant-playground-lesson", "version": 2, "title": ""}
    return decode(json.dumps(header | {"steps": steps}).encode())


def picture(size=(4, 3), form="PNG"):
    Image.new("1", size).save(buffer := io.BytesIO(), form)
    return base64.b64encode(buffer.getvalue()).decode()


def test_every_field_comes_back_and_a_slide_passes_the_points_on():
    slide = {"title": "b", "slide": True, "picture": picture(), "notes": "Slowly."}
    last = {"title": "c", "scene": SCENE, "hidden": True, "play_training": True, "figures": []}
    lesson = decode(encode(lesson_of(FIRST, slide, last)))
    first, slide, last = lesson.steps
    assert (first.is_slide, first.starts_hidden, first.figures) == (False, False, None)
    assert (slide.is_slide, slide.notes) == (True, "Slowly.")
    assert illustration.decoded(slide.picture).size == (4, 3)
    assert (last.starts_hidden, last.plays_training, last.figures) == (True, True, ())
    assert last.scene.points is first.scene.points
    assert b"Slowly" not in encode(lesson.for_students())
    summary = summarise(encode(lesson))  # or its autosave would be taken for damaged
    assert (summary.step_count, summary.point_count) == (3, 2)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"slide": False}, "no scene"),
        ({"solution": SCENE}, "slide"),
        ({"picture": "figure.png"}, "base64"),
        ({"picture": picture(form="GIF")}, "PNG or JPEG"),
        ({"picture": picture((4097, 1))}, "4,096 pixels"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_bad_slide_is_refused_with_its_cause(fields, cause):
    with pytest.raises(SceneError, match=cause):
        lesson_of({"title": "", "slide": True} | fields)


def test_a_large_picture_is_shrunk_and_a_cut_one_is_reported(tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (500, 2000, 3), np.uint8)
    Image.fromarray(noise).save(path := tmp_path / "a.png", compress_level=0)
    content = illustration.from_file(path)
    assert len(content) <= illustration.MAX_BYTES
    assert illustration.decoded(content).size == (1920, 480)
    with pytest.raises(SceneError, match="damaged"):
        illustration.decoded(content[:5000])


def test_figures_are_chosen_by_a_word_of_their_name():
    names = ["Training error", "Objective <i>E</i>", "&nbsp; least", "Margin 1/‖w‖", "&nbsp; most"]
    figures = [(name, "1") for name in names]
    assert figure_names(figures) == ["Training error", "Objective", "Margin"]
    assert chosen_figures(figures, ["ERROR", "margin"]) == [figures[0], *figures[3:]]
    assert (chosen_figures(figures, None), chosen_figures(figures, [])) == (figures, [])
