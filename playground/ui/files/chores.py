"""Slow one-off work, such as reading or writing a file, kept off the GUI thread."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, QThread

from playground.scene.points import SceneError
from playground.ui.background import Background
from playground.ui.editor import Editor


class Chores(QObject):
    """In order, and none is dropped. A failure becomes a sentence in the status line."""

    def __init__(self, editor: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self._editor = editor
        self._queue: deque[tuple[Callable[[], Any], Callable[[Any], object]]] = deque()
        self._background = Background(self)
        self._background.result.connect(self._finish)
        self._background.failed.connect(lambda cause: self._finish([SceneError(cause)]))

    @property
    def is_busy(self) -> bool:
        return bool(self._queue)

    def do(self, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
        """`work` may return a generator, which is run to its end."""
        self._queue.append((work, then))
        if len(self._queue) == 1:
            self._background.submit(_job(work))

    def alternate(self, script: Generator[Any, Any, Any], then: Callable[[Any], object]) -> None:
        """Run `script` on this thread, and each piece of work that it yields on the other."""

        def resume(result: Any) -> None:
            try:
                work = script.send(result)
            except StopIteration as stop:
                then(stop.value)
            else:
                self.do(lambda: work, resume)

        resume(None)

    def wait(self) -> None:
        while self._queue:
            QThread.msleep(2)
            QCoreApplication.sendPostedEvents(self._background)

    def _finish(self, boxed: list[Any]) -> None:
        (result,), (_, then) = boxed, self._queue.popleft()
        if self._queue:
            self._background.submit(_job(self._queue[0][0]))
        if isinstance(result, SceneError):
            self._editor.complain(str(result))
        else:
            then(result)


def _job(work: Callable[[], Any]) -> Iterator[list[Any] | None]:
    try:
        result = work()
        if isinstance(result, Generator):
            result = yield from result
    except SceneError as error:
        result = error
    yield [result]
