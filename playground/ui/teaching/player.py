"""Showing a lesson a step at a time, while the user's own scene waits untouched."""

from PySide6.QtCore import QByteArray, QObject, Signal

from playground.engine.challenges import is_solved
from playground.scene.lesson import Lesson, Step
from playground.ui.background import Background
from playground.ui.context import WindowContext
from playground.ui.document import Document
from playground.ui.files.documents import Documents
from playground.ui.teaching.caption import Caption
from playground.ui.teaching.open_lesson import OpenLesson
from playground.ui.teaching.played_lessons import PlayedLessons
from playground.ui.typeset import preparing
from playground.ui.views.workspace import Workspace


class Player(QObject):
    step_changed = Signal()

    def __init__(self, context: WindowContext, workspace: Workspace, documents: Documents) -> None:
        super().__init__(workspace)
        self._context, self._editor, self._workspace = context, context.editor, workspace
        self._documents, self._played = documents, PlayedLessons(context.editor, documents)
        self._own_layout: tuple[tuple[str, ...], QByteArray] = (), QByteArray()
        self._built_in_name = ""
        self._is_recording = False
        self.shown: OpenLesson | None = None
        self.index, self.is_solved = 0, False
        self.caption = Caption()
        self.caption.hide()
        self._typesetter = Background(self, context.solver.background)
        actions = {
            "reset": self.reset,
            "previous": self.back,
            "next": self.forward,
            "close": self.leave,
        }
        for name, action in actions.items():
            self.caption.buttons[name].clicked.connect(lambda _=False, action=action: action())
        context.solver.frame_arrived.connect(self._check)
        context.solver.state_changed.connect(self._check)
        context.appearance.changed.connect(self._show_caption)
        context.editor.changed.connect(self._record)
        workspace.views_changed.connect(self._record)
        documents.replacing.connect(self.leave)

    @property
    def lesson(self) -> Lesson | None:
        return self.shown.lesson if self.shown else None

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.index] if self.lesson else None

    @property
    def is_playing(self) -> bool:
        """As against showing a step that is being written."""
        return self.shown is not None and self.shown.document.is_played

    def play_built_in(self, name: str, index: int = 0) -> None:
        self.play(_built_in(name), index)
        self._built_in_name = name

    def play(self, opened: Document[Lesson], index: int = 0) -> None:
        self.show(self._played.resume(opened), index % len(opened.content.steps))
        if self.lesson and self.lesson.steps[self.index].answer:
            self._editor.say("This step is as you left it. R resets it.")

    def show(self, lesson: OpenLesson, index: int) -> None:
        self._editor.commit()
        if self.shown is None:
            self._own_layout = tuple(self._context.open_views), self._workspace.saveState()
        is_another = lesson is not self.shown
        self.shown, self.index, self.is_solved = lesson, index, False
        self._is_recording = False
        self._editor.switch_to(lesson.histories[index])
        self.caption.show()
        self._show_caption()
        self.step_changed.emit()
        # The views share out the room that this caption leaves, not the last one.
        for widget in (self.caption, self.caption.parentWidget()):
            widget.layout().activate()  # type: ignore[union-attr]
        self._workspace.show_only(lesson.lesson.steps[index].views, arrange=True)
        self._is_recording = True
        if is_another:
            self._built_in_name = ""
            self._typesetter.submit(preparing(lesson.lesson.texts))

    def go_to(self, index: int) -> None:
        assert self.shown is not None
        self.show(self.shown, index)

    def follow_rewording(self) -> None:
        self._show_caption()
        self._check()

    def leave(self) -> None:
        if self.shown:
            self._editor.commit()
            self.shown, self._is_recording = None, False
            self.caption.hide()
            self._editor.switch_to(self._documents.own)
            views, layout = self._own_layout
            self._workspace.show_only(views, arrange=False)
            self._workspace.restoreState(layout)
            self._workspace.make_fit()
            self.step_changed.emit()

    def forward(self) -> None:
        self._move(1)

    def back(self) -> None:
        self._move(-1)

    def reset(self) -> None:
        """As an edit, so that a slip of the finger can be undone."""
        if self.step and self.is_playing:
            self._editor.apply("Reset Step", self.step.scene)
            self._editor.history.methods_used.clear()
            self._editor.history.test_draws = 0
            self.go_to(self.index)

    def has_edits(self, built_in_name: str) -> bool:
        return self._played.has_edits(_built_in(built_in_name))

    def reset_built_in(self, name: str) -> None:
        self._reset_every_step(self._played.resume(_built_in(name)))

    def reset_lesson(self) -> None:
        if self.shown and self.is_playing:
            self._reset_every_step(self.shown)

    def arrange_views(self) -> None:
        """Outside a lesson, the layout is the user's own."""
        if self.lesson:
            self._workspace.rearrange()

    def _reset_every_step(self, lesson: OpenLesson) -> None:
        self._editor.commit()
        self._played.reset(lesson)
        if lesson is self.shown:
            self.go_to(self.index)
        self._editor.say("The lesson is reset. Your edits are under File › Recover Unsaved Work.")

    def _record(self) -> None:
        if self.shown and self._is_recording:
            self.shown.record(self.index, self._editor.scene, tuple(self._context.open_views))

    def _move(self, by: int) -> None:
        from playground.scene.course import lesson_files

        if self.lesson is None:
            return
        names = list(lesson_files()) if self._built_in_name else []
        neighbour = names.index(self._built_in_name) + by if names else -1
        if 0 <= self.index + by < len(self.lesson.steps):
            self.go_to(self.index + by)
        elif 0 <= neighbour < len(names):  # the course runs on, so a clicker is all it takes
            self.play_built_in(names[neighbour], 0 if by > 0 else -1)
        else:
            self._editor.say(f"This is the {'last' if by > 0 else 'first'} step.")

    def _check(self) -> None:
        step, solver = self.step, self._context.solver
        if (
            step
            and step.challenge
            and solver.frame
            and solver.is_current
            and not solver.is_concealed
        ):
            outcomes = [picture.outcome for picture in solver.frame.pictures]
            if (solved := is_solved(step.challenge, outcomes, step.scene.points)) != self.is_solved:
                self.is_solved = solved
                self._show_caption()

    def _show_caption(self) -> None:
        if self.lesson:
            self.caption.show_step(self.lesson, self.index, self._context.look, self.is_solved)
            self.caption.buttons["reset"].setVisible(self.is_playing)


def _built_in(name: str) -> Document[Lesson]:
    from playground.scene.course import built_in_lesson

    return Document.unmodified(built_in_lesson(name))
