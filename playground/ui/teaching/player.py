"""Playing a lesson. Each step has a desk of its own, and the user's desk waits untouched."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QObject, Signal

from playground.engine.challenges import is_solved
from playground.scene.lesson import Lesson, Step
from playground.ui.background import Background
from playground.ui.editor import Desk
from playground.ui.teaching.caption import Caption
from playground.ui.typeset import preparing
from playground.ui.views.workspace import Workspace
from playground.ui.workbench import Workbench


class Player(QObject):
    step_changed = Signal()

    def __init__(self, bench: Workbench, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._bench, self._editor, self._workspace = bench, bench.editor, workspace
        self._home: tuple[Desk, tuple[str, ...], QByteArray] | None = None
        self._desks: dict[int, Desk] = {}
        self._name = ""
        self.lesson: Lesson | None = None
        self.path: Path | None = None
        self.index, self.is_solved = 0, False
        self.caption = Caption()
        self.caption.hide()
        self._typesetter = Background(self, bench.live.background)
        actions = {
            "reset": self.reset,
            "previous": self.back,
            "next": self.forward,
            "close": self.leave,
        }
        for name, action in actions.items():
            self.caption.buttons[name].clicked.connect(lambda _=False, action=action: action())
        bench.live.frame_arrived.connect(self._check)
        bench.live.state_changed.connect(self._check)
        bench.appearance.changed.connect(self._show_caption)

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.index] if self.lesson else None

    def play_built_in(self, name: str, index: int = 0) -> None:
        from playground.scene.course import built_in_lesson

        self.play(built_in_lesson(name), index=index)
        self._name = name

    def play(self, lesson: Lesson, path: Path | None = None, index: int = 0) -> None:
        if self._home is None:
            self._editor.commit()
            views = tuple(self._bench.open_views)
            self._home = self._editor.desk, views, self._workspace.saveState()
        self.lesson, self.path, self._name, self._desks = lesson, path, "", {}
        self.go_to(index % len(lesson.steps))
        self._typesetter.submit(preparing(lesson.texts))

    def reword(self, old: Lesson, new: Lesson) -> None:
        """Follow the author's typing, if `old` is what is playing. The steps keep their order."""
        if self.lesson is old:
            self.lesson = new
            self._show_caption()
            self._check()

    def leave(self) -> None:
        if self._home:
            (desk, views, layout), self._home = self._home, None
            self.lesson, self._desks = None, {}
            self.caption.hide()
            self._editor.switch_to(desk)
            self._workspace.show_only(views, arrange=False)
            self._workspace.restoreState(layout)
            self.step_changed.emit()

    def forward(self) -> None:
        self._move(1)

    def back(self) -> None:
        self._move(-1)

    def go_to(self, index: int) -> None:
        assert self.lesson is not None
        self.index, self.is_solved, step = index, False, self.lesson.steps[index]
        self._editor.switch_to(
            self._desks.setdefault(index, Desk.of(step.scene, self.lesson.title))
        )
        self.caption.show()
        self._show_caption()
        self.step_changed.emit()
        self._workspace.show_only(step.views, arrange=True)

    def reset(self) -> None:
        """As an edit, so that a slip of the finger can be undone."""
        if self.step:
            self._editor.apply("Reset Step", self.step.scene)
            self._editor.select([])
            self._workspace.show_only(self.step.views, arrange=True)

    def arrange_views(self) -> None:
        """Outside a lesson, the layout is the user's own."""
        if self.lesson:
            self._workspace.rearrange()

    def _move(self, by: int) -> None:
        from playground.scene.course import lesson_files

        if self.lesson is None:
            return
        names = list(lesson_files()) if self._name else []
        neighbour = names.index(self._name) + by if names else -1
        if 0 <= self.index + by < len(self.lesson.steps):
            self.go_to(self.index + by)
        elif 0 <= neighbour < len(names):  # the course runs on, so a clicker is all it takes
            self.play_built_in(names[neighbour], 0 if by > 0 else -1)
        else:
            self._editor.say(f"This is the {'last' if by > 0 else 'first'} step.")

    def _check(self) -> None:
        step, live = self.step, self._bench.live
        if step and step.challenge and live.frame and live.is_current and not live.is_concealed:
            outcomes = [picture.outcome for picture in live.frame.pictures]
            if (solved := is_solved(step.challenge, outcomes, step.scene.points)) != self.is_solved:
                self.is_solved = solved
                self._show_caption()

    def _show_caption(self) -> None:
        if self.lesson:
            self.caption.show_step(self.lesson, self.index, self._bench.look, self.is_solved)
