import re
import warnings
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QDialog, QPushButton, QSpinBox

from playground import SVM, LeastSquares, TanhGLM
from playground.scene.saving.files import open_file
from playground.ui.files.autosave import abandoned
from tests.user import LEFT, PLAIN, wait_until

CSV = "x,y,label\n0,0,no\n0,1,no\n2,0,yes\n2,,yes\n2,1.5,yes\n"


@pytest.fixture
def csv_file(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text(CSV)
    return path


def dialog_of(user):
    wait_until(lambda: any(it.isVisible() for it in user.window.findChildren(QDialog)))
    return next(it for it in user.window.findChildren(QDialog) if it.isVisible())


def as_array(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return (
        np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)
    )


def test_a_file_opens_from_the_menu_reports_skipped_rows_and_can_be_undone(user, csv_file):
    user.key("Ctrl+O")
    user.give_file(csv_file)
    user.settle()
    assert user.window.labels.tolist() == ["no", "no", "yes", "yes"]
    assert "Skipped 1 row" in user.status
    assert user.window.documents.recent == [csv_file]
    user.key("Ctrl+Z")
    assert len(user.window.points) == 80
    assert user.scene.view.left == -5


def test_a_file_can_be_dropped_on_the_plot(user, csv_file):
    mime, action = QMimeData(), Qt.DropAction.CopyAction
    mime.setUrls([QUrl.fromLocalFile(csv_file)])
    target = user.window.windowHandle()
    with warnings.catch_warnings(action="ignore"):  # only newer Qt has the QPointF form
        entry = QDragEnterEvent(QPoint(300, 300), action, mime, LEFT, PLAIN)
    QApplication.sendEvent(target, entry)
    QApplication.sendEvent(target, QDropEvent(QPointF(300, 300), action, mime, LEFT, PLAIN))
    assert len(user.settle().points) == 4


def test_cells_are_pasted_from_a_spreadsheet(user):
    QGuiApplication.clipboard().setText("mass\tbill\tkind\r\n3750\t39,1\ta\r\n5700\t50,2\tb\r\n")
    user.key("Ctrl+V")
    assert user.settle().training_error == 0
    assert user.window.points.tolist() == [[3750, 39.1], [5700, 50.2]]
    assert user.scene.axis_titles == ("mass", "bill")
    assert user.scene.method.standardise


def test_an_ambiguous_file_gets_a_preview_with_pickers(user, tmp_path):
    path = tmp_path / "wide.csv"
    path.write_text(
        "a,b,c,d,kind\n" + "".join(f"{n}.5,{n * n}.1,-{n}.7,{n % 3}.3,k{n % 2}\n" for n in range(9))
    )
    user.window.documents.open(path)
    dialog = dialog_of(user)
    user.pick("y", "2")
    wait_until(dialog.open_button.isEnabled)
    assert dialog.chart.drawing.titles == ("a", "c")
    user.push(dialog.open_button)
    assert user.settle().points[1].tolist() == [1.5, -1.7]


def test_too_many_points_are_offered_as_a_sample(user, tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("x,y\n" + "".join(f"{n % 977}.5,{n % 313}.25\n" for n in range(100_001)))
    user.window.documents.open(path)
    dialog = dialog_of(user)
    wait_until(dialog.open_button.isEnabled)
    assert "Sample" in dialog.open_button.text()
    user.push(dialog.open_button)
    assert len(user.window.points) == 100_000


def test_a_bad_file_is_refused_and_the_scene_stays(user, tmp_path):
    path, scene = tmp_path / "cut.json", user.scene
    path.write_text('{"format": "discriminant-playground-scene", "vers')
    user.window.documents.open(path)
    user.settle()
    assert "truncated" in user.status
    assert user.scene is scene


def test_saving_asks_for_a_name_clears_the_mark_and_spares_the_data_file(user, csv_file, tmp_path):
    user.window.documents.open(csv_file)
    user.settle()
    user.click((1, 1))
    user.choose("Add a Pane")
    user.key("G")
    assert user.window.isWindowModified()
    user.key("Ctrl+S")
    user.give_file(tmp_path / "work")
    user.settle()
    saved = open_file(tmp_path / "work.json")
    assert (len(saved.points), len(saved.methods), len(saved.ghosts)) == (5, 2, 1)
    assert not user.window.isWindowModified()
    user.window.documents.save_to(csv_file)
    user.settle()
    assert "not a scene" in user.status
    assert csv_file.read_text() == CSV


def test_undoing_an_open_does_not_let_save_overwrite_that_file(user, tmp_path):
    mine, other = tmp_path / "mine.json", tmp_path / "other.json"
    for path in (other, mine):
        user.click((4, 2) if path is mine else (-4, 2))
        user.window.documents.save_to(path)
        user.settle()
    content = other.read_bytes()
    user.window.documents.open(other)
    user.settle()
    user.key("Ctrl+Z")
    user.click((4, -2.5))
    user.key("Ctrl+S")
    user.settle()
    assert other.read_bytes() == content
    assert len(open_file(mine).points) == 83


def test_a_failed_save_says_so_and_the_work_stays_marked(user, tmp_path):
    user.click((4, 2))
    user.window.documents.save_to(tmp_path / "no such folder" / "work.json")
    user.settle()
    assert user.status.startswith("Could not write work.json")
    assert user.window.isWindowModified()


def test_two_windows_keep_their_own_autosaves_until_they_close(open_user, home):
    users = [open_user([(0, 0), (n, 1)], [0, 1]) for n in (1, 2)]
    for user in users:
        user.click((0.5, 0.5))
    wait_until(lambda: len(list(home.glob("autosave/*.json"))) == 2)
    assert not abandoned()
    users[0].window.close()
    (path,) = abandoned()
    users[1].window.recover(path)
    users[1].settle()
    assert users[1].window.points[1].tolist() == [1, 1]
    assert users[1].window.isWindowModified()
    (set_aside,) = abandoned()
    assert open_file(set_aside).points.xy[1].tolist() == [2, 1]


def test_closing_is_held_up_once_if_the_work_could_not_be_autosaved(user, home):
    home.mkdir(exist_ok=True)
    (home / "autosave").write_text("a file where the folder should be")
    user.click((4, 2))
    assert not user.window.close()
    assert "close again" in user.status
    assert user.window.close()


def test_saved_work_leaves_no_autosave(user, tmp_path):
    user.click((4, 2))
    user.window.documents.save_to(tmp_path / "work.json")
    user.window.close()
    assert len(open_file(tmp_path / "work.json").points) == 81
    assert not abandoned()


def test_a_png_has_the_chosen_size(user, tmp_path):
    user.key("Ctrl+E")
    dialog = dialog_of(user)
    for box, side in zip(dialog.findChildren(QSpinBox), (1920, 1080), strict=True):
        box.setValue(side)
    user.push(next(it for it in dialog.findChildren(QPushButton) if it.isDefault()))
    user.give_file(tmp_path / "slide.png")
    user.settle()
    assert QImage(str(tmp_path / "slide.png")).size() == QSize(1920, 1080)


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
    assert (np.abs(as_array(exported) - as_array(screen)).max(axis=2) > 60).mean() < 0.025
    assert np.median(np.abs(as_array(exported) - as_array(screen))) <= 2


def test_vector_files_hold_no_pixels_and_names_stay_text(open_user, tmp_path):
    names = ["=1+1", "<b>x", 'a"b&']
    user = open_user([(0, 0), (2, 0), (1, 2)], names, SVM())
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
    user.window.documents.open(tmp_path / "points.csv")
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
