"""Plots, views and text laid out off screen. Every picture that leaves the program is one."""

import time
from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from playground.engine.charts.profile import profile_ends
from playground.engine.frame_pipeline import Frame, FramePipeline, FrameRequest
from playground.engine.marks import Key, Lines, Stroke
from playground.learning.fit import Fit
from playground.scene.scene import Scene
from playground.ui.canvas.legend_above_panes import LegendAbovePanes
from playground.ui.canvas.plot import Plot, pane_rectangles
from playground.ui.files.export_task import ExportSteps
from playground.ui.look import Look
from playground.ui.painting import paint_widget

SECONDS_BETWEEN_PAUSES = 0.03
UNSEEN_PLOTS = QRect(0, 0, 400, 300)


class OffscreenFigure(QWidget):
    """Its parts are the window's own widgets, so that a file matches the screen.

    Use it in a `with` block.
    """

    def __init__(self, size: QSize, look: Look, parent: QWidget | None = None) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(size)
        self.look, self.selection = look, np.empty(0, np.intp)
        self.is_concealed = False
        self.drawn_scene = Scene()
        self.plots: list[Plot] = []
        self.parts: dict[QWidget, float] = {}
        """Each with its zoom, about its top left corner."""
        self.show()

    def __enter__(self) -> "OffscreenFigure":
        return self

    def __exit__(self, *error: object) -> None:
        self.deleteLater()

    def add(self, part: QWidget, place: QRect) -> None:
        part.setParent(self)
        part.setGeometry(place)
        part.show()
        self.parts[part] = 1.0

    def add_plots(self, scene: Scene, place: QRect | None, has_profile_line: bool = False) -> None:
        """Without a `place` the scene is only fitted, for the views."""
        legend = LegendAbovePanes(self)
        room = legend.take_room(scene, self.look, place or UNSEEN_PLOTS)
        if place and not legend.isHidden():
            self.add(legend, legend.geometry())
        for pane, rectangle in enumerate(pane_rectangles(len(scene.methods), room, self.look)):
            self.plots.append(plot := Plot(self, for_screen=False))
            legend.follow(plot)
            if has_profile_line and pane == scene.active_pane:
                line = Lines(profile_ends(scene), Stroke.MEASURE)
                plot.extra_marks = line, Key(line.stroke, "Profile line")
            self.add(plot, rectangle)
            if place is None:
                del self.parts[plot]
        self.show_scene(scene)

    def show_scene(self, scene: Scene) -> None:
        self.drawn_scene = scene
        for pane, plot in enumerate(self.plots):
            plot.show_scene(scene, pane, self.look)

    def fit(
        self, vector: bool, starts: Sequence[Fit] = (), replay: Fit | None = None
    ) -> ExportSteps[Frame]:
        """Work out the plots' pictures on another thread, and make them the ones to paint."""
        scene, viewports = self.drawn_scene, tuple(plot.shown for plot in self.plots)
        request = FrameRequest(scene, viewports, self.look.palette, self.selection, replay)
        frame: Frame = yield partial(FramePipeline(vector, starts).still, request)
        for plot, picture in zip(self.plots, frame.pictures, strict=True):
            plot.picture, plot.is_concealed = picture, self.is_concealed
            plot.selection = self.selection
            plot.redraw()
        return frame

    def paint(self, painter: QPainter) -> ExportSteps[None]:
        """It pauses now and then, so that the window goes on answering."""
        resumed = time.monotonic()
        for count, (part, zoom) in enumerate(self.parts.items()):
            unmoved = painter.transform()
            painter.translate(part.pos())
            painter.scale(zoom, zoom)
            for _, share in paint_widget(part, painter):
                if time.monotonic() - resumed >= SECONDS_BETWEEN_PAUSES:
                    yield (count + share) / len(self.parts)
                    resumed = time.monotonic()
            painter.setTransform(unmoved)
