"""Choosing the notation. The user's choice is remembered, and a lesson's lasts while it is open."""

from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from playground.engine import notation
from playground.engine.notation import NOTATIONS
from playground.ui.window import MainWindow


class NotationMenu(QMenu):
    def __init__(self, window: MainWindow) -> None:
        super().__init__("N&otation", window)
        self._context, self._player = window.context, window.player
        self._of_lesson = ""
        group, self._choices = QActionGroup(self), {}
        for name, kind in NOTATIONS.items():
            action = self._choices[name] = QAction(kind.title, window, checkable=True)
            action.setObjectName(f"notation-{name}")
            action.triggered.connect(partial(self._choose, name))
            group.addAction(action)
            self.addAction(action)
        window.player.step_changed.connect(self._follow_lesson)
        self._use(self._preferred)

    @property
    def _preferred(self) -> str:
        name = str(self._context.settings.value("notation"))
        return name if name in NOTATIONS else notation.DEFAULT

    def _follow_lesson(self) -> None:
        lesson = self._player.lesson
        if (wanted := lesson.notation if lesson else "") != self._of_lesson:
            self._of_lesson = wanted
            self._use(wanted if wanted in NOTATIONS else self._preferred)

    def _choose(self, name: str) -> None:
        self._context.settings.setValue("notation", name)
        self._use(name)

    def _use(self, name: str) -> None:
        self._choices[name].setChecked(True)
        if name != notation.in_use():
            notation.use(name)
            self._context.appearance.changed.emit()
