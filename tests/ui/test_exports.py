import re
import threading
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QProgressBar, QToolButton

from playground import SVM, LeastSquares, TanhGLM
from playground.ui.files import offscreen_figure, picture_formats
from tests.user import wait_until


def as_array(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return (
        np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)
    )


def difference(first, second):
    """The share of pixels that plainly differ."""
    return (np.abs(as_array(first) - as_array(second)).max(axis=2) > 60).mean()


@pytest.fixture
def slow_export(user, tmp_path, monkeypatch):
    """A PNG export that goes on until the event that this returns is set."""
    may_finish, encode = threading.Event(), picture_formats._png_of
    monkeypatch.setattr(picture_formats, "_png_of", lambda it: may_finish.wait(60) and encode(it))
    user.window.exports.save_picture(tmp_path / "slow.png")
    wait_until(lambda: True)
    yield may_finish
    may_finish.set()


@pytest.mark.parametrize("suffix", [".png", ".svg"])
def test_an_export_matches_the_screen(user, tmp_path, suffix):
    user.choose("Least squares, tanh and SVM")
    user.key("G")
    user.settle()
    path, screen = tmp_path / f"figure{suffix}", user.window.panes.grab().toImage()
    user.window.exports.save_picture(path)
    user.settle()
    exported = QImage(str(path))
    if suffix == ".svg":
        exported = QImage(screen.size(), QImage.Format.Format_RGB32)
        with QPainter(exported) as painter:
            QSvgRenderer(str(path)).render(painter)
    assert difference(exported, screen) < 0.025
    assert np.median(np.abs(as_array(exported) - as_array(screen))) <= 2


def test_vector_files_hold_no_pixels_and_names_stay_text(open_user, tmp_path):
    names = ["=1+1", "<b>x", 'a"b&']
    user = open_user([(0, 0), (2, 0), (1, 2), (3, 3)], [*names, "bell\x07"], SVM())
    for name in ("figure.svg", "figure.pdf"):
        user.window.exports.save_picture(tmp_path / name)
    user.settle()
    elements = list(ElementTree.parse(tmp_path / "figure.svg").iter())
    assert set(names) <= {it.text for it in elements}
    assert not [it for it in elements if it.tag.endswith("image")]
    pdf = (tmp_path / "figure.pdf").read_bytes()
    assert pdf.startswith(b"%PDF")
    assert not re.search(rb"/Subtype\s*/Image", pdf)


def test_the_picture_and_the_code_go_to_the_clipboard(user):
    clipboard = QGuiApplication.clipboard()
    user.key("Ctrl+C")
    user.settle()
    assert clipboard.image().size() == user.window.panes.size() * 2
    for entry, words in (("Copy as Python", "sklearn"), ("Copy as LaTeX", r"\exp")):
        user.choose(entry)
        user.settle()
        assert words in clipboard.text()


def test_points_survive_an_export_exactly(user, tmp_path):
    points, labels = user.window.points, user.window.labels
    user.choose("Points as CSV")
    user.give_file(tmp_path / "points.csv")
    user.settle()
    user.window.opener.open(tmp_path / "points.csv")
    user.settle()
    assert (user.window.points == points).all()
    assert (user.window.labels == labels).all()


def test_a_parameter_sweep_becomes_a_gif(open_user, tmp_path):
    user = open_user(
        [(0, 0), (2, 0), (1, 1), (3, 2)], [0, 1, 1, 0], LeastSquares(), size=(700, 500)
    )
    user.window.exports.ask_for_sweep("degree")
    user.give_file(tmp_path / "sweep.gif")
    user.settle()
    with Image.open(tmp_path / "sweep.gif") as gif:
        assert gif.n_frames == 10


def test_a_training_run_becomes_a_gif(open_user, tmp_path):
    user = open_user([(0, 0), (2, 0), (1, 1)], [0, 1, 1], TanhGLM(ridge=1))
    steps = user.window.fit.iteration + 1
    user.choose("Training Run as GIF")
    user.give_file(tmp_path / "run.gif")
    user.settle()
    with Image.open(tmp_path / "run.gif") as gif:
        assert gif.n_frames == steps


@pytest.mark.parametrize("suffix", [".png", ".svg"])
def test_a_picture_painted_with_pauses_is_the_same(user, tmp_path, monkeypatch, suffix):
    shares = []
    user.window.exports.started.connect(lambda task: task.progressed.connect(shares.append))
    for name, seconds in (("whole", 100), ("paused", 0)):
        monkeypatch.setattr(offscreen_figure, "SECONDS_BETWEEN_PAUSES", seconds)
        user.window.exports.save_picture(tmp_path / (name + suffix))
        user.settle()
    assert len(shares) > 10
    assert (tmp_path / f"whole{suffix}").read_bytes() == (tmp_path / f"paused{suffix}").read_bytes()


def test_a_hidden_result_stays_hidden_in_what_is_exported(user, tmp_path):
    user.key("H")
    user.settle()
    screen = user.window.panes.grab().toImage()
    user.window.exports.save_picture(tmp_path / "question.png")
    user.settle()
    assert (as_array(QImage(tmp_path / "question.png")) != as_array(screen)).mean() < 0.05
    for entry in ("Training Run as GIF", "Copy as LaTeX"):
        user.editor.say("")
        user.choose(entry)
        assert "hidden" in user.status


@pytest.mark.parametrize("name", ["b.CSV", "c.txt", "run 1.5", "d.libsvm"])
def test_the_command_decides_the_format_of_the_points(user, tmp_path, name):
    user.choose("Points as CSV")
    user.give_file(tmp_path / name)
    user.settle()
    assert (tmp_path / name).read_text("utf-8").startswith("\ufeffx₁,x₂,")


def test_libsvm_text_says_that_it_leaves_out_the_test_points(user, tmp_path):
    user.choose("Hold Out 30% for Testing")
    user.choose("Points as LIBSVM Text")
    user.give_file(tmp_path / "points.csv")
    user.settle()
    assert len(re.findall(r" 1:", (tmp_path / "points.csv").read_text())) == 56
    assert "24 points stayed out" in user.status


def test_a_picture_gets_its_suffix_and_asks_again_if_that_name_is_taken(user, tmp_path):
    path = tmp_path / "run 1.5.svg"
    path.write_text("earlier")
    user.choose("Picture as SVG")
    user.push(user.dialog().export_button)
    user.give_file(tmp_path / "run 1.5")
    assert user.dialog().selectedFiles() == [path.as_posix()]
    assert path.read_text() == "earlier"
    user.give_file(path)
    user.settle()
    assert ElementTree.parse(path).getroot().tag.endswith("svg")


def test_an_export_never_replaces_a_scene(user, tmp_path):
    user.save_as(path := tmp_path / "work.json")
    scene = path.read_bytes()
    user.choose("Points as CSV")
    user.give_file(path)
    user.settle()
    assert (path.read_bytes(), "left alone" in user.status) == (scene, True)


def test_copy_picture_copies_the_picture_wherever_the_focus_is(user):
    user.open_view("table").setFocus()
    user.window.workspace.views["table"].focusNextChild()
    QGuiApplication.clipboard().clear()
    user.choose("Copy Picture")
    user.settle()
    assert QGuiApplication.clipboard().image().size() == user.window.panes.size() * 2


def test_a_slow_export_shows_holds_up_nothing_and_can_be_cancelled(user, slow_export, tmp_path):
    size, path = user.window.panes.size(), tmp_path / "two.csv"
    path.write_text("x,y,label\n0,0,a\n1,1,b\n")
    assert user.visible(QProgressBar, "slow.png")
    user.key("Ctrl+O")
    user.give_file(path)
    wait_until(lambda: len(user.window.points) == 2)
    user.window.exports.save_picture(tmp_path / "quick.svg")
    wait_until(lambda: user.status == "Exported quick.svg.")
    assert user.window.panes.size() == size
    user.push(user.visible(QToolButton, "Cancel slow.png"))
    slow_export.set()
    user.settle()
    assert not (tmp_path / "slow.png").exists()
    assert "Cancelled slow.png" in user.status
    assert not user.window.status.findChildren(QProgressBar)
    assert user.window.panes.size() == size


def test_closing_finishes_an_export_first(user, slow_export, tmp_path):
    assert not user.window.close()
    assert "slow.png" in user.dialog().text.text()
    slow_export.set()
    wait_until(user.window.isHidden)
    assert not QImage(tmp_path / "slow.png").isNull()


def test_closing_can_be_called_off_or_abandon_the_export(user, slow_export, tmp_path, capsys):
    user.window.close()
    user.answer("Keep Working")
    assert not user.window.close()
    user.push(user.dialog().buttons["Abandon and Close"])
    assert user.window.isHidden()
    assert "abandoned slow.png" in capsys.readouterr().err
    assert not list(tmp_path.glob("*.p*"))
