"""Playing a fit's training on the plot, with or without the view that charts it."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer, Signal

from playground.engine.charts.training import Run, interval_ms, next_position, run_of
from playground.learning.fit import Fit
from playground.scene.scene import Scene
from playground.ui.background import Background
from playground.ui.context import WindowContext
from playground.ui.solver_client import same_problem


class TrainingReplay(QObject):
    """It waits at the first step until told to play. An edit or a scrub ends it."""

    ended = Signal()

    def __init__(self, context: WindowContext, parent: QObject) -> None:
        super().__init__(parent)
        self._editor, self._solver = context.editor, context.solver
        self._scene: Scene | None = None
        self._fits: list[Fit] = []
        self._position = 0
        self.is_playing = False
        self._background = Background(self)
        self._background.result.connect(self._receive)
        self._background.failed.connect(self.finish)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)
        self._editor.changed.connect(self._give_way)
        self._solver.replay_changed.connect(self._give_way)

    @property
    def is_active(self) -> bool:
        return self._scene is not None

    @property
    def is_busy(self) -> bool:
        return self.is_playing or (self.is_active and not self._fits)

    def rewind(self) -> None:
        self.finish()
        self._scene = scene = self._editor.scene

        def job() -> Iterator[tuple[Scene, Run] | None]:
            yield scene, (yield from run_of(scene.method, scene.sample))

        self._background.submit(job())

    def play(self) -> None:
        self.is_playing = self.is_active
        if self._fits:
            self._timer.start(interval_ms(len(self._fits)))

    def finish(self) -> None:
        if self.is_active:
            self._stop()
            self._solver.replay(None)

    def _stop(self) -> None:
        self._scene, self._fits, self.is_playing = None, [], False
        self._timer.stop()
        self._background.cancel()
        self.ended.emit()

    def _receive(self, result: tuple[Scene, Run]) -> None:
        if result[0] is self._scene:
            self._fits = result[1].fits
            self._show(0)
            if self.is_playing:
                self.play()

    def _advance(self) -> None:
        self._show(next_position(self._position))

    def _show(self, position: int) -> None:
        if self._scene and position < len(self._fits) - 1:
            self._position = position
            self._solver.replay((self._scene, self._fits[position]))
        else:
            self.finish()

    def _give_way(self) -> None:
        is_scrubbed = self._fits and self._solver.replayed is not self._fits[self._position]
        if self._scene and (is_scrubbed or not same_problem(self._scene, self._editor.scene)):
            self._stop()
