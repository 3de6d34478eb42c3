"""Makes the manual's pictures from the real window: python -m tests.manual_pictures"""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from playground import SVM, LeastSquares, open_window
from playground.learning.work import finished
from playground.scene import edits
from playground.scene.generators import Recipe
from playground.scene.scene import DEFAULT_LAYERS
from playground.ui.files.animations import gif_of
from tests.user import User, wait_until

IMAGES = Path(__file__).parents[1] / "docs" / "images"
ARROW = [(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)]


def opened(*arguments, size=(1180, 700)):
    window = open_window(*arguments)
    window.resize(*size)
    return User(window)


def save(user, name, widget=None, seconds=0.3):
    start = time.monotonic()
    wait_until(lambda: time.monotonic() > start + seconds)
    user.settle()
    (widget or user.window).grab().save(str(IMAGES / f"{name}.png"))


def with_cursor(user, xy):
    image = user.window.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(user.canvas.viewport().mapTo(user.window, user.pixel(xy)))
        painter.setPen(Qt.GlobalColor.white)
        painter.setBrush(Qt.GlobalColor.black)
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in ARROW]))
    return image


def drag_animation():
    user = opened(size=(1000, 600))
    binary = user.window.fit.binary_fits[0]
    free = user.window.points[binary.free & (binary.targets > 0)]
    start, frames = free[free[:, 0].argmax()], []
    user.press(start)
    for turn in np.linspace(0, 2 * np.pi, 30)[1:]:
        xy = start + np.array(
            [1.3 * (1 - np.cos(turn)), 0.9 * (1 - np.cos(turn)) + 0.5 * np.sin(turn)]
        )
        QTest.mouseMove(user.canvas.viewport(), user.pixel(xy))
        user.settle()
        frames.append(with_cursor(user, xy))
    user.release(start)
    (IMAGES / "drag.gif").write_bytes(finished(gif_of(frames, 90, 600)))
    user.window.close()


def stills():
    user = opened([(0, 0), (0, 2), (3, 1), (2, 0), (2, 2)], [-1, -1, -1, 1, 1], SVM("linear"))
    user.editor.adjust(layers=DEFAULT_LAYERS | {"normal", "ruler", "slack"})
    user.scroll((1.5, 1), -2)
    user.open_view("table")
    user.editor.say("")
    save(user, "exercise")
    user.window.close()

    user = opened([(1, 3), (3, 3), (2, 1)], [1, 1, -1], SVM("linear", 0.4))
    user.editor.adjust(
        layers=DEFAULT_LAYERS | {"numbers"}, choices={"section": "The KKT conditions"}
    )
    user.scroll((2, 2), -2)
    user.open_view("working")
    save(user, "working")
    user.window.workspace.set_open("working", False)
    user.editor.apply("Hard Margin", user.scene.with_method(SVM("linear", np.inf)))
    user.settle()
    user.open_view("dual").chart.dragged.emit(np.array([0.1, 0.45]))
    save(user, "dual")
    user.window.close()

    user = opened()
    user.choose("Dark")
    user.choose("Linear, polynomial, RBF and sigmoid kernels")
    save(user, "compare")
    user.choose("Light")
    lifted = LeastSquares(terms=("x1", "x2", "x1^2+x2^2"))
    scene = edits.generated(user.scene, Recipe("rings", 120)).changed(
        methods=(lifted,), active_pane=0
    )
    user.editor.apply("Lift", scene)
    user.key("F")
    user.settle()
    user.open_view("space")
    save(user, "lift", seconds=2)
    user.key("L")
    wait_until(QApplication.activeModalWidget)
    save(user, "lessons", browser := QApplication.activeModalWidget(), seconds=3)
    user.push(list(browser.tiles.values())[13])
    user.focus()
    user.key("F5")
    save(user, "presenter", seconds=1.5)
    user.window.close()


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["PLAYGROUND_HOME"] = home
        drag_animation()
        stills()
