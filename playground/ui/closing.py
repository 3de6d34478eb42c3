"""What must happen before the window goes. It never asks about unsaved work, which is autosaved."""

import sys

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from playground.scene.scene import Scene
from playground.ui.editor import Editor
from playground.ui.fields import finish_typing
from playground.ui.files.documents import Documents
from playground.ui.files.exports import Exports
from playground.ui.question import QuestionDialog


class Closing(QObject):
    def __init__(
        self, window: QWidget, editor: Editor, documents: Documents, exports: Exports
    ) -> None:
        super().__init__(window)
        self._window, self._editor = window, editor
        self._documents, self._exports = documents, exports
        self._question: QuestionDialog | None = None
        self._warned_about: Scene | None = None
        self._is_forced = False
        # Queued, so that the last export has handed over its file.
        exports.all_ended.connect(self._close_if_waiting, Qt.ConnectionType.QueuedConnection)
        editor.notice.connect(self._stay_for_problem)

    def force(self) -> None:
        """When the system ends the program, nobody is there to answer."""
        self._is_forced = True
        self._window.close()

    def is_ready(self) -> bool:
        """A second attempt abandons what held up the first."""
        finish_typing()
        self._editor.commit()
        is_safe = self._documents.autosaver.flush()
        if not (is_safe or self._is_forced or self._warned_about is self._editor.scene):
            self._warned_about = self._editor.scene
            self._editor.complain("Autosave failed. Save your work, or close again to discard it.")
            return False
        if self._exports.running and not (self._is_forced or self._question):
            self._offer_to_wait()
            return False
        for task in list(self._exports.running):
            print(f"playground: abandoned {task.name}, which was not written.", file=sys.stderr)
            task.cancel()
        return True

    def _offer_to_wait(self) -> None:
        names = ", ".join(task.name for task in self._exports.running)
        text = f"Finishing {names}. The window closes when that is done."
        answers = {"Abandon and Close": self.force, "Keep Working": lambda: None}
        self._question = QuestionDialog(self._window, "An Export Is Running", text, answers)
        self._question.finished.connect(self._stop_waiting)

    def _stop_waiting(self) -> None:
        self._question = None

    def _stay_for_problem(self, text: str, is_problem: bool) -> None:
        if is_problem and self._question:
            self._question.reject()

    def _close_if_waiting(self) -> None:
        if self._question:
            self._documents.writes.wait()
        if self._question:  # unless the write failed
            self._question.reject()
            self._window.close()
