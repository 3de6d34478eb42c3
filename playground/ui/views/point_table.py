"""Every point with its numbers. Coordinates and classes can be typed in."""

from collections.abc import Iterator
from functools import partial
from typing import Self

import numpy as np
from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QLocale,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QTableView,
    QWidget,
)

from playground.engine.outcome import Outcome
from playground.engine.point_table import CLASS, EDITABLE, point_columns
from playground.engine.worker import Job
from playground.learning.arrays import Floats
from playground.learning.wording import counted
from playground.scene.points import Points
from playground.ui.canvas.keys import add_point
from playground.ui.clipboard import copy_points
from playground.ui.context import WindowContext
from playground.ui.properties import configured
from playground.ui.task_queue import TaskQueue
from playground.ui.views.deeper_view import DeeperView
from playground.ui.views.point_model import Index, PointModel
from playground.ui.widgets import button, column, label, row

MOST_SELECTED_RUNS = 300
WIDEST_HEADING = 320


class _KeepsTyping(QStyledItemDelegate):
    """A fit that arrives while a cell is open must not overwrite what has been typed."""

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if not editor.property("filled"):
            editor.setProperty("filled", True)
            editor.setProperty("column", index.column())
            super().setEditorData(editor, index)
            editor.setProperty("opened_with", editor.property("text"))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """Unless Tab or Return only passed through the cell, whose point may since have moved."""
        if editor.property("text") != editor.property("opened_with"):
            super().setModelData(editor, model, index)


class _PointGrid(QTableView):
    row_finished = Signal()
    """Tab was pressed in a row's last editable cell."""
    typing_cancelled = Signal()

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        ends_row = hint == hint.EditNextItem and editor.property("column") == CLASS
        super().closeEditor(editor, hint.NoHint if ends_row else hint)
        if ends_row:
            self.row_finished.emit()
        elif hint == hint.RevertModelCache:
            self.typing_cancelled.emit()

    def event(self, event: QEvent) -> bool:
        """Typing on a cell that can be edited starts the edit, and is no shortcut."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_text = event.text().isprintable() and event.text().strip()
            is_command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if is_text and not is_command and 0 <= self.currentIndex().column() < EDITABLE:
                event.accept()
                return True
        return super().event(event)


class TableView(DeeperView):
    interval_ms = 100

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.model, self.table = (
            PointModel(context),
            configured(_PointGrid(), accessibleName="Points"),
        )
        self._tasks = TaskQueue(self.editor, self)
        self._syncing = False
        self._sized_for: object = None
        self._just_added: Points | None = None
        """The points, straight after a row was added."""
        self.table.setModel(self.model)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setItemDelegate(_KeepsTyping(self))
        self.table.setWordWrap(False)
        self.table.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.table.setTabKeyNavigation(False)  # Tab leaves the table, unless a cell is open
        self.table.verticalHeader().hide()
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        header.setMinimumSectionSize(24)
        # Sharing the table's selection, it would look at every selected row on each paint.
        header.setSelectionModel(QItemSelectionModel(self.model, self))
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.table.setSortingEnabled(True)
        self.table.selectionModel().selectionChanged.connect(self._select_points)
        self.table.row_finished.connect(self._type_next_row)
        self.table.typing_cancelled.connect(self._drop_untouched_row)
        self.model.modelReset.connect(self.follow_selection)
        self.editor.history_changed.connect(self._follow_edit)
        self._about = label(role="quiet")
        self.add_button = button("Add Point", self._add, "Add a row, and type its coordinates.")
        copy = button("Copy", self.copy, "Copy the selected rows, or all of them.")
        self.setLayout(
            column(self.table, row(self.add_button, copy, self._about, None, margin=6), spacing=0)
        )

    def work(self, outcome: Outcome) -> Job:
        def job() -> Iterator[tuple[Outcome, dict[str, Floats]] | None]:
            yield outcome, (yield from point_columns(outcome))

        return job()

    def present(self, result: tuple[Outcome, dict[str, Floats]]) -> None:
        outcome, numbers = result
        self.table.verticalHeader().setDefaultSectionSize(self.context.look.px(24))
        self._about.setText(outcome.output_title if numbers and outcome.class_count > 2 else "")
        order = self.model.order
        self.model.refresh(fitted_to=outcome.scene, numbers=numbers)
        self._size_columns()
        if not np.array_equal(order, self.model.order):
            self.follow_selection()

    def _size_columns(self) -> None:
        """While the headings stay the same a column only grows, so that none twitches."""
        table, px = self.model.table, self.context.look.px
        is_same = (table.titles, self.context.look) == self._sized_for
        self._sized_for = table.titles, self.context.look
        measure = self.fontMetrics().horizontalAdvance
        for place, title in enumerate(table.titles):
            has_marker = table.shows_class(place) and self.context.for_screen
            cell = measure(table.longest_text(place)) + px(36 if has_marker else 14)
            width = max(cell, min(measure(title), WIDEST_HEADING) + px(20), px(44))
            if not is_same or width > self.table.columnWidth(place):
                self.table.setColumnWidth(place, width)

    def follow_selection(self) -> None:
        if self._syncing:
            return
        model, chosen = self.model, QItemSelection()
        flags = np.isin(model.points.ids[model.order], self.editor.selection)
        runs = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
        for first, stop in runs[:MOST_SELECTED_RUNS].tolist():
            chosen.select(model.index(first, 0), model.index(stop - 1, model.columnCount() - 1))
        self._syncing = True
        self.table.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._syncing = False
        if len(runs):
            self.table.scrollTo(model.index(runs[0, 0], 0))

    def match(self, shown: Self) -> None:
        header = shown.table.horizontalHeader()
        self.model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())

    def prepare_for_paper(self) -> None:
        super().prepare_for_paper()
        self.table.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.table.scrollToTop()

    def show_page(self, first: int, most: int) -> int:
        """On paper: the whole rows that fit, from `first` and below `most`. Returns the next."""
        total = len(self.model.order)
        fitting = self.table.viewport().height() // self.table.rowHeight(0)
        stop = min(first + max(fitting, 1), total, most)
        self.model.keep_rows(first, stop)
        rows = f"Rows {first + 1:,} to {stop:,} of {total:,}"
        rows += ". The rest are left out." * (stop == most < total)
        self._about.setText(" · ".join(filter(None, [self._about.text(), rows])))
        self.layout().activate()  # type: ignore[union-attr]
        return stop

    def copy(self) -> None:
        model, table = self.model, self.model.table
        chosen = model.order[np.isin(model.points.ids[model.order], self.editor.selection)]
        points = chosen if len(chosen) else model.order

        def offer(text: str) -> None:
            copy_points(table.scene, points, text)
            self.editor.say(f"Copied {counted(len(points), 'row')}.")

        self._tasks.do(partial(table.as_text, points, QLocale().decimalPoint()), offer)

    def _follow_edit(self) -> None:
        if self.outcome:
            self.model.refresh()

    def _select_points(self) -> None:
        if not self._syncing:
            runs = self.table.selectionModel().selection()
            rows = [np.arange(run.top(), run.bottom() + 1) for run in runs]  # type: ignore[attr-defined]
            self._syncing = True
            self.editor.select(
                self.model.points.ids[self.model.order[np.concatenate([[], *rows]).astype(int)]]
            )
            self._syncing = False

    def _add(self) -> None:
        view, xy = self.editor.scene.view, np.zeros(2)
        if not view.contains(xy):
            xy = np.array([view.left + view.right, view.bottom + view.top]) / 2
        before = self.editor.scene.points
        add_point(self.editor, xy)
        if self.editor.scene.points is not before:  # the plot may be full
            self._just_added = self.editor.scene.points
            self.model.refresh()
            self._type_in_row(int(self.model.order.argmax()))

    def _type_next_row(self) -> None:
        row, order = self.table.currentIndex().row(), self.model.order
        is_last = row in (len(order) - 1, order.argmax())  # when sorted, the newest is anywhere
        if is_last:
            self._add()
        else:
            self._type_in_row(row + 1)

    def _type_in_row(self, row: int) -> None:
        self.table.setCurrentIndex(index := self.model.index(row, 0))
        self.table.edit(index)

    def _drop_untouched_row(self) -> None:
        """One Tab too many must not leave a point behind."""
        if self.editor.scene.points is self._just_added:
            self.editor.undo()
