"""A thread for which the latest job wins."""

import atexit
import logging
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from playground.engine import blas

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Rest:
    """A job yields this to wait, unless a newer job comes first."""

    seconds: float


@dataclass(frozen=True)
class Failure:
    error: Exception


class Overtaken(BaseException):
    """Ends a job that cannot reach its next pause. It is no failure, so nothing reports it."""


Job = Iterator[Any]
"""Yields results, and None wherever it may be abandoned."""


def describe(error: Exception) -> str:
    _log.debug("work failed", exc_info=error)
    return " ".join(str(error).split())[:160] or type(error).__name__


class Worker:
    """One slot in, one slot out. A job that is overtaken is dropped at its next pause.

    `wake` is called on the worker's thread when the outbox fills. A worker stands still while the
    one that it `yields_to` has fresh work, so side work never takes time from a drag.
    """

    def __init__(self, wake: Callable[[], None], yields_to: "Worker | None" = None) -> None:
        self._wake, self._yields_to = wake, yields_to
        self._changed = threading.Condition()
        self._inbox: Job | None = None
        self._outbox: Any = None
        self._running = self._stopped = self._cancelled = False
        self._submitted_at = 0.0
        self._thread = threading.Thread(target=self._serve, name="playground", daemon=True)

    def submit(self, job: Job) -> None:
        with self._changed:
            self._inbox, self._submitted_at = job, time.perf_counter()
            self._changed.notify_all()
        if self._thread.ident is None:
            _WORKERS.add(self)
            self._thread.start()

    def cancel(self) -> None:
        """Drop the job and every result of it, even the one that it is working on."""
        with self._changed:
            if self.is_busy:
                self.submit(iter(()))
                self._cancelled, self._outbox = True, None

    def take(self) -> Any:
        """The newest result, or None."""
        with self._changed:
            result, self._outbox = self._outbox, None
            return result

    @property
    def is_busy(self) -> bool:
        with self._changed:
            return self._running or self._inbox is not None or self._outbox is not None

    def stop(self) -> None:
        """Returns at once. After it, `wake` is never called again."""
        with self._changed:
            self._stopped, self._inbox, self._outbox = True, None, None
            self._changed.notify_all()

    def _overtaken(self) -> bool:
        return self._inbox is not None or self._stopped

    def _serve(self) -> None:
        _serving.worker = self
        blas.limit_this_thread()
        while job := self._next_job():
            try:
                self._run(job)
            except Overtaken:
                continue
            except Exception as error:
                self._publish(Failure(error))

    def _next_job(self) -> Job | None:
        with self._changed:
            self._running = False
            self._changed.wait_for(self._overtaken)
            job, self._inbox, self._running = self._inbox, None, not self._stopped
            self._cancelled = False
            return job

    def _run(self, job: Job) -> None:
        self._give_way()
        if self._yields_to and self._overtaken():
            return
        for item in job:
            if isinstance(item, Rest):
                self._rest(item.seconds)
            elif item is not None:
                self._publish(item)
            self._give_way()
            if self._overtaken():
                return

    def _give_way(self) -> None:
        while self._yields_to and time.perf_counter() < self._yields_to._submitted_at + 0.1:
            if self._rest(0.05):
                return

    def _rest(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(self._overtaken, seconds)

    def _publish(self, result: Any) -> None:
        with self._changed:
            if not (self._stopped or self._cancelled):
                was_empty, self._outbox = self._outbox is None, result
                if was_empty:
                    self._wake()


_WORKERS: "weakref.WeakSet[Worker]" = weakref.WeakSet()
_serving = threading.local()


def is_overtaken() -> bool:
    """Whether this thread is a worker's, and its job is no longer wanted."""
    return _serving.worker._overtaken() if hasattr(_serving, "worker") else False


@atexit.register
def stop_all(timeout: float | None = None) -> bool:
    """Whether every thread has ended. One still inside NumPy at shutdown could crash it."""
    workers = list(_WORKERS)
    for worker in workers:
        worker.stop()
    for worker in workers:
        worker._thread.join(timeout)
    return not any(worker._thread.is_alive() for worker in workers)
