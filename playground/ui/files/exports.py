"""Getting pictures, animations, points and code out of the window."""

import io
from collections.abc import Callable, Generator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QDialog, QFormLayout, QSpinBox, QWidget

from playground.engine.numbers import number
from playground.engine.studio import Frame
from playground.learning.fit import Fit, Status
from playground.learning.validation import search_values
from playground.learning.work import Work
from playground.scene.lesson import Lesson
from playground.scene.points import SceneError
from playground.scene.saving.files import write_atomically
from playground.scene.scene import Scene
from playground.ui.files.documents import Documents
from playground.ui.files.sheet import LARGEST_SIDE, Sheet, layout_size, picture_suffix, png_of
from playground.ui.panels.widgets import dialog_buttons
from playground.ui.properties import configured
from playground.ui.workbench import Workbench

GIF_WIDTH, GIF_FRAMES = 800, 60

Shot = tuple[Scene, Fit | None, str]
"""One frame of an animation: its scene, the step of training to show, and a caption."""


class Exports(QObject):
    def __init__(self, bench: Workbench, documents: Documents, panes: QWidget) -> None:
        super().__init__(panes)
        self._bench, self._editor = bench, bench.editor
        self._documents, self._panes = documents, panes

    def ask_for_png(self) -> None:
        dialog = configured(QDialog(self._panes), windowTitle="Export PNG")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        form, boxes = QFormLayout(dialog), []
        for title, side in (("Width", self._panes.width()), ("Height", self._panes.height())):
            boxes.append(QSpinBox(minimum=200, maximum=LARGEST_SIDE, suffix=" pixels"))
            boxes[-1].setValue(2 * side)
            form.addRow(title, boxes[-1])
        form.addRow(dialog_buttons(dialog, "Export…")[0])
        dialog.accepted.connect(
            lambda: self.ask_for_picture(".png", QSize(boxes[0].value(), boxes[1].value()))
        )
        dialog.open()

    def ask_for_picture(self, suffix: str, pixels: QSize | None = None) -> None:
        self._ask(suffix, partial(self.save_picture, pixels=pixels))

    def save_picture(self, path: Path, pixels: QSize | None = None) -> None:
        size = pixels or self._panes.size()
        try:
            suffix = picture_suffix(path)
        except SceneError as error:
            self._editor.complain(str(error))
            return

        def write(sheet: Sheet) -> None:
            if suffix == ".png":
                self._write(path, partial(png_of, sheet.image(size)))
            else:
                self._write(path, partial(bytes, sheet.encoded(suffix)))

        self._with_sheet(layout_size(size, self._panes.size()), suffix != ".png", write)

    def copy_picture(self) -> None:
        def copy(sheet: Sheet) -> None:
            QGuiApplication.clipboard().setImage(sheet.image(sheet.size() * 2))
            self._editor.say("Copied the picture.")

        self._with_sheet(self._panes.size(), False, copy)

    def ask_for_points(self, suffix: str) -> None:
        self._ask(suffix, self.save_points, "-points")

    def save_points(self, path: Path) -> None:
        from playground.scene.writing.points import points_as_csv, points_as_libsvm

        writer, scene = (
            points_as_csv if path.suffix == ".csv" else points_as_libsvm,
            self._editor.scene,
        )
        self._write(path, lambda: writer(scene).encode())

    def copy_as_python(self) -> None:
        from playground.scene.writing.script import as_python

        self._copy_text(as_python, "a Python script")

    def copy_as_latex(self) -> None:
        from playground.scene.writing.latex import as_latex

        self._copy_text(as_latex, "the formula as LaTeX")

    def ask_for_run(self) -> None:
        self._ask(".gif", partial(self.save_run, self._editor.scene), "-training")

    def save_run(self, scene: Scene, path: Path) -> None:
        from playground.engine.charts.training import Run, run_of

        def animate(run: Run) -> None:
            # Most happens in the first steps, so those are the ones not to skip.
            places = np.geomspace(1, len(run.fits), GIF_FRAMES).round().astype(int) - 1
            fits = (
                run.fits
                if len(run.fits) <= GIF_FRAMES
                else [run.fits[it] for it in np.unique(places)]
            )
            shots: list[Shot] = [(scene, fit, f"Step {fit.iteration:,}") for fit in fits]
            self.save_animation(shots, path)

        self._documents.chores.do(partial(run_of, scene.method, scene.sample), animate)

    def ask_for_sweep(self, name: str) -> None:
        scene = self._editor.scene
        label = scene.method.parameters()[name].label
        shots: list[Shot] = [
            (
                scene.with_method(scene.method.changed(**{name: it})),
                None,
                f"{label} = {number(it, 3)}",
            )
            for it in search_values(scene.method, scene.sample, name, 28)
        ]
        self._ask(".gif", partial(self.save_animation, shots), f"-{name}")

    def save_animation(self, shots: list[Shot], path: Path) -> None:
        size = self._panes.size().scaled(GIF_WIDTH, GIF_WIDTH, Qt.AspectRatioMode.KeepAspectRatio)
        sheet = Sheet(shots[0][0], size, self._bench.look, self._panes)

        def shoot() -> Generator[Work[Frame], Frame, list[QImage]]:
            images, frame = list[QImage](), None
            for scene, replay, caption in shots:
                self._editor.say(f"Drawing frame {len(images) + 1} of {len(shots)}…")
                sheet.show_scene(scene)
                frame = yield sheet.work(False, _fits_of(frame), replay)
                sheet.show_frame(frame)
                sheet.plots[scene.active_pane].figure.hint = caption
                images.append(sheet.image(size))
            sheet.deleteLater()
            return images

        self._documents.chores.alternate(
            shoot(),
            lambda images: self._write(path, partial(gif_of, images, min(5000 // len(shots), 500))),
        )

    def ask_for_handout(self, lesson: Lesson) -> None:
        kinds, name = "PDF files (*.pdf)", f"{lesson.title}.pdf"
        self._documents.ask("Export Lesson", kinds, partial(self.save_handout, lesson), name)

    def save_handout(self, lesson: Lesson, path: Path) -> None:
        from playground.ui.teaching.handout import handout

        self._editor.say("Drawing the pages…")
        self._documents.chores.alternate(
            handout(lesson), lambda pdf: self._write(path, partial(bytes, pdf))
        )

    def _ask(self, suffix: str, then: Callable[[Path], None], tag: str = "") -> None:
        name, kind = Path(self._editor.desk.origin.title).stem + tag + suffix, suffix[1:].upper()
        self._documents.ask(f"Export {kind}", f"{kind} files (*{suffix})", then, name)

    def _with_sheet(self, size: QSize, vector: bool, then: Callable[[Sheet], None]) -> None:
        live = self._bench.live
        sheet = Sheet(self._editor.scene, size, self._bench.look, self._panes)
        sheet.selection = self._editor.selection
        replay = live.frame.request.replay if live.frame and live.is_current else None
        work = sheet.work(vector, _fits_of(live.frame), replay)

        def drawn(frame: Frame) -> None:
            sheet.show_frame(frame)
            then(sheet)
            sheet.deleteLater()

        self._editor.say("Drawing the picture…")
        self._documents.chores.do(lambda: work, drawn)

    def _write(self, path: Path, content: Callable[[], bytes]) -> None:
        self._documents.writes.do(
            lambda: write_atomically(path, content()),
            lambda _: self._editor.say(f"Exported {path.name}."),
        )

    def _copy_text(self, text: Callable[[Scene, Fit], str], what: str) -> None:
        def copy(result: str) -> None:
            QGuiApplication.clipboard().setText(result)
            self._editor.say(f"Copied {what}.")

        outcome = self._bench.live.outcome
        if outcome is None or outcome.fit.status == Status.RUNNING or self._bench.live.is_stale:
            self._editor.complain("The fit is not finished yet. Try again when it is.")
        else:
            self._documents.chores.do(partial(text, outcome.scene, outcome.fit), copy)


def _fits_of(frame: Frame | None) -> list[Fit]:
    return [picture.outcome.fit for picture in frame.pictures] if frame else []


def gif_of(images: Sequence[QImage], milliseconds: int, last_milliseconds: int = 1500) -> bytes:
    from PIL import Image

    frames = [
        Image.frombytes(
            "RGB", (it.width(), it.height()), bytes(it.constBits()), "raw", "BGRX"
        ).quantize(dither=Image.Dither.NONE, method=Image.Quantize.MEDIANCUT)
        for it in images
    ]
    durations, file = [milliseconds] * (len(frames) - 1) + [last_milliseconds], io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
