"""What has been typed, but not yet entered."""

from PySide6.QtWidgets import QApplication, QLineEdit


def finish_typing() -> None:
    """Enter it, before the scene that it was meant for is saved or gives way to another."""
    field = QApplication.focusWidget()
    if isinstance(field, QLineEdit) and field.isModified():
        field.clearFocus()  # a field's text counts once it loses the focus
        if field.isVisible():
            field.setFocus()
