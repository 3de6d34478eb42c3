"""Run outside the checkout, in a clean environment: the window opens with all its resources."""

import subprocess
import sys
from pathlib import Path

from PySide6.QtWidgets import QTextBrowser

import playground
from playground.scene.course import lesson_files
from playground.scene.examples import EXAMPLES
from playground.testing import User

assert Path(playground.__file__).is_relative_to(sys.prefix)
window = playground.open_window()
user = User(window)
assert not window.windowIcon().pixmap(32).isNull()
assert not any(it.icon().pixmap(20).isNull() for it in window.toolbar.actions() if it.text())
for name in EXAMPLES:
    window.data_import.open_example(name)
    assert user.settle().status == "converged"
window.player.play_built_in(next(iter(lesson_files())))
assert user.settle().status == "converged"
window.show_manual()
manual = window.findChild(QTextBrowser)
assert len(manual.toPlainText()) > 1000
assert Path(playground.__file__).with_name("py.typed").exists()
window.close()
listed = subprocess.check_output([Path(sys.executable).with_name("playground"), "lessons"])
assert len(listed.splitlines()) == len(lesson_files()) >= 20
print("The installed package opens, with its icons, examples, lessons and manual.")
