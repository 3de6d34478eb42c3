"""One to four canvases on the same points, fed by the solver thread."""

from PySide6.QtCore import QPoint, QRect, QSize, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from playground.engine.layer_catalogue import follows_selection
from playground.scene.scene import Scene
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.legend_above_panes import LegendAbovePanes
from playground.ui.canvas.pen import ALL_TOOLS
from playground.ui.canvas.plot import pane_rectangles
from playground.ui.context import WindowContext

LEAST_SIZE = QSize(160, 120)
MARKER_INTERVAL_MS = 14
"""Once the picture is late, the points follow the mouse without it."""


class Panes(QWidget):
    hovered = Signal()
    tool_changed = Signal()
    axis_title_clicked = Signal(int, QPoint)

    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self._context = context
        self._pool: list[Canvas] = []
        self._arranged_for: object = None
        self._updating = False
        self._painted_for = Scene(), context.look
        self.canvases: list[Canvas] = []
        self.legend = LegendAbovePanes(self)
        self.tool = "point"
        self._axis_titles_clickable = False
        self.setProperty("role", "paper")
        self.setMinimumSize(LEAST_SIZE)
        self._repaint = QTimer(self, singleShot=True, interval=MARKER_INTERVAL_MS)
        self._repaint.timeout.connect(self._show_markers)
        context.editor.changed.connect(self._follow_edit)
        context.editor.selection_changed.connect(self._follow_selection)
        context.appearance.changed.connect(self._follow_scene)
        context.solver.turn_ended.connect(self._catch_up)
        context.solver.frame_arrived.connect(self._show_frame)
        context.solver.state_changed.connect(self._show_frame)
        self._follow_scene()

    @property
    def active(self) -> Canvas:
        return self.canvases[self._context.editor.scene.active_pane]

    def choose_tool(self, name: str) -> None:
        self.tool = name
        for canvas in self._pool:
            canvas.tool = ALL_TOOLS[name]
            canvas.viewport().setCursor(canvas.tool.cursor)
        self.repaint_all()
        self.tool_changed.emit()

    def set_axis_titles_clickable(self, clickable: bool) -> None:
        self._axis_titles_clickable = clickable
        for canvas in self._pool:
            canvas.axis_titles_clickable = clickable

    def show_hint(self, text: str) -> None:
        if self._pool[0].hint != text:
            self._pool[0].hint = text
            self.repaint_all()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follow_scene()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_scene()

    def _follow_edit(self) -> None:
        """A stroke of the pen needs no new picture."""
        scene, drawn = self._context.editor.scene, self.canvases[0].drawn_scene
        is_pen = scene.annotations != drawn.annotations and scene.is_same(drawn, ["annotations"])
        if is_pen and self._context.solver.is_of_this_step:
            for canvas in self.canvases:
                canvas.drawn_scene = scene
            self.repaint_all()
        else:
            self._follow_scene()

    def _follow_scene(self) -> None:
        scene, self._updating = self._context.editor.scene, True
        room = self.legend.take_room(scene, self._context.look, self.rect())
        self._arrange(len(scene.methods), room)
        for pane, canvas in enumerate(self.canvases):
            canvas.selection = self._context.editor.selection
            canvas.show_scene(scene, pane, self._context.look)
        self._updating = False
        self._request()

    def _follow_selection(self) -> None:
        for canvas in self.canvases:
            canvas.selection = self._context.editor.selection
        self.repaint_all()
        if follows_selection(self._context.editor.scene):
            self._request()

    def _request(self) -> None:
        if self._updating or not self.isVisible():
            return
        self._context.solver.request(tuple(canvas.shown for canvas in self.canvases))
        if self._context.solver.is_late and not self._repaint.isActive():
            self._repaint.start()

    def _arrange(self, count: int, room: QRect) -> None:
        look = self._context.look
        if (count, room, look) == self._arranged_for:
            return
        self._arranged_for = count, room, look
        while len(self._pool) < count:
            canvas = Canvas(self._context, self)
            canvas.setObjectName(f"canvas-{len(self._pool) + 1}" if self._pool else "canvas")
            canvas.text_field.setObjectName(f"{canvas.objectName()}-text")
            canvas.tool = ALL_TOOLS[self.tool]
            canvas.axis_titles_clickable = self._axis_titles_clickable
            canvas.axis_title_clicked.connect(self.axis_title_clicked)
            canvas.viewport_changed.connect(self._request)
            canvas.hovered.connect(self.hovered)
            self.legend.follow(canvas)
            self._pool.append(canvas)
        self.canvases = self._pool[:count]
        for canvas, place in zip(self.canvases, pane_rectangles(count, room, look), strict=True):
            canvas.setGeometry(place)
            canvas.show()
        for canvas in self._pool[count:]:
            canvas.hide()
            canvas.picture = None
        self.legend.update()

    def _catch_up(self) -> None:
        for canvas in self.canvases:
            canvas.follow_moves()
        if self._context.solver.is_late:
            self._show_markers()

    def _show_markers(self) -> None:
        """Only where the mouse is, because painting every pane would make the picture later."""
        scene, look = self._painted_for
        if look == self._context.look and scene.is_same(self._context.editor.scene, ["methods"]):
            return  # a slider moves no points
        for canvas in [self.active] if self._context.editor.in_gesture else self.canvases:
            canvas.redraw()

    def _show_frame(self) -> None:
        solver = self._context.solver
        pictures = solver.frame.pictures if solver.frame else ()
        for pane, canvas in enumerate(self.canvases):
            canvas.picture = pictures[pane] if len(pictures) == len(self.canvases) else None
            canvas.is_stale, canvas.is_concealed = solver.is_stale, solver.is_concealed
        self.repaint_all()

    def repaint_all(self) -> None:
        self._repaint.stop()
        self._painted_for = self._context.editor.scene, self._context.look
        for canvas in self.canvases:
            if len(self.canvases) > 1:  # or Qt would put each on the screen by itself, in turn
                canvas.scene().update()
            canvas.redraw()
