"""Editing the plot without a mouse."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from playground.engine.viewport import Viewport
from playground.scene.scene import Scene
from playground.ui.canvas.tools import Pointer
from playground.ui.editor import Editor

HELP = (
    "Enter adds a point in the middle. Comma and full stop select the previous and next point. "
    "The arrow keys move the selection, or the view if nothing is selected."
)

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def handle(event: QKeyEvent, editor: Editor, viewport: Viewport) -> bool:
    scene, points, key = editor.scene, editor.scene.points, event.key()
    if key in ARROWS:
        fine = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        step = viewport.pixel * ARROWS[key] * (1 if fine else 10)
        if len(editor.selection):
            moved = points.moved(editor.selection, points.xy[points.rows(editor.selection)] + step)
            editor.apply("Move Points", scene.changed(points=moved))
        elif (view := scene.view.shifted(4 * step)).is_drawable:
            editor.adjust(view=view)
    elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
        middle = Pointer(viewport.to_pixels(viewport.centre), viewport, 1, shift=True)
        add_point(editor, middle.tidied(middle.xy))
    elif key in (Qt.Key.Key_Comma, Qt.Key.Key_Period) and len(points):
        row = points.rows(editor.selection)[-1] if len(editor.selection) else -1
        editor.select([points.ids[(row + (1 if key == Qt.Key.Key_Period else -1)) % len(points)]])
    else:
        return False
    return True


def add_point(editor: Editor, xy: np.ndarray) -> None:
    def added(scene: Scene) -> Scene:
        return scene.changed(points=scene.points.added(xy, scene.active_class))

    editor.attempt("Add Point", added)
    editor.select(editor.scene.points.ids[-1:])
