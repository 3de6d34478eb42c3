"""The slide in the window, which answers the pen."""

from dataclasses import replace

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import renderSymbol
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from playground.scene.lesson import Step
from playground.ui.canvas import pen
from playground.ui.canvas.annotations import halo
from playground.ui.canvas.panes import Panes
from playground.ui.canvas.text_field import TextField
from playground.ui.canvas.tools import Gesture, Pointer, advance, is_control_click
from playground.ui.context import WindowContext
from playground.ui.look import Look
from playground.ui.panels.pen_button import PenButton
from playground.ui.slide import Slide
from playground.ui.widgets import column, label, row


class SlideCanvas(Slide):
    toggled = Signal(bool)
    """Whether the window should show it in place of the plot."""

    def __init__(self, context: WindowContext, panes: Panes) -> None:
        super().__init__()
        self._context, self._editor, self._panes = context, context.editor, panes
        self._gesture: Gesture | None = None
        self._halo_at: QPointF | None = None
        self._text_field = TextField(self._editor, self)
        self._pen_button = PenButton(context, panes, "slide-")
        self._problem = label(role="alarm", wrap=True)
        self._problem.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(column(None, foot := row(self._pen_button, self._problem), margin=6))
        foot.setStretch(1, 1)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMouseTracking(True)
        self.hide()
        self._editor.changed.connect(self._show_marks)
        self._editor.interrupted.connect(self._drop_gesture)
        self._editor.notice.connect(self._show_notice)
        self._editor.history_changed.connect(self._problem.clear)
        panes.tool_changed.connect(self._show_cursor)

    def show_step(self, step: Step | None, look: Look) -> None:
        """None hides it."""
        super().show_step(step, look)
        self._editor.shows_slide = bool(step)
        if not self._is_pointing():
            self._move_halo(None)
        for stand_in in (self._pen_button, self._problem):  # for the toolbar and the status line
            stand_in.setVisible(self._context.appearance.is_presenting)
        if self.isHidden() == bool(step):
            self.toggled.emit(bool(step))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._gesture is None and not is_control_click(event):
            self._editor.commit()
            self._gesture = self._gesture_for(event)
            self._advance(None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._advance(self._pointer_at(event))
        self._move_halo(event.position() if self._is_pointing() else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._advance(self._pointer_at(event))
        self._drop_gesture()
        self._editor.commit()

    def leaveEvent(self, event: QEvent) -> None:
        self._move_halo(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._halo_at is not None:
            ring = renderSymbol(*halo(self._context.look), dpr=self.devicePixelRatioF())
            corner = self._halo_at - QRectF(QPointF(), ring.deviceIndependentSize()).center()
            with QPainter(self) as painter:
                painter.drawImage(corner, ring)

    def _pointer_at(self, event: QMouseEvent) -> Pointer:
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return Pointer(np.array(event.position().toTuple()), self.viewport, self.look.scale, shift)

    def _gesture_for(self, event: QMouseEvent) -> Gesture | None:
        press, tool = self._pointer_at(event), self._panes.tool
        if event.button() == Qt.MouseButton.RightButton or tool == "eraser":
            return pen.erase(self._editor, press, spares_points=True)
        if tool == "text":
            return self._text_field.open_at(press, QPointF())
        return pen.PEN_TOOLS[tool].begin(self._editor, press) if tool in pen.PEN_TOOLS else None

    def _advance(self, pointer: Pointer | None) -> None:
        if self._gesture and not advance(self._gesture, pointer, self._editor):
            self._drop_gesture()

    def _drop_gesture(self) -> None:
        self._gesture = None

    def _is_pointing(self) -> bool:
        return self._context.appearance.is_presenting or self._panes.tool == "pointer"

    def _move_halo(self, place: QPointF | None) -> None:
        if place != self._halo_at:
            self._halo_at = place
            self.update()

    def _show_notice(self, text: str, is_problem: bool) -> None:
        self._problem.setText(text if is_problem else "")

    def _show_marks(self) -> None:
        if self.step:
            self.step = replace(self.step, answer=self._editor.scene)
            self.update()

    def _show_cursor(self) -> None:
        tool = pen.PEN_TOOLS.get(self._panes.tool)
        self.setCursor(tool.cursor if tool else Qt.CursorShape.ArrowCursor)
