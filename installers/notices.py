"""The licence notices, gathered from the files that the bundle really holds."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution
from pathlib import Path

from contents import libraries, library_of
from product import HERE, ROOT, TITLE, VERSION

_LICENCE_FILE = re.compile(r"\.dist-info/(.*/)?(licen[cs]e(?!ref)|copying|notice)[^/]*$", re.I)
_PYTHON_PREFIX = Path(sys.base_prefix).resolve()
_MICROSOFT = "Copyright Microsoft Corporation. It is Distributable Code of Visual Studio.\n"


def write(sources: Iterable[str], path: Path) -> None:
    """It ends the build if a file's licence cannot be found."""
    sections = {f"Python {platform.python_version()}": _python_licence()}
    sections |= _library("pyinstaller", distribution("pyinstaller"))  # for the two programs
    names = set()
    for source in {Path(it).resolve() for it in sources if Path(it).is_file()}:
        if name := library_of(source):
            names.add(name)
        elif re.search(r"\.(dll|dylib|so\.[\d.]+)$", source.name, re.I):
            sections |= _shared_library(source)
    for name in names:
        sections |= _library(name, libraries()[name])

    titles = sorted(sections, key=str.casefold)
    text = f"{TITLE} {VERSION} includes this software, under the licences that follow.\n\n"
    text += "".join(f"  {title}\n" for title in titles)
    text += "".join(f"\n\n{'=' * 78}\n{it}\n{'=' * 78}\n\n{sections[it]}" for it in titles)
    path.write_text(text, encoding="utf-8")


def _library(name: str, library: Distribution) -> dict[str, str]:
    """What its wheel lacks is in the folder `licences`, under the library's name."""
    files = [Path(it.locate()) for it in library.files or () if _LICENCE_FILE.search(it.as_posix())]
    text = _joined([*sorted(files), *sorted((HERE / "licences" / name).glob("*.txt"))], name)
    return {f"{library.name} {library.version}": text.replace("$VERSION", library.version)}


def _python_licence() -> str:
    folders = _PYTHON_PREFIX, Path(sysconfig.get_path("stdlib"))
    return _joined([path for folder in folders for path in folder.glob("LICENSE*.txt")], "Python")


def _shared_library(path: Path) -> dict[str, str]:
    """One from outside any wheel came from conda, Debian or Microsoft, or with Python itself."""
    for record in _PYTHON_PREFIX.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if package["name"] != "python" and path in map(_PYTHON_PREFIX.joinpath, package["files"]):
            files = Path(package["extracted_package_dir"]).glob("info/licenses/**/*")
            return {f"{package['name']} {package['version']}": _joined(files, path.name)}
    if path.name.lower().startswith(("vcruntime", "msvcp")):
        return {"Microsoft Visual C++ runtime": _MICROSOFT}
    if path.is_relative_to(_PYTHON_PREFIX) and Path("/usr") != _PYTHON_PREFIX:
        return {}
    if not shutil.which("dpkg-query"):
        sys.exit(f"The licence of {path} is not known. On Linux, build on Debian or Ubuntu.")
    owner = subprocess.check_output(["dpkg-query", "--search", f"*/{path.name}"], text=True)
    name = owner.partition(":")[0]
    return {name: _joined([Path("/usr/share/doc", name, "copyright")], path.name)}


def _joined(files: Iterable[Path], owner: str) -> str:
    texts = [it.read_text(encoding="utf-8", errors="replace") for it in files if it.is_file()]
    if not texts:
        folder = (HERE / "licences").relative_to(ROOT)
        sys.exit(f"No licence was found for {owner}. A library's can be put in {folder}.")
    return f"\n{'-' * 78}\n".join(dict.fromkeys(texts))
