"""A lesson as a PDF, one page a step, and more for what that page has no room for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape

from PySide6.QtCore import QMargins, QRect, QSize, QSizeF
from PySide6.QtGui import QPainter, QTextDocument

from playground.engine.notation import notated_caption
from playground.engine.outcome import Outcome
from playground.scene.lesson import Lesson, Step
from playground.scene.scene import Scene
from playground.ui.files.export_task import ExportSteps
from playground.ui.files.offscreen_figure import OffscreenFigure
from playground.ui.files.offscreen_view import OffscreenView
from playground.ui.files.picture_formats import open_buffer, paint_page, pdf_writer
from playground.ui.look import LIGHT, Look, Theme
from playground.ui.panels.readout import figures_html, formula_html
from playground.ui.slide import PAPER_RESOLUTION, Slide
from playground.ui.teaching.caption import ChallengeState, step_document
from playground.ui.teaching.table_columns import TableExcerpt, add_table
from playground.ui.teaching.working_columns import WorkingExcerpt, add_working
from playground.ui.text_box import TextBox, fitting_zoom, html_document
from playground.ui.views.catalogue import VIEWS
from playground.ui.views.point_table import TableView
from playground.ui.views.working import WorkingView

GAP, SIDE, NARROWEST_READOUT = 14, 430, 330


@dataclass(frozen=True)
class Paper:
    title: str
    centimetres: QSizeF
    layout: QSize
    margins: QMargins
    scale: float


PAPERS = {
    "slides": Paper(
        "Slides (16:9)", QSizeF(33.867, 19.05), QSize(1280, 720), QMargins(36, 22, 36, 18), 1.2
    ),
    "a4": Paper("A4", QSizeF(21, 29.7), QSize(900, 1273), QMargins(64, 60, 64, 60), 1.1),
}
ANSWERS = {
    "none": "Without answers",
    "results": "With each step's result",
    "solutions": "With results and solutions",
}


@dataclass(frozen=True)
class HandoutOptions:
    paper: str = "slides"
    answers: str = "results"
    theme: Theme = LIGHT
    grid: bool = False


@dataclass(frozen=True)
class WholeView:
    """One that cannot be divided, such as a chart."""

    name: str
    outcome: Outcome


LeftOver = WorkingExcerpt | TableExcerpt | WholeView


@dataclass(frozen=True)
class HandoutPage:
    lesson: Lesson
    index: int
    scene: Scene
    is_solution: bool = False
    left_over: tuple[LeftOver, ...] = ()
    """What the page before had no room for. This page then has only the first of those."""


def pages_of(lesson: Lesson, answers: str) -> Iterator[HandoutPage]:
    """Each step as the user left it, unless that would give a challenge away."""
    for index, step in enumerate(lesson.steps):
        is_question = step.challenge and answers != "results"
        yield HandoutPage(lesson, index, step.scene if is_question else step.as_left)
        if answers == "solutions" and step.solution:
            yield HandoutPage(lesson, index, step.solution, is_solution=True)


def handout(lesson: Lesson, options: HandoutOptions) -> ExportSteps[bytes]:
    buffer, pages = open_buffer(), list(pages_of(lesson, options.answers))
    pdf = pdf_writer(buffer, PAPERS[options.paper].centimetres)
    pdf.setTitle(lesson.title)
    with QPainter(pdf) as painter:
        for count, page in enumerate(pages):
            if count:
                yield count / len(pages)
                pdf.newPage()
            with blank_page(options) as figure:
                if rest := (yield from fill_page(figure, page, options)):
                    pages.insert(count + 1, replace(page, left_over=rest))  # it comes next
                yield from (count / len(pages) for _ in paint_page(figure, painter))
    return bytes(buffer.data().data())


def blank_page(options: HandoutOptions) -> OffscreenFigure:
    paper = PAPERS[options.paper]
    figure = OffscreenFigure(paper.layout, Look(options.theme, paper.scale, options.grid))
    figure.is_concealed = options.answers == "none"
    return figure


def fill_page(
    figure: OffscreenFigure, page: HandoutPage, options: HandoutOptions
) -> ExportSteps[tuple[LeftOver, ...]]:
    """The results go beside the plot on a wide page, and below it on a tall one.

    Returns what it has no room for.
    """
    step, room = page.lesson.steps[page.index], figure.rect() - PAPERS[options.paper].margins
    room.setTop(_add_words(figure, page, room) + GAP)
    if page.left_over:
        figure.show_scene(page.scene)
        rest = yield from _add_left_over(figure, page.left_over[0], room)
        return (rest, *page.left_over[1:]) if rest else page.left_over[1:]
    if step.is_slide:
        room.setHeight(min(room.height(), room.width()))
        figure.add(slide := Slide(PAPER_RESOLUTION), room)
        slide.show_step(step, figure.look)
        return ()
    plot, results = QRect(room), QRect(room)
    if room.width() > 1.5 * room.height():
        results.setLeft(room.right() - SIDE)
        plot.setRight(results.left() - GAP)
    else:
        plot.setHeight(
            round(min((0.48 if step.views else 0.7) * room.height(), 0.8 * room.width()))
        )
        results.setTop(plot.bottom() + GAP)
    figure.add_plots(page.scene, plot, has_profile_line="profile" in step.views)
    outcome = (yield from figure.fit(vector=True)).active.outcome
    if figure.is_concealed:  # the room is left for the student's own working
        return ()
    return (yield from _add_results(figure, outcome, step, results))


def _add_words(figure: OffscreenFigure, page: HandoutPage, room: QRect) -> int:
    """Returns where they end."""
    look, lesson, step = figure.look, page.lesson, page.lesson.steps[page.index]
    place = f"{lesson.title} · {page.index + 1} of {len(lesson.steps)}"
    title = notated_caption(step.title) + ": solution" * page.is_solution
    title += " (continued)" * bool(page.left_over)
    html = (
        f'<div style="color: {look.theme.muted}">{escape(place)}</div>'
        f'<div style="font-size: {look.px(20)}px; font-weight: bold">{escape(title)}</div>'
    )
    heading = html_document(html, look, 11)
    top = _add_text(figure, heading, QRect(room.topLeft(), QSize(room.width(), look.px(72)))) + 4
    if page.left_over:
        return top
    words = step_document(step, look, ChallengeState(), PAPER_RESOLUTION)
    return _add_text(figure, words, QRect(room.left(), top, room.width(), figure.height() // 3))


def _add_results(
    figure: OffscreenFigure, outcome: Outcome, step: Step, room: QRect
) -> ExportSteps[tuple[LeftOver, ...]]:
    names = [name for name in step.views if name in VIEWS and VIEWS[name].applies(outcome)]
    look, heading = figure.look, f"<b>{escape(outcome.method.caption)}</b>"
    numbers = formula_html(outcome, look) + figures_html(outcome, look, step.figures)
    readout = html_document(heading + numbers, look, 12)
    views, place = QRect(room), QRect(room)
    if room.width() > 2 * NARROWEST_READOUT and all(VIEWS[it].width <= SIDE for it in names):
        place.setWidth(NARROWEST_READOUT if names else SIDE)
        views.setLeft(place.right() + 2 * GAP)
        _add_text(figure, readout, place)
    else:
        place.setHeight(round(room.height() * (0.4 if names else 1)))
        views.setTop(_add_text(figure, readout, place) + GAP)
    left_over = []
    for count, name in enumerate(names):
        place = QRect(views.topLeft(), QSize(views.width(), views.height() // (len(names) - count)))
        if rest := (yield from _add_view(figure, name, outcome, place)):
            left_over.append(rest)
        if not isinstance(rest, WholeView):  # which leaves its place to the others
            views.setTop(place.bottom() + 1)
    return tuple(left_over)


def _add_view(
    figure: OffscreenFigure, name: str, outcome: Outcome, room: QRect
) -> ExportSteps[LeftOver | None]:
    part = OffscreenView(figure, name, room)
    yield from part.fill(outcome)
    part.make_fit()
    if not part.is_cut:
        return None
    del figure.parts[part]
    if isinstance(view := part.view, WorkingView):
        excerpt = WorkingExcerpt.from_section(view.page.working, view.page.bookmark[0])
        return add_working(figure, excerpt, room, columns=1)
    if isinstance(view, TableView):
        return add_table(figure, TableExcerpt(outcome, view.model.table.numbers), room, columns=1)
    return WholeView(name, outcome)


def _add_left_over(
    figure: OffscreenFigure, rest: LeftOver, room: QRect
) -> ExportSteps[LeftOver | None]:
    if isinstance(rest, WorkingExcerpt):
        return add_working(figure, rest, room, columns=2)
    if isinstance(rest, TableExcerpt):
        return add_table(figure, rest, room, columns=2 if room.width() > room.height() else 1)
    room.setHeight(min(room.height(), room.width()))
    part = OffscreenView(figure, rest.name, room)
    yield from part.fill(rest.outcome)
    part.make_fit()
    return None


def _add_text(figure: OffscreenFigure, document: QTextDocument, room: QRect) -> int:
    """Returns where it ends."""
    zoom, box = fitting_zoom(document, room.size()), TextBox("Text")
    box.show_document(document, figure.look)
    height = round(zoom * document.size().height()) + 1
    figure.add(box, QRect(room.topLeft(), QSize(room.width(), height)))
    return room.top() + height
