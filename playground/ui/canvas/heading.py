"""Above each of several panes: its method and its errors."""

import pyqtgraph as pg

from playground.engine.comparison import ValidationText, is_validated
from playground.engine.numbers import percent
from playground.engine.outcome import Outcome
from playground.engine.picture import Picture
from playground.scene.scene import Scene
from playground.ui.canvas.items import TextCard
from playground.ui.canvas.labels import elided
from playground.ui.look import Look

NARROW = 260
"""Above a narrower plot, the heading also takes the room over the axis's labels."""


class PaneHeading:
    def __init__(self, plot: pg.PlotItem) -> None:
        self._plot = plot
        self.title, self.errors, self.validation = TextCard(), TextCard(), TextCard()
        for line in (self.title, self.errors, self.validation):
            line.setParentItem(plot)
            line.hide()
        self._written: dict[TextCard, object] = {}

    @staticmethod
    def height(scene: Scene, look: Look) -> int:
        return 0 if len(scene.methods) == 1 else look.px(56 if is_validated(scene) else 40)

    def write(
        self, scene: Scene, pane: int, picture: Picture | None, look: Look, shows_active: bool
    ) -> None:
        if len(scene.methods) == 1 and not self.title.isVisible():
            return
        theme, room = look.theme, self._plot.getViewBox().geometry()
        if room.width() < look.px(NARROW):
            room.setLeft(look.px(10))
        accent = theme.accent if shows_active and pane == scene.active_pane else theme.ink
        outcome = picture.outcome if picture else None
        validation = (picture and picture.validation) or ValidationText("")
        praise = theme.success if validation.is_best else theme.muted
        for item, text, is_bold, colour, top in (
            (self.title, scene.methods[pane].caption, True, accent, 5),
            (self.errors, _errors(outcome), False, theme.muted, 21),
            (self.validation, validation.text, validation.is_best, praise, 37),
        ):
            state = text, is_bold, colour, look, room, len(scene.methods)
            if state != self._written.get(item):
                self._written[item], font = state, look.font(12, is_bold)
                item.setVisible(len(scene.methods) > 1)
                item.write(elided(text, font, room.width()), font, colour)
                item.setPos(room.left(), look.px(top))


def _errors(outcome: Outcome | None) -> str:
    if outcome is None or outcome.misclassified is None:
        return ""
    text, wrong = (
        f"Training error {percent(outcome.misclassified.mean())}",
        outcome.test_misclassified,
    )
    return text if wrong is None else f"{text}, test {percent(wrong.mean())}"
