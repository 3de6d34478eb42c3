"""Where the data that ships with the program is."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent

# Inside the package when installed from a wheel, and beside it in a checkout.
RESOURCES = next(
    folder for folder in (_PACKAGE / "resources", _PACKAGE.parent / "resources") if folder.is_dir()
)
