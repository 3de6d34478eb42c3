"""The course's scenes, and edits to them, for checking what the captions say."""

import numpy as np

from playground.engine.outcome import Outcome
from playground.scene.course import built_in_lesson


def scenes(name):
    """Of the steps that have a plot."""
    return [step.scene for step in built_in_lesson(name).steps if not step.is_slide]


def solutions(name):
    """In the order of `scenes`, with None where a step has none."""
    return [step.solution for step in built_in_lesson(name).steps if not step.is_slide]


def slides(name):
    return [step.text for step in built_in_lesson(name).steps if step.is_slide]


def fit(scene, pane=0, **parameters):
    return scene.methods[pane].changed(**parameters).fit_sample(scene.sample)


def outcome(scene):
    return Outcome(scene, fit(scene))


def errors(scene, pane=0, **parameters):
    return int(fit(scene, pane, **parameters).misclassified.sum())


def unseen_error(scene, **parameters):
    test = scene.points.test
    return np.mean(fit(scene, **parameters).decide(test.xy) != test.classes)


def weights(scene, pane=0, **parameters):
    """w₀, then w, with the first class positive, as the window shows them."""
    return fit(scene, pane, **parameters).weights[0]


def y(result, *points):
    return result.outputs(np.array(points, float))[0]


def point_at(scene, xy):
    (row,) = np.flatnonzero((scene.points.xy == xy).all(axis=1))
    return scene.points.ids[row]


def moved(scene, start, end):
    return scene.changed(points=scene.points.moved(point_at(scene, start), end))


def erased(scene, xy):
    return scene.changed(points=scene.points.without(point_at(scene, xy)))


def grid(reach=3.0):
    ticks = np.linspace(-reach, reach, 41) + 0.013
    return np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)


def disagreement(first, second, points):
    return np.mean(first.decide(points) != second.decide(points))


def final(job):
    return [item for item in job if item is not None][-1]


def slope(function, at):
    """The gradient, by central differences."""
    steps = 1e-6 * np.eye(len(at))
    return np.array([function(at + it) - function(at - it) for it in steps]) / 2e-6


def numbers_in(slide, columns):
    """The last columns of the table on a slide, without its headings."""
    rows = slide.split(r"\end{array}")[0].split(r"\\")[1:]
    cells = (row.replace(r"\,", "").replace(r"\quad", "").split("&") for row in rows)
    return [[float(it) for it in row[-columns:]] for row in cells]
