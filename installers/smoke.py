"""Use a built or installed `playground` command, with no Python on the path.

python installers/smoke.py PATH/TO/playground
"""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
from PIL import Image
from scipy.io import savemat

from playground.scene.course import built_in_lesson, lesson_files
from playground.scene.saving.files import SUFFIX, save
from product import HERE, ROOT

ROWS = [(0.5, 0, 1), (0.5, 2, 1), (2.5, 0, 2), (2.5, 2, 2)]
"""The widest margin between these has w = (±1, 0)."""


def run(command: Path, folder: Path, *words: object) -> str:
    environment = {key: value for key, value in os.environ.items() if "PYTHON" not in key}
    environment |= {"PATH": "", "PLAYGROUND_HOME": str(folder / "home")}
    if sys.platform == "linux" and "DISPLAY" not in environment:
        environment["QT_QPA_PLATFORM"] = "offscreen"
    arguments = [str(word) for word in (command, *words)]
    result = subprocess.run(
        arguments, cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=900
    )
    if result.returncode or "Traceback" in result.stderr:
        sys.exit(f"{' '.join(arguments)} ended with {result.returncode}:\n{result.stderr}")
    return result.stdout


def check(command: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="smoke é ") as name:
        folder = Path(name)
        _write_data_files(folder / "data")
        _check_commands(command, folder)
        _check_window(command, folder)
    print("The commands, the data formats, the lessons, the views and the exports work.")


def _check_commands(command: Path, folder: Path) -> None:
    def said(*words: object) -> str:
        return run(command, folder, *words)

    assert "γ" in said("--help")
    assert [line.split()[0] for line in said("lessons").splitlines()] == list(lesson_files())
    scene = f"scene{SUFFIX}"
    fit = said("fit", "data/points.csv", "--kernel=linear", "-C", "100", "--json", "--save", scene)
    assert np.allclose(np.abs(json.loads(fit)["w"]), [1, 0]), fit
    assert "best" in said(
        "tune", ROOT / "resources/examples/iris.csv", "--x=1", "--y=2", "--over=C"
    )
    plugin = "--plugin", HERE / "smoke_plugin.py", "--method", "nearest-mean"
    rows = csv.DictReader(said("predict", scene, "data/points.csv", *plugin).splitlines())
    assert [row["predicted"] for row in rows] == ["1", "1", "2", "2"]
    said("render", "--lesson", "dual", "-o", "dual.pdf")
    assert (folder / "dual.pdf").read_bytes().startswith(b"%PDF")

    (folder / "answers").mkdir()
    lesson = next(name for name in lesson_files() if built_in_lesson(name).challenge_steps)
    save(replace(built_in_lesson(lesson), student="Zoë"), folder / "answers" / f"zoe{SUFFIX}")
    marks = csv.DictReader(said("mark", lesson, "answers").splitlines())
    assert [(row["student"], row["problem"]) for row in marks] == [("Zoë", "")]


def _check_window(command: Path, folder: Path) -> None:
    run(command, folder, f"scene{SUFFIX}", "--plugin", HERE / "smoke_plugin.py")
    for name, kind in (("picture.png", "PNG"), ("run.gif", "GIF"), ("sweep.gif", "GIF")):
        with Image.open(folder / name) as picture:
            assert (picture.format, len(picture.convert("L").getcolors()) > 20) == (kind, True)
    starts = {
        "picture.svg": b"<?xml",
        "picture.pdf": b"%PDF",
        "points.csv": b"",
        "points.libsvm": b"",
    }
    for name, start in starts.items():
        content = (folder / name).read_bytes()
        assert content.startswith(start), name
        assert len(content) > 100, name


def _write_data_files(folder: Path) -> None:
    """One of each format."""
    folder.mkdir()

    def write(name: str, header: str, row: str, encoding: str = "utf-8") -> None:
        text = header + "".join(row.format(*values) + "\n" for values in ROWS)
        (folder / name).write_text(text, encoding=encoding)

    write("points.csv", "x,y,label\n", "{},{},{}")
    write("code-page.csv", "año;tamaño;label\n", "{};{};clase número {}", "cp1252")
    attributes = "@attribute x numeric\n@attribute y numeric\n@attribute class {1,2}\n"
    write("points.arff", f"@relation points\n{attributes}@data\n", "{},{},{}")
    write("points.libsvm", "", "{2} 1:{0} 2:{1}")
    write("points.tab", "x\ty\tkind\nc\tc\td\n\t\tclass\n", "{}\t{}\t{}")
    write("points.ml", f"{len(ROWS)} 2\n", "{} {} {} 0")
    table = np.array(ROWS)
    np.save(folder / "points.npy", table)
    np.savez_compressed(folder / "points.npz", X=table[:, :2], y=table[:, 2])
    savemat(folder / "points.mat", {"X": table[:, :2], "y": table[:, 2]}, do_compression=True)
    book = openpyxl.Workbook()
    for row in (("x", "y", "label"), *ROWS):
        book.active.append(row)
    book.save(folder / "points.xlsx")
    for name in ("points.xls", "points.ods"):
        shutil.copy(ROOT / "tests/scene/reading/inputs" / name, folder)


if __name__ == "__main__":
    check(Path(sys.argv[1]).absolute())
