"""Run outside the checkout, in a clean environment: the window opens with all its resources."""

import subprocess
import sys
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication, QTextBrowser

import playground
from playground.scene.course import lesson_files
from playground.scene.examples import EXAMPLES


def settle(window):
    deadline = time.monotonic() + 60
    while not window.context.solver.is_settled:
        assert time.monotonic() < deadline
        QApplication.processEvents()
        time.sleep(0.005)
    assert window.fit.status == "converged"


assert Path(playground.__file__).is_relative_to(sys.prefix)
window = playground.open_window()
settle(window)
assert not window.windowIcon().pixmap(32).isNull()
assert not any(it.icon().pixmap(20).isNull() for it in window.toolbar.actions() if it.text())
for name in EXAMPLES:
    window.data_import.open_example(name)
    settle(window)
window.player.play_built_in(next(iter(lesson_files())))
settle(window)
window.show_manual()
manual = window.findChild(QTextBrowser)
assert len(manual.toPlainText()) > 1000
assert Path(playground.__file__).with_name("py.typed").exists()
window.close()
listed = subprocess.check_output([Path(sys.executable).with_name("playground"), "lessons"])
assert len(listed.splitlines()) == 20
print("The installed package opens, with its icons, examples, lessons and manual.")
