"""A step without a plot: its text, displayed formulas and picture fill the room."""

from functools import lru_cache
from html import escape

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QTextDocument
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.scene import illustration
from playground.scene.lesson import Step
from playground.scene.points import SceneError
from playground.ui.look import Look
from playground.ui.teaching.text_box import fitting_zoom, new_document, paint_document
from playground.ui.typeset import with_formulas

TEXT_SIZE = 24
WIDEST_TEXT = 900
"""Longer lines are hard to follow."""
PAPER_RESOLUTION = 4
"""The pixels of an exported formula, for each one of the layout."""


def paint_slide(painter: QPainter, step: Step, look: Look, area: QRect, ratio: float) -> None:
    """`ratio` is the device's pixels for each of the painter's."""
    margin, gap = look.px(36), look.px(20)
    room = QRectF(area).adjusted(margin, gap, -margin, -gap)
    image, problem = _image_of(step.picture)
    document = slide_document(step.text, problem, look, ratio)
    is_beside = image and step.text and image.width() < 1.2 * image.height()
    share = QSizeF(1, 1) if not image else QSizeF(0.5, 1) if is_beside else QSizeF(1, 0.45)
    width = min(room.width() * share.width(), look.px(WIDEST_TEXT))
    zoom = fitting_zoom(document, QSize(round(width), round(room.height() * share.height())))
    words = QRectF(0, 0, width, 0 if document.isEmpty() else zoom * document.size().height())
    words.moveCenter(room.center())
    if is_beside:
        words.moveLeft(room.left())
        room.setLeft(words.right() + margin)
    elif image:
        words.moveTop(room.top())
        room.setTop(words.bottom() + gap * bool(step.text))
    else:  # a little above the middle looks centred
        words.moveTop(room.top() + 0.4 * (room.height() - words.height()))
    painter.save()
    if image:
        _paint_picture(painter, image, room, ratio)
    painter.translate(QPointF(round(words.left()), round(words.top())))
    paint_document(painter, document, zoom, look)
    painter.restore()


def slide_document(text: str, problem: str, look: Look, ratio: float) -> QTextDocument:
    document, size = new_document(look, TEXT_SIZE), look.px(TEXT_SIZE)
    html = with_formulas(document, text, size, look.theme.ink, ratio)
    if problem:
        html += f'<p style="color: {look.theme.alarm}">{escape(problem)}</p>'
    spacing = f"line-height: {round(1.4 * size)}px; -qt-line-height-type: minimum"
    document.setHtml(html and f'<div style="{spacing}">{html}</div>')
    return document


@lru_cache(maxsize=3)
def _image_of(picture: bytes) -> tuple[QImage | None, str]:
    """Or else why there is none."""
    if not picture:
        return None, ""
    try:
        image = illustration.decoded(picture)
    except SceneError as error:
        return None, str(error)
    pixels = image.tobytes()
    return QImage(pixels, *image.size, 3 * image.width, QImage.Format.Format_RGB888).copy(), ""


def _paint_picture(painter: QPainter, image: QImage, room: QRectF, ratio: float) -> None:
    keep = Qt.AspectRatioMode.KeepAspectRatio
    place = QRectF(QPointF(), QSizeF(image.size()).scaled(room.size(), keep))
    place.moveCenter(room.center())
    if (pixels := (place.size() * ratio).toSize()).width() < image.width():
        # The painter alone would skip pixels, and thin lines with them.
        image = image.scaled(pixels, keep, Qt.TransformationMode.SmoothTransformation)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(place, image)


class Slide(QWidget):
    toggled = Signal(bool)
    """Whether the window should show it in place of the plot."""

    def __init__(self, ratio: float = 0) -> None:
        """Paper needs a finer `ratio` of pixels than the screen's own."""
        super().__init__()
        self._ratio = ratio
        self.setAccessibleName("Slide")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.hide()
        self.step: Step | None = None
        self._look = Look()

    def show_step(self, step: Step | None, look: Look) -> None:
        """None hides it."""
        self.step, self._look = step, look
        self.setAccessibleDescription(step.text if step else "")
        if self.isHidden() == bool(step):
            self.toggled.emit(bool(step))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._look.theme.paper)
            if self.step:
                ratio = self._ratio or self.devicePixelRatioF()
                paint_slide(painter, self.step, self._look, self.rect(), ratio)
