"""A pane as it looks. `Canvas` adds the mouse to it, and exports use it bare."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Signal
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QWidget

from playground.engine.layer_catalogue import cursor_marks
from playground.engine.marks import (
    Area,
    Badge,
    Badges,
    Key,
    Lines,
    Mark,
    PointSizes,
    Stroke,
)
from playground.engine.picture import Picture
from playground.engine.polylines import segments
from playground.engine.viewport import Viewport
from playground.learning.arrays import Floats, Ints
from playground.scene.scene import Scene
from playground.ui.canvas.annotations import add_annotations
from playground.ui.canvas.footnote import Footnote
from playground.ui.canvas.graph import Graph
from playground.ui.canvas.heading import PaneHeading
from playground.ui.canvas.item_stack import ItemStack
from playground.ui.canvas.items import Image
from playground.ui.canvas.labels import Labeller
from playground.ui.canvas.legend import Entries
from playground.ui.canvas.legend_strip import LegendStrip, entries_of
from playground.ui.canvas.markers import MarkerCache, Markers
from playground.ui.canvas.point_labels import add_point_labels
from playground.ui.canvas.strokes import add_lines
from playground.ui.look import Look, translucent

STALE_OPACITY, UNFINISHED_OPACITY = 0.35, 0.5
AROUND_A_PANE, HEADING_WIDTH = QSize(60, 90), 230
"""About what the heading and the axes take, and how wide a heading is."""
MOST_POINTS_OVER_LINES = 500
"""More would bury the lines, so those go on top of them."""
CLOSING_KEYS = _ZOOM_IN, _SELECTED = (
    Key(None, "Zoom in to see every mark"),
    Key(Badge.SELECTED, "Selected"),
)
"""These come and go, so they end the legend, where they move no other entry."""


class Plot(Graph):
    """The points come from the scene, which may be ahead of the picture."""

    legend_changed = Signal()

    def __init__(self, parent: QWidget | None = None, for_screen: bool = True) -> None:
        super().__init__(parent, for_screen)
        self.drawn_scene, self.pane = Scene(), 0
        self.picture: Picture | None = None
        self.selection: Ints = np.empty(0, np.intp)
        self.is_stale = self.is_concealed = False
        self.hint = ""
        self.extra_marks: tuple[Mark, ...] = ()
        """Drawn even while the result is hidden."""
        self.heading = PaneHeading(self.getPlotItem())
        self.legend_entries: Entries = ()
        self._legend = LegendStrip(self.getPlotItem(), is_cached=for_screen)
        self._footnote = Footnote(self.across)
        self._marker_cache = MarkerCache()

    def show_scene(self, scene: Scene, pane: int, look: Look) -> None:
        self.drawn_scene, self.pane = scene, pane
        heading = PaneHeading.height(scene, look)
        legend = self._legend.reserve(scene, look, self.size(), is_wanted=len(scene.methods) == 1)
        self.headroom = heading or (legend + 6 if legend else 0)
        self.frame_view(scene.view, scene.axis_titles, look)

    @property
    def cursor_xy(self) -> Floats | None:
        return None

    @property
    def _shown_picture(self) -> Picture | None:
        return None if self.is_concealed else self.picture

    def add_background(self, stack: ItemStack) -> None:
        with stack.faded(STALE_OPACITY if self.is_stale else 1):
            if picture := self._shown_picture:
                _add_regions(stack, picture)
            _add_axes_through_origin(stack)

    def add_pointer(self, stack: ItemStack) -> None:
        """What follows the mouse. It goes over the points and lines, but under every word."""

    def add_items(self, stack: ItemStack) -> None:
        scene, picture = self.drawn_scene, self._shown_picture
        marks = (*picture.marks, *cursor_marks(picture.outcome, self.cursor_xy)) if picture else ()
        marks += self.extra_marks
        sizes = next((mark for mark in marks if isinstance(mark, PointSizes)), None)
        markers = Markers(stack, scene.points, sizes)
        are_points_on_top = len(scene.points) <= MOST_POINTS_OVER_LINES
        if not are_points_on_top:
            self._add_points(stack, markers, marks)
        self._add_lines(stack, marks)
        if are_points_on_top:
            self._add_points(stack, markers, marks)
        self.add_pointer(stack)
        self._add_words(stack, markers, marks)
        add_annotations(stack, scene, self.pane)
        current = None if self.is_stale else picture
        self.heading.write(scene, self.pane, current, self.look, shows_active=stack.for_screen)

    def _add_words(self, stack: ItemStack, markers: Markers, marks: tuple[Mark, ...]) -> None:
        labeller = Labeller(stack, markers.pixels, has_overflow=self.across.isVisible())
        self._add_status(labeller, self._shown_picture)
        labeller.add_words(marks)
        is_numbered, current = "numbers" in self.drawn_scene.layers, () if self.is_stale else marks
        are_all_written = add_point_labels(stack, markers, is_numbered, current, labeller.taken)
        is_complete = are_all_written and not markers.is_crowded
        keys = [_ZOOM_IN] * (not is_complete) + [_SELECTED] * bool(len(self.selection))
        entries = entries_of(self.drawn_scene, [*marks, *keys], self.look)
        self._legend.write(entries, self.box.geometry().topLeft())
        self._footnote.write(labeller.overflow, self.look)
        if entries != self.legend_entries:
            self.legend_entries = entries
            self.legend_changed.emit()

    def _add_lines(self, stack: ItemStack, marks: tuple[Mark, ...]) -> None:
        opacity = UNFINISHED_OPACITY if self.picture and self.picture.outcome.is_unfinished else 1
        with stack.faded(STALE_OPACITY if self.is_stale else opacity):
            for lines in (mark for mark in marks if isinstance(mark, Lines)):
                if lines.stroke != Stroke.REGION:
                    add_lines(stack, lines, is_draft=bool(self.picture and self.picture.is_draft))

    def _add_points(self, stack: ItemStack, markers: Markers, marks: tuple[Mark, ...]) -> None:
        shows_points = "points" in self.drawn_scene.layers
        spots = self._marker_cache.add_to(stack, markers) if shows_points else []
        badges = [mark for mark in marks if isinstance(mark, Badges) and not self.is_stale]
        for group in [*badges, Badges(self.selection, Badge.SELECTED)]:
            spots += markers.badge_spots(group)
        stack.add_spots(spots)

    def _add_status(self, labeller: Labeller, picture: Picture | None) -> None:
        if picture and picture.outcome.is_unfinished and not self.is_stale:
            labeller.add_card(picture.status.text, side=1, colour=self.look.theme.muted)
        elif self.is_stale or (picture and picture.is_rough):
            labeller.add_card("Working…", side=1, colour=self.look.theme.muted)
        elif picture and picture.status.urgent:
            size = 12 if picture.outcome.has_model else 14
            labeller.add_card(picture.status.text, side=0.5, size=size)
        elif self.hint:
            labeller.add_card(self.hint, side=0.5, size=13)


def _add_regions(stack: ItemStack, picture: Picture) -> None:
    """Placed by plot units, so that they keep up with a pan before the next picture arrives."""
    for area in (mark for mark in picture.marks if isinstance(mark, Area)):
        stack.add_shape(stack.viewport.to_pixels(area.outline), QColor.fromRgba(area.argb))
    for mark in picture.marks:
        if isinstance(mark, Lines) and mark.stroke == Stroke.REGION:
            add_lines(stack, mark)
    if picture.tint is None:
        return
    made_for, (rows, columns) = picture.viewport, picture.tint.shape
    corners = [(made_for.left, made_for.top), (made_for.right, made_for.bottom)]
    first, last = stack.viewport.to_pixels(corners)
    half_cell = (last - first) / (columns - 1, rows - 1) / 2
    if np.abs([first, last]).max() < 30_000:  # Qt cannot scale an image much further
        rect = QRectF(QPointF(*(first - half_cell)), QPointF(*(last + half_cell)))
        stack.add(Image).set_pixels(picture.tint, rect, smooth=bool(half_cell[0] > 0.6))


def _add_axes_through_origin(stack: ItemStack) -> None:
    if not stack.look.theme.is_hatched:
        pen = QPen(translucent(stack.look.theme.ink, 0.09), 1)
        stack.add_line(_axes_through_origin(stack.viewport), pen)


@lru_cache(maxsize=4)
def _axes_through_origin(view: Viewport) -> Floats:
    x, y = np.floor(view.to_pixels((0, 0))) + 0.5
    return segments(np.array([(x, 0), (0, y)]), np.array([(x, view.height), (view.width, y)]))


def pane_rectangles(count: int, room: QRect, look: Look) -> list[QRect]:
    """In the grid that gives each pane the largest 8 by 5 view, unless it cuts headings short."""

    def cell(columns: int) -> QSize:
        return QSize(room.width() // columns, room.height() // math.ceil(count / columns))

    def merit(columns: int) -> float:
        inside = cell(columns) - AROUND_A_PANE * look.scale
        heading_shown = min(cell(columns).width() / look.px(HEADING_WIDTH), 1)
        return min(inside.width() / 8, inside.height() / 5) * heading_shown**2

    columns = max(range(1, count + 1), key=merit)
    width, height = cell(columns).width(), cell(columns).height()
    first = QRect(room.topLeft(), QSize(width, height))
    return [first.translated(n % columns * width, n // columns * height) for n in range(count)]
