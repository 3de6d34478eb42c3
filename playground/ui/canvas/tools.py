"""What the mouse does on the plot. A gesture is a generator that is sent each new position."""

import math
from collections.abc import Callable, Generator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from playground.engine.viewport import Viewport
from playground.learning.arrays import Floats, Ints
from playground.scene.points import Points, SceneError
from playground.ui.editor import Editor

DRAG_THRESHOLD = 3
SPRAY_SPACING = 7
"""Pixels of travel for each point of the brush."""


@dataclass
class Pointer:
    pixel: Floats
    viewport: Viewport
    scale: float
    shift: bool = False
    box: tuple[Floats, Floats] | None = None
    """Set by a gesture to have a selection box drawn."""

    @property
    def xy(self) -> Floats:
        return self.viewport.to_plot(self.pixel)

    def tidied(self, xy: Floats) -> Floats:
        """Drop the digits that no pixel can tell apart. With Shift, snap to a round grid."""
        pixel = np.abs(self.viewport.pixel)
        places = [-math.floor(math.log10(size)) for size in pixel]
        if self.shift:
            grid = 10 ** np.ceil(np.log10(pixel * 25))
            grid = np.where(grid > 60 * pixel, grid / 2, grid)
            xy = np.rint(xy / grid) * grid
        return np.stack([np.round(xy[..., axis], places[axis]) for axis in (0, 1)], axis=-1) + 0.0

    def distances(self, points: Points) -> Floats:
        return np.hypot(*(self.viewport.to_pixels(points.xy) - self.pixel).T)

    def nearest(self, points: Points) -> Ints:
        """The id of the point under the pointer, if there is one."""
        distances = self.distances(points)
        closest = np.array([distances.argmin()]) if len(points) else np.empty(0, np.intp)
        return points.ids[closest[distances[closest] <= 10 * self.scale]]


Gesture = Generator[None, Pointer, None]


def is_control_click(event: QMouseEvent) -> bool:
    """On a Mac it asks for a menu. Qt reports it as a right click with Meta, which would erase."""
    with_control = event.modifiers() & Qt.KeyboardModifier.MetaModifier
    return event.button() == Qt.MouseButton.RightButton and bool(with_control)


def advance(gesture: Gesture, pointer: Pointer | None, editor: Editor) -> bool:
    """None starts it. False if it was refused, which ends it but keeps what it has done."""
    try:
        next(gesture) if pointer is None else gesture.send(pointer)
    except SceneError as refusal:
        editor.commit()
        editor.complain(str(refusal))
        return False
    return True


def _edit(editor: Editor, text: str, points: Points) -> None:
    editor.preview(text, editor.scene.changed(points=points))


def until_dragged(press: Pointer) -> Generator[None, Pointer, Pointer]:
    pointer = yield
    while np.hypot(*(pointer.pixel - press.pixel)) < DRAG_THRESHOLD:
        pointer = yield
    return pointer


def unless_clicked(press: Pointer, gesture: Gesture) -> Gesture:
    """Holds `gesture` back until the pointer moves, so that a click does nothing."""
    pointer = yield from until_dragged(press)
    next(gesture)
    while True:
        gesture.send(pointer)
        pointer = yield


def _drag(editor: Editor, press: Pointer, ids: Ints, text: str) -> Gesture:
    points = editor.scene.points
    origins = points.xy[points.rows(ids)]
    pointer = yield from until_dragged(press)  # a click only selects
    while True:
        travel = pointer.xy - press.xy
        # A group keeps its shape exactly.
        xy = pointer.tidied(origins + travel) if len(ids) == 1 else origins + pointer.tidied(travel)
        _edit(editor, text, editor.scene.points.moved(ids, xy))
        pointer = yield


def place(editor: Editor, press: Pointer) -> Gesture:
    ids = press.nearest(editor.scene.points)
    editor.select(ids)
    if len(ids):
        yield from _drag(editor, press, ids, "Move Point")
    points = editor.scene.points.added(press.tidied(press.xy), editor.scene.active_class)
    _edit(editor, "Add Point", points)
    yield from _drag(editor, press, points.ids[-1:], "Add Point")


def spray(editor: Editor, pointer: Pointer) -> Gesture:
    random, last, count = np.random.default_rng(len(editor.scene.points)), pointer.pixel, 5
    while True:
        if count:
            path = np.linspace(pointer.pixel, last, count, endpoint=False)
            reach = TOOLS["brush"].reach * pointer.scale * random.random(count) ** 0.6
            offsets = reach * np.exp(2j * np.pi * random.random(count))
            xy = pointer.viewport.to_plot(path + np.column_stack([offsets.real, offsets.imag]))
            points = editor.scene.points.added(pointer.tidied(xy), editor.scene.active_class)
            _edit(editor, "Spray", points)
            last = pointer.pixel
        pointer = yield
        count = int(np.hypot(*(pointer.pixel - last)) / (SPRAY_SPACING * pointer.scale))


def distances_to_segments(pixels: Floats, starts: Floats, ends: Floats) -> Floats:
    """Of many pixels from one segment, or of one pixel from many."""
    offsets, strokes = pixels - starts, ends - starts
    along = (offsets * strokes).sum(axis=-1) / np.maximum((strokes**2).sum(axis=-1), 1e-12)
    return np.hypot(*(offsets - along.clip(0, 1)[:, None] * strokes).T)


def erase(editor: Editor, pointer: Pointer) -> Gesture:
    last = pointer.pixel
    while True:
        # Along the whole stroke since the last event, so that a quick hand skips nothing.
        points = editor.scene.points
        gaps = distances_to_segments(pointer.viewport.to_pixels(points.xy), last, pointer.pixel)
        if (touched := gaps <= TOOLS["eraser"].reach * pointer.scale).any():
            _edit(editor, "Erase", points.subset(~touched))
        last = pointer.pixel
        pointer = yield


def select(editor: Editor, press: Pointer) -> Gesture:
    points, kept = editor.scene.points, editor.selection if press.shift else editor.selection[:0]
    hit = press.nearest(points)
    chosen = press.viewport.to_pixels(points.xy[points.rows(editor.selection)])
    among = len(chosen) > 1 and _within(press.pixel, chosen.min(axis=0), chosen.max(axis=0))
    if press.shift or not (among or np.isin(hit, editor.selection).any()):
        editor.select(np.concatenate([kept, hit]))
    if not press.shift and len(editor.selection):
        yield from _drag(editor, press, editor.selection, "Move Points")
    pixels = press.viewport.to_pixels(points.xy)
    while True:
        pointer = yield
        pointer.box = np.minimum(press.pixel, pointer.pixel), np.maximum(press.pixel, pointer.pixel)
        editor.select(np.concatenate([kept, hit, points.ids[_within(pixels, *pointer.box)]]))


def _within(pixels: Floats, low: Floats, high: Floats) -> np.ndarray:
    return np.asarray(((pixels >= low) & (pixels <= high)).all(axis=-1))


def pan(editor: Editor, last: Pointer) -> Gesture:
    while True:
        pointer = yield
        shift_view(editor, pointer.pixel - last.pixel, pointer.viewport)
        last = pointer


def shift_view(editor: Editor, pixels: Floats, viewport: Viewport) -> None:
    """Move the picture by this many pixels."""
    view = editor.scene.view.shifted(-pixels * viewport.pixel)
    if view.is_drawable:
        editor.adjust(view=view)


@dataclass(frozen=True)
class Tool:
    title: str
    key: str
    help: str
    begin: Callable[[Editor, Pointer], Gesture]
    cursor: Qt.CursorShape = Qt.CursorShape.CrossCursor
    reach: float = 0
    """The radius of the ring that follows the pointer."""
    grabs: bool = False


TOOLS = {
    "point": Tool(
        "Point", "P", "Click to add a point, or drag one. Shift snaps.", place, grabs=True
    ),
    "brush": Tool("Brush", "S", "Drag to spray points.", spray, reach=32),
    "eraser": Tool(
        "Eraser", "E", "Drag to erase points or marks. So does a right click.", erase, reach=16
    ),
    "select": Tool(
        "Select",
        "V",
        "Drag a box. Then drag the points, pick a class for them, or press Delete.",
        select,
        Qt.CursorShape.ArrowCursor,
        grabs=True,
    ),
    "pan": Tool(
        "Pan",
        "M",
        "Drag to move the view. So do two fingers, or Alt with any tool.",
        pan,
        Qt.CursorShape.OpenHandCursor,
    ),
}
