"""PyInstaller's recipe: one folder, with the command and the launcher in it."""

import sys

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

import contents
import macos
import notices
from product import COMMAND, HERE, ICON, MAC_APP, NAME, NOTICES, ROOT, VERSION, WORK

analysis = Analysis(
    [HERE / "start.py"],
    pathex=[str(ROOT)],
    datas=contents.data_files(),
    hiddenimports=contents.unseen_imports(),
    excludes=contents.unwanted_modules(),
)
files = [entry for entry in analysis.binaries + analysis.datas if contents.is_shipped(*entry)]
sources = [source for _, source, kind in files + analysis.pure if source and kind != "SYMLINK"]
notices.write(sources, WORK / NOTICES)
files.append((NOTICES, str(WORK / NOTICES), "DATA"))

modules = PYZ(analysis.pure)
icon = str(ICON.with_suffix(".ico")) if sys.platform == "win32" else None
launcher, command = (
    EXE(modules, analysis.scripts, name=name, console=console, icon=icon, exclude_binaries=True)
    for name, console in ((NAME, False), (COMMAND, True))
)
folder = COLLECT(launcher, command, files, name=NAME)

if sys.platform == "darwin":
    from PyInstaller.building.osx import BUNDLE

    BUNDLE(
        folder,
        name=MAC_APP.name,
        icon=str(ICON.with_suffix(".icns")),
        version=VERSION,
        bundle_identifier=macos.IDENTIFIER,
        info_plist=macos.info_plist(contents.libraries().values()),
    )
