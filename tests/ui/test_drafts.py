"""A drag may start each fit from the last, but the picture at rest is always the same."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from playground import LogisticRegression, TanhGLM
from playground.scene.generators import Recipe
from playground.scene.scene import Scene
from tests.user import LEFT, wait_until


@pytest.mark.parametrize("method", [TanhGLM(4), LogisticRegression(4)], ids=lambda it: it.name)
def test_a_drag_shows_quick_drafts_and_then_the_answer(user, method):
    user.editor.apply("Open", Scene(Recipe("moons", 80, 2).points(), methods=(method,)))
    user.settle()
    cold, shown = user.window.fit, []
    user.solver.frame_arrived.connect(lambda: shown.append(user.solver.outcome))
    target, start = user.canvas.viewport(), user.pixel(cold.points[0])
    QTest.mousePress(target, LEFT, pos=start)
    QTest.mouseMove(target, user.pixel(cold.points[0] + [0.2, 0]))
    wait_until(lambda: any(it.is_draft for it in shown))
    QTest.mouseRelease(target, LEFT, pos=user.pixel(cold.points[0] + [0.2, 0]))
    user.settle()

    draft, answer = next(it for it in shown if it.is_draft), method.fit_sample(user.scene.sample)
    assert not draft.is_final
    assert draft.fit.iteration < answer.iteration / 2
    assert user.solver.outcome.is_final
    assert np.array_equal(user.window.fit.weights, answer.weights)


def test_an_earlier_fit_changes_nothing_outside_a_gesture():
    points = Recipe("moons", 80, 2).points()
    earlier = TanhGLM(4).fit(points.xy[::2], points.classes[::2])
    warm, cold = (TanhGLM(4).fit(points.xy, points.classes, start) for start in (earlier, None))
    assert np.array_equal(warm.weights, cold.weights)


def test_a_drag_offers_undo_but_not_redo(user):
    start = user.window.points[0]
    user.press(start)
    user.move(start + 0.5)
    assert user.entry("action-undo").isEnabled()
    assert not user.entry("action-redo").isEnabled()
    user.release(start + 0.5)
