"""The calculation behind the fit, as a worked solution."""

from collections.abc import Callable, Iterator
from typing import Self

from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QPushButton

from playground.engine.explainers.catalogue import working_of
from playground.engine.explainers.working import Working
from playground.engine.outcome import Outcome
from playground.engine.worker import Job
from playground.ui.context import WindowContext
from playground.ui.maths.page_view import PageView
from playground.ui.panels.widgets import Picker, column, row
from playground.ui.views.view import DeeperView

_NUMBERS = {"fractions": "Fractions", "decimals": "Decimals"}


class WorkingView(DeeperView):
    interval_ms = 150

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.page = PageView(context)
        self.page.scrolled.connect(self._offer_sections)
        self._chosen_section = ""
        self.section = Picker("Section", self._choose_section)
        self.numbers = Picker("Numbers", lambda key: self._choose(numbers=key))
        self.numbers.setToolTip(
            "A number is written as a fraction only where a small one is exact."
        )
        self.copies, copier = QMenu(self), QPushButton("Copy")
        self.copies.addAction("As LaTeX", lambda: self._copy(Working.as_latex, "LaTeX"))
        self.copies.addAction("As Text", self.copy)
        copier.setMenu(self.copies)
        controls = column(self.section, row(self.numbers, copier, spacing=4), spacing=4, margin=4)
        self.setLayout(column(self.page, controls, spacing=0))
        self._controls = controls

    def work(self, outcome: Outcome) -> Job:
        choices = self.editor.scene.choices
        fractions = choices.get("numbers") != "decimals"
        self.numbers.offer(_NUMBERS, "fractions" if fractions else "decimals")
        if (section := choices.get("section", "")) != self._chosen_section:
            self._chosen_section, self.page.bookmark = section, (section, 0)

        def job() -> Iterator[Working]:
            yield working_of(outcome, fractions)

        return job()

    def present(self, result: Working) -> None:
        self.page.show_working(result)

    def follow_selection(self) -> None:
        self.page.viewport().update()

    def match(self, shown: Self) -> None:
        self._chosen_section, self.page.bookmark = shown._chosen_section, shown.page.bookmark

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways, is_wide = QBoxLayout.Direction, self.width() > self.context.look.px(440)
        self._controls.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)

    def copy(self) -> None:
        self._copy(Working.as_text, "text")

    def _copy(self, write: Callable[[Working], str], form: str) -> None:
        QGuiApplication.clipboard().setText(write(self.page.working))
        self.editor.say(f"Copied the working as {form}.")

    def _offer_sections(self) -> None:
        titles, title = list(self.page.sections), self.page.bookmark[0]
        self.section.setEnabled(bool(titles))
        self.section.offer(
            {it: it for it in titles}, title if title in titles else "".join(titles[:1])
        )

    def _choose_section(self, title: str) -> None:
        """It is kept in the scene, so that a lesson's step opens at the lines that it speaks of."""
        self.page.turn_to((title, 0))
        self._choose(section=title)

    def _choose(self, **choices: str) -> None:
        self.editor.adjust(choices={**self.editor.scene.choices, **choices})
