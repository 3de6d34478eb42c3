"""Through the real window, from a mouse event to the painted picture."""

import math
import time
from contextlib import contextmanager
from itertools import cycle
from statistics import mean, median

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QEventLoop, QPoint, QTimer
from PySide6.QtTest import QTest
from scipy.spatial.distance import cdist
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import RidgeClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

from playground import SVM, LeastSquares, TanhGLM, open_window
from playground.learning.catalogue import COMPARISONS
from playground.scene import edits
from playground.scene.generators import Recipe
from playground.scene.import_options import DataFile, ImportOptions
from playground.scene.reading.imports import ImportRequest, import_file
from playground.ui.views.catalogue import VIEWS
from tests.benchmarks.searches import TanhClassifier
from tests.benchmarks.table import Row
from tests.public import PUBLIC_DATA
from tests.user import LEFT, User, wait_until

SIZE = (1920, 1080)


def moons(count):
    points = Recipe("moons", count, 2, seed=11).points()
    return points.xy, points.classes


def clusters(count, classes):
    random = np.random.default_rng(classes)
    labels = np.arange(count) % classes
    return random.uniform((-4, -2.4), (4, 2.4), (classes, 2))[labels] + random.normal(
        0, 0.5, (count, 2)
    ), labels


@contextmanager
def opened(points, labels, method):
    window = open_window(points, labels, method)
    window.resize(*SIZE)
    try:
        yield User(window)
    finally:
        window.close()
        window.deleteLater()


def frame_seconds(user, events):
    """The mean time from each event until its own picture has been painted, one after another."""
    loop, canvas, times = QEventLoop(), user.window.panes.canvases[-1], []
    paint = canvas.paintEvent

    def watched(event):
        paint(event)
        outcomes = [it.outcome for it in user.solver.frame.pictures]
        # Gradient descent's draft is all that a drag shows, though it never converges.
        is_waiting = any(it.is_unfinished and not it.is_draft for it in outcomes)
        if user.solver.is_current and not is_waiting:
            loop.quit()

    canvas.paintEvent = watched
    for event in events:
        started = time.perf_counter()
        event()
        loop.exec()
        times.append(time.perf_counter() - started)
        if sum(times) > 4:
            break
    del canvas.paintEvent
    return mean(times[1:] or times)


@contextmanager
def dragging(user):
    """A support vector, or else a mistake, is held. Yields the moves round a 100-pixel circle."""
    fit, target = user.window.fit, user.canvas.viewport()
    rows = np.argsort(~fit.misclassified, kind="stable") if fit.support is None else fit.support
    start, turns = user.pixel(fit.points[rows[0]]), np.linspace(0, 2 * np.pi, 121)[1:-1]
    path = [QPoint(round(100 * math.sin(it)), round(100 * math.cos(it) - 100)) for it in turns]
    QTest.mousePress(target, LEFT, pos=start)
    yield [lambda it=it: QTest.mouseMove(target, start + it) for it in path]
    QTest.mouseRelease(target, LEFT, pos=start)


def drag_seconds(user):
    with dragging(user) as moves:
        return frame_seconds(user, moves)


def notch_seconds(user):
    slider = user.control("γ").slider
    notches = [lambda: slider.triggerAction(slider.SliderAction.SliderSingleStepAdd)] * 12
    return frame_seconds(user, notches)


def seconds_between_frames(user, duration=2):
    """The mouse reports 250 times a second without waiting, as a real one does."""
    loop, mouse, painted = QEventLoop(), QTimer(interval=4), set()
    canvas = user.window.panes.canvases[-1]
    paint = canvas.paintEvent
    canvas.paintEvent = lambda it: (paint(it), painted.add(user.solver.frame.request.number))
    with dragging(user) as moves:
        endless = cycle(moves)
        mouse.timeout.connect(lambda: next(endless)())
        mouse.start()
        QTimer.singleShot(1000 * duration, loop.quit)
        loop.exec()
        mouse.stop()
    del canvas.paintEvent
    return duration / len(painted)


def peer_of(method):
    if not isinstance(method, SVM):
        classifier = (
            TanhClassifier() if isinstance(method, TanhGLM) else RidgeClassifier(1e-3, solver="svd")
        )
        peer = make_pipeline(PolynomialFeatures(method.degree), classifier)
    else:
        kernel = method.kernel
        if kernel == "exponential":

            def kernel(a, b):
                return np.exp(-method.gamma * cdist(a, b))

        settings = {"gamma": method.gamma, "degree": method.degree, "coef0": method.coef0}
        peer = SVC(kernel=kernel, C=min(method.C, 1e10), **settings)
        peer = OneVsRestClassifier(peer) if method.multiclass == "one-vs-rest" else peer
    return make_pipeline(StandardScaler(), peer) if method.standardise else peer


def peer_seconds(user):
    """Fit, regions, margin contours and scatter, drawn by matplotlib at the plot's size."""
    points, labels, method = user.window.points, user.scene.sample.codes, user.scene.method
    figure = Figure((user.canvas.width() / 100, user.canvas.height() / 100), 100)
    canvas, axes, times = FigureCanvasAgg(figure), figure.add_subplot(), []
    binary = labels.max() == 1
    while len(times) < 7 and sum(times) < 2:
        started = time.perf_counter()
        axes.clear()
        peer = peer_of(
            method.changed(multiclass="one-vs-one")
            if binary and isinstance(method, SVM)
            else method
        )
        peer.fit(points, labels)
        response = "decision_function" if binary else "predict"
        shown = DecisionBoundaryDisplay.from_estimator(
            peer, points, ax=axes, response_method=response, alpha=0.4
        )
        if binary:
            axes.contour(shown.xx0, shown.xx1, shown.response, levels=[-1, 0, 1], colors="k")
        axes.scatter(*points.T, c=labels, edgecolors="k")
        canvas.draw()
        times.append(time.perf_counter() - started)
    return median(times)


def drag_row(title, data, method, goal=None):
    with opened(*data, method) as user:
        peer = peer_seconds(user)
        return Row(title, drag_seconds(user), peer, goal)


def longest_stall():
    """While a 100,000-point fit runs, against three ordinary frames at 2,000 points."""
    with opened(*moons(2000), SVM()) as user:
        ordinary = drag_seconds(user)
    with opened(*moons(100_000), LeastSquares()) as user:
        ticks, timer, loop = [], QTimer(interval=1), QEventLoop()
        timer.timeout.connect(
            lambda: (ticks.append(time.perf_counter()), user.solver.is_settled and loop.quit())
        )
        user.editor.apply("Change Method", user.scene.with_method(SVM()))
        timer.start()
        loop.exec()
        timer.stop()
    yield Row(
        "Longest GUI stall in a 100,000-point fit (peer: three of our frames)",
        np.diff(ticks).max(),
        3 * ordinary,
        1,
    )


def measure():
    for count, goal in ((20, None), (200, None), (2000, 12), (10_000, 30), (20_000, None)):
        yield drag_row(f"Drag frame, RBF, {count:,} points", moons(count), SVM(), goal)
    yield from longest_stall()


def measure_views():
    """The peer is our own plain drag."""
    for name, kind in VIEWS.items():
        with opened(*moons(2000), TanhGLM(3) if name == "terms" else SVM()) as user:
            alone = seconds_between_frames(user)
            user.settle()
            user.window.workspace.set_open(name, True)
            shown = time.monotonic()
            wait_until(lambda shown=shown: time.monotonic() > shown + 1.5)
            yield Row(
                f"Frame interval with {kind.title} open", seconds_between_frames(user), alone, 0.5
            )
    for title, methods in COMPARISONS.items():
        with opened(*moons(500), SVM()) as user:
            alone = seconds_between_frames(user)
            user.settle()
            four = (*methods, SVM())[:4]
            user.editor.apply("Compare", edits.with_comparison(user.scene, four))
            user.settle()
            yield Row(
                f"Frame interval, 500 points, four panes: {title}",
                seconds_between_frames(user),
                alone,
                0.5,
            )


def measure_wide():
    two = moons(2000)
    separable = Recipe("moons", 2000, 0.5).points()
    for title, data, method in (
        ("linear", two, SVM("linear")),
        ("cubic", two, SVM("poly")),
        ("γ = 30", two, SVM(gamma=30)),
        ("exponential", two, SVM("exponential")),
        ("sigmoid", two, SVM("sigmoid", gamma=0.1, coef0=-1)),
        ("C = 10⁶, 200 points", moons(200), SVM(C=1e6)),
        ("hard margin", (separable.xy, separable.classes), SVM(C=math.inf)),
        ("least squares, degree 10", two, LeastSquares(10)),
        ("tanh, degree 10 (peer: SciPy)", two, TanhGLM(10)),
        *(
            (f"{classes} classes, {scheme}", clusters(2000, classes), SVM(multiclass=scheme))
            for classes in (5, 15)
            for scheme in ("one-vs-rest", "one-vs-one")
        ),
    ):
        yield drag_row(f"Drag frame, {title}", data, method)
    for name in ("banana.dat", "3-spiral.arff", "R15.arff") if PUBLIC_DATA.is_dir() else ():
        data = import_file(ImportRequest(DataFile.at(PUBLIC_DATA / name), ImportOptions())).dataset
        yield drag_row(f"Drag frame, {name}", (data.xy, data.classes), None)
    with opened(*two, SVM()) as user:
        peer, target = peer_seconds(user), user.canvas.viewport()
        yield Row("One notch of the γ slider", notch_seconds(user), peer)
        user.editor.apply("Change γ", user.scene.with_method(SVM()))
        stroke = [lambda x=x: QTest.mouseMove(target, QPoint(x, 500)) for x in range(415, 1100, 15)]
        for tool in ("brush", "pan"):
            user.settle()
            user.window.choose_tool(tool)
            QTest.mousePress(target, LEFT, pos=QPoint(400, 500))
            yield Row(f"One move of the {tool} tool", frame_seconds(user, stroke), peer)
            QTest.mouseRelease(target, LEFT)
        turns = [lambda it=it: user.scroll((0, 0), it) for it in [1] * 8 + [-1] * 8]
        yield Row("One notch of zoom", frame_seconds(user, turns), peer)
