"""What macOS is told about the application."""

import re
from collections.abc import Iterable
from importlib.metadata import Distribution

from playground.scene.saving.files import SUFFIX
from product import FILE_KIND, ICON, MIME_TYPE, NAME, VERSION

IDENTIFIER = f"org.{NAME}.app"
_FILE_TYPE = f"org.{NAME}.file"


def info_plist(libraries: Iterable[Distribution]) -> dict[str, object]:
    return {
        "CFBundleExecutable": NAME,
        "CFBundleVersion": VERSION,
        "LSApplicationCategoryType": "public.app-category.education",
        "LSBackgroundOnly": False,  # PyInstaller sets it, as the command has a console
        "LSMinimumSystemVersion": _oldest_system(libraries),
        "NSHighResolutionCapable": True,
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": FILE_KIND,
                "CFBundleTypeIconFile": f"{ICON.name}.icns",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [_FILE_TYPE],
            },
            {
                "CFBundleTypeName": "Scene or data",
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Alternate",  # only under Open With
                "LSItemContentTypes": ["public.json", "public.comma-separated-values-text"],
            },
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": _FILE_TYPE,
                "UTTypeDescription": FILE_KIND,
                "UTTypeConformsTo": ["public.json"],
                "UTTypeTagSpecification": {
                    "public.filename-extension": [SUFFIX.removeprefix(".")],
                    "public.mime-type": [MIME_TYPE],
                },
            }
        ],
    }


def _oldest_system(libraries: Iterable[Distribution]) -> str:
    """The newest that any of the installed wheels asks for."""
    tags = " ".join(library.read_text("WHEEL") or "" for library in libraries)
    versions = [
        (int(major), int(minor)) for major, minor in re.findall(r"macosx_(\d+)_(\d+)", tags)
    ]
    return "{}.{}".format(*max(versions))
