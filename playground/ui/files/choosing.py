"""Asking for a file, without stopping the event loop."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QWidget


def choose_file(
    parent: QWidget,
    settings: QSettings,
    title: str,
    kinds: str,
    then: Callable[[Path], object],
    save_as: str | None = None,
) -> None:
    """`save_as` is the name to suggest. Without it, the file must exist."""
    dialog = QFileDialog(parent, title, str(settings.value("folder", "")), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if save_as is None:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    else:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile("".join("-" if letter in r'\/:*?"<>|' else letter for letter in save_as))

    def chosen(name: str) -> None:
        settings.setValue("folder", str(Path(name).parent))
        then(Path(name))

    dialog.fileSelected.connect(chosen)
    dialog.open()
