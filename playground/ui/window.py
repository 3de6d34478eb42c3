"""The main window: it puts the parts together, and is what `open_window` returns."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from playground.learning.arrays import Floats, Labels, as_points
from playground.learning.fit import Fit
from playground.scene.lesson import Lesson
from playground.scene.saving.files import open_file
from playground.scene.scene import Scene
from playground.ui.actions import Actions
from playground.ui.background import Background
from playground.ui.canvas.tools import TOOLS
from playground.ui.commands import Commands
from playground.ui.editor import Desk
from playground.ui.files.documents import Documents
from playground.ui.files.exports import Exports
from playground.ui.icons import application_icon
from playground.ui.menus import build_menus
from playground.ui.panels.chips import Chips
from playground.ui.panels.side_panel import SidePanel
from playground.ui.panels.status_line import StatusLine
from playground.ui.panels.toolbar import Toolbar
from playground.ui.panels.widgets import column, row
from playground.ui.teaching.draft import Draft
from playground.ui.teaching.key_sheet import KeySheet
from playground.ui.teaching.player import Player
from playground.ui.teaching.presenter import Presenter
from playground.ui.views.workspace import Dock, Workspace
from playground.ui.workbench import Workbench

if TYPE_CHECKING:
    from playground.ui.panels.data_popup import DataPopup
    from playground.ui.teaching.author import Author

TITLE = "Discriminant Playground"
HINT = "Drag a ringed point, or click to add one."
START_SIZE = QSize(1280, 800)


class MainWindow(QMainWindow):
    fit_shown = Signal(object)
    """With the fit, each time another one reaches the screen."""
    closed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)
        self.bench = bench = Workbench.of(desk, self)
        self.editor = bench.editor
        self._dress()
        self.workspace, self.side_panel = Workspace(bench), SidePanel(bench)
        self.panes = self.workspace.panes
        self.commands, self.documents = Commands(self.editor, self.panes), Documents(bench, self)
        self.exports = Exports(bench, self.documents, self.panes)
        self.player, self.draft = Player(bench, self.workspace), Draft(bench, self.documents)
        self.presenter = Presenter(bench, self, self.player)
        self.menu_actions = Actions(bench, self)
        build_menus(self)
        self.toolbar, self.status = Toolbar(bench, self.menu_actions), StatusLine(bench, self.panes)
        self._lay_out()
        self.key_sheet = KeySheet(self)
        self.data_popup: DataPopup | None = None
        self._author: tuple[Author, Dock] | None = None
        self._announced: Fit | None = None
        self._warned_about: Scene | None = None
        self._connect()
        self._follow_tool()
        self._show_title()
        self.panes.active.setFocus()

    # For scripts

    @property
    def points(self) -> Floats:
        """The training points."""
        return as_points(self.editor.scene.points.training.xy)

    @property
    def labels(self) -> Labels:
        scene = self.editor.scene
        return scene.class_labels[scene.points.training.classes]

    @property
    def fit(self) -> Fit | None:
        """The one on screen, in the active pane."""
        return self.bench.live.outcome.fit if self.bench.live.outcome else None

    # What the menus ask for

    def choose_tool(self, name: str) -> None:
        self.panes.choose_tool(name)
        self.editor.say(TOOLS[name].help)

    def rename_class(self) -> None:
        strip = self.presenter.strip
        chips = strip.chips if strip and strip.isVisible() else self.toolbar.chips
        chips.rename(self.editor.scene.active_class)

    def copy(self) -> None:
        """The rows of the point table or the text of the working, if in use. Else the picture."""
        focus = QApplication.focusWidget()
        views = self.workspace.views.values()
        copiers = [
            it.copy for it in views if hasattr(it, "copy") and focus and it.isAncestorOf(focus)
        ]
        next(iter(copiers), self.exports.copy_picture)()

    def escape(self) -> None:
        """Undo the most recent of the things that Esc might mean."""
        renaming = [it for it in self.findChildren(Chips) if it.name_field.isVisible()]
        if renaming:
            renaming[0].cancel_renaming()
        elif self.key_sheet.isVisible():
            self.key_sheet.hide()
        elif self.presenter.is_on:
            self.presenter.set_on(False)
        else:
            self.editor.select([])

    def show_data_sets(self) -> None:
        from playground.ui.panels.data_popup import DataPopup

        self.data_popup = self.data_popup or DataPopup(self.bench, self.documents, self)
        self.data_popup.adjustSize()
        corner = QPoint(
            self.width() - self.data_popup.width() - 4, self.toolbar.geometry().bottom() + 4
        )
        self.data_popup.move(self.mapToGlobal(corner))
        self.data_popup.show()

    def show_lessons(self) -> None:
        from playground.ui.teaching.browser import LessonBrowser

        LessonBrowser(self.bench, self.player.play_built_in, self).open()

    def show_author(self) -> "Author":
        from playground.ui.teaching.author import Author

        if self._author is None:
            author = Author(self.bench, self.draft, self.player, self.exports)
            self._author = author, Dock("author", "Your Lesson", author, self.bench)
            self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, self._author[1])
            self.resizeDocks([self._author[1]], [310], Qt.Orientation.Horizontal)
            self.presenter.toggled.connect(self._author[1].hide)
        if not self._author[1].isVisible():
            self._author[1].show()
            QTimer.singleShot(0, self, self.workspace.rearrange)  # once it has taken its room
        return self._author[0]

    def edit_lesson(self) -> None:
        if self.player.lesson:
            self.draft.start_from(self.player.lesson, self.player.path)
            self.show_author()

    def export_lesson(self) -> None:
        if self.player.lesson:
            self.exports.ask_for_handout(self.player.lesson)

    def recover(self, path: Path) -> None:
        def restore(document: Scene | Lesson) -> None:
            if isinstance(document, Scene):
                self.documents.recover(document, path)
            else:
                self.draft.start_from(document, None, is_saved=False)
                self.draft.autosave.adopt(path)
                self.show_author()

        self.documents.chores.do(partial(open_file, path), restore)

    def show_about(self) -> None:
        from importlib.metadata import version

        self.editor.say(f"{TITLE} {version('discriminant-playground')}. Press ? for the keys.")

    # Events

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            self.documents.open(Path(files[0]))
            event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Never asks: unsaved work is autosaved, and comes back at the next launch."""
        if not self.isVisible():
            return
        self.editor.commit()
        autosaves = self.documents.autosave, self.draft.autosave
        unsafe = [autosave for autosave in autosaves if not autosave.flush()]
        if unsafe and self._warned_about is not self.editor.scene:
            self._warned_about = self.editor.scene
            self.editor.complain("Autosave failed. Save your work, or close again to discard it.")
            event.ignore()
            return
        self.player.leave()
        self.workspace.put_away()
        for autosave in autosaves:
            autosave.release()
        for background in self.findChildren(Background):
            background.stop()
        self.bench.settings.sync()
        self.closed.emit()

    def _lay_out(self) -> None:
        middle = row(self.workspace, self.side_panel, spacing=0)
        layout = column(self.player.caption, middle, self.presenter.holder, spacing=0)
        layout.setStretch(1, 1)
        self.setCentralWidget(centre := QWidget())
        centre.setLayout(layout)
        self.addToolBar(self.toolbar)
        self.setStatusBar(self.status)
        self.presenter.chrome = [self.menuBar(), self.toolbar, self.side_panel, self.status]
        self.resize(START_SIZE.boundedTo(self.screen().availableSize()))

    def _connect(self) -> None:
        self.bench.appearance.changed.connect(self._dress)
        self.bench.live.frame_arrived.connect(self._announce)
        self.editor.history_changed.connect(self._show_title)
        self.editor.history_changed.connect(partial(self.panes.show_hint, ""))
        self.documents.saved.connect(self._show_title)
        self.documents.replacing.connect(self.player.leave)
        self.documents.lesson_opened.connect(self.player.play)
        self.toolbar.chips.picked.connect(self.commands.pick_class)
        self.presenter.class_picked.connect(self.commands.pick_class)
        self.panes.tool_changed.connect(self._follow_tool)

    def _dress(self) -> None:
        self.setStyleSheet(self.bench.look.style_sheet)

    def _follow_tool(self) -> None:
        self.menu_actions.named[TOOLS[self.panes.tool].title].setChecked(True)

    def _show_title(self) -> None:
        desk = self.editor.desk
        self.setWindowTitle(f"{desk.origin.title.replace('[*]', '[*][*]')}[*] – {TITLE}")
        self.setWindowModified(desk.is_modified)

    def _announce(self) -> None:
        if self.fit is not self._announced:
            self._announced = self.fit
            self.fit_shown.emit(self.fit)
