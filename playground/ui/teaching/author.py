"""Writing a lesson, with no code: its steps, their words and their challenges."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QScrollArea,
    QWidget,
)

from playground.engine.challenges import MEASURES
from playground.learning.parameters import Number
from playground.scene.lesson import Challenge, Goal, Lesson, Step
from playground.scene.points import SceneError
from playground.ui.files.exports import Exports
from playground.ui.panels.number_control import typed_number
from playground.ui.panels.widgets import Picker, button, column, label, row
from playground.ui.properties import configured
from playground.ui.teaching.draft import Draft
from playground.ui.teaching.player import Player
from playground.ui.workbench import Workbench

LONGEST_TEXT = 2000
_RELATIONS = {"at_most": "at most", "at_least": "at least"}
_AMOUNT = Number("Amount", "", 0, 1)


class Author(QScrollArea):
    def __init__(self, bench: Workbench, draft: Draft, player: Player, exports: Exports) -> None:
        super().__init__(widgetResizable=True)
        self._editor, self._draft, self._player = bench.editor, draft, player
        self._deleted: list[tuple[int, Step]] = []
        self._writing = False
        self.name, self.title = _field("Lesson title"), _field("Step title")
        self.prompt, self.amount = _field("Challenge (optional)"), _field("Amount")
        self.steps = configured(QListWidget(), accessibleName="Steps", minimumHeight=70)
        self.text = configured(
            QPlainTextEdit(tabChangesFocus=True), accessibleName="Caption", minimumHeight=70
        )
        self.text.setPlaceholderText("Two or three sentences. Put formulas between dollars: $w_0$")
        self.measure, self.relation = (
            Picker("Measure", self._read_goal),
            Picker("Is", self._read_goal),
        )
        self.controls: dict[str, QCheckBox] = {}
        self._control_grid = QGridLayout()
        self.name.textEdited.connect(lambda it: self._write(replace(draft.lesson, title=it)))
        self.title.textEdited.connect(lambda it: self._edit(title=it))
        self.text.textChanged.connect(self._read_text)
        self.prompt.textEdited.connect(self._read_prompt)
        self.amount.editingFinished.connect(self._read_goal)
        self.steps.currentRowChanged.connect(self._choose_step)
        player.step_changed.connect(self._follow_player)
        actions: dict[str, Callable[[], object]] = {
            "Add Step": self.add_step,
            "Up": partial(self._move, -1),
            "Down": partial(self._move, 1),
            "Delete": self._delete,
            "Undelete": self._undelete,
            "Retake": self._retake,
            "Play": lambda: player.play(draft.lesson, draft.path, self._index),
            "Save…": draft.ask_to_save,
            "PDF…": lambda: exports.ask_for_handout(draft.lesson),
        }
        self.buttons = {text: button(text, action) for text, action in actions.items()}
        self.buttons["Retake"].setToolTip("Replace this step's scene by what the window shows.")
        grid = QGridLayout()
        for place, control in enumerate(self.buttons.values()):
            grid.addWidget(control, *divmod(place, 3))
        goal = column(self.measure, row(self.relation, self.amount))
        self._details, body = QWidget(), QWidget()
        offered = label("CONTROLS WHEN PRESENTING", "heading")
        self._details.setLayout(
            column(self.title, self.text, self.prompt, goal, offered, self._control_grid)
        )
        body.setLayout(column(self.name, self.steps, grid, self._details, margin=10))
        self.setWidget(body)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        draft.changed.connect(self._show_lesson)
        self._show_lesson()

    def add_step(self) -> None:
        count = len(self._draft.lesson.steps)
        if step := self._snapshot(f"Step {count + 1}"):
            self._splice(count, count, step)
            self.title.setFocus()
            self.title.selectAll()

    @property
    def _index(self) -> int:
        return self.steps.currentRow()

    @property
    def _step(self) -> Step:
        return self._draft.lesson.steps[self._index]

    def _snapshot(self, title: str) -> Step | None:
        try:
            return self._draft.snapshot(title)
        except SceneError as error:
            self._editor.complain(str(error))
            return None

    def _splice(self, start: int, stop: int, *steps: Step, select: int | None = None) -> None:
        self._draft.update(self._draft.lesson.with_steps(start, stop, *steps))
        self.steps.setCurrentRow(min(start if select is None else select, self.steps.count() - 1))

    def _move(self, by: int) -> None:
        steps, first = self._draft.lesson.steps, min(self._index, self._index + by)
        if 0 <= first < len(steps) - 1:
            self._splice(first, first + 2, steps[first + 1], steps[first], select=self._index + by)

    def _delete(self) -> None:
        self._deleted.append((self._index, self._step))
        self._splice(self._index, self._index + 1)

    def _undelete(self) -> None:
        index, step = self._deleted.pop()
        self._splice(index, index, step)

    def _retake(self) -> None:
        if taken := self._snapshot(""):
            self._deleted.append((self._index, self._step))
            step = replace(self._step, scene=taken.scene, views=taken.views)
            self._splice(self._index, self._index + 1, step)

    def _write(self, lesson: Lesson) -> None:
        """From a field, which must not be refilled under the user's fingers."""
        self._player.reword(self._draft.lesson, lesson)
        self._writing = True
        self._draft.update(lesson)
        self._writing = False

    def _edit(self, **values: Any) -> None:
        step = replace(self._step, **values)
        self._write(self._draft.lesson.with_steps(self._index, self._index + 1, step))
        self.steps.currentItem().setText(step.title)

    def _read_text(self) -> None:
        if self._index >= 0 and (text := self.text.toPlainText()) != self._step.text:
            self._edit(text=text[:LONGEST_TEXT])
            if len(text) > LONGEST_TEXT:
                self._editor.complain(
                    f"Only a caption's first {LONGEST_TEXT:,} characters are kept."
                )

    def _read_prompt(self, prompt: str) -> None:
        if self._step.challenge and prompt:
            self._edit(challenge=replace(self._step.challenge, prompt=prompt))
        else:
            self._read_goal()

    def _read_goal(self, key: str = "") -> None:
        try:
            bound: dict[str, Any] = {
                self.relation.currentData(): _AMOUNT.checked(
                    "The amount", typed_number(self.amount.text())
                )
            }
        except ValueError as error:
            self._editor.complain(f"{error}.")
            return
        goal = Goal(self.measure.currentData(), pane=self._step.scene.active_pane, **bound)
        goals = self._step.challenge.goals if self._step.challenge else ()
        # The fields show one bound of the first goal. The rest of it stays until they change.
        if not goals or goals[0] != replace(goals[0], measure=goal.measure, **bound):
            goals = (goal, *goals[1:])
        prompt = self.prompt.text()
        self._edit(challenge=Challenge(prompt, goals) if prompt else None)

    def _read_controls(self) -> None:
        self._edit(controls=tuple(name for name, box in self.controls.items() if box.isChecked()))

    def _show_lesson(self) -> None:
        if not self._writing:
            lesson, index = self._draft.lesson, max(self._index, 0)
            self.name.setText(lesson.title)
            self.steps.blockSignals(True)
            self.steps.clear()
            self.steps.addItems([step.title for step in lesson.steps])
            self.steps.setCurrentRow(min(index, len(lesson.steps) - 1))
            self.steps.blockSignals(False)
            self._show_step()
            self._follow_player()

    def _choose_step(self, index: int) -> None:
        self._show_step()
        if self._player.lesson is self._draft.lesson and 0 <= index != self._player.index:
            self._player.go_to(index)

    def _follow_player(self) -> None:
        if self._player.lesson is self._draft.lesson:
            self.steps.setCurrentRow(self._player.index)

    def _show_step(self) -> None:
        for text, control in self.buttons.items():
            control.setEnabled(bool(self._deleted) if text == "Undelete" else self._index >= 0)
        self.buttons["Add Step"].setEnabled(True)
        self._details.setEnabled(self._index >= 0)
        if self._index < 0:
            for field in (self.title, self.text, self.prompt):
                field.clear()
            return
        step, challenge = self._step, self._step.challenge
        goal = challenge.goals[0] if challenge and challenge.goals else Goal("errors", at_most=0)
        relation = "at_least" if goal.at_most is None else "at_most"
        titles = {name: it.title for name, it in MEASURES.items()}
        self.title.setText(step.title)
        with QSignalBlocker(self.text):
            self.text.setPlainText(step.text)
        self.prompt.setText(challenge.prompt if challenge else "")
        self.measure.offer({goal.measure: goal.measure} | titles, goal.measure)
        self.relation.offer(_RELATIONS, relation)
        self.amount.setText(f"{getattr(goal, relation) or 0:g}")
        for field in (self.title, self.prompt):
            field.setCursorPosition(0)
        self._show_controls(step)

    def _show_controls(self, step: Step) -> None:
        for box in self.controls.values():
            box.deleteLater()
            box.hide()
        method = step.scene.method
        offered = {"method": "Method"} | {
            name: it.label
            for name, it in method.parameters().items()
            if it.in_panel and it.applies(method)
            if len(step.scene.fitted_classes) > 2 or not getattr(it, "many_classes_only", False)
        }
        self.controls = {
            name: configured(QCheckBox(it), checked=name in step.controls)
            for name, it in offered.items()
        }
        for place, box in enumerate(self.controls.values()):
            box.clicked.connect(self._read_controls)
            self._control_grid.addWidget(box, *divmod(place, 3))


def _field(name: str) -> QLineEdit:
    return configured(QLineEdit(placeholderText=name, maxLength=300), accessibleName=name)
