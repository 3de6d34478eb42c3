"""Fits that are under way, kept from one request to the next so that no work is done twice."""

import copy
import time

from playground.engine.worker import Overtaken, describe
from playground.learning.fit import Fit, Status
from playground.learning.method import LazyFit, Method
from playground.scene.scene import Scene


class FitJob:
    def __init__(self, scene: Scene, method: Method, start: Fit | None, may_draft: bool) -> None:
        self._scene, self._method, self._start = scene, method, start
        self._depends_on_start = start is not None and method.depends_on_start(scene.sample)
        self.is_draft = may_draft and self._depends_on_start
        self.done, self.failure = False, ""
        self._begin()

    def _begin(self) -> None:
        self._steps = self._method.run(self._scene.sample, self._start, self.is_draft)
        self._latest: Fit | LazyFit = Fit(self._method, self._scene.sample, Status.RUNNING)

    def is_for(self, scene: Scene, method: Method) -> bool:
        return self._has_data_of(scene) and method == self._method

    def has_learnt(self, scene: Scene, method: Method) -> bool:
        """Whether its answer serves, but for the threshold."""
        is_answered = self.done and not self.failure and self._has_data_of(scene)
        return is_answered and method.without_decision == self._method.without_decision

    def with_decision_of(self, method: Method) -> "FitJob":
        """So that dragging the threshold fits nothing."""
        job, fit = copy.copy(self), self.fit
        job._method, job._latest = method, method.own_fit(lambda: fit)
        return job

    def _has_data_of(self, scene: Scene) -> bool:
        return scene.points is self._scene.points and scene.class_names == self._scene.class_names

    def advance(self, until: float) -> None:
        """Take at least one step, and more until the clock reaches `until`."""
        try:
            for step in self._steps:
                self._latest = step
                if time.perf_counter() > until:
                    return
            self._latest, self.done = self.fit, True
        except Overtaken:  # the steps died with it, but a pan still wants this fit
            self._begin()
            raise
        except Exception as error:  # a classifier passed in from Python may raise anything
            self.failure = describe(error)
            self._latest, self.done = Fit(self._method, self._scene.sample, Status.FAILED), True

    @property
    def fit(self) -> Fit:
        """The answer, or the best so far."""
        if not isinstance(self._latest, Fit):
            self._latest = self._latest()
        return self._latest

    @property
    def next_start(self) -> Fit | None:
        """Part of the way from the method's own start is further off than the draft before it."""
        restarted = self._depends_on_start and not self.is_draft and not self.done
        return self._start if restarted else self.fit


class FitJobs:
    """Each slot, such as a pane, starts its next fit from its last."""

    def __init__(self, starts: dict[object, Fit]) -> None:
        self._starts = starts
        self._slots: dict[object, FitJob] = {}

    def update(
        self, wanted: dict[object, tuple[Scene, Method]], may_draft: bool = False
    ) -> dict[object, FitJob]:
        old, self._slots = self._slots, {}
        usable = [job for job in old.values() if may_draft or not job.is_draft]
        for slot, (scene, method) in wanted.items():
            job = next((job for job in usable if job.is_for(scene, method)), None)
            if job is None and old.get(slot) in usable and old[slot].has_learnt(scene, method):
                job = old[slot].with_decision_of(method)
            if job is None:
                start = old[slot].next_start if slot in old else self._starts.get(slot)
                job = FitJob(scene, method, start, may_draft)
            self._slots[slot] = job
        return self._slots
