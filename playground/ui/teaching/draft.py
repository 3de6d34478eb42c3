"""The lesson that the user is writing."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from playground.scene.lesson import Lesson, Step
from playground.scene.points import SceneError
from playground.scene.saving.files import SUFFIX, save
from playground.ui.files.autosave import Autosave
from playground.ui.files.documents import Documents
from playground.ui.workbench import Workbench


class Draft(QObject):
    changed = Signal()

    def __init__(self, bench: Workbench, documents: Documents) -> None:
        super().__init__(documents)
        self._bench, self._documents = bench, documents
        self.lesson = self._saved = Lesson("My lesson")
        self.path: Path | None = None
        self.autosave = Autosave("lesson", self._unsaved, documents.writes)
        self.changed.connect(self.autosave.soon)

    def update(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.changed.emit()

    def start_from(self, lesson: Lesson, path: Path | None, is_saved: bool = True) -> None:
        if lesson is not self.lesson:
            self.autosave.set_aside()
            self._saved, self.path = lesson if is_saved else Lesson(""), path
            self.update(lesson)

    def snapshot(self, title: str) -> Step:
        """The window as it is, as a step."""
        from playground.scene.saving.encoding import method_record
        from playground.scene.saving.schema import MAX_STEPS

        scene = self._bench.editor.scene
        for method in (*scene.methods, *(ghost.method for ghost in scene.ghosts)):
            method_record(method)  # refuses now what could not be saved later
        if len(self.lesson.steps) == MAX_STEPS:
            raise SceneError(f"A lesson holds at most {MAX_STEPS} steps.")
        return Step(title, "", scene, tuple(self._bench.open_views))

    def ask_to_save(self) -> None:
        name = self.path.name if self.path else self.lesson.title + SUFFIX
        self._documents.ask("Save Lesson", f"Lessons (*{SUFFIX})", self.save_to, name)

    def save_to(self, path: Path) -> None:
        lesson = self.lesson

        def done(result: None) -> None:
            self._saved, self.path = lesson, path
            self._documents.remember(path)
            self.autosave.now()
            self._bench.editor.say(f"Saved {path.name}.")

        self._documents.writes.do(partial(save, lesson, path), done)

    def _unsaved(self) -> Lesson | None:
        return self.lesson if self.lesson.steps and self.lesson is not self._saved else None
