"""Presenter mode: full screen, large type, and only what the step needs."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen, QShortcut
from PySide6.QtWidgets import QMainWindow, QWidget

from playground.ui.context import WindowContext
from playground.ui.panels.widgets import column
from playground.ui.teaching.player import Player
from playground.ui.teaching.presenter_bar import PresenterBar
from playground.ui.views.workspace import Workspace

SCALE_AT_1024_BY_768 = 1.3


class BlankScreen(QWidget):
    """A black screen. The next key or click lifts it, and does nothing else."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window, styleSheet="background: black")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()
        self._window, self._had_focus = window, window

    def cover(self) -> None:
        self._had_focus = self._window.focusWidget() or self._window
        self.setGeometry(self._window.rect())
        self.show()
        self.raise_()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress):
            self._had_focus.setFocus()
            self.hide()
        elif event.type() != QEvent.Type.ShortcutOverride:
            return super().event(event)
        event.accept()
        return True


class Presenter(QObject):
    toggled = Signal(bool)
    class_picked = Signal(int)

    def __init__(
        self, context: WindowContext, window: QMainWindow, workspace: Workspace, player: Player
    ) -> None:
        super().__init__(window)
        self._context, self._window, self._player = context, window, player
        self._workspace = workspace
        self.controls: list[QWidget] = []
        """What gives way to the plot."""
        self.holder = QWidget(visible=False)
        self.holder.setLayout(column())
        self.bar: PresenterBar | None = None
        self.is_on = self._shows_controls = False
        self.screen: QScreen | None = None
        self._restore = window.saveGeometry()
        self.blank_screen = BlankScreen(window)
        keys: dict[Callable[[], object], tuple[str, ...]] = {
            self.forward: ("Right", "Down", "Space"),
            player.back: ("Left", "Up"),
            self.blank_screen.cover: ("B", "."),
            self.toggle_controls: ("C",),
        }
        self._keys = [
            QShortcut(key, window, action, enabled=False) for action in keys for key in keys[action]
        ]
        player.step_changed.connect(self._follow_step)
        self._after_layout = QTimer(self, singleShot=True, interval=0)
        self._after_layout.timeout.connect(player.arrange_views)

    def set_on(self, on: bool) -> None:
        if on == self.is_on:
            return
        self.is_on, self._shows_controls, window = on, False, self._window
        for key in self._keys:
            key.setEnabled(on)
        self.blank_screen.hide()
        if on:
            if self.bar is None:
                self.bar = PresenterBar(self._context, self._workspace.panes)
                self.bar.measured.connect(self._lay_out)
                self.bar.chips.picked.connect(self.class_picked)
                self.holder.layout().addWidget(self.bar)  # type: ignore[union-attr]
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
            self._context.appearance.present(None)
            self._context.solver.conceal(False)
            self._arrange()
            window.showNormal()
            window.restoreGeometry(self._restore)
        self.toggled.emit(on)

    def own_geometry(self) -> QByteArray:
        """Where the window is when it is not presenting."""
        return self._restore if self.is_on else self._window.saveGeometry()

    def start_on(self, screen: QScreen) -> None:
        self.set_on(False)
        self.screen = screen
        self.set_on(True)

    def toggle_controls(self) -> None:
        """Every control, for a question from the room."""
        self._shows_controls = not self._shows_controls
        self._rescale()
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._rescale()
            self._after_layout.start()
            self.blank_screen.setGeometry(self._window.rect())
        return False

    def forward(self) -> None:
        """A clicker's one button first reveals a hidden result, and then moves on."""
        if self._context.solver.is_concealed:
            self._context.solver.conceal(False)
        else:
            self._player.forward()

    def _rescale(self) -> None:
        room = min(self._window.width() / 1024, self._window.height() / 768)
        scale = max(1.0, round(room * (1 if self._shows_controls else SCALE_AT_1024_BY_768), 2))
        if scale != self._context.look.scale or not self._context.appearance.is_presenting:
            self._context.appearance.present(scale)
            self._follow_step()

    def _arrange(self) -> None:
        bare = self.is_on and not self._shows_controls
        for widget in self.controls:
            widget.setVisible(not bare)
        self.holder.setVisible(bare)
        self._after_layout.start()

    def _follow_step(self) -> None:
        if self.bar and self.is_on:
            step = self._player.step
            self.bar.offer(step.controls if step else None)
            self._lay_out()

    def _lay_out(self) -> None:
        """Left alone, Qt would settle one level a turn, and the plot would move at each."""
        for widget in (self.bar, self.holder, self._window.centralWidget()):
            widget.layout().activate()  # type: ignore[union-attr]
