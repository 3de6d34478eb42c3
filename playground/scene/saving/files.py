"""Opening any file, and writing one so that a crash or a full disk cannot spoil it."""

import contextlib
import os
import secrets
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from playground.scene.lesson import Lesson
from playground.scene.points import SceneError
from playground.scene.scene import Scene

if TYPE_CHECKING:
    from playground.scene.reading.table import Table

SUFFIX = ".json"


def open_file(path: Path) -> "Scene | Lesson | Table":
    from playground.scene.reading.files import read_bytes, read_table

    if path.suffix.lower() != SUFFIX and not is_own_file(path):
        return read_table(path)
    from playground.scene.saving.decoding import decode

    return decode(read_bytes(path))


def save(document: Scene | Lesson, path: Path) -> None:
    """Never replaces a file of another kind, such as the data that the scene came from."""
    from playground.scene.reading.files import MAX_FILE_BYTES
    from playground.scene.saving.encoding import encode

    with contextlib.suppress(OSError):
        if path.is_file() and path.stat().st_size and not is_own_file(path):
            raise SceneError(f"{path.name} is not a scene, so it was left alone. Use another name.")
    content = encode(document)
    if len(content) > MAX_FILE_BYTES:
        raise SceneError("The file would be too large to open again. Remove a step or a pin.")
    write_atomically(path, content)


def write_atomically(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(0, "it is read-only, or not a plain file")
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise SceneError(f"Could not write {path.name}: {error.strerror or error}.") from error


def is_own_file(path: Path) -> bool:
    with contextlib.suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return b'"discriminant-playground-' in file.read(4096)
    return False
