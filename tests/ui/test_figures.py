"""Pictures of the plot and of the views, at a size on paper."""

import re
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QToolButton

from playground import LeastSquares
from playground.cli import main
from playground.learning.catalogue import METHODS
from playground.ui.views.catalogue import VIEWS
from tests.legibility import faults
from tests.ui.test_exports import as_array, difference
from tests.user import wait_until

SMOOTHLY = Qt.TransformationMode.SmoothTransformation
POINTS, LABELS = [(0, 0), (0, 2), (3, 1), (2, 0), (2, 2), (1, 3)], [0, 0, 0, 1, 1, 1]


@pytest.fixture
def data(tmp_path):
    rows = "".join(f"{x},{y},{label}\n" for (x, y), label in zip(POINTS, LABELS, strict=True))
    (path := tmp_path / "points.csv").write_text("x,y,class\n" + rows)
    return str(path)


def previewed(dialog):
    wait_until(lambda: not dialog.preview.is_busy)
    return dialog.preview.image


def type_into(box, text):
    box.lineEdit().selectAll()
    box.lineEdit().insert(text)
    box.interpretText()


def choose_in_dock(user, name, entry):
    menu = user.visible(QToolButton, f"{VIEWS[name].title} Menu").menu()
    menu.popup(user.window.pos())
    next(it for it in menu.actions() if it.text() == entry).trigger()
    menu.close()


def test_a_png_has_the_chosen_pixels_and_size_on_paper_and_matches_its_preview(user, tmp_path):
    user.key("Ctrl+E")
    dialog = user.dialog()
    for box, text in zip(
        (dialog.centimetres[0], *dialog.pixels), ("16", "1920", "1080"), strict=True
    ):
        type_into(box, text)
    user.pick_in(dialog.theme, "print")
    preview = previewed(dialog)
    assert dialog.centimetres[1].value() == 9
    assert faults(dialog) == []
    user.push(dialog.export_button)
    user.give_file(path := tmp_path / "slide.png")
    user.settle()
    image = QImage(str(path))
    assert image.size() == QSize(1920, 1080)
    assert 1920 / image.dotsPerMeterX() == pytest.approx(0.16, rel=0.002)
    assert not np.ptp(as_array(image), axis=2).any(), "it is not black and white"
    small = (it.scaled(160, 90, mode=SMOOTHLY) for it in (image, preview))
    assert difference(*small) < 0.01


def test_type_that_cannot_fit_is_refused_in_the_dialog(user):
    user.key("Ctrl+E")
    dialog = user.dialog()
    type_into(dialog.centimetres[0], "2")
    assert not dialog.export_button.isEnabled()
    assert "too small" in dialog.note.text()


def test_a_view_is_copied_as_it_was_turned_alone_or_beside_the_plot(open_user):
    user, images = open_user(POINTS, LABELS), []
    cube = user.open_view("space").cube
    for entry in ("Copy as a Picture", "Copy as a Picture", "Copy Beside the Plot"):
        choose_in_dock(user, "space", entry)
        user.settle()
        images.append(QGuiApplication.clipboard().image())
        cube.azimuth += 1
    first, turned, beside = images
    user.focus()
    cube.setFocus()
    user.key("Ctrl+C")
    user.settle()
    assert QGuiApplication.clipboard().image().size() == first.size()
    assert difference(first, turned) > 0.01
    assert beside.width() > 2 * first.width()


def test_a_long_view_gets_the_height_that_it_needs(open_user):
    user = open_user(POINTS * 7, LABELS * 7, LeastSquares())
    user.open_view("table")
    choose_in_dock(user, "table", "Export…")
    dialog = user.dialog()
    before = dialog.centimetres[1].value()
    previewed(dialog)
    assert (dialog.centimetres[1].value() > 2 * before, dialog.note.text()) == (True, "")
    type_into(dialog.centimetres[1], "8")
    previewed(dialog)
    assert "Only the top" in dialog.note.text()


def test_every_view_is_drawn_as_vectors_in_black_and_white(qtbot, data, tmp_path, capsys):
    drawn = set()
    for method in METHODS:
        for name in VIEWS.keys() - drawn:
            path, view = tmp_path / f"{name}.svg", ("--view", name, "--alone", "--theme", "print")
            if main(["render", data, "--method", method, *view, "-o", str(path)]):
                assert " needs " in capsys.readouterr().err
                continue
            drawn.add(name)
            tags = [it.tag.rpartition("}")[2] for it in ElementTree.parse(path).iter()]
            assert tags.count("path") + tags.count("text") > 2, name
            assert tags.count("image") <= 1, name  # a smooth surface
            colours = re.findall(r'"#(\w\w)(\w\w)(\w\w)"', path.read_text("utf-8"))
            assert all(red == green == blue for red, green, blue in colours), name
    assert drawn == VIEWS.keys()


def test_the_command_takes_centimetres_and_a_font_size(qtbot, data, tmp_path):
    for suffix in ("svg", "pdf"):
        sizes = "--size", "12x7,5cm", "--font-size", "9", "--view", "confusion"
        assert main(["render", data, *sizes, "-o", str(tmp_path / f"figure.{suffix}")]) == 0
    svg = ElementTree.parse(tmp_path / "figure.svg").getroot()
    sides = [float(svg.get(it).removesuffix("cm")) for it in ("width", "height")]
    assert sides == pytest.approx([12, 7.5], abs=0.02)
    tick = next(it for it in svg.iter() if it.text == "2")
    points_a_unit = 12 / 2.54 * 72 / float(svg.get("viewBox").split()[2])
    assert float(tick.get("font-size")) * points_a_unit == pytest.approx(9, rel=0.01)
    pdf = (tmp_path / "figure.pdf").read_bytes()
    assert re.search(rb"/MediaBox \[0 0 340[.\d]* 21[23][.\d]*\]", pdf)
    assert not re.search(rb"/Subtype\s*/Image", pdf)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--view", "grams"], "The views are table, "),
        (["--alone"], "needs a --view"),
        (["--size", "2x2cm"], "too small for type"),
        (["--paper", "a4"], "only for a lesson"),
    ],
)
def test_the_command_names_what_is_wrong(qtbot, data, tmp_path, capsys, options, cause):
    assert main(["render", data, *options, "-o", str(path := tmp_path / "figure.png")])
    assert cause in capsys.readouterr().err
    assert not path.exists()
