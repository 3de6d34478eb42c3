"""Whole processes: launch, the command line, and peak memory."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

from playground.learning.catalogue import METHODS
from playground.learning.svm.method import KERNEL_TITLES
from playground.scene.generators import Recipe
from tests.benchmarks.table import Row

# Runs the real command, and leaves when the first picture, or the settled one, has been painted.
_COMMAND = """
import gc, os, sys, time
from playground.cli import main

def freeze():  # the command calls this just before its event loop, and before it has a window
    really_freeze()
    if not sys.modules["playground.ui.application"]._open_windows:
        return
    window = next(iter(sys.modules["playground.ui.application"]._open_windows))
    canvas, paint = window.panes.active, window.panes.active.paintEvent
    deadline = time.monotonic() + 45
    def watched(event):
        paint(event)
        if sys.argv[1] == "first" and canvas.picture:
            os._exit(0)
        if window.context.solver.is_settled or time.monotonic() > deadline:
            print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], flush=True)
            os._exit(0)
    canvas.paintEvent = watched

really_freeze, gc.freeze = gc.freeze, freeze
main(sys.argv[2:])
"""
_EMPTY_WINDOW = """
import os, PySide6, pyqtgraph as pg
class Empty(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        os._exit(0)
app = pg.mkQApp()
window = Empty()
window.resize(1280, 800)
window.show()
app.exec()
"""
_PEER_FIT = """
import sys, numpy as np
from sklearn.svm import SVC
data = np.loadtxt(sys.argv[1], delimiter=",")
points, labels = data[:, :2], data[:, 2]
peer = SVC(gamma=1).fit(points, labels)
print(peer.score(points, labels))
"""
_PEER_DRAWING = """
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay
axes = Figure((16, 10), 100).add_subplot()
shown = DecisionBoundaryDisplay.from_estimator(peer, points, ax=axes, alpha=0.4)
axes.contour(shown.xx0, shown.xx1, shown.response, levels=[-1, 0, 1], colors="k")
axes.scatter(*points.T, c=labels, edgecolors="k")
axes.figure.savefig(sys.argv[2])
"""
_SCALED_DRAG = """
from playground import SVM
from tests.benchmarks.window import drag_row, moons
row = drag_row("", moons(2000), SVM())
print(row.ours, row.peer)
"""


def _run(*words, **environment):
    started = time.perf_counter()
    command = [sys.executable, *map(str, words)]
    # Bytecode is cached, as in any installation.
    environment |= {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": os.environ["PLAYGROUND_HOME"],
    }
    output = subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)
    return time.perf_counter() - started, output.stdout


def _alternating(ours, peer, rounds):
    times = [(_run(*ours)[0], _run(*peer)[0]) for _ in range(rounds + 1)]
    return map(median, zip(*times[1:], strict=True))


def _data_file(folder, count):
    points, path = Recipe("moons", count, 2, seed=12).points(), Path(folder, f"{count}.csv")
    np.savetxt(path, np.column_stack([points.xy, points.classes]), "%.6g", ",")
    return path


def measure():
    launch = _alternating(("-c", _COMMAND, "first"), ("-c", _EMPTY_WINDOW), 9)
    yield Row("Launch to the first picture (peer: empty pyqtgraph window)", *launch, 1 / 1.5)
    with tempfile.TemporaryDirectory() as folder:
        for count in (20, 2000, 20_000):
            path = _data_file(folder, count)
            times = _alternating(("-m", "playground", "fit", path), ("-c", _PEER_FIT, path), 2)
            yield Row(f"`playground fit`, RBF, {count:,} points", *times)
            image = path.with_suffix(".png")
            ours = "-m", "playground", "render", path, "-o", image
            times = _alternating(ours, ("-c", _PEER_FIT + _PEER_DRAWING, path, image), 1)
            yield Row(f"`playground render`, RBF, {count:,} points", *times)
    ours, peer = map(
        float, _run("-c", _SCALED_DRAG, QT_SCALE_FACTOR="2", QT_QPA_PLATFORM="offscreen")[1].split()
    )
    yield Row("Drag frame at scale factor 2 (peer at factor 1)", ours, peer)


def measure_memory():
    """The whole application's peak, on Linux, until it settles or for 45 seconds."""
    settings = [["--method", name] for name in METHODS if name != "svm"]
    settings += [["--method", name, "--degree", "10"] for name in ("least-squares", "tanh-glm")]
    settings += [["--kernel", kernel] for kernel in KERNEL_TITLES]
    with tempfile.TemporaryDirectory() as folder:
        for count, limit in ((10_000, 400), (100_000, 1000)):
            path = _data_file(folder, count)
            peaks = {
                " ".join(it): int(_run("-c", _COMMAND, "settled", path, *it)[1]) / 1000
                for it in settings
            }
            worst = max(peaks, key=peaks.get)
            yield Row(
                f"Peak memory, {count:,} points, worst method (`{worst}`)",
                peaks[worst],
                limit,
                1,
                "MB",
            )
