"""A point table that is too long for its place in a handout runs on in columns."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QRect

from playground.engine.outcome import Outcome
from playground.learning.arrays import Floats
from playground.ui.files.offscreen_figure import OffscreenFigure
from playground.ui.files.offscreen_view import OffscreenView
from playground.ui.views.point_table import TableView

MOST_ROWS = 1000
"""They take about twenty pages."""
LARGEST_ZOOM, COLUMN_GAP = 0.84, 28


@dataclass(frozen=True)
class TableExcerpt:
    """A table from one of its rows to its end."""

    outcome: Outcome
    numbers: dict[str, Floats]
    first: int = 0


def add_table(
    figure: OffscreenFigure, excerpt: TableExcerpt, room: QRect, columns: int
) -> TableExcerpt | None:
    """As many whole rows as there is room for. Returns the rest."""
    pitch, first = (room.width() + COLUMN_GAP) // columns, excerpt.first
    for column in range(columns):
        place = QRect(room.left() + column * pitch, room.top(), pitch - COLUMN_GAP, room.height())
        part = OffscreenView(figure, "table", place)
        assert isinstance(part.view, TableView)
        part.view.present((excerpt.outcome, excerpt.numbers))
        part.prepare_for_paper()
        part.fit_width(LARGEST_ZOOM)
        first = part.view.show_page(first, MOST_ROWS)
        if first == min(len(excerpt.outcome.scene.points), MOST_ROWS):
            return None
    return replace(excerpt, first=first)
