import math

import numpy as np
import pytest

from playground import SVM, GaussianDiscriminant, LeastSquares
from playground.learning.hand_drawn import HandDrawn
from playground.scene.course import built_in_lesson, lesson_files
from playground.scene.glide import Glide
from playground.scene.points import Points
from playground.scene.scene import Scene


def half_way(first, last):
    return Glide(Scene(methods=(first,)), Scene(methods=(last,))).at(0.5).method


def rows(points):
    return sorted(np.column_stack([points.xy, points.classes]).tolist())


def test_only_the_moved_point_glides_although_another_was_erased_before_it():
    start = Scene(Points.of([(0, 0), (1, 0), (2, 0), (5, 5)], [0, 1, 1, 1]))
    end = Scene(Points.of([(1, 0), (4, 2), (5, 5)], [1, 1, 1]))
    glide = Glide(start, end)
    assert rows(glide.at(0).points) == rows(start.points)
    assert rows(glide.at(0.75).points) == [[1, 0, 1], [3.5, 1.5, 1], [5, 5, 1]]
    assert rows(glide.at(1).points) == rows(end.points)


def test_a_parameter_moves_as_its_slider_does():
    assert half_way(SVM(C=1), SVM(C=100)).C == 10
    assert 1 < half_way(SVM(C=1), SVM(C=math.inf)).C < math.inf
    assert 0 < half_way(LeastSquares(ridge=0), LeastSquares(ridge=1)).ridge < 0.5
    assert half_way(LeastSquares(degree=1), LeastSquares(degree=5)).degree == 3
    priors = (GaussianDiscriminant(priors=it) for it in ((0.5, 0.5), (0.9, 0.1)))
    assert half_way(*priors).priors == (0.7, 0.3)


def test_a_line_turns_and_never_vanishes():
    line = half_way(HandDrawn(1, 1, 0), HandDrawn(-1, -1, 2))
    assert (abs(line.w1), line.w1 + line.w2, line.w0) == (1, 0, 1)
    assert half_way(HandDrawn(-1, 2, 0), HandDrawn(1, 2, 0)) == HandDrawn(0, 2, 0)


def test_what_cannot_glide_is_switched_at_once():
    assert Glide(Scene(methods=(SVM(),)), Scene(methods=(LeastSquares(),) * 2)).is_instant
    assert half_way(SVM("linear", C=1), SVM("rbf", C=100)) == SVM("rbf", C=10)


def test_every_built_in_solution_is_reached_from_its_step():
    for step in (it for name in lesson_files() for it in built_in_lesson(name).steps):
        if step.solution:
            glide = Glide(step.scene, step.solution)
            assert glide.at(0.5).sample is not None
            assert rows(glide.at(1).points) == pytest.approx(np.array(rows(step.solution.points)))
