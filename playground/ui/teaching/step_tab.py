"""What the tabs of the lesson editor share."""

from PySide6.QtWidgets import QLineEdit, QWidget

from playground.scene.lesson import Step
from playground.ui.editor import Editor
from playground.ui.properties import configured
from playground.ui.teaching.draft import Draft


class StepTab(QWidget):
    """Edits one side of the draft's current step."""

    title: str

    def __init__(self, editor: Editor, draft: Draft) -> None:
        super().__init__()
        self.editor, self.draft = editor, draft

    def show_step(self, step: Step) -> None:
        """Another step is current. Fill every field."""
        raise NotImplementedError

    def follow_plot(self, step: Step) -> None:
        """The step's scene or its solution was edited. What is being typed must stay."""


def line_field(name: str, placeholder: str = "") -> QLineEdit:
    field = QLineEdit(placeholderText=placeholder or name, maxLength=2000)
    return configured(field, accessibleName=name)


def show_start_of(field: QLineEdit, text: str) -> None:
    field.setText(text)
    field.setCursorPosition(0)
