"""Above each of several panes: its method and its errors."""

import pyqtgraph as pg

from playground.engine.comparison import Verdict, is_validated
from playground.engine.numbers import percent
from playground.engine.outcome import Outcome
from playground.engine.picture import Picture
from playground.scene.scene import Scene
from playground.ui.canvas.items import Text
from playground.ui.canvas.labels import elided
from playground.ui.look import Look


class Heading:
    def __init__(self, plot: pg.PlotItem) -> None:
        self._plot, self.title, self.errors, self.verdict = plot, Text(), Text(), Text()
        for line in (self.title, self.errors, self.verdict):
            line.setParentItem(plot)

    @staticmethod
    def height(scene: Scene, look: Look) -> int:
        return 0 if len(scene.methods) == 1 else look.px(56 if is_validated(scene) else 40)

    def write(
        self, scene: Scene, pane: int, picture: Picture | None, look: Look, shows_active: bool
    ) -> None:
        theme, room = look.theme, self._plot.getViewBox().geometry()
        accent = theme.accent if shows_active and pane == scene.active_pane else theme.ink
        outcome = picture.outcome if picture else None
        verdict = (picture and picture.verdict) or Verdict("")
        praise = theme.success if verdict.is_best else theme.muted
        for item, text, font, colour, top in (
            (self.title, scene.methods[pane].caption, look.font(12, bold=True), accent, 5),
            (self.errors, _errors(outcome), look.font(12), theme.muted, 21),
            (self.verdict, verdict.text, look.font(12, bold=verdict.is_best), praise, 37),
        ):
            item.setVisible(len(scene.methods) > 1)
            if item.isVisible():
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
