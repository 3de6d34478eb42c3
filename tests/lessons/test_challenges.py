"""A challenge is solved by what it asks for, and by nothing else."""

from dataclasses import replace

import numpy as np
import pytest

from playground import SVM, LeastSquares
from playground.engine.challenges import broken_rule, finding_flaw, solving
from playground.engine.measures import MEASURES, measured
from playground.learning.work import finished
from playground.scene.course import built_in_lesson, lesson_files
from playground.scene.edits import with_another_pane, with_method_of_kind, with_parameter
from playground.scene.lesson import Challenge, Goal, Step
from playground.scene.points import Points
from playground.scene.scene import Scene
from tests.lessons.steps import erased, moved, outcome, scenes

XOR = Scene(Points.of([(1, 1), (-1, -1), (1, -1), (-1, 1)], [0, 0, 1, 1]), methods=(SVM("linear"),))
NO_ERRORS = Challenge("", (Goal("errors", at_most=0),))


def solves(step, scene):
    return finished(solving(step, scene))


def challenge_about(name, words):
    steps = built_in_lesson(name).challenge_steps.values()
    return next(step for step in steps if words in step.challenge.prompt)


@pytest.mark.parametrize("name", lesson_files())
def test_each_challenge_has_a_hint_starts_unsolved_and_is_solved_by_its_solution(name):
    for step in built_in_lesson(name).challenge_steps.values():
        assert step.challenge.hint, step.title
        assert not solves(step, step.scene), step.title
        assert solves(step, step.solution), step.title


def unrelated_edits(step):
    """What a student might do to the points instead of what the prompt asks."""
    points, asked = step.scene.points, {goal.measure for goal in step.challenge.goals}
    singles = points.ids[: 1 if step.challenge.fixed_points else None, None]
    groups = [points.ids, points.ids[::5], *singles]
    groups += [points.ids[points.classes == it] for it in set(points.classes)]
    for ids in groups:
        yield replace(points, is_test=points.is_test | np.isin(points.ids, ids))
        yield from (points.relabelled(ids, it) for it in set(points.classes))
        if "points-erased" not in asked or len(ids) == len(points):
            yield points.without(ids)
    if "points-added" not in asked:
        yield from (points.added(points.xy.mean(axis=0), it) for it in set(points.classes))


@pytest.mark.parametrize("name", lesson_files())
def test_no_challenge_is_solved_by_clearing_erasing_relabelling_or_holding_out(name):
    for step in built_in_lesson(name).challenge_steps.values():
        for points in unrelated_edits(step):
            assert not solves(step, step.scene.changed(points=points)), step.title


@pytest.mark.parametrize("name", lesson_files())
def test_a_challenge_is_about_either_its_points_or_its_controls(name):
    for step in built_in_lesson(name).challenge_steps.values():
        method, challenge = step.scene.method, step.challenge
        assert challenge.fixed_points == bool(step.controls or step.solution.method != method)
        measured_parameters = {goal.measure for goal in challenge.goals} & {*method.parameters()}
        assert measured_parameters <= {*step.controls}, step.title


@pytest.mark.parametrize(
    ("name", "words", "cheat", "rule"),
    [
        ("gradient-descent", "Find a rate", {"solver": "newton"}, "Solver"),
        ("gradient-descent", "no smaller than 3", {"solver": "newton"}, "Solver"),
        ("xor", "Drag the line", SVM(), "the method"),
        ("widest-margin", "Move one point", {"C": 0.01}, "“C”"),
    ],
)
def test_an_unrelated_action_does_not_count(name, words, cheat, rule):
    step = challenge_about(name, words)
    method = step.scene.method.changed(**cheat) if isinstance(cheat, dict) else cheat
    scene = step.scene.with_method(method)
    assert rule in broken_rule(step, scene)
    assert not solves(step, scene)
    goals = tuple(goal for goal in step.challenge.goals if goal.measure != "points-moved")
    allowed = replace(step, scene=scene, challenge=replace(step.challenge, goals=goals))
    assert solves(allowed, scene)  # so it is the rule that refuses it


def test_what_a_step_offers_or_a_goal_measures_may_change():
    step, poly = Step("", "", XOR, challenge=NO_ERRORS), XOR.with_method(SVM("poly", degree=2))
    assert not solves(step, poly)
    assert not solves(replace(step, controls=("kernel",)), poly)
    assert solves(replace(step, controls=("kernel", "degree")), poly)
    measuring = replace(NO_ERRORS, goals=(*NO_ERRORS.goals, Goal("degree", at_most=2)))
    assert solves(replace(step, controls=("kernel",), challenge=measuring), poly)


def test_values_that_come_with_an_offered_choice_are_no_change():
    step = Step("", "", XOR, controls=("kernel", "method"), challenge=NO_ERRORS)
    sigmoid = with_parameter(XOR, "kernel", "sigmoid")
    assert sigmoid.method != XOR.method.changed(kernel="sigmoid")
    assert not broken_rule(step, sigmoid)
    assert not broken_rule(step, with_method_of_kind(XOR, LeastSquares()))
    assert "Degree" in broken_rule(step, with_method_of_kind(XOR, LeastSquares(degree=2)))


def test_a_threshold_is_a_parameter_too():
    step = Step("", "", XOR, challenge=NO_ERRORS)
    shifted = with_parameter(XOR, "decision_threshold", 0.5)
    assert "Threshold" in broken_rule(step, shifted)
    assert "Threshold" in broken_rule(replace(step, scene=shifted), XOR)


def test_only_the_panes_that_goals_measure_are_held():
    step = Step("", "", XOR, challenge=NO_ERRORS)
    trying = with_another_pane(XOR).with_method(SVM())
    assert not broken_rule(step, trying)
    assert not solves(step, trying)
    assert broken_rule(step, trying.changed(methods=trying.methods[::-1]))


def test_fixed_points_may_be_neither_erased_nor_held_out():
    step = Step("", "", XOR.with_method(LeastSquares()), challenge=NO_ERRORS)
    held_out = replace(XOR.points, is_test=XOR.points.ids == XOR.points.ids[0])
    fixed = replace(step, challenge=replace(NO_ERRORS, fixed_points=True))
    for scene in (erased(step.scene, (1, 1)), step.scene.changed(points=held_out)):
        assert solves(step, scene)
        assert not solves(fixed, scene)


def test_a_goal_that_cannot_be_measured_is_not_met():
    step = Step("", "", scenes("dual")[0], challenge=NO_ERRORS)
    assert solves(step, step.scene)
    for goal in (Goal("rank"), Goal("__class__"), Goal("kernel"), Goal("errors", pane=1)):
        assert not solves(replace(step, challenge=Challenge("", (goal,))), step.scene)


def test_an_author_is_told_what_is_wrong_with_a_challenge():
    step, rbf = Step("", "", XOR, challenge=NO_ERRORS), XOR.with_method(SVM())
    flawed = {
        "no goal": replace(step, challenge=Challenge("", ())),
        "opens solved": replace(step, scene=rbf),
        "does not count": replace(step, solution=rbf),
        "does not meet": replace(step, solution=moved(XOR, (1, 1), (2, 2))),
    }
    for words, flawed_step in flawed.items():
        assert words in finished(finding_flaw(flawed_step))
    assert finished(finding_flaw(replace(step, controls=("kernel",), solution=rbf))) == ""


@pytest.mark.parametrize("name", ["dual", "geometry", "outliers"])
def test_every_measure_copes_with_an_empty_plot(name):
    start = scenes(name)[0]
    empty = outcome(start.changed(points=Points()))
    values = {it: measured(it, empty, start.points) for it in MEASURES}
    known = {it: value for it, value in values.items() if value is not None}
    assert known == dict.fromkeys(("points", "points-moved", "points-added", "converged"), 0) | {
        "points-changed": len(start.points),
        "points-erased": len(start.points),
    }


def test_moving_adding_and_erasing_each_count_as_one_change():
    start = scenes("dual")[0]
    scene = erased(moved(start, (3, 3), (3, 4)), (4, 3))
    scene = scene.changed(points=scene.points.added((0, 0), 1))
    assert measured("points-changed", outcome(scene), start.points) == 3
    for kind in ("moved", "added", "erased"):
        assert measured(f"points-{kind}", outcome(scene), start.points) == 1
    relabelled = start.changed(points=start.points.relabelled(start.points.ids[0], 1))
    assert measured("points-changed", outcome(relabelled), start.points) == 1


def test_each_of_several_points_in_one_place_counts():
    start = Scene(Points.of([(0, 0)] * 3 + [(1, 1)], [0, 0, 0, 1]))
    relabelled = start.changed(points=start.points.relabelled(start.points.ids[:2], 1))
    assert measured("points-changed", outcome(relabelled), start.points) == 2
