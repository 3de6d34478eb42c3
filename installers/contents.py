"""What goes into the bundle, and what stays out."""

import re
import sys
from functools import cache
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from product import NAME, ROOT

_FOR_PLUGINS = ("numpy.fft", "numpy.ma", "numpy.polynomial", "numpy.random", "statistics")
"""The program does not import all of these, but a user's classifier may."""

_UNUSED_MODULES = (
    *("ssl", "_ssl", "_hashlib", "sqlite3", "tkinter", "curses", "readline", "_uuid", "_zstd"),
    *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk"),
    *("scipy.stats", "scipy.integrate", "scipy.interpolate", "scipy.ndimage", "scipy.signal"),
    "scipy.io._fast_matrix_market._fmm_core",
    *("PySide6.QtNetwork", "PySide6.QtUiTools", "pyqtgraph.opengl"),
)

_USED_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(windows|cocoa|xcb|wayland|offscreen)"
    r"|imageformats/(lib)?q(svg|gif|jpeg)|iconengines/"
    r"|platformthemes/libqxdg|platforminputcontexts/lib(compose|ibus)|wayland-(shell|decoration)"
)
_UNUSED_QT_FILES = re.compile(
    r"Qt6?(Qml|Quick|VirtualKeyboard|Network|Pdf|EglF)|opengl32sw|PySide6/(Qt/)?translations/"
)

_LIBRARIES_THAT_SYSTEMS_LACK = re.compile(
    r"(lib)?(python|ffi|bz2|lzma|expat|mpdec|zlib)|vcruntime|msvcp"
    r"|libxcb-(cursor|icccm|image|keysyms|render-util|util)",
    re.IGNORECASE,
)
"""Any other library from outside a wheel belongs to the system, and must be the user's own.

That keeps out a copy of the C++ library that is too old for the user's graphics driver, and
whatever stands in for a part of Windows under Wine.
"""


@cache
def libraries() -> dict[str, Distribution]:
    """All that the program depends on, directly or not."""
    found, waiting = {}, [NAME]
    while waiting:
        name = canonicalize_name(waiting.pop())
        found[name] = distribution(name)
        needed = map(Requirement, found[name].requires or ())
        waiting += [it.name for it in needed if not it.marker or it.marker.evaluate({"extra": ""})]
    del found[NAME]
    return found


def library_of(path: str | Path) -> str | None:
    """The name of the library that installed this file."""
    return _installed_files().get(Path(path).resolve())


@cache
def _installed_files() -> dict[Path, str]:
    return {
        Path(file.locate()).resolve(): name
        for name, library in libraries().items()
        for file in library.files or ()
    }


def data_files() -> list[tuple[str, str]]:
    own = [(str(ROOT / name), f"playground/{name}") for name in ("resources", "docs")]
    own += [(str(ROOT / "README.md"), "playground"), *copy_metadata(NAME)]
    for_formulas = [collect_data_files(name) for name in ("ziamath", "ziafont", "latex2mathml")]
    return sum(for_formulas, own + copy_metadata("latex2mathml"))


def unseen_imports() -> list[str]:
    """Views and methods are loaded by name, and the fonts are found through their packages."""
    return [*collect_submodules("playground"), "ziamath.fonts", "ziafont.fonts", *_FOR_PLUGINS]


def unwanted_modules() -> list[str]:
    """pyqtgraph and SciPy would draw in whatever else is installed, such as matplotlib."""
    wanted = {NAME, *libraries()}
    return [*_UNUSED_MODULES] + [
        module
        for module, providers in packages_distributions().items()
        if wanted.isdisjoint(map(canonicalize_name, providers))
        and module not in sys.stdlib_module_names
    ]


def is_shipped(destination: str, source: str, kind: str) -> bool:
    """For an entry in PyInstaller's list of files."""
    place = Path(destination).as_posix()
    if place.startswith("PySide6/") and "/plugins/" in place:
        return bool(_USED_QT_PLUGINS.search(place))
    if _UNUSED_QT_FILES.search(place) or place.endswith("direct_url.json"):  # the builder's path
        return False
    if place.startswith("playground/docs/images/"):  # some are only for the README
        pages = (page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
        return any(Path(place).name in page for page in pages)
    if kind == "BINARY" and not library_of(source):
        return bool(_LIBRARIES_THAT_SYSTEMS_LACK.match(Path(source).name))
    return True
