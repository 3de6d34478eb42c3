"""Printing, whatever the system's code page."""

import io
import sys
from collections.abc import Iterable


def keep_every_letter() -> None:
    """What is piped into a file or a program is UTF-8 on any system.

    A terminal keeps its own encoding, and shows a question mark for a letter that it lacks.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")


def print_notes(notes: Iterable[str]) -> None:
    """On standard error, so that they never mix with results that are piped on."""
    for note in notes:
        print(f"note: {note}", file=sys.stderr)
