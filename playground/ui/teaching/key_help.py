"""The keys, on a card over the plot. It is no dialog, so it never interrupts."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLabel, QWidget

from playground.ui.canvas.tools import TOOLS, Tool
from playground.ui.pen.tools import PEN_TOOLS


def _keys_of(tools: dict[str, Tool]) -> dict[str, str]:
    keys = " ".join(tool.key for tool in tools.values())
    return {keys: ", ".join(tool.title for tool in tools.values())}


_EDITING = {
    **_keys_of(TOOLS),
    **_keys_of(PEN_TOOLS),
    "1 … 9, 0": "Pick a class",
    "F, scroll": "Fit the view, zoom",
    "Alt + drag": "Pan",
    "Shift + drag": "Snap to round numbers",
    "Enter, comma, full stop": "Add a point, select the previous or next",
    "Arrows, Delete": "Move or delete the selection",
    "G, I": "Pin the boundary, inspect the next output",
    "H": "Hide or reveal the result",
    "Page Down, Page Up, J, R": "Next step, previous step, overview, reset",
    "F5": "Present",
}
_PRESENTING = {
    "→ ↓ Space, Page Down": "Reveal, play, solve, or next step",
    "← ↑ Page Up": "Back",
    "J": "Jump to any step",
    "R": "Reset the step",
    "H": "Hide or reveal the result",
    "B or full stop": "Blank the screen",
    "C": "Show every control",
    **dict(list(_EDITING.items())[:4]),
    "Esc or F5": "Stop presenting",
}


class KeyHelp(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window, textFormat=Qt.TextFormat.RichText, margin=18)
        self.setVisible(False)
        self.setProperty("role", "card")
        self.setAccessibleName("Keys")
        self._window = window

    def toggle(self, presenting: bool) -> None:
        undo = QKeySequence(QKeySequence.StandardKey.Undo).toString(
            QKeySequence.SequenceFormat.NativeText
        )
        keys = (_PRESENTING if presenting else _EDITING) | {undo: "Undo", "?": "Close this card"}
        rows = (f'<tr><td align="right"><b>{key}</b></td><td>{keys[key]}</td></tr>' for key in keys)
        self.setText(f'<table cellpadding="4" cellspacing="2">{"".join(rows)}</table>')
        self.adjustSize()
        self.move(self._window.rect().center() - self.rect().center())
        self.setVisible(not self.isVisible())
        self.raise_()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
