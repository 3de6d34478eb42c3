"""Which look is in force."""

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QGuiApplication

from playground.ui.look import DARK, LIGHT, PROJECTOR, PROJECTOR_DARK, Look

THEME_CHOICES = {"system": "Follow the System", "light": "Light", "dark": "Dark"}


class Appearance(QObject):
    changed = Signal()

    def __init__(self, settings: QSettings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        self.choice = str(settings.value("theme", "system"))
        self._presenting_scale: float | None = None
        self.look = self._wanted()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._update)

    @property
    def is_presenting(self) -> bool:
        return self._presenting_scale is not None

    def choose(self, choice: str) -> None:
        self.choice = choice
        self._settings.setValue("theme", choice)
        self._update()

    def present(self, scale: float | None) -> None:
        self._presenting_scale = scale
        self._update()

    def _wanted(self) -> Look:
        if self._presenting_scale is not None:
            # A projector cannot show black, so a dark desktop alone does not make the slides dark.
            return Look(
                PROJECTOR_DARK if self.choice == "dark" else PROJECTOR, self._presenting_scale
            )
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = self.choice == "dark" or (self.choice != "light" and system_dark)
        return Look(DARK if dark else LIGHT)

    def _update(self) -> None:
        if (look := self._wanted()) != self.look:
            self.look = look
            self.changed.emit()
