import csv
import io
import json
import os
from dataclasses import replace

import pytest

from playground import SVM
from playground.cli import main
from playground.engine import marking
from playground.learning.catalogue import METHODS
from playground.scene.course import built_in_lesson
from playground.scene.lesson import Challenge, Goal, Lesson, Step
from playground.scene.points import Points
from playground.scene.saving.files import save
from playground.scene.scene import Scene

PAIR = Scene(Points.of([(0, 0), (2, 0)], [1, 0]), methods=(SVM("linear", C=100),))
APART = PAIR.changed(points=Points.of([(0, 0), (4, 0)], [1, 0]))
SOFT = PAIR.with_method(SVM("linear", C=0.01))
WIDE = Challenge("", (Goal("margin", at_least=1.9),))
LESSON = Lesson(
    "Margins",
    (
        Step("Read this", "", PAIR.changed(points=Points())),
        Step("Move", "", PAIR, challenge=WIDE),
        Step("Soften", "", PAIR, controls=("C",), challenge=replace(WIDE, fixed_points=True)),
    ),
)


def answered(student, *answers, lesson=LESSON):
    steps = map(lambda step, answer: replace(step, answer=answer), lesson.steps[1:], answers)
    return replace(lesson, student=student, steps=(lesson.steps[0], *steps))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "answers").mkdir()
    return tmp_path / "answers"


@pytest.fixture
def mark(tmp_path, folder, capsys):
    def rows(lesson=LESSON):
        save(lesson, tmp_path / "lesson.json")
        assert main(["mark", str(tmp_path / "lesson.json"), str(folder)]) == 0
        return list(csv.reader(io.StringIO(capsys.readouterr().out)))

    return rows


def test_a_row_for_each_file_and_a_column_for_each_challenge(folder, mark):
    (folder / "Chen_41").mkdir()
    save(answered("Ana Núñez", APART, SOFT), folder / "ana.json")
    save(answered("Bo", SOFT, APART), folder / "Bo.JSON")
    save(answered("=Chen()", None, SOFT), folder / "Chen_41" / "work.txt")
    (folder / ".DS_Store").write_bytes(b"\0")
    assert mark() == [
        ["file", "student", "2. Move", "3. Soften", "solved", "problem"],
        ["ana.json", "Ana Núñez", "1", "1", "2", ""],
        ["Bo.JSON", "Bo", "0", "0", "0", ""],
        ["Chen_41/work.txt", "'=Chen()", "0", "1", "1", ""],
    ]


def test_goals_controls_and_starting_scenes_come_from_the_lesson(folder, mark):
    easy = Challenge("", (Goal("points", at_least=0),))
    first, move, soften = LESSON.steps
    forged = (
        first,
        replace(move, challenge=easy, controls=("C",), answer=SOFT, solution=APART),
        replace(soften, challenge=easy, scene=APART, answer=APART),
    )
    save(replace(LESSON, student="Dee", steps=forged), folder / "dee.json")
    assert mark()[1] == ["dee.json", "Dee", "0", "0", "0", ""]


def test_a_bad_file_gets_a_row_that_says_why_and_the_rest_are_marked(folder, mark):
    save(answered("Zoe", APART, SOFT), folder / "zoe.json")
    (folder / "cut.json").write_bytes((folder / "zoe.json").read_bytes()[:400])
    (folder / "essay.pdf").write_bytes(b"%PDF-1.7")
    (folder / "newer.json").write_text(
        json.dumps(json.loads((folder / "zoe.json").read_bytes()) | {"version": 99})
    )
    save(replace(built_in_lesson("xor"), student="Eve"), folder / "other.json")
    save(APART, folder / "scene.json")
    save(LESSON, folder / "unanswered.json")
    save(answered("", APART, None), folder / "unnamed.json")
    causes = {
        "cut.json": "not a valid",
        "essay.pdf": "not an answer file",
        "newer.json": "version 99",
        "other.json": "another lesson",
        "scene.json": "one scene",
        "unanswered.json": "no answers",
        "unnamed.json": "no student",
    }
    if hasattr(os, "mkfifo"):
        os.mkfifo(folder / "pipe.json")
        causes["pipe.json"] = "not an answer file"
    rows = {row[0]: row[1:] for row in mark()[1:]}
    assert rows.pop("zoe.json") == ["Zoe", "1", "1", "2", ""]
    assert {name: causes[name] in row[-1] for name, row in rows.items()} == dict.fromkeys(
        causes, True
    )
    assert rows["unnamed.json"][1:4] == ["1", "0", "1"]
    assert rows["other.json"][:4] == ["Eve", "", "", "0"]


@pytest.mark.parametrize(("fault", "words"), [("endless", "too slow"), ("raises", "failed: boom")])
def test_an_answer_that_cannot_be_fitted_costs_only_its_own_step(
    folder, mark, monkeypatch, fault, words
):
    solve = METHODS["svm"].solve

    def faulty(method, sample, start):
        while method.C == 0.01:
            if fault == "raises":
                raise ArithmeticError("boom")
            yield None
        yield from solve(method, sample, start)

    monkeypatch.setattr(METHODS["svm"], "solve", faulty)
    monkeypatch.setattr(marking, "LEAST_SECONDS", 0.1)
    save(answered("Ana", APART, SOFT), folder / "ana.json")
    *cells, problem = mark()[1]
    assert cells == ["ana.json", "Ana", "1", "", "1"]
    assert problem.startswith("Step 3 ")
    assert words in problem


def test_answers_follow_their_steps_into_a_revised_lesson(folder, mark):
    save(answered("Ana", APART, None), folder / "ana.json")
    first, move, soften = LESSON.steps
    added = Step("New", "", APART.changed(axis_titles=("a", "b")), challenge=WIDE)
    revised = replace(LESSON, steps=(soften, first, replace(move, title="Drag"), added))
    assert mark(revised)[1] == ["ana.json", "Ana", "0", "1", "", "1", "Step 4 is not in this file."]
    assert mark(replace(LESSON, title="Margins, week 3"))[1][2:] == ["1", "0", "1", ""]


def test_a_built_in_lesson_is_marked_by_name_into_a_file_beside_the_answers(folder):
    lesson = built_in_lesson("xor")
    steps = tuple(replace(step, answer=step.solution) for step in lesson.steps)
    save(replace(lesson, student="Zoë", steps=steps), folder / "zoe.json")
    for _ in range(2):  # the table from the first time is not an answer
        assert main(["mark", "xor", str(folder), "-o", str(folder / "marks.csv")]) == 0
    (row,) = csv.DictReader(io.StringIO((folder / "marks.csv").read_text("utf-8-sig")))
    assert (row["student"], row["solved"]) == ("Zoë", str(len(lesson.challenge_steps)))


def test_what_cannot_be_marked_is_refused(tmp_path, folder, capsys):
    save(answered("Ana", APART, SOFT), folder / "ana.json")
    save(replace(LESSON, steps=LESSON.steps[:1]), tmp_path / "plain.json")
    save(PAIR, tmp_path / "scene.json")
    (tmp_path / "empty").mkdir()
    refusals = {
        "Ana’s answer file": (folder / "ana.json", folder),
        "no challenge": (tmp_path / "plain.json", folder),
        "is a scene": (tmp_path / "scene.json", folder),
        "no folder": ("xor", tmp_path / "missing"),
        "no files": ("xor", tmp_path / "empty"),
        "left alone": ("xor", folder, "-o", folder / "ana.json"),
    }
    save(answered("Bo", None, None), folder / "bo.json")
    for words, arguments in refusals.items():
        assert main(["mark", *map(str, arguments)]) == 2
        assert words in capsys.readouterr().err
