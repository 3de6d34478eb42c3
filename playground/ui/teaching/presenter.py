"""Presenter mode: full screen, large type, and only what the step needs."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen, QShortcut
from PySide6.QtWidgets import QFrame, QMainWindow, QSizePolicy, QWidget

from playground.ui.panels.chips import Chips
from playground.ui.panels.method_form import MethodForm
from playground.ui.panels.readout import Readout
from playground.ui.panels.widgets import column, label, row
from playground.ui.teaching.player import Player
from playground.ui.workbench import Workbench

SCALE_AT_1024_BY_768 = 1.3


class Strip(QFrame):
    """Along the bottom: the step's controls, the formula and the figures."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setObjectName("strip")
        self._bench = bench
        self.form, self.readout = MethodForm(bench, columns=2), Readout(bench, across=True)
        self.chips, self._notice = Chips(bench), label(wrap=True)
        self.form.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._layout = row(
            column(self.chips, self.form, self._notice, None), self.readout, spacing=18
        )
        self._layout.setStretch(0, 5)
        self._layout.setStretch(1, 8)
        self.setLayout(self._layout)
        bench.editor.notice.connect(self._show_problem)
        bench.editor.history_changed.connect(self._notice.hide)

    def offer(self, controls: Sequence[str] | None) -> None:
        """Its height is set here and stays, so that the plot holds still as the numbers change."""
        px, rows = self._bench.look.px, self.form.limit_to(controls)
        self._notice.hide()
        self.chips.setFixedHeight(px(30))
        self._layout.setContentsMargins(px(12), px(6), px(12), px(6))
        many = (
            len(self._bench.editor.scene.fitted_classes) > 2
            or self._bench.editor.scene.method.name == "line"
        )
        self.setFixedHeight(max(px(46 + 52 * rows), px(132 if many else 104)))

    def _show_problem(self, text: str, is_problem: bool) -> None:
        self._notice.setText(text)
        self._notice.setVisible(is_problem)


class Presenter(QObject):
    toggled = Signal(bool)
    class_picked = Signal(int)

    def __init__(self, bench: Workbench, window: QMainWindow, player: Player) -> None:
        super().__init__(window)
        self._bench, self._window, self._player = bench, window, player
        self.chrome: list[QWidget] = []
        """What gives way to the plot."""
        self.holder = QWidget(visible=False)
        self.holder.setLayout(column())
        self.strip: Strip | None = None
        self.is_on = self._shows_chrome = False
        self.screen: QScreen | None = None
        self._restore = window.saveGeometry()
        self.curtain = QWidget(window, visible=False, styleSheet="background: black")
        self.curtain.setCursor(Qt.CursorShape.BlankCursor)
        self.curtain.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        keys: dict[Callable[[], object], tuple[str, ...]] = {
            self.forward: ("Right", "Down", "Space"),
            player.back: ("Left", "Up"),
            self.toggle_blank: ("B", "."),
            self.toggle_chrome: ("C",),
        }
        self._keys = [
            QShortcut(key, window, action, enabled=False) for action in keys for key in keys[action]
        ]
        player.step_changed.connect(self._follow_step)

    def set_on(self, on: bool) -> None:
        if on == self.is_on:
            return
        self.is_on, self._shows_chrome, window = on, False, self._window
        for key in self._keys:
            key.setEnabled(on)
        self.curtain.hide()
        if on:
            if self.strip is None:
                self.strip = Strip(self._bench)
                self.strip.chips.picked.connect(self.class_picked)
                self.holder.layout().addWidget(self.strip)  # type: ignore[union-attr]
            self._restore = window.saveGeometry()
            self._arrange()
            if self.screen in QGuiApplication.screens() and self.screen is not window.screen():
                window.showNormal()
                window.move(self.screen.geometry().topLeft())
                window.setScreen(self.screen)
            window.installEventFilter(self)
            window.showFullScreen()
            self._rescale()
        else:
            window.removeEventFilter(self)
            self._bench.appearance.present(None)
            self._bench.live.conceal(False)
            self._arrange()
            window.showNormal()
            window.restoreGeometry(self._restore)
        self.toggled.emit(on)

    def start_on(self, screen: QScreen) -> None:
        self.set_on(False)
        self.screen = screen
        self.set_on(True)

    def toggle_blank(self) -> None:
        self.curtain.setGeometry(self._window.rect())
        self.curtain.setVisible(not self.curtain.isVisible())
        self.curtain.raise_()

    def toggle_chrome(self) -> None:
        """Every control, for a question from the room."""
        self._shows_chrome = not self._shows_chrome
        self._rescale()
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._rescale()
            self.curtain.setGeometry(self._window.rect())
        return False

    def forward(self) -> None:
        """A clicker's one button first lifts the curtain, then reveals, then moves on."""
        if self.curtain.isVisible():
            self.curtain.hide()
        elif self._bench.live.is_concealed:
            self._bench.live.conceal(False)
        else:
            self._player.forward()

    def _rescale(self) -> None:
        room = min(self._window.width() / 1024, self._window.height() / 768)
        scale = max(1.0, round(room * (1 if self._shows_chrome else SCALE_AT_1024_BY_768), 2))
        if scale != self._bench.look.scale or not self._bench.appearance.is_presenting:
            self._bench.appearance.present(scale)
            self._follow_step()

    def _arrange(self) -> None:
        bare = self.is_on and not self._shows_chrome
        for widget in self.chrome:
            widget.setVisible(not bare)
        self.holder.setVisible(bare)

    def _follow_step(self) -> None:
        if self.strip and self.is_on:
            self.strip.offer(self._player.step.controls if self._player.step else None)
