import pytest

from playground.scene.saving import files
from playground.ui.canvas.canvas import Canvas
from playground.ui.files.autosave import Autosaver
from tests.soak.random_user import RandomUser
from tests.user import launched


@pytest.fixture
def random_user(qtbot, tmp_path, home):
    users = []
    yield lambda: users.append(RandomUser(launched, 0, tmp_path, home)) or users[0]
    users[0].window.closing.force()
    users[0].window.deleteLater()


def test_a_random_user_meets_no_fault_sees_the_right_picture_and_loses_nothing(random_user):
    user = random_user()
    user.check_picture()
    user.click((0, 2.9))
    assert user.made.check() == 1
    user.save()
    assert +user.checked == {"pictures": 2, "saves": 1}
    user.run(200)


def test_the_random_user_notices_when_nothing_is_painted(random_user, monkeypatch):
    monkeypatch.setattr(Canvas, "paintEvent", lambda *_: None)
    with pytest.raises(AssertionError, match=r"markers|regions"):
        random_user().check_picture()


def test_the_random_user_notices_when_nothing_is_autosaved(random_user, monkeypatch):
    monkeypatch.setattr(Autosaver, "_write", lambda *_: None)
    monkeypatch.setattr("tests.soak.made_work.TIMEOUT_SECONDS", 0)
    user = random_user()
    user.click((0, 2.9))
    user.window.documents.autosaver.flush()
    with pytest.raises(AssertionError, match="not autosaved"):
        user.made.check()


def test_the_random_user_notices_when_save_writes_junk(random_user, monkeypatch):
    monkeypatch.setattr(files, "write_atomically", lambda path, _: path.write_text("junk"))
    with pytest.raises(AssertionError, match="saved file"):
        random_user().save()
