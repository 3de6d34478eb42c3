"""The point table, as Qt's views want it."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)

from playground.engine.point_table import CLASS, EDITABLE, PointTable
from playground.learning.arrays import Ints
from playground.scene.class_edits import with_typed_class
from playground.scene.edits import with_typed_coordinate
from playground.scene.points import Points
from playground.scene.scene import Scene
from playground.ui.canvas.symbols import MarkerSymbol
from playground.ui.context import WindowContext
from playground.ui.number_control import typed_number

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()


class PointModel(QAbstractTableModel):
    """Reads straight from arrays, so that its size does not matter."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self._context, self._editor = context, context.editor
        self.table = PointTable(Scene(), Scene(), {})
        self.order: Ints = np.empty(0, np.intp)
        """The point shown in each row."""
        self._titles: list[str] = []
        self._sorted_by: tuple[int, Qt.SortOrder] = (-1, Qt.SortOrder.AscendingOrder)

    @property
    def points(self) -> Points:
        return self.table.scene.points

    def refresh(self, **fitted: Any) -> None:
        """Follow the scene, and take a new `fitted_to` and `numbers` if they are given."""
        table = replace(self.table, scene=self._editor.scene, **fitted)
        points, titles = table.scene.points, table.titles
        reshaped = points.ids is not self.points.ids
        if reshaped:
            self.beginResetModel()
            self.table = table
        else:
            self._retitle(table)
        self._titles = titles
        if reshaped or not self._editor.in_gesture:  # rows keep still under a drag
            self.order = self._sorted()
        if reshaped:
            self.endResetModel()
        elif len(points):
            self.dataChanged.emit(self.index(0, 0), self.index(len(points) - 1, len(titles) - 1))

    def _retitle(self, table: PointTable) -> None:
        """Without a reset, which would close the cell that is being typed in."""
        titles, is_same = table.titles, table.titles == self._titles
        if not is_same and len(self._titles) > EDITABLE:
            self.beginRemoveColumns(_ROOT, EDITABLE, len(self._titles) - 1)
            self._titles = self._titles[:EDITABLE]
            self.endRemoveColumns()
        self.table = table
        if len(titles) > len(self._titles):
            self.beginInsertColumns(_ROOT, len(self._titles), len(titles) - 1)
            self._titles = titles
            self.endInsertColumns()
        if not is_same:
            self._titles = titles
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, CLASS)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self._sorted_by = column, order
        self.order = self._sorted()
        self.endResetModel()

    def keep_rows(self, first: int, stop: int) -> None:
        """Until the next refresh."""
        self.beginResetModel()
        self.order = self.order[first:stop]
        self.endResetModel()

    def _sorted(self) -> Ints:
        column, order = self._sorted_by
        if not 0 <= column < len(self.table.columns):
            return np.arange(len(self.points))
        sign = 1 if order == Qt.SortOrder.AscendingOrder else -1
        return np.argsort(sign * self.table.columns[column], kind="stable")

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_title = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._titles[section] if is_title else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE_CELL if index.column() < EDITABLE else _CELL

    def data(self, index: Index, role: int = 0) -> Any:
        if role in (_DISPLAY, _EDIT):
            return self.table.text(self.order[index.row()], index.column(), exact=role == _EDIT)
        if role == _ALIGNMENT:
            column = index.column()
            return None if self.table.shows_class(column) else _RIGHT
        # An icon is made of pixels, which a vector file should not have.
        has_markers = self._context.for_screen
        if role == _DECORATION and has_markers and self.table.shows_class(index.column()):
            place = self.table.columns[index.column()][self.order[index.row()]]
            return (
                None if np.isnan(place) else MarkerSymbol(int(place), 5, self._context.look).icon()
            )
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        if value == self.data(index, _EDIT):  # Tab or Return only passed through the cell
            return True
        point, axis = self.points.ids[self.order[index.row()]], index.column()
        if point not in self._editor.scene.points.ids:  # behind a tab, the table follows no edit
            return False
        if axis == CLASS:
            self._editor.attempt("Relabel Point", lambda it: with_typed_class(it, point, value))
            return True
        try:
            typed = typed_number(value)
        except ValueError as error:
            self._editor.complain(f"{error}.")
            return False
        self._editor.attempt("Move Point", lambda it: with_typed_coordinate(it, point, axis, typed))
        return True


# Looking up an enum member is slow, and `data` is called for every role of every visible cell.
_DISPLAY, _EDIT = Role.DisplayRole.value, Role.EditRole.value
_ALIGNMENT, _DECORATION = Role.TextAlignmentRole.value, Role.DecorationRole.value
_CELL = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE_CELL = _CELL | Qt.ItemFlag.ItemIsEditable
