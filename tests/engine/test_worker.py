import queue
import threading

import pytest

from playground.engine.worker import Failure, Worker


@pytest.fixture
def served():
    """A worker, and a way to wait for its next result."""
    wakes = queue.Queue()
    worker = Worker(lambda: wakes.put(None))

    def result():
        wakes.get(timeout=30)
        return worker.take()

    yield worker, result
    worker.stop()


def test_the_latest_job_wins_and_an_overtaken_one_stops_at_its_next_pause(served):
    (worker, result), gate, ran = served, threading.Event(), []

    def job(name):
        ran.append(name)
        yield name
        gate.wait()
        yield None
        ran.append(f"end of {name}")

    worker.submit(job("first"))
    assert result() == "first"
    worker.submit(job("second"))
    worker.submit(job("third"))
    gate.set()
    assert result() == "third"
    assert ran[:2] == ["first", "third"]


def test_the_thread_survives_a_failure_and_reports_it(served):
    worker, result = served
    worker.submit(1 / it for it in [0])
    assert isinstance(result(), Failure)
    worker.submit(iter(["fine"]))
    assert result() == "fine"
