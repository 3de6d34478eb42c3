"""What every part of the window works with."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, QStandardPaths

from playground.scene.scene import Scene
from playground.ui.appearance import Appearance
from playground.ui.document import Document
from playground.ui.editor import Editor, History
from playground.ui.look import Look
from playground.ui.solver_client import SolverClient


def home_folder() -> Path:
    """For settings and autosaves."""
    shared = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("PLAYGROUND_HOME") or Path(shared, "discriminant-playground"))


@dataclass(frozen=True)
class WindowContext:
    editor: Editor
    solver: SolverClient
    appearance: Appearance
    settings: QSettings
    open_views: list[str] = field(default_factory=list)
    for_screen: bool = True
    """False in an export."""

    @classmethod
    def of(cls, document: Document[Scene], parent: QObject) -> "WindowContext":
        settings = QSettings(
            str(home_folder() / "settings.ini"), QSettings.Format.IniFormat, parent
        )
        editor, appearance = Editor(History(document), parent), Appearance(settings, parent)
        return cls(editor, SolverClient(editor, appearance, parent), appearance, settings)

    @property
    def look(self) -> Look:
        return self.appearance.look
