import re

import pytest

from playground.cli import main
from playground.scene.course import built_in_lesson
from tests.user import wait_until


def page_count(path):
    content = path.read_bytes()
    assert content.startswith(b"%PDF")
    return len(re.findall(rb"/Type /Page\b", content))


def test_the_window_exports_a_page_for_each_step(user, tmp_path):
    user.window.player.play_built_in("dual")
    assert user.choose("Export Lesson as PDF")
    user.give_file(path := tmp_path / "dual.pdf")
    wait_until(path.exists)
    assert page_count(path) == 4
    assert user.window.player.index == 0


@pytest.mark.parametrize("name", ["xor", "gradient-descent", "overfitting"])
def test_the_command_draws_a_page_for_each_step(qtbot, tmp_path, name):
    assert main(["render", "--lesson", name, "-o", str(path := tmp_path / "lesson.pdf")]) == 0
    assert page_count(path) == len(built_in_lesson(name).steps)


def test_a_lesson_is_not_drawn_as_one_picture(qtbot, tmp_path, capsys):
    assert main(["render", "--lesson", "xor", "-o", str(path := tmp_path / "xor.png")]) != 0
    assert ".pdf" in capsys.readouterr().err
    assert not path.exists()
