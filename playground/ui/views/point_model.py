"""The point table's cells."""

import csv
import io
import math
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)

from playground.engine.charts.point_table import KIND, KINDS
from playground.engine.numbers import number
from playground.learning.arrays import Floats, Ints
from playground.scene.edits import with_typed_class, with_typed_coordinate
from playground.scene.points import Points
from playground.scene.reading.cells import guarded, is_plain_number
from playground.ui.canvas.symbols import Symbol
from playground.ui.panels.number_control import typed_number
from playground.ui.workbench import Workbench

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
CLASS, EDITABLE = 2, 3
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()


class PointModel(QAbstractTableModel):
    """Reads straight from arrays, so that its size does not matter."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self._editor = bench, bench.editor
        self.points = Points()
        self.order: Ints = np.empty(0, np.intp)
        """The point shown in each row."""
        self._fitted: tuple[Points, dict[str, Floats]] = (Points(), {})
        self._digits = 4
        self._titles: list[str] = []
        self._columns: list[np.ndarray] = []
        self._sorted_by: tuple[int, Qt.SortOrder] = (-1, Qt.SortOrder.AscendingOrder)

    def refresh(self, fitted: tuple[Points, dict[str, Floats]] | None = None) -> None:
        self._fitted = source, numbers = fitted or self._fitted
        scene = self._editor.scene
        points, titles = scene.points, [*scene.axis_titles, "class", *numbers]
        if points.ids is not source.ids:  # the scene is ahead of the fit
            rows, known = source.find(points.ids)
            numbers = {
                k: np.where(known, v[rows] if len(v) else 0, np.nan) for k, v in numbers.items()
            }
        reshaped = points.ids is not self.points.ids
        if reshaped:
            self.beginResetModel()
        else:
            self._retitle(titles)
        self.points, self._titles = points, titles
        view = scene.view  # far from the origin, the digits that differ come late
        offset = max(
            abs(view.left) / (view.right - view.left), abs(view.top) / (view.top - view.bottom)
        )
        self._digits = 4 + round(math.log10(max(offset, 1)))
        self._columns = [*points.xy.T, points.classes, *numbers.values()]
        if reshaped or not self._editor.in_gesture:  # rows keep still under a drag
            self.order = self._sorted()
        if reshaped:
            self.endResetModel()
        elif len(points):
            self.dataChanged.emit(self.index(0, 0), self.index(len(points) - 1, len(titles) - 1))

    def _retitle(self, titles: list[str]) -> None:
        """Without a reset, which would close the cell that is being typed in."""
        if titles == self._titles:
            return
        if len(self._titles) > EDITABLE:
            self.beginRemoveColumns(_ROOT, EDITABLE, len(self._titles) - 1)
            self._titles = self._titles[:EDITABLE]
            self.endRemoveColumns()
        if len(titles) > len(self._titles):
            self.beginInsertColumns(_ROOT, len(self._titles), len(titles) - 1)
            self._titles = titles
            self.endInsertColumns()
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, CLASS)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self._sorted_by = column, order
        self.order = self._sorted()
        self.endResetModel()

    def _sorted(self) -> Ints:
        column, order = self._sorted_by
        if not 0 <= column < len(self._columns):
            return np.arange(len(self.points))
        sign = 1 if order == Qt.SortOrder.AscendingOrder else -1
        return np.argsort(sign * self._columns[column], kind="stable")

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_title = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._titles[section] if is_title else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE_CELL if index.column() < EDITABLE else _CELL

    def widths(self) -> list[int]:
        """In digits."""
        own = [self._digits + 4] * 2 + [min(max(map(len, self._editor.scene.class_names)), 14) + 5]
        fitted = self._titles[EDITABLE:]
        return own + [3 if it[0] == "t" else 17 if it == KIND else 8 for it in fitted]

    def text(self, point: int, column: int, exact: bool) -> str:
        value = self._columns[column][point]
        if column == CLASS:
            name = self._editor.scene.class_names[value : value + 1]
            return "".join(name) + " (test)" * bool(self.points.is_test[point] and not exact)
        if value != value:
            return ""
        if self._titles[column] == KIND and column > CLASS:
            return KINDS[int(value)]
        return repr(float(value)) if exact else number(value, self._digits if column < CLASS else 4)

    def data(self, index: Index, role: int = 0) -> Any:
        if role in (_DISPLAY, _EDIT):
            return self.text(self.order[index.row()], index.column(), exact=role == _EDIT)
        if role == _ALIGNMENT:
            column = index.column()
            return None if column == CLASS else _RIGHT
        if role == _DECORATION and index.column() == CLASS:
            return Symbol(
                int(self.points.classes[self.order[index.row()]]), 5, self._bench.look
            ).icon()
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        point, axis = self.points.ids[self.order[index.row()]], index.column()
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

    def as_text(self, points: Ints) -> str:
        """Tab-separated with a header, as spreadsheets paste it."""
        out, columns = io.StringIO(), range(len(self._titles))
        writer = csv.writer(out, dialect="excel-tab", lineterminator="\n")
        writer.writerow(map(guarded, self._titles))
        for point in points.tolist():
            cells = [self.text(point, column, exact=True) for column in columns]
            name = cells[CLASS] if is_plain_number(cells[CLASS]) else guarded(cells[CLASS])
            writer.writerow([*cells[:CLASS], name, *cells[EDITABLE:]])
        return out.getvalue()


# Looking up an enum member is slow, and `data` is called for every role of every visible cell.
_DISPLAY, _EDIT = Role.DisplayRole.value, Role.EditRole.value
_ALIGNMENT, _DECORATION = Role.TextAlignmentRole.value, Role.DecorationRole.value
_CELL = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE_CELL = _CELL | Qt.ItemFlag.ItemIsEditable
