"""Where the data that ships with the program is."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent

# These are inside the package when installed, and beside it in a checkout.
_TOP = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
RESOURCES = _TOP / "resources"
MANUAL = _TOP / "docs"
README = _TOP / "README.md"
