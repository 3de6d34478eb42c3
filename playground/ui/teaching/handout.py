"""A lesson as a PDF, one page a step."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from html import escape
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QTextDocument
from PySide6.QtWidgets import QWidget

from playground.engine.outcome import Outcome
from playground.engine.worker import Job
from playground.learning.work import Work
from playground.scene.lesson import Lesson, Step
from playground.ui.context import WindowContext
from playground.ui.document import Document
from playground.ui.files.export_task import ExportSteps
from playground.ui.files.offscreen_plots import OffscreenPlots, open_buffer, pdf_writer
from playground.ui.look import Look
from playground.ui.panels.readout import figures_html, formula_html
from playground.ui.panels.widgets import column
from playground.ui.teaching.caption import ChallengeState, step_document
from playground.ui.teaching.text_box import fitting_zoom, new_document, paint_document
from playground.ui.views.catalogue import VIEWS

PAGE, MARGIN, SIDE = QSize(1280, 720), 36, 400
LOOK = Look(scale=1.2)


def handout(lesson: Lesson, is_concealed: bool = False) -> ExportSteps[bytes]:
    """Each step as the user left it. With the result hidden, it is a question sheet."""
    page, buffer = QWidget(), open_buffer()
    page.resize(PAGE)
    pdf = pdf_writer(buffer, page)
    pdf.setTitle(lesson.title)
    with QPainter(pdf) as painter:
        for index, step in enumerate(lesson.steps):
            if index:
                yield index / len(lesson.steps)
                pdf.newPage()
            top = _paint_words(painter, lesson, index)
            room = QRect(
                QPoint(MARGIN, top), QPoint(PAGE.width() - MARGIN, PAGE.height() - MARGIN // 2)
            )
            size = room.size() - QSize(SIDE + 16, 0)
            with OffscreenPlots(step.answer or step.scene, size, LOOK) as plots:
                plots.is_concealed = is_concealed
                outcome = (yield from plots.fit(vector=True)).active.outcome
                with _at(painter, room.topLeft()):
                    yield from (index / len(lesson.steps) for _ in plots.paint(painter))
            if not is_concealed:
                room.setLeft(room.right() - SIDE)
                room.setTop(top + _paint_readout(painter, outcome, room) + 10)
                yield from _paint_views(painter, step, outcome, room)
    return bytes(buffer.data().data())


@contextmanager
def _at(painter: QPainter, corner: QPoint) -> Iterator[None]:
    painter.save()
    painter.translate(corner)
    yield
    painter.restore()


def _paint_words(painter: QPainter, lesson: Lesson, index: int) -> int:
    step, heading = lesson.steps[index], QRect(MARGIN, 20, PAGE.width() - 2 * MARGIN, 40)
    painter.setPen(LOOK.theme.muted)
    painter.setFont(LOOK.font(11))
    place = f"{_elided(painter, lesson.title, SIDE - 90)} · {index + 1} of {len(lesson.steps)}"
    painter.drawText(heading, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, place)
    painter.setPen(LOOK.theme.ink)
    painter.setFont(LOOK.font(20, bold=True))
    title = _elided(painter, step.title, heading.width() - SIDE)
    painter.drawText(heading, Qt.AlignmentFlag.AlignVCenter, title)
    room = QRect(heading.bottomLeft(), QSize(heading.width(), PAGE.height() // 3))
    return (
        room.top() + _paint_text(painter, step_document(step, LOOK, ChallengeState(), 4), room) + 14
    )


def _elided(painter: QPainter, text: str, width: int) -> str:
    one_line = " ".join(text.split())
    return painter.fontMetrics().elidedText(one_line, Qt.TextElideMode.ElideRight, width)


def _paint_readout(painter: QPainter, outcome: Outcome, room: QRect) -> int:
    document = new_document(LOOK, 12)
    heading = f"<b>{escape(outcome.method.caption)}</b>"
    document.setHtml(heading + formula_html(outcome, LOOK) + figures_html(outcome, LOOK))
    return _paint_text(painter, document, room)


def _paint_text(painter: QPainter, document: QTextDocument, room: QRect) -> int:
    zoom = fitting_zoom(document, room.size())
    with _at(painter, room.topLeft()):
        paint_document(painter, document, zoom, LOOK)
    return round(zoom * document.size().height())


def _paint_views(painter: QPainter, step: Step, outcome: Outcome, room: QRect) -> ExportSteps[None]:
    names = [name for name in step.views if name in VIEWS and VIEWS[name].applies(outcome)]
    size = QSize(room.width(), max(room.height() // max(len(names), 1), 120))
    for place, name in enumerate(names):
        image = yield from _view_image(name, outcome, size)
        painter.drawImage(QRect(room.topLeft() + QPoint(0, place * size.height()), size), image)


def _view_image(name: str, outcome: Outcome, size: QSize) -> ExportSteps[QImage]:
    owner = QWidget(styleSheet=Look().style_sheet + "QWidget { background: white; }")
    owner.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    owner.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    try:
        context = WindowContext.of(Document(outcome.scene), owner)
        context.appearance.look = Look()
        view = VIEWS[name].create(context)
        owner.setLayout(column(view))
        owner.setFixedSize(size)
        owner.show()
        view.outcome = outcome
        if job := view.work(outcome):
            view.present((yield partial(_last_result, job)))
        view.prepare_for_paper()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        image = QImage(size * 3, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(3)
        owner.render(image)
        return image
    finally:
        owner.deleteLater()


def _last_result(job: Job) -> Work[Any]:
    result = None
    for item in job:
        result = result if item is None else item
        yield
    return result
