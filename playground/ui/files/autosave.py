"""Unsaved work is kept on disk, so that it survives a crash, a kill or a closed window."""

import contextlib
import secrets
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from playground.scene.lesson import Lesson
from playground.scene.points import SceneError
from playground.scene.scene import Scene
from playground.ui.files.chores import Chores
from playground.ui.workbench import home_folder

DELAY_MS = 700
MOST_KEPT = 50
SET_ASIDE = "earlier"
"""The kind of work that the user moved on from. It is offered, but does not come back by itself."""


def abandoned(kind: str = "*") -> list[Path]:
    """Autosaves that no running window owns, newest first."""
    found = []
    for path in (home_folder() / "autosave").glob(f"*.{kind}.json"):
        lock = _lock_for(path)
        with contextlib.suppress(OSError):
            if lock.tryLock(0):
                lock.unlock()
                found.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(found, reverse=True)]


def description(path: Path) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(time.time() - _age(path)))


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)  # stale only once its process has gone, however long it has run
    return lock


class Autosave(QObject):
    """Each window writes its own file, and holds a lock on it while it lives."""

    def __init__(
        self, kind: str, unsaved: Callable[[], Scene | Lesson | None], chores: Chores
    ) -> None:
        super().__init__(chores)
        self._unsaved, self._chores = unsaved, chores
        self._path = home_folder() / "autosave" / f"{secrets.token_hex(6)}.{kind}.json"
        self._lock = _lock_for(self._path)
        self._written: Scene | Lesson | None = None
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.now)

    def soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def now(self) -> None:
        self._timer.stop()
        if (document := self._unsaved()) is not self._written or self._chores.is_busy:
            self._keep(document)

    def set_aside(self) -> None:
        """Keep the unsaved work under a name of its own, as something else is replacing it."""
        if (document := self._unsaved()) is not None:
            path = self._path.with_name(f"{secrets.token_hex(6)}.{SET_ASIDE}.json")
            self._chores.do(partial(self._write, document, path), lambda _: None)

    def adopt(self, path: Path) -> None:
        """Take over a recovered file. It goes only after its content is safe in ours."""
        self._keep(self._unsaved(), partial(path.unlink, missing_ok=True))

    def flush(self) -> bool:
        """Wait for the writes, and say whether the work is safe."""
        self.now()
        self._chores.wait()
        return self._written is self._unsaved()

    def release(self) -> None:
        self._lock.unlock()

    def _keep(
        self, document: Scene | Lesson | None, then: Callable[[], object] = lambda: None
    ) -> None:
        def done(result: None) -> None:
            self._written = document
            then()

        self._chores.do(partial(self._write, document, self._path), done)

    def _write(self, document: Scene | Lesson | None, path: Path) -> None:
        from playground.scene.saving.encoding import encode, without_external_methods
        from playground.scene.saving.files import write_atomically

        try:
            if document is None:
                path.unlink(missing_ok=True)
                return
            if not self._lock.isLocked():
                path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.tryLock(0)
            if not path.exists():
                _tidy(path.parent)
            write_atomically(path, encode(without_external_methods(document)))
        except (OSError, SceneError) as error:
            cause = getattr(error.__cause__ or error, "strerror", None) or error
            raise SceneError(f"Autosave failed ({cause}). Save your work elsewhere.") from error


def _tidy(folder: Path) -> None:
    cut_short = [path for path in folder.glob(".*.part") if _age(path) > 3600]
    for path in [*abandoned()[MOST_KEPT:], *cut_short]:
        path.unlink(missing_ok=True)


def _age(path: Path) -> float:
    with contextlib.suppress(OSError):
        return time.time() - path.stat().st_mtime
    return 0
