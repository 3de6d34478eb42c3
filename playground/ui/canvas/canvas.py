"""A pane that answers the mouse and the keyboard."""

from dataclasses import astuple

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QNativeGestureEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QWidget

from playground.engine.layer_catalogue import follows_cursor
from playground.engine.marks import Handle
from playground.engine.outcome import Outcome
from playground.engine.status_text import probe
from playground.learning.arrays import Floats
from playground.scene.visible_area import VisibleArea
from playground.ui.canvas import keys, pen, scrolling, tools
from playground.ui.canvas.annotations import halo
from playground.ui.canvas.handles import Handles, LineHandles, MarkedHandles, ProfileHandles
from playground.ui.canvas.item_stack import ItemStack
from playground.ui.canvas.items import TextCard
from playground.ui.canvas.plot import Plot
from playground.ui.canvas.symbols import disc
from playground.ui.canvas.text_field import TextField
from playground.ui.canvas.tools import TOOLS, Gesture, Pointer
from playground.ui.context import WindowContext
from playground.ui.look import translucent


class Canvas(Plot):
    """Takes raw mouse events, because pyqtgraph's rate limit turns quick drags into clicks."""

    hovered = Signal()
    axis_title_clicked = Signal(int, QPoint)
    """With 0 for the horizontal axis or 1 for the vertical, and the place on the screen."""

    def __init__(self, context: WindowContext, parent: QWidget) -> None:
        super().__init__(parent)
        self._context, self._editor = context, context.editor
        self._gesture: Gesture | None = None
        self._moves: list[Pointer] = []
        """Those of the gesture that came during the solver's turn, and wait for its end."""
        self._handles = (
            LineHandles(),
            ProfileHandles(context.open_views),
            MarkedHandles(self._marked_handles),
        )
        self._scrolling = scrolling.Scrolling()
        self.tool = TOOLS["point"]
        self.text_field = TextField(self._editor, self)
        self.pointer: Pointer | None = None
        self.axis_titles_clickable = False
        self.setAccessibleName("Plot")
        self.setAccessibleDescription(keys.HELP)
        self.box.sigRangeChanged.connect(self._adopt_range)
        self._editor.interrupted.connect(self._drop_gesture)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer_at(event)
        if self._gesture or tools.is_control_click(event):
            return
        selects_pane = self.pane != self._editor.scene.active_pane
        self.setFocus()
        self._editor.commit()
        self._editor.adjust(active_pane=self.pane)
        if not pointer.viewport.shows(pointer.pixel):
            axis = self._axis_title_under(event)
            if axis is not None and event.button() == Qt.MouseButton.LeftButton:
                self.axis_title_clicked.emit(axis, event.globalPosition().toPoint())
            return
        gesture = self._gesture_for(event, pointer)
        is_writing = self.tool is pen.PEN_TOOLS["text"]
        if selects_pane and event.button() == Qt.MouseButton.LeftButton and not is_writing:
            if self._would_add_point(event, pointer):
                return
            gesture = tools.unless_clicked(pointer, gesture)
        self._gesture, self.pointer = gesture, pointer
        self._advance(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer_at(event)
        if self._gesture:
            self._moves.append(pointer)
            if not self._context.solver.has_turn:
                self.follow_moves()
        else:
            self.pointer = pointer if pointer.viewport.shows(pointer.pixel) else None
            self.viewport().setCursor(self._cursor_for(event, pointer))
            self._pointer_moved()

    def follow_moves(self) -> None:
        if not self._moves:
            return
        with self._editor.batch():
            while self._moves:  # a refusal ends the gesture, and drops the rest
                self.pointer = self._moves.pop(0)
                self._advance(self.pointer)
        self._pointer_moved()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.follow_moves()
        if self._gesture and self.pointer:
            pointer = self._pointer_at(event)
            if (pointer.pixel != self.pointer.pixel).any():
                self._advance(pointer)
            self._drop_gesture()
            self._editor.commit()

    def leaveEvent(self, event: QEvent) -> None:
        if not self._gesture:
            self.pointer = None
            self._pointer_moved()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._scrolling.pans(event):
            tools.shift_view(self._editor, scrolling.travel(event), self.shown)
        else:
            self.zoom(scrolling.zoom_factor(event), self._pointer_at(event).xy)

    def viewportEvent(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(max(1 + event.value(), 0.1), self._pointer_at(event).xy)
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(keys.handle(event, self._editor, self.shown))

    def zoom(self, factor: float, about: np.ndarray) -> None:
        view = self._editor.scene.view.zoomed(factor, about)
        if view.is_drawable:
            self._editor.adjust(view=view)

    @property
    def cursor_xy(self) -> Floats | None:
        return self.pointer.xy if self.pointer else None

    def _marked_handles(self) -> list[Handle]:
        marks = self.picture.marks if self.picture and not self.is_concealed else ()
        return [mark for mark in marks if isinstance(mark, Handle)]

    def add_pointer(self, stack: ItemStack) -> None:
        for handles in () if self.is_concealed else self._handles:
            handles.add_to(stack, self.drawn_scene, self.pane)
        if self.pointer is None:
            return
        theme, scale, centre = self.look.theme, self.look.scale, self.pointer.pixel[None]
        if self._highlights_pointer:
            stack.add_spots([(halo(self.look), centre)])
        if self.tool.reach:
            ring = disc(self.tool.reach * scale, theme.accent, 1.2 * scale, theme.accent, 0.08)
            stack.add_spots([(ring, centre)])
        if self._gesture and self.pointer.box:
            (left, top), (right, bottom) = self.pointer.box
            box = np.array([(left, right, right, left, left), (top, top, bottom, bottom, top)]).T
            pen = QPen(QColor(theme.accent), 1.2 * scale)
            stack.add_shape(box, translucent(theme.accent, 0.08), pen)

    def add_items(self, stack: ItemStack) -> None:
        super().add_items(stack)
        is_current = self._shown_picture and not (self.is_stale or self._gesture)
        if self._context.appearance.is_presenting and self.pointer and self.picture and is_current:
            self._add_posterior(stack, self.picture.outcome, self.pointer)

    def _add_posterior(self, stack: ItemStack, outcome: Outcome, pointer: Pointer) -> None:
        """Clear of the pointer's halo. When presenting there is no status line to say it."""
        if outcome.has_model and outcome.fit.has_probabilities:
            item, look, room = stack.add(TextCard), self.look, self.shown.width - 8
            text, (x, y) = probe(outcome, pointer.xy, only_posteriors=True), pointer.pixel
            box = item.write(text, look.font(13), look.theme.ink, look.px(4), room)
            above = y - look.px(26) - box.height()
            left = 4 + np.clip(x - box.width() / 2, 0, room - box.width())
            box.moveTo(left, above if above > 0 else y + look.px(26))
            item.place(box, translucent(look.theme.paper, 0.95), look.theme.border)

    @property
    def _highlights_pointer(self) -> bool:
        return self._context.appearance.is_presenting or self.tool is pen.PEN_TOOLS["pointer"]

    def _pointer_at(self, event: QMouseEvent | QWheelEvent | QNativeGestureEvent) -> Pointer:
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return Pointer(self.pixel_at(event.position()), self.shown, self.look.scale, shift)

    def _pointer_moved(self) -> None:
        measures = self.picture and follows_cursor(self.picture.outcome)
        ringed = self.tool.reach or self._highlights_pointer
        decorated = ringed or measures or (self.pointer and self.pointer.box)
        # During an edit the repaint comes with the next frame.
        if decorated and not (self._editor.in_gesture and not self._context.solver.is_current):
            self.redraw()
        self.hovered.emit()

    def _handle_under(self, pointer: Pointer) -> tuple[Handles, int] | None:
        for handles in self._handles:
            if (index := handles.under(pointer, self.drawn_scene, self.pane)) is not None:
                return handles, index
        return None

    def _axis_title_under(self, event: QMouseEvent) -> int | None:
        for index, axis in enumerate((self.across, self.up) if self.axis_titles_clickable else ()):
            if axis.label.sceneBoundingRect().adjusted(-4, -4, 4, 4).contains(event.position()):
                return index
        return None

    def _cursor_for(self, event: QMouseEvent, pointer: Pointer) -> Qt.CursorShape:
        if self._axis_title_under(event) is not None:
            return Qt.CursorShape.PointingHandCursor
        if self.tool.grabs and self._is_over_something(pointer):
            return Qt.CursorShape.OpenHandCursor
        return self.tool.cursor

    def _is_over_something(self, pointer: Pointer) -> bool:
        return bool(len(pointer.nearest(self._editor.scene.points)) or self._handle_under(pointer))

    def _would_add_point(self, event: QMouseEvent, pointer: Pointer) -> bool:
        pans = event.modifiers() & Qt.KeyboardModifier.AltModifier
        return self.tool is TOOLS["point"] and not pans and not self._is_over_something(pointer)

    def _gesture_for(self, event: QMouseEvent, pointer: Pointer) -> Gesture:
        with_alt = event.modifiers() & Qt.KeyboardModifier.AltModifier
        if event.button() == Qt.MouseButton.RightButton:
            return pen.erase(self._editor, pointer, self.tool in pen.PEN_TOOLS.values())
        if event.button() != Qt.MouseButton.LeftButton or with_alt:
            return tools.pan(self._editor, pointer)
        if self.tool is TOOLS["eraser"]:
            return pen.erase(self._editor, pointer, spares_points=False)
        if self.tool is pen.PEN_TOOLS["text"]:
            return self.text_field.open_at(pointer, self.box.scenePos())
        if self.tool.grabs and (handle := self._handle_under(pointer)):
            return handle[0].drag(self._editor, pointer, handle[1])
        return self.tool.begin(self._editor, pointer)

    def _advance(self, pointer: Pointer | None) -> None:
        if self._gesture and not tools.advance(self._gesture, pointer, self._editor):
            self._drop_gesture()

    def _drop_gesture(self) -> None:
        if self._gesture:
            self._gesture, self._moves = None, []
            self.redraw()

    def _adopt_range(self) -> None:
        """A script may set the range through pyqtgraph."""
        (left, right), (bottom, top) = np.array(self.box.viewRange(), float).tolist()
        errors = np.subtract((left, right, bottom, top), astuple(self.shown)[:4])
        if (np.abs(errors) > np.abs(self.shown.pixel).repeat(2)).any():
            view = VisibleArea(left, right, bottom, top, self._editor.scene.view.equal_scale)
            if view.is_drawable:
                self._editor.adjust(view=view)
