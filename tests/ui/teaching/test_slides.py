"""A slide takes the pen's marks, and keeps every other edit from the scene that it hides."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from playground.scene.annotations import Annotation
from playground.scene.saving.decoding import decode
from playground.scene.saving.encoding import encode
from tests.legibility import words_in
from tests.ui.teaching.test_demonstration import SCENE, SLIDE, play
from tests.user import LEFT


def pixel(slide, xy):
    return QPoint(*slide.viewport.to_pixels(xy).astype(int))


def is_inked(slide, xy):
    return slide.grab().toImage().pixelColor(pixel(slide, xy)) == QColor(slide.look.theme.alarm)


def test_the_pen_marks_a_slide_and_its_marks_keep_their_place(user, tmp_path):
    on_the_plot = Annotation("line", ((100, 600), (300, 600)))
    player = play(user, replace(SLIDE, scene=SCENE.annotated(on_the_plot)), presenting=False)
    slide = player.slide
    user.key("W")
    user.drag_in(slide, pixel(slide, (100, 100)), pixel(slide, (300, 100)))
    user.key("T")
    QTest.mouseClick(slide, LEFT, pos=pixel(slide, (600, 100)))
    QTest.keyClicks(QApplication.focusWidget(), "Why?")
    user.key("Return")
    _, line, text = decode(encode(player.lesson)).steps[0].answer.annotations
    middle = 200, line.points[0][1]
    assert (text.text, is_inked(slide, middle), is_inked(slide, (200, 600))) == ("Why?", 1, 0)
    user.window.exports.save_picture(tmp_path / "slide.svg")
    user.key("F5")
    user.settle()
    assert "Why?" in (tmp_path / "slide.svg").read_text(encoding="utf-8")
    assert is_inked(slide, middle)

    right, control_on_a_mac = Qt.MouseButton.RightButton, Qt.KeyboardModifier.MetaModifier
    QTest.mouseClick(slide, right, control_on_a_mac, pixel(slide, middle))
    assert is_inked(slide, middle)
    QTest.mouseClick(slide, right, pos=pixel(slide, middle))
    assert not is_inked(slide, middle)
    user.key("Ctrl+Z")
    assert is_inked(slide, middle)
    user.key("R")
    assert (is_inked(slide, middle), player.lesson.has_answers) == (False, False)


def test_no_command_changes_the_scene_behind_a_slide(user):
    author, draft = user.window.lesson_editor.show(), user.window.lesson_editor.draft
    author.add_step()
    draft.select(0)
    user.settle()
    user.click((0, 2.9))
    author.tabs.setCurrentIndex(3)
    user.push(author.presenting.boxes["is_slide"])
    before = draft.step
    user.window.player.slide.setFocus()
    QApplication.clipboard().setText("1\t2\ta\n3\t1\tb\n")
    for key in ("Ctrl+A", "Del", "Ctrl+V", "5", "G", "+", "D", "F2", "Esc", "Left", "Ctrl+Z"):
        user.key(key)
    assert "is a slide" in user.status
    for entry in ("Clear", "Hold Out", "Add a Pane", "Equal Axis Scale", "The Working"):
        assert not user.choose(entry)
    user.push(user.window.toolbar.chips.adder)
    assert (draft.step, draft.is_on_plot, user.window.data_popup) == (before, True, None)

    user.push(author.presenting.boxes["is_slide"])
    assert user.choose("Add a Pane")
    assert not user.choose("Clear Pins")
    user.key("Ctrl+Z, Ctrl+Z")
    assert len(draft.step.scene.points) == len(before.scene.points) - 1


def test_a_slide_gets_no_challenge_or_solution_and_keeps_its_marks_to_itself(user):
    author, draft = user.window.lesson_editor.show(), user.window.lesson_editor.draft
    author.add_step()
    tick = author.presenting.boxes["is_slide"]
    author.tabs.setCurrentIndex(1)
    user.type_into(author.challenge.prompt, "Try.")
    assert not tick.isEnabled()  # such a file could not be opened
    user.key("Ctrl+A, Backspace")
    user.push(author.challenge.edit_solution)
    user.settle()
    user.click((0, 2.9))
    assert not tick.isEnabled()
    user.key("Ctrl+Z")
    author.tabs.setCurrentIndex(3)
    user.push(tick)
    user.choose("Pen")
    user.drag_in(user.window.player.slide, QPoint(100, 100), QPoint(200, 100))
    assert (draft.step.solution, len(draft.step.scene.annotations)) == (None, 1)
    author.add_step()
    assert draft.step.scene.annotations == ()


def test_a_presented_slide_reports_a_failed_save(user, tmp_path):
    slide = play(user, SLIDE, presenting=True).slide
    user.window.documents.save_as(user.editor.document, tmp_path / "gone" / "talk.json")
    user.settle()
    assert "talk.json" in user.status
    assert user.status in " ".join(words_in(slide))
    user.editor.say("Saved.")
    assert "talk.json" not in " ".join(words_in(slide))
