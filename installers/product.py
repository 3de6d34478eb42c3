"""The names and places that the parts of the build share."""

from importlib.metadata import version
from pathlib import Path

NAME = "discriminant-playground"
"""Of the package, the bundle's folder, and the launcher that has no console."""
COMMAND = "playground"
TITLE = "Discriminant Playground"
VERSION = version(NAME)
MIME_TYPE = "application/x-discriminant-playground"
FILE_KIND = f"{TITLE} file"
NOTICES = "THIRD-PARTY-NOTICES.txt"

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = ROOT / "build"
DIST = ROOT / "dist"
BUNDLE = DIST / NAME
MAC_APP = DIST / f"{TITLE}.app"
ICON = WORK / "icon"
"""Without its suffix, which depends on the system."""
