"""One slim row: tools, classes, and the few things wanted most."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QToolBar, QToolButton

from playground.ui.actions import Actions
from playground.ui.canvas.tools import TOOLS
from playground.ui.panels.chips import Chips
from playground.ui.workbench import Workbench


class Toolbar(QToolBar):
    def __init__(self, bench: Workbench, actions: Actions) -> None:
        super().__init__("Tools", movable=False)
        self._bench, self.chips = bench, Chips(bench)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.buttons: dict[str, QToolButton] = {}
        self._add(actions, *(tool.title for tool in TOOLS.values()))
        self.addSeparator()
        self.addWidget(self.chips)
        self._add(actions, "Undo", "Redo", "Clear", "Fit to the Data")
        self.addSeparator()
        self._add(actions, "Data Sets", "Lessons", "Present")
        actions.named["Data Sets"].setIconText("Data")
        for name in ("Data Sets", "Lessons"):
            self.buttons[name].setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bench.appearance.changed.connect(self._dress)
        self._dress()

    def _add(self, actions: Actions, *names: str) -> None:
        for name in names:
            self.addAction(actions.named[name])
            button = self.widgetForAction(actions.named[name])
            assert isinstance(button, QToolButton)
            button.setAccessibleName(name)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.buttons[name] = button

    def _dress(self) -> None:
        self.setIconSize(QSize(20, 20) * self._bench.look.scale)
