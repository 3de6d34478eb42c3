"""Build the program, with a Python of its own, for the system that this runs on."""

import argparse
import shutil
import subprocess
import sys

import PyInstaller.__main__
from PIL import Image, ImageQt
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import packing
import smoke
from playground.scene.locations import RESOURCES
from product import BUNDLE, COMMAND, DIST, HERE, ICON, MAC_APP, NAME, NOTICES, WORK

MOST_MEGABYTES = 250


def bundle() -> None:
    WORK.mkdir(exist_ok=True)
    _draw_icons()
    folders = ["--distpath", str(DIST), "--workpath", str(WORK)]
    PyInstaller.__main__.run(
        [str(HERE / "bundle.spec"), "--noconfirm", "--log-level=WARN", *folders]
    )
    shutil.copy(WORK / NOTICES, BUNDLE)
    if sys.platform == "linux":
        _shrink_for_linux()


def check() -> None:
    files = [path for path in BUNDLE.rglob("*") if not path.is_dir()]
    megabytes = sum(path.lstat().st_size for path in files) / 1e6
    print(f"The bundle takes {megabytes:.0f} MB unpacked.", flush=True)
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"That is more than {MOST_MEGABYTES} MB.")
    smoke.check((MAC_APP / "Contents/MacOS" if sys.platform == "darwin" else BUNDLE) / COMMAND)


def pack() -> None:
    for path in packing.pack():
        print(f"{path.name} takes {path.stat().st_size / 1e6:.0f} MB.")


def _shrink_for_linux() -> None:
    """Linux has no console to hide, so one program can go by both names."""
    (BUNDLE / NAME).unlink()
    (BUNDLE / NAME).symlink_to(COMMAND)
    # Not every library, as stripping is known to break the OpenBLAS in NumPy's wheel.
    files = [*BUNDLE.glob("*/libpython*"), *BUNDLE.rglob("*.cpython-*.so")]
    subprocess.run(["strip", "--strip-unneeded", *files], check=True)


def _draw_icons() -> None:
    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES / "icons" / "application.svg")).render(painter)
    picture = ImageQt.fromqimage(image)
    for suffix in (".ico", ".icns"):
        picture.save(ICON.with_suffix(suffix))
    # For the side of the Windows installer's first page.
    side, small = Image.new("RGB", (328, 628), "white"), picture.resize((240, 240))
    side.paste(small, (56, 48), small)
    side.save(ICON.with_suffix(".bmp"))


if __name__ == "__main__":
    steps = {step.__name__: step for step in (bundle, check, pack)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=steps, default=steps, help="default: all")
    for name in parser.parse_args().only:
        steps[name]()
