"""The panes, with the deeper views docked around them."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QTabBar

from playground.ui.actions import refilled
from playground.ui.canvas.panes import LEAST_SIZE, Panes
from playground.ui.context import WindowContext
from playground.ui.screen import keep_on_screen
from playground.ui.views.arrangement import Need, arrangement, least_plot, most_for_views
from playground.ui.views.catalogue import VIEWS
from playground.ui.views.chart import Chart
from playground.ui.views.dock import Dock, DockArea

if TYPE_CHECKING:
    from playground.ui.views.deeper_view import DeeperView

CHART = QSize(310, 210)
"""The room in which one chart reads well."""
CONTROLS_HEIGHT = 90
"""Of a view's title, tab and buttons."""
CHARTS_BELOW, TEXT_BELOW = 350, 280
"""The height of a view that is below the plot."""
LEAST_PICTURE = QSize(480, 400)


class Workspace(QMainWindow):
    views_changed = Signal()
    copy_asked = Signal(str, bool)
    """With the view's name, and whether the plot is to be beside it."""
    export_asked = Signal(str)

    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAnimated(False)
        self.setMinimumSize(LEAST_SIZE)  # or else the side panel would be squeezed first
        self._context = context
        self.panes = Panes(context)
        self.setCentralWidget(self.panes)
        self.docks: dict[str, Dock] = {}
        self.views: dict[str, DeeperView] = {}
        self._shown: set[str] = set()
        """Open, and not behind another tab."""
        self._is_moving_docks = False
        """Qt may resize the workspace while a dock is between two places."""
        self._without_views = self.saveState()
        self.restoreState(context.settings.value("views", QByteArray()))  # type: ignore[arg-type]
        for signal in (
            context.solver.outcome_changed,
            context.solver.state_changed,
            context.appearance.changed,
        ):
            signal.connect(self._follow)
        context.editor.selection_changed.connect(self._follow_selection)
        context.editor.started_afresh.connect(self._discard_views)

    def set_open(self, name: str, wanted: bool) -> None:
        if wanted:
            self._open([name])
        elif name in self.docks:
            self.docks[name].hide()
            self._note_open(name, False)

    def show_only(self, names: tuple[str, ...], arrange: bool) -> None:
        """`arrange` lays them out afresh, as a lesson's step needs."""
        for name in self.docks.keys() - names:
            self.set_open(name, False)
        if known := [name for name in dict.fromkeys(names) if name in VIEWS]:
            self._open(known, arrange)

    def rearrange(self) -> None:
        """After the room has changed shape."""
        self.show_only(tuple(self._context.open_views), arrange=True)

    def make_fit(self) -> None:
        """Views stay where the user put them, unless they or the plot are short of room."""
        self.layout().activate()  # type: ignore[union-attr]
        for remedy in (self._give_room, self._arrange):
            if self._docked and self._is_cramped():
                remedy(self._docked)

    def picture_size(self, name: str, is_beside: bool) -> QSize:
        """A good size for a view in a picture, whatever shape its dock has."""
        need, scale = self._need(self.docks[name]), self._context.look.scale
        return (need.beside if is_beside else need.below).expandedTo(LEAST_PICTURE * scale)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._is_moving_docks:
            self.make_fit()

    def _open(self, names: list[str], arrange: bool = False) -> None:
        """They are laid out once, when all are there. The last comes to the front."""
        have_places = True
        for name in names:
            if name not in self.docks and not self.restoreDockWidget(self._create(name)):
                self.addDockWidget(DockArea.RightDockWidgetArea, self.docks[name])
                have_places = False
            self.docks[name].show()
            self._note_open(name, True)
            if self.docks[name].isFloating():
                keep_on_screen(self.docks[name])
        if arrange:
            self._arrange([self.docks[name] for name in names])
        else:
            if not have_places:
                self._arrange([it for it in self._docked if not self._is_on_the_left(it)])
            self.make_fit()
        self.docks[names[-1]].raise_()
        self._spell_out_tabs()

    def _create(self, name: str) -> Dock:
        self.views[name] = VIEWS[name].create(self._context)
        self.docks[name] = dock = Dock(name, VIEWS[name].title, self.views[name], self._context)
        dock.toggleViewAction().toggled.connect(partial(self._note_open, name))
        dock.visibilityChanged.connect(partial(self._note_shown, name))
        dock.dockLocationChanged.connect(self._spell_out_tabs)

        def commands() -> dict:
            others = [it for it in self._context.open_views if it != name]
            return {
                "Copy as a Picture": partial(self.copy_asked.emit, name, False),
                "Copy Beside the Plot": partial(self.copy_asked.emit, name, True),
                "Export…": partial(self.export_asked.emit, name),
            } | {f"Go to {VIEWS[it].title}": self.docks[it].raise_ for it in others}

        refilled(menu := QMenu(dock), commands, "")
        dock.offer(menu, "Copy or export this view, or go to another")
        return dock

    @property
    def _docked(self) -> list[Dock]:
        docks = (self.docks[name] for name in self._context.open_views)
        return [dock for dock in docks if not dock.isFloating()]

    def _is_on_the_left(self, dock: Dock) -> bool:
        """Only the user puts a view there."""
        return self.dockWidgetArea(dock) == DockArea.LeftDockWidgetArea

    def _need(self, dock: Dock) -> Need:
        charts, kind = len(dock.findChildren(Chart)), VIEWS[dock.objectName()]
        width, extra = kind.width, QSize(0, kind.extra_height)
        count, scale = max(charts, 1), self._context.look.scale
        beside = QSize(max(width, CHART.width()), CONTROLS_HEIGHT + count * CHART.height())
        below = QSize(max(width, count * CHART.width()), CHARTS_BELOW if charts else TEXT_BELOW)
        is_too_low = (beside + extra).height() * scale > self.height()
        if is_too_low and 0 < kind.row_width * scale <= most_for_views(self.size()).width():
            beside = QSize(kind.row_width, CONTROLS_HEIGHT + CHART.height())
        return Need((beside + extra) * scale, (below + extra) * scale)

    def _is_cramped(self) -> bool:
        def has_room(size: QSize, needed: QSize) -> bool:
            return size.expandedTo(needed) == size

        for dock in self._docked:
            # A view behind a tab has not been given its size yet.
            tabs = [dock, *self.tabifiedDockWidgets(dock)]
            front = next((it for it in tabs if it.objectName() in self._shown), dock)
            need = self._need(dock)
            if not any(has_room(front.size(), it * 0.8) for it in (need.beside, need.below)):
                return True
        return not has_room(self.panes.size(), least_plot(self.size()))

    def _give_room(self, docks: list[Dock]) -> None:
        for dock in docks:
            need = self._need(dock)
            if self.dockWidgetArea(dock) == DockArea.BottomDockWidgetArea:
                self.resizeDocks([dock], [need.below.height()], Qt.Orientation.Vertical)
            else:
                self.resizeDocks([dock], [need.beside.width()], Qt.Orientation.Horizontal)
        self.layout().activate()  # type: ignore[union-attr]

    def _arrange(self, docks: list[Dock]) -> None:
        if not docks:
            return
        plan = arrangement([self._need(dock) for dock in docks], self.size())
        area = DockArea.RightDockWidgetArea if plan.is_beside else DockArea.BottomDockWidgetArea
        placed, behind = docks[: len(plan.lengths)], docks[len(plan.lengths) :]
        in_front = [dock for dock in docks if dock.objectName() in self._shown]
        self._is_moving_docks = True
        for dock in docks:
            self.addDockWidget(area, dock)
            if dock.isFloating():  # Qt would hide and show a docked one too
                dock.setFloating(False)
        for dock in behind:
            self.tabifyDockWidget(placed[-1], dock)
        self._is_moving_docks = False
        for dock in in_front:
            dock.raise_()
        across, along = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        if not plan.is_beside:
            across, along = along, across
        self._spell_out_tabs()
        self.resizeDocks(placed, list(plan.lengths), along)
        self.resizeDocks(placed, [plan.depth] * len(placed), across)
        self.layout().activate()  # type: ignore[union-attr]

    def _spell_out_tabs(self) -> None:
        """Qt would shorten each title to a letter or two. They scroll instead."""
        for bar in self.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            bar.setElideMode(Qt.TextElideMode.ElideNone)
            bar.setDrawBase(False)
            bar.setAccessibleName("Views")
            # Qt keeps the scroll position of a narrower bar, which leaves a gap at the end.
            with QSignalBlocker(bar):
                for index in (0, bar.currentIndex()):
                    bar.setCurrentIndex(index)

    def close_views(self) -> None:
        """Remember where the views are, and close them: a floating one would outlive the window."""
        if self.docks:
            self._context.settings.setValue("views", self.saveState())
        self.show_only((), arrange=False)

    def _discard_views(self) -> None:
        """A view has settings of its own, such as its angle, which the next step must not find."""
        self.show_only((), arrange=False)
        for dock in self.docks.values():
            dock.blockSignals(True)
            self.removeDockWidget(dock)
            dock.setObjectName("")  # or restoring a layout would bring it back before it has gone
            dock.deleteLater()
        for view in self.views.values():
            view.follow(None)
        self.docks, self.views, self._shown = {}, {}, set()
        self.restoreState(self._without_views)  # or Qt would keep their places and tab bars

    def _note_open(self, name: str, is_open: bool) -> None:
        names = self._context.open_views
        if is_open != (name in names):
            if is_open:
                names.append(name)
            else:
                names.remove(name)
            self.panes.repaint_all()
            self.views_changed.emit()

    def _note_shown(self, name: str, is_shown: bool) -> None:
        if is_shown:
            self._shown.add(name)
            self._refresh(name)
        else:
            self._shown.discard(name)
            self.views[name].follow(None)

    def _follow(self) -> None:
        for name in list(self._shown):
            self._refresh(name)

    def _refresh(self, name: str) -> None:
        solver, kind, excuse = self._context.solver, VIEWS[name], ""
        if solver.outcome is None or not solver.is_of_this_step:
            return
        if solver.is_concealed:
            excuse = "The result is hidden."
        elif not kind.applies(solver.outcome):
            excuse = f"This view needs {kind.needs}."
        self.docks[name].cover(excuse)
        self.views[name].follow(None if excuse else solver.outcome)

    def _follow_selection(self) -> None:
        for name in list(self._shown):
            self.views[name].follow_selection()
