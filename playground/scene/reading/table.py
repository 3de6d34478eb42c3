"""Every format is first read into the same thing: named columns of text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from playground.learning.arrays import Floats
from playground.scene.points import SceneError
from playground.scene.reading import cells

MAX_COLUMNS = 10_000
MAX_CELLS = 50_000_000
"""More than a text file of the largest size can hold. Sparse formats can ask for far more."""

Row = list[str]
Cells = NDArray[Any]
T = TypeVar("T")


class Role(Enum):
    """What a file declares a column to be."""

    LABEL = auto()
    CATEGORY = auto()
    IGNORED = auto()


@dataclass(frozen=True)
class Columns:
    """Counted from 0."""

    x: int
    y: int
    label: int | None


@dataclass(frozen=True, eq=False)
class Table:
    titles: tuple[str, ...]
    """From the header. Empty for a column that has none."""
    cells: Cells
    """(rows, columns) of `str`."""
    roles: Mapping[int, Role] = field(default_factory=dict)
    usual_mark: str | None = "."
    """The decimal mark that this kind of file implies, for when its numbers prove none."""

    def __post_init__(self) -> None:
        if not self.row_count:
            raise SceneError("There are no rows of data below the header.")

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(title or f"column {place + 1}" for place, title in enumerate(self.titles))

    @property
    def row_count(self) -> int:
        return len(self.cells)

    def preview(self, rows: int) -> list[list[str]]:
        return [[cells.tidy(cell) for cell in row] for row in self.cells[:rows]]

    @cached_property
    def probe(self) -> Cells:
        """Enough rows to tell what each column holds."""
        count = max(20, min(1000, 30_000 // len(self.titles)))
        return self.cells[spread(range(self.row_count), count)]

    def numbers(self, column: int) -> Floats:
        """The column's values, with NaN where a cell holds no number."""
        texts, mark, number = self.cells[:, column], self.decimal_mark(column), cells.number
        if mark is None:
            for text in texts:
                if "," in text and len(set(cells.readings(text).values())) > 1:
                    raise SceneError(
                        f"{cells.tidy(text)} in {self.names[column]} may have a decimal comma or "
                        "a thousands comma. Save the numbers with decimal points and no commas."
                    )
        return np.fromiter((number(text, mark or ".") for text in texts), float, len(texts))

    def decimal_mark(self, column: int) -> str | None:
        return cells.decimal_mark(self.probe[:, column]) or self._shared_mark

    @cached_property
    def _shared_mark(self) -> str | None:
        proven = cells.decimal_mark(self.probe.flat)
        has_points = any("." in cell and cells.is_number(cell) for cell in self.probe.flat)
        has_commas = any("," in cell and cells.is_number(cell) for cell in self.probe.flat)
        return proven or ("." if has_points and not has_commas else self.usual_mark)


def spread(items: Sequence[T], count: int) -> list[T]:
    """About `count` items: the first ones, and others from all the way through."""
    half = count // 2
    return [*items[:half], *items[half :: max(1, len(items) // half)]]


def padded(row: Row, width: int) -> Row:
    return (row + [""] * width)[:width]


def stacked(rows: Iterable[Sequence[Any]], width: int) -> Cells:
    """Rows of one width as an array, built in pieces so that other threads get their turn."""
    rows, pieces = iter(rows), [np.empty((0, width), object)]
    size, total = max(1, 10_000 // width), 0
    while piece := list(islice(rows, size)):
        total += len(piece)
        check_size(total, width)
        pieces.append(np.array(piece, object))
    whole, start = np.empty((total, width), object), 0
    while pieces:
        block = pieces.pop(0)
        whole[start : start + len(block)] = block
        start += len(block)
    return whole


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise SceneError(
            f"This table is too large: it has {columns:,} columns and {rows:,} or more rows. "
            "Save only the columns that you need."
        )
