"""The commands that need Qt, which is loaded only for them."""

import gc
import os
import signal
import sys
from argparse import Namespace

from playground.cli.arguments import load, wishes_of
from playground.scene.edits import first_scene
from playground.scene.importing import UnansweredError, Wishes
from playground.scene.lesson import Lesson
from playground.scene.points import SceneError
from playground.scene.saving.files import is_own_file, write_atomically
from playground.scene.scene import Scene


def window(options: Namespace) -> int:
    _check_system()
    from playground.engine.worker import stop_all
    from playground.ui.application import application, show_window
    from playground.ui.editor import Desk, Origin
    from playground.ui.files.autosave import abandoned
    from playground.ui.files.documents import skipped_sentence

    wishes = wishes_of(options)
    try:
        document, skipped = load(options) if options.file or options.lesson else (None, 0)
        needs_answers = False
    except UnansweredError:
        document, skipped, needs_answers = None, 0, True
    app = application()
    if isinstance(document, Scene):
        path = options.file if is_own_file(options.file) else None
        shown = show_window(Desk(document, Origin(document, options.file.name, path)))
        shown.documents.remember(options.file)
        if skipped:
            shown.editor.say(skipped_sentence(skipped))
    else:
        shown = show_window(Desk.of(wishes.applied_to(first_scene())), hint=not options.file)
    if needs_answers:
        shown.documents.open(options.file, wishes)
    elif options.lesson:
        shown.player.play_built_in(options.lesson)
    elif isinstance(document, Lesson):
        shown.player.play(document, options.file)
    elif document is None and wishes == Wishes():
        for path in (*abandoned("scene")[:1], *abandoned("lesson")[:1]):
            shown.recover(path)
    shown.presenter.set_on(options.present)
    gc.freeze()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: shown.close())
    status = app.exec()
    if not stop_all(patience=0.2):  # a solver is deep in one long call, with nothing to save
        os._exit(status)
    return status


def render(options: Namespace) -> int:
    if sys.platform.startswith("linux"):  # elsewhere the native platform has the fonts
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _check_system()
    from PySide6.QtCore import QSize

    from playground.learning.work import alternated, finished
    from playground.ui.application import application
    from playground.ui.files.sheet import Sheet, layout_size, picture_suffix, png_of
    from playground.ui.look import DARK, LIGHT, Look

    suffix, (document, _) = picture_suffix(options.output), load(options)
    application()
    if isinstance(document, Lesson):
        from playground.ui.teaching.handout import handout

        if suffix != ".pdf":
            raise SceneError("A lesson is drawn as a PDF, one page a step. End the name in .pdf.")
        content = alternated(handout(document))
    else:
        pixels, look = QSize(*options.size), Look(DARK if options.theme == "dark" else LIGHT)
        sheet = Sheet(document, layout_size(pixels, QSize(1000, 625)), look)
        sheet.show_frame(finished(sheet.work(vector=suffix != ".png")))
        content = png_of(sheet.image(pixels)) if suffix == ".png" else sheet.encoded(suffix)
    write_atomically(options.output, content)
    return 0


def _check_system() -> None:
    from playground.ui.system import obstacle

    if cause := obstacle():
        raise SceneError(cause)
