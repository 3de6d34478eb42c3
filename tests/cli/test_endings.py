import subprocess
import sys
from pathlib import Path

import pytest

from playground.scene.saving.files import open_file
from tests import rough_endings

ROOT = Path(__file__).parents[2]
NO_AUTOSAVE = """
from playground.ui.files.autosave import Autosaver
Autosaver._write = lambda *_: None
"""


def test_a_kill_during_saves_leaves_whole_files(tmp_path):
    rough_endings.kill_while_saving(tmp_path, 0.02)


def test_a_scene_a_draft_and_a_played_lesson_come_back_after_a_kill(tmp_path):
    rough_endings.kill_while_editing(tmp_path, 3, seconds=None)


def test_that_check_fails_without_the_autosave(tmp_path):
    with pytest.raises(AssertionError, match="rounds came back"):
        rough_endings.kill_while_editing(tmp_path, 1, seconds=0.1, fault=NO_AUTOSAVE)


def test_closing_in_mid_fit_exits_with_0_and_keeps_the_unsaved_work(tmp_path):
    assert rough_endings.close_in_mid_fit(tmp_path, 100) == (0, True)
    assert rough_endings.recovered_points(tmp_path) == 100_000


def test_closing_while_a_plugin_loops_exits_with_0_and_keeps_the_unsaved_work(tmp_path):
    assert rough_endings.close_in_a_plugins_loop(tmp_path) == 0
    assert [len(open_file(it).points) for it in tmp_path.glob("*/*.scene.json")] == [81]


def test_a_script_that_ends_with_its_window_open_is_quiet_and_keeps_the_last_edit(home):
    script = (
        "from playground import open_window; from tests.user import User\n"
        "user = User(open_window()); user.open_view('confusion'); user.click((4, 2))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=ROOT, text=True)
    assert (run.returncode, "Traceback" in run.stderr) == (0, False)
    assert [len(open_file(it).points) for it in home.glob("*/*.scene.json")] == [81]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
def test_a_request_to_terminate_abandons_an_export_and_says_so(tmp_path):
    status, said = rough_endings.terminate_while_exporting(tmp_path)
    assert (status, "abandoned long.pdf" in said) == (0, True)
    assert not list(tmp_path.glob("*.p*"))
