import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from playground.scene.course import built_in_lesson
from playground.scene.lesson import Challenge, Goal
from playground.scene.saving.files import open_file
from playground.ui.files.autosave import abandoned


@pytest.fixture
def author(user):
    """With the steps One, Two and Three, each with a point more than the last."""
    for place, title in enumerate(("One", "Two", "Three")):
        user.click((place, 2.9))
        assert user.choose("Add This as a Step")
        user.focus()
        QTest.keyClicks(user.window.focusWidget(), title)
        user.settle()
    return user.window.show_author()


def titles(user):
    return [step.title for step in user.window.draft.lesson.steps]


def select(author, row):
    middle = author.steps.visualItemRect(author.steps.item(row)).center()
    QTest.mouseClick(author.steps.viewport(), Qt.MouseButton.LeftButton, pos=middle)


def test_a_lesson_is_written_saved_and_played_again(user, author, open_user, tmp_path):
    user.type_into(author.name, "Week 3")
    select(author, 1)
    QTest.keyClicks(author.text, "Watch $w_0$ move.")
    user.type_into(author.prompt, "Add a point.")
    user.pick("Measure", "points")
    user.pick("Is", "at_least")
    user.type_into(author.amount, "83")
    user.push(author.controls["gamma"])
    user.push(author.buttons["Up"])
    user.push(author.buttons["Save…"])
    user.give_file(tmp_path / "week.json")
    user.settle()
    saved = open_file(tmp_path / "week.json")
    assert (saved.title, [it.title for it in saved.steps]) == ("Week 3", ["Two", "One", "Three"])
    assert [len(step.scene.points) for step in saved.steps] == [82, 81, 83]
    first = saved.steps[0]
    assert (first.text, first.controls) == ("Watch $w_0$ move.", ("gamma",))
    assert first.challenge == Challenge("Add a point.", (Goal("points", at_least=83),))

    student = open_user()
    assert student.choose("Open")
    student.give_file(tmp_path / "week.json")
    student.settle()
    assert not student.window.player.is_solved
    student.click((-1, -2.9))
    student.settle()
    assert student.window.player.is_solved


def test_steps_are_reordered_deleted_and_brought_back(user, author):
    user.push(author.buttons["Down"])
    assert titles(user) == ["One", "Two", "Three"]
    select(author, 0)
    user.push(author.buttons["Up"])
    user.push(author.buttons["Down"])
    assert titles(user) == ["Two", "One", "Three"]
    for _ in range(4):
        user.push(author.buttons["Delete"])
    assert (titles(user), author.title.text()) == ([], "")
    for _ in range(3):
        user.push(author.buttons["Undelete"])
    assert titles(user) == ["Two", "One", "Three"]


def test_a_step_is_played_reworded_and_retaken(user, author):
    select(author, 0)
    user.push(author.buttons["Play"])
    assert len(user.settle().points) == 81
    QTest.keyClicks(author.text, "Fresh words")
    assert user.window.player.caption.text.document.toPlainText() == "Fresh words"
    user.settle()
    user.click((-1, -2.9))
    user.push(author.buttons["Retake"])
    step = user.window.draft.lesson.steps[0]
    assert (step.title, step.text, len(step.scene.points)) == ("One", "Fresh words", 82)


def test_a_bad_amount_is_refused_and_the_challenge_is_kept(user, author):
    user.type_into(author.prompt, "No errors.")
    user.type_into(author.amount, "few")
    assert "not a number" in user.status
    assert user.window.draft.lesson.steps[2].challenge.goals == (Goal("errors", at_most=0),)


def test_an_unsaved_draft_survives_closing(user, author, open_user):
    user.window.close()
    (kept,) = abandoned("lesson")
    again = open_user()
    again.window.recover(kept)
    again.settle()
    assert titles(again) == ["One", "Two", "Three"]


def test_editing_a_built_in_lesson_keeps_its_goals_and_the_earlier_draft(user, author):
    user.window.player.play_built_in("geometry", 1)
    assert user.choose("Edit This Lesson")
    user.focus()
    assert author.steps.currentRow() == 1
    select(author, 2)
    assert user.window.player.index == 2
    select(author, 1)
    user.type_into(author.prompt, "Other words.")
    user.type_into(author.amount, author.amount.text())
    goals = built_in_lesson("geometry").steps[1].challenge.goals
    assert user.window.draft.lesson.steps[1].challenge == Challenge("Other words.", goals)
    user.settle()
    drafts = [open_file(path) for path in abandoned("earlier")]
    assert [[step.title for step in it.steps] for it in drafts] == [["One", "Two", "Three"]]
