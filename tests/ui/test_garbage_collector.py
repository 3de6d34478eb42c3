import gc
import platform
import subprocess
import sys

import pytest

from playground.ui import garbage_collector
from playground.ui.garbage_collector import GarbageCollector


def test_a_full_collection_waits_for_the_end_of_a_drag(user, monkeypatch):
    monkeypatch.setattr(garbage_collector, "FULL_EVERY", 1)
    collector = GarbageCollector(user.window)

    def is_full_collection_made():
        before = gc.get_stats()[2]["collections"]
        collector.timeout.emit()
        return gc.get_stats()[2]["collections"] > before

    user.press((0, 2))
    assert not is_full_collection_made()
    user.release((0, 2))
    assert is_full_collection_made()
    assert gc.get_freeze_count() > 0


COUNT_HEAPS = """
import ctypes, threading
from playground.ui.garbage_collector import GarbageCollector
GarbageCollector(None)
(thread := threading.Thread(target=bytearray, args=[50_000])).start()
thread.join()
ctypes.CDLL(None).malloc_stats()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only the GNU C library has arenas")
def test_threads_share_the_one_heap_whose_free_memory_can_be_returned():
    run = subprocess.run([sys.executable, "-c", COUNT_HEAPS], capture_output=True, check=True)
    assert run.stderr.count(b"Arena") == 1
