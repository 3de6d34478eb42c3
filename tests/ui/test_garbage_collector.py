import gc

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
