"""Opening and saving. Whatever goes wrong, what is on screen stays."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from playground.engine.numbers import counted
from playground.scene.importing import UnansweredError, Wishes
from playground.scene.lesson import Lesson
from playground.scene.saving.files import SUFFIX, open_file, save
from playground.scene.scene import Scene
from playground.ui.editor import Desk, Origin
from playground.ui.files.autosave import Autosave
from playground.ui.files.choosing import choose_file
from playground.ui.files.chores import Chores
from playground.ui.workbench import Workbench

if TYPE_CHECKING:
    from playground.scene.reading.dataset import Dataset
    from playground.scene.reading.table import Columns, Table

MOST_RECENT = 8
RECOVERED = "Your unsaved work is back. File › New starts afresh."
_READABLE = (
    "Scenes, lessons and data (*.json *.csv *.tsv *.txt *.dat *.xlsx *.arff *.tab *.ml *.libsvm);;"
    "All files (*)"
)


class Documents(QObject):
    replacing = Signal()
    """Other work is about to take the window."""
    lesson_opened = Signal(object, object)
    saved = Signal()

    def __init__(self, bench: Workbench, window: QWidget) -> None:
        super().__init__(window)
        self._bench, self._editor, self._window = bench, bench.editor, window
        self.home: Desk = bench.editor.desk
        """The user's own work, which stays put while a lesson has the window."""
        self.chores = Chores(bench.editor, self)
        self.writes = Chores(bench.editor, self)
        """Apart from the rest, because closing waits for these."""
        self.autosave = Autosave("scene", self._unsaved, self.writes)
        self._editor.history_changed.connect(self.autosave.soon)

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in self._bench.settings.value("recent", [], list)]  # type: ignore[attr-defined]

    def ask(self, title: str, kinds: str, then: Callable[[Path], object], name: str | None) -> None:
        choose_file(self._window, self._bench.settings, title, kinds, then, name)

    def new(self) -> None:
        self._replace("New Scene", Scene(), "Untitled")

    def ask_to_open(self) -> None:
        self.ask("Open", _READABLE, self.open, None)

    def open(self, path: Path, wishes: Wishes | None = None) -> None:
        self._editor.say(f"Opening {path.name}…")
        self._read(partial(open_file, path), wishes or Wishes(), partial(self._opened, path))

    def paste(self) -> None:
        from playground.scene.reading.files import table_from_text

        clipboard = QGuiApplication.clipboard().mimeData()
        if clipboard and (files := [url for url in clipboard.urls() if url.isLocalFile()]):
            self.open(Path(files[0].toLocalFile()))
        elif text := QGuiApplication.clipboard().text():
            self._read(partial(table_from_text, text), Wishes(), partial(self._opened, None))
        else:
            self._editor.complain("There is no text to paste. Copy cells with x, y and a label.")

    def open_example(self, name: str) -> None:
        from playground.scene.examples import EXAMPLES

        example = EXAMPLES[name]
        scene = Wishes().scene_from(example.dataset(), self._editor.scene)
        self._replace(f"Open {example.title}", scene, example.title)
        self._editor.say(f"{example.title}: {example.credit}.")

    def ask_for_test_points(self) -> None:
        self.ask("Load Test Points", _READABLE, self.load_test_points, None)

    def load_test_points(self, path: Path) -> None:
        from playground.scene.reading.files import read_table
        from playground.scene.reading.opening import with_test_data

        def add(dataset: "Dataset", wishes: Wishes) -> None:
            self._editor.attempt("Load Test Points", lambda scene: with_test_data(scene, dataset))

        self._read(partial(read_table, path), Wishes(), add)

    def recover(self, scene: Scene, path: Path) -> None:
        self._replace("Recover Work", scene, "Recovered work", is_saved=False)
        self.autosave.adopt(path)
        self._editor.say(RECOVERED)

    def save(self) -> None:
        path = self._editor.desk.origin.path
        self.save_to(path) if path else self.ask_to_save()

    def ask_to_save(self) -> None:
        name = Path(self._editor.desk.origin.title).stem + SUFFIX
        self.ask("Save Scene", f"Scenes (*{SUFFIX})", self.save_to, name)

    def save_to(self, path: Path) -> None:
        self._editor.commit()
        scene, origin = self._editor.scene, self._editor.desk.origin

        def done(result: None) -> None:
            origin.pristine, origin.path, origin.title = scene, path, path.name
            self.remember(path)
            self.autosave.now()
            self.saved.emit()
            self._editor.say(f"Saved {path.name}.")

        self.writes.do(partial(save, scene, path), done)

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent])
        self._bench.settings.setValue("recent", [str(path) for path in paths][:MOST_RECENT])

    def _unsaved(self) -> Scene | None:
        return self.home.scene if self.home.is_modified else None

    def _read(
        self,
        source: "Callable[[], Scene | Lesson | Table]",
        wishes: Wishes,
        then: Callable[..., None],
    ) -> None:
        def read() -> "Scene | Lesson | Dataset | tuple[Table, Columns]":
            content = source()
            try:
                return content if isinstance(content, Scene | Lesson) else wishes.dataset(content)
            except UnansweredError as question:
                return question.table, question.suggestion

        def arrived(content: "Scene | Lesson | Dataset | tuple[Table, Columns]") -> None:
            if not isinstance(content, tuple):
                then(content, wishes)
                return
            from playground.ui.files.import_dialog import ImportDialog

            self._editor.say("")
            dialog = ImportDialog(*content, self._bench.look, self._window)
            dialog.chosen.connect(lambda dataset: then(dataset, wishes))
            dialog.open()

        self.chores.do(read, arrived)

    def _opened(
        self, path: Path | None, content: "Scene | Lesson | Dataset", wishes: Wishes
    ) -> None:
        title = path.name if path else "Pasted data"
        if path:
            self.remember(path)
        if isinstance(content, Lesson):
            self._editor.say("")
            self.lesson_opened.emit(content, path)
        elif isinstance(content, Scene):
            self._replace(f"Open {title}", wishes.applied_to(content), title, path)
        else:
            scene = wishes.scene_from(content, self.home.scene)
            self._replace(f"Open {title}", scene, title, is_saved=path is not None)
            self._editor.say(opened_sentence(content))

    def _replace(
        self, text: str, scene: Scene, title: str, path: Path | None = None, is_saved: bool = True
    ) -> None:
        self.replacing.emit()
        self.autosave.set_aside()
        self._editor.apply(text, scene, Origin(scene if is_saved else None, title, path))


def opened_sentence(dataset: "Dataset") -> str:
    count = len(dataset.class_names)
    text = f"Read {counted(len(dataset.xy), 'point')} in {count} class{'es' * (count != 1)}."
    if dataset.skipped_rows:
        text += f" {skipped_sentence(dataset.skipped_rows)}"
    return text + " To relabel some, select them (V) and pick a class." * (count == 1)


def skipped_sentence(count: int) -> str:
    return f"Skipped {counted(count, 'row')} with a missing value."
