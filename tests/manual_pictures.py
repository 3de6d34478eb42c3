"""Makes the manual's pictures from the real window: python -m tests.manual_pictures"""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageQt
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from playground import (
    SVM,
    AdaBoost,
    Fisher,
    LeastSquares,
    LogisticRegression,
    NeuralNetwork,
    Perceptron,
    open_window,
)
from playground.scene import edits
from playground.scene.generators import Recipe
from playground.scene.scene import DEFAULT_LAYERS
from tests.user import User, wait_until

IMAGES = Path(__file__).parents[1] / "docs" / "images"
ARROW = [(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)]


def opened(*arguments, size=(1180, 700)):
    window = open_window(*arguments)
    window.resize(*size)
    return User(window)


def picture_of(user, widget=None, seconds=0.3):
    start = time.monotonic()
    wait_until(lambda: time.monotonic() > start + seconds)
    user.settle()
    return ImageQt.fromqpixmap((widget or user.window).grab()).convert("RGB")


def save(user, name, widget=None, seconds=0.3):
    picture_of(user, widget, seconds).save(IMAGES / f"{name}.png", optimize=True)


def generate(user, recipe, method):
    scene = edits.generated(user.scene, recipe).changed(methods=(method,), active_pane=0)
    user.editor.apply("Generate", scene)
    user.key("F")
    user.settle()


def with_cursor(user, xy):
    image = user.window.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(user.canvas.viewport().mapTo(user.window, user.pixel(xy)))
        painter.setPen(Qt.GlobalColor.white)
        painter.setBrush(Qt.GlobalColor.black)
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in ARROW]))
    return ImageQt.fromqimage(image).convert("RGB")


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
    # With one palette for all, a frame holds only what has changed.
    strip, (width, height) = Image.fromarray(np.vstack(frames)).quantize(), frames[0].size
    first, *rest = (strip.crop((0, y, width, y + height)) for y in range(0, strip.height, height))
    durations = [90] * len(rest) + [600]
    first.save(IMAGES / "drag.gif", save_all=True, append_images=rest, duration=durations, loop=0)
    user.window.close()


def tour():
    user = opened()
    save(user, "first")
    user.choose("New")
    user.settle()
    user.pick("parameter-kernel", "linear")
    user.push("parameter-C-unlimited")
    for chip, xy in (("class-1", (2, 2)), ("class-1", (3, 2)), ("class-2", (0, 0))):
        user.push(chip)
        user.click(xy, modifier=Qt.KeyboardModifier.ShiftModifier)
    user.settle()
    user.open_view("working")
    save(user, "tour")
    user.window.close()


def exercises():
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


def views():
    user = opened()
    user.choose("Dark")
    user.choose("Linear, polynomial, RBF and sigmoid kernels")
    save(user, "compare", seconds=1)
    user.choose("Light")

    generate(user, Recipe("gaussians", 120), LogisticRegression(costs=(4, 1)))
    user.open_view("roc")
    save(user, "roc", seconds=1)
    user.window.workspace.set_open("roc", False)

    generate(user, Recipe("rings", 120), LeastSquares(terms=("x1", "x2", "x1^2+x2^2")))
    user.open_view("space")
    save(user, "lift", seconds=2)
    user.window.close()


def methods():
    user, plots = opened(size=(900, 520)), []
    for method in Perceptron(stop_after=3), Fisher(), AdaBoost(rounds=3), NeuralNetwork(hidden=3):
        generate(user, Recipe("moons", 30), method)
        plots.append(picture_of(user, user.canvas))
    square = np.vstack([np.hstack(plots[:2]), np.hstack(plots[2:])])
    Image.fromarray(square).save(IMAGES / "methods.png", optimize=True)
    user.window.close()


def lessons():
    user = opened()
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
        for make in (drag_animation, tour, exercises, views, methods, lessons):
            make()
