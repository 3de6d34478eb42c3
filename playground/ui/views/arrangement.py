"""Where the deeper views go, so that the plot keeps its room. Sizes are in pixels."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSize

LEAST_PLOT = QSize(400, 300)
SEPARATOR = 5
NARROWEST = 270
"""A view can scroll down when it is low, but its controls are cut off when it is narrow."""


@dataclass(frozen=True)
class Need:
    """The room in which a view reads well. Its charts stack beside the plot, and line up below."""

    beside: QSize
    below: QSize


@dataclass(frozen=True)
class Arrangement:
    is_beside: bool
    """Or else below the plot."""
    depth: int
    """The width of the views beside the plot, or their height below it."""
    lengths: tuple[int, ...]
    """Of each place along the plot's edge. The views that get no place share the last, as tabs."""


def least_plot(room: QSize) -> QSize:
    """On a very small screen the plot has to give way too."""
    width = max(room.width() - NARROWEST - SEPARATOR, room.width() // 2)
    return LEAST_PLOT.boundedTo(QSize(width, round(0.6 * room.height())))


def most_for_views(room: QSize) -> QSize:
    """Their width beside the plot, or their height below it."""
    return (room - least_plot(room) - QSize(SEPARATOR, SEPARATOR)).boundedTo(room * 0.56)


def arrangement(needs: Sequence[Need], room: QSize) -> Arrangement:
    """On whichever side of the plot meets more of the views' needs."""
    width, height = room.width(), room.height()
    wanted = QSize(
        max(need.beside.width() for need in needs), max(need.below.height() for need in needs)
    )
    given = wanted.expandedTo(QSize(round(0.42 * width), round(0.45 * height)))
    given = given.boundedTo(most_for_views(room))
    met_beside = sum(min(given.width() / need.beside.width(), 1) for need in needs)
    met_below = sum(min(given.height() / need.below.height(), 1) for need in needs)
    suits_beside = met_beside > met_below or (met_beside == met_below and width > height)
    if suits_beside and given.width() >= NARROWEST:
        lengths = _lengths([need.beside.height() for need in needs], height)
        return Arrangement(True, given.width(), lengths)
    lengths = _lengths([need.below.width() for need in needs], width)
    return Arrangement(False, given.height(), lengths)


def _lengths(needed: list[int], length: int) -> tuple[int, ...]:
    for count in range(len(needed), 0, -1):
        places = [*needed[: count - 1], max(needed[count - 1 :])]
        if sum(places) <= length:
            break
    return tuple(place * length // sum(places) for place in places)
