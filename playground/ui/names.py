"""Object names, by which tests find actions and controls. docs/testing.md makes them public."""

import re
import unicodedata

from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QWidget,
)

CONTROLS = (QAbstractButton, QComboBox, QLineEdit, QPlainTextEdit, QSlider)


def slug(text: str) -> str:
    """So "Save &As…" becomes "save-as"."""
    plain = unicodedata.normalize("NFKC", text.replace("&", "")).lower()
    return "-".join(re.findall(r"\w+", plain))


def name_controls(parent: QWidget, prefix: str) -> None:
    """Each control in `parent` that has no name gets one from what a screen reader calls it."""
    for control in parent.findChildren(QWidget):
        if isinstance(control, CONTROLS) and not control.objectName():
            words = slug(control.accessibleName() or control.property("text") or "")
            control.setObjectName(f"{prefix}-{words}" if words else "")
