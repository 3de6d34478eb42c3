import os

import pytest

from tests.public import PUBLIC_DATA

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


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


@pytest.fixture
def open_user(qtbot):
    """Opens a window as a script would, and returns someone to use it."""
    from playground import open_window
    from tests.user import User, wait_until

    windows = []

    def open_one(points=None, labels=None, method=None, size=(1100, 720)):
        windows.append(open_window(points, labels, method))
        windows[-1].resize(*size)
        return User(windows[-1])

    yield open_one
    for window in windows:
        window.close()
        window.deleteLater()
    wait_until(lambda: True)


@pytest.fixture
def user(open_user):
    return open_user()
