"""Finds the table among rows of cells: titles above it, its header, and where the data starts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from playground.scene.points import SceneError
from playground.scene.reading.cells import is_missing, is_number, is_text, tidy, unguarded
from playground.scene.reading.table import Role, Row, Table, stacked

_ORANGE_TYPE = re.compile(r"[cdst]?|continuous|discrete|string|time|text|numeric|\S+( \S+)+")
_ORANGE_FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=\S*)( |$))*")
_ORANGE_PREFIX = re.compile(r"([cmi]?[CDST]|[CDST]?[cmi])#(.+)")
_UNIT = re.compile(r"[(\[].*[)\]]|[-–%°]?|°[CFK]|[kcmµμn]?[mgsVAlL]|units?|EUR|USD")


def holds_point(row: Row) -> bool:
    return len(list(islice(filter(is_number, row), 2))) == 2


def table_from_rows(
    rows: Iterable[Row], usual_mark: str | None, remarks: Sequence[Row] = (), aligned: bool = False
) -> Table:
    """`remarks` are readings of a comment above the data, which is where NumPy puts its header.

    In `aligned` text an empty cell leaves no trace, so a short row cannot be trusted.
    """
    rows = (row for row in rows if "".join(row).strip())
    top = list(islice(rows, 50))
    top += islice(rows, 20_000 // max(map(len, top), default=1))
    body = [row for row in top if holds_point(row)]
    if not body:
        raise SceneError("No row holds two numbers, so there are no points to plot.")
    width = Counter(map(len, reversed(body))).most_common(1)[0][0]
    body = [row for row in body if len(row) == width][-100:]
    numeric = [
        column
        for column in range(width)
        if sum(is_number(row[column]) for row in body) > sum(is_text(row[column]) for row in body)
    ]

    start = _data_start(top, numeric, width)
    roles: dict[int, Role] = {}
    if orange := _orange_header(top):
        start, header, roles = orange
    else:
        header = _header(top[:start], numeric, body) or _header(
            [row for row in remarks if len(row) == width], numeric, body
        )
        if all(prefixed := [_ORANGE_PREFIX.fullmatch(title) for title in header]) or (
            sum(map(bool, prefixed)) and any(found and "c" in found[1] for found in prefixed)
        ):
            header, roles = _without_orange_prefixes(header)

    width = width if aligned else max(width, len(header))
    cells = stacked(_evened(chain(top[start:], rows), width, aligned), width)
    titles = [unguarded(title) if not is_number(title) else "" for title in header]
    return Table(tuple(_padded(titles, width)), cells, roles, usual_mark)


def _padded(row: Row, width: int) -> Row:
    return (row + [""] * width)[:width]


def _data_start(top: list[Row], numeric: list[int], width: int) -> int:
    """The row after the last heading. A first row of data may well lack a value."""
    start = 0
    for place, row in enumerate(top):
        values = [cell for column, cell in enumerate(row) if column in numeric]
        words, numbers = sum(map(is_text, values)), list(filter(is_number, values))
        is_heading = words and words >= len(numbers) and all(map(str.isdigit, numbers))
        is_title = len(row) < width and (words or len(row) == 1)
        is_title = is_title or (place == start and sum(bool(cell.strip()) for cell in row) == 1)
        if is_heading or is_title or _is_numbered_header(row, top[place + 1 :]):
            start = place + 1
        elif holds_point(values):
            break
    return start


def _is_numbered_header(row: Row, below: list[Row]) -> bool:
    """pandas names columns 0, 1, … unless told otherwise, and writes every real with a point."""
    if row[:3] == ["", "0", "1"]:
        return True
    below = [other for other in below if len(other) == len(row)]
    if row[:2] != ["0", "1"] or len(below) < 3:
        return False
    for column, cell in enumerate(row):
        if is_text(cell) and all(other[column] != cell for other in below):
            if cell.casefold() in ("label", "class", "target", "y"):
                return True
        elif not cell.isdigit():
            return False
    whole = sum(cell.lstrip("-").isdigit() for other in below for cell in other[:2])
    return whole < 0.1 * len(below)


def _header(above: Sequence[Row], numeric: list[int], body: list[Row]) -> Row:
    """The fullest row that names the columns of numbers. Titles and units name fewer."""
    width = len(body[0])
    first = [row[0] for row in body]
    has_row_names = len(set(first)) == len(first) and not any(
        is_number(cell) and not cell.strip().isdigit() for cell in first
    )
    candidates = []
    for row in above:
        row = [tidy(cell) for cell in row]
        if has_row_names and len(row) == width - 1 > 1:  # R gives its row names no heading
            row = ["", *row]
        if all(_padded(row, width)[column] for column in numeric[1:]) and sum(map(bool, row)) > 1:
            candidates.append(row)

    def merit(row: Row) -> tuple[bool, int]:
        names = set(row[:width]) - {""}
        is_units = all(_UNIT.fullmatch(name) or is_missing(name) for name in names)
        return not is_units and len(row) <= width + 1, len(names)

    return max(reversed(candidates), key=merit, default=[])


def _orange_header(top: list[Row]) -> tuple[int, Row, dict[int, Role]] | None:
    """Orange writes a row of names, a row of types, and a row of flags that may be empty."""
    if len(top) < 3:
        return None
    names, types, flags = ([tidy(cell) for cell in _padded(row, len(top[0]))] for row in top[:3])
    if not all(map(_ORANGE_TYPE.fullmatch, types)) or not {"c", "continuous"} & set(types):
        return None
    if holds_point(names) or not all(map(_ORANGE_FLAGS.fullmatch, flags)):
        flags = []
    roles = {}
    for column, (kind, words) in enumerate(zip(types, _padded(flags, len(types)), strict=True)):
        if {"c", "class"} & set(words.split()):
            roles[column] = Role.LABEL
        elif kind in ("d", "discrete") or " " in kind:
            roles[column] = Role.CATEGORY
        elif kind in ("s", "string") or {"m", "meta", "i", "ignore"} & set(words.split()):
            roles[column] = Role.IGNORED
    return 3 if flags else 2, names, roles


def _without_orange_prefixes(header: Row) -> tuple[Row, dict[int, Role]]:
    """Orange's one-row header puts the flags before the name, as in cD#species."""
    meanings = {"c": Role.LABEL, "D": Role.CATEGORY} | dict.fromkeys("miS", Role.IGNORED)
    names, roles = list(header), {}
    for column, title in enumerate(header):
        if found := _ORANGE_PREFIX.fullmatch(title):
            names[column] = found[2]
            if flag := next((flag for flag in meanings if flag in found[1]), None):
                roles[column] = meanings[flag]
    return names, roles


def _evened(rows: Iterable[Row], width: int, aligned: bool) -> Iterator[Row]:
    for row in rows:
        if len(row) == width:
            yield row
        elif not holds_point(row) or (aligned and len(row) < width):
            yield [""] * width
        elif not "".join(row[width:]).strip():
            yield _padded(row, width)
        elif aligned and is_text(row[width - 1]):  # a name with spaces in it
            yield [*row[: width - 1], " ".join(row[width - 1 :])]
        else:
            raise SceneError(
                f"The row “{tidy(' | '.join(row))[:60]}” has {len(row)} cells, but the others "
                f"have {width}. Put quotes around any value that holds the separator."
            )
