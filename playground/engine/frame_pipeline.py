"""From a request to a series of frames, each better than the last."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from playground.engine.comparison import Comparison, is_validated
from playground.engine.contouring import Regions
from playground.engine.field import DRAFT, SETTLED, Quality
from playground.engine.fit_jobs import FitJob, FitJobs
from playground.engine.layer_catalogue import is_shown
from playground.engine.marks import Contours, Note, Stroke
from playground.engine.outcome import Outcome
from playground.engine.overlays.layer import LayerContext
from playground.engine.picture import PaneRenderer, Picture, trace
from playground.engine.status_text import status_text
from playground.engine.tint import Palette
from playground.engine.viewport import Viewport
from playground.engine.worker import Rest, describe
from playground.learning.arrays import Ints
from playground.learning.fit import Fit, Status
from playground.learning.method import Method
from playground.learning.plugins.registry import plugin_of
from playground.learning.validation import bootstrap
from playground.learning.work import Work, deciding, finished, fitting
from playground.scene.points import MAX_CLASSES
from playground.scene.scene import MAX_PANES, Scene, default_class_names

FIRST_FRAME_SECONDS = 0.05
"""A fit that takes longer than this is shown unfinished."""
PROGRESS_SECONDS = 0.2
PAUSE_SECONDS = 0.005
QUIET_SECONDS = 0.08
"""Settling waits this long, so that it does not start between two moves of a drag."""
RESAMPLES = 20


@dataclass(frozen=True, eq=False)
class FrameRequest:
    scene: Scene
    viewports: tuple[Viewport, ...]
    """One for each pane."""
    palette: Palette
    selection: Ints = field(default_factory=lambda: np.empty(0, np.intp))
    replay: Fit | None = None
    """A step of training, to show in the active pane in place of the answer."""
    number: int = 0
    in_gesture: bool = False
    """More requests will follow at once, so a fit may be a draft until they pause."""


@dataclass(frozen=True, eq=False)
class Frame:
    request: FrameRequest
    pictures: tuple[Picture, ...]
    is_settled: bool = False
    """Nothing better will follow."""

    @property
    def active(self) -> Picture:
        return self.pictures[self.request.scene.active_pane]


class FramePipeline:
    """Keeps fits and lines between requests. Only one thread may use it."""

    def __init__(self, vector: bool = False, starts: Sequence[Fit] = ()) -> None:
        """`vector` gives regions as shapes, not pixels. `starts` are earlier fits, by pane."""
        self._jobs = FitJobs(dict(enumerate(starts)))
        self._renderers = [PaneRenderer(vector) for _ in range(MAX_PANES)]
        self._resamples: dict[Fit, list[Fit]] = {}
        self._comparison = Comparison()

    def frames(self, request: FrameRequest) -> Iterator[Frame | Rest | None]:
        """The first frame comes without a pause, so even the fastest drag gets its pictures."""
        jobs = self._jobs.update(_wanted_fits(request.scene), may_draft=request.in_gesture)
        _advance(jobs, FIRST_FRAME_SECONDS)
        started = time.perf_counter()
        yield finished(self._draw(request, jobs, DRAFT))
        yield from self._finish(request, jobs, time.perf_counter() - started)
        yield Rest(QUIET_SECONDS)
        jobs = self._jobs.update(_wanted_fits(request.scene))  # answers replace any drafts
        yield from self._finish(request, jobs)
        yield from self._settle(request, jobs)

    def still(self, request: FrameRequest) -> Work[Frame]:
        """Only the settled frame."""
        jobs = self._jobs.update(_wanted_fits(request.scene))
        while not _advance(jobs, PAUSE_SECONDS):
            yield
        for frame in self._settle(request, jobs):  # noqa: B007
            yield
        assert frame is not None
        return frame

    def _finish(
        self, request: FrameRequest, jobs: dict[object, FitJob], drawing_seconds: float = 0.0
    ) -> Iterator[Frame | None]:
        """Fit to the end, with pictures of the progress that take a fifth of the time at most."""
        while not all(job.done for job in jobs.values()):
            due = time.perf_counter() + max(PROGRESS_SECONDS, 4 * drawing_seconds)
            while time.perf_counter() < due and not _advance(jobs, PAUSE_SECONDS):
                yield None
            started = time.perf_counter()
            yield (yield from self._draw(request, jobs, DRAFT))
            drawing_seconds = time.perf_counter() - started

    def _draw(
        self, request: FrameRequest, jobs: dict[object, FitJob], quality: Quality
    ) -> Work[Frame]:
        scene, pictures = request.scene, []
        quality = replace(quality, most_nodes=quality.most_nodes / len(scene.methods))
        pins = [
            Contours(fit.model, Regions(fit.rule), Stroke.PINNED, label=pin.label)
            for pin in scene.pins
            if jobs[pin].done and (fit := jobs[pin].fit).model and not fit.is_constant
        ]
        for pane, viewport in enumerate(request.viewports):
            outcome = _outcome(request, pane, jobs)
            try:
                outcome = yield from _with_test_decisions(outcome, quality)
                context = LayerContext(outcome, viewport, request.selection)
                renderer = self._renderers[pane]
                pictures.append((yield from renderer.draw(context, pins, request.palette, quality)))
            except Exception as error:  # one pane's failure must not leave an old picture up
                blank = Fit(outcome.method, scene.sample, Status.FAILED)
                outcome = Outcome(scene, blank, failure=describe(error))
                pictures.append(Picture(outcome, viewport, status_text(outcome)))
        return Frame(request, self._with_validations(scene, pictures))

    def _with_validations(self, scene: Scene, pictures: Sequence[Picture]) -> tuple[Picture, ...]:
        if not is_validated(scene):
            return tuple(pictures)
        validations = zip(pictures, self._comparison.validations(scene), strict=True)
        return tuple(replace(picture, validation=validation) for picture, validation in validations)

    def _settle(self, request: FrameRequest, jobs: dict[object, FitJob]) -> Iterator[Frame | None]:
        frame = yield from self._draw(request, jobs, SETTLED)
        pictures = list(frame.pictures)
        fits = [p.outcome.fit for p in pictures if is_shown("resamples", p.outcome)]
        self._resamples = {fit: self._resamples.get(fit, []) for fit in fits}
        for count in range(1, RESAMPLES + 1 if fits else 0):
            note = Note(f"Resampling: {count} of {RESAMPLES}")
            yield Frame(request, tuple(picture.with_marks(note) for picture in pictures))
            for pane, picture in enumerate(pictures):
                if picture.outcome.fit in fits:
                    pictures[pane] = yield from self._with_resample(picture, count)
        if is_validated(scene := request.scene) and self._comparison.is_pending(scene):
            yield Frame(request, tuple(pictures))
            yield from self._comparison.validate(scene, [it.outcome.fit for it in pictures])
        yield Frame(request, self._with_validations(scene, pictures), is_settled=True)

    def _with_resample(self, picture: Picture, count: int) -> Work[Picture]:
        original = picture.outcome.fit
        known = self._resamples[original]
        if len(known) < count:
            known.append((yield from fitting(original.method, bootstrap(original.sample, count))))
        fit = known[count - 1]
        if fit.model is None or fit.is_constant:
            return picture
        boundary = Contours(fit.model, Regions(fit.rule), Stroke.FAINT)
        (lines,) = yield from trace([boundary], picture.viewport, SETTLED)
        return picture.with_marks(*lines)


def _wanted_fits(scene: Scene) -> dict[object, tuple[Scene, Method]]:
    wanted: dict[object, tuple[Scene, Method]] = {
        pane: (scene, method) for pane, method in enumerate(scene.methods)
    }
    for pin in scene.pins:
        wanted[pin] = Scene(pin.points, default_class_names(MAX_CLASSES)), pin.method
    return wanted | {rival: (scene, rival) for method in scene.methods for rival in method.rivals}


def _advance(jobs: dict[object, FitJob], seconds: float) -> bool:
    """Share the time among the unfinished jobs, and say whether all are now done."""
    waiting = [job for job in jobs.values() if not job.done]
    end = time.perf_counter() + seconds
    for place, job in enumerate(waiting):
        now = time.perf_counter()
        job.advance(now + (end - now) / (len(waiting) - place))
    return all(job.done for job in waiting)


def _outcome(request: FrameRequest, pane: int, jobs: dict[object, FitJob]) -> Outcome:
    scene, method = request.scene, request.scene.methods[pane]
    if request.replay is not None and pane == scene.active_pane:
        return Outcome(scene, request.replay, is_replay=True)
    rivals = tuple(jobs[rival].fit for rival in method.rivals)
    job = jobs[pane]
    outcome = Outcome(scene, job.fit, rivals=rivals, failure=job.failure, is_draft=job.is_draft)
    return (
        replace(outcome, reference=_reference(scene, pane, jobs)) if plugin_of(method) else outcome
    )


def _reference(scene: Scene, pane: int, jobs: dict[object, FitJob]) -> tuple[int, Fit] | None:
    """The nearest pane with a built-in method, once that has its answer."""
    built_in = [other for other, method in enumerate(scene.methods) if not plugin_of(method)]
    nearest = min(built_in, key=lambda other: abs(other - pane), default=None)
    if nearest is None or not jobs[nearest].done or jobs[nearest].fit.model is None:
        return None
    return nearest, jobs[nearest].fit


def _with_test_decisions(outcome: Outcome, quality: Quality) -> Work[Outcome]:
    test, model = outcome.scene.points.test, outcome.fit.model
    if model is None or not len(test):
        return outcome
    if not quality.settles and len(test) * model.point_cost > 5e6:
        return outcome
    codes = yield from deciding(outcome.fit, test.xy)
    return replace(outcome, test_decisions=outcome.classes[codes])
