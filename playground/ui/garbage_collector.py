"""Python's cycle collector destroys Qt objects on whichever thread triggers it, which can crash.

While a window is open, only a timer on the GUI thread triggers it.
"""

import ctypes
import gc
import sys
import time

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

FULL_EVERY = 60
"""Seconds between full collections, which are slow enough to drop a frame."""
M_ARENA_MAX = -8
"""From malloc.h."""


class GarbageCollector(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=1000)
        self._ticks, self._all_collected_at = 0, time.monotonic()
        self.timeout.connect(self._collect)
        _share_one_heap()

    def take_over(self) -> None:
        if not self.isActive():
            self._freeze()
        gc.disable()
        self.start()

    def hand_back(self) -> None:
        self.stop()
        gc.unfreeze()
        gc.enable()

    def _freeze(self) -> None:
        """Searching a script's own libraries would pause the window for 0.2 s, so skip them."""
        if time.monotonic() > self._all_collected_at + FULL_EVERY:
            gc.collect()  # or the remains of earlier windows would be left out for good
            self._all_collected_at = time.monotonic()
        gc.freeze()

    def _collect(self) -> None:
        self._ticks += 1
        is_dragging = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        if self._ticks < FULL_EVERY or is_dragging:
            gc.collect(1)
        else:
            self._ticks = 0
            gc.collect()
            _return_freed_memory()


def _gnu_c_library() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None


def _share_one_heap() -> None:
    """The GNU C library would give each thread its own, and never return the free end of those."""
    if library := _gnu_c_library():
        library.mallopt(M_ARENA_MAX, 1)


def _return_freed_memory() -> None:
    """The GNU C library would keep all that the program has ever needed at once."""
    if library := _gnu_c_library():
        library.malloc_trim(0)
