"""A training run or a parameter sweep as a GIF."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtGui import QImage

from playground.engine.numbers import number
from playground.learning.fit import Fit
from playground.learning.validation import search_values
from playground.learning.work import Work
from playground.scene.scene import Scene
from playground.ui.files.export_task import ExportSteps, run_to_end
from playground.ui.files.offscreen_figure import OffscreenFigure
from playground.ui.files.picture_formats import image_of

MOST_RUN_FRAMES, SWEEP_FRAMES = 60, 28
WHOLE_MS, LONGEST_FRAME_MS, LAST_FRAME_MS = 5000, 500, 1500


@dataclass(frozen=True)
class _GifFrame:
    scene: Scene
    caption: str
    replay: Fit | None = None
    """The step of the training to show, in place of the finished fit."""


def training_gif(scene: Scene, figure: OffscreenFigure) -> ExportSteps[bytes]:
    from playground.engine.charts.training import run_of

    fits = (yield partial(run_of, scene.method, scene.sample)).fits
    if len(fits) > MOST_RUN_FRAMES:
        # Most happens in the first steps, so those are the ones not to skip.
        places = np.geomspace(1, len(fits), MOST_RUN_FRAMES).round().astype(int) - 1
        fits = [fits[place] for place in np.unique(places)]
    name = scene.method.step_name.capitalize()
    frames = [_GifFrame(scene, f"{name} {it.iteration:,}", it) for it in fits]
    return (yield from _gif(frames, figure))


def sweep_gif(parameter: str, scene: Scene, figure: OffscreenFigure) -> ExportSteps[bytes]:
    label = scene.method.parameters()[parameter].label
    frames = [
        _GifFrame(
            scene.with_method(scene.method.changed(**{parameter: value})),
            f"{label} = {number(value, 3)}",
        )
        for value in search_values(scene.method, scene.sample, parameter, SWEEP_FRAMES)
    ]
    return (yield from _gif(frames, figure))


def _gif(frames: list[_GifFrame], figure: OffscreenFigure) -> ExportSteps[bytes]:
    images, starts = list[QImage](), list[Fit]()
    for frame in frames:
        figure.show_scene(frame.scene)
        figure.plots[frame.scene.active_pane].hint = frame.caption
        fitted = yield from figure.fit(False, starts, frame.replay)
        starts = [picture.outcome.fit for picture in fitted.pictures]
        images.append(run_to_end(image_of(figure, figure.size())))
        yield len(images) / (len(frames) + 1)
    return (yield partial(gif_of, images, min(WHOLE_MS // len(images), LONGEST_FRAME_MS)))


def gif_of(images: Sequence[QImage], milliseconds: int, last: int = LAST_FRAME_MS) -> Work[bytes]:
    from PIL import Image

    frames = []
    for image in images:
        size = image.width(), image.height()
        frame = Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX")
        frames.append(frame.quantize(dither=Image.Dither.NONE, method=Image.Quantize.MEDIANCUT))
        yield
    durations = [milliseconds] * (len(frames) - 1) + [last]
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
