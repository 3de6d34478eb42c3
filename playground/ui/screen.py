"""Keeping windows on their screen."""

from PySide6.QtCore import QMargins, QRect, QSize, Qt
from PySide6.QtWidgets import QWidget

FRAME = QMargins(4, 38, 4, 6)
"""Room for a title bar and borders, whose size is not known until a window is shown."""


def keep_on_screen(window: QWidget, size: QSize | None = None) -> None:
    """At `size` or its own, or else at the largest that fits."""
    parent = window.parentWidget()
    room = (window if window.isVisible() or parent is None else parent).screen().availableGeometry()
    if window.windowType() != Qt.WindowType.Popup:
        room = room.marginsRemoved(FRAME)
    if layout := window.layout():
        layout.activate()  # which may make it larger
    window.resize((size or window.size()).boundedTo(room.size()))
    place = window.geometry()
    # The system places a window that has not been given a position.
    if window.testAttribute(Qt.WidgetAttribute.WA_Moved) and not room.contains(place):
        left = max(min(place.left(), room.right() + 1 - place.width()), room.left())
        top = max(min(place.top(), room.bottom() + 1 - place.height()), room.top())
        window.setGeometry(QRect(left, top, place.width(), place.height()))
