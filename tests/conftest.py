import gc
import os
import sys
from importlib.resources import files

import pytest

from tests.public import PUBLIC_DATA

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
if sys.platform == "win32":  # offscreen Qt knows none of its fonts, and ziafont has DejaVu Sans
    os.environ.setdefault("QT_QPA_FONTDIR", str(files("ziafont") / "fonts"))


def pytest_xdist_auto_num_workers():
    """More than there are cores, because a test of the window often waits for a timer."""
    return min(2 * (os.cpu_count() or 1), 10)


def pytest_collection_finish():
    """The libraries and the tests stay for good, so the collector need not search them."""
    gc.freeze()


@pytest.fixture
def public_data():
    if not PUBLIC_DATA.is_dir():
        pytest.skip("the public data files are absent")
    return PUBLIC_DATA


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Settings and autosaves go here, and never to the developer's own folder."""
    monkeypatch.setenv("PLAYGROUND_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def usual_process():
    """The notation and the plugin are each one setting for the whole process."""
    from playground.engine import notation
    from playground.learning.plugins import registry

    yield
    notation.use(notation.DEFAULT)
    registry.offer()


@pytest.fixture
def use(qtbot):
    """Returns someone to use a window, and closes the window after the test."""
    from tests.user import User, wait_until

    windows = []

    def use_one(window, size=(1100, 720)):
        windows.append(window)
        window.resize(*size)
        return User(window)

    yield use_one
    for window in windows:
        window.closing.force()
        window.deleteLater()
    wait_until(lambda: True)


@pytest.fixture
def open_user(use):
    """Opens a window as a script would."""
    from playground import open_window

    def open_one(points=None, labels=None, method=None, size=(1100, 720)):
        return use(open_window(points, labels, method), size)

    return open_one


@pytest.fixture
def launch(use):
    """Opens a window as the command would, with these arguments."""
    from tests.user import launched

    return lambda *arguments: use(launched(*arguments))


@pytest.fixture
def user(open_user):
    return open_user()
