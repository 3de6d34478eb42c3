"""The lesson editor's tab for a step's title and caption."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from playground.scene.lesson import Step
from playground.ui.editor import Editor
from playground.ui.panels.widgets import column
from playground.ui.properties import configured
from playground.ui.teaching.draft import Draft
from playground.ui.teaching.step_tab import StepTab, line_field, show_start_of

LONGEST_TEXT = 2000


class WordsTab(StepTab):
    title = "Words"

    def __init__(self, editor: Editor, draft: Draft) -> None:
        super().__init__(editor, draft)
        self.step_title = line_field("Step title")
        self.text = configured(
            QPlainTextEdit(tabChangesFocus=True), accessibleName="Caption", minimumHeight=70
        )
        self.text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.text.setPlaceholderText("Two or three sentences. Put formulas between dollars: $w_0$")
        self.step_title.textEdited.connect(lambda it: draft.reword(title=it))
        self.text.textChanged.connect(self._read_text)
        self.setLayout(column(self.step_title, self.text))

    def show_step(self, step: Step) -> None:
        show_start_of(self.step_title, step.title)
        with QSignalBlocker(self.text):
            self.text.setPlainText(step.text)

    def _read_text(self) -> None:
        text = self.text.toPlainText()
        self.draft.reword(text=text[:LONGEST_TEXT])
        if len(text) > LONGEST_TEXT:
            self.editor.complain(f"Only a caption's first {LONGEST_TEXT:,} characters are kept.")
