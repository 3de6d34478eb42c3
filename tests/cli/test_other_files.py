"""Test files and files to predict go by their column names."""

import csv
import io
import json
import subprocess
import sys

import pytest
from sklearn.linear_model import LogisticRegression

from playground.cli import arguments, main

POINTS = [(0, 3.5), (0.5, 2.5), (-0.5, 3), (3, 0.5), (2.5, -0.5), (3.5, 0)]
LABELS = ["low"] * 3 + ["high"] * 3


def table(header, pattern):
    rows = (
        pattern.format(*xy, it, n) for n, (xy, it) in enumerate(zip(POINTS, LABELS, strict=True))
    )
    return "\n".join([header, *rows]) + "\n"


TRAINING = table("width,height,class", "{},{},{}")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command, other, training=TRAINING, encoding="utf-8"):
        (tmp_path / "a.csv").write_text(training, encoding)
        (tmp_path / "b.csv").write_text(other, "utf-8")
        return main(command.split()), *capsys.readouterr()

    return run


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize(
    "other",
    [
        table("height,width,class", "{1},{0},{2}"),
        table("Class;HEIGHT;weight;Width", "{2};{1};7.5;{0}").replace(".", ","),
        table("label,id,height,width", "{2},{3},{1},{0}"),
        table("", "{},{},{}"),
        table("", "{2},{0},{1}"),
    ],
)
def test_columns_are_found_wherever_they_are(run, other):
    _, out, _ = run("fit a.csv --test b.csv --json --save a.json", other)
    assert json.loads(out)["test_error"] == 0
    for training in ("a.csv", "a.json"):
        _, out, _ = run(f"predict {training} b.csv", other)
        assert [row["predicted"] for row in rows_of(out)] == LABELS


def test_names_win_over_numbers_which_stand_in_where_names_differ(run):
    command = "fit a.csv --test b.csv --json"
    _, out, _ = run(command + " --x 2 --y 1", table("height,width,class", "{1},{0},{2}"))
    assert json.loads(out)["test_error"] == 0
    renamed = table("u,v,class", "{},{},{}")
    status, _, error = run(command, renamed)
    assert (status, "shows width and height, but the columns here are u, v" in error) == (2, True)
    report = json.loads(run(command + " --x 2 --y 1", renamed)[1])
    assert (report["test_error"], report["notes"][-1]) == (
        0,
        "b.csv: Took v for height, and u for width.",
    )


@pytest.mark.parametrize("pattern", ["{3},{0},{1}", "{0},{1}", "{0},{1},{2}"])
def test_files_without_names_go_by_position_with_or_without_the_label(run, pattern):
    _, out, _ = run("predict a.csv b.csv", table("", pattern), table("", "{3},{0},{1},{2}"))
    assert [row["predicted"] for row in rows_of(out)] == LABELS


def test_predict_keeps_every_row_and_adds_scores_and_probabilities(run, tmp_path):
    new = "name,height,width\n=Zoë,3,0\ngap,,1\nAl,-0.5,3\n"
    command = "predict a.csv b.csv --method logistic-regression --ridge 1 -o out.csv"
    assert run(command, new) == (0, "", "note: b.csv: Skipped 1 row where height is empty.\n")
    content = (tmp_path / "out.csv").read_bytes()
    first, gap, last = rows_of(content.decode("utf-8-sig"))
    assert content.startswith(b"\xef\xbb\xbfname,height,width,predicted,score,probability high,")
    assert (first["name"], first["predicted"], last["predicted"]) == ("'=Zoë", "low", "high")
    assert (gap["name"], gap["predicted"], gap["score"]) == ("gap", "", "")
    peer = LogisticRegression(tol=1e-10).fit(POINTS, LABELS)
    assert float(last["score"]) == pytest.approx(-peer.decision_function([(3, -0.5)])[0], 1e-5)
    assert float(last["probability high"]) == pytest.approx(
        peer.predict_proba([(3, -0.5)])[0, 0], 1e-5
    )


def test_predict_keeps_a_first_row_that_has_only_a_name(run):
    _, out, _ = run("predict a.csv b.csv", "Birds,,\nname,height,width\nAnn,,\nBo,3,0\nCy,0,3\n")
    names = [(it["name"], it["predicted"]) for it in rows_of(out)]
    assert names == [("Ann", ""), ("Bo", "low"), ("Cy", "high")]


def test_two_words_are_coded_as_in_training_even_if_one_is_absent(run):
    training = "age,sex,class\n30,F,a\n41,M,b\n45,F,a\n32,M,b\n"
    _, out, _ = run("predict a.csv b.csv --x age --y sex", "sex,age\nM,35\nM,36\n", training)
    assert [row["predicted"] for row in rows_of(out)] == ["b", "b"]


@pytest.mark.parametrize(
    ("new", "answer"), [("price;area\n2.400;9\n", "b"), ("price,area\n2.400,9\n", "a")]
)
def test_the_decimal_mark_of_the_training_file_only_settles_doubts(run, new, answer):
    training = "price;area;label\n950;9;a\n875;8;a\n2.500;9;b\n2.200;8;b\n"
    _, out, _ = run("predict a.csv b.csv --decimal , --kernel linear", new, training)
    assert rows_of(out)[0]["predicted"] == answer


def test_the_positive_class_can_be_named(run):
    usual, turned = (
        json.loads(run(f"fit a.csv --kernel linear --json {it}", "")[1])
        for it in ("", "--positive LOW")
    )
    assert (turned["positive_class"], turned["w0"]) == ("low", pytest.approx(-usual["w0"]))
    three = json.loads(run("fit a.csv --json --positive mid", "", TRAINING + "1,1,mid\n")[1])
    assert three["classes"] == {"mid": 1, "not mid": 6}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fit a.csv --test b.csv", "playground predict"),
        ("predict a.csv b.csv -o b.csv", "one of the inputs"),
        ("predict b.csv b.csv", "needs two classes"),
        ("fit a.csv --positive tall", "no class tall"),
    ],
)
def test_refusals(run, tmp_path, command, cause):
    unlabelled = table("width,height", "{},{}")
    status, out, error = run(command, unlabelled)
    assert (status, out, (tmp_path / "b.csv").read_text()) == (2, "", unlabelled)
    assert cause in error


@pytest.mark.parametrize(
    ("training", "other", "options"),
    [
        (table("a,b,c,class", "{0},{1},{3}.5,{2}"), table("b,z,c,class", "{1},1,2,{2}"), "1 --y 2"),
        ("1 1:1.5 2:2.5 3:3.5\n-1 1:2.5 2:1.5\n", "1 1:7.5 3:9.5\n-1 1:8.5 3:6.5\n", "2 --y 3"),
    ],
)
def test_a_position_never_picks_a_column_that_is_known_to_be_another(run, training, other, options):
    status, _, error = run(f"fit a.csv --test b.csv --x {options}", other, training)
    assert (status, "Give them the same names." in error) == (2, True)


def test_the_code_page_of_one_file_does_not_garble_another_that_is_unicode(run):
    text = TRAINING.replace("width", "宽度").replace("low", "好")
    _, out, _ = run("fit a.csv --test b.csv --encoding gbk --json", text, text, "gbk")
    assert json.loads(out)["test_error"] == 0
    points, labels = table("宽度,高度", "{},{}"), "好\n" * 3 + "坏\n" * 3
    _, out, _ = run("fit a.csv --labels b.csv --encoding gbk --json", labels, points, "gbk")
    assert json.loads(out)["classes"] == {"好": 3, "坏": 3}


def test_a_value_may_start_with_a_minus_sign(run):
    signed = TRAINING.replace("low", "-1").replace("high", "+1")
    command = "fit a.csv --json --class-weight -1=5 --kernel poly --coef0 -1e-3"
    given = json.loads(run(command, "", signed)[1])["parameters"]
    assert (given["class_weight"], given["coef0"]) == ({"-1": 5}, -0.001)
    assert "value: '-1x'" in run("fit a.csv --coef0 -1x", "")[2]

    words = "fit --positive -1e3 --initial -1e-3 -.5 -2. --json -1.csv"
    options = arguments.parse(words.split())[1]
    assert (options.positive, options.file.name) == ("-1e3", "-1.csv")
    assert arguments.import_options(options).parameters == {"initial": [-0.001, -0.5, -2]}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe otherwise")
def test_a_reader_that_stops_early_causes_no_error():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "playground", "lessons"], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_test_file_says_that_it_replaces_the_rows_marked_for_testing(run):
    split = table("width,height,class,split", "{},{},{},train") + "1,3,low,test\n"
    report = json.loads(run("fit a.csv --test b.csv --json", TRAINING, split)[1])
    assert report["notes"][-1] == "b.csv: Replaced 1 test point."
