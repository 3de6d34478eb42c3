"""Among many classes: the choice of one machine, or one class's y, to look at by itself."""

from PySide6.QtWidgets import QWidget

from playground.ui.context import WindowContext
from playground.ui.panels.widgets import Picker, label, row


class Inspector(QWidget):
    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self._context, self._picker = context, Picker("Inspect", self._pick)
        self._picker.setObjectName("inspect")
        self._choices: list[tuple[int, ...]] = []
        self.setToolTip("Single out one output for the plot, the formula and the deeper views (I).")
        self.setLayout(row(label("Inspect"), self._picker, spacing=10))
        self.setVisible(False)
        context.solver.outcome_changed.connect(self._follow)

    def _follow(self) -> None:
        outcome = self._context.solver.outcome
        if outcome is None:
            return
        titles = {(): "All classes together", **outcome.inspections}
        self.setVisible(len(titles) > 1)
        if len(titles) > 1:
            self._choices = list(titles)
            keyed = {str(place): title for place, title in enumerate(titles.values())}
            self._picker.offer(keyed, str(self._choices.index(outcome.inspected)))

    def _pick(self, key: str) -> None:
        self._context.editor.adjust(inspected=self._choices[int(key)])
