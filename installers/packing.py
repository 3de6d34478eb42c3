"""From the bundle to the files that people download."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playground.scene.locations import RESOURCES
from playground.scene.saving.files import SUFFIX
from product import (
    BUNDLE,
    COMMAND,
    DIST,
    FILE_KIND,
    HERE,
    ICON,
    MAC_APP,
    NAME,
    NOTICES,
    TITLE,
    VERSION,
    WORK,
)


def pack() -> list[Path]:
    """The bundle says which system it is for, so that Linux can pack one that Wine made."""
    if (BUNDLE / f"{COMMAND}.exe").exists():
        return [_windows_installer(), _archive("windows-portable", "zip")]
    if sys.platform == "darwin":
        return [_disk_image()]
    shutil.copytree(HERE / "linux", BUNDLE, dirs_exist_ok=True)
    shutil.copy(RESOURCES / "icons" / "application.svg", BUNDLE / "desktop" / f"{NAME}.svg")
    return [_archive(f"linux-{platform.machine()}", "gztar")]


def _download(ending: str) -> Path:
    return DIST / f"{NAME}-{VERSION}-{ending}"


def _archive(system: str, kind: str) -> Path:
    return Path(shutil.make_archive(str(_download(system)), kind, DIST, NAME))


def _windows_installer() -> Path:
    usual_place = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    compiler = shutil.which("makensis") or shutil.which("makensis", path=usual_place)
    if compiler is None:
        sys.exit("The installer is made by NSIS. Install it, and run this again with --only pack.")
    output = _download("windows-setup.exe")
    values = {"NAME": NAME, "COMMAND": COMMAND, "TITLE": TITLE, "VERSION": VERSION}
    values |= {"SUFFIX": SUFFIX, "FILE_KIND": FILE_KIND, "NOTICES": NOTICES}
    values |= {"BUNDLE": BUNDLE, "ICON": ICON.with_suffix(".ico"), "OUTPUT": output}
    values |= {"SIDE_PICTURE": ICON.with_suffix(".bmp")}
    defines = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([compiler, "-V2", "-WX", *defines, HERE / "windows" / "setup.nsi"], check=True)
    return output


def _disk_image() -> Path:
    output = _download(f"macos-{platform.machine()}.dmg")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["ditto", MAC_APP, Path(folder, MAC_APP.name)], check=True)
        Path(folder, "Applications").symlink_to("/Applications")
        shutil.copy(WORK / NOTICES, folder)
        options = ["-volname", TITLE, "-srcfolder", folder, "-fs", "HFS+", "-format", "UDZO", "-ov"]
        subprocess.run(["hdiutil", "create", *options, output], check=True)
    return output
