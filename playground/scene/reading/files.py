"""Reads a file or pasted text into a table. The content decides the format, never the name."""

import csv
import re
import stat
from pathlib import Path

from playground.scene.points import SceneError
from playground.scene.reading.arff import is_arff, read_arff
from playground.scene.reading.cells import tidy
from playground.scene.reading.delimited import read_delimited
from playground.scene.reading.libsvm import is_libsvm, read_libsvm
from playground.scene.reading.mldemos import is_mldemos, read_mldemos
from playground.scene.reading.table import Table

MAX_FILE_BYTES = 100_000_000

_LIMIT = f"the limit of {MAX_FILE_BYTES // 10**6} MB"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
"""A table of numbers has too few letters to tell one Windows code page from another."""
_MANY_LINES = re.compile(r".{1,500000}[^\r\n]*\r?\n?", re.DOTALL)


def read_bytes(path: Path) -> bytes:
    name = tidy(path.name or str(path))
    try:
        about = path.stat()
        if stat.S_ISDIR(about.st_mode):
            raise SceneError(f"{name} is a folder, not a file.")
        if about.st_size <= MAX_FILE_BYTES:
            with path.open("rb") as file:
                data = file.read(about.st_size + 1 if about.st_size else MAX_FILE_BYTES + 1)
            if len(data) <= MAX_FILE_BYTES:  # a pipe has no size until it is read
                return data
    except FileNotFoundError:
        raise SceneError(f"There is no file {tidy(str(path))}.") from None
    except SceneError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SceneError(f"{name} cannot be read: {cause}.") from error
    raise SceneError(f"{name} is larger than {_LIMIT}.")


def read_table(path: Path) -> Table:
    return table_from_bytes(read_bytes(path))


def table_from_bytes(data: bytes) -> Table:
    if data.startswith(b"PK\x03\x04"):
        from playground.scene.reading.workbook import read_workbook

        return read_workbook(data, MAX_FILE_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise SceneError("This is an old .xls or a locked workbook. Save it as .xlsx or CSV.")

    from chardet import detect

    encoding = detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise SceneError("This is neither a text file nor an .xlsx workbook.")
    return table_from_text(data.decode(encoding, errors="replace"))


def table_from_text(text: str) -> Table:
    if len(text) > MAX_FILE_BYTES:
        raise SceneError(f"The text is longer than {_LIMIT}.")
    lines: list[str] = []
    # A piece at a time, as one long call would stall the window's thread.
    for piece in _MANY_LINES.finditer(text.removeprefix("\ufeff")):
        lines += piece[0].splitlines(keepends=True)
    if not any(map(str.strip, lines)):
        raise SceneError("There is nothing to read: the data is empty.")
    if is_arff(lines):
        return read_arff(lines)
    if is_libsvm(lines):
        return read_libsvm(lines)
    if is_mldemos(lines):
        return read_mldemos(lines)
    try:
        return read_delimited(lines)
    except csv.Error as error:
        raise SceneError(
            "This is not a table: a cell is very long, or a quote is never closed."
        ) from error
