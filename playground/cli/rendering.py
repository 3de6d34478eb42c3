"""What `playground render` draws, by its options. Qt must be running."""

from argparse import Namespace

from PySide6.QtCore import QSize, QSizeF

from playground.cli.output import print_notes
from playground.scene.lesson import Lesson
from playground.scene.points import SceneError
from playground.scene.scene import Scene
from playground.ui.files import pictures
from playground.ui.files.export_task import run_to_end
from playground.ui.look import THEMES, Look
from playground.ui.views.catalogue import VIEWS

USUAL_PIXELS, USUAL_LAYOUT = QSize(1600, 1000), QSize(1000, 625)
PIXELS_A_CM = 300 / 2.54
_FOR_A_LESSON, _FOR_A_SCENE = ("paper", "answers"), ("view", "alone", "font_size")


def rendered(document: Scene | Lesson, suffix: str, options: Namespace) -> bytes:
    is_lesson = isinstance(document, Lesson)
    for name in _FOR_A_SCENE if is_lesson else _FOR_A_LESSON:
        if getattr(options, name):
            kind = "a scene or a data file" if is_lesson else "a lesson"
            raise SceneError(f"--{name.replace('_', '-')} is only for {kind}.")
    if isinstance(document, Lesson):
        return _handout(document, suffix, options)
    return _picture(document, suffix, options)


def _handout(lesson: Lesson, suffix: str, options: Namespace) -> bytes:
    from playground.ui.teaching.handout import HandoutOptions, handout

    if suffix != ".pdf":
        raise SceneError("A lesson is drawn as a PDF. End the name in .pdf.")
    paper, answers = options.paper or "slides", options.answers or "results"
    chosen = HandoutOptions(paper, answers, THEMES[options.theme], options.grid_lines)
    return run_to_end(handout(lesson, chosen))


def _picture(scene: Scene, suffix: str, options: Namespace) -> bytes:
    _check_view(options)
    layout, pixels, font_size = _sizes(options)
    look = Look(THEMES[options.theme], grid=options.grid_lines)
    chosen = pictures.PictureOptions(
        layout, look, not options.alone, options.view or "", font_size, may_grow=not options.size
    )
    steps = pictures.picture_file(pictures.OnScreen(scene), chosen, suffix, pixels)
    content, is_whole = run_to_end(steps)
    if not is_whole:
        print_notes(["Only the top of the view fits. Give a taller --size."])
    return content


def _check_view(options: Namespace) -> None:
    if options.view and options.view not in VIEWS:
        raise SceneError(f"There is no view '{options.view}'. The views are {', '.join(VIEWS)}.")
    if options.alone and not options.view:
        raise SceneError("--alone needs a --view.")


def _sizes(options: Namespace) -> tuple[QSize, QSize, float]:
    """The layout, a PNG's pixels, and the font size."""
    if options.size and options.size.is_in_cm:
        centimetres = QSizeF(options.size.width, options.size.height)
        font_size = options.font_size or pictures.FONT_SIZE
        pictures.check_layout(layout := pictures.layout_for(centimetres, font_size))
        density = min(PIXELS_A_CM, pictures.LARGEST_SIDE / max(options.size[:2]))
        return layout, (centimetres * density).toSize(), font_size
    pixels = QSize(*map(round, options.size[:2])) if options.size else USUAL_PIXELS
    # The paper is the same for any font size, so larger type makes a smaller layout.
    font_size = options.font_size or pictures.SCREEN_FONT_SIZE
    layout = pictures.layout_like(pixels, USUAL_LAYOUT * (pictures.SCREEN_FONT_SIZE / font_size))
    return layout, pixels, font_size
