"""Drives a window through real mouse and key events, as a person would."""

import time

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QColor, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QListView,
    QMenu,
    QToolButton,
)

from playground.cli import arguments as command_line
from playground.cli import drawing
from playground.ui.panels.number_control import NumberControl
from playground.ui.panels.widgets import Picker
from playground.ui.views.catalogue import VIEWS

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def wait_until(condition, seconds=60):
    """Sleeps between rounds of events, which leaves the solver thread the interpreter."""
    deadline = time.monotonic() + seconds
    while True:
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if condition():
            return
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.002)


def launched(*arguments):
    return drawing.launch(command_line.parse([str(it) for it in arguments])[1])


class User:
    def __init__(self, window):
        self.window, self.editor, self.solver = window, window.editor, window.context.solver
        self.focus()
        self.settle()

    @property
    def scene(self):
        return self.editor.scene

    @property
    def canvas(self):
        return self.window.panes.active

    @property
    def status(self):
        return self.window.status.sentence.text()

    def focus(self):
        """Without a window manager, nothing hands the keyboard back after a menu or a dialog."""

        def has_focus():
            if QApplication.activeModalWidget() or QApplication.activePopupWidget():
                return True
            self.window.activateWindow()
            return self.window.isActiveWindow()

        wait_until(has_focus)

    def is_idle(self):
        window = self.window
        files = window.documents.reads.is_busy or window.documents.writes.is_busy
        views = any(view.is_busy for view in window.workspace.views.values())
        moving = window.exports.running or window.player.demonstration.is_busy
        return self.solver.is_settled and not (files or views or moving)

    def settle(self):
        wait_until(self.is_idle)
        wait_until(self.is_idle)  # the round of events in between may have moved the layout
        return self.window.fit

    # The plot

    def pixel(self, xy, canvas=None):
        canvas = canvas or self.canvas
        return (QPointF(*canvas.shown.to_pixels(xy)) + canvas.box.scenePos()).toPoint()

    def press(self, xy, button=LEFT, modifier=PLAIN):
        QTest.mousePress(self.canvas.viewport(), button, modifier, self.pixel(xy))

    def move(self, xy):
        self.move_in(self.canvas.viewport(), self.pixel(xy))

    def move_in(self, widget, pixel):
        QTest.mouseMove(self.window.windowHandle(), widget.mapTo(self.window, pixel))

    def release(self, xy, button=LEFT, modifier=PLAIN):
        QTest.mouseRelease(self.canvas.viewport(), button, modifier, self.pixel(xy))

    def click(self, xy, canvas=None, button=LEFT, modifier=PLAIN):
        canvas = canvas or self.canvas
        QTest.mouseClick(canvas.viewport(), button, modifier, self.pixel(xy, canvas))

    def drag(self, start, end, button=LEFT, modifier=PLAIN):
        self.drag_in(self.canvas.viewport(), self.pixel(start), self.pixel(end), button, modifier)

    def drag_in(self, widget, start, end, button=LEFT, modifier=PLAIN, steps=5):
        QTest.mousePress(widget, button, modifier, start)
        for step in range(1, steps + 1):
            QTest.mouseMove(widget, start + (end - start) * (step / steps))
        QTest.mouseRelease(widget, button, modifier, end)

    def scroll(self, xy, notches):
        at, widget = QPointF(self.pixel(xy)), self.canvas.viewport()
        nothing, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
        turn = QPoint(0, 120 * notches)
        event = QWheelEvent(
            at, widget.mapToGlobal(at), QPoint(), turn, nothing, PLAIN, phase, False
        )
        QApplication.sendEvent(widget, event)

    def colours(self, positions, canvas=None):
        canvas = canvas or self.canvas
        image = canvas.viewport().grab().toImage()
        ratio = image.devicePixelRatio()
        return [image.pixelColor(self.pixel(xy, canvas) * ratio) for xy in positions]

    def tinted_class(self, xy, canvas=None):
        return self.class_of_tint(self.colours([xy], canvas)[0])

    def class_of_tint(self, colour):
        """The class whose colour, mixed with the paper's, comes closest to the pixel."""
        look = self.window.context.look
        paper = np.array(QColor(look.theme.paper).getRgb()[:3])
        seen = np.array(colour.getRgb()[:3]) - paper
        if np.abs(seen).max() < 4:
            return None
        count = len(self.scene.class_names)
        inks = np.array([look.class_colour(place).getRgb()[:3] for place in range(count)]) - paper
        return int((inks @ seen / np.linalg.norm(inks, axis=1)).argmax())

    # Keys, menus and controls

    def key(self, keys):
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))

    def turn_page(self, key="PgDown"):
        """Press on through the stages of a lesson's step, until another step shows."""
        player = self.window.player
        place = player.shown, player.index
        for _ in range(6):
            if (player.shown, player.index) == place:
                self.key(key)

    def type_into(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def push(self, button):
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))

    def entries(self):
        """Every fixed entry of the menu bar, by its text."""
        actions = self.window.findChildren(
            QAction, options=Qt.FindChildOption.FindDirectChildrenOnly
        )
        in_menus = [
            it for it in actions if any(isinstance(o, QMenu) for o in it.associatedObjects())
        ]
        return {it.text().replace("&", "").removesuffix("…"): it for it in in_menus}

    def entry(self, name):
        """The first words will do, as Undo goes on to say what it undoes."""
        entries = self.entries()
        return entries.get(name) or next(
            it for text, it in entries.items() if text.startswith(name)
        )

    def choose(self, name):
        """Click a menu entry. False if its menu does not offer it just now."""
        action = self.entry(name)
        menu = next(it for it in action.associatedObjects() if isinstance(it, QMenu))
        menu.popup(self.window.mapToGlobal(QPoint(20, 20)))
        offered = action.isVisible() and action.isEnabled()
        if offered:
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        menu.close()
        self.focus()
        return offered

    def visible(self, kind, name):
        widgets = self.window.findChildren(kind)
        return next(it for it in widgets if it.isVisible() and it.accessibleName() == name)

    def tool_button(self, name):
        return self.visible(QToolButton, name)

    def pick(self, name, key):
        self.pick_in(self.visible(Picker, name), key)

    def pick_in(self, picker, key):
        picker.showPopup()
        picker.view().setCurrentIndex(picker.model().index(picker.findData(key), 0))
        QTest.keyClick(picker.view(), Qt.Key.Key_Return)

    def control(self, label):
        controls = self.window.findChildren(NumberControl)
        return next(it for it in controls if it.isVisible() and it.slider.accessibleName() == label)

    def give_file(self, path):
        """Answer the file dialog that is open."""
        dialog = QApplication.activeModalWidget()
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        dialog.findChild(QListView, "listView").clearSelection()  # as typing would
        field.setText(str(path))  # typing would open the completer, which swallows Return
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.focus()

    def dialog(self):
        wait_until(lambda: any(it.isVisible() for it in self.window.findChildren(QDialog)))
        return next(it for it in self.window.findChildren(QDialog) if it.isVisible())

    def answer(self, text):
        self.push(self.dialog().buttons[text])
        self.focus()

    def save_as(self, path):
        self.key("Ctrl+Shift+S")
        self.give_file(path)
        self.settle()

    def open_file(self, path):
        self.key("Ctrl+O")
        self.give_file(path)
        self.settle()

    def recover_menu(self):
        wait_until(lambda: not self.window.documents.writes.is_busy)
        menus = self.window.menuBar().findChildren(QMenu)
        menu = next(it for it in menus if it.title() == "Recover &Unsaved Work")
        menu.popup(self.window.mapToGlobal(QPoint(20, 20)))
        return menu

    def recoverable(self):
        """What File › Recover Unsaved Work lists, without the times."""
        menu = self.recover_menu()
        menu.close()
        self.focus()
        return [" ".join(it.text().partition("\t")[0].split()) for it in menu.actions()]

    def recover(self, words):
        menu = self.recover_menu()
        entry = next(it for it in menu.actions() if words in " ".join(it.text().split()))
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
        self.focus()
        self.settle()

    def open_view(self, name):
        assert self.choose(VIEWS[name].title)
        self.settle()
        return self.window.workspace.views[name]
