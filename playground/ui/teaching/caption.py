"""A step's title, its few sentences, and its challenge."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextDocument,
)
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton, QWidget

from playground.scene.lesson import Lesson, Step
from playground.ui.icons import icon
from playground.ui.look import Look
from playground.ui.panels.widgets import column, label, row
from playground.ui.properties import configured
from playground.ui.typeset import with_formulas

TEXT_SIZE = 14


def step_document(step: Step, look: Look, solved: bool, ratio: float) -> QTextDocument:
    document, theme = QTextDocument(), look.theme
    document.setDefaultFont(look.font(TEXT_SIZE))
    document.setDocumentMargin(0)
    html = with_formulas(document, step.text, look.px(TEXT_SIZE), theme.ink, ratio)
    if step.challenge:
        colour, lead = (theme.success, "✓ Solved:") if solved else (theme.accent, "Try it:")
        prompt = with_formulas(document, step.challenge.prompt, look.px(TEXT_SIZE), colour, ratio)
        html += f'<p style="color: {colour}; margin-top: {look.px(5)}px"><b>{lead}</b> {prompt}</p>'
    document.setHtml(html)
    return document


def paint_document(painter: QPainter, document: QTextDocument, look: Look) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Text, look.theme.ink)
    context.palette = palette
    document.documentLayout().draw(painter, context)


class _Text(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Caption")
        self.document, self._look = QTextDocument(), Look()
        self._spare = self.document
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setSizePolicy(policy)

    def show_step(self, step: Step, look: Look, solved: bool) -> None:
        # Room is kept for the longer wording, so that solving a challenge never moves the plot.
        ratio = self.devicePixelRatioF()
        self.document, self._look = step_document(step, look, solved, ratio), look
        self._spare = step_document(step, look, True, ratio)
        self.setAccessibleDescription(step.text)
        self._fit()
        self.update()

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def _fit(self) -> None:
        for document in (self.document, self._spare):
            document.setTextWidth(self.width())
        self.setFixedHeight(min(round(self._spare.size().height()) + 2, self._look.px(200)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_document(painter, self.document, self._look)


class Caption(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("caption")
        self.title, self.place, self.text = label(role="title"), label(role="quiet"), _Text()
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.buttons = {
            name: configured(QToolButton(), toolTip=title, accessibleName=title)
            for name, title in (
                ("reset", "Reset this step (R)"),
                ("previous", "Previous step (Page Up)"),
                ("next", "Next step (Page Down)"),
                ("close", "Leave the lesson"),
            )
        }
        heading = row(self.title, self.place, *self.buttons.values(), spacing=4)
        heading.setStretch(0, 1)
        self._layout = column(heading, self.text, spacing=2)
        self.setLayout(self._layout)

    def show_step(self, lesson: Lesson, index: int, look: Look, solved: bool) -> None:
        step = lesson.steps[index]
        self.title.setText(step.title)
        course = self.fontMetrics().elidedText(
            lesson.title, Qt.TextElideMode.ElideRight, look.px(260)
        )
        self.place.setText(
            f"{course} · " * (self.width() > look.px(1000)) + f"{index + 1} of {len(lesson.steps)} "
        )
        self._layout.setContentsMargins(look.px(14), look.px(5), look.px(10), look.px(7))
        for name, control in self.buttons.items():
            control.setIcon(icon(name, look))
            control.setIconSize(QSize(16, 16) * look.scale)
        self.text.show_step(step, look, solved)
