import re
from dataclasses import replace

import pytest

from playground import SVM
from playground.cli import main
from playground.engine.notation import notated
from playground.scene.course import built_in_lesson
from playground.scene.edits import first_scene
from playground.scene.lesson import Challenge, Lesson, Step
from playground.ui.files.export_task import run_to_end
from playground.ui.files.picture_formats import image_of
from playground.ui.look import LIGHT
from playground.ui.teaching.handout import HandoutOptions, blank_page, fill_page, handout, pages_of
from playground.ui.teaching.working_columns import WorkingColumn
from playground.ui.views.point_table import TableView
from tests.legibility import faults, words_in
from tests.pictures import scene_of
from tests.user import wait_until


def page_count(path):
    content = path.read_bytes()
    assert content.startswith(b"%PDF")
    return len(re.findall(rb"/Type /Page\b", content))


def test_the_window_exports_a_page_for_each_step(user, tmp_path):
    user.window.player.play_built_in("dual")
    assert user.choose("Export Lesson as PDF")
    dialog = user.dialog()
    user.pick_in(dialog.paper, "a4")
    wait_until(lambda: dialog.preview.image.height() > dialog.preview.image.width())
    user.push(dialog.export_button)
    user.give_file(path := tmp_path / "dual.pdf")
    wait_until(path.exists)
    assert page_count(path) == len(built_in_lesson("dual").steps)
    assert re.search(rb"/MediaBox \[0 0 595[.0]* 842[.0]*\]", path.read_bytes())
    assert user.window.player.index == 0


@pytest.mark.parametrize("name", ["xor", "gradient-descent"])
def test_the_command_draws_a_page_for_each_step(qtbot, tmp_path, name):
    assert main(["render", "--lesson", name, "-o", str(path := tmp_path / "lesson.pdf")]) == 0
    assert page_count(path) == len(built_in_lesson(name).steps)


def test_a_lesson_is_not_drawn_as_one_picture(qtbot, tmp_path, capsys):
    assert main(["render", "--lesson", "xor", "-o", str(path := tmp_path / "xor.png")]) != 0
    assert ".pdf" in capsys.readouterr().err
    assert not path.exists()


SCENE = scene_of([(0, 0), (2, 0)], [0, 1], SVM("linear"))


@pytest.mark.parametrize("paper", ["slides", "a4"])
@pytest.mark.parametrize("answers", ["none", "results"])
def test_a_page_has_the_profile_line_and_only_the_answers_asked_for(qtbot, paper, answers):
    line = ((0.2, 0.5), (1.8, 0.5))
    lesson = Lesson("Lines", (Step("Across", "Look.", SCENE.changed(profile=line), ("profile",)),))
    options = HandoutOptions(paper, answers)
    with blank_page(options) as figure:
        run_to_end(fill_page(figure, next(pages_of(lesson, answers)), options))
        words = " ".join(word for part in figure.parts for word in words_in(part))
        assert [fault for part in figure.parts for fault in faults(part)] == []
        (plot,), image = figure.plots, run_to_end(image_of(figure, figure.size()))
        corner = plot.mapTo(figure, plot.box.pos().toPoint())
        x, y = plot.shown.to_pixels((0.6, 0.5)) + corner.toTuple()
    assert "Across" in words
    assert ("Training" in words) == ("along the line" in words) == (answers == "results")
    assert LIGHT.measure in {image.pixelColor(int(x), int(y) + n).name() for n in (-1, 0, 1)}


def test_a_question_page_does_not_show_how_its_challenge_was_solved():
    answer, solution = (SCENE.with_method(SVM("linear", C=it)) for it in (2, 3))
    step = Step("", "", SCENE, challenge=Challenge("", ()), answer=answer, solution=solution)
    shown = {
        answers: [page.scene.method.C for page in pages_of(Lesson("", (step,)), answers)]
        for answers in ("none", "results", "solutions")
    }
    assert shown == {"none": [1], "results": [2], "solutions": [1, 3]}


def figures_of(step, options):
    page = next(pages_of(Lesson("Sums", (step,)), "results"))
    while page:
        with blank_page(options) as figure:
            rest = run_to_end(fill_page(figure, page, options))
            yield figure, " ".join(word for part in figure.parts for word in words_in(part)), rest
        page = rest and replace(page, left_over=rest)


def test_a_long_working_runs_on_over_further_pages_to_its_last_line(qtbot, tmp_path):
    step, options = Step("All of it", "", SCENE, ("working",)), HandoutOptions()
    pages, count, working = [], 0, None
    for figure, words, rest in figures_of(step, options):
        columns = [it for it in figure.parts if isinstance(it, WorkingColumn)]
        assert all(it.box.height * it.em <= it.height() for it in columns)
        count += sum(len(it.box.parts) for it in columns)
        working = rest[0].working if rest else working
        pages.append(words)
    assert count == len(working.lines)
    assert "All of it (continued)" in pages[1]
    (path := tmp_path / "sums.pdf").write_bytes(run_to_end(handout(Lesson("", (step,)), options)))
    assert page_count(path) == len(pages)


@pytest.mark.parametrize(("paper", "most"), [("slides", 1000), ("a4", 70)])
def test_every_view_is_whole_and_a_table_has_each_row_once(qtbot, monkeypatch, paper, most):
    monkeypatch.setattr("playground.ui.teaching.table_columns.MOST_ROWS", most)
    step = Step("Many", "", first_scene(), ("roc", "table", "confusion"))
    rows, text = [], ""
    for figure, words, _ in figures_of(step, HandoutOptions(paper)):
        text += words
        assert [fault for part in figure.parts for fault in faults(part)] == []
        for view in (it for part in figure.parts for it in part.findChildren(TableView)):
            assert view.table.verticalScrollBar().maximum() == 0
            assert view.table.horizontalScrollBar().maximum() == 0
            rows += view.model.order.tolist()
    assert rows == list(range(min(80, most)))
    assert ("70 of 80. The rest are left out." in text) == (most == 70)
    assert all(it in text for it in ("false positive rate", "true class"))
    assert "does not fit" not in text


def test_a_pdf_from_the_lesson_editor_is_in_the_lessons_notation(user):
    author, draft = user.window.lesson_editor.show(), user.window.lesson_editor.draft
    author.add_step()
    draft.set_notation("alpaydin")
    user.window.player.leave()
    assert notated("y") == "y"
    next(it for it in author.hand_out.actions() if "PDF" in it.text()).trigger()
    assert user.dialog().export_button.isVisible()
    assert notated("y") == "g"
