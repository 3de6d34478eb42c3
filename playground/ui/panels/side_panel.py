"""The method, its parameters and its numbers, with the way to everything deeper below them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QScrollArea, QWidget

from playground.ui.panels.method_form import MethodForm
from playground.ui.panels.readout import Readout
from playground.ui.panels.widgets import column, label, row
from playground.ui.properties import configured
from playground.ui.workbench import Workbench

WIDTH = 304


class SidePanel(QScrollArea):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("side-panel")
        self._bench = bench
        self.form, self.readout = MethodForm(bench), Readout(bench)
        self._heading, self._menus = label(role="heading"), row(spacing=4)
        result = column(label("RESULT", "heading"), self.readout)
        body = QWidget()
        body.setLayout(
            column(
                column(self._heading, self.form), result, None, self._menus, spacing=16, margin=14
            )
        )
        self.setWidget(body)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        bench.editor.changed.connect(self._follow)
        bench.appearance.changed.connect(self._follow)
        self._follow()

    def offer(self, title: str, menu: QMenu, help: str) -> None:
        opener = configured(QPushButton(title), toolTip=help)
        opener.setMenu(menu)
        self._menus.addWidget(opener)

    def _follow(self) -> None:
        scene = self._bench.editor.scene
        which = f" OF PANE {scene.active_pane + 1}" if len(scene.methods) > 1 else ""
        self._heading.setText(f"METHOD{which}")
        self.setFixedWidth(self._bench.look.px(WIDTH))
